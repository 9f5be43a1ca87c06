//! Turns keys and a pad into what hands would do. It only shapes inputs: it never steers, leans or brakes against them.

mod feet;
mod pedals;
mod saddle;
mod wheel;

use crate::skid::{EASED, SkidSense};
use crate::{Handling, approach};
use pedals::Pedals;
use saddle::Saddle;
use serde::{Deserialize, Serialize};
use skidpad_vehicle::{Controls, Motion, Vehicle};
use ts_rs::TS;
use wheel::Wheel;

/// Below this, m/s, the vehicle counts as standing.
const STANDING: f64 = 0.3;
/// How long `back` is held at a standstill before reverse goes in, s: after a fresh press, and after braking with it.
const REVERSE_DELAY: f64 = 0.12;
const REVERSE_DELAY_AFTER_BRAKING: f64 = 1.0;
/// The throttle closes as reversing nears this speed, m/s.
const REVERSE_SPEED: f64 = 4.5;
/// A key turns the bars this fast at a walk, and they come back this fast, in full locks per second.
const STEER_RATE: f64 = 2.4;
const RETURN_RATE: f64 = 3.5;
/// With a stick, or to catch a skid.
const FASTEST_STEERING: f64 = 4.0;
/// A key comes within `TURN_IN` to a brisk turn, and lets go of it within `TURN_OUT`, s.
const TURN_IN: f64 = 0.1;
const TURN_OUT: f64 = 0.15;
/// A brisk turn's sideways acceleration, m/s², and what each further second of the key adds to it. It never stops
/// adding, so a key that is held for long enough slides or rolls the vehicle.
const BRISK_TURN: f64 = 2.8;
const TIGHTENING: f64 = 0.6;
/// Tires slip, so a turn takes more steering than its geometry says: this much more for a brisk one, and again for
/// each further second, in full locks.
const SLIP_ALLOWANCE: f64 = 0.05;
/// Wheels are spinning once they slip by this, m/s, and this share of the speed.
const WHEELSPIN: f64 = 0.3;
const WHEELSPIN_SHARE: f64 = 0.09;
/// With no key down, the bars give this share of the way into a skid, as loose arms would let them.
const GIVE: f64 = 0.6;
/// How hard a rider holds the brakes at rest.
const PARKED: f64 = 0.5;
const STICK_DEAD_ZONE: f64 = 0.1;
const TRIGGER_DEAD_ZONE: f64 = 0.04;

/// What a person's fingers are doing, unsmoothed. A key gives 0 or 1; a trigger or a stick, anything between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct Input {
    /// A stick steers, not keys. Dead zones and response curves are applied here, not by the host.
    pub analog: bool,
    /// Throttle, 0 to 1. In reverse it brakes first.
    pub forward: f64,
    /// Both brakes, 0 to 1; held at a standstill it reverses.
    pub back: f64,
    /// Front brake alone, 0 to 1.
    pub brake_front: f64,
    /// Rear brake alone, 0 to 1.
    pub brake_rear: f64,
    /// -1 to 1, left positive.
    pub steer: f64,
    /// The rider's weight, -1 to 1, left positive.
    pub lean: f64,
    /// The rider's weight, -1 to 1, forward positive.
    pub lean_forward: f64,
    /// In a cabin, 0 to 1.
    pub handbrake: f64,
    /// These two work in a cabin and on two wheels. 0 to 1.
    pub clutch: f64,
    pub starter: bool,
    /// On two wheels: `steer` is torque on the handlebar, and no virtual rider helps above a run.
    pub raw_steering: bool,
}

impl Input {
    /// Within range, finite, and zero inside the dead zones.
    pub fn cleaned(self) -> Self {
        let clean = |value: f64, lowest: f64, dead: f64| {
            let value = if value.is_finite() { value.clamp(lowest, 1.0) } else { 0.0 };
            if value.abs() > dead { ((value.abs() - dead) / (1.0 - dead)).copysign(value) } else { 0.0 }
        };
        let trigger = |value| clean(value, 0.0, TRIGGER_DEAD_ZONE);
        let stick = |value| clean(value, -1.0, STICK_DEAD_ZONE);
        // A stick may stand in for a pedal.
        let share = |value| clean(value, 0.0, STICK_DEAD_ZONE);
        Self {
            analog: self.analog,
            forward: trigger(self.forward),
            back: trigger(self.back),
            brake_front: trigger(self.brake_front),
            brake_rear: trigger(self.brake_rear),
            steer: stick(self.steer),
            lean: stick(self.lean),
            lean_forward: stick(self.lean_forward),
            handbrake: share(self.handbrake),
            clutch: share(self.clutch),
            starter: self.starter,
            raw_steering: self.raw_steering,
        }
    }

    pub fn is_braking(&self) -> bool {
        self.back.max(self.brake_front).max(self.brake_rear) > 0.0
    }

    pub fn is_idle(&self) -> bool {
        *self == Self { analog: self.analog, raw_steering: self.raw_steering, ..Self::default() }
    }
}

/// Where a person's hands and weight are.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hands {
    pub controls: Controls,
    /// How long `back` has been held at a standstill, s.
    standing_on_brake: f64,
    /// The present press of `back` began while moving.
    was_braking: bool,
    /// How long a steering key has been held short of full lock, s.
    turning_for: f64,
    sense: SkidSense,
    /// The side of the key that is catching a skid: 1 left, -1 right, 0 none.
    catching: f64,
    /// In a cabin.
    wheel: Wheel,
    pedals: Pedals,
    /// On two wheels.
    saddle: Saddle,
}

impl Hands {
    /// Moves toward what a [cleaned](Input::cleaned) input asks for.
    pub fn work(&mut self, input: &Input, vehicle: &Vehicle, motion: &Motion, handling: &Handling, seconds: f64) {
        if let Some(legs) = vehicle.model().legs() {
            return feet::work(&mut self.controls, input, legs, seconds);
        }
        self.choose_direction(input, motion, seconds);
        if vehicle.model().has_cabin {
            self.pedals.work(&mut self.controls, input, vehicle, motion, seconds);
            self.controls.steer = self.wheel.turn(self.controls.steer, input, motion, handling, seconds);
        } else if vehicle.model().is_single_track() {
            let is_shifting = self.pedals.work_clutch(&mut self.controls, input, vehicle, motion, seconds);
            self.saddle.work(&mut self.controls, (input, is_shifting), vehicle, motion, seconds);
        } else {
            let driven = vehicle.wheels().filter(|wheel| wheel.slip_ratio > 0.05);
            let wheelspin = driven.map(|wheel| wheel.slip_speed).reduce(f64::min).unwrap_or(0.0);
            self.work_off_road(input, motion, wheelspin, handling, seconds);
        }
    }

    /// The `steer` for a step of `seconds`, which may be one of several between two calls of [`Self::work`].
    pub fn steer_for_step(&mut self, seconds: f64) -> f64 {
        self.wheel.follow(self.controls.steer, seconds)
    }

    /// Takes the gears over from the vehicle's program, in the gear that it is in, or gives them back.
    pub fn take_gears(&mut self, is_manual: bool, vehicle: &Vehicle) {
        if std::mem::replace(&mut self.controls.manual, is_manual) != is_manual && self.controls.gear >= 0 {
            self.controls.gear = if is_manual { vehicle.gear().max(1) } else { 1 };
        }
    }

    /// One gear up or down. Neutral lies below first; reverse is reached as ever, by `back` at a standstill.
    pub fn shift(&mut self, is_up: bool, vehicle: &Vehicle) {
        self.take_gears(true, vehicle);
        let (old, top) = (self.controls.gear, vehicle.model().gear_count().min(i8::MAX as u32) as i8);
        self.controls.gear = if is_up { old.saturating_add(1).min(top) } else { (old - 1).max(old.min(0)) };
        if self.controls.gear != old {
            self.pedals.shift();
        }
    }

    /// `wheelspin` is how fast a driven tread slips, m/s.
    fn work_off_road(&mut self, input: &Input, motion: &Motion, wheelspin: f64, handling: &Handling, seconds: f64) {
        let skid = self.sense.feel(motion, handling, seconds).filter(|_| !input.analog);
        let throttle = self.controls.throttle;
        self.ride(input, motion, skid.is_some(), seconds);
        // A spinning axle holds nothing sideways, so a key backs off to where it grips.
        // From rest it takes some slip to get going at all.
        let may_spin = if motion.speed.abs() < 2.0 { 4.0 * WHEELSPIN } else { WHEELSPIN };
        if !input.analog && wheelspin > may_spin + WHEELSPIN_SHARE * motion.speed.abs() {
            self.controls.throttle = self.controls.throttle.min((throttle - 3.0 * seconds).max(0.0));
        }
        self.steer(input, motion, handling, skid, seconds);
        let controls = &mut self.controls;
        controls.lean = approach(controls.lean, input.lean, 4.0 * seconds);
        controls.lean_forward = approach(controls.lean_forward, input.lean_forward, 4.0 * seconds);
    }

    fn choose_direction(&mut self, input: &Input, motion: &Motion, seconds: f64) {
        let is_standing = motion.velocity.length() < STANDING;
        self.was_braking = input.back > 0.0 && (self.was_braking || !is_standing);
        let wants_reverse = input.back > 0.0 && input.forward == 0.0 && is_standing;
        self.standing_on_brake = if wants_reverse { self.standing_on_brake + seconds } else { 0.0 };
        if self.standing_on_brake > if self.was_braking { REVERSE_DELAY_AFTER_BRAKING } else { REVERSE_DELAY } {
            self.controls.gear = -1;
        } else if input.forward > 0.0 && input.back == 0.0 && motion.speed > -STANDING && self.controls.gear < 0 {
            self.controls.gear = 1;
        }
    }

    fn ride(&mut self, input: &Input, motion: &Motion, is_skidding: bool, seconds: f64) {
        let controls = &mut self.controls;
        let (go, stop) = match controls.gear {
            // Rolling downhill against reverse gear, `back` is still the brake.
            ..0 if motion.speed > 1.0 => (0.0, input.back),
            ..0 => (input.back * (1.0 + motion.speed / REVERSE_SPEED).clamp(0.0, 0.7), input.forward),
            _ => (input.forward, input.back),
        };
        // A key cannot be eased, so in a skid letting go of it does that.
        let go = if is_skidding && stop + input.brake_front + input.brake_rear == 0.0 { go.max(EASED) } else { go };
        // At rest a rider keeps a brake on, and holds it until the engine pulls.
        let is_parked = motion.velocity.length() < STANDING && (go == 0.0 || controls.throttle < go.min(0.3));
        let stop = if is_parked { stop.max(PARKED) } else { stop };

        // A key comes quickly to a useful amount and slowly to the full one, so that taps meter it.
        let press = |value: f64, target: f64, useful: f64, slow_rate: f64| {
            let rate = if input.analog || value < useful || target < value { 7.0 } else { slow_rate };
            approach(value, target, rate * seconds)
        };
        let (front, rear) = if is_parked { (PARKED, PARKED) } else { (0.22, 0.14) };
        controls.throttle = press(controls.throttle, go, 0.35, 0.7);
        controls.brake_front = press(controls.brake_front, stop.max(input.brake_front), front, 0.6);
        controls.brake_rear = press(controls.brake_rear, stop.max(input.brake_rear), rear, 0.4);
    }

    /// `skid` is the steering that would catch one.
    fn steer(&mut self, input: &Input, motion: &Motion, handling: &Handling, skid: Option<f64>, seconds: f64) {
        let (steer, speed) = (self.controls.steer, motion.velocity.length());
        if input.analog {
            // The middle of the stick gets finer with speed; its end is always full lock.
            let linear = (3.0 / speed.max(1.0)).clamp(0.25, 0.7);
            let target = input.steer * (linear + (1.0 - linear) * input.steer * input.steer);
            self.controls.steer = approach(steer, target, FASTEST_STEERING * seconds);
            return;
        }
        let lock_for = |acceleration: f64| handling.steer_for(acceleration / (speed * speed).max(0.1));
        let brisk = (lock_for(BRISK_TURN) + SLIP_ALLOWANCE).min(1.0);
        let is_tightening = steer * input.steer > 0.0 && brisk < 1.0;
        self.turning_for = if is_tightening { self.turning_for + seconds } else { 0.0 };
        let reach = (brisk + (lock_for(TIGHTENING) + SLIP_ALLOWANCE) * self.turning_for).min(1.0);
        // Into a skid, a key points the front wheels the way that they travel, and comes back as the skid does.
        let catch = skid.map(|skid| skid * input.steer);
        let is_catching = catch
            .is_some_and(|catch| catch > 0.0 && motion.side_slip * input.steer > 0.1 || self.catching == input.steer);
        self.catching = if is_catching { input.steer } else { 0.0 };
        let target = input.steer * catch.filter(|_| is_catching).map_or(reach, |catch| catch.clamp(0.0, 1.0));
        let target = skid.filter(|_| input.steer == 0.0).map_or(target, |skid| (GIVE * skid).clamp(-1.0, 1.0));
        let rate = if is_catching {
            FASTEST_STEERING
        } else if (target - steer) * steer < 0.0 {
            (brisk.max(steer.abs()) / TURN_OUT).min(RETURN_RATE)
        } else {
            (target.abs() / TURN_IN).min(STEER_RATE)
        };
        self.controls.steer = approach(steer, target, rate * seconds);
    }
}

/// 0 up to `from`, 1 beyond `to`, and straight in between.
fn ramp(value: f64, from: f64, to: f64) -> f64 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}
