//! Where ribbons overlap. Nothing here asks what a file calls a junction, so roads that merely cross are safe too.

use super::lanes::APPROACH;
use super::ribbon::{Owner, Slab, overlaps};
use super::{Atlas, Conflict, Other, PAD, Span, merge};
use crate::driver::Build;
use skidpad_road::LaneId;
use std::collections::BTreeMap;

/// Slabs this near along one way overlap as a matter of course, and following keeps those on them apart, m.
const IN_LINE: f64 = 6.0;
/// A heavy vehicle keeps out of a turn in which it would swing this far into the lane of those who wait, m.
const SETBACK: f64 = 8.0;
/// Nobody stands in a junction's lane, unless it is longer than this, m.
const LONGEST_BOX: f64 = 60.0;

/// Overlapping slabs of two owners that lie together.
#[derive(Clone, Copy)]
struct Patch {
    spans: [Span; 2],
    leads: [f64; 2],
}

impl Atlas {
    /// Fills in conflicts and zones, and gives for each sidewalk the spans that vehicles run over.
    pub(super) fn find_conflicts(&mut self) -> Vec<Vec<Span>> {
        let mut slabs = self.slabs();
        let onward = Vec::from_iter(self.network.lanes().map(|it| self.soon_after(it.0)));
        let leads_to = |a: &Slab, from: LaneId, b: &Slab, to: LaneId| {
            onward[from.0]
                .iter()
                .any(|&(lane, start)| lane == to && (-IN_LINE..IN_LINE).contains(&(start + b.span[0] - a.span[1])))
        };
        let pairs = overlaps(&slabs, |a, b| match (a.owner, b.owner) {
            (Owner::Lane(x), Owner::Lane(y)) => !leads_to(a, x, b, y) && !leads_to(b, y, a, x),
            (Owner::Lane(_), _) | (_, Owner::Lane(_)) => true,
            _ => false,
        });

        // The lanes before and after a turn are swept more narrowly once that turn is closed.
        self.keep_heavy_out(&slabs, &pairs, true);
        let mut is_touched = vec![false; slabs.len()];
        pairs.iter().flatten().for_each(|&it| is_touched[it as usize] = true);
        for (slab, _) in slabs.iter_mut().zip(is_touched).filter(|it| it.1) {
            if let Owner::Lane(lane) = slab.owner {
                slab.edges = self.sweep(lane, slab.span);
            }
        }
        self.keep_heavy_out(&slabs, &pairs, false);

        let mut blocked = vec![Vec::new(); self.tracks.len()];
        for (sides, patches) in self.patches(&slabs, &pairs) {
            for (patch, own) in patches.iter().flat_map(|patch| [(patch, 0), (patch, 1)]) {
                let (Owner::Lane(lane), girth) = sides[own] else { continue };
                let (lead, theirs, own_span) = (patch.leads[own], patch.spans[1 - own], patch.spans[own]);
                let other = match sides[1 - own] {
                    (Owner::Lane(other), girth) => Other::Lane(other, girth),
                    (Owner::Crosswalk(index), _) => {
                        let conflict =
                            Conflict { other: Other::Lane(lane, girth), own: theirs, theirs: own_span, lead };
                        self.crosswalks[index].conflicts.push(conflict);
                        Other::Crosswalk(index)
                    }
                    (Owner::Sidewalk(sidewalk), _) => {
                        blocked[sidewalk.0].push(theirs);
                        continue;
                    }
                };
                self.tracks[lane.0].conflicts[girth].push(Conflict { other, own: own_span, theirs, lead });
            }
        }
        self.find_zones();
        blocked
    }

    /// A lane and those that begin soon after it, each with where it begins.
    fn soon_after(&self, lane: LaneId) -> Vec<(LaneId, f64)> {
        let (mut found, mut index) = (vec![(lane, 0.0)], 0);
        while let Some(&(id, start)) = found.get(index).filter(|_| index < 32) {
            let end = start + self.track(id).length;
            if end < self.track(lane).length + IN_LINE {
                found.extend(self.track(id).next.iter().map(|&next| (next, end)));
            }
            index += 1;
        }
        found
    }

    /// Closes to heavy vehicles the lanes in which they would run over walkers, or swing far into a line of traffic.
    fn keep_heavy_out(&mut self, slabs: &[Slab], pairs: &[[u32; 2]], only_in_junctions: bool) {
        for (own, other) in pairs.iter().flat_map(|&[a, b]| [(a, b), (b, a)]) {
            let (own, other) = (&slabs[own as usize], &slabs[other as usize]);
            let Owner::Lane(lane) = own.owner else { continue };
            let is_in_junction = self.network.lane(lane).junction.is_some();
            let is_forbidden = match other.owner {
                Owner::Sidewalk(_) => true,
                Owner::Crosswalk(index) => self.crosswalks[index].is_on_apron(other.span),
                Owner::Lane(id) => {
                    let is_inner = other.span[0] > SETBACK && other.span[1] < self.track(id).length - SETBACK;
                    is_in_junction && is_inner && self.network.lane(id).junction.is_none()
                }
            };
            let hits = |girth| own.outline(girth).overlaps(&other.outline(0));
            if is_forbidden && (is_in_junction || !only_in_junctions) && hits(1) && !hits(0) {
                self.tracks[lane.0].is_open[Build::Heavy as usize] = false;
            }
        }
    }

    fn patches(&self, slabs: &[Slab], pairs: &[[u32; 2]]) -> BTreeMap<[(Owner, usize); 2], Vec<Patch>> {
        let girths =
            |slab: &Slab| 1 + usize::from(matches!(slab.owner, Owner::Lane(it) if self.track(it).admits(Build::Heavy)));
        let mut all = BTreeMap::<_, Vec<Patch>>::new();
        for pair in pairs {
            let [a, b] = pair.map(|it| &slabs[it as usize]);
            for (own, other) in (0..girths(a)).flat_map(|own| (0..girths(b)).map(move |other| (own, other))) {
                if !a.outline(own).overlaps(&b.outline(other)) {
                    continue;
                }
                let new = Patch { spans: [a.span, b.span], leads: [a.span[0] - b.span[1], b.span[0] - a.span[1]] };
                let patches = all.entry([(a.owner, own), (b.owner, other)]).or_default();
                let is_near = |it: &Patch, side: usize| {
                    new.spans[side][0] < it.spans[side][1] + 3.0 && it.spans[side][0] < new.spans[side][1] + 3.0
                };
                let Some(patch) = patches.iter_mut().rev().take(8).find(|it| is_near(it, 0) && is_near(it, 1)) else {
                    patches.push(new);
                    continue;
                };
                for side in 0..2 {
                    let (span, more) = (&mut patch.spans[side], new.spans[side]);
                    *span = [span[0].min(more[0]), span[1].max(more[1])];
                    patch.leads[side] = patch.leads[side].min(new.leads[side]);
                }
            }
        }
        all
    }

    fn find_zones(&mut self) {
        for ((_, lane), track) in self.network.lanes().zip(&mut self.tracks) {
            let padded = |[from, to]: Span| [from - PAD - 0.2, to + PAD];
            let is_box = lane.junction.is_some() && lane.length < LONGEST_BOX;
            let lines = lane
                .controls
                .iter()
                .map(|&(at, _)| [at - 0.5, if lane.length - at < APPROACH { lane.length } else { at } + 0.1]);
            for (zones, conflicts) in track.zones.iter_mut().zip(&track.conflicts) {
                zones.extend(conflicts.iter().map(|it| it.own).chain(is_box.then_some([0.0, lane.length])).map(padded));
                zones.extend(lines.clone());
                merge(zones);
            }
        }
    }
}
