//! A car that crosses at the next junction without giving way, timed to meet the driver there.

use super::{CAR, FIRST_ID, Hazard, HazardSpec, LOOK, OUT_OF_SIGHT, Response, SLOWEST, WATCHED};
use crate::Sight;
use glam::{DVec2, DVec3, Vec3Swizzles};
use skidpad_control::{Foresight, Manners};
use skidpad_road::{LaneId, LanePoint, Leg, Network, StripKind, Turn, User, UserId, UserKind, Way};
use skidpad_sim::Extra;
use std::sync::Arc;

/// Unless the scenario says, it stops matching the driver this long before they would meet, s.
const TIME_TO_COLLISION: f64 = 4.0;
/// A junction is sought this far ahead of the driver, m, once in so many steps.
const SOUGHT: f64 = 300.0;
const STEPS_PER_SEARCH: u64 = 100;
/// It has this much road before the junction if there is that much, and after it, m.
const RUN_UP: f64 = 200.0;
/// To keep its timing, m/s².
const BRISK: f64 = 2.0;

#[derive(Clone, Debug)]
pub struct Crosser {
    /// These three are the driver's, and then its own: each one's way, where it is on that, and where the ways cross, m.
    ways: Arc<[Way; 2]>,
    distances: [f64; 2],
    meeting: [f64; 2],
    /// m/s.
    pace: f64,
    pub seen: Extra,
}

impl Hazard {
    /// As [`Self::look`].
    pub(super) fn cross(&mut self, index: usize, spec: &HazardSpec, sight: &Sight, is_due: bool) {
        let is_search = sight.sim.steps().is_multiple_of(STEPS_PER_SEARCH);
        if self.crosser.is_none() && self.response.is_none() && is_due && is_search {
            self.life += 1;
            self.crosser = Crosser::enter(UserId::Prop(FIRST_ID + index), self.life, spec, sight);
        }
        let Some(car) = &mut self.crosser else { return };
        let (network, own, speed) = (sight.world.roads(), sight.vehicle.model().size, sight.motion.speed.max(0.0));
        let aside;
        (car.distances[0], aside) = car.ways[0].locate(network, sight.motion.position.xy(), car.distances[0]);
        let (left, has_parted) = (car.meeting[0] - car.distances[0], aside.abs() > 6.0);
        let is_ready = left <= spec.time_to_collision.unwrap_or(TIME_TO_COLLISION) * speed;
        if self.response.is_none() && is_ready && speed > SLOWEST && !has_parted {
            self.response = Some(Response::begin(*sight.vehicle.controls()));
        }
        let is_across = car.distances[1] - car.meeting[1] > 0.5 * (CAR.x + own.y);
        car.drive(self.response.is_none().then_some(left / speed.max(0.1)), is_across, sight);

        if let Some(response) = self.response.as_mut().filter(|_| !self.is_over) {
            let threat = (!is_across && left > 0.0).then_some((left - 0.5 * (own.x + CAR.y), speed));
            response.look(sight.vehicle.controls(), threat, sight.seconds);
            let is_hit = sight.sim.is_hit(car.seen.user.id);
            if is_hit {
                response.collide();
            }
            self.is_over = (is_across || is_hit || left < 0.0 || has_parted) && response.time > WATCHED;
        }
        let is_far = car.seen.user.position.distance(sight.motion.position) > OUT_OF_SIGHT;
        if self.is_over && is_far || self.response.is_none() && (has_parted || left < 0.0 || is_across) {
            self.crosser = None;
        }
    }
}

impl Crosser {
    /// None while there is no junction ahead that can be crossed from that side.
    fn enter(id: UserId, life: u32, spec: &HazardSpec, sight: &Sight) -> Option<Self> {
        let (network, horizon) = (sight.world.roads(), &sight.sim.roadway(sight.agent).horizon);
        let (drivers, speed) = (horizon.way()?, sight.motion.speed.max(SLOWEST));
        let nearest = horizon.distance + speed * spec.time_to_collision.unwrap_or(TIME_TO_COLLISION);
        let legs = drivers.legs_from(nearest).iter().take_while(|it| it.0 < horizon.distance + SOUGHT);
        let from_left = spec.side.unwrap_or(network.side).sign();
        let (meeting, point) = legs.filter(|it| it.0 > nearest).find_map(|&(start, leg)| {
            crossing_of(network, leg.lane, from_left).map(|(along, point)| (start + along - leg.from, point))
        })?;

        let mut lanes = vec![point.lane];
        while lanes.len() < 20 && lanes.iter().map(|&id| network.lane(id).length).sum::<f64>() < RUN_UP {
            let before = network.lane(lanes[0]).previous.iter().find(|&&id| network.lane(id).turn == Turn::Straight);
            let Some(&before) = before else { break };
            lanes.insert(0, before);
        }
        let mut way =
            Way::from_iter(lanes.into_iter().map(|lane| Leg::onward(network, LanePoint { lane, along: 0.0 })));
        let own_meeting = way.end() - network.lane(point.lane).length + point.along;
        way.extend_to(network, own_meeting + 2.0 * RUN_UP);

        let pace = spec.speed.unwrap_or(network.lane(point.lane).pace(point.along));
        let distance = (own_meeting - pace * (meeting - horizon.distance) / speed).max(0.0);
        let (kind, position, direction) = (UserKind::Car, DVec3::ZERO, DVec2::X);
        let speed = if distance > 0.0 { pace } else { 0.0 };
        let user = User { id, kind, position, direction, speed, acceleration: 0.0, size: CAR, signal: None };
        Some(Self {
            ways: Arc::new([drivers.clone(), way]),
            distances: [horizon.distance, distance],
            meeting: [meeting, own_meeting],
            pace,
            seen: Extra { life, look: LOOK, ..Extra::from(user) },
        })
    }

    /// Until it is sprung, it means to be at the meeting in `time` seconds.
    fn drive(&mut self, time: Option<f64>, is_across: bool, sight: &Sight) {
        let (network, way, seconds, speed) = (sight.world.roads(), &self.ways[1], sight.seconds, self.seen.user.speed);
        let wanted = match time {
            // It keeps to where it would be at its own pace, so that it comes at that pace.
            Some(time) => {
                (self.pace + self.meeting[1] - self.distances[1] - self.pace * time).clamp(0.0, 1.3 * self.pace)
            }
            None if is_across => {
                let sees = Foresight::new(network, way, self.distances[1], &self.seen.user, Manners::RECKLESS);
                let ahead = sees.for_bends().min(sees.for_a_stop(way.end())).min(sees.for_users(sight.sim.users()));
                ahead.min(self.pace)
            }
            None => speed.max(SLOWEST),
        };
        let next = (speed + (3.0 * (wanted - speed)).clamp(-3.0 * BRISK, BRISK) * seconds).max(0.0);
        let travel = speed.midpoint(next) * seconds;
        self.distances[1] += travel;
        let (station, acceleration) = (way.at(network, self.distances[1]), (next - speed) / seconds);
        let (position, direction) = (station.position, station.direction);
        self.seen = Extra {
            user: User { position, direction, speed: next, acceleration, ..self.seen.user },
            braking: (-acceleration - super::COASTING).max(0.0),
            travel: self.seen.travel + travel,
            pitch: libm::atan(station.grade),
            roll: station.bank,
            curvature: station.curvature,
            ..self.seen
        };
    }
}

/// Where along a junction's lane a straight one crosses it, from the left (1) or the right (-1), and where on that one.
fn crossing_of(network: &Network, id: LaneId, from_left: f64) -> Option<(f64, LanePoint)> {
    /// m.
    const STEP: f64 = 0.25;
    let own = network.lane(id);
    let steps = |length: f64| (0..=(length / STEP) as u32).map(|index| STEP * f64::from(index));
    let junction = Some(own.junction?);
    let mut others = network
        .lanes()
        .filter(|(_, it)| it.junction == junction && it.kind == StripKind::Driving && it.turn == Turn::Straight);
    others.find_map(|(lane, other)| {
        let mut pairs = steps(own.length).flat_map(|ours| steps(other.length).map(move |theirs| (ours, theirs)));
        let meet = |&(ours, theirs): &(f64, f64)| {
            let [ours, theirs] = [own.at(ours), other.at(theirs)];
            ours.position.distance(theirs.position) < STEP
                && from_left * ours.direction.perp_dot(theirs.direction) < -0.7
        };
        pairs.find(meet).map(|(ours, along)| (ours, LanePoint { lane, along }))
    })
}
