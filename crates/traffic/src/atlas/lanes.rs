//! What can be told of a lane from itself and those that it meets.

use super::{Pace, Span, Track};
use glam::Vec3Swizzles;
use skidpad_road::{Class, Lane, LaneId, Network, Rule, Side, StripId, StripKind, Turn, angle_between};

/// Lanes that a file joins do not meet if their middles are farther apart than this, m.
const JUMP: f64 = 1.2;
/// What is comfortable in a bend, m/s².
const SIDEWAYS: f64 = 2.3;
/// The least radius for a light and for a heavy vehicle, m.
const TIGHTEST: [f64; 2] = [2.2, 7.5];
/// A line this near to the end of a lane is for the junction there, m.
pub(super) const APPROACH: f64 = 25.0;

pub(super) fn tracks(network: &Network, has_heavy: bool) -> Vec<Track> {
    let meets = |from: &Lane, to: &Lane| {
        let (end, start) = (from.at(from.length), to.at(0.0));
        let apart = end.position - start.position;
        apart.xy().length() < JUMP && apart.z.abs() < 2.0 && end.direction.dot(start.direction) > 0.5
    };
    let mut tracks = Vec::new();
    for (id, lane) in network.lanes() {
        let mut track = Track { length: lane.length, span: [0.0, lane.length], outlet: id, ..Track::default() };
        if lane.kind != StripKind::Sidewalk {
            track.next = lane.next.iter().copied().filter(|&it| meets(lane, network.lane(it))).collect();
            track.previous = lane.previous.iter().copied().filter(|&it| meets(network.lane(it), lane)).collect();
            track.beside = [Side::Left, Side::Right].map(|side| neighbor(network, lane, side));
            track.paces = paces(lane);
            open(lane, &mut track, has_heavy);
        }
        tracks.push(track);
    }
    for (id, lane) in network.lanes().filter(|it| it.1.kind != StripKind::Sidewalk) {
        let through = |link: fn(&Track) -> &Vec<LaneId>| {
            let step = |&it: &LaneId| network.lane(it).junction.and(link(&tracks[it.0]).first().copied());
            Vec::from_iter(std::iter::successors(Some(id), step).take(8))
        };
        let (back, outlet) = (through(|it| &it.previous), through(|it| &it.next).pop().unwrap_or(id));
        let rule = back.iter().map(|&it| network.lane(it)).find_map(|it| {
            it.controls.last().filter(|line| it.junction.is_some() || it.length - line.0 < APPROACH).map(|line| line.1)
        });
        let class = back.last().map_or(lane.class, |&it| network.lane(it).class);
        let track = &tracks[id.0];
        let is_new = |it: &Track| it.previous.is_empty();
        let is_pocket =
            lane.length < 400.0 && is_new(track) && track.beside.iter().flatten().any(|it| !is_new(&tracks[it.0]));
        let track = &mut tracks[id.0];
        (track.outlet, track.is_pocket, track.rank) = (outlet, is_pocket, rank(rule, class, lane.turn, network.side));
        track.signal = if let Some(Rule::Signal(signal)) = rule { Some(signal) } else { None };
    }
    // A pocket often has one section in which it widens, and one in which it is whole.
    for index in Vec::from_iter((0..tracks.len()).filter(|&it| tracks[it].is_pocket)) {
        if let [next] = tracks[index].next[..] {
            tracks[next.0].is_pocket |= tracks[next.0].length < 400.0;
        }
    }
    tracks
}

/// By what is posted, then by the class of the road that it comes from, then by how it turns.
fn rank(rule: Option<Rule>, class: Class, turn: Turn, side: Side) -> u8 {
    let posted = match rule {
        Some(Rule::Stop | Rule::Yield) => 0,
        Some(Rule::Signal(_)) => 15,
        None => 1 + class as u8,
    };
    let turn = match (turn, side) {
        (Turn::Straight, _) => 3,
        (Turn::Left, Side::Left) | (Turn::Right, Side::Right) => 2,
        (Turn::Left | Turn::Right, _) => 1,
        (Turn::Back, _) => 0,
    };
    4 * posted + turn
}

fn neighbor(network: &Network, lane: &Lane, side: Side) -> Option<LaneId> {
    let section = &network.road(lane.strip.road).sections[lane.strip.section];
    let is_forward = section.strip(lane.strip.number)?.is_forward;
    let step = if is_forward == (side == Side::Left) { 1 } else { -1 };
    let number = lane.strip.number + if lane.strip.number == -step { 2 * step } else { step };
    section.strip(number).filter(|it| it.is_forward == is_forward && it.kind != StripKind::Sidewalk)?;
    network.lane_of(StripId { number, ..lane.strip })
}

/// Trims its tapers, and says who fits.
fn open(lane: &Lane, track: &mut Track, has_heavy: bool) {
    let (stations, is_for_bicycles) = (lane.stations(), lane.kind == StripKind::Biking);
    let widest = stations.iter().map(|it| it.width).fold(0.0, f64::max);
    let is_whole = |it: &skidpad_road::Station| it.width >= 0.8 * widest.min(if is_for_bicycles { 1.2 } else { 3.2 });
    let along = |index: Option<usize>| lane.length * index.unwrap_or(0) as f64 / (stations.len() - 1) as f64;
    let whole: Span = [along(stations.iter().position(is_whole)), along(stations.iter().rposition(is_whole))];
    track.span = [
        if track.previous.is_empty() { whole[0] } else { 0.0 },
        if track.next.is_empty() { whole[1] } else { lane.length },
    ];
    let radius = 1.0 / (0..stations.len()).map(|it| curvature(lane, along(Some(it))).abs()).fold(1e-9, f64::max);
    let is_joint =
        !track.next.is_empty() && !track.previous.is_empty() && (lane.junction.is_some() || lane.length < 10.0);
    let is_wide = |width: f64| track.span[0] < track.span[1] && (widest >= width || is_joint);
    let is_drivable = !is_for_bicycles && is_wide(1.9) && radius >= TIGHTEST[0];
    let is_calm = lane.class < Class::Country && lane.limits.iter().all(|it| lane.pace(it.0) < 17.0);
    track.is_open = [
        is_drivable && lane.class > Class::Path,
        is_drivable && has_heavy && lane.class > Class::Service && is_wide(2.75) && radius >= TIGHTEST[1],
        if is_for_bicycles { is_wide(0.6) && radius >= 1.0 } else { is_drivable && is_calm },
    ];
}

/// Over a wheelbase, since a kink or a sliver of a lane means little to a vehicle, 1/m.
fn curvature(lane: &Lane, along: f64) -> f64 {
    let [from, to] = [(along - 1.5).max(0.0), (along + 1.5).min(lane.length)];
    let (behind, ahead) = (lane.at(from).direction, lane.at(to).direction);
    angle_between(behind, ahead) / (to - from).max(1.5)
}

fn paces(lane: &Lane) -> Vec<Pace> {
    let spacing = lane.length / (lane.stations().len() - 1) as f64;
    let (mut paces, mut fastest) = (Vec::<Pace>::new(), 0.0_f64);
    for (index, station) in lane.stations()[1..].iter().enumerate() {
        let from = index as f64 * spacing;
        let (limit, curvature) =
            (lane.pace(from).min(lane.pace(from + spacing)).max(1.0), curvature(lane, from + 0.5 * spacing));
        // A bend to the left is helped by a bank with the left side down.
        let help = (-9.8 * libm::tan(station.bank) * curvature.signum()).max(-1.0);
        let bend = ((SIDEWAYS + help) / curvature.abs().max(1e-9)).sqrt().clamp(1.5, 1.5 * limit.max(1.0));
        fastest = fastest.max(bend);
        match paces.last_mut().filter(|last| last.limit == limit && fastest < 1.1 * last.bend.min(bend)) {
            Some(last) => last.bend = last.bend.min(bend),
            None => {
                paces.push(Pace { from, limit, bend });
                fastest = bend;
            }
        }
    }
    paces
}
