//! What lean a rider goes to for the turn that is asked of them, and how fast.

use super::practice::{BEAT, Gains};
use super::{Grip, Practice, Senses};
use crate::approach;
use skidpad_vehicle::{Aim, Controls, SingleTrack};

/// A turn takes at most this share of the lock; the rest is kept for balancing.
pub const LOCK_SHARE: f64 = 0.7;
/// The hardest turn while the legs hold the machine up, m/s².
const WALKING_TURN: f64 = 0.3;
/// The most lean that can be asked for, and that is put down to the ground, rad.
const MOST_LEAN: f64 = 1.2;
const MOST_BIAS: f64 = 0.12;
/// s. How slowly the rider learns that, feels the speed change, and believes that the slowing is over.
const BIAS_TIME: f64 = 1.2;
const SURGE_TIMES: [f64; 2] = [0.25, 0.8];
/// A rider who is slowing down comes up this long before the speed is gone, s.
const FORESIGHT: f64 = 1.0;
/// Changing lean may take this share of the grip.
const GRIP_SHARE: f64 = 0.85;
/// The roll acceleration that each m/s² of turn to spare allows, rad/m, and the share of the turn that always counts.
const ROLL_PER_TURN: f64 = 1.2;
const LEAST_ROOM: f64 = 0.2;
/// The aim eases into its lean with a time constant of the first, s, plus the second near the limit, s, plus the third
/// over the speed squared, m²/s.
const EASING: [f64; 3] = [0.05, 0.5, 1.2];
/// The aim runs ahead of the machine by no more than takes this many times the arms' strength to begin.
const LEAD: f64 = 2.2;

#[derive(Clone, Copy, Debug, Default)]
pub struct Intent {
    /// The lean that they are going to (rad), its rate (rad/s), and the lean that they expect by now (rad).
    pub aim: f64,
    rate: f64,
    pub expected: f64,
    /// The lean that a turn takes here beyond what it would on level ground, rad.
    bias: f64,
    /// The forward acceleration, smoothed, m/s².
    pub surge: f64,
    pub grip: Grip,
}

/// All that one decision goes by.
pub struct View<'a> {
    pub now: Senses,
    pub track: &'a SingleTrack,
    pub practice: &'a Practice,
    pub gains: Gains,
}

fn number(value: f64) -> f64 {
    if value.is_finite() { value } else { 0.0 }
}

impl Intent {
    /// The lean tells of the ground only while the machine `is_balancing` on its tires.
    pub fn notice(&mut self, View { now, track, practice, .. }: &View, is_balancing: bool) {
        let is_easing = self.surge < 0.0 && now.long_acc > self.surge && now.speed > 1.0;
        self.surge += (now.long_acc - self.surge) * BEAT / SURGE_TIMES[usize::from(is_easing)];
        let unexplained = now.roll - track.lean_for(now.lat_acc, practice.gravity);
        let unexplained = f64::from(is_balancing) * unexplained.clamp(-3.0 * MOST_BIAS, 3.0 * MOST_BIAS);
        self.bias = (self.bias + (unexplained - self.bias) * BEAT / BIAS_TIME).clamp(-MOST_BIAS, MOST_BIAS);
    }

    /// The curvature to steer for while the legs hold the machine up, 1/m.
    pub fn walking_turn(&self, asked: &Controls, View { now, track, practice, .. }: &View) -> f64 {
        let soon = now.speed.abs() + 0.5 * self.surge.max(0.0);
        let tightest = track.tightest.min(WALKING_TURN / (soon * soon));
        let curvature = match asked.aim {
            Some(Aim::Roll(roll)) => track.turn_at(number(roll), practice.gravity),
            Some(Aim::Curvature(curvature)) => number(curvature),
            None => number(asked.steer) * track.tightest,
        };
        curvature.clamp(-tightest, tightest)
    }

    /// The lean for what is asked, under way, rad.
    pub fn lean(&self, asked: &Controls, View { now, track, practice, gains }: &View) -> f64 {
        let speed = (now.speed + (FORESIGHT + gains.lag) * self.surge.min(0.0)).max(0.0);
        let hardest = practice.habits.hardest_turn(track, speed, practice.gravity);
        let lat_acc = match asked.aim {
            Some(Aim::Roll(roll)) => {
                let most =
                    track.lean_for(-LOCK_SHARE * track.tightest * speed * speed, practice.gravity).min(MOST_LEAN);
                return number(roll).clamp(-most, most);
            }
            Some(Aim::Curvature(curvature)) => number(curvature) * now.speed * now.speed,
            None => number(asked.steer) * hardest,
        };
        track.lean_for(lat_acc.clamp(-hardest, hardest), practice.gravity) + self.bias
    }

    /// Moves the aim toward `lean`, rad. To start or stop rolling, the tires must turn harder than the lean alone asks,
    /// so that is done no more sharply than the grip and the lock leave room for.
    pub fn head_for(&mut self, lean: f64, View { now, track, practice, gains }: &View) {
        let (gravity, habits, square) = (practice.gravity, &practice.habits, (now.speed * now.speed).max(0.25));
        let most = (GRIP_SHARE * self.grip.friction() * gravity).min(track.tightest * square).max(0.01);
        let (side, miss) = ((lean - self.aim).signum(), (lean - self.aim).abs());
        let [turn, last_turn] = [self.aim, lean].map(|roll| track.turn_at(roll, gravity));
        // Toward one side, rad/s².
        let room = |side: f64, turn: f64| ROLL_PER_TURN * (most - side * turn).max(LEAST_ROOM * most);
        let nearness = (-side * last_turn / most).clamp(0.0, 1.0);
        let easing = EASING[0] + EASING[1] * nearness * nearness + EASING[2] / square;
        let lead = LEAD * habits.strength / gains.aim.abs() - side * (self.aim - self.expected);
        let limits = [(1.6 * room(-side, last_turn) * miss).sqrt(), miss / easing, lead.max(0.0) / 0.1];
        let rate = side * limits.into_iter().fold(habits.flick, f64::min);
        self.rate = approach(self.rate, rate, BEAT * room((rate - self.rate).signum(), turn));
        self.aim += self.rate * BEAT;
        self.expected += (self.aim - self.expected) * BEAT / gains.lag;
    }

    /// While something else keeps the machine up, or nothing does.
    pub fn go_along_with(&mut self, roll: f64) {
        (self.aim, self.rate, self.expected) = (roll, 0.0, roll);
    }

    pub fn numbers(&self) -> [f64; 6] {
        [self.aim, self.rate, self.expected, self.bias, self.surge, self.grip.friction()]
    }
}
