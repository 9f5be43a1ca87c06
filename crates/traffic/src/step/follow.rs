//! How fast a vehicle goes: by the road, those ahead, its tickets and the signals.

use super::Step;
use super::outsiders::Sight;
use crate::atlas::Pace;
use crate::census::{Entry, Role};
use crate::driver::{Manner, can_stop, safe_speed};
use crate::plan::{Wait, Whom};
use crate::vehicle::Vehicle;
use skidpad_road::Rule;

/// Nobody comes nearer than this to the one ahead, m.
pub(super) const LEAST_GAP: f64 = 1.0;
/// The most that one brakes to let someone in, m/s².
const COURTESY: f64 = 3.0;
/// A change of lane takes at least this long, s.
const QUICKEST_CHANGE: f64 = 2.5;

#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    /// What the driver would like, m/s².
    pub acceleration: f64,
    /// What rules out touching any other member, m/s. It seldom binds.
    pub safe_speed: f64,
}

impl Choice {
    const NEVER: Self = Self { acceleration: f64::NEG_INFINITY, safe_speed: 0.0 };

    #[inline]
    fn heed(&mut self, other: Self) {
        self.acceleration = self.acceleration.min(other.acceleration);
        self.safe_speed = self.safe_speed.min(other.safe_speed);
    }

    #[inline]
    fn stop(manner: &Manner, speed: f64, distance: f64) -> Self {
        Self { acceleration: manner.slowing(speed, distance, 0.0), safe_speed: safe_speed(distance, 0.0) }
    }
}

impl Step<'_> {
    pub(super) fn follow(&self, index: usize, vehicle: &Vehicle, sight: &Sight) -> Choice {
        let (manner, speed, front) = (self.manner(index), vehicle.speed, vehicle.front);
        let notice = manner.notice(speed);
        let (wish, slowing) = self.pace(index, vehicle, &manner, notice);
        let free = manner.free(speed, wish);
        let acceleration = (free + sight.crowding).min(slowing).min(sight.slowing);
        let mut choice = Choice { acceleration, safe_speed: f64::INFINITY };

        self.follow_leaders(index, vehicle, &manner, free, &mut choice);
        if vehicle.plan.limit() - front < notice {
            choice.heed(Choice::stop(&manner, speed, vehicle.plan.limit() - front));
        }
        for &(at, rule) in vehicle.plan.granted.iter().flat_map(|it| &it.lines) {
            let must_stop = match rule {
                Rule::Signal(id) => self.stops_for(id, speed, at - front),
                Rule::Stop => at > vehicle.halted && at > front - 0.5,
                Rule::Yield => false,
            };
            if must_stop {
                choice.heed(Choice::stop(&manner, speed, at - front));
            }
        }
        for wait in &vehicle.plan.waits {
            self.wait(wait, vehicle, &manner, free).inspect(|&it| choice.heed(it));
        }
        choice
    }

    /// The speed that a driver likes on a stretch, m/s.
    #[inline]
    pub(super) fn wish(&self, index: usize, pace: &Pace) -> f64 {
        let (driver, weather) = (&self.drivers[index], &self.weather);
        let straight = (pace.limit * driver.eagerness).min(driver.top_speed) * weather.pace;
        straight.min(pace.bend * weather.bend).min(weather.top_speed)
    }

    /// The speed that it likes where it is, and the acceleration with which it meets the limits and bends ahead.
    fn pace(&self, index: usize, vehicle: &Vehicle, manner: &Manner, notice: f64) -> (f64, f64) {
        let middle = vehicle.front - 0.5 * self.drivers[index].size.x;
        let mut wish = vehicle.change.map_or(f64::INFINITY, |it| (it.to - it.from) / QUICKEST_CHANGE);
        let mut slowing = f64::INFINITY;
        for leg in &vehicle.plan.legs[vehicle.plan.index_at(middle)..] {
            let paces = &self.atlas.track(leg.lane).paces;
            for pace in &paces[paces.partition_point(|it| it.from <= middle - leg.start).saturating_sub(1)..] {
                match leg.start + pace.from - vehicle.front {
                    ..=0.0 => wish = wish.min(self.wish(index, pace)),
                    distance if distance > notice => return (wish, slowing),
                    distance => slowing = slowing.min(manner.slowing(vehicle.speed, distance, self.wish(index, pace))),
                }
            }
        }
        (wish, slowing)
    }

    /// The nearest on each lane ahead, since a leader that turns off would hide one that stands.
    fn follow_leaders(&self, index: usize, vehicle: &Vehicle, manner: &Manner, free: f64, choice: &mut Choice) {
        let (speed, front) = (vehicle.speed, vehicle.front);
        let mut scan = |lane, along: f64, within: f64, manner: &Manner| {
            for entry in self.census.around(lane, along.max(0.0)).1.iter().filter(|it| !it.is(index)) {
                // What has yet to come onto a lane ahead is on a lane before it, or is waited for by its ticket.
                let gap = if along < 0.0 { entry.rear().max(0.0) } else { entry.rear() } - along;
                if gap > within {
                    break;
                }
                let acceleration = free + manner.crowding(speed, gap, entry.speed);
                match entry.role {
                    Role::Own | Role::Leaving => {
                        choice.heed(Choice { acceleration, safe_speed: safe_speed(gap - LEAST_GAP, entry.speed) });
                    }
                    Role::Begging if self.lets_in(vehicle, entry, gap) => {
                        choice.acceleration = choice.acceleration.min(acceleration.max(-COURTESY));
                    }
                    Role::Begging | Role::Outsider => {}
                }
                if entry.role == Role::Own {
                    break;
                }
            }
        };
        let within = 2.0 * manner.notice(speed) + 30.0;
        for leg in vehicle.plan.legs[vehicle.plan.index_at(front)..].iter().take_while(|leg| leg.start < front + within)
        {
            scan(leg.lane, front - leg.start, within, manner);
        }
        if let Some(change) = vehicle.change {
            let (length, brisk) = (self.drivers[index].size.x, Manner { headway: 0.4 * manner.headway, ..*manner });
            for (lane, along) in vehicle.old_lanes(self.atlas, length) {
                scan(lane, along, change.finish(length) - front + LEAST_GAP, &brisk);
            }
        }
    }

    /// Whether it leaves a gap for one that asks. One with a ticket must not stop, and fast traffic need not at once.
    pub(super) fn lets_in(&self, vehicle: &Vehicle, beggar: &Entry, gap: f64) -> bool {
        let closing = (vehicle.speed - beggar.speed).max(0.0);
        vehicle.plan.granted.last().is_none_or(|it| it.end < vehicle.front + gap - 20.0 || it.end < vehicle.front)
            && gap > 1.5
            && can_stop(closing, gap - 1.4, COURTESY.min(0.6 * self.weather.braking))
            && (closing < 8.0 || self.state.vehicles[beggar.who].standing > 10.0)
    }

    /// None once the other has gone by.
    fn wait(&self, wait: &Wait, vehicle: &Vehicle, manner: &Manner, free: f64) -> Option<Choice> {
        let distance = wait.at - vehicle.front;
        let stop = Choice::stop(manner, vehicle.speed, distance);
        let index = match wait.whom {
            Whom::Vehicle(index) => index,
            Whom::Walker(index) => {
                let walker = &self.state.walkers[index];
                return (walker.ticket == wait.ticket && walker.progress(self.atlas) < wait.until).then_some(stop);
            }
        };
        let other = &self.state.vehicles[index];
        let rear = other.front - self.drivers[index].size.x;
        if rear >= wait.until || other.plan.granted.iter().all(|it| it.ticket != wait.ticket) {
            return None;
        }
        let Some(gap) = wait.shift.map(|shift| rear + shift - vehicle.front).filter(|&gap| gap > -0.05) else {
            return Some(stop);
        };
        // Either will do: to stop short of the zone, or to follow the other through it.
        let stop = if distance > -0.05 { stop } else { Choice::NEVER };
        Some(Choice {
            acceleration: stop.acceleration.max(free + manner.crowding(vehicle.speed, gap + 1.7, other.speed)),
            safe_speed: stop.safe_speed.max(safe_speed(gap, other.speed)),
        })
    }
}
