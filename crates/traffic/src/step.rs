//! One step of all traffic.
//!
//! Wherever two could touch, each needs a ticket, and the later ticket waits for the earlier. A ticket is given only to
//! one that will find room beyond, whatever those ahead do. So the earliest ticket never waits for anyone.

mod change;
mod cross;
mod enter;
mod follow;
mod outsiders;
mod priority;
mod room;
mod tickets;
mod walk;

pub(crate) use enter::{Near, choose_drivers};
pub(crate) use priority::MARGIN;

use crate::STEP;
use crate::atlas::{Atlas, Finish};
use crate::census::{Census, Entry, Role};
use crate::driver::{Driver, Manner, Weather};
use crate::plan::{Plan, Planner};
use crate::vehicle::{Presence, Vehicle};
use crate::walker::Walker;
use follow::Choice;
use skidpad_road::{Rule, User};
use skidpad_spec::Random;
use std::sync::Arc;

/// Acceleration rises no faster than this, m/s³.
const JERK: f64 = 6.0;
/// A stop at a stop sign lasts this long, s.
const FULL_STOP: f32 = 0.8;

/// All that changes.
#[derive(Clone, Debug, Default)]
pub(crate) struct State {
    pub vehicles: Vec<Vehicle>,
    pub walkers: Vec<Walker>,
    /// The last that was given out.
    pub ticket: u64,
    pub steps: u64,
    pub dice: Random,
    pub near: Arc<[Near; 3]>,
}

pub(crate) struct Step<'a> {
    pub atlas: &'a Atlas,
    /// Of the vehicles, and then of the walkers.
    pub drivers: &'a [Driver],
    pub state: &'a mut State,
    pub census: &'a mut Census,
    pub outsiders: &'a [User],
    pub time: f64,
    pub weather: Weather,
}

impl Step<'_> {
    pub fn run(&mut self) {
        if self.state.steps == 0 {
            // They were put on dry roads, since only a step is told the weather.
            let share = self.weather.pace.min(self.weather.bend).min((self.weather.braking / 5.0).sqrt());
            self.state.vehicles.iter_mut().for_each(|it| it.speed = (share * it.speed).min(self.weather.top_speed));
        }
        self.state.steps += 1;
        self.gather();
        self.count();
        self.walk();
        let choices = Vec::from_iter((0..self.state.vehicles.len()).map(|index| self.choose(index)));
        // From here on the census lags behind, so those who appear in a lane keep apart from each other.
        let mut newcomers = Vec::new();
        let choices = self.change_lanes(choices, &mut newcomers);
        self.enter(&newcomers);
        for (index, choice) in choices.into_iter().enumerate() {
            choice.inspect(|choice| self.advance(index, choice));
        }
    }

    fn manner(&self, index: usize) -> Manner {
        self.drivers[index].manner(&self.weather)
    }

    /// True at every so many steps, and at other steps for other members.
    fn is_turn_of(&self, index: usize, every: u64) -> bool {
        (self.state.steps + index as u64).is_multiple_of(every)
    }

    fn count(&mut self) {
        self.census.clear(self.atlas.tracks.len());
        for (who, (vehicle, driver)) in self.state.vehicles.iter().zip(self.drivers).enumerate() {
            let entry = |front, role| Entry { front, length: driver.size.x, speed: vehicle.speed, who, role };
            for leg in &vehicle.plan.legs {
                self.census.add(leg.lane, entry(vehicle.front - leg.start, Role::Own));
            }
            for (lane, front) in vehicle.old_lanes(self.atlas, driver.size.x) {
                self.census.add(lane, entry(front, Role::Leaving));
            }
            if let Some(side) = vehicle.begs() {
                let leg = vehicle.plan.leg_at(vehicle.front);
                if let Some(lane) = self.atlas.track(leg.lane).beside[side as usize] {
                    self.census
                        .add(lane, entry(self.atlas.across(leg.lane, vehicle.front - leg.start, lane), Role::Begging));
                }
            }
        }
        self.count_outsiders();
        let walkers = self.state.walkers.iter().enumerate().filter(|it| it.1.is_here());
        self.census.walkers.extend(walkers.map(|(index, it)| (it.position.x, index)));
        self.census.sort();
    }

    fn choose(&mut self, index: usize) -> Option<Choice> {
        let vehicle = Some(&self.state.vehicles[index]).filter(|it| it.is_here())?;
        let sight = self.look(index, vehicle);
        self.state.vehicles[index].detour = sight.detour;
        self.mind_tickets(index, sight.blocked_at);
        Some(self.follow(index, &self.state.vehicles[index], &sight))
    }

    /// Changes a vehicle's plan.
    fn replan(&self, index: usize, vehicle: &mut Vehicle, change: impl FnOnce(&mut Planner, &mut Plan)) {
        let count = |lane| self.census.on(lane).len();
        let mut planner =
            Planner { atlas: self.atlas, driver: &self.drivers[index], dice: &mut vehicle.dice, count: &count };
        change(&mut planner, Arc::make_mut(&mut vehicle.plan));
    }

    /// The same, for the vehicle as it is in the state.
    fn amend(&mut self, index: usize, change: impl FnOnce(&mut Planner, &mut Plan)) {
        let (vehicle, count) = (&mut self.state.vehicles[index], |lane| self.census.on(lane).len());
        let mut planner =
            Planner { atlas: self.atlas, driver: &self.drivers[index], dice: &mut vehicle.dice, count: &count };
        change(&mut planner, Arc::make_mut(&mut vehicle.plan));
    }

    /// How far a plan must reach: well beyond a stop, and beyond the next passage when that is near.
    fn horizon(&self, index: usize, vehicle: &Vehicle) -> f64 {
        let own = vehicle.front + self.manner(index).notice(vehicle.speed) + 120.0;
        let next = vehicle.plan.next.as_ref().filter(|it| it.gate < own);
        next.map_or(own, |it| own.max(it.end + 15.0 + room::window(it.gate - vehicle.front)))
    }

    fn advance(&mut self, index: usize, choice: &Choice) {
        let (vehicle, length) = (&mut self.state.vehicles[index], self.drivers[index].size.x);
        let acceleration = choice.acceleration.max(-self.weather.braking).min(vehicle.acceleration + JERK * STEP);
        let is_at_rest = vehicle.speed < 0.15 && choice.acceleration < 0.1;
        let speed =
            if is_at_rest { 0.0 } else { (vehicle.speed + acceleration * STEP).min(choice.safe_speed).max(0.0) };
        vehicle.acceleration = if speed > 0.0 { (speed - vehicle.speed) / STEP } else { 0.0 };
        (vehicle.speed, vehicle.front) = (speed, vehicle.front + speed * STEP);
        vehicle.standing = if speed < 0.1 { vehicle.standing + STEP as f32 } else { 0.0 };
        vehicle.settled += STEP as f32;

        let (front, plan) = (vehicle.front, &vehicle.plan);
        if plan.finish == Finish::Exit && front >= plan.end {
            return vehicle.leave(Presence::Away);
        }
        if vehicle.standing > FULL_STOP {
            let mut lines = plan.granted.iter().flat_map(|it| &it.lines);
            if plan.limit() - front < 1.0 || lines.any(|&(at, rule)| rule == Rule::Stop && (at - front).abs() < 1.0) {
                vehicle.halted = front + 10.0;
            }
        }
        if vehicle.change.is_some_and(|it| front >= it.finish(length)) {
            (vehicle.change, vehicle.settled) = (None, 0.0);
        }

        // An outline still counts on a lane until it is well clear of it.
        let (vehicle, rear) = (&self.state.vehicles[index], front - length);
        let (plan, horizon) = (&vehicle.plan, self.horizon(index, vehicle));
        let (passed, is_through) = (plan.index_at(rear - 1.0), plan.granted.first().is_some_and(|it| rear > it.end));
        if passed > 0 || is_through || (plan.end < horizon && plan.finish == Finish::Onward) {
            self.amend(index, |planner, plan| {
                plan.legs.drain(..passed);
                if is_through {
                    let end = plan.granted.remove(0).end;
                    plan.waits.retain(|wait| wait.at > end);
                }
                planner.extend(plan, front, horizon);
            });
        }
    }
}
