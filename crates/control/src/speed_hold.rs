//! Holds a speed with throttle and brakes.

use skidpad_vehicle::Controls;

/// Throttle for each m/s of error.
const PROPORTIONAL: f64 = 0.8;
/// Throttle for each meter of accumulated error.
const INTEGRAL: f64 = 0.9;
/// Brakes are stronger than engines: this much brake stands for one unit of throttle.
const BRAKE_SHARE: f64 = 0.4;
/// Below this, m/s, the vehicle counts as standing.
const STANDING: f64 = 0.2;

/// A proportional and integral controller.
#[derive(Clone, Copy, Debug, Default)]
pub struct SpeedHold {
    /// The steady effort: throttle when positive, brake when negative.
    integral: f64,
}

impl SpeedHold {
    /// Works toward `target` (forward, signed, m/s). It picks the gear, and never releases a brake that is already on.
    pub fn update(&mut self, target: f64, speed: f64, seconds: f64, controls: &mut Controls) {
        let direction = if target < 0.0 { -1.0 } else { 1.0 };
        let effort = if target == 0.0 && speed.abs() < STANDING || speed * direction < -5.0 * STANDING {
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
        let brake = (-effort * BRAKE_SHARE).clamp(0.0, 1.0);
        controls.throttle = effort.clamp(0.0, 1.0);
        controls.brake_front = controls.brake_front.max(brake);
        controls.brake_rear = controls.brake_rear.max(brake);
        if controls.gear != 0 {
            controls.gear = direction as i8;
        }
    }
}
