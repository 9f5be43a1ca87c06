//! Cuts and fills the land for the roads, and digs the beds of a map's waters.

use glam::{DVec2, Vec3Swizzles};
use skidpad_spec::Result;

use super::Site;
use crate::PlotKind;
use crate::area::{Area, toward};
use crate::build::Builder;
use crate::cells::{Cells, cells_over};
use crate::ground::beds::{Bed, Beds, Span};
use crate::ground::works::{BLOCK, OVERLAP, SAMPLES, Works};
use crate::noise::smooth;
use crate::world::Water;

/// The land is level with a road for this far beside it, m.
const BERM: f64 = 3.0;
/// Rise over run at the top of an embankment and at the foot of a cutting.
const FILL_SLOPE: f64 = 0.4;
const CUT_SLOPE: f64 = 0.55;
/// Both grow steeper by this much over each meter, so that they meet any hillside.
const STEEPENING: f64 = 0.024;
/// m.
const FARTHEST: f64 = 64.0;
/// 140 km², and 90 MB.
const MOST_BLOCKS: usize = 60_000;
/// Water lies this far under its banks, and is this deep, m.
const FREEBOARD: f64 = 0.7;
const DEPTH: f64 = 2.5;
/// Water is level, so a river that falls by more than this is dry upstream, and cuts no canyon, m.
const DEEPEST_DIG: f64 = 7.0;
/// From the top of a bank to the full depth, m.
const BANK: f64 = 7.0;

pub(super) struct Basin {
    pub area: Area,
    level: f64,
}

/// How far the land may lie below and above a road that is `distance` away.
fn allowance(distance: f64) -> [f64; 2] {
    let out = (distance - BERM).max(0.0);
    [FILL_SLOPE, CUT_SLOPE].map(|slope| out * (slope + 0.5 * STEEPENING * out))
}

/// The height nearest to the `natural` one that all roads allow. Where none is, the nearest roads decide.
fn graded(natural: f64, p: DVec2, beds: &[(&Bed, f64)]) -> f64 {
    let (mut low, mut high, mut sum, mut weights) = (f64::NEG_INFINITY, f64::INFINITY, 0.0, 1e-30);
    for &(bed, reach) in beds.iter().filter(|(bed, reach)| bed.may_come_within(p, *reach)) {
        let (distance, height) = bed.nearest(p);
        if distance < reach {
            let [below, above] = allowance(distance);
            // A bridge needs nothing under it.
            if bed.span == Span::Bridge {
                high = high.min(height + above - 0.1);
                continue;
            }
            (low, high) = (low.max(height - below), high.min(height + above));
            let square = (distance + 0.2) * (distance + 0.2);
            (sum, weights) = (sum + height / (square * square), weights + 1.0 / (square * square));
        }
    }
    if low <= high { natural.clamp(low, high) } else { (sum / weights).clamp(high, low) }
}

impl Builder<'_> {
    /// Fills the map's plots of water, as far as they lie within sight of its roads.
    pub(super) fn flood_plots(&mut self, site: &Site) -> Vec<Basin> {
        let mut basins = Vec::new();
        for plot in site.map.plots.iter().filter(|plot| plot.kind == PlotKind::Water) {
            let area = Area::new(plot.outline.clone(), true, 0.0);
            let mut shore = Vec::from_iter(plot.outline.iter().map(|&p| self.world.field.land(p).height));
            shore.sort_unstable_by(f64::total_cmp);
            let level = shore[shore.len() / 10] - FREEBOARD;
            if area.has_extent() && (area.max - area.min).max_element() < super::WIDEST {
                self.world.water.push(Water { level, area: area.clone() });
                basins.push(Basin { area, level });
            }
        }
        basins
    }

    pub(super) fn move_earth(&mut self, beds: &Beds, basins: &[Basin]) -> Result<()> {
        let key = self.root.clone();
        let too_much = || key.error("", "the map would take too much cutting and filling; crop it");
        let mut blocks = Cells::<(Vec<(&Bed, f64)>, Vec<&Basin>)>::default();
        let mut work = 0.0;
        for bed in beds.all.iter().filter(|bed| bed.span != Span::Tunnel) {
            let reach = self.reach_of(bed);
            let (center, around) = (bed.plane.point.xy(), bed.radius + reach + OVERLAP);
            for cell in cells_over(center - around, center + around, BLOCK) {
                blocks.entry(cell, Default::default).0.push((bed, reach));
                work += SAMPLES as f64;
            }
        }
        // On level land, most of these blocks change nothing.
        if blocks.len() > 4 * MOST_BLOCKS {
            return Err(too_much());
        }
        let [min, max] = self.extent().map_or([DVec2::MIN, DVec2::MAX], |area| [area.min - 1000.0, area.max + 1000.0]);
        let mut dug = 0.0;
        for basin in basins {
            let (min, max) = ((basin.area.min - OVERLAP).max(min), (basin.area.max + OVERLAP).min(max));
            let count = ((max - min).max(DVec2::ZERO) / BLOCK + 1.0).element_product();
            if dug + count > 0.25 * MOST_BLOCKS as f64 {
                self.world.warn("a body of water is too large to dig, so it fills only the land's hollows".into());
                continue;
            }
            dug += count;
            work += count * (SAMPLES * basin.area.cost().isqrt()) as f64;
            cells_over(min, max, BLOCK).for_each(|cell| blocks.entry(cell, Default::default).1.push(basin));
        }
        self.spend(&key, work)?;
        let mut works = Works::default();
        for (cell, (beds, basins)) in blocks.iter() {
            works.fill(*cell, |p| {
                let natural = self.world.field.off_road(p).height;
                let dig = |height: f64, basin: &&Basin| {
                    let share = smooth(-basin.area.distance_within(p, BANK) / BANK);
                    height + share * (basin.level - DEPTH - height).clamp(-DEEPEST_DIG, 0.0)
                };
                graded(basins.iter().fold(natural, dig), p, beds) - natural
            });
        }
        self.world.field.works = works;
        Ok(())
    }

    /// How far from a bed the land may need moving, m.
    fn reach_of(&self, bed: &Bed) -> f64 {
        const STEP: f64 = 6.0;
        let (center, mut reach) = (bed.plane.point.xy(), 2.0 * STEP);
        let across = (bed.corners[3] - bed.corners[0]).xy().normalize_or(DVec2::Y);
        for side in (0..6).map(|sixth| toward(f64::from(sixth) * std::f64::consts::FRAC_PI_3).rotate(across)) {
            let mut out = 0.0;
            while out < reach.min(FARTHEST) {
                let p = center + side * (bed.radius + out);
                let (distance, height) = bed.nearest(p);
                let ([below, above], rise) = (allowance(distance), self.world.field.land(p).height - height);
                if rise > above + 0.05 || (rise < -below - 0.05 && bed.span == Span::Grade) {
                    reach = reach.max(distance + 2.0 * STEP);
                }
                out += STEP;
            }
        }
        reach.min(FARTHEST)
    }
}
