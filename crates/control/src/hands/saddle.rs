//! A two-wheeler under keys or a pad. The virtual rider keeps it up; this says how hard to turn, and works the levers.

use super::{Input, PARKED, STANDING};
use crate::approach;
use crate::rider::{Grip, Habits, Touch};
use skidpad_spec::unit::GRAVITY;
use skidpad_vehicle::{Controls, Motion, SingleTrack, Vehicle};

/// A key adds sideways acceleration at the first rate, m/s³, up to a brisk turn, m/s², and at the second from there.
const TURN_IN: [f64; 2] = [14.0, 6.0];
const BRISK_TURN: f64 = 2.0;
/// Of the hardest turn, a second: the most that a key adds, and how fast the turn is given up.
const FASTEST_TURN_IN: f64 = 2.5;
const TURN_OUT: f64 = 6.0;
/// A key that is let go takes the turn off at this rate, m/s³: slowly enough that taps hold a lean.
const EASING: f64 = 8.0;
/// The share of the ground's grip that a key's turn takes at most, and a stick's.
const KEY_GRIP: f64 = 0.62;
const STICK_GRIP: f64 = 0.8;
/// With raw steering: the torque at the stick's end, N·m, and the speed below which the virtual rider helps, m/s.
const RAW_TORQUE: f64 = 70.0;
const RAW_SPEED: f64 = 4.0;
/// A key takes a lever at once to a gentle amount, and on from there at this rate, 1/s, so that taps meter it.
const THROTTLE: (f64, f64) = (0.2, 1.2);
const BRAKE: (f64, f64) = (0.12, 1.2);
const QUICK: f64 = 8.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Saddle {
    grip: Grip,
    touch: Touch,
    /// Before they are eased: the throttle, the brake key's two brakes together, and the front and the rear one alone.
    levers: [f64; 4],
}

impl Saddle {
    /// The throttle stays shut while it `is_shifting`.
    pub fn work(
        &mut self,
        controls: &mut Controls,
        (input, is_shifting): (&Input, bool),
        vehicle: &Vehicle,
        motion: &Motion,
        seconds: f64,
    ) {
        let Some(track) = vehicle.model().single_track() else { return };
        self.grip.feel(vehicle, track, seconds);
        self.steer(controls, input, track, motion.speed, seconds);
        controls.lean = approach(controls.lean, input.lean, 4.0 * seconds);
        controls.lean_forward = approach(controls.lean_forward, input.lean_forward, 4.0 * seconds);

        let (go, stop) = match controls.gear {
            // Rolling downhill while trying to paddle back, `back` is still the brake.
            ..0 if motion.speed > STANDING => (0.0, input.back),
            ..0 => (input.back, input.forward),
            _ => (if is_shifting || input.back > 0.0 { 0.0 } else { input.forward }, input.back),
        };
        // At rest a rider keeps a brake on, and holds it until the engine pulls. Nobody balances while rolling backward.
        let is_parked = motion.speed.abs() < STANDING && (go == 0.0 || self.levers[0] < go.min(THROTTLE.0));
        let is_running_away = motion.speed < if controls.gear < 0 { -1.3 } else { -STANDING };
        let asked = [(go, THROTTLE), (stop, BRAKE), (input.brake_front, BRAKE), (input.brake_rear, BRAKE)];
        for (lever, (target, (gentle, rate))) in self.levers.iter_mut().zip(asked) {
            let is_quick = input.analog || *lever < gentle || target < *lever;
            *lever = approach(*lever, target, if is_quick { QUICK } else { rate } * seconds);
        }
        let [throttle, both, front, rear] = self.levers;
        let eased = self.touch.meter([throttle, both, both], vehicle, seconds);
        // A trigger is its owner's to meter, and whoever sits back with the throttle open wants the wheel up.
        let is_raw = input.analog || input.lean_forward < 0.0 || controls.gear <= 0;
        controls.throttle = if is_raw { throttle } else { eased[0] };
        let holding = if is_parked || is_running_away { PARKED } else { 0.0 };
        controls.brake_front = eased[1].max(front).max(holding);
        controls.brake_rear = eased[2].max(rear).max(if is_parked { PARKED } else { 0.0 });
    }

    fn steer(&mut self, controls: &mut Controls, input: &Input, track: &SingleTrack, speed: f64, seconds: f64) {
        let is_raw = input.raw_steering && speed > RAW_SPEED;
        controls.steer_torque = is_raw.then_some(RAW_TORQUE * input.steer * (0.3 + 0.7 * input.steer * input.steer));
        let hardest = Habits::of_rider(track).hardest_turn(track, speed, GRAVITY).max(0.01);
        let reach = |share: f64| (share * self.grip.friction() * GRAVITY / hardest).min(1.0);
        let (steer, side) = (controls.steer, if is_raw { 0.0 } else { input.steer });
        let (target, rate) = if input.analog {
            (reach(STICK_GRIP) * side * (0.4 + 0.6 * side * side), TURN_OUT)
        } else if side == 0.0 {
            (0.0, (EASING / hardest).min(TURN_OUT))
        } else if steer * side < 0.0 {
            (0.0, TURN_OUT)
        } else {
            let jerk = TURN_IN[usize::from(steer.abs() * hardest > BRISK_TURN)];
            let target = reach(KEY_GRIP) * side;
            (target, if steer.abs() > target.abs() { TURN_OUT } else { (jerk / hardest).min(FASTEST_TURN_IN) })
        };
        controls.steer = approach(steer, target, rate * seconds);
    }
}
