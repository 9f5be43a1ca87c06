//! A car or a pedestrian that is staged against the driver, so that every participant meets the same danger.

mod crossing;

use super::response::Response;
use super::spec::{HazardKind, HazardSpec};
use crate::Sight;
use glam::{DVec2, DVec3, Vec3Swizzles};
use skidpad_control::{Foresight, Manners};
use skidpad_road::{LanePoint, Network, Side, User, UserId, UserKind, Way};
use skidpad_sim::Extra;
use std::f64::consts::PI;
use std::sync::Arc;

/// Hazards are numbered from here, beyond any scenario's props.
const FIRST_ID: usize = 1 << 20;
const CAR: DVec3 = DVec3::new(4.4, 1.8, 1.45);
const WALKER: DVec3 = DVec3::new(0.4, 0.55, 1.75);
/// Every participant sees the same car, or person.
const LOOK: u32 = 0x5eed_0007;
/// A car slows by this much without its brakes, m/s².
const COASTING: f64 = 0.5;
/// The least gap at which a car escorts the driver, m, and how near to its place it must be, as a share of that.
const LEAST_GAP: f64 = 5.0;
const IN_PLACE: f64 = 0.1;
/// A lead car follows the driver into another lane at this angle, rad.
const FOLLOWING: f64 = 0.1;
/// Nothing is sprung on a driver who is slower, m/s.
const SLOWEST: f64 = 3.0;
/// A car that comes during the run starts this far out of its place, m: ahead as a lead, behind to cut in.
const ENTRANCE: [f64; 2] = [150.0, -70.0];
/// A pedestrian waits at the curb this long before stepping out, if the driver keeps their speed, s.
const WAITING: f64 = 5.0;
/// s: a cut-in takes so long, a car stays slow so long, and the driver's answer is watched at least so long.
const CUTTING: f64 = 2.0;
const HOLDING: f64 = 3.0;
const WATCHED: f64 = 5.0;
/// One that has had its turn is gone once this far from the driver, m.
const OUT_OF_SIGHT: f64 = 300.0;

#[derive(Clone, Debug, Default)]
pub struct Hazard {
    player: Option<Player>,
    crosser: Option<crossing::Crosser>,
    life: u32,
    /// From when it is sprung.
    pub response: Option<Response>,
    is_over: bool,
}

#[derive(Clone, Debug)]
struct Player {
    way: Arc<Way>,
    /// Its own and the driver's, on the way, m.
    distance: f64,
    drivers: f64,
    /// To the left of the way, m: now, and at first.
    offset: f64,
    first_offset: f64,
    /// A pedestrian is across at this offset, m.
    far_curb: f64,
    /// The offset of the middle of the lane that a car is making for, m.
    lane_offset: f64,
    /// A car's that it slows to, or a pedestrian's, m/s.
    last_speed: f64,
    /// For which a car has been that slow, s.
    held: f64,
    /// What the road ahead allows, m/s.
    allowed: f64,
    seen: Extra,
}

impl Hazard {
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    pub fn call_off(&mut self) {
        (self.player, self.crosser) = (None, None);
    }

    pub fn staged(&self) -> Option<Extra> {
        self.player.as_ref().map(|player| player.seen).or(self.crosser.as_ref().map(|car| car.seen))
    }

    /// `time` is the attempt's, s.
    pub fn look(&mut self, index: usize, spec: &HazardSpec, sight: &Sight, [is_on, is_due]: [bool; 2], time: f64) {
        if spec.kind == HazardKind::Cross {
            return self.cross(index, spec, sight, is_due);
        }
        let is_walker = spec.kind == HazardKind::StepOut;
        if self.player.is_none() && self.response.is_none() && if is_walker { is_due } else { is_on } {
            self.life += 1;
            self.player = Player::enter(UserId::Prop(FIRST_ID + index), self.life, spec, sight, time < 0.1);
        }
        let Some(player) = &mut self.player else { return };
        let (network, own, speed) = (sight.world.roads(), sight.vehicle.model().size, sight.motion.speed.max(0.0));
        let drivers_offset;
        (player.drivers, drivers_offset) = player.way.locate(network, sight.motion.position.xy(), player.drivers);
        let gap = player.distance - player.drivers - 0.5 * (own.x + if is_walker { WALKER.y } else { CAR.x });
        let width = player.way.at(network, player.drivers).width.max(2.0);
        let drivers_lane = (drivers_offset / width).round() * width;
        let follows = spec.kind == HazardKind::LeadBrakes || self.response.is_some();
        let has_parted = drivers_offset.abs() > if follows { 2.5 * width } else { 0.7 * width };
        if spec.kind == HazardKind::LeadBrakes && self.response.is_none() {
            let sideways = FOLLOWING * speed.min(10.0) * sight.seconds;
            player.lane_offset = drivers_lane.clamp(player.lane_offset - sideways, player.lane_offset + sideways);
        }

        let is_ready = match spec.time_to_collision.or(is_walker.then_some(3.0)) {
            Some(seconds) => gap <= seconds * speed,
            None => (gap / wanted_gap(spec, speed) - 1.0).abs() < IN_PLACE && player.lane_offset == drivers_lane,
        };
        if self.response.is_none() && is_due && is_ready && speed > SLOWEST && !has_parted {
            self.response = Some(Response::begin(*sight.vehicle.controls()));
            player.last_speed = spec.speed.unwrap_or(match spec.kind {
                HazardKind::LeadBrakes | HazardKind::Cross => 0.0,
                HazardKind::CutIn => 0.7 * speed,
                // In the middle of the lane just as the driver would be.
                HazardKind::StepOut => (player.offset.abs() * speed / gap.max(1.0)).clamp(1.0, 3.0),
            });
        }
        let sprung = self.response.map(|response| response.time);
        let has_played = match is_walker {
            true => player.walk(sprung.is_some(), sight),
            false => player.drive(spec, sprung, gap, sight),
        };
        if let Some(response) = self.response.as_mut().filter(|_| !self.is_over) {
            let (user, aside) = (&player.seen.user, player.offset - drivers_offset);
            let is_coming = is_walker && aside * player.first_offset > 0.0;
            let is_in_path =
                (is_coming || aside.abs() < 0.5 * (own.y + user.size.y)) && player.distance > player.drivers;
            let closing = speed - if is_walker { 0.0 } else { user.speed };
            response.look(sight.vehicle.controls(), is_in_path.then_some((gap, closing)), sight.seconds);
            let is_hit = sight.sim.is_hit(user.id);
            if is_hit {
                response.collide();
            }
            self.is_over = (has_played || has_parted || is_hit) && response.time > WATCHED;
        }
        let is_far = player.seen.user.position.distance(sight.motion.position) > OUT_OF_SIGHT;
        // One that the driver has turned away from, or passed, comes again.
        if self.is_over && is_far || self.response.is_none() && (has_parted || is_walker && gap < 0.0) {
            self.player = None;
        }
    }
}

/// From the driver's front to the car's back, m.
fn wanted_gap(spec: &HazardSpec, speed: f64) -> f64 {
    let usual = if spec.kind == HazardKind::CutIn { 0.8 } else { 2.0 };
    (spec.headway.unwrap_or(usual) * speed).max(LEAST_GAP)
}

impl Player {
    /// None while the driver is on no lane, or there is no place for it.
    fn enter(id: UserId, life: u32, spec: &HazardSpec, sight: &Sight, is_start: bool) -> Option<Self> {
        let (network, horizon) = (sight.world.roads(), &sight.sim.roadway(sight.agent).horizon);
        let (way, speed) = (horizon.way()?, sight.motion.speed.max(0.0));
        let front = horizon.distance + 0.5 * sight.vehicle.model().size.x;
        let place = front + wanted_gap(spec, speed) + 0.5 * CAR.x;
        let distance = match spec.kind {
            HazardKind::StepOut => front + speed * (spec.time_to_collision.unwrap_or(3.0) + WAITING),
            _ if is_start => place,
            HazardKind::LeadBrakes | HazardKind::Cross => place + ENTRANCE[0],
            HazardKind::CutIn => (place + ENTRANCE[1]).max(way.start()),
        };
        let (point, is_walker) = (way.point(distance), spec.kind == HazardKind::StepOut);
        let lane = network.lane(point.lane);
        if distance > way.end() - 10.0 || is_walker && (speed < SLOWEST || lane.junction.is_some()) {
            return None;
        }
        let overtaking = [network.side.other(), network.side].into_iter().find(|&side| lane.beside(side).is_some());
        let side =
            spec.side.unwrap_or(if is_walker { network.side } else { overtaking.unwrap_or(network.side.other()) });
        let offset = match spec.kind {
            HazardKind::LeadBrakes | HazardKind::Cross => 0.0,
            HazardKind::CutIn => side.sign() * lane.at(point.along).width,
            HazardKind::StepOut => curb(network, point, side),
        };
        let (kind, size) = if is_walker { (UserKind::Pedestrian, WALKER) } else { (UserKind::Car, CAR) };
        let (position, direction, speed) = (DVec3::ZERO, DVec2::X, if is_walker { 0.0 } else { speed });
        let user = User { id, kind, position, direction, speed, acceleration: 0.0, size, signal: None };
        Some(Self {
            way: Arc::new(way.clone()),
            distance,
            drivers: horizon.distance,
            offset,
            first_offset: offset,
            far_curb: curb(network, point, side.other()),
            lane_offset: 0.0,
            last_speed: 0.0,
            held: 0.0,
            allowed: f64::INFINITY,
            seen: Extra { life, look: LOOK, ..Extra::from(user) },
        })
    }

    /// Gives whether it is across.
    fn walk(&mut self, is_sprung: bool, sight: &Sight) -> bool {
        let (station, across) = (self.way.at(sight.world.roads(), self.distance), -self.first_offset.signum());
        let is_across = (self.far_curb - self.offset) * across <= 0.0;
        let user = &mut self.seen.user;
        user.speed = if is_sprung && !is_across { self.last_speed } else { 0.0 };
        self.offset += across * user.speed * sight.seconds;
        self.seen.travel += user.speed * sight.seconds;
        let point = station.position + (station.direction.perp() * self.offset).extend(0.0);
        user.direction = across * station.direction.perp();
        user.position = sight.world.ground_below(point + 1.5 * DVec3::Z).unwrap_or(point);
        is_across
    }

    /// It was `sprung` so many seconds ago. Gives whether it has played its part.
    fn drive(&mut self, spec: &HazardSpec, sprung: Option<f64>, gap: f64, sight: &Sight) -> bool {
        let (network, seconds, speed) = (sight.world.roads(), sight.seconds, self.seen.user.speed);
        self.look_ahead(network, sight, sprung.is_some());
        let drivers = sight.motion.speed.max(0.0);
        let has_played = self.held > HOLDING;
        let wanted = match sprung {
            None => {
                let closing = (0.5 * (wanted_gap(spec, drivers) - gap)).clamp(-8.0, 8.0);
                (2.0 * ((drivers + closing).min(self.allowed) - speed) + 0.7 * sight.motion.long_acc).clamp(-3.0, 3.0)
            }
            Some(_) if has_played => (self.allowed - speed).clamp(-4.0, 1.8),
            Some(_) => {
                let usual = if spec.kind == HazardKind::CutIn { 2.0 } else { 6.0 };
                self.held += if speed <= self.last_speed + 1e-9 { seconds } else { 0.0 };
                ((self.last_speed - speed) / seconds).clamp(-spec.deceleration.unwrap_or(usual), 0.0)
            }
        };
        let next = (speed + wanted * seconds).max(0.0);
        let travel = speed.midpoint(next) * seconds;
        self.distance += travel;
        let (sin, cos) = libm::sincos(PI * (sprung.unwrap_or(0.0) / CUTTING).min(1.0));
        self.offset = self.lane_offset + self.first_offset * 0.5 * (1.0 + cos);
        let sideways = -self.first_offset * 0.5 * PI / CUTTING * sin;

        let station = self.way.at(network, self.distance);
        let left = station.direction.perp();
        let position = station.position + (left * self.offset).extend(self.offset * libm::tan(station.bank));
        let direction = (station.direction * next.max(3.0) + left * sideways).normalize();
        let user = User { position, direction, speed: next, acceleration: (next - speed) / seconds, ..self.seen.user };
        let braking = if next == 0.0 { 1.0 } else { (-user.acceleration - COASTING).max(0.0) };
        let (pitch, roll, curvature) = (libm::atan(station.grade), station.bank, station.curvature);
        self.seen = Extra { user, braking, travel: self.seen.travel + travel, pitch, roll, curvature, ..self.seen };
        has_played
    }

    /// A car is no danger to anybody else. Until it is sprung it goes as fast as the driver does.
    fn look_ahead(&mut self, network: &Network, sight: &Sight, is_sprung: bool) {
        const AHEAD: f64 = 500.0;
        if self.way.end() < self.distance + AHEAD && !network.lane(self.way.point(f64::MAX).lane).next.is_empty() {
            let way = Arc::make_mut(&mut self.way);
            way.forget_before(self.distance.min(self.drivers) - 20.0);
            way.extend_to(network, self.distance + 2.0 * AHEAD);
        }
        if !sight.sim.steps().is_multiple_of(48) || self.seen.travel == 0.0 {
            return;
        }
        let manners = Manners { speed: 70.0, haste: 1.1, cornering: 3.5, braking: 2.5, ..Manners::CAREFUL };
        let sees = Foresight::new(network, &self.way, self.distance, &self.seen.user, manners);
        let light = sees.red_light(sight.sim.road_time()).map_or(f64::INFINITY, |line| sees.for_a_stop(line));
        let limit = if is_sprung { sees.for_limits() } else { f64::INFINITY };
        let behind = if self.offset.abs() < 1.0 { sees.for_users(sight.sim.users()) } else { f64::INFINITY };
        self.allowed = sees.for_bends().min(sees.for_a_stop(self.way.end())).min(light).min(limit).min(behind);
    }
}

/// The offset from a lane's middle, m, at which someone stands just off the pavement on one side.
fn curb(network: &Network, point: LanePoint, side: Side) -> f64 {
    let lane = network.lane(point.lane);
    let (strip, s) = (lane.strip, lane.at(point.along).s);
    let (road, section) = (network.road(strip.road), &network.road(strip.road).sections[strip.section]);
    let sign = side.sign() * if section.strip(strip.number).is_some_and(|it| it.is_forward) { 1.0 } else { -1.0 };
    let [inner, outer] = road.edges(strip.section, strip.number, s);
    let edges = road.curbs(strip.section, s).into_iter();
    side.sign() * (edges.map(|t| sign * (t - inner.midpoint(outer))).fold(0.0, f64::max) + 0.5)
}
