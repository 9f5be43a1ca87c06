//! Decides where roads run on bridges and in tunnels. Maps say so in some places, and their geometry in others.

use std::ops::Range;

use glam::Vec3Swizzles;
use skidpad_spec::Result;

use super::Site;
use super::earthworks::Basin;
use crate::HEADROOM;
use crate::build::Builder;
use crate::ground::beds::{Bed, Span};

/// A road that is this far above another one passes over it, m.
const OVERPASS: f64 = 2.0;
/// A bridge goes on for about this far beyond the road under it, so that no embankment spills onto that, m.
const ABUTMENT: f64 = 14.0;
/// A bridge takes over where fill would be this high, and goes on until it is this low, m.
const FILL: [f64; 2] = [11.0, 5.0];
/// The same for a tunnel and the depth of a cutting.
const CUT: [f64; 2] = [18.0, 10.0];
/// The least depth of a tunnel's floor, m.
const COVER: f64 = HEADROOM + 0.2;

fn of_one_road(a: &Bed, b: &Bed) -> bool {
    a.road == b.road && a.junction == b.junction
}

impl Builder<'_> {
    pub(super) fn bridge_crossings(&mut self, site: &mut Site) -> Result<()> {
        let (mut over, key) = (Vec::new(), self.root.clone());
        for (index, bed) in site.beds.all.iter().enumerate().filter(|(_, bed)| bed.span == Span::Grade) {
            let across = (bed.point(0.5, 0.0).distance(bed.point(0.5, 1.0)) / 3.0).ceil().clamp(1.0, 30.0);
            let (mut is_over, mut met) = (false, 0.0);
            for (along, step) in [0.17, 0.5, 0.83].into_iter().flat_map(|it| (0..=across as u32).map(move |i| (it, i)))
            {
                let p = bed.point(along, f64::from(step) / across);
                for (other, height) in site.beds.near(p.xy(), 0.3) {
                    is_over |= p.z - height > OVERPASS && (other.span != Span::Tunnel || p.z - height < COVER);
                    met += 20.0;
                }
            }
            self.spend(&key, met)?;
            over.extend(is_over.then_some(index));
        }
        let beds = &mut site.beds.all;
        for index in over {
            let middle = beds[index].clone();
            let is_near = |bed: &&mut Bed| of_one_road(bed, &middle) && (bed.s[0] - middle.s[0]).abs() <= ABUTMENT;
            let (before, after) = beds.split_at_mut(index);
            for bed in before.iter_mut().rev().take_while(is_near).chain(after.iter_mut().take_while(is_near)) {
                bed.span = if bed.span == Span::Grade { Span::Bridge } else { bed.span };
            }
        }
        Ok(())
    }

    pub(super) fn span_the_land(&self, site: &mut Site, basins: &[Basin]) {
        let (world, is_invented) = (&self.world, site.is_invented);
        for road in site.beds.all.chunk_by_mut(of_one_road).filter(|beds| beds[0].road.is_some()) {
            let depth = |bed: &Bed, across| {
                let p = bed.point(0.5, across);
                world.ground_at(p.xy()).z - p.z
            };
            let depths = Vec::from_iter(road.iter().map(|bed| [0.0, 1.0].map(|across| depth(bed, across))));
            let cuts = Vec::from_iter(depths.iter().map(|[right, left]| right.min(*left)));
            let fills = Vec::from_iter(depths.iter().map(|[right, left]| -right.max(*left)));
            for (bed, &cut) in road.iter_mut().zip(&cuts) {
                let p = bed.plane.point;
                let is_wet = world.water_depth(world.ground_at(p.xy())) > 0.0 && world.water_depth(p) <= 0.0;
                bed.span = match bed.span {
                    Span::Tunnel if cut < COVER => Span::Grade,
                    Span::Grade if is_wet || basins.iter().any(|it| it.area.distance_within(p.xy(), 4.0) < -3.0) => {
                        Span::Bridge
                    }
                    span => span,
                };
            }
            for (span, sizes, [most, least]) in [(Span::Bridge, &fills, FILL), (Span::Tunnel, &cuts, CUT)] {
                for run in runs(sizes.len(), |index| !is_invented && sizes[index] > least) {
                    if sizes[run.clone()].iter().any(|&size| size > most) {
                        road[run].iter_mut().for_each(|bed| bed.span = span);
                    }
                }
            }
        }
    }
}

/// The runs of indices for which something holds.
pub(super) fn runs(count: usize, holds: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for index in (0..count).filter(|&index| holds(index)) {
        match runs.last_mut() {
            Some(run) if run.end == index => run.end += 1,
            _ => runs.push(index..index + 1),
        }
    }
    runs
}

impl Site {
    /// Writes into the roads what their beds have become. A paved junction is all of one kind.
    pub(super) fn record_spans(&mut self) {
        let layout = &mut self.map.layout;
        let mut counts = vec![[0; 3]; layout.junctions.len()];
        let paved =
            |bed: &Bed| bed.junction.filter(|&it| layout.junctions.get(it).is_some_and(|it| !it.outline.is_empty()));
        for bed in self.beds.all.iter().filter(|bed| bed.road.is_some()) {
            paved(bed).into_iter().for_each(|junction| counts[junction][bed.span as usize] += 1);
        }
        for bed in &mut self.beds.all {
            bed.span = match paved(bed).map(|junction| counts[junction]) {
                None => bed.span,
                Some([_, bridged, _]) if bridged > 0 => Span::Bridge,
                Some([open, _, covered]) if covered > open => Span::Tunnel,
                Some(_) => Span::Grade,
            };
        }
        for beds in self.beds.all.chunk_by(of_one_road) {
            let Some(road) = beds[0].road.map(|id| &mut layout.roads[id.0]) else { continue };
            [road.bridges, road.tunnels] = [Span::Bridge, Span::Tunnel].map(|span| {
                let runs = runs(beds.len(), |index| beds[index].span == span);
                runs.into_iter().map(|run| beds[run.start].s[0]..beds[run.end - 1].s[1]).collect()
            });
        }
    }
}
