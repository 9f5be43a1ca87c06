//! Where a person's hands and feet hold real controls.

use crate::Rest;
use serde::{Deserialize, Serialize};
use std::f64::consts::{FRAC_PI_2, PI, TAU};
use ts_rs::TS;

/// A device that turns further than this each way is a wheel, and no handlebar, rad.
const HANDLEBAR: f64 = FRAC_PI_2 + 0.01;
/// On a wheel, a handlebar's lock is spread over this much each way, rad.
const SPREAD: f64 = 0.75 * PI;
/// N·m. No arms are stronger.
const MOST_TORQUE: f32 = 300.0;

/// Calibrated, so no dead zone or curve is added. A rig logs up to 1,000 a second, so they are kept small.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Levers {
    /// Of the wheel or handlebar, rad, left positive.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub angle: Option<f32>,
    /// How far that can turn each way, rad. Without it, as far as the vehicle's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reach: Option<f32>,
    /// Measured at the wheel or handlebar, N·m, left positive. It steers in place of `angle`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub torque: Option<f32>,
    /// These five run from 0 to 1.
    #[serde(skip_serializing_if = "is_zero")]
    #[ts(as = "Option<f32>", optional)]
    pub throttle: f32,
    #[serde(skip_serializing_if = "is_zero")]
    #[ts(as = "Option<f32>", optional)]
    pub brake_front: f32,
    #[serde(skip_serializing_if = "is_zero")]
    #[ts(as = "Option<f32>", optional)]
    pub brake_rear: f32,
    #[serde(skip_serializing_if = "is_zero")]
    #[ts(as = "Option<f32>", optional)]
    pub handbrake: f32,
    #[serde(skip_serializing_if = "is_zero")]
    #[ts(as = "Option<f32>", optional)]
    pub clutch: f32,
    /// The rider's weight, -1 to 1, left positive.
    #[serde(skip_serializing_if = "is_zero")]
    #[ts(as = "Option<f32>", optional)]
    pub lean: f32,
    #[serde(skip_serializing_if = "is_zero")]
    #[ts(as = "Option<f32>", optional)]
    pub lean_forward: f32,
    /// The gate that a shifter is in: -1 reverse, 0 neutral.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gear: Option<i8>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub starter: bool,
    /// Where that lever is: 1 left, -1 right, 0 off.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn_signal: Option<i8>,
    /// Where the light switch is: 0 off, 1 low, 2 high, 3 auto.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lights: Option<u8>,
}

fn is_zero(value: &f32) -> bool {
    *value == 0.0
}

/// What the controls should feel like at one instant.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Feel {
    /// Why the ride is not under way, if it is not.
    pub rest: Option<Rest>,
    /// It changes whenever the vehicle is put somewhere else.
    pub jumps: u32,
    /// On the hands at the vehicle's own wheel or handlebar, N·m, left positive.
    pub torque: f64,
    /// Of that wheel or handlebar, rad, left positive.
    pub angle: f64,
    /// For the device that steers by its angle: its torque, N·m, and its angle at full lock, rad.
    pub device: Option<[f64; 2]>,
    /// Against the foot on the accelerator and on the brake pedal, N.
    pub pedal_forces: [f64; 2],
    /// The warnings in the throttle, the handle and the glove, 0 to 1.
    pub haptics: [f64; 3],
}

/// How a device's angle turns a vehicle's own wheel or handlebar.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gearing {
    /// Of the vehicle's wheel or handlebar, each way, rad.
    pub lock: f64,
    /// The device's angle at that lock, rad.
    pub travel: f64,
}

impl Levers {
    /// Within range and finite.
    pub fn cleaned(self) -> Self {
        let within = |value: f32, least: f32| if value.is_finite() { value.clamp(least, 1.0) } else { 0.0 };
        let known = |value: Option<f32>, least, most| value.filter(|it| it.is_finite()).map(|it| it.clamp(least, most));
        let farthest = 5.0 * TAU as f32;
        Self {
            angle: known(self.angle, -farthest, farthest),
            reach: known(self.reach, 0.05, farthest),
            torque: known(self.torque, -MOST_TORQUE, MOST_TORQUE),
            throttle: within(self.throttle, 0.0),
            brake_front: within(self.brake_front, 0.0),
            brake_rear: within(self.brake_rear, 0.0),
            handbrake: within(self.handbrake, 0.0),
            clutch: within(self.clutch, 0.0),
            lean: within(self.lean, -1.0),
            lean_forward: within(self.lean_forward, -1.0),
            gear: self.gear.map(|gear| gear.max(-1)),
            starter: self.starter,
            turn_signal: self.turn_signal.map(i8::signum),
            lights: self.lights.map(|position| position.min(3)),
        }
    }

    /// Two sets of controls at once: the pedal that is further down counts, and else `self` comes first.
    pub fn with(self, other: Self) -> Self {
        let steering = if self.angle.is_some() { self } else { other };
        Self {
            angle: steering.angle,
            reach: steering.reach,
            torque: self.torque.or(other.torque),
            throttle: self.throttle.max(other.throttle),
            brake_front: self.brake_front.max(other.brake_front),
            brake_rear: self.brake_rear.max(other.brake_rear),
            handbrake: self.handbrake.max(other.handbrake),
            clutch: self.clutch.max(other.clutch),
            lean: (self.lean + other.lean).clamp(-1.0, 1.0),
            lean_forward: (self.lean_forward + other.lean_forward).clamp(-1.0, 1.0),
            gear: self.gear.or(other.gear),
            starter: self.starter || other.starter,
            turn_signal: self.turn_signal.or(other.turn_signal),
            lights: self.lights.or(other.lights),
        }
    }

    /// For a vehicle whose own wheel or handlebar turns by `lock` each way, rad.
    pub fn gearing(&self, lock: f64) -> Gearing {
        let lock = lock.max(0.01);
        let reach = self.reach.map_or(lock, f64::from);
        let wanted = if reach > HANDLEBAR { lock.max(SPREAD) } else { lock };
        Gearing { lock, travel: wanted.min(reach) }
    }
}

impl Gearing {
    /// The vehicle's angle for the device's, rad. A device that is too short for the lock keeps the vehicle's own ratio
    /// around the middle, where it matters, and makes up the rest toward its ends.
    pub fn angle(self, device: f64) -> f64 {
        let share = (device / self.travel).clamp(-1.0, 1.0);
        let direct = self.lock.min(self.travel);
        share * (direct + (self.lock - direct) * share * share)
    }

    /// The device's torque for each N·m of the vehicle's: less where the lock is spread, as through a gear.
    pub fn leverage(self) -> f64 {
        (self.lock / self.travel).min(1.0)
    }
}
