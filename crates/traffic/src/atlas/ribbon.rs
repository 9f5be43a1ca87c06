//! The ground that those on a lane or a crossing may cover, cut into short rectangles.

use super::paths::{WALKER_RADIUS, band};
use super::{Atlas, Span};
use crate::driver::{AXLE, Build};
use crate::outline::Outline;
use glam::{DVec2, DVec3, Vec3Swizzles};
use skidpad_road::{LaneId, StripKind};

/// Around every outline, m.
const MARGIN: f64 = 0.1;
/// Of the grid in which overlaps are sought, m.
const CELL: f64 = 6.0;
/// One passes over another that is this much lower, m.
const HEADROOM: f64 = 3.0;
/// At each end of a slab, no more branches than this are followed.
const MOST_TRAILS: usize = 12;

/// Points of a way that leads from a slab, half an axle's offset apart.
type Trail = [DVec2; 5];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Owner {
    Lane(LaneId),
    Sidewalk(LaneId),
    Crosswalk(usize),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Slab {
    pub owner: Owner,
    pub span: Span,
    center: DVec3,
    direction: DVec2,
    curvature: f64,
    /// By girth: its right and its left edge, m to the left of its center.
    pub edges: [Span; 2],
}

impl Slab {
    pub fn outline(&self, girth: usize) -> Outline {
        let [right, left] = self.edges[girth];
        // Longer, so that no wedge opens between two on the outside of a bend.
        let stretch = 1.0 + (self.curvature.abs() * left.max(-right)).min(1.0);
        Outline {
            center: self.center.xy() + self.direction.perp() * right.midpoint(left),
            direction: self.direction,
            half: 0.5 * DVec2::new((self.span[1] - self.span[0]) * stretch, left - right),
        }
    }
}

impl Atlas {
    /// By rising owner and `along`.
    pub(super) fn slabs(&self) -> Vec<Slab> {
        let mut slabs = Vec::new();
        for (id, lane) in self.network.lanes() {
            let (track, is_sidewalk) = (self.track(id), lane.kind == StripKind::Sidewalk);
            let [mut from, end] = track.span;
            while from < end && (is_sidewalk || track.is_open.contains(&true)) {
                // Far from the ends a slab is as long as keeps its sag within 2 cm.
                let sharpest =
                    [0.0, 4.0, 8.0].map(|it| lane.at(from + it).curvature.abs()).into_iter().fold(1e-9, f64::max);
                let is_inner = from > track.span[0] + 15.0 && from < end - 23.0;
                let longest = match (is_inner, is_sidewalk) {
                    (true, _) => 8.0,
                    (false, true) => 3.0,
                    (false, false) => 1.0,
                };
                let length = (0.16 / sharpest).sqrt().clamp(1.0, longest);
                let span = [from, (from + length).min(end)];
                let station = lane.at(span[0].midpoint(span[1]));
                let (owner, edges) = if is_sidewalk {
                    let half = band(station.width) + WALKER_RADIUS;
                    (Owner::Sidewalk(id), [[-half, half]; 2])
                } else {
                    (Owner::Lane(id), self.sweep(id, span))
                };
                let (center, direction, curvature) = (station.position, station.direction, station.curvature);
                slabs.push(Slab { owner, span, center, direction, curvature, edges });
                from = span[1];
            }
        }
        for (index, it) in self.crosswalks.iter().enumerate() {
            let count = (4.0 * it.length).ceil() as usize;
            slabs.extend((0..count).map(|piece| {
                let span = [piece, piece + 1].map(|it| it as f64 / count as f64).map(|share| share * it.length);
                let (center, edges) = (it.at(span[0].midpoint(span[1])), [[-it.half_width, it.half_width]; 2]);
                Slab { owner: Owner::Crosswalk(index), span, center, direction: it.direction, curvature: 0.0, edges }
            }));
        }
        slabs
    }

    /// The edges of a lane's two ribbons there.
    pub(super) fn sweep(&self, lane: LaneId, span: Span) -> [Span; 2] {
        let along = span[0].midpoint(span[1]);
        let is_for_bicycles = self.network.lane(lane).kind == StripKind::Biking;
        let light = self.sweep_of(if is_for_bicycles { Build::Bicycle } else { Build::Light }, lane, along);
        if !self.track(lane).admits(Build::Heavy) {
            return [light; 2];
        }
        let heavy = self.sweep_of(Build::Heavy, lane, along);
        [light, [heavy[0].min(light[0]), heavy[1].max(light[1])]]
    }

    /// Drives the largest outline of a build over a point of a lane, by every way in and out.
    fn sweep_of(&self, build: Build, lane: LaneId, along: f64) -> Span {
        let ([length, width], station) = (build.largest(), self.network.lane(lane).at(along));
        let frame = Outline { center: station.position.xy(), direction: station.direction, half: DVec2::ZERO };
        let [behind, ahead] = [-0.5, 0.5].map(|sign| {
            let (mut trails, step) = (Vec::new(), sign * AXLE * length);
            self.trails(build, (lane, along + step), step, ([DVec2::ZERO; 5], 0), 0, &mut trails);
            trails
        });
        let mut edges = [-0.5 * width, 0.5 * width];
        for (back, on) in behind.iter().flat_map(|back| ahead.iter().map(move |on| (back, on))) {
            let points: [DVec2; 11] = std::array::from_fn(|index| match index {
                0..5 => frame.local(back[4 - index]),
                5 => DVec2::ZERO,
                _ => frame.local(on[index - 6]),
            });
            for axles in points.windows(5) {
                let (middle, direction) = (axles[0].midpoint(axles[4]), (axles[4] - axles[0]).normalize_or(DVec2::X));
                for side in [-0.5, 0.5] {
                    // Where that flank crosses the lane's normal, or else the corner nearest to it.
                    let flank = middle + direction.perp() * side * width;
                    let left =
                        flank.y + direction.y * (-flank.x / direction.x.max(0.1)).clamp(-0.5 * length, 0.5 * length);
                    edges = [edges[0].min(left), edges[1].max(left)];
                }
            }
        }
        let tilt = libm::cos(station.bank);
        [(edges[0] - MARGIN) * tilt, (edges[1] + MARGIN) * tilt]
    }

    fn trails(
        &self,
        build: Build,
        (id, mut along): (LaneId, f64),
        step: f64,
        (mut trail, mut filled): (Trail, usize),
        depth: usize,
        trails: &mut Vec<Trail>,
    ) {
        let (lane, track) = (self.network.lane(id), self.track(id));
        while filled < trail.len() && (0.0..=lane.length).contains(&along) {
            trail[filled] = lane.at(along).position.xy();
            (along, filled) = (along + step, filled + 1);
        }
        let before = trails.len();
        if filled < trail.len() && depth < 8 {
            for &link in if step > 0.0 { &track.next } else { &track.previous } {
                let other = self.track(link);
                let is_open = if build == Build::Heavy { other.admits(build) } else { other.is_open.contains(&true) };
                if is_open && trails.len() < MOST_TRAILS {
                    let along = if step > 0.0 { along - lane.length } else { along + other.length };
                    self.trails(build, (link, along), step, (trail, filled), depth + 1, trails);
                }
            }
        }
        if trails.len() == before {
            let end = along.clamp(0.0, lane.length);
            for point in &mut trail[filled..] {
                *point = lane.at(end).position.xy() + lane.at(end).direction * (along - end);
                along += step;
            }
            trails.push(trail);
        }
    }
}

/// The pairs that `matter` and whose wider ribbons overlap, each with the lower index first; rising.
pub(super) fn overlaps(slabs: &[Slab], matter: impl Fn(&Slab, &Slab) -> bool) -> Vec<[u32; 2]> {
    let outlines = Vec::from_iter(slabs.iter().map(|slab| slab.outline(1)));
    let corners =
        |it: &Outline| [-1.0, 1.0].map(|sign| it.center + sign * DVec2::new(it.reach(DVec2::X), it.reach(DVec2::Y)));
    let bounds = Vec::from_iter(outlines.iter().map(corners));
    let cell_of = |p: DVec2| (p / CELL).floor().to_array().map(|it| it as i32);
    let mut cells = Vec::new();
    for (index, bound) in (0u32..).zip(&bounds) {
        let [[west, south], [east, north]] = bound.map(cell_of);
        cells.extend((west..=east).flat_map(|x| (south..=north).map(move |y| ([x, y], index))));
    }
    cells.sort_unstable();
    let mut pairs = Vec::new();
    for group in cells.chunk_by(|a, b| a.0 == b.0) {
        for (place, &(cell, first)) in group.iter().enumerate() {
            for &(_, second) in &group[place + 1..] {
                let [a, b] = [first as usize, second as usize];
                let (least, most) = (bounds[a][0].max(bounds[b][0]), bounds[a][1].min(bounds[b][1]));
                // Of the cells that both are in, only one reports them.
                if least.cmplt(most).all()
                    && (slabs[a].center.z - slabs[b].center.z).abs() < HEADROOM
                    && matter(&slabs[a], &slabs[b])
                    && cell_of(least) == cell
                    && outlines[a].overlaps(&outlines[b])
                {
                    pairs.push([first, second]);
                }
            }
        }
    }
    pairs.sort_unstable();
    pairs
}
