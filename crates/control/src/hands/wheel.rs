//! A car's steering wheel under keys or a stick, from parking to top speed.

use super::{Input, ramp};
use crate::{Handling, approach};
use skidpad_vehicle::Motion;

/// Hand over hand, and to catch a skid, in full locks per second.
const FASTEST: f64 = 1.3;
const CATCHING: f64 = 2.2;
/// A key adds sideways acceleration at this rate, m/s³, and at this much more for each second that it is held. So a
/// tap does the same at any speed, and a long press reaches the tires' limit.
const TURN_IN: f64 = 9.0;
const URGENCY: f64 = 14.0;
/// Let go, the wheel comes back at this rate, m/s³, and with this time constant, s.
const TURN_OUT: f64 = 5.0;
const RETURN_TIME: f64 = 0.35;
/// Slower than this, m/s, it comes back by the distance rolled, so that it stays where it was left while parking.
const ROLLING: f64 = 5.0;
/// Steering beyond the geometry's that a usual car takes, rad for each m/s².
const UNDERSTEER: f64 = 0.002;
/// The front tires' slip angle, rad, at which a key stops turning: past the peak of any road tire. And that at which
/// it stops while catching a skid.
const MOST_SLIP: f64 = 0.2;
const CATCHING_SLIP: f64 = 0.03;
/// Between these slip angles of the rear axle, rad, a skid sets in; hands stay wary this long after it, s.
const SKID: (f64, f64) = (0.1, 0.2);
const WARY: f64 = 0.5;
/// In a skid, loose hands let the caster turn the wheels this share of the way to where they travel.
const GIVE: f64 = 0.8;
/// The end of a stick's travel asks for this sideways acceleration, m/s², and this slip angle, rad.
const STICK_TURN: f64 = 10.0;
const STICK_SLIP: f64 = 0.11;
/// Slower than this, m/s, an axle's direction of travel means little.
const SLOW: f64 = 3.0;
/// Arms follow a decision through two lags of this length, s. Any jerk would show in the steering torque.
const ARM_LAG: f64 = 0.03;

#[derive(Clone, Copy, Debug, Default)]
pub struct Wheel {
    /// The side of the key that is down, 1 left and -1 right, and how long it has been turning the wheel, s.
    side: f64,
    held_for: f64,
    /// How much longer that key counts as catching a skid, s.
    catching_for: f64,
    /// The `steer` after each lag; none until the wheel is first taken.
    arms: Option<[f64; 2]>,
}

impl Wheel {
    /// Where the wheel is after `seconds` more on its way to `steer`.
    pub fn follow(&mut self, steer: f64, seconds: f64) -> f64 {
        let Some(arms) = &mut self.arms else { return steer };
        arms.iter_mut().fold(steer, |ahead, arm| {
            // The least step lets it arrive.
            *arm = approach(*arm, ahead, (ahead - *arm).abs() * seconds / ARM_LAG + 1e-9);
            *arm
        })
    }

    /// The next `steer`, -1 to 1.
    pub fn turn(&mut self, steer: f64, input: &Input, motion: &Motion, handling: &Handling, seconds: f64) -> f64 {
        let (lock, speed) = (handling.max_steer_angle.max(0.01), motion.velocity.length());
        self.arms.get_or_insert([steer; 2]);
        let is_rolling = motion.speed > SLOW;
        // The direction in which each axle travels, from the heading.
        let [front, rear] = [0.5, -0.5].map(|share| match is_rolling {
            true => {
                libm::atan(libm::tan(motion.side_slip) + share * handling.wheelbase * motion.yaw_rate / motion.speed)
            }
            false => 0.0,
        });
        let geometry = handling.wheelbase / (speed * speed).max(0.1);
        let (angle, skid) = (steer * lock, ramp(rear.abs(), SKID.0, SKID.1));

        let (target, rate) = if input.analog {
            let reach = (geometry * STICK_TURN + STICK_SLIP).max(skid * front * input.steer.signum() + STICK_SLIP);
            (reach.min(lock) * input.steer * (0.3 + 0.7 * input.steer * input.steer), CATCHING * lock)
        } else {
            let (side, gain, middle) = (input.steer, geometry + UNDERSTEER, GIVE * skid * front);
            if std::mem::replace(&mut self.side, side) != side {
                (self.held_for, self.catching_for) = (0.0, 0.0);
            }
            self.catching_for = if skid > 0.0 && side * rear > 0.0 { WARY } else { self.catching_for - seconds };
            let back = (gain * TURN_OUT + (angle - middle).abs() / RETURN_TIME).min(FASTEST * lock);
            let until_slip = |slip: f64| if is_rolling { side * (side * front + slip).max(0.0) } else { side * lock };
            if side == 0.0 {
                (middle, back * ramp(speed, 0.1, ROLLING) + skid * FASTEST * lock)
            } else if self.catching_for > 0.0 {
                (until_slip(CATCHING_SLIP), CATCHING * lock)
            } else {
                let is_crossing = (angle - middle) * side < 0.0;
                self.held_for += if is_crossing { 0.0 } else { seconds };
                let rate = gain * (TURN_IN + URGENCY * self.held_for) + if is_crossing { 2.0 * back } else { 0.0 };
                (until_slip(MOST_SLIP), rate.min(FASTEST * lock))
            }
        };
        (approach(angle, target, rate * seconds) / lock).clamp(-1.0, 1.0)
    }
}
