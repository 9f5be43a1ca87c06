//! From throttle and steering to each wheel's angle and speed, so that all of them roll about one center.

use super::{Actuator, Actuators};
use crate::description::Job;
use crate::step::Step;
use glam::{DVec2, FloatExt};
use skidpad_multibody::sin_cos;

/// The motors gain and lose speed no faster than the ground is likely to bear, in multiples of gravity. The last is
/// at full brake.
const SPEEDING_UP: f64 = 0.3;
const SLOWING: f64 = 0.45;
const BRAKING: f64 = 1.0;
/// m/s². Under less gravity than this the ramps get no gentler.
const LEAST_GRAVITY: f64 = 0.1;
/// From rest it waits until the steered wheels are this near to their angles, rad, but no longer than a swing of
/// `PATIENCE` full locks would take.
const ALIGNED: f64 = 0.15;
const PATIENCE: f64 = 3.0;

/// The motion that the motors are working toward.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gait {
    /// Forward, m/s.
    pub speed: f64,
    /// The steered wheels' arc: as a share of full lock, and in 1/m.
    steer: f64,
    curvature: f64,
    /// The rate of turn besides the arc's, rad/s.
    spin: f64,
    /// The wheels are set for turning on the spot. They stay so until it drives on.
    is_on_the_spot: bool,
    /// For the steered wheels, s.
    waited: f64,
}

impl Gait {
    pub fn numbers(&self) -> [f64; 5] {
        [self.speed, self.steer, self.spin, f64::from(self.is_on_the_spot), self.waited]
    }

    /// Of the car that would take the same arc, rad.
    pub fn steer_angle(&self, actuators: &Actuators) -> f64 {
        self.steer * actuators.lock
    }

    /// Where a steering motor should be.
    pub(super) fn aim_of(&self, actuator: &Actuator, actuators: &Actuators) -> f64 {
        let (at, gain) = actuators.middle_of(actuator);
        let angle = match self.is_on_the_spot {
            true if actuators.can_pivot => spot_angle(at),
            _ if self.curvature == 0.0 => 0.0,
            _ => libm::atan2(self.curvature * at.x, 1.0 - self.curvature * at.y),
        };
        angle / gain
    }
}

/// Of a wheel at `at` that rolls around the origin, rad.
pub fn spot_angle(at: DVec2) -> f64 {
    if at.x.abs() < 1e-9 { 0.0 } else { libm::atan(-at.x / at.y) }
}

impl Actuators {
    /// The mean place of an actuator's wheels, and how far they steer for each unit of their steering coordinate.
    pub(super) fn middle_of(&self, actuator: &Actuator) -> (DVec2, f64) {
        let corners = actuator.wheels.iter().map(|&wheel| &self.corners[wheel]);
        let gain = self.corners[actuator.wheels[0]].steering.map_or(1.0, |(_, gain)| gain);
        (corners.map(|corner| corner.at).sum::<DVec2>() / actuator.wheels.len() as f64, gain)
    }
}

impl Step<'_> {
    /// `gravity` is its size, m/s².
    pub(super) fn choose_gait(&mut self, gravity: f64) {
        let (actuators, controls, dt) = (&self.model.actuators, &self.new.controls, self.dt);
        let (rover, mut gait) = (&actuators.rover, self.new.actuators.gait);
        let brake = controls.brake_front.max(controls.brake_rear).max(controls.handbrake);
        let share = (1.0 - brake) * f64::from(controls.gear != 0);
        let speed = share * controls.throttle * f64::from(controls.gear.signum()) * rover.top_speed;
        let imposed = controls.steer_angle.or(controls.steering_wheel_angle);
        let steer = imposed.map_or(controls.steer, |angle| (angle / actuators.lock).clamp(-1.0, 1.0));
        let is_tank = rover.can_spin && (controls.tank_steering || !rover.has_steered_wheels);

        let wants_the_spot = rover.can_spin && !is_tank && speed == 0.0 && imposed.is_none();
        if gait.speed == 0.0 && gait.spin == 0.0 {
            gait.is_on_the_spot = wants_the_spot && (gait.is_on_the_spot || steer * share != 0.0);
        }
        let arc = if is_tank || gait.is_on_the_spot { 0.0 } else { steer };
        gait.steer = gait.steer.move_towards(arc, actuators.steering_rate * dt);
        let curvature = |angle: f64| if angle == 0.0 { 0.0 } else { libm::tan(angle) / actuators.base };
        gait.curvature = curvature(match &self.model.steering {
            Some(by_hand) => self.new.bodies.coordinates[by_hand.rack],
            None => gait.steer_angle(actuators),
        });

        let is_astray = |(_, it): (usize, &Actuator)| {
            (gait.aim_of(it, actuators) - self.new.bodies.coordinates[it.coordinate]).abs() > ALIGNED
        };
        let is_swinging = gait.speed == 0.0 && gait.spin == 0.0 && actuators.with_job(Job::Steer).any(is_astray);
        gait.waited = if is_swinging { gait.waited + dt } else { 0.0 };
        let (speed, spin) = match (is_tank, gait.is_on_the_spot) {
            _ if is_swinging && gait.waited * actuators.steering_rate < PATIENCE => (0.0, 0.0),
            (_, true) if !wants_the_spot => (0.0, 0.0),
            (_, true) => (0.0, share * steer * rover.spot_rate),
            (true, _) if imposed.is_some() => (speed, gait.speed * curvature(steer * actuators.lock)),
            (true, _) => (speed, share * steer * rover.tank_rate),
            _ => (speed, 0.0),
        };
        let ramp = |value: f64, target: f64, arm: f64| {
            let is_slowing = (target - value) * value < 0.0;
            let pace = if is_slowing { SLOWING + (BRAKING - SLOWING) * brake } else { SPEEDING_UP };
            value.move_towards(target, pace * gravity.max(LEAST_GRAVITY) * dt / arm)
        };
        (gait.speed, gait.spin) = (ramp(gait.speed, speed, 1.0), ramp(gait.spin, spin, 0.25 * actuators.base));
        self.new.actuators.gait = gait;
    }

    /// Fills in the drive motors' `rates`, rad/s. The legs' are there already.
    pub(super) fn turn_wheels(&mut self, rates: &mut [f64]) {
        let (model, bodies, gait) = (self.model, &self.new.bodies, self.new.actuators.gait);
        let (actuators, yaw_rate) = (&model.actuators, gait.spin + gait.speed * gait.curvature);
        let (mut scale, mut rim_speeds, mut count) = (1.0_f64, 0.0, 0.0);
        for (index, actuator) in actuators.with_job(Job::Drive) {
            // Each wheel rolls with the part of its hub's velocity that lies along its present heading.
            let rim_speed = |&wheel: &usize| {
                let corner = &actuators.corners[wheel];
                let stride = actuators.legs.iter().find(|leg| leg.wheel == wheel).map(|leg| leg.stride(bodies, rates));
                let velocity = DVec2::X * (gait.speed + stride.unwrap_or(0.0)) + corner.at.perp() * yaw_rate;
                corner.steering.map_or(velocity.x, |(coordinate, gain)| {
                    let (sin, cos) = sin_cos(gain * bodies.coordinates[coordinate]);
                    velocity.x * cos + velocity.y * sin
                })
            };
            let rim_speed = actuator.wheels.iter().map(rim_speed).sum::<f64>() / actuator.wheels.len() as f64;
            rates[index] = rim_speed / model.wheels[actuator.wheels[0]].tire.radius;
            scale = scale.min(actuator.speed / rates[index].abs());
            (rim_speeds, count) = (rim_speeds + rim_speed, count + 1.0);
        }
        // Where the outer wheels cannot keep up, all slow down, and the turn stays as it is.
        actuators.with_job(Job::Drive).for_each(|(index, _)| rates[index] *= scale);
        self.new.actuators.target_speed = scale * rim_speeds / f64::max(count, 1.0);
    }
}
