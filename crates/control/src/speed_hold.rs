//! Holds a speed with throttle and brakes.

use glam::DVec3;
use skidpad_vehicle::{Controls, Pedals, Vehicle};

/// Throttle for each m/s of error.
const PROPORTIONAL: f64 = 0.8;
/// Throttle for each meter of accumulated error.
const INTEGRAL: f64 = 0.9;
/// Brakes are stronger than engines: this much brake stands for one unit of throttle.
const BRAKE_SHARE: f64 = 0.4;
/// Below this, m/s, the vehicle counts as standing.
const STANDING: f64 = 0.2;
/// Where the pedals' effect is known: acceleration for each m/s of error (1/s), and for each meter of it (1/s²).
const GAINS: [f64; 2] = [3.0, 3.0];
/// s. The error is smoothed with the first, or the throttle would feed the driveline's shuffle; the target's rate of
/// change with the second.
const LAGS: [f64; 2] = [0.08, 0.1];
/// m/s². An error alone asks for no more than this, so that a jump in the target locks no wheel.
const MOST_CORRECTION: f64 = 5.0;
/// m/s². A target that changes faster has jumped.
const MOST_RATE: f64 = 15.0;

/// A proportional and integral controller.
#[derive(Clone, Copy, Debug, Default)]
pub struct SpeedHold {
    /// The steady effort: throttle when positive, brake when negative.
    integral: f64,
    /// These are [`Self::hold`]'s: the last target (m/s) and its rate, the error, and the acceleration that its sum
    /// asks.
    target: Option<f64>,
    rate: f64,
    error: f64,
    trim: f64,
    /// What it last pressed.
    throttle: f64,
    touch: crate::rider::Touch,
}

impl SpeedHold {
    /// As [`Self::update`], and far tighter on a vehicle with gears or a motor: there it asks for an acceleration, and
    /// the driveline says which pedal gives that.
    pub fn hold(&mut self, target: f64, vehicle: &Vehicle, seconds: f64, controls: &mut Controls) {
        self.work(target, vehicle, seconds, controls);
        self.throttle = controls.throttle;
    }

    #[inline]
    fn work(&mut self, target: f64, vehicle: &Vehicle, seconds: f64, controls: &mut Controls) {
        let direction = if target < 0.0 { -1.0 } else { 1.0 };
        // Actuators hold their wheels' speed themselves. Making up for slip would only dig them in.
        if let Some(rover) = vehicle.model().rover() {
            return Self::press((target.abs() / rover.top_speed).min(1.0), 0.0, direction, controls);
        }
        if let Some(legs) = vehicle.model().legs() {
            return Self::press((target.abs() / legs.run).min(1.0), 0.0, direction, controls);
        }
        let speed = vehicle.velocity().dot(vehicle.rotation() * DVec3::X);
        let smooth = |value: f64, to: f64, lag: f64| value + (to - value) * seconds / (lag + seconds);
        let rate = (target - self.target.unwrap_or(target)) / seconds;
        let rate = smooth(self.rate, if rate.abs() < MOST_RATE { rate } else { 0.0 }, LAGS[1]);
        let error = smooth(self.error, target - speed, LAGS[0]);
        let correction = (GAINS[0] * error).clamp(-MOST_CORRECTION, MOST_CORRECTION);
        let pedals = vehicle.pedals_for(direction * (rate + correction + self.trim));
        let is_paddled = direction < 0.0 && vehicle.model().is_single_track();
        let Some(Pedals { throttle, brake }) = pedals.filter(|_| !Self::must_stop(target, speed) && !is_paddled) else {
            *self = Self { integral: self.integral, ..Self::default() };
            return self.update(target, speed, seconds, controls);
        };
        // The sum waits while the pedal does not get through, and while the error is still a jump's.
        let is_free = throttle < 1.0 && brake < 1.0 && vehicle.engine_throttle() >= self.throttle;
        let is_unwinding = self.trim * error < 0.0;
        if is_free && error.abs() < 1.0 || is_unwinding {
            self.trim += GAINS[1] * error * seconds;
        }
        (self.target, self.rate, self.error) = (Some(target), rate, error);
        if vehicle.model().is_single_track() {
            let [throttle, front, rear] = self.touch.meter([throttle, brake, brake], vehicle, seconds);
            (controls.brake_front, controls.brake_rear) =
                (controls.brake_front.max(front), controls.brake_rear.max(rear));
            return Self::press(throttle, 0.0, direction, controls);
        }
        Self::press(throttle, brake, direction, controls);
    }

    fn must_stop(target: f64, speed: f64) -> bool {
        target == 0.0 && speed.abs() < STANDING || speed * if target < 0.0 { -1.0 } else { 1.0 } < -5.0 * STANDING
    }

    fn press(throttle: f64, brake: f64, direction: f64, controls: &mut Controls) {
        controls.throttle = throttle;
        controls.brake_front = controls.brake_front.max(brake);
        controls.brake_rear = controls.brake_rear.max(brake);
        if f64::from(controls.gear) * direction < 0.0 {
            controls.gear = direction as i8;
        }
    }

    /// Works toward `target` (forward, signed, m/s). It picks the gear, and never releases a brake that is already on.
    pub fn update(&mut self, target: f64, speed: f64, seconds: f64, controls: &mut Controls) {
        let direction = if target < 0.0 { -1.0 } else { 1.0 };
        let effort = if Self::must_stop(target, speed) {
            self.integral = 0.0;
            -1.0 / BRAKE_SHARE
        } else {
            let error = (target - speed) * direction;
            let effort = PROPORTIONAL * error + self.integral;
            // A control at its stop cannot do more, so the integral must not wind up meanwhile.
            if (-1.0 / BRAKE_SHARE..1.0).contains(&effort) {
                self.integral += INTEGRAL * error * seconds;
            }
            effort
        };
        Self::press(effort.clamp(0.0, 1.0), (-effort * BRAKE_SHARE).clamp(0.0, 1.0), direction, controls);
    }
}
