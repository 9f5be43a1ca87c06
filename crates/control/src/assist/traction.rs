//! Traction control: the engine holds the driven wheels' mean slip, and the brakes hold the fastest to the slowest.

use super::{Now, Wheel};
use skidpad_vehicle::DriveLimit;

/// The wanted slip over the tires' peak slip when driving straight. Turning takes away up to half of it.
const SLIP: f64 = 0.65;
/// m/s. The least wanted slip, which is what pulling away uses.
const LEAST_SLIP: f64 = 0.8;
/// m/s. A wheel is braked once it outruns the slowest driven one by this, plus a share of the speed.
const DIFFERENCE: [f64; 2] = [0.7, 0.03];
/// m/s. The brakes' part fades out between these speeds, where it would make much heat and little way.
const BRAKING_SPEEDS: [f64; 2] = [14.0, 22.0];
/// rad/s, on the wheels' own inertia, for the engine and for the brakes.
const BANDWIDTHS: [f64; 2] = [30.0, 20.0];
/// rad/s, on the engine's own inertia.
const ENGINE_BANDWIDTH: f64 = 6.0;
/// 1/s. The rates of their integral parts.
const INTEGRALS: [f64; 2] = [1.5, 8.0];
/// The share of the felt acceleration that is fed forward. All of it would leave the loop no pull of its own.
const FEED: f64 = 0.9;
/// s. It lets go once the wheels have gripped for this long.
const LINGER: f64 = 0.5;

#[derive(Clone, Copy, Debug, Default)]
pub struct Traction {
    /// s.
    active_for: f64,
    /// For the drag and the engine's inertia, which the accelerometer does not show, N·m.
    surplus: f64,
}

impl Traction {
    /// Adds to the brakes' `extra` (N·m), and limits the drive while the wheels would spin.
    pub fn update(
        &mut self,
        now: &Now,
        is_wanted: bool,
        wheels: &mut [Wheel],
        extra: &mut [f64],
    ) -> Option<DriveLimit> {
        let fitted = &now.calibration.wheels;
        let driven = || wheels.iter().zip(fitted).filter(|(_, fitted)| now.is_driven(fitted));
        let count = driven().count() as f64;
        if !is_wanted || now.sensors.throttle == 0.0 || count == 0.0 {
            wheels.iter_mut().for_each(|wheel| wheel.restraint = 0.0);
            *self = Self::default();
            return None;
        }
        // The drive may be against the travel, as when a hill start begins by rolling back.
        let way = if now.sensors.reverse { -1.0 } else { 1.0 };
        let sense = way * now.direction;
        let mean = driven().map(|(wheel, _)| sense * wheel.slip).sum::<f64>() / count;
        let least = driven().map(|(wheel, _)| sense * wheel.slip).fold(f64::MAX, f64::min);
        let inertia: f64 = driven().map(|(_, fitted)| fitted.inertia / fitted.radius).sum();
        let peak_slip = driven().map(|(_, fitted)| fitted.peak_slip).sum::<f64>() / count;
        let braked: f64 = driven().map(|(wheel, _)| wheel.pressure).sum();

        let fade = ((BRAKING_SPEEDS[1] - now.speed) / (BRAKING_SPEEDS[1] - BRAKING_SPEEDS[0])).clamp(0.0, 1.0);
        for ((wheel, fitted), extra) in wheels.iter_mut().zip(fitted).zip(extra).filter(|it| now.is_driven(it.0.1)) {
            let excess = sense * wheel.slip - least.max(0.0) - DIFFERENCE[0] - DIFFERENCE[1] * now.speed - now.doubt();
            let push = fitted.inertia / fitted.radius * BANDWIDTHS[1] * excess;
            let most = fade * 0.35 * now.calibration.weight_torque();
            wheel.restraint = (wheel.restraint + INTEGRALS[1] * push * now.dt).clamp(0.0, most);
            *extra += (wheel.restraint + push).clamp(0.0, most);
        }

        let turning = now.felt[1].abs() / now.felt_size().max(1.0);
        let wanted = (SLIP * peak_slip * (1.0 - 0.5 * turning) * now.speed).max(LEAST_SLIP) + now.doubt();
        let room = wanted - mean;
        let is_needed = room < if self.active_for > 0.0 { 0.35 * wanted } else { 0.0 };
        self.active_for = if is_needed { LINGER } else { (self.active_for - now.dt).max(0.0) };
        if self.active_for == 0.0 {
            self.surplus = 0.0;
            return None;
        }
        let push = inertia * BANDWIDTHS[0] * room;
        let used = FEED * now.calibration.mass * (now.felt[0] * way).max(0.0) * now.calibration.radius;
        let torque = used + braked + self.surplus + push;
        // With the throttle already shut, more cutting would only wind the integral up.
        if torque > 0.0 || push > 0.0 {
            self.surplus = (self.surplus + INTEGRALS[0] * push * now.dt).max(-0.1 * used);
        }
        let acceleration = (now.felt[0] * way + ENGINE_BANDWIDTH * room) / now.calibration.radius;
        Some(DriveLimit { torque, acceleration })
    }

    pub fn numbers(&self) -> [f64; 2] {
        [self.active_for, self.surplus]
    }
}
