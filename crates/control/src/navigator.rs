//! Steers toward a heading or a waypoint, and gives up where that leads nowhere. It goes straight, and plans no way around.

use crate::Demand;
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};
use skidpad_vehicle::{Model, Vehicle};
use std::f64::consts::{PI, TAU};
use ts_rs::TS;

/// With no speed given: this share of a rover's top speed, and for any other vehicle this, m/s.
pub const CRUISE_SHARE: f64 = 0.6;
const CRUISE: f64 = 3.0;
/// What it asks of the ground in turns and in stopping, in multiples of gravity.
const CORNERING: f64 = 0.22;
const STOPPING: f64 = 0.18;
/// Farther off course than the first, it stops and turns on the spot until it is within the second, rad.
const FAR_OFF: f64 = 0.8;
const ON_COURSE: f64 = 0.015;
/// Wheels that skid around turn a vehicle about half as fast as their speeds say.
const SKID: f64 = 2.0;
/// It gives up once it has come no nearer by `PROGRESS` (m) while its wheels went `IN_VAIN` wheelbases, in `PATIENCE` (s) or more.
const PROGRESS: f64 = 0.25;
const IN_VAIN: f64 = 2.5;
const PATIENCE: f64 = 8.0;

/// Where to go. With a waypoint the heading does not count, and with neither it keeps the heading that it has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(rename = "RoverGoal")]
pub struct Goal {
    /// East and north, m.
    pub waypoint: Option<[f64; 2]>,
    /// Counterclockwise from east, rad.
    pub heading: Option<f64>,
    /// m/s; negative backs.
    pub speed: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum GoalState {
    #[default]
    Driving,
    /// On the spot.
    Turning,
    Reached,
    /// It made no headway, and has stopped.
    Unreachable,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Navigator {
    /// As it was last asked for.
    goal: Option<Goal>,
    state: GoalState,
    /// The least that has been left to do, m; and the wheels' travel (m) and the time (s) since then.
    best: Option<f64>,
    in_vain: (f64, f64),
    /// The curvature that a slope or a skid has been taking, 1/m.
    trim: f64,
    /// It goes straight on until it is far enough from the waypoint to turn back to it.
    is_making_room: bool,
}

fn wrapped(angle: f64) -> f64 {
    angle - TAU * ((angle + PI) / TAU).floor()
}

impl Goal {
    /// Puts it in place of whatever else steers and drives.
    pub fn ask(&self, demand: &mut Demand) {
        (demand.heading, demand.speed) = (self.heading, self.speed);
        demand.waypoint = self.waypoint.map_or([None; 2], |point| point.map(Some));
        (demand.controls.brake_front, demand.controls.brake_rear, demand.controls.throttle) = (0.0, 0.0, 0.0);
        demand.controls.gear = 1;
    }

    fn of(demand: &Demand) -> Option<Self> {
        let waypoint = demand.waypoint[0].zip(demand.waypoint[1]).map(Into::into);
        let heading = demand.heading.filter(|_| waypoint.is_none());
        (waypoint.is_some() || heading.is_some()).then_some(Self { waypoint, heading, speed: demand.speed })
    }
}

impl Navigator {
    pub fn goal(&self) -> Option<Goal> {
        self.goal
    }

    pub fn state(&self) -> GoalState {
        self.state
    }

    /// On the present goal.
    pub fn give_up(&mut self) {
        self.state = GoalState::Unreachable;
    }

    /// A waypoint counts as reached within this, m.
    pub fn tolerance(model: &Model) -> f64 {
        model.wheelbase.max(0.3) * if model.rover().is_some() { 0.15 } else { 0.7 }
    }

    /// Turns the goal in `demand`, if it has one, into steering and a speed. `gravity` is in m/s².
    #[inline]
    pub fn guide(&mut self, demand: &mut Demand, vehicle: &Vehicle, gravity: f64, seconds: f64) {
        match Goal::of(demand) {
            Some(goal) => self.follow(goal, demand, vehicle, gravity, seconds),
            None if self.goal.is_some() => *self = Self::default(),
            None => {}
        }
    }

    fn follow(&mut self, goal: Goal, demand: &mut Demand, vehicle: &Vehicle, gravity: f64, seconds: f64) {
        let is_reversed = |old: Goal| old.speed.unwrap_or(1.0) * goal.speed.unwrap_or(1.0) < 0.0;
        if self.goal.is_none_or(|old| (old.waypoint, old.heading) != (goal.waypoint, goal.heading) || is_reversed(old))
        {
            *self = Self::default();
        }
        self.goal = Some(goal);
        let (model, position) = (vehicle.model(), vehicle.position().truncate());
        let cruise = goal.speed.unwrap_or(model.rover().map_or(CRUISE, |rover| CRUISE_SHARE * rover.top_speed));
        let controls = &mut demand.controls;
        (controls.steer_angle, controls.steering_wheel_angle, controls.steer_torque) = (None, None, None);
        let way = match goal.waypoint {
            Some(point) => {
                let offset = DVec2::from(point) - position;
                if offset.length() < Self::tolerance(model) {
                    self.state = GoalState::Reached;
                }
                Way::toward(offset, offset.length(), offset.length(), cruise, gravity)
            }
            None => {
                let heading = goal.heading.unwrap_or_default();
                let along = position.dot(DVec2::from_angle(heading));
                // Beside a throttle, a heading only steers.
                let by_throttle = model.rover().map_or(CRUISE, |rover| controls.throttle * rover.top_speed);
                let speed = goal.speed.unwrap_or(by_throttle * f64::from(controls.gear.signum()));
                Way { heading, distance: f64::INFINITY, left: -along * speed.signum(), speed }
            }
        };
        let (steer, speed) = self.pursue(way, vehicle, controls.tank_steering, gravity, seconds);
        controls.steer = steer;
        if goal.speed.is_some() || goal.waypoint.is_some() || model.rover().is_some() {
            demand.speed = Some(speed);
        }
    }

    /// The `steer` and the speed (m/s) that lead along `way`.
    pub(crate) fn pursue(
        &mut self,
        way: Way,
        vehicle: &Vehicle,
        is_tank: bool,
        gravity: f64,
        seconds: f64,
    ) -> (f64, f64) {
        if matches!(self.state, GoalState::Reached | GoalState::Unreachable) {
            return (0.0, 0.0);
        }
        let (model, forward) = (vehicle.model(), vehicle.rotation() * DVec3::X);
        let (error, base) = (wrapped(way.heading - libm::atan2(forward.y, forward.x)), model.wheelbase.max(0.3));
        let (rover, gravity) = (model.rover().filter(|rover| rover.can_spin), gravity.max(0.1));
        let is_tank = rover.is_some_and(|rover| is_tank || !rover.has_steered_wheels);
        let begins_at = if way.speed == 0.0 { 3.0 * ON_COURSE } else { FAR_OFF };
        let is_far_off = error.abs() > if self.state == GoalState::Turning { ON_COURSE } else { begins_at };
        let is_waiting = way.speed == 0.0 && way.distance.is_finite();
        self.state = if rover.is_some() && is_far_off && !is_waiting { GoalState::Turning } else { GoalState::Driving };

        let tightest = libm::tan(model.max_steer_angle.max(0.01)) / base;
        let (steer, speed, effort) = match rover.filter(|_| self.state == GoalState::Turning) {
            Some(rover) => {
                let most = if is_tank { rover.tank_rate } else { rover.spot_rate };
                let pace = if way.speed == 0.0 { most } else { way.speed.abs().max(0.15) * 2.0 / base };
                let rate = (0.03 + error.abs() * gravity.sqrt().min(2.0)).min(pace) * if is_tank { SKID } else { 1.0 };
                // It stops in a straight line first.
                let is_rolling = vehicle.monitor().target_speed.abs() > 0.1 * rover.top_speed;
                let steer = if is_rolling { 0.0 } else { (rate / most).min(1.0).copysign(error) };
                (steer, 0.0, 0.5 * base * rate.min(most))
            }
            None => {
                let pace = vehicle.velocity().length();
                let reach = (1.2 * base).max(pace * (4.0 / gravity).sqrt().max(0.8)).min(way.distance);
                let arc = 2.0 * libm::sin(error.clamp(-0.5 * PI, 0.5 * PI)) / reach;
                if error.abs() < 0.2 {
                    self.trim += 0.3 * arc * way.speed.abs().min(pace) * seconds / reach;
                }
                // A place inside its tightest circle, which slip widens, can only be reached from farther away.
                let aside = way.distance * libm::sin(error).abs() - 0.5 * Self::tolerance(model);
                let is_inside = rover.is_none() && 2.0 * aside > 0.7 * tightest * way.distance * way.distance;
                self.is_making_room = (self.is_making_room || is_inside) && way.distance * tightest < 4.0;
                let curvature = if self.is_making_room { 0.0 } else { (arc + self.trim).clamp(-tightest, tightest) };
                let bearable = CORNERING * gravity;
                let speed = way.speed.abs().min((bearable / curvature.abs()).sqrt());
                let most = 1.5 * bearable / (pace * pace);
                let curvature = curvature.clamp(-most, most);
                let steer = match rover.filter(|_| is_tank) {
                    _ if speed == 0.0 => 0.0,
                    Some(rover) => SKID * curvature * speed / rover.tank_rate,
                    None => libm::atan(base * curvature) / model.max_steer_angle.max(0.01) * way.speed.signum(),
                };
                let top_speed = model.rover().map_or(f64::INFINITY, |rover| rover.top_speed);
                (steer.clamp(-1.0, 1.0), speed.copysign(way.speed), speed.min(top_speed))
            }
        };
        let allowance = IN_VAIN * base + if rover.is_some() { 0.0 } else { 4.0 * TAU / tightest };
        let is_braked = vehicle.controls().brake_front.max(vehicle.controls().handbrake) >= 1.0;
        self.watch(way.left + base * error.abs(), if is_braked { 0.0 } else { effort }, allowance, seconds);
        (steer, speed)
    }

    /// `left` is what there is to do, m, and `effort` the wheels' speed, m/s.
    fn watch(&mut self, left: f64, effort: f64, allowance: f64, seconds: f64) {
        if effort == 0.0 || self.best.is_none_or(|best| left < best - PROGRESS) {
            (self.best, self.in_vain) = ((effort > 0.0).then_some(left), (0.0, 0.0));
        }
        self.in_vain = (self.in_vain.0 + effort * seconds, self.in_vain.1 + seconds);
        if self.in_vain.0 > allowance && self.in_vain.1 > PATIENCE {
            self.state = GoalState::Unreachable;
        }
    }
}

/// What to do just now.
#[derive(Clone, Copy)]
pub(crate) struct Way {
    /// For the vehicle's nose, rad.
    heading: f64,
    /// To the point that it aims at, m.
    distance: f64,
    /// Anything that falls by a meter with each meter of progress.
    left: f64,
    /// Signed, m/s.
    speed: f64,
}

impl Way {
    /// To a point at `offset`, with `room` to go before it must stand and `left` in all, m.
    pub(crate) fn toward(offset: DVec2, room: f64, left: f64, cruise: f64, gravity: f64) -> Self {
        let nose = offset * cruise.signum();
        let speed = cruise.abs().min((2.0 * STOPPING * gravity.max(0.1) * room.max(0.0)).sqrt()).copysign(cruise);
        Self { heading: libm::atan2(nose.y, nose.x), distance: offset.length().max(1e-3), left, speed }
    }
}
