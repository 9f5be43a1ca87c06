//! Where people walk: the parts of sidewalks that no vehicle runs over, and the crossings between them.

use super::{Atlas, Conflict, Span, Spot, gaps, merge};
use crate::outline::Outline;
use glam::{DVec2, DVec3, Vec3Swizzles};
use skidpad_road::{CrossingId, LaneId, LanePoint, Network, SignalId, StripKind};

/// Of a circle around any pedestrian's outline, m.
pub(crate) const WALKER_RADIUS: f64 = 0.31;
/// Paths whose ends are this near lead into each other, m.
const MEETING: f64 = 1.2;
/// m.
const NARROWEST: f64 = 0.9;
const LONGEST_CROSSING: f64 = 80.0;

/// How far from the middle of a sidewalk of some width people walk, m. Two can always pass.
pub(super) fn band(width: f64) -> f64 {
    (0.5 * width - 0.55).clamp(0.34, 1.2)
}

/// A crossing, from the middle of one sidewalk to that of the other.
#[derive(Clone, Debug)]
pub(crate) struct Crosswalk {
    start: DVec3,
    pub direction: DVec2,
    pub length: f64,
    pub half_width: f64,
    pub signal: Option<SignalId>,
    /// Where it leaves the curb and reaches the other one.
    pub curbs: Span,
    /// Of the road at those two, and of its own end.
    heights: [f64; 3],
    sidewalks: [Option<LanePoint>; 2],
    /// From each end, how far those who walk by may reach into it, m.
    aprons: [f64; 2],
    pub conflicts: Vec<Conflict>,
}

#[derive(Clone, Debug)]
pub(crate) struct Path {
    pub tread: Tread,
    pub length: f64,
    /// From its start and from its end: other paths, and whether they are then walked forward.
    pub links: [Vec<(usize, bool)>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tread {
    /// From that point on.
    Sidewalk(LaneId, f64),
    /// With how far from each end one waits, m.
    Crosswalk(usize, [f64; 2]),
}

impl Crosswalk {
    pub fn at(&self, along: f64) -> DVec3 {
        let [near, far, end] = self.heights;
        let height = match (along - self.curbs[0]) / (self.curbs[1] - self.curbs[0]).max(1e-6) {
            ..0.0 => self.start.z,
            share @ ..1.0 => near + (far - near) * share,
            _ => end,
        };
        (self.start.xy() + self.direction * along).extend(height)
    }

    pub fn outline(&self) -> Outline {
        let half = DVec2::new(0.5 * self.length, self.half_width);
        Outline { center: self.at(half.x).xy(), direction: self.direction, half }
    }

    pub(super) fn is_on_apron(&self, span: Span) -> bool {
        span[0] < self.aprons[0] || span[1] > self.length - self.aprons[1]
    }
}

pub(super) fn crosswalks(network: &Network) -> Vec<Crosswalk> {
    let crosswalk = |(index, crossing): (usize, &skidpad_road::Crossing)| {
        let curbs = network.ends_of(CrossingId(index));
        let across = (curbs[1] - curbs[0]).xy().normalize_or(DVec2::X);
        let beyond = [curbs[0] - across.extend(0.0), curbs[1] + across.extend(0.0)];
        let station = |it: LanePoint| network.lane(it.lane).at(it.along);
        let sidewalks = beyond.map(|p| {
            network.lane_at(p, across, StripKind::Sidewalk).filter(|&it| station(it).position.distance(p) < 5.0)
        });
        let ends = [0, 1].map(|end| sidewalks[end].map_or(beyond[end], |it| station(it).position));
        let direction = (ends[1] - ends[0]).xy().normalize_or(across);
        Crosswalk {
            start: ends[0],
            direction,
            length: ends[0].xy().distance(ends[1].xy()).min(LONGEST_CROSSING),
            half_width: (0.5 * crossing.width).clamp(1.0, 3.0),
            signal: crossing.signal.filter(|it| it.0 < network.signals.len()),
            curbs: curbs.map(|it| direction.dot((it - ends[0]).xy())),
            heights: [curbs[0].z, curbs[1].z, ends[1].z],
            sidewalks,
            aprons: sidewalks.map(|it| it.map_or(0.0, |it| band(station(it).width) + WALKER_RADIUS)),
            conflicts: Vec::new(),
        }
    };
    network.crossings.iter().enumerate().map(crosswalk).collect()
}

impl Atlas {
    /// A point of a path, its direction, and how far to either side one may walk. Past its ends it goes straight on.
    pub fn tread(&self, path: &Path, along: f64) -> (DVec3, DVec2, f64) {
        match path.tread {
            Tread::Sidewalk(lane, from) => {
                let lane = self.network.lane(lane);
                let (station, beyond) = (lane.at(from + along), from + along - (from + along).clamp(0.0, lane.length));
                (station.position + (station.direction * beyond).extend(0.0), station.direction, band(station.width))
            }
            Tread::Crosswalk(index, _) => {
                let it = &self.crosswalks[index];
                (it.at(along), it.direction, it.half_width.min(2.0) - WALKER_RADIUS - 0.05)
            }
        }
    }

    pub(super) fn lay_paths(&mut self, blocked: &[Vec<Span>]) {
        let mut cuts = vec![Vec::new(); blocked.len()];
        let is_clear =
            |it: LanePoint| blocked[it.lane.0].iter().all(|span| it.along < span[0] - 1.0 || span[1] + 1.0 < it.along);
        for (index, it) in self.crosswalks.iter().enumerate() {
            let [Some(near), Some(far)] = it.sidewalks else { continue };
            let is_safe =
                is_clear(near) && is_clear(far) && it.conflicts.iter().all(|other| !it.is_on_apron(other.own));
            if is_safe && it.length > 2.0 * MEETING && it.length < LONGEST_CROSSING {
                let first = it.conflicts.iter().map(|it| it.own[0] - 0.05).fold(it.curbs[0], f64::min);
                let last = it.conflicts.iter().map(|it| it.own[1] + 0.05).fold(it.curbs[1], f64::max);
                let tread = Tread::Crosswalk(index, [first - WALKER_RADIUS, it.length - last - WALKER_RADIUS]);
                self.paths.push(Path { tread, length: it.length, links: Default::default() });
                [near, far].iter().for_each(|it| cuts[it.lane.0].push([it.along; 2]));
            }
        }
        for (id, lane) in self.network.lanes().filter(|it| it.1.kind == StripKind::Sidewalk) {
            let (cuts, spacing) = (&mut cuts[id.0], lane.length / (lane.stations().len() - 1) as f64);
            cuts.extend(blocked[id.0].iter().map(|span| [span[0] - 1.0, span[1] + 1.0]));
            let narrow = (0..).zip(lane.stations()).filter(|it| it.1.width < NARROWEST);
            cuts.extend(narrow.map(|(index, _)| [-1.0, 1.0].map(|side| (f64::from(index) + side) * spacing)));
            merge(cuts);
            for [from, to] in gaps([0.0, lane.length], cuts).filter(|it| it[1] - it[0] > 0.5) {
                for along in (0..((to - from) / 5.0) as usize).map(|it| 5.0 * it as f64 + 2.5) {
                    let (on, position) = (self.paths.len(), lane.at(from + along).position);
                    self.spots[1].push(Spot { on, along, position, fits: [true; 3], is_entrance: false });
                }
                self.paths.push(Path {
                    tread: Tread::Sidewalk(id, from),
                    length: to - from,
                    links: Default::default(),
                });
            }
        }
        self.link_paths();
    }

    fn link_paths(&mut self) {
        // Each with the direction in which the path leaves it.
        let mut ends = Vec::new();
        for (index, path) in self.paths.iter().enumerate() {
            let [start, end] = [0.0, path.length].map(|along| self.tread(path, along));
            ends.extend([(start.0, start.1, index, 0), (end.0, -end.1, index, 1)]);
        }
        ends.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
        for (place, a) in ends.iter().enumerate() {
            for b in ends[place + 1..].iter().take_while(|b| b.0.x < a.0.x + MEETING) {
                if a.2 != b.2 && a.0.distance(b.0) < MEETING && a.1.dot(b.1) < 0.7 {
                    self.paths[a.2].links[a.3].push((b.2, b.3 == 0));
                    self.paths[b.2].links[b.3].push((a.2, a.3 == 0));
                }
            }
        }
    }
}
