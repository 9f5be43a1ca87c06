//! The virtual rider, who turns a wanted lean, turn or path into torque on the handlebar, and stands on their feet at a stop.
//!
//! Invariant: all that reaches the machine goes through the controls and through [`Limbs`] of a person's strength.

mod balance;
mod habits;
mod intent;
mod path;
mod practice;
mod senses;
mod touch;

pub use habits::Habits;
pub use path::{RidingLine, follow, follow_route};
pub use practice::Practice;
pub use touch::{Grip, Touch};

use balance::Balance;
use intent::{Intent, View};
use practice::BEAT;
use senses::Senses;
use skidpad_vehicle::{Controls, Limbs, Vehicle};

/// The legs take over below the first speed and hand back above the second, m/s. Below the third they may help.
const FOOT_SPEEDS: [f64; 3] = [1.1, 1.35, 3.0];
/// The feet come down this long before they are needed, s.
const READINESS: f64 = 0.25;
/// The legs are not asked to hold more lean, rad.
const MOST_STANCE: f64 = 0.1;
/// Cosines of the tilt: beyond the first no foot helps, and beyond the second the rider lets go.
const TOPPLED: f64 = 0.7;
const LYING: f64 = 0.36;
/// The trunk leans with the turn in full from this speed, m/s.
const HANGING_SPEED: f64 = 10.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Rider {
    /// What they have been asked to do; none before the first time.
    asked: Option<Controls>,
    /// How far the throttle, the front and the rear brake may have been applied by now.
    squeezed: [f64; 3],
    /// Until the next decision, s.
    wait: f64,
    /// Someone is there to steer.
    is_aboard: bool,
    /// So slow that the legs hold the machine up.
    is_walking: bool,
    intent: Intent,
    /// None with the hands off, or with the steering given from outside.
    balance: Option<Balance>,
    /// The trunk's lean input.
    hang: f64,
    limbs: Limbs,
}

impl Rider {
    /// Takes `controls` as a wish, and works the machine's own.
    pub fn ask(&mut self, controls: Controls, vehicle: &mut Vehicle) {
        if self.asked.replace(controls).is_none() {
            self.squeezed = levers(&controls);
        }
        self.work_controls(vehicle);
    }

    /// Call it after each step of `seconds`.
    #[inline]
    pub fn ride(&mut self, practice: &Practice, vehicle: &mut Vehicle, seconds: f64) {
        if self.wait < 0.5 * seconds {
            self.wait += BEAT;
            self.decide(practice, vehicle);
            self.work_controls(vehicle);
        }
        self.wait -= seconds;
        self.limbs.arms = self.balance.as_mut().map(|balance| balance.flex(seconds));
        vehicle.set_limbs(self.limbs);
    }

    fn steers(&self) -> bool {
        self.is_aboard
            && self.asked.is_none_or(|it| it.steer_torque.or(it.steer_angle).or(it.steering_wheel_angle).is_none())
    }

    fn work_controls(&mut self, vehicle: &mut Vehicle) {
        let mut controls = self.asked.unwrap_or_default();
        if self.steers() {
            let [throttle, front, rear] = self.squeezed;
            controls.throttle = controls.throttle.min(throttle);
            (controls.brake_front, controls.brake_rear) =
                (controls.brake_front.min(front), controls.brake_rear.min(rear));
            controls.lean += self.hang * (1.0 - controls.lean.abs());
            controls.steer_torque = Some(0.0);
        }
        // There is no reverse gear but the legs.
        self.limbs.paddle = if controls.gear < 0 { -2.0 * levers(&controls)[0].min(0.5) } else { 0.0 };
        if controls.gear < 0 {
            (controls.gear, controls.throttle) = (0, 0.0);
        }
        vehicle.set_controls(controls);
    }

    fn decide(&mut self, practice: &Practice, vehicle: &Vehicle) {
        let (asked, habits) = (self.asked.unwrap_or_default(), &practice.habits);
        let Some(track) = vehicle.model().single_track() else { return };
        let now = Senses::read(vehicle, track);
        let view = View { now, track, practice, gains: practice.at(now.speed) };
        self.is_aboard |= track.skill.is_some() || asked.steer != 0.0 || asked.aim.is_some();
        self.is_walking = track.hip.is_some() && now.speed < FOOT_SPEEDS[usize::from(self.is_walking)];
        let rates = [habits.throttle_rate, habits.brake_rate, habits.brake_rate];
        for ((squeezed, wanted), rate) in self.squeezed.iter_mut().zip(levers(&asked)).zip(rates) {
            *squeezed = squeezed.min(wanted) + rate * BEAT;
        }
        self.intent.grip.feel(vehicle, track, BEAT);
        self.intent.notice(&view, self.limbs.stance.is_none() && self.balance.is_some_and(|it| it.trust == 1.0));

        let turn = self.is_walking.then(|| self.intent.walking_turn(&asked, &view));
        let lean = match turn {
            Some(curvature) => track.lean_for(curvature * now.speed * now.speed, practice.gravity),
            None => self.intent.lean(&asked, &view),
        };
        match self.steers() && !self.is_walking {
            true => self.intent.head_for(lean, &view),
            false => self.intent.go_along_with(now.roll),
        }
        if self.steers() {
            let walking = turn.map(|curvature| track.steering_for(curvature, vehicle.model().wheelbase));
            self.balance.get_or_insert_with(|| Balance::new(&view)).decide(&view, &self.intent, walking);
        } else {
            self.balance = None;
        }
        self.limbs.stance = self.needs_feet(&view).then_some(lean.clamp(-MOST_STANCE, MOST_STANCE));
        self.limbs.lets_go = now.upright < LYING;
        self.hang = -habits.hang * self.intent.expected * (now.speed / HANGING_SPEED).clamp(0.0, 1.0);
    }

    fn needs_feet(&self, View { now, track, practice, .. }: &View) -> bool {
        if track.hip.is_none() || now.speed > FOOT_SPEEDS[2] || now.upright < TOPPLED {
            return false;
        }
        // Past this lean, full lock would no longer bring the machine up.
        let soon = (now.speed + READINESS * self.intent.surge.min(0.0)).max(0.0);
        let caught = track.lean_for(-track.tightest * soon * soon, practice.gravity);
        let share = if self.limbs.stance.is_some() { 0.85 } else { 1.0 };
        self.is_walking || soon < FOOT_SPEEDS[0] || (now.roll + READINESS * now.roll_rate).abs() > share * caught
    }

    /// The lean that they are going to, rad, positive to the right.
    pub fn aim(&self) -> f64 {
        self.intent.aim
    }

    /// Lets the next controls count as having been held for a while.
    pub fn start_afresh(&mut self) {
        self.asked = None;
    }

    /// All that the next decision depends on, in a fixed order.
    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        let own = [self.wait, self.hang, f64::from(self.is_aboard), f64::from(self.is_walking)];
        own.into_iter()
            .chain(self.squeezed)
            .chain(self.intent.numbers())
            .chain(self.balance.iter().flat_map(Balance::numbers))
    }
}

fn levers(controls: &Controls) -> [f64; 3] {
    [controls.throttle, controls.brake_front, controls.brake_rear].map(|lever| lever.max(0.0))
}
