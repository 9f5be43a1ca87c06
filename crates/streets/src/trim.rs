//! How far each chain is cut back at a junction, and which nodes are so near that they make one junction.

use crate::chain::{Chain, Tip};
use crate::course::steps;
use crate::form::{LEFT, RIGHT, SIGNS};
use crate::profile::Plane;
use crate::{Sketch, Street};
use glam::{DVec2, FloatExt};
use skidpad_road::{Class, angle_between};

/// With less than this left between them, two junctions become one, m.
const LEAST_ROAD: f64 = 6.0;
/// Unless their nodes would then lie farther apart than this, m. They keep this much road between them instead.
const WIDEST: f64 = 42.0;
const SLIVER: f64 = 2.0;

/// Where chains end: a junction, a change in the number of lanes, or a dead end.
#[derive(Default)]
pub struct Hub {
    /// With those of the chains that it swallowed.
    pub nodes: Vec<usize>,
    /// Counterclockwise.
    pub tips: Vec<Tip>,
    /// From which node to which the swallowed chains lead.
    pub passages: Vec<[usize; 2]>,
    pub plane: Plane,
}

/// Whether a chain that ends alone gets a place to turn.
pub fn turns_round(sketch: &Sketch, chain: &Chain, end: usize) -> bool {
    let street = chain.street(chain.span[end]);
    // A surveyed driveway ends at somebody's door.
    let has_room = street.radius.is_some() || (street.class > Class::Service && street.level() == 0);
    has_room && chain.form(0.0).is_two_way() && !sketch.nodes[chain.node(end)].is_cut_off
}

/// Sets each chain's span, and removes those that junctions swallow.
pub fn hubs(sketch: &Sketch, chains: &mut Vec<Chain>) -> Vec<Hub> {
    // A node's group is named after one of its members.
    let mut group = Vec::from_iter(0..sketch.nodes.len());
    let mut members = Vec::from_iter(group.iter().map(|&node| vec![node]));
    let (mut trims, mut is_swallowed) = (vec![[0.0_f64; 2]; chains.len()], vec![false; chains.len()]);
    let mut by_length = Vec::from_iter(0..chains.len());
    by_length.sort_by(|&a, &b| chains[a].length().total_cmp(&chains[b].length()));
    for round in 0..3 {
        let tips = gather(chains, &group, &is_swallowed);
        for tips in tips.iter().filter(|tips| tips.len() > 1) {
            for (&own, &other) in tips.iter().flat_map(|own| tips.iter().map(move |other| (own, other))) {
                let is_new = round == 0 || chains[own.chain].node(own.end) != chains[other.chain].node(other.end);
                if own != other && is_new {
                    let trim = &mut trims[own.chain][own.end];
                    *trim = trim.max(clearing(chains, own, other, tips.len()));
                }
            }
        }
        for &index in &by_length {
            let chain = &chains[index];
            let [first, second] = [0, 1].map(|end| group[chain.node(end)]);
            let is_stub = trims[index].contains(&0.0);
            let least = if is_stub { SLIVER } else { LEAST_ROAD };
            if is_swallowed[index] || chain.length() - trims[index][0] - trims[index][1] >= least {
                continue;
            }
            let position = |&node: &usize| sketch.nodes[node].position;
            let is_near = |a| members[second].iter().all(|b| position(a).distance(position(b)) < WIDEST);
            let longest = if chain.street(0.0).is_roundabout {
                11.0
            } else if first == second {
                1.5 * WIDEST
            } else {
                32.0
            };
            let is_small = members[first].len() + members[second].len() <= 24 && members[first].iter().all(is_near);
            is_swallowed[index] =
                chain.length() < 2.0 * SLIVER || (chain.length() < longest && (first == second || is_stub || is_small));
            if is_swallowed[index] && first != second && !is_stub {
                let [kept, moved] =
                    if members[first].len() < members[second].len() { [second, first] } else { [first, second] };
                let moved = std::mem::take(&mut members[moved]);
                moved.iter().for_each(|&node| group[node] = kept);
                members[kept].extend(moved);
            }
        }
    }

    let mut hubs = Vec::from_iter(members.into_iter().map(|nodes| Hub { nodes, ..Hub::default() }));
    for (chain, _) in chains.iter().zip(&is_swallowed).filter(|it| *it.1) {
        let (hub, ends) = (&mut hubs[group[chain.node(0)]], [chain.node(0), chain.node(1)]);
        if group[ends[0]] == group[ends[1]] {
            hub.nodes.extend(chain.nodes[1..chain.nodes.len() - 1].iter().map(|it| it.1));
            for side in [LEFT, RIGHT].into_iter().filter(|&side| chain.form(0.0).lanes[side] > 0) {
                hub.passages.push(if side == chain.forward { ends } else { [ends[1], ends[0]] });
            }
        }
    }
    let mut kept = is_swallowed.iter().zip(trims);
    chains.retain_mut(|chain| {
        let Some((false, trims)) = kept.next() else { return false };
        chain.span = span(chain.course.length, trims);
        true
    });
    for (hub, tips) in hubs.iter_mut().zip(gather(chains, &group, &vec![false; chains.len()])) {
        hub.tips = tips;
        if let [Tip { chain, end }] = hub.tips[..] {
            let chain = &mut chains[chain];
            chain.span[end] = chain.inward(end, 0.0);
            // A surveyed street has no room beyond its end; a designed one turns about it.
            let depth = if chain.street(chain.span[end]).radius.is_some() { 11.0 } else { 20.0 };
            if turns_round(sketch, chain, end) {
                chain.span[end] = chain.inward(end, (0.5 * chain.length() - LEAST_ROAD).clamp(0.0, depth));
            }
        }
    }
    hubs.retain(|hub| !hub.tips.is_empty());
    for hub in &mut hubs {
        let center = mean(hub.tips.iter().map(|tip| sketch.nodes[chains[tip.chain].node(tip.end)].position));
        let bearing = |tip: &Tip| {
            let chain = &chains[tip.chain];
            let mouth = chain.leaving(tip.end, chain.span[tip.end]);
            angle_between(DVec2::X, mouth.position + 3.0 * mouth.direction - center)
        };
        hub.tips.sort_by(|a, b| bearing(a).total_cmp(&bearing(b)));
    }
    hubs
}

pub fn mean(points: impl ExactSizeIterator<Item = DVec2>) -> DVec2 {
    let count = points.len() as f64;
    points.sum::<DVec2>() / count
}

/// What is left of a length. If the trims do not fit, the longer one gives way first.
fn span(length: f64, [first, last]: [f64; 2]) -> [f64; 2] {
    let room = length - SLIVER;
    [first.min((room - last).max(0.5 * room)), length - last.min((room - first).max(0.5 * room))]
}

fn gather(chains: &[Chain], group: &[usize], is_swallowed: &[bool]) -> Vec<Vec<Tip>> {
    let mut tips = vec![Vec::new(); group.len()];
    for chain in (0..chains.len()).filter(|&chain| !is_swallowed[chain]) {
        (0..2).for_each(|end| tips[group[chains[chain].node(end)]].push(Tip { chain, end }));
    }
    tips
}

/// Of the curb between two streets that meet at a right angle, m.
fn curb_radius(streets: [&Street; 2]) -> f64 {
    match streets[0].class.min(streets[1].class) {
        Class::Path | Class::Service => 4.2,
        _ if streets[0].radius.is_none() && !streets[0].is_open() => 5.5,
        Class::Street => 6.5,
        Class::Avenue => 8.0,
        Class::Country | Class::Motorway => 12.0,
    }
}

/// How far one chain must be cut back for the sake of another, among `count` that meet.
fn clearing(chains: &[Chain], own: Tip, other: Tip, count: usize) -> f64 {
    let (a, b) = (&chains[own.chain], &chains[other.chain]);
    let streets = [a.street(a.inward(own.end, 0.0)), b.street(b.inward(other.end, 0.0))];
    let out = |chain: &Chain, tip: Tip, distance: f64| chain.leaving(tip.end, chain.inward(tip.end, distance));
    let speed = streets[0].speed().min(streets[1].speed());
    let is_fast = streets.iter().all(|street| street.is_open());
    let look = if is_fast { 30.0 } else { 8.0 };
    let spread = angle_between(out(a, own, look).direction, out(b, other, look).direction).abs();

    // Traffic that goes straight on needs room to follow a kink, and to shift with the lanes.
    let kink = std::f64::consts::PI - angle_between(out(a, own, 0.0).direction, out(b, other, 0.0).direction).abs();
    let forms = [a.form(a.inward(own.end, 0.0)), b.form(b.inward(other.end, 0.0))];
    let shift = [LEFT, RIGHT].map(|side| (forms[0].reach(own.side(side)) - forms[1].reach(other.side(1 - side))).abs());
    let shift = shift[LEFT].max(shift[RIGHT]);
    let mut least: f64 = if count == 2 { 1.0 } else { 2.0 };
    if kink < 0.8 && (is_fast || count == 2) {
        let bend = 0.3 * speed * speed * libm::tan(0.5 * kink);
        least = least.max(bend.min(3.0 * speed)).max(0.8 * speed * shift.sqrt());
    } else if kink < 0.8 && streets.iter().all(|street| street.class > Class::Service) {
        least = least.max(4.0 * shift.sqrt());
    }

    // A circle rolls out along the curb until it clears the other street. It shrinks to a nose between a fork's arms.
    let farthest = f64::min(if is_fast { 250.0 } else { 45.0 }, a.course.length);
    let probe = f64::min(3.0 * look, a.course.length.min(b.course.length));
    let [start, ahead] = [0.0, probe].map(|distance| out(a, own, distance).position);
    let side = if (ahead - start).perp_dot(out(b, other, probe).position - start) > 0.0 { LEFT } else { RIGHT };
    let clears = |radius: f64, distance: f64| {
        let reach = a.form(a.inward(own.end, distance)).reach(own.side(side));
        let center = out(a, own, distance).beside(SIGNS[side] * (reach + radius)).position;
        let guess = out(b, other, 0.0).local(center).x.min(distance + reach + radius);
        let (s, local) = b.course.locate(center, b.inward(other.end, guess));
        let is_behind = s == b.inward(other.end, 0.0) && other.sign() * local.x < 0.0;
        let gap = -SIGNS[side] * other.sign() * local.y - b.form(s).reach(other.side(1 - side));
        is_behind || gap >= radius || local.length() > 60.0
    };
    let radius = 0.4 + (curb_radius(streets) - 0.4) * spread.to_degrees().smoothstep(20.0, 65.0);
    let found =
        [radius, 0.4, -0.6].into_iter().find_map(|radius| steps(0.0, farthest, 0.5).find(|&it| clears(radius, it)));
    // Past the nose of a ramp, traffic needs room to swing parallel.
    let gore = if is_fast && spread < 0.45 { 1.6 * speed } else { 0.0 };
    (found.unwrap_or(farthest.min(15.0)) + gore).max(least)
}
