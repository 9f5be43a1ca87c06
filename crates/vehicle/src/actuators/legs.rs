//! Driven suspension: it keeps the chassis level, and all the wheels on the ground.

use crate::step::Step;
use glam::{DVec2, DVec3};
use skidpad_multibody::State;

pub const MOST_LEGS: usize = 8;
/// 1/s. The chassis comes level at this pace.
const LEVELING: f64 = 2.5;
/// A leg that carries a whole share too much draws up at this speed, m/s. Its load is smoothed over `WARP_LAG`, s.
const YIELDING: f64 = 0.15;
const WARP_LAG: f64 = 0.03;
/// Leveling uses this much of a leg's travel, and leaves the rest for uneven ground.
const USED: f64 = 0.9;

#[derive(Debug)]
pub struct Leg {
    /// Its place among the actuators.
    pub actuator: usize,
    pub coordinate: usize,
    pub wheel: usize,
    /// Of its hub from the middle of all the legs' hubs, m.
    pub at: DVec2,
    /// The hub's rise for each unit of the coordinate, m.
    pub lift: f64,
    /// Its move forward for each unit, m, and how that grows with the coordinate.
    pub reach: [f64; 2],
    /// What it adds, for each unit of a value of its own, to the plane that fits all the legs' values best: to the
    /// slopes along x and y, and to the mean.
    pub fit: DVec3,
}

impl Leg {
    /// How fast its hub is to move forward under the chassis, m/s.
    pub fn stride(&self, bodies: &State, rates: &[f64]) -> f64 {
        (self.reach[0] + self.reach[1] * bodies.coordinates[self.coordinate]) * rates[self.actuator]
    }
}

impl Step<'_> {
    /// Fills in the legs' `rates`.
    pub(super) fn work_legs(&mut self, gravity: DVec3, rates: &mut [f64]) {
        let (actuators, bodies) = (&self.model.actuators, &self.new.bodies);
        let legs = &actuators.legs;
        if legs.is_empty() {
            return;
        }
        let share = self.model.mass * gravity.length().max(0.1) / legs.len() as f64;
        let load = |leg: &Leg| self.old.wheels[leg.wheel].force.dot(bodies.rotation * DVec3::Z) / share;
        let plane = |value: &dyn Fn(&Leg) -> f64| legs.iter().map(|leg| leg.fit * value(leg)).sum::<DVec3>();
        let (heights, loads) = (plane(&|leg| leg.lift * bodies.coordinates[leg.coordinate]), plane(&load));

        // The ground's slope is the legs' and the chassis' together. A level chassis leaves all of it to the legs.
        let up = bodies.rotation.inverse() * -gravity.normalize_or_zero();
        let is_leveling = self.new.controls.leveling && up.z > 0.5;
        let slope = if is_leveling { heights.truncate() + up.truncate() / up.z } else { DVec2::ZERO };
        let room = |leg: &Leg| {
            let (wanted, [least, most]) = (slope.dot(leg.at) / leg.lift, actuators.list[leg.actuator].range);
            if wanted == 0.0 { 1.0 } else { USED * if wanted > 0.0 { most } else { least } / wanted }
        };
        let slope = slope * legs.iter().map(room).fold(1.0, f64::min);

        for (leg, warp) in legs.iter().zip(&mut self.new.actuators.warps) {
            // No plane explains this part of its load, so it comes from twisted ground.
            let twist = (load(leg) - loads.dot(leg.at.extend(1.0))).clamp(-1.0, 1.0);
            *warp += (twist - *warp) * self.dt / (WARP_LAG + self.dt);
            let rise = LEVELING * (slope.dot(leg.at) - heights.dot(leg.at.extend(1.0))) + YIELDING * *warp;
            // A sudden start would toss the chassis, and a leg slows before its stop.
            let (now, step) = (bodies.rate(leg.coordinate), gravity.length().max(1.0) * self.dt / leg.lift.abs());
            let actuator = &actuators.list[leg.actuator];
            let [least, most] = actuator.range.map(|end| super::HOMING * (end - bodies.coordinates[leg.coordinate]));
            let rate = (rise / leg.lift).max(now - step).min(now + step).max(least).min(most);
            rates[leg.actuator] = rate.clamp(-actuator.speed, actuator.speed);
        }
    }
}
