//! A motorist's hands and feet: they keep the vehicle on a lane's middle, at a speed.

use crate::{Handling, OffArc, SpeedHold, approach, follow};
use glam::DVec3;
use skidpad_road::Station;
use skidpad_spec::unit::GRAVITY;
use skidpad_vehicle::{Aim, Controls, Motion, Vehicle};

/// An offset dies away like a spring of this frequency, rad/s, and damping ratio; at a crawl, over this distance, m.
const QUICKNESS: f64 = 1.3;
const DAMPING: f64 = 0.9;
const SETTLING: f64 = 2.5;
/// The turn trails the wheel by this, s.
const LAG: f64 = 0.18;
/// What it expects tires to need for each m/s², rad.
const UNDERSTEER: f64 = 0.002;
/// The speed that it works toward trails its target by this, s, and falls no faster than this, m/s².
pub const EASING: f64 = 0.25;
const HARDEST_BRAKING: f64 = 9.0;
/// It does not creep slower than this, m/s.
const CREEP: f64 = 0.3;

#[derive(Clone, Copy)]
pub struct Pace {
    /// m/s.
    pub target: f64,
    /// The most that it asks of the tires, m/s².
    pub cornering: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Limbs {
    /// The speed that it is working toward, m/s.
    aim: Option<f64>,
    /// The steering that the tires' slip has been taking, in full locks.
    trim: f64,
    /// The sum of the offset, m·s.
    strayed: f64,
    hold: SpeedHold,
    controls: Controls,
}

impl Limbs {
    /// `ahead` gives the lane's station so many meters on.
    pub fn work(
        &mut self,
        vehicle: &Vehicle,
        motion: &Motion,
        handling: &Handling,
        ahead: &dyn Fn(f64) -> Station,
        pace: Pace,
        seconds: f64,
    ) -> Controls {
        // All is measured within the road's surface, which may be steeply banked.
        let (here, speed) = (ahead(0.0), motion.speed.max(1.0));
        let (sin, cos) = libm::sincos(here.bank);
        let forward = here.direction.extend(here.grade).normalize();
        let left = (here.direction.perp() * cos).extend(sin).reject_from_normalized(forward).normalize();
        let (offset, course) =
            (left.dot(motion.position - here.position), motion.velocity + motion.rotation * DVec3::X);
        let angle = libm::atan2(left.dot(course), forward.dot(course));
        let off =
            OffArc { offset, drift: speed * angle, speed, yaw_rate: forward.cross(left).dot(motion.angular_velocity) };
        let bend = |meters: f64| {
            let [before, at, after] = [-1.0, 0.0, 1.0].map(|more| ahead(meters + more));
            cos * (before.curvature + at.curvature + after.curvature) / 3.0 + sin * (after.grade - before.grade) / 2.0
        };
        let mut wanted = Controls::default();
        if vehicle.model().is_single_track() {
            wanted.aim = Some(Aim::Curvature(follow(vehicle.model(), speed, off, bend)));
        } else {
            wanted.steer = self.steer(off, bend(LAG * speed), GRAVITY * sin, handling, seconds);
            wanted.steer = if motion.speed.abs() < 0.1 { self.controls.steer } else { wanted.steer };
            wanted.lean = (4.0 * (motion.speed * motion.yaw_rate / GRAVITY + motion.roll)).clamp(-1.0, 1.0);
        }
        // Far from its lane or across it, it first finds its way back.
        let astray = (offset.abs() / (0.8 * here.width).max(2.5)).max(angle.abs() / 0.6);
        let target = if astray > 1.0 { pace.target.min(3.0) } else { pace.target };
        let aim = self.ease(Pace { target, ..pace }, motion, seconds);
        self.hold.hold(aim, vehicle, seconds, &mut wanted);

        let now = self.controls;
        self.controls = Controls {
            throttle: approach(now.throttle, wanted.throttle, 4.0 * seconds),
            brake_front: approach(now.brake_front, wanted.brake_front, 4.0 * seconds),
            brake_rear: approach(now.brake_rear, wanted.brake_rear, 4.0 * seconds),
            steer: approach(now.steer, wanted.steer, 1.5 * seconds),
            lean: approach(now.lean, wanted.lean, 1.5 * seconds),
            ..wanted
        };
        self.controls
    }

    /// `pull` is gravity's to the right, m/s².
    fn steer(&mut self, off: OffArc, bend: f64, pull: f64, handling: &Handling, seconds: f64) -> f64 {
        let OffArc { offset, drift, speed, yaw_rate } = off;
        let quickness = QUICKNESS.min(speed / SETTLING);
        if speed > 3.0 {
            self.strayed = (self.strayed + offset * seconds).clamp(-2.0, 2.0);
        }
        // From far off, it heads back at a moderate angle.
        let offset = (offset + 0.15 * self.strayed).clamp(-speed / quickness, speed / quickness);
        let curvature = bend - quickness * (quickness * offset + 2.0 * DAMPING * drift) / (speed * speed);
        let missing = if speed > 2.0 { handling.steer_for(curvature - yaw_rate / speed) } else { 0.0 };
        self.trim = (self.trim + (2.0 * missing - self.trim) * seconds).clamp(-0.4, 0.4);
        let turning = curvature + UNDERSTEER * (speed * speed * curvature + pull) / handling.wheelbase;
        // At a crawl the turn follows the wheel at once, and quick corrections would only make it chatter.
        let briskness = ((speed - 4.0) / 6.0).clamp(0.0, 1.0);
        let steer = (handling.steer_for(turning) + 0.5 * briskness * missing + self.trim).clamp(-1.0, 1.0);
        self.controls.steer + (steer - self.controls.steer) * seconds / (seconds + (1.0 - briskness) * LAG)
    }

    /// On the way to the target, with no more push than the turn leaves of what it asks of the tires.
    fn ease(&mut self, pace: Pace, motion: &Motion, seconds: f64) -> f64 {
        let (most, speed) = (pace.cornering, motion.speed.max(0.0));
        let spare = (most * most - motion.lat_acc * motion.lat_acc).max(0.1 * most * most).sqrt();
        let target = if pace.target < CREEP { 0.0 } else { pace.target };
        let aim = self.aim.unwrap_or(speed).clamp(speed - 1.0, speed + 0.5);
        let aim = aim + ((target - aim) / EASING).clamp(-HARDEST_BRAKING, 0.7 * spare) * seconds;
        *self.aim.insert(if target == 0.0 && aim < 0.1 { 0.0 } else { aim.max(0.0) })
    }
}
