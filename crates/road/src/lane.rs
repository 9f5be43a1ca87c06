//! A strip that is traveled on, as a node of the lane graph.

use crate::{Class, CrossingId, JunctionId, Road, Rule, Side, StripId, StripKind, angle_between};
use glam::{DVec2, DVec3, FloatExt, Vec3Swizzles};

/// Straight lines between a lane's stations stray no more than this from its middle, m.
const SAG: f64 = 0.004;
/// Between stations, m.
const SPACING: [f64; 2] = [0.25, 4.0];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct LaneId(pub usize);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LanePoint {
    pub lane: LaneId,
    pub along: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Turn {
    #[default]
    Straight,
    Left,
    Right,
    Back,
}

#[derive(Clone, Debug)]
pub struct Lane {
    pub strip: StripId,
    pub kind: StripKind,
    pub class: Class,
    pub junction: Option<JunctionId>,
    /// Of its middle, seen from above, m.
    pub length: f64,
    pub next: Vec<LaneId>,
    pub previous: Vec<LaneId>,
    /// The lanes of its kind and direction that lie next to it, as its drivers see them.
    pub left: Option<LaneId>,
    pub right: Option<LaneId>,
    /// Only a junction's lanes turn.
    pub turn: Turn,
    /// These three are by rising `along`. The limits start at 0, and are in m/s.
    pub limits: Vec<(f64, Option<f64>)>,
    pub controls: Vec<(f64, Rule)>,
    /// At their middles.
    pub crossings: Vec<(f64, CrossingId)>,
    /// Evenly spaced; there are at least two.
    stations: Vec<Station>,
}

/// A point on the middle of a lane.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Station {
    /// On the surface, with the strip's height.
    pub position: DVec3,
    /// Of travel, seen from above; unit.
    pub direction: DVec2,
    /// 1/m, positive to the left.
    pub curvature: f64,
    /// Rise over run, positive uphill.
    pub grade: f64,
    /// rad, positive with the driver's left side up.
    pub bank: f64,
    pub width: f64,
    /// On its road.
    pub s: f64,
}

impl Station {
    /// rad, counterclockwise from +x.
    pub fn heading(&self) -> f64 {
        libm::atan2(self.direction.y, self.direction.x)
    }

    #[inline]
    pub(crate) fn toward(&self, other: &Self, share: f64) -> Self {
        let mix = |from: f64, to: f64| from.lerp(to, share);
        Self {
            position: self.position.lerp(other.position, share),
            direction: self.direction.lerp(other.direction, share).normalize_or(self.direction),
            curvature: mix(self.curvature, other.curvature),
            grade: mix(self.grade, other.grade),
            bank: mix(self.bank, other.bank),
            width: mix(self.width, other.width),
            s: mix(self.s, other.s),
        }
    }
}

impl Lane {
    /// Not yet linked to any other.
    pub(crate) fn new(road: &Road, strip: StripId) -> Option<Self> {
        let own = road.sections[strip.section].strip(strip.number).filter(|it| it.kind.is_lane())?;
        let extent = road.extent(strip.section);
        let [first, last] = if own.is_forward { [extent.start, extent.end] } else { [extent.end, extent.start] };
        let sign = if own.is_forward { 1.0 } else { -1.0 };
        let station = |s: f64| {
            let [inner, outer] = road.edges(strip.section, strip.number, s);
            let position = road.point(s, inner.midpoint(outer)) + DVec3::Z * own.height[0].midpoint(own.height[1]);
            let (bank, width) = (sign * road.superelevation.at(s), (outer - inner).abs());
            Station { position, bank, width, s, direction: sign * road.plan.at(s).direction, ..Station::default() }
        };
        let (stations, length) = survey(station, first, last);
        let (next, previous, left, right, turn, limits, controls, crossings) = Default::default();
        let (kind, class, junction) = (own.kind, road.class, road.junction);
        let mut lane = Self {
            strip,
            kind,
            class,
            junction,
            length,
            next,
            previous,
            left,
            right,
            turn,
            limits,
            controls,
            crossings,
            stations,
        };
        lane.turn = if junction.is_some() { lane.measure_turn() } else { Turn::Straight };
        let mut changes = vec![first];
        changes.extend(road.limits.iter().map(|it| it.0).filter(|&s| extent.start < s && s < extent.end));
        changes.sort_by(|a, b| (sign * a).total_cmp(&(sign * b)));
        let posted = |s: f64| road.limits.iter().rfind(|it| it.0 <= s + sign * 1e-6).and_then(|it| it.1);
        lane.limits = changes.iter().map(|&s| (lane.along_of(s), own.limit.or(posted(s)))).collect();
        Some(lane)
    }

    fn measure_turn(&self) -> Turn {
        let angle: f64 = self.stations.windows(2).map(|pair| angle_between(pair[0].direction, pair[1].direction)).sum();
        match angle.to_degrees() {
            -35.0..=35.0 => Turn::Straight,
            35.0..=155.0 => Turn::Left,
            -155.0..=-35.0 => Turn::Right,
            _ => Turn::Back,
        }
    }

    /// Beyond its ends it gives the ends.
    #[inline]
    pub fn at(&self, along: f64) -> Station {
        let spans = self.stations.len() - 1;
        let place = (along / self.length).clamp(0.0, 1.0) * spans as f64;
        let index = (place as usize).min(spans - 1);
        self.stations[index].toward(&self.stations[index + 1], place - index as f64)
    }

    pub fn stations(&self) -> &[Station] {
        &self.stations
    }

    /// The index of the first station whose bend is too sharp for a vehicle whose `tightest` turn has this curvature, 1/m.
    pub fn too_tight_for(&self, tightest: f64) -> Option<usize> {
        /// A bend is judged over this length, so that a kink does not count, m.
        const CHORD: f64 = 4.0;
        let spacing = self.length / (self.stations.len() - 1) as f64;
        self.stations.iter().enumerate().position(|(index, here)| {
            here.curvature.abs() > tightest
                && here.direction.distance(self.at(index as f64 * spacing + CHORD).direction) > CHORD * tightest
        })
    }

    /// How far along it a point of its road lies.
    pub fn along_of(&self, s: f64) -> f64 {
        let spans = self.stations.len() - 1;
        let sign = (self.stations[spans].s - self.stations[0].s).signum();
        let index = self.stations.partition_point(|it| sign * it.s <= sign * s).clamp(1, spans) - 1;
        let [from, to] = [self.stations[index].s, self.stations[index + 1].s];
        let share = if from == to { 0.0 } else { ((s - from) / (to - from)).clamp(0.0, 1.0) };
        (index as f64 + share) / spans as f64 * self.length
    }

    /// What is posted there, m/s.
    #[inline]
    pub fn limit(&self, along: f64) -> Option<f64> {
        self.limits[self.limits.partition_point(|it| it.0 <= along).saturating_sub(1)].1
    }

    /// The limit, or else what is usual on such a road, m/s.
    #[inline]
    pub fn pace(&self, along: f64) -> f64 {
        self.limit(along).unwrap_or(self.class.usual_speed())
    }

    /// Whether it is for vehicles and outside any junction: somewhere to start, or to be led to.
    pub fn is_open_road(&self) -> bool {
        self.kind == StripKind::Driving && self.junction.is_none()
    }

    pub fn beside(&self, side: Side) -> Option<LaneId> {
        if side == Side::Left { self.left } else { self.right }
    }
}

/// Evenly spaced stations from one `s` to another, and the length that they cover.
fn survey(station: impl Fn(f64) -> Station, first: f64, last: f64) -> (Vec<Station>, f64) {
    let count = ((last - first).abs().ceil() as usize).max(8);
    let s_at = |place: f64| first + (last - first) * place / count as f64;
    let rough = Vec::from_iter((0..=count).map(|index| station(s_at(index as f64)).position.xy()));
    let mut lengths = vec![0.0];
    for (index, pair) in rough.windows(2).enumerate() {
        lengths.push(lengths[index] + pair[0].distance(pair[1]));
    }
    let bend = |it: &[DVec2]| angle_between(it[1] - it[0], it[2] - it[1]).abs() / it[0].distance(it[1]).max(1e-3);
    let sharpest = rough.windows(3).map(bend).fold(1e-9, f64::max);
    let length = lengths[count].max(1e-6);
    let spans = (length / (8.0 * SAG / sharpest).sqrt().clamp(SPACING[0], SPACING[1])).ceil().max(2.0) as usize;

    let (least, most) = (first.min(last), first.max(last));
    let exact = |index: usize| {
        let along = length * index as f64 / spans as f64;
        let piece = lengths.partition_point(|&it| it <= along).clamp(1, count) - 1;
        let share = (along - lengths[piece]) / (lengths[piece + 1] - lengths[piece]).max(1e-12);
        let here = station(s_at(piece as f64 + share.min(1.0)));
        let step = 0.005_f64.copysign(last - first);
        let [behind, ahead] = [-step, step].map(|step| station((here.s + step).min(most).max(least)).position);
        let (chord, rise) = ((ahead - behind).xy(), ahead.z - behind.z);
        Station { direction: chord.normalize_or(here.direction), grade: rise / chord.length().max(1e-6), ..here }
    };
    let mut stations = Vec::from_iter((0..=spans).map(exact));
    for index in 0..=spans {
        let (before, after) = (index.saturating_sub(1), (index + 1).min(spans));
        let turn = angle_between(stations[before].direction, stations[after].direction);
        stations[index].curvature = turn * spans as f64 / ((after - before) as f64 * length).max(1e-3);
    }
    (stations, length)
}
