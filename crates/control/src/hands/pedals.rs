//! A car's pedals and gear lever under keys or triggers. Nothing here eases off for a wheel that spins or locks.

use super::{Input, PARKED, STANDING, ramp};
use crate::approach;
use skidpad_vehicle::{Controls, Motion, Vehicle};

/// A key presses a pedal at once to a gentle amount, and on from there at this rate, 1/s, so that taps meter it.
const THROTTLE: (f64, f64) = (0.2, 1.5);
const BRAKE: (f64, f64) = (0.15, 1.3);
/// A foot's fastest, 1/s.
const QUICK: f64 = 8.0;
/// The throttle closes as reversing nears this speed, m/s, and opens no further than this.
const REVERSE_SPEED: f64 = 7.0;
const REVERSE_THROTTLE: f64 = 0.4;
/// A shift keeps the clutch down and the throttle shut this long, s.
const SHIFT_TIME: f64 = 0.22;
/// The clutch comes up this fast after a shift, and after its key is let go, 1/s.
const AFTER_SHIFT: f64 = 4.0;
const AFTER_KEY: f64 = 1.2;
/// A foot that minds the engine has the clutch down below the first of these shares of its top speed, and up from the
/// second; when moving off, higher by the third at full throttle.
const BITE: (f64, f64, f64) = (0.15, 0.21, 0.3);

#[derive(Clone, Copy, Debug, Default)]
pub struct Pedals {
    /// What is left of a shift, s.
    shifting: f64,
    /// The person has touched the clutch since they took the gears, so it is theirs to work, and to stall with.
    has_clutch: bool,
    /// The clutch was last pressed by its key.
    was_pressed: bool,
}

impl Pedals {
    pub fn shift(&mut self) {
        (self.shifting, self.was_pressed) = (SHIFT_TIME, false);
    }

    pub fn work(&mut self, controls: &mut Controls, input: &Input, vehicle: &Vehicle, motion: &Motion, seconds: f64) {
        let (go, stop) = match controls.gear {
            // Rolling downhill against reverse gear, `back` is still the brake.
            ..0 if motion.speed > 1.0 => (0.0, input.back),
            ..0 => (input.back * (1.0 + motion.speed / REVERSE_SPEED).clamp(0.0, REVERSE_THROTTLE), input.forward),
            _ => (input.forward, input.back),
        };
        let is_standing = motion.velocity.length() < STANDING;
        let is_parked = is_standing && (go == 0.0 || controls.throttle < go.min(THROTTLE.0));
        let stop = stop.max(input.brake_front).max(input.brake_rear).max(if is_parked { PARKED } else { 0.0 });
        let has_pedal = controls.manual && vehicle.model().has_clutch_pedal();
        let go = if has_pedal && self.shifting > 0.0 { 0.0 } else { go };

        let press = |value: f64, target: f64, (gentle, rate): (f64, f64)| {
            let is_quick = input.analog || value < gentle || target < value;
            approach(value, target, if is_quick { QUICK } else { rate } * seconds)
        };
        controls.throttle = press(controls.throttle, go, THROTTLE);
        controls.brake_front = press(controls.brake_front, stop, if is_parked { (PARKED, QUICK) } else { BRAKE });
        controls.brake_rear = controls.brake_front;
        controls.handbrake = approach(controls.handbrake, input.handbrake, QUICK * seconds);
        controls.starter = input.starter;

        self.has_clutch = has_pedal && (self.has_clutch || input.clutch > 0.0);
        if controls.manual && is_standing && !self.has_clutch {
            controls.gear = controls.gear.min(1);
        }
        controls.clutch = if has_pedal { self.clutch(controls, input, vehicle, seconds) } else { 0.0 };
        self.shifting = (self.shifting - seconds).max(0.0);
    }

    fn clutch(&mut self, controls: &Controls, input: &Input, vehicle: &Vehicle, seconds: f64) -> f64 {
        self.was_pressed |= input.clutch > 0.0 && !input.analog;
        let wanted = if self.shifting > 0.0 || input.starter { 1.0 } else { input.clutch };
        let rate = if self.was_pressed { AFTER_KEY } else { AFTER_SHIFT };
        let pedal = wanted.max(controls.clutch - rate * seconds);
        if self.has_clutch {
            return pedal;
        }
        let moving_off = if controls.gear <= 1 { BITE.2 * controls.throttle } else { 0.0 };
        let share = vehicle.engine_speed() / vehicle.model().top_engine_speed().max(1.0);
        pedal.max(1.0 - ramp(share, BITE.0, BITE.1 + moving_off))
    }
}
