//! Cuts and fills the ground for lake beds and pads. What is graded first is held against what comes later.

use glam::{DVec2, FloatExt};
use skidpad_spec::Result;

use super::key::Key;
use super::{Builder, gradient};
use crate::area::Area;
use crate::cells::{Cell, cells_over};
use crate::ground::grid::Grid;
use crate::ground::relief::{self, BLOCK, SAMPLES};
use crate::noise::smooth;
use crate::spec::WaterSpec;
use crate::world::Water;
use crate::{GroundKind, SurfaceId};

/// 4 km², and 160 MB while building.
const MOST_BLOCKS: usize = 16_000;
/// From the middle of a block to its farthest sample, m.
pub(super) const BLOCK_RADIUS: f64 = 0.71 * BLOCK + 1.0;

/// What grading does at one point.
pub(super) struct Cut {
    pub height: f64,
    /// How far the ground is moved to `height`, 0 to 1.
    pub share: f64,
    /// The share of the ground's bumps that is left.
    pub bumps: f64,
    /// How far later grading is kept off, 0 to 1.
    pub hold: f64,
}

impl Cut {
    /// A bed whose edge is `distance` away, with a shoulder outside that.
    pub fn bed(height: f64, distance: f64, shoulder: f64, bumps: f64) -> Self {
        // Half a meter more than the bed is exact, since bicubics reach that far.
        let distance = distance - 0.5;
        Self { height, share: 1.0 - smooth(distance / shoulder), bumps, hold: 1.0 - smooth(distance / 4.0) }
    }
}

pub(super) fn block_center([x, y]: Cell) -> DVec2 {
    (DVec2::new(x.into(), y.into()) + 0.5) * BLOCK
}

impl Builder<'_> {
    pub(super) fn grade_block(&mut self, key: &Key, cell: Cell, cut: impl Fn(DVec2) -> Option<Cut>) -> Result<()> {
        let field = &mut *self.world.field;
        if field.relief.graded.len() >= MOST_BLOCKS {
            return Err(too_much(key));
        }
        let bumps = field.relief.bumps(cell).map_or([0.0; SAMPLES], |bumps| **bumps);
        let block = field.relief.graded.entry(cell, || Box::new(bumps));
        let held = self.held.entry(cell, || Box::new([0.0; SAMPLES]));
        for index in 0..SAMPLES {
            let p = relief::point(cell, index);
            let Some(cut) = cut(p).filter(|cut| cut.share > 0.0) else { continue };
            let target = cut.height + cut.bumps * f64::from(bumps[index])
                - field.base.sample(p).height
                - field.works.sample(p).height;
            block[index] = f64::lerp(block[index].into(), target, cut.share * f64::from(1.0 - held[index])) as f32;
            held[index] = held[index].max(cut.hold.min(cut.share) as f32);
        }
        Ok(())
    }

    pub(super) fn held_at(&self, p: DVec2) -> f64 {
        let (cell, index) = relief::nearest(p);
        self.held.get(cell).map_or(0.0, |held| held[index].into())
    }

    /// `cut` is given a point and its signed distance from the area, up to `reach`.
    fn grade(&mut self, key: &Key, area: &Area, reach: f64, cut: impl Fn(DVec2, f64) -> Cut) -> Result<()> {
        if self.world.kind == GroundKind::Mesh {
            return Ok(());
        }
        let (min, max) = (area.min - reach - 1.0, area.max + reach + 1.0);
        let blocks = (max - min).element_product() / (BLOCK * BLOCK);
        if blocks > 50.0 * MOST_BLOCKS as f64 {
            return Err(too_much(key));
        }
        self.spend(key, blocks * area.cost() as f64)?;
        let is_reached = |&cell: &Cell| area.distance(block_center(cell)) < reach + BLOCK_RADIUS;
        let cells: Vec<Cell> = cells_over(min, max, BLOCK).filter(is_reached).collect();
        if cells.len() > MOST_BLOCKS {
            return Err(too_much(key));
        }
        self.spend(key, cells.len() as f64 * (SAMPLES * (area.cost() / 7 + 20)) as f64)?;
        for cell in cells {
            // Distances to a long outline are costly and vary slowly, so they are interpolated from a coarser lattice.
            let center = block_center(cell);
            let lattice = || Grid::from_fn(DVec2::splat(0.5 * BLOCK + 4.0), 2.0, |p| area.distance(center + p));
            let lattice = (area.cost() > 8).then(lattice);
            let distance = |p| lattice.as_ref().map_or_else(|| area.distance(p), |grid| grid.sample(p - center).height);
            self.grade_block(key, cell, |p| Some(distance(p)).filter(|&d| d < reach).map(|d| cut(p, d)))?;
        }
        Ok(())
    }

    pub(super) fn level(&mut self, key: &Key, area: &Area, height: f64, slope: DVec2, blend: f64) -> Result<()> {
        let cut = |p: DVec2, distance| Cut::bed(height + slope.dot(p - area.center()), distance, blend, 0.0);
        self.grade(key, area, blend + 0.5, cut)
    }

    pub(super) fn add_pads(&mut self) -> Result<()> {
        for (index, (key, spec)) in self.root.list("pad", &self.spec.pad, 200)?.into_iter().enumerate() {
            let area = key.area("area", &spec.area)?;
            let height = key.coordinate("height", spec.height.unwrap_or(self.world.ground_at(area.center()).z))?;
            let slope = gradient(key.rise("slope", spec.slope, 60.0)?, spec.area.heading);
            self.level(&key, &area, height, slope, key.length("blend", spec.blend.unwrap_or(10.0), [0.5, 500.0])?)?;
            if let Some(name) = &spec.surface {
                self.cover(area.clone(), self.surface(&key, "surface", name)?, f64::INFINITY, 0.0);
                self.paved_pads.push((index, area.clone()));
            }
            self.roughen(&key, &area, spec.roughness)?;
            self.clearings.push(area);
        }
        Ok(())
    }

    pub(super) fn add_water(&mut self) -> Result<()> {
        for (key, spec) in self.root.list("water", &self.spec.water, 100)? {
            let level = key.coordinate("level", spec.level)?;
            let area = match (&spec.area, self.extent()) {
                (Some(area), _) => key.area("area", area)?,
                (None, _) if spec.depth.is_some() => return Err(key.error("depth", "a bed to dig needs an `area`")),
                (None, Some(extent)) => extent.grown(5000.0),
                (None, None) => return Err(key.error("", "water on an endless plane needs an `area`")),
            };
            let surface = self.surface_or(&key, &spec.surface, SurfaceId::GRAVEL)?;
            let area = match spec.depth {
                Some(depth) => self.dig(&key, spec, area, depth, surface)?,
                None if spec.frozen => return Err(key.error("frozen", "only water with a `depth` can be frozen")),
                None => {
                    self.cover(area.clone(), surface, level + 0.3, 0.0);
                    area
                }
            };
            if spec.frozen {
                self.cover(area, SurfaceId::ICE, level + 0.6, 0.3);
            } else {
                self.world.water.push(Water { level, area });
            }
        }
        Ok(())
    }

    /// Digs a bed with a beach and a bank around it, and returns the extent of the water's sheet.
    fn dig(&mut self, key: &Key, spec: &WaterSpec, area: Area, depth: f64, surface: SurfaceId) -> Result<Area> {
        const BEACH_RISE: f64 = 0.06;
        const DROP_OFF: f64 = 0.4;
        if self.world.kind == GroundKind::Mesh {
            return Err(key.error("depth", "a mesh cannot be dug; leave this out, and the water fills its hollows"));
        }
        let depth = key.length("depth", depth, [0.01, 100.0])?;
        let shore = key.length("shore", spec.shore.unwrap_or(3.0), [0.0, 200.0])?;
        let bank = key.length("bank", spec.bank.unwrap_or(12.0), [1.0, 500.0])?;
        let cut = |_, distance: f64| {
            // Under water the beach's slope steepens smoothly to the drop-off, and then eases into the depth.
            let out = if spec.frozen { 0.0 } else { (-distance).max(0.0) };
            let drop = BEACH_RISE * out + DROP_OFF * out * out / (out + 1.5);
            let drop = depth * drop / (depth * depth + drop * drop).sqrt();
            let height = spec.level + BEACH_RISE * distance.max(0.0) - drop;
            Cut { height, share: 1.0 - smooth((distance - shore) / bank), bumps: 0.0, hold: 0.0 }
        };
        self.grade(key, &area, shore + bank, cut)?;
        self.cover(area.grown(shore), surface, spec.level + 2.0 + BEACH_RISE * shore, 0.15 * shore);
        self.clearings.push(area.grown(shore));
        Ok(area.grown(shore.min(1.0)))
    }
}

fn too_much(key: &Key) -> skidpad_spec::Error {
    key.error("", "trails, pads and lake beds may reshape 4 square km in all; make this one smaller")
}
