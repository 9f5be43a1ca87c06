//! Why a two-wheeler fell.

use super::Sample;
use super::causes::{Cause, Evidence, Remedy};
use crate::Sight;
use glam::DVec3;
use skidpad_vehicle::WheelReading;

/// A tire slides sideways beyond this slip angle, rad, and spins or locks beyond this slip ratio.
const SLIDING: f64 = 0.15;
const SLIPPING: f64 = 0.35;
/// The lean is out of balance with the turn by more than this, rad.
const UNBALANCED: f64 = 0.25;
/// From the ground: a wheel is well up beyond the first pitch, and will hardly come down from the second, rad.
const PITCHED: [f64; 2] = [0.12, 0.7];
/// Leaned less than this, rad, it is going straight; slower than this, m/s, it cannot be steered back up.
const STRAIGHT: f64 = 0.12;
const WALKING: f64 = 2.0;
/// What follows the first sign of trouble within this time shows what kind it was, s.
const TELLING: f64 = 0.4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Footing {
    front: WheelReading,
    rear: WheelReading,
    /// The roll beyond that which the turn holds up, rad.
    excess: f64,
}

impl Footing {
    pub fn of(sight: &Sight) -> Option<Self> {
        let track = sight.vehicle.model().single_track()?;
        let [front, rear] = track.wheels.map(|wheel| sight.vehicle.wheel(wheel));
        let excess = sight.motion.roll - track.lean_for(sight.motion.lat_acc, sight.world.gravity());
        Some(Self { front, rear, excess })
    }
}

impl Sample {
    /// From the ground, rad, positive with the nose up.
    fn rearing(&self) -> f64 {
        libm::asin((self.motion.rotation * DVec3::X).dot(self.normal).clamp(-1.0, 1.0))
    }

    /// Rolling on both tires, in balance.
    fn is_composed(&self) -> bool {
        let grips = |it: WheelReading| it.fz > 0.0 && it.slip_angle.abs() < SLIDING && it.slip_ratio.abs() < SLIPPING;
        let is_sound = |it: Footing| grips(it.front) && grips(it.rear) && it.excess.abs() < UNBALANCED;
        self.footing.is_some_and(is_sound) && self.rearing().abs() < PITCHED[0] && self.slip < 0.15
    }
}

impl Evidence<'_> {
    pub fn fall(&self) -> Cause {
        // A machine on its way down may pass through balance for an instant.
        let is_composed = |index: usize| self.samples[self.before(index, 0.15)..=index].iter().all(Sample::is_composed);
        let onset = (0..self.crash).rev().find(|&index| is_composed(index)).unwrap_or(0);
        let (start, end, since) = (&self.samples[onset], &self.samples[self.crash], &self.samples[onset..=self.crash]);
        let going = self.last(self.crash, |sample| sample.tilt() < 0.9).max(onset);
        let [ahead, left] = start.slopes();
        let plain = |key, remedy| self.cause(key, onset, ahead, self.accelerations(onset, 0.4)[1], remedy);

        if let Some(strike) = self.strike(going, self.samples[going].time - start.time + 0.2) {
            return self.cause("tripped", strike.saturating_sub(1), 0.0, 0.0, Some(Remedy::RideOver));
        }
        // After a long wheelie, or with the rear wheel high, neither may touch at the end: that is no jump.
        let upended = since.iter().find(|it| it.rearing().abs() > PITCHED[1] && it.wheels_down > 0);
        let take_off = self.take_off(going).filter(|&it| upended.is_none_or(|up| self.samples[it].time < up.time));
        if let Some(take_off) = take_off {
            return self.cause("jump", take_off, 0.0, 0.0, Some(Remedy::RideOver));
        }
        let is_braking = since.iter().any(|it| it.controls.brake_front > 0.1);
        let highest = since.iter().map(Sample::rearing).max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0);
        let first_sign = since.iter().find(|it| it.rearing().abs() > PITCHED[0] || it.motion.side_slip.abs() > SLIDING);
        let has_pitched_first = first_sign.is_some_and(|it| it.rearing().abs() > PITCHED[0]);
        match highest {
            _ if highest.abs() < if has_pitched_first { 0.5 * PITCHED[1] } else { 1.5 * PITCHED[1] } => {}
            0.0.. => return plain("loop_over", None),
            _ if is_braking => return plain("over_the_bars", None),
            _ => return plain("nose_over", Some(Remedy::RideOver)),
        }
        if start.motion.speed < WALKING {
            return self.cause("toppled", onset, libm::hypot(ahead, left), 0.0, None);
        }

        let early = || since.iter().take_while(|it| it.time < start.time + TELLING).filter_map(|it| it.footing);
        let is_leaned = start.motion.roll.abs() > STRAIGHT;
        // A high side goes over the side that was up when the rear slid out.
        let has_slid =
            |it: &&Sample| it.footing.is_some_and(|it| it.rear.fz > 0.0 && it.rear.slip_angle.abs() > SLIDING);
        let slide = since.iter().find(has_slid).filter(|it| it.motion.roll.abs() > STRAIGHT);
        let is_flung = slide.is_some_and(|it| end.motion.roll * it.motion.roll.signum() < 0.5 * it.motion.roll.abs());
        let is_locked = |it: WheelReading| it.fz > 0.0 && it.slip_ratio < -2.0 * SLIPPING;
        if is_braking && early().any(|it| is_locked(it.front)) {
            plain("locked_front", None)
        } else if is_flung {
            plain("high_side", None)
        } else if early().any(|it| it.rear.slip_ratio > SLIPPING) {
            plain("spun_rear", None)
        } else if early().any(|it| is_locked(it.rear)) {
            plain("locked_rear", None)
        } else if early().any(|it| it.front.fz + it.rear.fz == 0.0) {
            plain("bounced", Some(Remedy::RideOver))
        } else if is_leaned && early().any(|it| it.front.grip_used.max(it.rear.grip_used) > 0.95) {
            plain(if is_braking { "low_side_braking" } else { "low_side" }, Some(Remedy::TakeTheTurn))
        } else {
            plain("capsized", None)
        }
    }
}
