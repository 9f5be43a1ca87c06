//! Someone on foot under keys or a pad.

use super::Input;
use crate::approach;
use skidpad_vehicle::{Controls, Legs};

/// Backward, as a share of a walk.
const BACKING: f64 = 0.6;
/// A key takes up a turn at this rate, 1/s, so that taps meter it, and lets go of it at once.
const TURN_IN: f64 = 4.0;

/// They walk, and run with either key that would lean a rider forward or back.
pub fn work(controls: &mut Controls, input: &Input, legs: &Legs, seconds: f64) {
    let stride = legs.walk + (legs.run - legs.walk) * input.lean_forward.abs();
    let pace = input.forward * stride - input.back * BACKING * legs.walk;
    let steer = approach(controls.steer, input.steer, TURN_IN * seconds);
    let steer = if input.analog || steer * input.steer <= 0.0 { input.steer } else { steer };
    *controls = Controls {
        throttle: pace.abs() / legs.run,
        gear: if pace < 0.0 { -1 } else { 1 },
        steer,
        ..Controls::default()
    };
}
