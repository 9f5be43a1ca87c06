//! Stability control: it brakes single wheels and cuts the drive when the vehicle leaves the turn that was steered.
//!
//! The steering asks for a yaw rate of `v·tan(δ)/L`, and grip allows no more than `a/v`. Side slip changes at
//! `a_y/v − r`. Turning too much, or sliding tail out, brakes the outer front wheel. Turning too little brakes the
//! inner rear one.

use super::Now;
use skidpad_vehicle::DriveLimit;

/// m/s. It fades in between these speeds.
const SPEEDS: [f64; 2] = [4.0, 7.0];
/// s. How long a sound vehicle may take to follow its steering.
const RESPONSE: f64 = 0.15;
/// The grip is taken to be the greatest recent acceleration, forgotten with this lag (s), plus a margin (m/s²).
const GRIP_MEMORY: f64 = 2.5;
const GRIP_MARGIN: f64 = 0.8;
/// A yaw rate may be off by this (rad/s) plus a share of itself.
const TOLERANCE: [f64; 2] = [0.04, 0.12];
/// s. The integral of side slip drifts, so it is drawn to that of tires which grip: slowly, and quickly while the
/// vehicle follows its steering.
const SLIP_MEMORY: [f64; 2] = [2.0, 0.4];
/// Of such tires, rad for each m/s².
const GRIPPING_SLIP: f64 = 0.006;
/// A banked road reads as a slide. What the accelerometer lacks counts as bank while the vehicle follows its steering,
/// with this lag (s) and at most this rate (m/s³).
const BANK: [f64; 2] = [0.7, 1.0];
/// The rear axle's side slip that is let be: rad, plus rad for each m/s² of grip, plus a sideways speed (m/s).
const FREE_SLIP: [f64; 3] = [0.02, 0.005, 0.35];
/// s. It stays alert for this long after it has acted.
const ALERT: f64 = 1.5;
/// s. Side slip is judged this far ahead, and each radian too much counts as the second in rad/s.
const FORESIGHT: f64 = 0.2;
const SLIP_WEIGHT: f64 = 3.0;
/// The most understeer of a sound vehicle: rad at the road wheels, plus rad for each m/s².
const UNDERSTEER: [f64; 2] = [0.04, 0.008];
/// 1/s. Yaw acceleration for each rad/s of error, against oversteer and against understeer.
const GAINS: [f64; 2] = [14.0, 2.0];
/// rad/s. With this much error the drive is cut altogether.
const FULL_CUT: f64 = 0.1;

#[derive(Clone, Copy, Debug, Default)]
pub struct Stability {
    /// The last tick's, rad/s.
    yaw_rate: f64,
    /// The steering's yaw rate after the response time, rad/s.
    followed: f64,
    /// m/s².
    grip: f64,
    /// rad, and its filtered rate.
    side_slip: f64,
    slip_rate: f64,
    /// The yaw rate that is missing, filtered, rad/s.
    missing: f64,
    /// What to add to the accelerometer for the road's bank and the body's roll, m/s².
    bank: f64,
    /// s.
    alert_for: f64,
}

impl Stability {
    /// Adds to the brakes' `extra` (N·m), and limits the drive whenever it acts.
    pub fn update(&mut self, now: &Now, is_first: bool, extra: &mut [f64]) -> Option<DriveLimit> {
        let strength = ((now.speed * now.direction - SPEEDS[0]) / (SPEEDS[1] - SPEEDS[0])).min(1.0);
        let (calibration, yaw_rate) = (now.calibration, now.sensors.rates.z);
        if strength <= 0.0 || is_first {
            *self = Self { yaw_rate, followed: yaw_rate, ..Self::default() };
            return None;
        }
        let (over, under) = self.errors(now);
        self.alert_for = if over != 0.0 { ALERT } else { (self.alert_for - now.dt).max(0.0) };
        if over == 0.0 && under == 0.0 {
            return None;
        }
        let moment = strength * calibration.yaw_inertia * if over != 0.0 { -GAINS[0] * over } else { GAINS[1] * under };
        // On a solid axle there is no single wheel to brake.
        for (fitted, extra) in calibration.wheels.iter().zip(extra).filter(|(it, _)| it.position.y.abs() > 0.1) {
            let torque = moment * fitted.radius / fitted.position.y;
            let is_chosen = (fitted.position.x > 0.0) == (over != 0.0);
            // A braked wheel on the other side helps by letting go.
            *extra +=
                if torque < 0.0 { (0.5 * torque).max(-now.demand(fitted)) } else { torque * f64::from(is_chosen) };
        }
        let cut = (strength * over.abs().max(under.abs()) / FULL_CUT).min(1.0);
        let pulling = (now.felt[0].max(0.0) + 1.0) * calibration.mass * calibration.radius;
        Some(DriveLimit { torque: (1.0 - cut) * pulling, acceleration: 0.0 })
    }

    pub fn is_alert(&self) -> bool {
        self.alert_for > 0.0
    }

    /// The yaw rate that is too much and the one that is missing, beyond what is let be. Both rad/s, left positive.
    fn errors(&mut self, now: &Now) -> (f64, f64) {
        let (speed, yaw_rate, wheelbase) = (now.speed, now.sensors.rates.z, now.calibration.wheelbase);
        let steered = speed * libm::tan(now.steer_angle.clamp(-1.0, 1.0)) / wheelbase;
        self.grip = now.felt_size().max(self.grip * (1.0 - now.dt / GRIP_MEMORY));
        let most = (self.grip + self.bank.abs() + GRIP_MARGIN) / speed;
        let asked = steered.clamp(-most, most);
        now.follow(&mut self.followed, asked, RESPONSE);
        // A vehicle that understeers turns less than it is steered, so anything from straight on up to that is sound.
        let [right, left] = [asked.min(self.followed).min(0.0), asked.max(self.followed).max(0.0)];
        let tolerance = TOLERANCE[0] + TOLERANCE[1] * left.max(-right);
        let too_much = yaw_rate - yaw_rate.clamp(right - tolerance, left + tolerance);

        // At the rear axle, where a vehicle that grips has next to none however tightly it turns.
        let turning = (yaw_rate - std::mem::replace(&mut self.yaw_rate, yaw_rate)) / now.dt;
        let sideways = now.sensors.force.y + now.calibration.rear_axle * turning;
        now.follow(&mut self.slip_rate, (sideways + self.bank) / speed - yaw_rate, 0.03);
        let is_following = (yaw_rate - 0.65 * steered).abs() < 0.35 * steered.abs() + 0.02 && !self.is_alert();
        let drift = (self.side_slip + GRIPPING_SLIP * now.felt[1]) / SLIP_MEMORY[usize::from(is_following)];
        self.side_slip += (self.slip_rate - drift) * now.dt;
        let tail_out = -(self.side_slip + FORESIGHT * self.slip_rate);
        let free = FREE_SLIP[0] + FREE_SLIP[1] * self.grip + FREE_SLIP[2] / speed;
        let sliding = if tail_out * now.felt[1] > 0.0 { tail_out - tail_out.clamp(-free, free) } else { 0.0 };
        let to_bank = if is_following { -self.slip_rate * speed / BANK[0] } else { -self.bank / SLIP_MEMORY[0] };
        self.bank += to_bank.clamp(-BANK[1], BANK[1]) * now.dt;

        let side = steered.signum();
        let allowed = (UNDERSTEER[0] + UNDERSTEER[1] * now.felt[1].abs()) * speed / wheelbase + 0.15 * steered.abs();
        let missing = (side * (steered - yaw_rate) - allowed).clamp(-0.1, 0.15);
        now.follow(&mut self.missing, missing, 2.0 * RESPONSE);
        let over = too_much + SLIP_WEIGHT * sliding;
        (over, if missing > 0.0 && side * yaw_rate > 0.0 { side * self.missing.max(0.0) } else { 0.0 })
    }

    pub fn numbers(&self) -> [f64; 8] {
        [
            self.bank,
            self.alert_for,
            self.yaw_rate,
            self.followed,
            self.grip,
            self.side_slip,
            self.slip_rate,
            self.missing,
        ]
    }
}
