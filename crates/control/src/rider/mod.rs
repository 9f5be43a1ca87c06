//! The virtual rider, who turns a wanted lean, turn or path into torque on the handlebar, and stands on their feet at a stop.
//!
//! Invariant: all that reaches the machine goes through the controls and through [`Limbs`] of a person's strength.

mod habits;
mod path;
mod practice;
mod senses;
mod touch;

pub use habits::Habits;
pub use path::{follow, follow_route};
pub use practice::Practice;
pub use touch::Touch;

use crate::approach;
use habits::LONGEST_DELAY;
use practice::{BEAT, Gains, MUSCLE_LAG};
use senses::Senses;
use skidpad_vehicle::{Aim, Arms, Controls, Limbs, SingleTrack, Vehicle};

/// A turn takes at most this share of the lock; the rest is kept for balancing.
const LOCK_SHARE: f64 = 0.7;
/// The feet come down below the first speed and go up above the second, m/s. Below the third one may dab.
const FOOT_SPEEDS: [f64; 3] = [1.1, 1.35, 3.0];
/// The legs are not asked to hold more lean, rad.
const MOST_STANCE: f64 = 0.1;
/// A rider lets go of a machine whose tilt has this cosine.
const LYING: f64 = 0.36;
/// The most lean that can be asked for, and the most that is learned as an error, rad.
const MOST_LEAN: f64 = 1.2;
const MOST_TRIM: f64 = 0.5;
/// Beyond this lean, rad, an error is taken to grow with the lean.
const SMALL_LEAN: f64 = 0.15;
const MOST_BIAS: f64 = 0.12;
/// s. How slowly the rider learns the lean that a turn takes here, and feels the speed change.
const BIAS_TIME: f64 = 1.2;
const SURGE_TIME: f64 = 0.15;
/// s. With the front wheel in the air for this long, the handlebar is only held straight.
const ALOFT: f64 = 0.12;

#[derive(Clone, Copy, Debug, Default)]
pub struct Rider {
    /// What they have been asked to do; none before the first time.
    asked: Option<Controls>,
    /// How far the throttle, the front and the rear brake have been applied so far.
    squeezed: [f64; 3],
    /// Until the next decision, s.
    wait: f64,
    is_holding: bool,
    /// The lean that they are going to, and the one that they expect by now, rad.
    aim: f64,
    expected: f64,
    /// What they add to the aim for its steady error: rad, and a share of the aim.
    trim: [f64; 2],
    /// The lean that a turn takes beyond what it would on level ground, rad.
    bias: f64,
    /// The forward acceleration, smoothed, m/s².
    surge: f64,
    /// 1 with the front wheel down, and 0 once it is aloft.
    trust: f64,
    /// Newest first: the torque that each feeling will call for, and that which the muscles were told to give, N·m.
    felt: [f64; LONGEST_DELAY + 1],
    told: [f64; LONGEST_DELAY],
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

    /// Call it before each step of `seconds`.
    #[inline]
    pub fn ride(&mut self, practice: &Practice, vehicle: &mut Vehicle, seconds: f64) {
        if self.wait < 0.5 * seconds {
            self.wait += BEAT;
            self.decide(practice, vehicle);
        }
        self.wait -= seconds;
        if let Some(arms) = &mut self.limbs.arms {
            arms.torque += (self.told[0] - arms.torque) * seconds / (MUSCLE_LAG + 0.5 * seconds);
        }
        vehicle.set_limbs(self.limbs);
    }

    fn is_bypassed(&self) -> bool {
        self.asked.is_some_and(|it| it.steer_torque.or(it.steer_angle).or(it.steering_wheel_angle).is_some())
    }

    fn work_controls(&mut self, vehicle: &mut Vehicle) {
        let mut controls = self.asked.unwrap_or_default();
        if self.is_holding && !self.is_bypassed() {
            let [throttle, front, rear] = self.squeezed;
            controls.throttle = controls.throttle.min(throttle);
            (controls.brake_front, controls.brake_rear) =
                (controls.brake_front.min(front), controls.brake_rear.min(rear));
            controls.lean += self.hang * (1.0 - controls.lean.abs());
            controls.steer_torque = Some(0.0);
        }
        // There is no reverse gear but the legs.
        self.limbs.paddle = if controls.gear < 0 { -controls.throttle.clamp(0.0, 0.5) * 2.0 } else { 0.0 };
        if controls.gear < 0 {
            (controls.gear, controls.throttle) = (0, 0.0);
        }
        vehicle.set_controls(controls);
    }

    fn decide(&mut self, practice: &Practice, vehicle: &mut Vehicle) {
        let (asked, habits) = (self.asked.unwrap_or_default(), &practice.habits);
        let Some(track) = vehicle.model().single_track() else { return };
        let now = Senses::read(vehicle, track);
        self.is_holding |= track.skill.is_some() || asked.steer != 0.0 || asked.aim.is_some();
        self.limbs.lets_go = now.upright < LYING;
        self.surge += (now.long_acc - self.surge) * BEAT / SURGE_TIME;
        let rates = [habits.throttle_rate, habits.brake_rate, habits.brake_rate];
        for ((squeezed, wanted), rate) in self.squeezed.iter_mut().zip(levers(&asked)).zip(rates) {
            *squeezed = squeezed.min(wanted) + rate * BEAT;
        }

        let gains = practice.at(now.speed);
        let (lean, curvature) = self.choose(&asked, &now, track, practice, &gains);
        self.use_feet(&now, track, practice, lean);
        if self.is_holding && !self.is_bypassed() {
            let steering = track.steering_for(curvature, vehicle.model().wheelbase);
            self.steer(&now, &gains, habits, lean, steering);
        } else {
            (self.limbs.arms, self.aim, self.expected, self.trim) = (None, now.roll, now.roll, [0.0; 2]);
        }
        self.hang = -habits.hang * self.expected * (now.speed / 10.0).clamp(0.0, 1.0);
        self.work_controls(vehicle);
    }

    /// The lean to go to, rad, and the curvature to steer for while the legs hold the machine up, 1/m.
    fn choose(
        &mut self,
        asked: &Controls,
        now: &Senses,
        track: &SingleTrack,
        it: &Practice,
        gains: &Gains,
    ) -> (f64, f64) {
        let (gravity, tightest) = (it.gravity, LOCK_SHARE * track.tightest);
        // A rider who is slowing down comes up in time for the speed that will be left.
        let speed = (now.speed + (1.0 + gains.lag) * self.surge.min(0.0)).max(0.0);
        let (square, possible) = (now.speed * now.speed, tightest * speed * speed);
        let dared = it.habits.hardest_turn(track, speed, gravity);
        if self.limbs.stance.is_none() && self.trust == 1.0 {
            let unexplained =
                (now.roll - track.lean_for(now.lat_acc, gravity)).clamp(-3.0 * MOST_BIAS, 3.0 * MOST_BIAS);
            self.bias = (self.bias + (unexplained - self.bias) * BEAT / BIAS_TIME).clamp(-MOST_BIAS, MOST_BIAS);
        }
        let number = |value: f64| if value.is_finite() { value } else { 0.0 };
        let (lat_acc, curvature) = match asked.aim {
            Some(Aim::Roll(roll)) => {
                let most = track.lean_for(-possible, gravity).min(MOST_LEAN);
                let roll = number(roll).clamp(-most, most);
                return (roll, track.turn_at(roll, gravity) / square.max(1.0));
            }
            Some(Aim::Curvature(curvature)) => ((number(curvature) * square).clamp(-dared, dared), number(curvature)),
            None => (number(asked.steer).clamp(-1.0, 1.0) * dared, number(asked.steer) * track.tightest),
        };
        (track.lean_for(lat_acc, gravity) + self.bias, curvature.clamp(-track.tightest, track.tightest))
    }

    fn use_feet(&mut self, now: &Senses, track: &SingleTrack, practice: &Practice, lean: f64) {
        let [down, up, dab] = FOOT_SPEEDS;
        let was_down = self.limbs.stance.is_some();
        let is_slow = now.speed + 0.3 * self.surge.min(0.0) < if was_down { up } else { down };
        // Past this lean, full lock would no longer bring the machine up.
        let caught = track.lean_for(-track.tightest * now.speed * now.speed, practice.gravity);
        let is_toppling = (now.roll + 0.25 * now.roll_rate).abs() > if was_down { 0.85 } else { 1.0 } * caught;
        let is_down = track.hip.is_some() && (is_slow || is_toppling) && now.speed < dab && now.upright > 0.7;
        self.limbs.stance = is_down.then_some(lean.clamp(-MOST_STANCE, MOST_STANCE));
        if is_down {
            self.bias -= self.bias * BEAT / BIAS_TIME;
        }
    }

    /// Toward a `lean`, or with the feet down to the handlebar's angle `steering`, both rad.
    fn steer(&mut self, now: &Senses, gains: &Gains, habits: &Habits, lean: f64, steering: f64) {
        let muscles = self.limbs.arms.map_or(0.0, |arms| arms.torque);
        let state = [now.drift, now.yaw_rate, now.roll_rate, now.steer_rate, now.roll, now.steer, muscles];
        self.felt.rotate_right(1);
        self.felt[0] = gains.feel(&state);
        if self.limbs.arms.is_none() {
            (self.felt, self.told, self.trust) = ([self.felt[0]; _], [0.0; _], 1.0);
        }
        self.trust = approach(self.trust, f64::from(now.is_front_down), BEAT / ALOFT);

        let holding = gains.stiffness * now.steer;
        let wanted = if self.limbs.stance.is_some() {
            (self.aim, self.expected, self.trim) = (now.roll, now.roll, [0.0; 2]);
            gains.stiffness * (2.0 * steering - now.steer)
        } else {
            // The aim runs no further ahead of the machine than the arms can answer for.
            let lead = 1.4 * habits.strength / gains.aim.abs();
            let lean = lean.clamp(self.expected - lead, self.expected + lead);
            self.aim = approach(self.aim, lean, habits.flick * BEAT);
            self.expected += (self.aim - self.expected) * BEAT / gains.lag;
            let aim = self.aim + self.trim[0] + self.trim[1] * self.aim;
            self.trust * (gains.aim * aim - self.felt[habits.delay] - gains.recall(&self.told))
        };
        let torque = wanted.clamp(holding - habits.strength, holding + habits.strength);
        if torque == wanted && self.trust == 1.0 {
            let learned = (self.expected - now.roll) * BEAT / (2.5 * gains.lag);
            let whole = SMALL_LEAN * SMALL_LEAN + self.aim * self.aim;
            for (trim, share) in self.trim.iter_mut().zip([SMALL_LEAN * SMALL_LEAN, self.aim]) {
                *trim = (*trim + learned * share / whole).clamp(-MOST_TRIM, MOST_TRIM);
            }
        }
        self.told.rotate_right(1);
        self.told[0] = torque;
        let Gains { stiffness, damping, .. } = *gains;
        self.limbs.arms = Some(Arms { torque: muscles, stiffness, damping, strength: habits.strength });
    }

    /// The lean that they are going to, rad, positive to the right.
    pub fn aim(&self) -> f64 {
        self.aim
    }

    /// Lets the next controls count as having been held for a while.
    pub fn start_afresh(&mut self) {
        self.asked = None;
    }

    /// All that the next decision depends on, in a fixed order.
    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        let own = [self.wait, self.aim, self.expected, self.bias, self.surge, self.trust, self.hang];
        own.into_iter()
            .chain(self.trim)
            .chain(self.squeezed)
            .chain(self.felt)
            .chain(self.told)
            .chain([f64::from(self.is_holding)])
    }
}

fn levers(controls: &Controls) -> [f64; 3] {
    [controls.throttle, controls.brake_front, controls.brake_rear].map(|lever| lever.max(0.0))
}
