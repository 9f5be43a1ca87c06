//! A virtual driver for roads. It keeps to lanes and limits, heeds signals and other people, and goes to its goal or roams.

mod atlas;
mod foresight;
mod limbs;

pub use foresight::{Foresight, Manners};

use crate::{Handling, spread};
use atlas::Atlas;
use glam::{DVec3, Vec3Swizzles};
use limbs::Limbs;
use skidpad_road::{Horizon, LaneId, LanePoint, Network, Rule, Side, StripKind, Turn, User, UserKind, Way};
use skidpad_spec::Random;
use skidpad_vehicle::{Controls, Motion, Vehicle};
use std::sync::Arc;

/// It makes up its mind this often, s.
const THINKING: f64 = 0.048;
/// It rolls up to a yield line at this speed, m/s.
const YIELDING: f64 = 4.0;
/// It signals this long before a turn, s, and from this far at least, m.
const SIGNALING: (f64, f64) = (3.0, 20.0);
/// It stands this far short of where the road ends, m.
const END: f64 = 2.0;
/// Once this far from its way, m, it looks for another.
const LOST: f64 = 8.0;

/// What a motorist sees around it.
#[derive(Clone, Copy)]
pub struct Outlook<'a> {
    pub network: &'a Network,
    pub users: &'a [User],
    /// Itself, among the users.
    pub own: &'a User,
    /// What signals go by, s.
    pub time: f64,
    /// Of the road, where 1 is dry asphalt.
    pub grip: f64,
    /// Where to go, and whether to stop there.
    pub goal: Option<(LanePoint, bool)>,
    /// Where on a way its front must wait for crossing traffic, given where it is.
    pub hold: &'a dyn Fn(&Way, f64, &User) -> Option<f64>,
    /// What a look-ahead system or a person asks it to keep under, m/s.
    pub cap: f64,
}

#[derive(Clone, Debug)]
pub struct Motorist {
    manners: Manners,
    /// Made at the first look, for that vehicle.
    atlas: Option<Arc<Atlas>>,
    trip: Option<Trip>,
    whim: Random,
    /// Until it thinks again, s.
    until_thought: f64,
    /// m/s.
    target: f64,
    /// How long someone has been in its way, s.
    alarmed_for: f64,
    /// How it has been gathering speed, with gear changes smoothed over, m/s².
    pull: f64,
    signal: Option<Side>,
    limbs: Limbs,
}

#[derive(Clone, Debug)]
struct Trip {
    way: Arc<Way>,
    distance: f64,
    /// The lane that it has chosen to follow the way's last.
    upcoming: Option<LaneId>,
    /// The goal that the way was laid for, and its distance if it leads there.
    goal: Option<LanePoint>,
    arrival: Option<f64>,
    /// It has stood at the stop lines up to here.
    served: f64,
    /// It is too slow for a bank, and stops here.
    gave_up: Option<f64>,
}

impl Motorist {
    /// `seed` decides its turns, and takes up to 5 % off its pace.
    pub fn new(manners: Manners, seed: u32) -> Self {
        let manners = Manners { haste: manners.haste * (1.0 - 0.05 * spread(seed, 0).abs()), ..manners };
        let (atlas, trip, until_thought, target, alarmed_for, pull, signal, limbs) = Default::default();
        Self {
            manners,
            atlas,
            trip,
            whim: Random(seed.into()),
            until_thought,
            target,
            alarmed_for,
            pull,
            signal,
            limbs,
        }
    }

    /// After the vehicle has been put somewhere else.
    pub fn lose_track(&mut self) {
        (self.trip, self.until_thought, self.limbs) = (None, 0.0, Limbs::default());
    }

    pub fn signal(&self) -> Option<Side> {
        self.signal
    }

    /// Lets the vehicle's systems know the way that it means to go.
    pub fn tell(&self, horizon: &mut Horizon) {
        let is_known = |trip: &&Trip| horizon.way().is_none_or(|way| std::ptr::eq(way, &*trip.way));
        if let Some(trip) = self.trip.as_ref().filter(|trip| !is_known(trip) && trip.goal == horizon.goal()) {
            horizon.expect(&trip.way, trip.distance, trip.arrival);
        }
    }

    /// The way that it means to go, and its distance on that.
    pub fn way(&self) -> Option<(&Way, f64)> {
        self.trip.as_ref().map(|trip| (&*trip.way, trip.distance))
    }

    /// Whether it will look at the others within `seconds`.
    pub fn will_look(&self, seconds: f64) -> bool {
        self.until_thought - seconds <= 1e-9
    }

    /// Drives for `seconds`.
    pub fn update(
        &mut self,
        vehicle: &Vehicle,
        motion: &Motion,
        handling: &Handling,
        outlook: &Outlook,
        seconds: f64,
    ) -> Controls {
        self.until_thought -= seconds;
        if self.until_thought <= 1e-9 {
            self.until_thought = THINKING;
            let direction = (motion.rotation * DVec3::X).xy().normalize_or(outlook.own.direction);
            let position = motion.position.with_z(outlook.own.position.z);
            let own = User { position, direction, speed: motion.speed, ..*outlook.own };
            self.think(&Outlook { own: &own, ..*outlook }, handling);
        }
        let Some(trip) = &mut self.trip else {
            return Controls { brake_front: 0.5, brake_rear: 0.5, ..Controls::default() };
        };
        trip.distance = trip.way.locate(outlook.network, motion.position.xy(), trip.distance).0;
        let ahead = |meters: f64| trip.way.at(outlook.network, trip.distance + meters);
        let pace = limbs::Pace { target: self.target, cornering: self.manners.cornering * outlook.grip.min(1.0) };
        self.limbs.work(vehicle, motion, handling, &ahead, pace, seconds)
    }

    fn think(&mut self, outlook: &Outlook, handling: &Handling) {
        let Outlook { network, own, .. } = *outlook;
        let goal = outlook.goal.map(|it| it.0);
        let is_lost = |trip: &Trip| trip.way.at(network, trip.distance).position.distance(own.position) > LOST;
        if self.trip.as_ref().is_none_or(|trip| trip.goal != goal || is_lost(trip) && lane_under(outlook).is_some()) {
            self.trip = self.set_out(outlook, handling);
        }
        let Some(mut trip) = self.trip.take() else { return };
        self.lay_way(&mut trip, network);
        let waits_to_change = mind_the_change(&mut trip, outlook);
        self.signal = signal(&trip, outlook).filter(|_| self.manners.is_careful);

        let grip = if self.manners.is_careful { outlook.grip.min(1.0) } else { 1.0 };
        let Manners { cornering, braking, .. } = self.manners;
        let manners = Manners { cornering: cornering * grip, braking: braking * grip.sqrt(), ..self.manners };
        let way = trip.way.clone();
        let sight = Foresight::new(network, &way, trip.distance, own, manners);
        let mut free = sight.for_limits().min(sight.for_bends()).min(outlook.cap);
        self.pull += (own.acceleration - self.pull) * THINKING / 3.0;
        if let Some((start, least)) = sight.steep_bank().filter(|_| trip.gave_up.is_none()) {
            let is_hopeless = least.is_infinite() || own.kind != UserKind::Car;
            if !is_hopeless {
                free = free.max((1.1 * least).min(sight.for_bends_before(start)));
            }
            let is_last_chance = !sight.can_stop(start - 10.0, 3.0) && sight.can_stop(start, 4.0);
            let gain = 2.0 * self.pull.min(1.0) * sight.room_to(start);
            let is_too_slow = is_last_chance && own.speed * own.speed + gain < least * least;
            trip.gave_up = (is_too_slow || is_hopeless).then_some(start);
        }
        let arrival =
            trip.arrival.filter(|_| outlook.goal.is_some_and(|it| it.1)).map(|it| it + 0.5 * own.size.x + 0.6);
        let crossing =
            (outlook.hold)(&way, trip.distance, own).filter(|&it| manners.is_careful && sight.can_stop(it, 4.0));
        let lines =
            [sight.red_light(outlook.time), crossing, arrival, trip.gave_up, waits_to_change, Some(way.end() - END)];
        let free = lines.into_iter().flatten().map(|line| sight.for_a_stop(line)).fold(free, f64::min);
        let free = if manners.is_careful { free.min(heed_signs(&mut trip, &sight, outlook)) } else { free };

        // What was not foreseen takes a moment to sink in.
        let behind = sight.for_users(outlook.users);
        let is_alarming = behind < own.speed + if self.alarmed_for > 0.0 { 0.5 } else { -0.3 };
        self.alarmed_for = if is_alarming { self.alarmed_for + THINKING } else { 0.0 };
        let is_startled = is_alarming && self.alarmed_for < manners.reaction && own.speed > 3.0;
        self.target = free.min(if is_startled { self.target } else { behind });
        self.trip = Some(trip);
    }

    fn set_out(&mut self, outlook: &Outlook, handling: &Handling) -> Option<Trip> {
        let Outlook { network, own, .. } = *outlook;
        let tightest = libm::tan(handling.max_steer_angle.min(1.2)) / handling.wheelbase;
        let atlas = self.atlas.get_or_insert_with(|| Arc::new(Atlas::new(network, tightest))).clone();
        let nearest = || network.nearest_lane(own.position.xy(), |it| it.is_open_road());
        let (here, goal) = (lane_under(outlook).or_else(nearest)?, outlook.goal.map(|it| it.0));
        let route = goal.and_then(|goal| network.route(here, goal));
        let arrival = route.as_ref().map(Way::end);
        let mut way = route.unwrap_or_else(|| Way::from_iter([]));
        let last = arrival.map_or(here, |arrival| way.point(arrival));
        let (leg, upcoming) = atlas.choose(network, last, || self.whim.unit());
        way.push(leg);
        Some(Trip {
            way: Arc::new(way),
            distance: 0.0,
            upcoming,
            goal,
            arrival,
            served: f64::NEG_INFINITY,
            gave_up: None,
        })
    }

    fn lay_way(&mut self, trip: &mut Trip, network: &Network) {
        let Some(atlas) = &self.atlas else { return };
        let is_short =
            |way: &Way, distance: f64| way.end() < distance + 1.2 * Horizon::REACH && way.legs().len() < 1000;
        while let Some(lane) = trip.upcoming.filter(|_| is_short(&trip.way, trip.distance)) {
            let (leg, way);
            (leg, trip.upcoming) = atlas.choose(network, LanePoint { lane, along: 0.0 }, || self.whim.unit());
            way = Arc::make_mut(&mut trip.way);
            way.forget_before(trip.distance - 20.0);
            way.push(leg);
        }
    }
}

fn lane_under(outlook: &Outlook) -> Option<LanePoint> {
    outlook.network.lane_at(outlook.own.position, outlook.own.direction, StripKind::Driving)
}

/// The speed for the next stop or yield line.
fn heed_signs(trip: &mut Trip, sight: &Foresight, outlook: &Outlook) -> f64 {
    let mut lines = trip.way.controls(outlook.network, trip.distance.max(trip.served + 0.01));
    match lines.find(|it| !matches!(it.1, Rule::Signal(_))) {
        Some((line, Rule::Stop)) => {
            if outlook.own.speed < 0.1 && sight.room_to(line) < 2.0 {
                trip.served = line;
            }
            sight.for_a_stop(line)
        }
        Some((line, _)) => sight.for_passing(line, YIELDING),
        None => f64::INFINITY,
    }
}

/// Puts a change of lane off while someone is beside it. Gives where to wait, once there is no more room for that.
fn mind_the_change(trip: &mut Trip, outlook: &Outlook) -> Option<f64> {
    /// m: how far a change is put off at a time, and the least that one needs.
    const DELAY: f64 = 4.0;
    const LEAST: f64 = 14.0;
    let Outlook { network, own, .. } = *outlook;
    let mut coming =
        trip.way.legs_from(trip.distance).iter().take_while(|it| it.0 < trip.distance + DELAY + 0.5 * own.size.x);
    let &(start, leg) = coming.find(|(start, leg)| leg.out_of.is_some() && *start >= trip.distance)?;
    let lane = network.lane(leg.lane).at(leg.from);
    let is_beside = |user: &User| {
        let apart = (user.position - own.position).xy();
        let (ahead, closing) = (lane.direction.dot(apart), user.speed - own.speed);
        let room = 0.5 * (own.size.x + user.size.x) + 1.5 + 3.0 * (-closing * ahead.signum()).max(0.0);
        let aside = lane.direction.perp_dot((user.position - lane.position).xy()).abs();
        user.id != own.id && ahead.abs() < room && aside < 0.6 * lane.width && user.direction.dot(lane.direction) > 0.5
    };
    if !outlook.users.iter().any(is_beside) {
        return None;
    }
    let spare = leg.to - leg.from - LEAST;
    if spare > DELAY {
        Arc::make_mut(&mut trip.way).put_off_change(network, start, DELAY);
    }
    Some(start + spare.max(0.0) + 0.5 * own.size.x)
}

fn signal(trip: &Trip, outlook: &Outlook) -> Option<Side> {
    let (network, speed) = (outlook.network, outlook.own.speed);
    let reach = trip.distance + (SIGNALING.0 * speed).max(SIGNALING.1);
    trip.way.legs_from(trip.distance).iter().take_while(|it| it.0 < reach).find_map(|&(start, leg)| {
        match (network.lane(leg.lane).turn, leg.out_of) {
            (Turn::Left, _) => Some(Side::Left),
            (Turn::Right, _) => Some(Side::Right),
            (Turn::Back, _) => Some(network.side.other()),
            (_, Some(old)) if trip.distance < start + SIGNALING.0 * speed + 5.0 => {
                let mut leftward = std::iter::successors(Some(old), |&id| network.lane(id).left);
                Some(if leftward.any(|id| id == leg.lane) { Side::Left } else { Side::Right })
            }
            _ => None,
        }
    })
}
