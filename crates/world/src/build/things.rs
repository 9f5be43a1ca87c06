//! Things that stand on the ground. Each is made once as a shape to hit and once as a record to draw.

use skidpad_spec::Random;
use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};
use skidpad_spec::Result;

use super::Builder;
use super::key::Key;
use crate::area::Area;
use crate::hull::ROCKS;
use crate::spec::{BuildingSpec, Color, SolidSpec, WallSpec};
use crate::{BuildingLook, BuildingStyle, Obstacle, RockLook, Shape, SolidLook, SolidShape, Species, SurfaceId};

pub(super) const ROCK_HEIGHTS: [f64; 2] = [0.01, 30.0];
pub(super) const TREE_HEIGHTS: [f64; 2] = [0.5, 60.0];
const SIZES: [f64; 2] = [0.001, 10_000.0];
const MOST: usize = 10_000;

impl Builder<'_> {
    pub(super) fn level_building_sites(&mut self) -> Result<()> {
        for (key, spec) in self.root.list("building", &self.spec.building, 1000)? {
            let site = Area::rectangle(spec.at, building_size(&key, spec)?.xy(), spec.heading, 0.5);
            if !self.world.field.is_plane() || self.spec.slope != 0.0 {
                self.level(&key, &site, self.world.ground_at(spec.at).z, DVec2::ZERO, 6.0)?;
            }
            self.clearings.push(site);
        }
        Ok(())
    }

    pub(super) fn add_things(&mut self) -> Result<()> {
        let (spec, root) = (self.spec, self.root.clone());
        for (index, (key, building)) in root.list("building", &spec.building, MOST)?.into_iter().enumerate() {
            self.add_building(&key, building, index)?;
        }
        for (field, list, shape) in [("box", &spec.boxes, SolidShape::Box), ("ramp", &spec.ramp, SolidShape::Ramp)] {
            for (key, solid) in root.list(field, list, MOST)? {
                self.add_block(&key, solid, shape)?;
            }
        }
        for (key, wall) in root.list("wall", &spec.wall, 1000)? {
            self.add_wall(&key, wall)?;
        }
        for (key, rock) in root.list("rock", &spec.rock, MOST)? {
            let foot = self.world.ground_at(key.point("at", rock.at)?);
            let height = key.length("height", rock.height, ROCK_HEIGHTS)?;
            if rock.round {
                let size = DVec3::splat(2.0 * height);
                self.add_solid(SolidShape::Sphere, foot, DQuat::IDENTITY, size, SurfaceId::ROCK, None);
            } else {
                self.add_rock(foot, height, &mut self.random(&key.purpose(&rock.name)));
            }
        }
        for (key, tree) in root.list("tree", &spec.tree, MOST)? {
            let foot = self.world.ground_at(key.point("at", tree.at)?);
            self.add_tree(foot, tree.species, key.length("height", tree.height.unwrap_or(8.0), TREE_HEIGHTS)?);
        }
        Ok(())
    }

    pub(super) fn add_obstacle(&mut self, shape: Shape, surface: SurfaceId) {
        let obstacles = &mut *self.world.obstacles;
        obstacles.push(Obstacle::new(obstacles.len() as u32, shape, Some(surface)));
    }

    pub(super) fn add_solid(
        &mut self,
        kind: SolidShape,
        center: DVec3,
        rotation: DQuat,
        size: DVec3,
        surface: SurfaceId,
        color: Option<Color>,
    ) {
        let half = 0.5 * size;
        let shape = match kind {
            SolidShape::Box => Shape::Box { center, rotation, half },
            SolidShape::Ramp => Shape::Wedge { center, rotation, half, ridge: half.x },
            SolidShape::Sphere => Shape::Sphere { center, radius: half.x },
        };
        self.add_obstacle(shape, surface);
        let color = color.map_or(self.world.surface(surface).color, |color| color.0);
        let look =
            SolidLook { shape: kind, position: center.into(), rotation: rotation.into(), size: size.into(), color };
        self.world.props.solids.push(look);
    }

    fn add_block(&mut self, key: &Key, spec: &SolidSpec, shape: SolidShape) -> Result<()> {
        spec.size.to_array().into_iter().try_for_each(|side| key.length("size", side, SIZES).map(drop))?;
        let foot = self.world.ground_at(key.point("at", spec.at)?) + DVec3::Z * key.coordinate("lift", spec.lift)?;
        let rotation = DQuat::from_rotation_z(spec.heading)
            * DQuat::from_rotation_y(spec.pitch)
            * DQuat::from_rotation_x(spec.roll);
        let surface = self.surface_or(key, &spec.surface, SurfaceId::ROCK)?;
        self.add_solid(shape, foot + rotation * DVec3::Z * 0.5 * spec.size.z, rotation, spec.size, surface, spec.color);
        Ok(())
    }

    /// Upright boxes that step along the ground and reach into it.
    fn add_wall(&mut self, key: &Key, spec: &WallSpec) -> Result<()> {
        let span = key.point("to", spec.to)? - key.point("from", spec.from)?;
        if !(0.01..=2000.0).contains(&span.length()) {
            return Err(key.error("to", format!("the wall is {} m long; make it from 0.01 to 2000 m", span.length())));
        }
        let height = key.length("height", spec.height, SIZES)?;
        let thickness = key.length("thickness", spec.thickness.unwrap_or(0.3), SIZES)?;
        let surface = self.surface_or(key, &spec.surface, SurfaceId::ROCK)?;
        let is_level = self.world.bounds.is_none() && self.world.field.is_plane() && self.spec.slope == 0.0;
        let pieces = if is_level { 1.0 } else { (span.length() / 4.0).ceil() };
        let rotation = DQuat::from_rotation_z(libm::atan2(span.y, span.x));
        for piece in 0..pieces as u32 {
            let foot = |share: f64| self.world.ground_at(spec.from + span * (f64::from(piece) + share) / pieces);
            let (middle, bottom) = (foot(0.5), foot(0.0).z.min(foot(0.5).z).min(foot(1.0).z) - 0.5);
            let size = DVec3::new(span.length() / pieces, thickness, middle.z + height - bottom);
            self.add_solid(SolidShape::Box, middle.with_z(bottom + 0.5 * size.z), rotation, size, surface, spec.color);
        }
        Ok(())
    }

    fn add_building(&mut self, key: &Key, spec: &BuildingSpec, index: usize) -> Result<()> {
        const FOUNDATION: f64 = 1.0;
        let size = building_size(key, spec)?;
        let pitch = if spec.style == BuildingStyle::House { 0.36 } else { 0.12 };
        let roof_height = key.length("roof_height", spec.roof_height.unwrap_or(pitch * size.y), [0.05, 100.0])?;
        let (floor, rotation) = (self.world.ground_at(spec.at), DQuat::from_rotation_z(spec.heading));
        let center = floor + DVec3::Z * 0.5 * (size.z - FOUNDATION);
        self.add_obstacle(Shape::Box { center, rotation, half: 0.5 * (size + DVec3::Z * FOUNDATION) }, SurfaceId::WOOD);
        let roof = Shape::Wedge {
            center: floor + DVec3::Z * (size.z + 0.5 * roof_height),
            rotation: rotation * DQuat::from_rotation_z(FRAC_PI_2),
            half: 0.5 * DVec3::new(size.y, size.x, roof_height),
            ridge: 0.0,
        };
        self.add_obstacle(roof, SurfaceId::WOOD);
        self.world.props.buildings.push(BuildingLook {
            name: spec.name.clone().unwrap_or_else(|| format!("building-{}", index + 1)),
            style: spec.style,
            position: floor.into(),
            heading: spec.heading,
            size: size.into(),
            roof_height,
            foundation: FOUNDATION,
            color: spec.color.unwrap_or(Color::hex(0xa8402f)).0,
            roof_color: spec.roof_color.unwrap_or(Color::hex(0x474b55)).0,
        });
        Ok(())
    }

    /// A boulder lying on the slope, sunk to just below its widest, with its top `height` above the ground.
    pub(super) fn add_rock(&mut self, foot: DVec3, height: f64, random: &mut Random) {
        const RAISED: f64 = 0.1;
        let index = (random.unit() * ROCKS.len() as f64) as usize;
        let hull = &ROCKS[index];
        let top = hull.vertices.iter().map(|vertex| vertex.z).fold(0.0, f64::max);
        let up = (self.world.field.base.sample(foot.xy()) + self.world.field.detail.craters.sample(foot.xy())).normal();
        let turn = DQuat::from_rotation_arc(DVec3::Z, up) * DQuat::from_rotation_z(random.between(0.0, TAU));
        let (rotation, scale) = (turn.normalize(), height / (top + RAISED));
        let center = foot + up * RAISED * scale;
        self.add_obstacle(Shape::Rock { center, rotation, scale, hull }, SurfaceId::ROCK);
        let rotation = rotation.to_array().map(|part| part as f32);
        self.world.props.rocks.push(RockLook {
            shape: index as u8,
            position: center.into(),
            rotation,
            scale: scale as f32,
        });
    }

    pub(super) fn add_tree(&mut self, foot: DVec3, species: Species, height: f64) {
        let (trunk, look) = species.grown(foot, height);
        self.add_obstacle(trunk, SurfaceId::WOOD);
        self.world.props.trees.push(look);
    }
}

fn building_size(key: &Key, spec: &BuildingSpec) -> Result<DVec3> {
    key.point("at", spec.at)?;
    let size = spec.size.unwrap_or(DVec3::new(9.0, 6.0, 3.0));
    size.to_array().into_iter().try_for_each(|side| key.length("size", side, [1.0, 300.0]).map(drop))?;
    Ok(size)
}
