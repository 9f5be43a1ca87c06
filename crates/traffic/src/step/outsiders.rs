//! How traffic sees those who are not of it. They hold no tickets and keep to no lane, so it goes by their outlines.

use super::Step;
use super::tickets::CRAWL;
use crate::atlas::{Crosswalk, Other};
use crate::census::{Entry, Role};
use crate::driver::can_stop;
use crate::outline::Outline;
use crate::vehicle::Vehicle;
use glam::{DVec2, Vec3Swizzles};
use skidpad_road::{Aspect, Side, StripKind, User, UserKind};

/// What is this much higher or lower is on another level, m.
const LEVEL: f64 = 3.0;
/// An outsider is expected on the lanes that it could reach in this time, s.
const FORESIGHT: f64 = 9.0;
/// A person this near to the curb is about to cross, m.
const AT_CURB: f64 = 1.8;

/// What outsiders ask of a vehicle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sight {
    /// The IDM's term for the worst of those ahead, and the acceleration that stops it for a crossing, m/s².
    pub crowding: f64,
    pub slowing: f64,
    /// Where its front would touch one that stands or crawls.
    pub blocked_at: f64,
    /// The side on which to get around one that stands just ahead.
    pub detour: Option<Side>,
}

/// How far a vehicle can go before it meets an outsider, and that one's speed along its path.
struct Meeting {
    gap: f64,
    speed: f64,
    is_foreseen: bool,
}

impl Step<'_> {
    pub(super) fn count_outsiders(&mut self) {
        let atlas = self.atlas;
        for (who, user) in self.outsiders.iter().enumerate() {
            if user.kind == UserKind::Pedestrian {
                atlas.crosswalks.iter().for_each(|it| self.halt_for(user, it));
                continue;
            }
            let within = |kind| {
                let point = atlas.network.lane_at(user.position, user.direction, kind)?;
                let station = atlas.network.lane(point.lane).at(point.along);
                (station.position.xy().distance(user.position.xy()) < 0.5 * (station.width + user.size.y))
                    .then_some(point)
            };
            let bike_lane = || within(StripKind::Biking).filter(|_| user.kind == UserKind::Bicyclist);
            let Some(point) = within(StripKind::Driving).or_else(bike_lane) else { continue };
            let (speed, length) = (user.speed.max(0.0), user.size.x);
            let (mut found, mut index) = (vec![(point.lane, point.along + 0.5 * length)], 0);
            while let Some(&(lane, front)) = found.get(index).filter(|_| index < 48) {
                self.census.add(lane, Entry { front, length, speed, who, role: Role::Outsider });
                let track = atlas.track(lane);
                if track.length - front < 25.0 + FORESIGHT * speed {
                    found.extend(track.next.iter().map(|&next| (next, front - track.length)));
                }
                index += 1;
            }
        }
    }

    /// Stops the lanes that a person on a crossing, or at its curb and facing it, has yet to pass.
    fn halt_for(&mut self, person: &User, crosswalk: &Crosswalk) {
        let local = crosswalk.outline().local(person.position.xy());
        let (along, [near, far]) = (local.x + 0.5 * crosswalk.length, crosswalk.curbs);
        let is_at_it = local.y.abs() < crosswalk.half_width + 0.5 && (near - AT_CURB..far + AT_CURB).contains(&along);
        if !is_at_it || (crosswalk.at(along).z - person.position.z).abs() > LEVEL {
            return;
        }
        let is_green =
            |id: skidpad_road::SignalId| self.atlas.network.signals[id.0].timing.at(self.time).0 == Aspect::Green;
        let is_on_road = (near..far).contains(&along);
        if !is_on_road && !crosswalk.signal.is_none_or(is_green) {
            return;
        }
        let heading = crosswalk.direction.dot(person.direction) * if person.speed < -0.2 { -1.0 } else { 1.0 };
        for conflict in &crosswalk.conflicts {
            let Other::Lane(lane, girth) = conflict.other else { continue };
            let is_to_come = match heading {
                0.4.. => along < conflict.own[1] + 0.8,
                ..-0.4 => along > conflict.own[0] - 0.8,
                _ => is_on_road && (conflict.own[0] - 2.0..conflict.own[1] + 2.0).contains(&along),
            };
            if is_to_come {
                self.census.halts.push((lane, girth, conflict.theirs[0] - 1.0));
            }
        }
    }

    pub(super) fn look(&self, index: usize, vehicle: &Vehicle) -> Sight {
        let mut sight = Sight { crowding: 0.0, slowing: f64::INFINITY, blocked_at: f64::INFINITY, detour: None };
        if self.outsiders.is_empty() {
            return sight;
        }
        let (driver, manner, speed) = (&self.drivers[index], self.manner(index), vehicle.speed);
        let reach = (manner.notice(speed) + 30.0).min(vehicle.plan.end - vehicle.front);
        let nose = vehicle.station(self.atlas, driver.build, vehicle.front).position.xy();
        for user in self.outsiders.iter().filter(|it| it.position.xy().distance(nose) < reach + it.size.x + 25.0) {
            let Some(Meeting { mut gap, speed: along, is_foreseen }) = self.meet(index, vehicle, user, reach) else {
                continue;
            };
            if !is_foreseen && along < CRAWL {
                sight.blocked_at = sight.blocked_at.min(vehicle.front + gap);
            }
            // Behind one that is coming to rest it leaves room to pull out, unless both just wait at a line.
            if let Some(side) = self.way_around(index, vehicle, gap).filter(|_| !is_foreseen && along.abs() < 8.0) {
                let room = 0.8 * driver.build.shortest_change() + 2.0;
                let left = gap + along.max(0.0) * along / 8.0 - room;
                if user.speed.abs() < 0.5 || user.acceleration < -0.5 {
                    sight.slowing = sight.slowing.min(manner.slowing(speed, left, 0.0).max(-2.0 * manner.braking));
                }
                if user.speed.abs() < 0.5 && vehicle.standing > 2.0 && (-4.0..1.0).contains(&left) {
                    sight.detour = Some(side);
                }
            }
            if along < -0.5 {
                gap *= (speed + 1.0) / (speed + 1.0 - along);
            }
            sight.crowding = sight.crowding.min(manner.crowding(speed, gap, along.max(0.0)));
        }
        for &(lane, girth, along) in &self.census.halts {
            let Some(leg) = vehicle.plan.legs.iter().find(|leg| leg.lane == lane && girth == driver.build.girth())
            else {
                continue;
            };
            let distance = leg.start + along - vehicle.front;
            if can_stop(speed, distance + 0.8, 0.8 * self.weather.braking) {
                sight.slowing = sight.slowing.min(manner.slowing(speed, distance, 0.0));
            }
        }
        sight
    }

    /// A side with a lane in which to pass something so far ahead.
    fn way_around(&self, index: usize, vehicle: &Vehicle, gap: f64) -> Option<Side> {
        let (track, curb) = (self.atlas.track(vehicle.plan.leg_at(vehicle.front + gap).lane), self.atlas.network.side);
        let is_open = |side: &Side| {
            track.beside[*side as usize].is_some_and(|it| self.atlas.track(it).admits(self.drivers[index].build))
        };
        let gate = vehicle
            .plan
            .granted
            .iter()
            .find(|it| it.end > vehicle.front + gap)
            .map_or(vehicle.plan.limit(), |it| it.gate);
        let is_changing = vehicle.change.is_some_and(|it| it.to > vehicle.front + gap - 10.0);
        [curb.other(), curb].into_iter().find(is_open).filter(|_| !is_changing && gate > vehicle.front + gap + 35.0)
    }

    /// Moves the vehicle's own outline along its path until that touches the outsider's.
    fn meet(&self, index: usize, vehicle: &Vehicle, user: &User, reach: f64) -> Option<Meeting> {
        let driver = &self.drivers[index];
        let middle =
            |ahead: f64| vehicle.station(self.atlas, driver.build, vehicle.front - 0.5 * driver.size.x + ahead);
        let mut other = Outline::of(user);
        other.half += if matches!(user.kind, UserKind::Pedestrian | UserKind::Bicyclist) { 0.3 } else { 0.15 };
        let touches = |ahead: f64| vehicle.outline(self.atlas, driver, vehicle.front + ahead).overlaps(&other);
        let radius = 0.6 * driver.size.xy().length();
        let (mut ahead, mut nearest) = (0.0, (f64::INFINITY, 0.0));
        while ahead < reach {
            let station = middle(ahead);
            let distance = other.distance(station.position.xy());
            if (station.position.z - user.position.z).abs() < LEVEL {
                nearest = if distance < nearest.0 { (distance, ahead) } else { nearest };
                if distance < radius && touches(ahead) {
                    if ahead == 0.0 && station.direction.dot(other.center - station.position.xy()) < 0.0 {
                        return None;
                    }
                    let halve = |[free, hit]: [f64; 2], _| {
                        if touches(free.midpoint(hit)) { [free, free.midpoint(hit)] } else { [free.midpoint(hit), hit] }
                    };
                    let gap = (0..6).fold([(ahead - 0.7).max(0.0), ahead], halve)[0];
                    let facing = middle(gap + 0.5 * (driver.size.x + user.size.x)).direction.dot(user.direction);
                    return Some(Meeting { gap, speed: user.speed * facing, is_foreseen: false });
                }
            }
            ahead += (distance - radius).max(0.0) + 0.7;
        }
        if user.speed.abs() < 0.5 || nearest.0 > 5.0 + 2.5 * user.speed.abs() {
            return None;
        }
        let closer = |ahead: f64, _| {
            let station = middle(ahead);
            (ahead + station.direction.dot(other.center - station.position.xy())).clamp(0.0, reach.max(0.0))
        };
        let ahead = (0..3).fold(nearest.1, closer);
        let station = middle(ahead);
        let own = Outline { center: station.position.xy(), direction: station.direction, half: 0.5 * driver.size.xy() };
        foresee(&own, ahead, vehicle.speed, user, &other)
    }

    /// Whether an outsider on wheels stands on a crossing, or is about to drive over it.
    pub(super) fn is_endangered(&self, crosswalk: &Crosswalk) -> bool {
        let area = Outline {
            half: DVec2::new(0.5 * (crosswalk.curbs[1] - crosswalk.curbs[0]), crosswalk.half_width - 0.3),
            ..crosswalk.outline()
        };
        let is_level = |it: &&User| (it.position.z - crosswalk.at(0.0).z).abs() < LEVEL + 0.3 * it.speed.abs();
        self.outsiders.iter().filter(|it| it.kind != UserKind::Pedestrian).filter(is_level).any(|user| {
            let stopping = user.speed * user.speed / (-2.0 * user.acceleration).max(1e-3);
            let (outline, ahead) = (Outline::of(user), (4.5 * user.speed).min(stopping));
            let center = outline.center + 0.5 * ahead * outline.direction;
            Outline { center, half: outline.half + DVec2::new(0.5 * ahead.abs(), 0.0), ..outline }.overlaps(&area)
        })
    }
}

/// Whether one who moves toward a vehicle's path will be on it in time to matter. `own` is the vehicle's outline
/// `ahead` meters on, abreast of the other. Measuring from there keeps a bend from looking like a swerve.
fn foresee(own: &Outline, ahead: f64, speed: f64, user: &User, other: &Outline) -> Option<Meeting> {
    let (place, velocity) = (own.local(other.center), user.speed * user.direction);
    let (along, approach) = (own.direction.dot(velocity), -place.y.signum() * own.direction.perp_dot(velocity));
    let half = own.half.y + other.reach(own.direction.perp());
    let gap = ahead + place.x - own.half.x - other.reach(own.direction);
    let (entering, leaving) = ((place.y.abs() - half) / approach, (place.y.abs() + half) / approach);
    let is_alongside = along.abs() > 0.85 * user.speed.abs();
    let stops_short = user.speed + 0.5 * user.acceleration * entering < 0.5 * user.speed && user.speed > 0.0;
    let is_gone_first = !is_alongside && gap > speed * (leaving + 1.0);
    let comes_after = gap + 2.0 * (own.half.x + other.half.x) < (speed - along) * entering;
    let matters = approach > 0.3 && entering < if is_alongside { 1.2 } else { 2.2 } && gap > 0.0 && place.x.abs() < 5.0;
    (matters && !stops_short && !is_gone_first && !comes_after).then_some(Meeting {
        gap,
        speed: along,
        is_foreseen: true,
    })
}
