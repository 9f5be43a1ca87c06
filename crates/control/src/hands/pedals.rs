//! A car's pedals and gear lever under keys or triggers. Nothing here eases off for a wheel that spins or locks.

use super::{Input, PARKED, STANDING};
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
/// With the clutch in the person's charge, a shift keeps it down and the throttle shut this long, s.
const SHIFT_TIME: f64 = 0.22;
/// A clutch that a key has let go comes up this fast, 1/s: slowly enough to move off with some throttle.
const CLUTCH_RISE: f64 = 1.5;

#[derive(Clone, Copy, Debug, Default)]
pub struct Pedals {
    /// What is left of a shift, s.
    shifting: f64,
    /// The person has touched the clutch, so it is theirs to work and to stall with, until they need the starter.
    has_clutch: bool,
}

impl Pedals {
    pub fn shift(&mut self) {
        self.shifting = SHIFT_TIME;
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
        let is_shifting = self.work_clutch(controls, input, vehicle, motion, seconds);
        let go = if is_shifting { 0.0 } else { go };

        let press = |value: f64, target: f64, (gentle, rate): (f64, f64)| {
            let is_quick = input.analog || value < gentle || target < value;
            approach(value, target, if is_quick { QUICK } else { rate } * seconds)
        };
        controls.throttle = press(controls.throttle, go, THROTTLE);
        controls.brake_front = press(controls.brake_front, stop, if is_parked { (PARKED, QUICK) } else { BRAKE });
        controls.brake_rear = controls.brake_front;
        controls.handbrake = approach(controls.handbrake, input.handbrake, QUICK * seconds);
    }

    /// With the starter. Gives whether a shift keeps the throttle shut.
    pub fn work_clutch(
        &mut self,
        controls: &mut Controls,
        input: &Input,
        vehicle: &Vehicle,
        motion: &Motion,
        seconds: f64,
    ) -> bool {
        let has_pedal = controls.manual && vehicle.model().has_clutch_pedal();
        self.has_clutch = has_pedal && !input.starter && (self.has_clutch || input.clutch > 0.0);
        self.shifting = (self.shifting - seconds).max(0.0);
        let is_shifting = self.has_clutch && self.shifting > 0.0;
        controls.starter = input.starter;

        // Nobody moves off in fifth.
        if motion.velocity.length() < STANDING && !self.has_clutch {
            controls.gear = controls.gear.min(1);
        }
        let pedal = if is_shifting { 1.0 } else { input.clutch };
        let rise = if input.analog { QUICK } else { CLUTCH_RISE };
        controls.clutch = if self.has_clutch { pedal.max(controls.clutch - rise * seconds) } else { 0.0 };
        controls.auto_clutch = !self.has_clutch;
        is_shifting
    }
}
