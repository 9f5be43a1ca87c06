//! How fast a driver may go on a way, for what lies ahead on it.

use super::limbs::EASING;
use glam::{DVec2, Vec3Swizzles};
use skidpad_road::{Aspect, Network, Rule, Station, User, UserKind, Way};
use skidpad_spec::unit::GRAVITY;

/// Between the points that it looks at, m.
const STEP: f64 = 1.5;
/// It slows for bends and lines this much earlier than it must, s.
const EARLY: f64 = 0.9;
/// It stands this far behind someone, and this far short of a line, m.
const GAP: f64 = 2.0;
const SHORT: f64 = 0.6;
/// It passes vehicles and people no nearer than this, m.
const BERTH: [f64; 2] = [0.2, 0.5];
/// It stops for amber if that takes no more than this, and for red, m/s².
const AMBER_BRAKING: f64 = 3.0;
const RED_BRAKING: f64 = 6.0;
/// The most of its weight that it lets a banked road pull it sideways with.
const MOST_SIDE_PULL: f64 = 0.35;
/// It speeds up for a bank to no more than this, m/s, and without speed takes none steeper than this, rad.
const FASTEST_BANK: f64 = 45.0;
const STEEPEST_BANK: f64 = 0.55;

/// A driver's habits on the road.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Manners {
    /// It goes no faster, m/s.
    pub speed: f64,
    /// Its speed over the limit.
    pub haste: f64,
    /// m/s², on a dry road.
    pub cornering: f64,
    pub braking: f64,
    /// Behind a vehicle, s.
    pub headway: f64,
    /// From seeing a danger to acting on it, s.
    pub reaction: f64,
    /// It heeds signs, gives way, allows for the weather and sees people coming.
    pub is_careful: bool,
}

impl Manners {
    pub const CAREFUL: Self =
        Self { speed: 36.0, haste: 0.97, cornering: 2.0, braking: 1.5, headway: 1.6, reaction: 0.7, is_careful: true };
    pub const RECKLESS: Self =
        Self { speed: 60.0, haste: 1.5, cornering: 5.5, braking: 5.0, headway: 0.5, reaction: 0.7, is_careful: false };
}

/// One look ahead from `distance` on a way, by someone who is `own`.
pub struct Foresight<'a> {
    network: &'a Network,
    way: &'a Way,
    distance: f64,
    own: &'a User,
    manners: Manners,
    /// `STEP` apart, from `distance` on.
    stations: Vec<Station>,
}

impl<'a> Foresight<'a> {
    pub fn new(network: &'a Network, way: &'a Way, distance: f64, own: &'a User, manners: Manners) -> Self {
        let speed = own.speed.max(0.0) + 3.0;
        let reach = (speed * (0.5 * speed / manners.braking + manners.headway + EARLY) + 15.0).min(900.0);
        let count = (reach.min(way.end() - distance) / STEP) as usize + 1;
        let stations = (0..count).map(|index| way.at(network, distance + index as f64 * STEP)).collect();
        Self { network, way, distance, own, manners, stations }
    }

    /// The speed from which it can slow to `last` within `room`, starting after `delay` (Gipps, 1981).
    fn able(&self, last: f64, room: f64, delay: f64) -> f64 {
        let lost = self.manners.braking * delay;
        (lost * lost + last * last + 2.0 * self.manners.braking * room).max(0.0).sqrt() - lost
    }

    /// Someone who is already faster than `able` brakes as hard as getting down to `last` within `room` takes, and no harder.
    fn measured(&self, able: f64, last: f64, room: f64) -> f64 {
        /// Brakes take a moment to bite.
        const MARGIN: f64 = 1.4;
        let speed = self.own.speed;
        let needed = MARGIN * (speed * speed - last * last).max(0.0) / (2.0 * (room - 0.2 * speed).max(1e-3));
        able.max(0.0).max(speed - needed.max(self.manners.braking) * EASING)
    }

    /// To stand with its front at a distance of the way.
    pub fn for_a_stop(&self, line: f64) -> f64 {
        let room = self.room_to(line) - SHORT;
        self.measured(self.able(0.0, room, EARLY), 0.0, room)
    }

    /// To pass a distance of the way no faster than `speed`.
    pub fn for_passing(&self, line: f64, speed: f64) -> f64 {
        let room = self.room_to(line);
        self.measured(self.able(speed, room, EARLY).max(speed), speed, room.max(3.0))
    }

    pub fn room_to(&self, line: f64) -> f64 {
        line - self.distance - 0.5 * self.own.size.x
    }

    /// Whether braking at this rate, m/s², stops it by that line.
    pub fn can_stop(&self, line: f64, braking: f64) -> bool {
        self.own.speed * self.own.speed <= 2.0 * braking * (self.room_to(line) + SHORT)
    }

    pub fn for_limits(&self) -> f64 {
        let at = |index: usize| {
            let point = self.way.point(self.distance + index as f64 * STEP);
            let pace = self.manners.haste * self.network.lane(point.lane).pace(point.along);
            self.able(pace, (index as f64 - 1.0) * STEP, EARLY).max(pace)
        };
        self.measured((0..self.stations.len()).map(at).fold(self.manners.speed, f64::min), 0.0, f64::INFINITY)
    }

    pub fn for_bends(&self) -> f64 {
        self.for_bends_before(f64::INFINITY)
    }

    pub fn for_bends_before(&self, line: f64) -> f64 {
        let count = ((line - self.distance) / STEP) as usize;
        let at = |(index, station): (usize, &Station)| {
            let fastest = turning_speed(station, self.manners.cornering / GRAVITY).max(1.5);
            self.able(fastest, index as f64 * STEP - 0.5 * self.own.size.x, EARLY).max(fastest)
        };
        self.stations.iter().take(count).enumerate().map(at).fold(f64::INFINITY, f64::min)
    }

    /// Where a bank begins that is too steep to crawl on, and the least speed for the steepest of it. That is infinite
    /// if no speed will do.
    pub fn steep_bank(&self) -> Option<(f64, f64)> {
        const SIGHT: f64 = 800.0;
        const SPACING: f64 = 10.0;
        let distances = (0..(SIGHT / SPACING) as u32).map(|index| self.distance + f64::from(index) * SPACING);
        let stations = distances.map(|distance| (distance - SPACING, self.way.at(self.network, distance)));
        let steep = stations.filter(|it| it.1.bank.abs() > MOST_SIDE_PULL);
        let (start, steepest) =
            steep.reduce(|all, it| if it.1.bank.abs() > all.1.bank.abs() { (all.0, it.1) } else { all })?;
        let least = turning_speed(&steepest, -MOST_SIDE_PULL);
        match least < FASTEST_BANK && steepest.bank * steepest.curvature < 0.0 {
            true => Some((start, least)),
            // Speed is no help without a bend that leans into it.
            false => (steepest.bank.abs() > STEEPEST_BANK).then_some((start, f64::INFINITY)),
        }
    }

    /// The nearest line at which a signal stops it.
    pub fn red_light(&self, time: f64) -> Option<f64> {
        let lines = self.way.controls(self.network, self.distance);
        let mut near = lines.take_while(|it| it.0 < self.distance + STEP * self.stations.len() as f64);
        let stops = |&(line, rule): &(f64, Rule)| {
            let Rule::Signal(id) = rule else { return false };
            match self.network.signals[id.0].timing.at(time).0 {
                Aspect::Green => false,
                Aspect::Amber => self.manners.is_careful && self.can_stop(line, AMBER_BRAKING),
                Aspect::Red => self.can_stop(line, RED_BRAKING),
            }
        };
        near.find(stops).map(|it| it.0)
    }

    /// For whoever is on its way, or about to be.
    pub fn for_users(&self, users: &[User]) -> f64 {
        let reach = STEP * self.stations.len() as f64 + 20.0;
        let is_near = |it: &&User| it.id != self.own.id && it.position.distance(self.own.position) < reach;
        users.iter().filter(is_near).map(|user| self.for_user(user)).fold(f64::INFINITY, f64::min)
    }

    fn for_user(&self, user: &User) -> f64 {
        let is_walker = user.kind == UserKind::Pedestrian;
        let crosses = is_walker || user.direction.dot(self.own.direction).abs() < 0.6;
        let seconds = if self.manners.is_careful && crosses && user.speed > 0.3 { 2.0 } else { 0.0 };
        // Its outline, drawn out over where it will be, and grown by the driver's own half width.
        let berth = 0.5 * self.own.size.y + BERTH[usize::from(is_walker)];
        let middle = user.position.xy() + user.direction * 0.5 * seconds * user.speed;
        let half = 0.5 * (user.size.xy() + DVec2::X * seconds * user.speed) + berth;
        let meets = |station: &Station| {
            let apart = station.position.xy() - middle;
            let local = DVec2::new(user.direction.dot(apart), user.direction.perp_dot(apart));
            local.abs().cmplt(half).all() && (station.position.z - user.position.z).abs() < 3.0
        };
        let is_ahead = (user.position - self.own.position).xy().dot(self.own.direction) > 0.3 * self.own.size.x;
        let Some(index) = self.stations.iter().position(meets).filter(|&index| is_ahead || index > 4) else {
            return f64::INFINITY;
        };
        // Stations move with the driver, so the edge is sought between them.
        let mut edge = [index.saturating_sub(1), index].map(|index| self.distance + index as f64 * STEP);
        for _ in 0..5 {
            let middle = edge[0].midpoint(edge[1]);
            edge[usize::from(meets(&self.way.at(self.network, middle)))] = middle;
        }
        let along = (user.speed * user.direction.dot(self.stations[index].direction)).max(0.0);
        let along = if along < 0.7 * user.speed { 0.0 } else { along };
        // One that brakes hard stands sooner than the driver's own braking would have it.
        let slowing = (-user.acceleration).max(self.manners.braking);
        let (coming, room) = (along * (self.manners.braking / slowing).sqrt(), self.room_to(edge[0] + berth) - GAP);
        let able = self.able(coming, room, self.manners.headway);
        match -user.acceleration > self.manners.braking {
            true => self.measured(able, 0.0, room + 0.5 * along * along / slowing),
            false => self.measured(able, along, room),
        }
    }
}

/// The speed at which the tires push toward the inside of the bend with this share of their load, m/s.
fn turning_speed(station: &Station, share: f64) -> f64 {
    // v²κ/g = (tan β + μ)/(1 − μ·tan β), with the bank β positive where it helps.
    let bank = if station.bank == 0.0 { 0.0 } else { libm::tan(-station.bank * station.curvature.signum()) };
    let turning = GRAVITY * (bank + share).max(0.3 * share).max(0.0) / (1.0 - share * bank).max(0.05);
    (turning / station.curvature.abs().max(1e-6)).sqrt()
}
