//! Finds the peak of the front tire's slip curve while it brakes, with no model of that curve.
//!
//! The wheel's brake and deceleration give its force, and the vehicle's balance its load. Each time that the slip rises
//! and their ratio falls back from its best, that best was the peak.

use super::inertial::Inertial;
use super::{FILTER, FRONT, GRAVITY, Now, follow};

/// m/s.
const SLOWEST: f64 = 6.0;
/// Toward its peak the curve flattens, and the force lags by only this share of the relaxation length.
const RELAXING: f64 = 0.4;
/// The peak has been passed once the slip is this many times the best one's, with no more force.
const PASSED: f64 = 1.25;
/// A rough road shakes the slip by nearly this much, so it must be beyond this too.
const LEAST_SLIP: f64 = 0.045;
/// Each passing moves the estimate this share of the way.
const WEIGHT: f64 = 0.35;

#[derive(Clone, Copy, Debug, Default)]
pub struct Peak {
    /// Force over load, and the slip ratio there.
    pub friction: f64,
    pub slip: f64,
    /// The slip ratio as the carcass has it, and that filtered as the force is.
    lagged: [f64; 2],
    /// The best of this rise, as friction and slip. None from the peak until the slip is back below it.
    best: [f64; 2],
    is_past: bool,
}

impl Peak {
    pub fn update(&mut self, now: &Now, inertial: &Inertial) {
        let (wheel, speed) = (now.wheels[FRONT], inertial.front_speed);
        if speed < SLOWEST || now.demand(FRONT) <= 0.0 {
            *self = Self { friction: self.friction, slip: self.slip, ..Self::default() };
            return;
        }
        let [carcass, slip] = &mut self.lagged;
        follow(carcass, 1.0 - wheel.speed / speed, RELAXING * now.build.relaxation / speed, now.dt);
        follow(slip, *carcass, FILTER, now.dt);
        let (slip, load) = (*slip, wheel.load.max(0.2 * now.calibration.mass * GRAVITY));
        let friction = now.grip(FRONT) / (wheel.radius * load);
        if self.is_past {
            self.is_past = slip > 0.8 * self.best[1];
            self.best = if self.is_past { self.best } else { [friction, slip] };
        } else if friction > self.best[0] || slip < 0.8 * self.best[1] {
            self.best = [friction, slip];
        } else if slip > (PASSED * self.best[1]).max(LEAST_SLIP) && self.best[1] > 0.25 * LEAST_SLIP {
            let weight = if self.slip == 0.0 { 1.0 } else { WEIGHT };
            self.friction += weight * (self.best[0] - self.friction);
            self.slip += weight * (self.best[1] - self.slip);
            self.is_past = true;
        }
    }

    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        [self.friction, self.slip, f64::from(self.is_past)].into_iter().chain(self.lagged).chain(self.best)
    }
}
