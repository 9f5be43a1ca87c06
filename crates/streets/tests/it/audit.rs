//! What must hold of any layout, measured on its network.

use glam::Vec3Swizzles;
use skidpad_road::*;

/// Every fault, in words.
pub fn faults(network: &Network) -> Vec<String> {
    let mut faults = Vec::new();
    for (_, lane) in network.lanes().filter(|(_, lane)| lane.kind != StripKind::Sidewalk) {
        let (end, label) = (lane.at(lane.length), &network.road(lane.strip.road).label);
        let mut fault = |what: String, at: glam::DVec3| faults.push(format!("{what} on {label} at {:.0}", at.xy()));
        for next in lane.next.iter().map(|&next| network.lane(next).at(0.0)) {
            if next.position.distance(end.position) > 0.01 {
                fault(format!("gap of {:.2} m", next.position.distance(end.position)), end.position);
            }
            if next.direction.dot(end.direction) < 0.99 || (next.bank - end.bank).abs() > 0.02 {
                fault("kink".into(), end.position);
            }
        }
        if lane.kind != StripKind::Driving {
            continue;
        }
        if let Some(station) = lane.stations().iter().find(|it| it.curvature.abs() > 0.25) {
            fault(format!("radius of {:.1} m", 1.0 / station.curvature.abs()), station.position);
        }
        // A car's flanks.
        let flanks = lane
            .stations()
            .iter()
            .flat_map(|it| [-0.9, 0.9].map(|t| it.position + (it.direction.perp() * t).extend(0.0)));
        if let Some(p) = flanks.into_iter().find(|&p| is_on(network, p, |strip| strip.height[0] > 0.0)) {
            fault("curb".into(), p);
        }
    }
    let heads = network.signals.iter().flat_map(|signal| &signal.heads);
    for post in heads.chain(&network.lamps).chain(network.signs.iter().map(|sign| &sign.post)) {
        if is_on(network, post.position, |strip| strip.kind == StripKind::Driving) {
            faults.push(format!("post on a lane at {:.0}", post.position.xy()));
        }
    }
    faults
}

fn is_on(network: &Network, p: glam::DVec3, counts: impl Fn(&Strip) -> bool) -> bool {
    let mut is_on = false;
    network.spots(p.xy(), |spot| {
        let road = network.road(spot.road);
        let strip = road.strip_at(spot.s, spot.t).and_then(|number| road.sections[0].strip(number));
        is_on |= spot.beyond == 0.0 && (spot.height - p.z).abs() < 2.0 && strip.is_some_and(&counts);
    });
    is_on
}

/// For each lane, whether it can be reached from the given one, or else can reach it.
pub fn reached(network: &Network, start: LaneId, is_onward: bool) -> Vec<bool> {
    let (mut seen, mut open) = (vec![false; network.lanes().len()], vec![start]);
    while let Some(id) = open.pop() {
        if !std::mem::replace(&mut seen[id.0], true) {
            let lane = network.lane(id);
            open.extend(if is_onward { &lane.next } else { &lane.previous });
            open.extend(lane.left.into_iter().chain(lane.right));
        }
    }
    seen
}

/// Whether a car gets from every lane to every other, with changes of lane but with no lane that just ends.
pub fn is_connected(network: &Network) -> bool {
    let lanes = Vec::from_iter(network.lanes().filter(|(_, lane)| lane.kind == StripKind::Driving));
    let [onward, back] = [true, false].map(|is_onward| reached(network, lanes[0].0, is_onward));
    lanes.iter().all(|(id, lane)| onward[id.0] && back[id.0] && !lane.next.is_empty() && !lane.previous.is_empty())
}
