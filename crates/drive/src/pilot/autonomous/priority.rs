//! Giving way at a junction to those who are heard of by V2V.

use glam::DVec3;
use skidpad_road::{LaneId, Network, Rule, Side, StripKind, Turn, User, Way};

/// It minds a junction from this far, m.
const NOTICE: f64 = 60.0;
/// A sign holds for a junction that begins within this of its line, m.
const SIGN_REACH: f64 = 12.0;
/// It waits for whoever will be there within this time, s, and is faster than this, m/s.
const GAP: f64 = 6.0;
const MOVING: f64 = 0.5;
/// Two paths meet where they come this near, m. They are compared at points this far apart.
const NEAR: f64 = 2.2;
const STEP: f64 = 1.5;

/// Where on its way its front must wait, if it must: it has a sign, or turns across oncoming traffic.
pub fn hold(network: &Network, way: &Way, distance: f64, own: &User, heard: &[User]) -> Option<f64> {
    let front = distance + 0.5 * own.size.x;
    let mut coming = way.legs_from(distance).iter().take_while(|it| it.0 < distance + NOTICE);
    let &(start, leg) =
        coming.find(|(start, leg)| *start > front - STEP && network.lane(leg.lane).junction.is_some())?;
    let lane = network.lane(leg.lane);
    let mut lines = way.controls(network, start - SIGN_REACH).take_while(|it| it.0 < start + STEP);
    let across = if network.side == Side::Right { Turn::Left } else { Turn::Right };
    if !(lane.turn == across || lane.turn == Turn::Back || lines.any(|it| !matches!(it.1, Rule::Signal(_)))) {
        return None;
    }
    let path = Vec::from_iter((1..=(lane.length / STEP) as u32).map(|index| lane.at(STEP * f64::from(index)).position));
    let is_coming = |user: &User| {
        // One that is braking gets no farther than where it will stand.
        let reach = (GAP * user.speed).min(user.speed * user.speed / (-2.0 * user.acceleration).max(1e-3));
        let is_in_line =
            |id| way.legs().iter().any(|(at, leg)| leg.lane == id && *at <= start) || lane.previous.contains(&id);
        let found =
            network.lane_at(user.position, user.direction, StripKind::Driving).filter(|it| !is_in_line(it.lane));
        found.is_some_and(|it| reaches(network, it.lane, it.along, reach + 0.5 * user.size.x, &path))
    };
    let is_near = |it: &&User| it.speed > MOVING && it.position.distance(own.position) < 2.0 * NOTICE + GAP * it.speed;
    heard.iter().filter(is_near).any(is_coming).then_some(start)
}

/// Whether any way of `reach` meters from a point of a lane comes near a path.
fn reaches(network: &Network, id: LaneId, along: f64, reach: f64, path: &[DVec3]) -> bool {
    /// A map's tangle of tiny lanes is followed no farther.
    const MOST_LANES: usize = 64;
    let mut open = vec![(id, along, reach)];
    for _ in 0..MOST_LANES {
        let Some((id, along, reach)) = open.pop() else { break };
        let (lane, rest) = (network.lane(id), network.lane(id).length - along);
        let mut points =
            (0..=(reach.min(rest) / STEP) as u32).map(|index| lane.at(along + STEP * f64::from(index)).position);
        if points.any(|point| path.iter().any(|own| own.distance_squared(point) < NEAR * NEAR)) {
            return true;
        }
        open.extend(lane.next.iter().filter(|_| reach > rest).map(|&next| (next, 0.0, reach - rest)));
    }
    false
}
