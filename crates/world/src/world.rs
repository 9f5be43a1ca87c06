//! The world, and the questions that it answers.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};
use skidpad_road::Network;

use crate::area::Area;
use crate::built::Built;
use crate::bvh::Bvh;
use crate::cover::Cover;
use crate::draw::Props;
use crate::ground::Field;
use crate::ground::mesh::{Mesh, steepness};
use crate::plots::Plots;
use crate::shared::Shared;
use crate::sky::{Body, Sun};
use crate::woods::Woods;
use crate::{Bounds, GroundKind, Obstacle, Shape, Surface, SurfaceId, Touch, Trail};

#[derive(Clone, Debug)]
pub struct World {
    pub(crate) kind: GroundKind,
    pub(crate) field: Shared<Field>,
    /// Empty unless the ground is a mesh.
    pub(crate) mesh: Shared<Mesh>,
    pub(crate) roads: Arc<Network>,
    pub(crate) built: Shared<Built>,
    pub(crate) plots: Shared<Plots>,
    pub(crate) woods: Option<Arc<Woods>>,
    pub(crate) bounds: Option<Bounds>,
    pub(crate) cover: Shared<Cover>,
    pub(crate) surfaces: Vec<Surface>,
    pub(crate) water: Vec<Water>,
    /// Their ids are their indices. The mesh's triangles are numbered after them, and the woods' trees after those.
    pub(crate) obstacles: Shared<Vec<Obstacle>>,
    pub(crate) obstacle_tree: Shared<Bvh>,
    pub(crate) props: Props,
    pub(crate) start: Start,
    pub(crate) places: Vec<(String, Option<String>, Place)>,
    pub(crate) fixtures: Vec<(usize, Place)>,
    pub(crate) body: Body,
    pub(crate) sun: Sun,
    pub(crate) climate: crate::weather::Climate,
    pub(crate) geo: crate::Geo,
    pub(crate) gravity: f64,
    pub(crate) air_density: f64,
    pub(crate) warnings: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Water {
    pub level: f64,
    pub area: Area,
}

/// A point on the ground and a direction to face.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    pub position: DVec3,
    /// rad, counterclockwise from +x.
    pub heading: f64,
}

pub type Start = Place;

/// What there is to hit around a point, besides the field.
#[derive(Clone, Debug, Default)]
pub struct Nearby {
    /// Sorted by id.
    pub obstacles: Vec<Obstacle>,
    /// The field's greatest normal curvature, 1/m: an estimate for the land, plus a bound for roughness and bumps.
    pub curvature: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub distance: f64,
    pub point: DVec3,
    /// Unit, on the side that the ray came from.
    pub normal: DVec3,
    /// The id of what was hit; none for the field.
    pub obstacle: Option<u32>,
}

/// Above all ground, m.
pub(crate) const SKY: f64 = 1e6;

impl World {
    /// The smooth ground, with the distance taken to first order along its normal. Under a mesh it is a level floor.
    /// Roads are part of it, and where a bridge or a tunnel gives it several levels, it is the one that bears `p`.
    #[inline]
    pub fn field(&self, p: DVec3) -> Option<Touch> {
        Some(self.field.touch(p))
    }

    /// Refills `out` with exactly the obstacles that come within `radius` of `center`.
    pub fn gather(&self, center: DVec3, radius: f64, out: &mut Nearby) {
        out.obstacles.clear();
        self.obstacle_tree.near(center, radius, |index, _| {
            let obstacle = &self.obstacles[index as usize];
            if obstacle.shape.touch(center).distance <= radius {
                out.obstacles.push(*obstacle);
            }
            radius
        });
        self.mesh.tree.near(center, radius, |index, _| {
            let shape = self.mesh.shape(index);
            if shape.touch(center).distance <= radius {
                let surface = self.cover.is_plain().then(|| self.mesh.triangles[index as usize].surface);
                out.obstacles.push(Obstacle::new(self.obstacles.len() as u32 + index, shape, surface));
            }
            radius
        });
        if let Some(woods) = &self.woods {
            woods.trunks(self, center.xy() - radius, center.xy() + radius, &mut |trunk| {
                out.obstacles.extend((trunk.shape.touch(center).distance <= radius).then_some(trunk));
            });
        }
        out.obstacles.sort_unstable_by_key(|obstacle| obstacle.id);
        out.curvature = self.field.curvature(center.xy(), radius);
    }

    /// By id; none for a mesh's triangles.
    pub fn obstacle(&self, id: u32) -> Option<Obstacle> {
        self.obstacles.get(id as usize).copied().or_else(|| self.woods.as_ref()?.trunk(self, id))
    }

    /// The surface of the ground at a point on or near it.
    #[inline]
    pub fn surface_at(&self, p: DVec3) -> SurfaceId {
        if self.kind != GroundKind::Mesh && self.cover.is_plain() && self.field.paved.is_none() {
            return self.cover.base;
        }
        self.surface_among_many(p)
    }

    fn surface_among_many(&self, p: DVec3) -> SurfaceId {
        let paved = self.field.paved.as_ref().and_then(|paved| paved.surface_at(p));
        if let Some(surface) = paved.or_else(|| Some(self.cover.trail_at(p.xy())?.surface)) {
            return surface;
        }
        let (under, slope) = match self.mesh.nearest(p, 0.5) {
            Some(index) => (self.mesh.triangles[index as usize].surface, steepness(self.mesh.corners(index))),
            None => (self.cover.base, self.field.land(p.xy()).slope.length()),
        };
        self.cover.region_at(p, slope).or_else(|| self.plots.surface_at(p.xy())).unwrap_or(under)
    }

    #[inline]
    pub fn surface(&self, id: SurfaceId) -> &Surface {
        &self.surfaces[usize::from(id.0)]
    }

    /// By id.
    pub fn surfaces(&self) -> &[Surface] {
        &self.surfaces
    }

    /// Those that lie somewhere on the ground, and those of the fixed objects, with repeats.
    pub fn surfaces_in_use(&self) -> [Vec<SurfaceId>; 2] {
        let ground = (self.cover.regions.iter().map(|it| it.surface))
            .chain(self.cover.trails.iter().map(|it| it.surface))
            .chain(self.field.paved.iter().flat_map(|it| it.surfaces.iter().copied()))
            .chain(self.mesh.triangles.iter().map(|it| it.surface));
        let objects = self.obstacles.iter().filter_map(|it| it.surface);
        [std::iter::once(self.cover.base).chain(ground).collect(), objects.collect()]
    }

    /// The depth of water above the point, m; 0 when it is dry.
    #[inline]
    pub fn water_depth(&self, p: DVec3) -> f64 {
        let is_over = |water: &&Water| p.z < water.level && water.area.contains(p.xy());
        let depth = self.water.iter().filter(is_over).fold(0.0, |depth: f64, water| depth.max(water.level - p.z));
        if depth > 0.0 && self.field.paved.as_ref().is_some_and(|paved| paved.is_in_tunnel(p)) { 0.0 } else { depth }
    }

    /// m/s², downward.
    pub fn gravity(&self) -> f64 {
        self.gravity
    }

    /// kg/m³.
    pub fn air_density(&self) -> f64 {
        self.air_density
    }

    /// The first solid thing on a ray. A ray that starts inside something hits it at once.
    pub fn cast(&self, origin: DVec3, direction: DVec3, max_distance: f64) -> Option<Hit> {
        self.cast_at(origin, direction, max_distance, |_| true)
    }

    /// As `cast`, at the ground, the mesh and those obstacles that `counts` accepts.
    pub(crate) fn cast_at(
        &self,
        origin: DVec3,
        direction: DVec3,
        max_distance: f64,
        counts: impl Fn(&Obstacle) -> bool,
    ) -> Option<Hit> {
        let direction = direction.try_normalize().filter(|_| origin.is_finite() && max_distance >= 0.0)?;
        let hit = |distance, normal, obstacle| Hit { distance, point: origin + direction * distance, normal, obstacle };
        let on_field = |distance| hit(distance, self.field.touch(origin + direction * distance).normal, None);
        let mut nearest = self.field.cast(origin, direction, max_distance).map(on_field);
        let mut reach = nearest.map_or(max_distance, |hit| hit.distance);
        let mut test = |shape: Shape, id: u32, reach: f64| {
            let Some((distance, normal)) = shape.cast(origin, direction, reach) else { return reach };
            nearest = Some(hit(distance, normal, Some(id)));
            distance
        };
        self.obstacle_tree.along(origin, direction, reach, |index, _| {
            let obstacle = &self.obstacles[index as usize];
            if counts(obstacle) {
                reach = test(obstacle.shape, index, reach);
            }
            reach
        });
        if let Some(woods) = &self.woods {
            woods.along(self, (origin, direction), reach, &mut |trunk| {
                reach = if counts(&trunk) { test(trunk.shape, trunk.id, reach) } else { reach };
                reach
            });
        }
        let first = self.obstacles.len() as u32;
        self.mesh
            .tree
            .along(origin, direction, reach, |index, reach| test(self.mesh.shape(index), first + index, reach));
        nearest
    }

    /// The first solid thing straight below the point. From under the field, it is the field above.
    pub fn ground_below(&self, p: DVec3) -> Option<DVec3> {
        self.drop_from(p, |_| true)
    }

    /// The highest thing to stand on: the ground, a box, a ramp, a rock or a roof, but not a tree.
    pub fn top_at(&self, x: f64, y: f64) -> Option<DVec3> {
        self.drop_from(DVec3::new(x, y, SKY), |obstacle| !matches!(obstacle.shape, Shape::Capsule { .. }))
    }

    /// The highest ground, whatever stands on it. A bridge stands on it, and a tunnel lies under it.
    pub fn ground_at(&self, p: DVec2) -> DVec3 {
        let on_mesh = || self.drop_from(p.extend(SKY), |_| false);
        (self.kind == GroundKind::Mesh).then(on_mesh).flatten().unwrap_or_else(|| p.extend(self.field.height(p)))
    }

    fn drop_from(&self, p: DVec3, counts: impl Fn(&Obstacle) -> bool) -> Option<DVec3> {
        let hit = self.cast_at(p, DVec3::NEG_Z, f64::INFINITY, counts)?;
        Some(p.with_z(if hit.obstacle.is_some() { hit.point.z } else { self.field.level(p).height }))
    }

    pub fn start(&self) -> Start {
        self.start
    }

    pub fn place(&self, name: &str) -> Option<Place> {
        self.places().find(|(known, _)| *known == name).map(|(_, place)| place)
    }

    pub fn places(&self) -> impl Iterator<Item = (&str, Place)> {
        self.places.iter().map(|(name, _, place)| (name.as_str(), *place))
    }

    /// What menus call a place. They offer only those that have a title.
    pub fn place_title(&self, name: &str) -> Option<&str> {
        self.places.iter().find(|(known, ..)| known == name)?.1.as_deref()
    }

    /// Where the world's own props stand, each with the index of its `[[prop]]`. They are not among its obstacles.
    pub fn fixtures(&self) -> &[(usize, Place)] {
        &self.fixtures
    }

    /// Empty in a world without lanes; trails are not among them.
    pub fn roads(&self) -> &Arc<Network> {
        &self.roads
    }

    pub fn trail(&self, name: &str) -> Option<&Trail> {
        self.cover.trails.iter().find(|trail| trail.name == name)
    }

    pub fn trails(&self) -> &[Trail] {
        &self.cover.trails
    }

    /// The ridable area; none for an endless plane.
    pub fn bounds(&self) -> Option<Bounds> {
        self.bounds
    }

    /// Whether the point is over the ridable area. The ground goes on outside it, but is made up.
    pub fn contains(&self, p: DVec3) -> bool {
        self.bounds
            .is_none_or(|Bounds { min, max }| (min[0]..=max[0]).contains(&p.x) && (min[1]..=max[1]).contains(&p.y))
    }

    /// What was assumed or repaired while loading.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Adds a warning from whoever read the ground's file.
    pub fn warn(&mut self, warning: String) {
        self.warnings.push(warning);
    }
}
