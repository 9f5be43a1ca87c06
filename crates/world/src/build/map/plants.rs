//! What covers the land between the roads: a map's plots and trees, and a world's forests.

use glam::{DVec2, DVec3, Vec3Swizzles};
use skidpad_spec::Result;

use super::lanes::obstructed;
use crate::area::Area;
use crate::build::Builder;
use crate::build::key::Key;
use crate::build::things::TREE_HEIGHTS;
use crate::cover::Region;
use crate::noise::{self, Noise};
use crate::plots::{Patch, Plots};
use crate::spec::ForestSpec;
use crate::woods::{Forest, Woods};
use crate::{Body, FootprintKind, GroundKind, Map, PlotKind, Species, SurfaceId};

/// The ground is paved this far around a town's buildings, m.
const FORECOURT: f64 = 11.0;

impl Builder<'_> {
    /// Comes before anything is placed.
    pub(in crate::build) fn lay_plots(&mut self, map: Option<&Map>) -> Result<()> {
        let open = |area: Area, kind| Patch { area, kind, trees: 0.0, is_roofed: false };
        let mut patches = Vec::new();
        if let Some(map) = map {
            let shape = |outline: &[DVec2], radius| Area::new(outline.to_vec(), true, radius);
            for building in &map.buildings {
                let is_rural = matches!(building.kind, FootprintKind::House | FootprintKind::Shed);
                patches.push(open(shape(&building.outline, FORECOURT), (!is_rural).then_some(PlotKind::Paved)));
            }
            for plot in &map.plots {
                let area = shape(&plot.outline, 0.0);
                // A park whose trees are mapped has no others.
                let trees = match plot.kind {
                    PlotKind::Wood => 1.0,
                    PlotKind::Park if !map.trees.iter().any(|&tree| area.contains(tree)) => 0.1,
                    _ => 0.0,
                };
                patches.push(Patch { trees, ..open(area, Some(plot.kind)) });
            }
            for building in &map.buildings {
                patches.push(open(shape(&building.outline, 3.0), None));
                let is_roofed = building.courtyards.is_empty();
                patches.push(Patch { is_roofed, ..open(shape(&building.outline, 0.0), None) });
            }
        }
        if map.is_some() || !self.spec.forest.is_empty() {
            let fields = self.world.cover.regions.iter().filter(|region| region.heights == Region::ANY);
            patches.extend(fields.filter_map(|region| Some(open(region.area.clone()?, None))));
            patches.extend(self.clearings.iter().map(|area| open(area.grown(2.0), None)));
        }
        self.spend(&self.root.clone(), 200.0 * Plots::measure(&patches).1)?;
        let surfaces = [SurfaceId::ASPHALT, SurfaceId::GRASS, SurfaceId::GRASS, SurfaceId::DIRT, SurfaceId::GRAVEL];
        *self.world.plots = Plots::new(patches, surfaces.map(|id| self.in_season(id, SurfaceId::SNOW)));
        Ok(())
    }

    pub(super) fn plant(&mut self, trees: &[DVec2]) {
        for &p in trees.iter().filter(|p| p.abs().max_element() < 1e8) {
            let foot = self.world.ground_at(p);
            let height = noise::numbered(p.x.to_bits() as u32 ^ p.x as u32, p.y as i32 as u32).between(7.0, 12.5);
            let is_free = obstructed(&self.world.roads, foot, foot.z + height, 0.6).is_none()
                && self.world.water_depth(foot) <= 0.0
                && !self.is_built_on(foot, 0.6);
            if is_free {
                self.add_tree(foot, Species::Linden, height);
            }
        }
    }

    /// Comes after the places and the start, which it leaves open.
    pub(in crate::build) fn add_forests(&mut self) -> Result<()> {
        let groves = [ForestSpec { name: Some("groves".into()), cover: Some(0.3), ..ForestSpec::default() }];
        let wants_groves = self.has_bare_land && self.spec.forest.is_empty() && self.spec.scatter.is_empty();
        let specs = if wants_groves && self.spec.body == Body::Earth { &groves[..] } else { &self.spec.forest };
        let mut forests = Vec::new();
        for (key, spec) in self.root.list("forest", specs, 50)? {
            if self.world.kind != GroundKind::Field {
                return Err(key.error("", "a forest needs roads, a `size` or a height grid; here, use `[[scatter]]`"));
            }
            forests.push(self.forest(&key, spec)?);
        }
        if forests.is_empty() && !self.world.plots.has_trees() {
            return Ok(());
        }
        let places = self.world.places().map(|(_, place)| place).chain([self.world.start]);
        let spots = places.chain(self.world.fixtures.iter().map(|it| it.1)).map(|place| (place.position, 5.0));
        let own = self.world.obstacles.iter().filter(|it| it.radius < 50.0 && self.world.name_of(it.id).is_none());
        let glade = |(center, radius): (DVec3, f64)| Area::new(vec![center.xy()], false, radius);
        let glades = Vec::from_iter(spots.chain(own.map(|it| (it.center, it.radius.min(12.0)))).map(glade));
        glades.into_iter().for_each(|glade| self.world.plots.leave_open(glade));
        let mut random = self.random("forests");
        let woods = Woods { forests, seed: (random.unit() * 4e9) as u32, mix: Noise::new(&mut random) };
        self.world.woods = Some(woods.into());
        Ok(())
    }

    fn forest(&self, key: &Key, spec: &ForestSpec) -> Result<Forest> {
        let [least, most] = spec.height.unwrap_or([9.0, 19.0]);
        let least = key.length("height", least, TREE_HEIGHTS)?;
        let except = key.list("except", &spec.except, 100)?;
        Ok(Forest {
            area: spec.area.as_ref().map(|area| key.area("area", area)).transpose()?,
            species: spec.of,
            cover: key.within("cover", spec.cover.unwrap_or(1.0), [0.001, 1.0], "")?,
            clumps: key.length("clumps", spec.clumps.unwrap_or(220.0), [10.0, 10_000.0])?,
            sizes: [least, key.length("height", most, [least, TREE_HEIGHTS[1]])?],
            heights: [spec.above.unwrap_or(f64::NEG_INFINITY), spec.below.unwrap_or(f64::INFINITY)],
            steepest: spec.flatter_than.map_or(Ok(0.75), |angle| key.rise("flatter_than", angle, 89.0))?,
            except: except.iter().map(|(key, area)| key.area("", area)).collect::<Result<_>>()?,
            noise: Noise::new(&mut self.random(&key.purpose(&spec.name))),
        })
    }
}
