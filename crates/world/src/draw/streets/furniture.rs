//! What is painted across lanes, and what stands beside them.

use glam::{DVec2, Vec3Swizzles};
use serde::Serialize;
use skidpad_road::{CrossingId, Lane, Network, Post, Rule, SignKind, SignalId, StripKind, Timing, Turn};
use ts_rs::TS;

use super::{Window, legend};

/// An arrow's length, and the gap between its tip and the line where its lane waits, m.
const ARROW: [f64; 2] = [4.5, 4.0];

/// A figure that fills a quadrilateral on the road.
#[derive(Clone, Debug, Serialize, TS)]
pub struct DecalLook {
    #[ts(type = "'stop' | 'yield' | 'crossing' | 'arrow' | 'bicycle'")]
    pub kind: &'static str,
    /// As its traffic sees them: near left, near right, far right, far left.
    pub corners: [[f64; 3]; 4],
    /// Where an arrow points: the sum of 1 for left, 2 for straight on and 4 for right.
    pub turns: u8,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct PostLook {
    #[ts(
        type = "'lamp' | 'signal' | 'walk' | 'limit' | 'stop' | 'yield' | 'no_entry' | 'crossing' | 'bend_left' | 'bend_right' | 'text'"
    )]
    pub kind: &'static str,
    pub position: [f64; 3],
    /// In which its readers travel; a lamp reaches out this way.
    pub heading: f64,
    pub text: Option<String>,
    /// A signal's cycle, and when in it the green, the amber and the red begin, s. All 0 for the rest.
    pub timing: [f64; 4],
    /// How far to its readers' left the middle of a signal's lanes lies, m.
    pub reach: f64,
}

pub(super) fn decals(network: &Network, window: Window) -> Vec<DecalLook> {
    let mut decals = Vec::new();
    for (_, lane) in network.lanes().filter(|(_, lane)| lane.kind != StripKind::Sidewalk) {
        let road = network.road(lane.strip.road);
        let mut lay = |kind, turns, [near, far]: [f64; 2], share: f64| {
            if near < 0.0 || far > lane.length || !window.holds(lane.at(near).position) {
                return;
            }
            let [near, far] = [lane.at(near), lane.at(far)];
            let corner = |at: skidpad_road::Station, left: f64| {
                let [inner, outer] = road.edges(lane.strip.section, lane.strip.number, at.s);
                let middle = inner.midpoint(outer);
                let aside = road.point(at.s, middle + 0.5 * share * at.width) - road.point(at.s, middle);
                (at.position + aside * left * (far.s - near.s).signum()).to_array()
            };
            let corners = [corner(near, 1.0), corner(near, -1.0), corner(far, -1.0), corner(far, 1.0)];
            decals.push(DecalLook { kind, corners, turns });
        };
        if road.surface.is_some() {
            continue;
        }
        for &(along, rule) in &lane.controls {
            let (kind, depth) = if rule == Rule::Yield { ("yield", 0.6) } else { ("stop", 0.4) };
            let near = along.min(lane.length - depth - 1e-6);
            lay(kind, 0, [near, near + depth], 1.0);
        }
        if lane.junction.is_some() {
            continue;
        }
        let tip = lane.controls.last().map_or(lane.length - 5.0, |it| it.0) - ARROW[1];
        let (turns, width) = (turns_from(network, lane), lane.at(tip).width);
        if lane.kind == StripKind::Biking {
            lay("bicycle", 0, [7.0, 9.2], 0.75);
        } else if turns != 0 && lane.left.or(lane.right).is_some() && width > 2.4 {
            lay("arrow", turns, [tip - ARROW[0], tip], 1.9 / width);
        }
    }
    for (id, crossing) in (0..).map(CrossingId).zip(&network.crossings) {
        let road = network.road(crossing.road);
        if !window.holds(road.point(crossing.s, 0.0)) {
            continue;
        }
        let [right, left] = network.ends_of(id);
        let chord = road.point(crossing.s + 0.5, 0.0) - road.point(crossing.s - 0.5, 0.0);
        let half = 0.5 * crossing.width * chord.normalize_or_zero();
        let corners = [left - half, right - half, right + half, left + half].map(Into::into);
        decals.push(DecalLook { kind: "crossing", corners, turns: 0 });
    }
    decals
}

fn turns_from(network: &Network, lane: &Lane) -> u8 {
    let bit = |next: &Lane| match next.turn {
        _ if next.junction.is_none() => 0,
        Turn::Left => 1,
        Turn::Straight => 2,
        Turn::Right => 4,
        Turn::Back => 0,
    };
    lane.next.iter().fold(0, |turns, &next| turns | bit(network.lane(next)))
}

pub(super) fn posts(network: &Network, window: Window) -> Vec<PostLook> {
    let look = |kind, post: &Post| PostLook {
        kind,
        position: post.position.into(),
        heading: post.heading,
        text: None,
        timing: [0.0; 4],
        reach: 0.0,
    };
    let lamps = network.lamps.iter().filter(|post| window.holds(post.position));
    let mut posts = Vec::from_iter(lamps.map(|post| look("lamp", post)));
    for sign in network.signs.iter().filter(|sign| window.holds(sign.post.position)) {
        let kind = match sign.kind {
            SignKind::SpeedLimit(_) => "limit",
            SignKind::Stop => "stop",
            SignKind::Yield => "yield",
            SignKind::NoEntry => "no_entry",
            SignKind::Crossing => "crossing",
            SignKind::BendLeft => "bend_left",
            SignKind::BendRight => "bend_right",
            SignKind::Text(_) => "text",
        };
        posts.push(PostLook { text: legend(&sign.kind), ..look(kind, &sign.post) });
    }
    for (id, signal) in (0..).map(SignalId).zip(&network.signals) {
        let Timing { cycle, start, green, amber } = signal.timing;
        let timing = [cycle, start, start + green, start + green + amber];
        for head in signal.heads.iter().filter(|head| window.holds(head.position)) {
            let kind = if signal.is_for_walkers { "walk" } else { "signal" };
            posts.push(PostLook { timing, reach: reach(network, id, head), ..look(kind, head) });
        }
    }
    posts
}

fn reach(network: &Network, id: SignalId, head: &Post) -> f64 {
    let (ahead, mut sum, mut count) = (DVec2::from_angle(head.heading), 0.0, 0.0_f64);
    for control in network.controls.iter().filter(|control| control.rule == Rule::Signal(id)) {
        let Some(lane) = network.lane_of(control.strip).map(|id| network.lane(id)) else { continue };
        let station = lane.at(lane.along_of(control.s));
        let apart = (station.position - head.position).xy();
        if lane.kind == StripKind::Driving && station.direction.dot(ahead) > 0.8 && apart.length() < 40.0 {
            (sum, count) = (sum + ahead.perp_dot(apart), count + 1.0);
        }
    }
    sum / count.max(1.0)
}
