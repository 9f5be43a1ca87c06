//! When a vehicle gets its ticket for a junction, a merge or a crossing, and when it gives that back.

use super::Step;
use crate::STEP;
use crate::census::Role;
use crate::driver::can_stop;
use crate::plan::{Passage, Wait};
use crate::vehicle::Vehicle;
use skidpad_road::{Aspect, LaneId, Rule, SignalId};

/// The most that one brakes in order to give a ticket back, and for a signal, m/s².
pub(super) const FIRM: f64 = 4.0;
const HARD: f64 = 5.0;
/// Slower than this, something is in the way and not just ahead, m/s.
pub(super) const CRAWL: f64 = 2.0;
/// One who has stood this long, for whatever reason, has no patience left, s.
pub(super) const AGES: f32 = 60.0;

/// Before a ramp all ask at this time, whatever their speed, so that they go in the order in which they come, s.
const ZIPPER: f64 = 9.0;

enum Refusal {
    Line,
    Room,
    Gap,
}

/// Vehicles, each with the first of its passages whose ticket it is to give back.
pub(super) type Recalls = Vec<(usize, usize)>;

impl Step<'_> {
    /// `blocked_at` is where an outsider stands in its way.
    pub(super) fn mind_tickets(&mut self, index: usize, blocked_at: f64) {
        let (vehicle, manner) = (&self.state.vehicles[index], self.manner(index));
        let (front, speed) = (vehicle.front, vehicle.speed);
        let blocked_at = if speed < 1.0 { blocked_at.min(self.straddler_ahead(index)) } else { blocked_at };
        let need = |passage: &Passage| self.need(index, passage);
        let is_void = |passage: &Passage| {
            let is_red =
                matches!(passage.lines.first(), Some(&(at, Rule::Signal(id))) if self.stops_for(id, speed, at - front));
            (is_red || blocked_at < need(passage)) && self.can_hold(vehicle, passage.gate)
        };
        if let Some(first) = vehicle.plan.granted.iter().position(is_void) {
            let (passage, leg) = (&vehicle.plan.granted[first], vehicle.plan.leg_at(vehicle.plan.granted[first].gate));
            if let Some(mut recalls) = self.recalls(leg.lane, passage.gate - leg.start, passage.ticket) {
                recalls.push((index, first));
                self.recall(&recalls);
            }
            return;
        }
        let reach =
            |passage: &Passage| (manner.notice(speed) + 1.0).max(if passage.has_ramp { ZIPPER * speed } else { 0.0 });
        let Some(passage) = vehicle.plan.next.as_ref().filter(|it| it.gate - front < reach(it)) else {
            return;
        };
        if speed == 0.0 && !self.is_turn_of(index, 4) {
            return;
        }
        let is_stuck = vehicle.standing > 5.0 && passage.gate - front < 1.0 && self.is_turn_of(index, 60);
        match self.ask(index, passage, blocked_at) {
            Ok(waits) => {
                self.state.ticket += 1;
                let (ticket, horizon) = (self.state.ticket, self.horizon(index, &self.state.vehicles[index]));
                let vehicle = &mut self.state.vehicles[index];
                (vehicle.waited, vehicle.is_short_of_room) = (0.0, false);
                self.amend(index, |planner, plan| {
                    plan.granted.extend(plan.next.take().map(|it| Passage { ticket, ..it }));
                    plan.waits.extend(waits);
                    planner.extend(plan, front, horizon);
                });
            }
            Err(Refusal::Room) if is_stuck => {
                self.state.vehicles[index].is_short_of_room = blocked_at.is_infinite();
                self.amend(index, |planner, plan| planner.rethink(plan, front));
            }
            Err(Refusal::Gap) if speed == 0.0 => self.state.vehicles[index].waited += 4.0 * STEP as f32,
            Err(_) => {}
        }
    }

    fn can_hold(&self, vehicle: &Vehicle, gate: f64) -> bool {
        can_stop(vehicle.speed, gate - vehicle.front - 2.0 * vehicle.speed * STEP, FIRM.min(0.8 * self.weather.braking))
    }

    /// The rear of the next one ahead, if that stands halfway out of the lane.
    fn straddler_ahead(&self, index: usize) -> f64 {
        let vehicle = &self.state.vehicles[index];
        let leg = vehicle.plan.leg_at(vehicle.front);
        let ahead = self
            .census
            .around(leg.lane, vehicle.front - leg.start)
            .1
            .iter()
            .find(|it| it.role < Role::Begging && !it.is(index));
        ahead
            .filter(|it| it.role == Role::Leaving && it.speed < CRAWL)
            .map_or(f64::INFINITY, |it| leg.start + it.rear())
    }

    /// Whether one with a ticket stops for a signal all the same.
    pub(super) fn stops_for(&self, signal: SignalId, speed: f64, distance: f64) -> bool {
        let can = |braking: f64| can_stop(speed, distance, braking.min(0.9 * self.weather.braking));
        match self.atlas.network.signals[signal.0].timing.at(self.time) {
            (Aspect::Green, _) => false,
            (Aspect::Amber, left) => time_to_line(speed, distance) > left - 0.5 && can(HARD),
            (Aspect::Red, _) => can(HARD),
        }
    }

    /// If someone stops at a point of a lane, those behind must give back what they got after `ticket` for the road
    /// from there on. None if one of them could no longer stop.
    pub(super) fn recalls(&self, lane: LaneId, along: f64, ticket: u64) -> Option<Recalls> {
        let mut recalls = Vec::new();
        for entry in self.census.around(lane, along).0.iter().filter(|it| it.role == Role::Own) {
            let other = &self.state.vehicles[entry.who];
            let place = other.front + along - entry.front;
            if let Some(first) = other.plan.granted.iter().position(|it| it.ticket > ticket && it.end > place) {
                recalls.push(self.can_hold(other, other.plan.granted[first].gate).then_some((entry.who, first))?);
            }
        }
        Some(recalls)
    }

    pub(super) fn recall(&mut self, recalls: &Recalls) {
        for &(index, first) in recalls {
            if first < self.state.vehicles[index].plan.granted.len() {
                self.amend(index, |_, plan| plan.give_back(first));
            }
        }
    }

    fn ask(&self, index: usize, passage: &Passage, blocked_at: f64) -> Result<Vec<Wait>, Refusal> {
        let (vehicle, manner) = (&self.state.vehicles[index], self.manner(index));
        let mut is_bold = f64::from(vehicle.waited) > self.drivers[index].patience
            || (vehicle.standing > AGES && vehicle.waited > 1.0);
        match passage.lines.first() {
            Some(&(at, Rule::Stop)) if at > vehicle.halted && at < passage.gate + 9.0 => return Err(Refusal::Line),
            Some(&(at, Rule::Signal(id))) => {
                let timing = self.atlas.network.signals[id.0].timing;
                let until_red = match timing.at(self.time) {
                    (Aspect::Green, left) => left + timing.amber,
                    (Aspect::Amber, left) => left,
                    (Aspect::Red, _) => return Err(Refusal::Line),
                };
                // However short the green is, the first in line gets its turn.
                let is_first = vehicle.speed == 0.0 && until_red > timing.amber + 0.5 * timing.green;
                if time_to_line(vehicle.speed, at - vehicle.front) > until_red - 1.2 && !is_first {
                    return Err(Refusal::Line);
                }
                // One who has waited to turn across goes as the green ends.
                is_bold |= vehicle.waited > 2.0 && until_red < timing.amber + 1.5;
            }
            _ => {}
        }
        // It would rather not stand at a second signal, in the way of others. But the two may never be green together.
        let is_long_red = |&(at, rule): &(f64, Rule)| {
            let Rule::Signal(id) = rule else { return false };
            let arrival = self.time + manner.time_to(vehicle.speed, at - vehicle.front);
            matches!(self.atlas.network.signals[id.0].timing.at(arrival), (Aspect::Amber, _) | (Aspect::Red, 10.0..))
        };
        if vehicle.standing < AGES && passage.lines.iter().skip(1).any(is_long_red) {
            return Err(Refusal::Line);
        }
        if blocked_at < self.need(index, passage) || !self.has_room(index, passage) {
            return Err(Refusal::Room);
        }
        self.order(index, passage, is_bold).ok_or(Refusal::Gap)
    }
}

/// To be over a signal's line, s. It counts on no speeding up, since a turn or a line of traffic may lie ahead.
fn time_to_line(speed: f64, distance: f64) -> f64 {
    (distance + 0.5) / speed.max(3.0)
}
