//! A virtual driver: it follows a route with a person's controls, at the rates at which a person can move them.

use crate::{Handling, Route, SpeedHold, approach};
use glam::DVec2;
use skidpad_vehicle::{Controls, Motion};
use std::sync::Arc;

const GRAVITY: f64 = 9.81;
/// Between the points of the speed plan, m.
const PLAN_STEP: f64 = 2.0;

/// A driver's habits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// On a level straight, m/s.
    pub speed: f64,
    /// The sideways acceleration that it aims for in turns, m/s².
    pub cornering: f64,
    /// The deceleration that it counts on, m/s².
    pub braking: f64,
    /// It slows for slopes, shifts its weight and uses four-wheel drive.
    pub reads_terrain: bool,
}

impl Style {
    pub const CAREFUL: Self = Self { speed: 5.5, cornering: 1.5, braking: 1.0, reads_terrain: true };
    /// It brakes as late as dry, level pavement would allow, wherever it is.
    pub const RECKLESS: Self = Self { speed: 16.0, cornering: 3.5, braking: 7.0, reads_terrain: false };

    /// The speed that it is content with at one point, m/s.
    fn pace(&self, route: &Route, along: f64) -> f64 {
        let in_turn = (self.cornering / route.curvature(along).max(1e-6)).sqrt();
        let grade = if self.reads_terrain { route.grade(along) } else { 0.0 };
        let on_slope = self.speed / (1.0 + 5.0 * (-grade).max(0.0) + grade.max(0.0));
        in_turn.min(on_slope)
    }
}

#[derive(Clone, Debug)]
pub struct Driver {
    route: Arc<Route>,
    /// The speed to have at every `PLAN_STEP` along the route, m/s, were there no stop.
    plan: Arc<[f64]>,
    style: Style,
    /// Until it sets off, s.
    wait: f64,
    /// How far it has come, m; none before its first look.
    along: Option<f64>,
    /// The steering that the tires' slip has been taking, in full locks.
    trim: f64,
    hold: SpeedHold,
    controls: Controls,
}

impl Driver {
    /// `seed` varies its pace by up to 5 % and its start by up to half a second.
    pub fn new(route: Arc<Route>, mut style: Style, seed: u32) -> Self {
        // Multiples of an irrational number spread evenly over 0 to 1, whichever seeds are tried.
        let spread = |step: f64| (0.5 + f64::from(seed) * step).fract();
        style.speed *= 0.95 + 0.1 * spread(0.618_033_988_749_895);
        let count = (route.length() / PLAN_STEP).min(1e5) as usize + 1;
        let mut plan: Vec<f64> = (0..count).map(|index| style.pace(&route, index as f64 * PLAN_STEP)).collect();
        for index in (1..count).rev() {
            plan[index - 1] = plan[index - 1].min((plan[index] * plan[index] + 2.0 * style.braking * PLAN_STEP).sqrt());
        }
        let (wait, hold) = (0.5 * spread(0.414_213_562_373_095), SpeedHold::default());
        Self { route, plan: plan.into(), style, wait, along: None, trim: 0.0, hold, controls: Controls::default() }
    }

    /// Drives for `seconds`. It stops at the end of its route, and beside `stop_at` if that comes sooner.
    pub fn update(&mut self, motion: &Motion, handling: &Handling, stop_at: Option<DVec2>, seconds: f64) -> Controls {
        let position = motion.position.truncate();
        let (from, to) = self.along.map_or((0.0, 30.0), |along| (along - 2.0, along + 4.0));
        let along = *self.along.insert(self.route.locate(position, from, to));
        self.wait = if motion.speed > 1.0 { 0.0 } else { self.wait - seconds };

        let mut wanted = Controls { four_wheel_drive: self.style.reads_terrain, ..Controls::default() };
        let target = if self.wait > 0.0 { 0.0 } else { self.target_speed(along, position, motion.speed, stop_at) };
        self.hold.update(target, motion.speed, seconds, &mut wanted);
        wanted.steer = self.steer(along, motion, handling, seconds);
        if self.style.reads_terrain {
            wanted.lean = (4.0 * (motion.speed * motion.yaw_rate / GRAVITY + motion.roll)).clamp(-1.0, 1.0);
            wanted.lean_forward = (3.0 * self.route.grade(along)).clamp(-1.0, 1.0);
            // Weight moves forward under braking, and a locked rear axle lets the tail swing out.
            wanted.brake_rear *= if target > 0.0 { 0.7 } else { 1.0 };
        }
        let now = self.controls;
        self.controls = Controls {
            throttle: approach(now.throttle, wanted.throttle, 4.0 * seconds),
            brake_front: approach(now.brake_front, wanted.brake_front, 4.0 * seconds),
            brake_rear: approach(now.brake_rear, wanted.brake_rear, 4.0 * seconds),
            steer: approach(now.steer, wanted.steer, 2.5 * seconds),
            lean: approach(now.lean, wanted.lean, 1.5 * seconds),
            lean_forward: approach(now.lean_forward, wanted.lean_forward, 1.5 * seconds),
            ..wanted
        };
        self.controls
    }

    fn target_speed(&self, along: f64, position: DVec2, speed: f64, stop_at: Option<DVec2>) -> f64 {
        /// It looks this far ahead to make up for its own lag, s.
        const PREVIEW: f64 = 0.3;
        let index = (((along + PREVIEW * speed) / PLAN_STEP) as usize).min(self.plan.len() - 1);
        let to_stop = stop_at.map_or(f64::INFINITY, |stop| stop.distance(position));
        let left = (self.route.length() - along).min(to_stop) - 0.5;
        self.plan[index].min((2.0 * self.style.braking * left.max(0.0)).sqrt())
    }

    /// Pure pursuit: the arc that meets the route a little way ahead, corrected by the yaw rate that is still missing.
    fn steer(&mut self, along: f64, motion: &Motion, handling: &Handling, seconds: f64) -> f64 {
        let speed = motion.speed.max(0.0);
        let reach = 2.0 * handling.wheelbase + 0.55 * speed;
        let to_aim = (self.route.at(along + reach) - motion.position).truncate();
        let forward = DVec2::new(libm::cos(motion.yaw), libm::sin(motion.yaw));
        let sideways = forward.perp_dot(to_aim);
        // With the aim behind it, the arc would be a wide one; turn around instead.
        let sideways = if forward.dot(to_aim) < 0.0 { to_aim.length().copysign(sideways) } else { sideways };
        let distance = to_aim.length().clamp(0.1, 2.0 * reach);
        let curvature = 2.0 * sideways / (to_aim.length().max(0.1) * distance);
        let missing = if speed > 1.0 { handling.steer_for(curvature - motion.yaw_rate / speed) } else { 0.0 };
        self.trim = (self.trim + (2.0 * missing - self.trim) * seconds).clamp(-0.4, 0.4);
        (handling.steer_for(curvature) + 0.5 * missing + self.trim).clamp(-1.0, 1.0)
    }
}
