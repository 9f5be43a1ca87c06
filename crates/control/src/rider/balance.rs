//! The torque with which a rider holds a lean.

use super::habits::LONGEST_DELAY;
use super::intent::{Intent, View};
use super::practice::{BEAT, Gains, MUSCLE_LAG};
use crate::approach;
use skidpad_vehicle::Arms;

/// A steady error is learned within this many lags of the lean, and no quicker than the second, s.
const LEARNING: (f64, f64) = (2.0, 0.8);
const MOST_TRIM: f64 = 0.5;
/// Beyond this lean, rad, an error is taken to grow with the lean.
const SMALL_LEAN: f64 = 0.15;
/// With the front wheel in the air for this long, s, the handlebar is only held straight.
const ALOFT: f64 = 0.12;

#[derive(Clone, Copy, Debug, Default)]
pub struct Balance {
    pub arms: Arms,
    /// What is added to the aim for its steady error: rad, and a share of the aim.
    trim: [f64; 2],
    /// 1 with the front wheel down, and 0 once it is aloft.
    pub trust: f64,
    /// Newest first: the torque that each feeling will call for, and that which the muscles were told to give, N·m.
    felt: [f64; LONGEST_DELAY + 1],
    told: [f64; LONGEST_DELAY],
}

fn feel(View { now, gains, .. }: &View, muscles: f64) -> f64 {
    gains.feel(&[now.drift, now.yaw_rate, now.roll_rate, now.steer_rate, now.roll, now.steer, muscles])
}

impl Balance {
    /// As the hands take hold.
    pub fn new(view: &View) -> Self {
        Self { felt: [feel(view, 0.0); _], trust: 1.0, ..Self::default() }
    }

    /// One decision: for the intent's lean, or at a walk for the handlebar's angle `walking`, rad.
    pub fn decide(&mut self, view: &View, intent: &Intent, walking: Option<f64>) {
        let (View { now, gains, .. }, habits) = (view, &view.practice.habits);
        self.felt.rotate_right(1);
        self.felt[0] = feel(view, self.arms.torque);
        self.trust = approach(self.trust, f64::from(now.is_front_down), BEAT / ALOFT);

        let aim = intent.aim + self.trim[0] + self.trim[1] * intent.aim;
        let balancing = self.trust * (gains.aim * aim - self.felt[habits.delay] - gains.recall(&self.told));
        let (wanted, holding) =
            (walking.map_or(balancing, |angle| gains.stiffness * angle), gains.stiffness * now.steer);
        let torque = wanted.clamp(holding - habits.strength, holding + habits.strength);
        if walking.is_some() {
            self.trim = [0.0; 2];
        } else if torque == wanted && self.trust == 1.0 {
            let learned = (intent.expected - now.roll) * BEAT / (LEARNING.0 * gains.lag).max(LEARNING.1);
            let whole = SMALL_LEAN * SMALL_LEAN + intent.aim * intent.aim;
            for (trim, share) in self.trim.iter_mut().zip([SMALL_LEAN * SMALL_LEAN, intent.aim]) {
                *trim = (*trim + learned * share / whole).clamp(-MOST_TRIM, MOST_TRIM);
            }
        }
        self.told.rotate_right(1);
        self.told[0] = torque;
        let Gains { stiffness, damping, .. } = *gains;
        self.arms = Arms { stiffness, damping, strength: habits.strength, ..self.arms };
    }

    /// The muscles follow what they were told, for a step of `seconds`.
    #[inline]
    pub fn flex(&mut self, seconds: f64) -> Arms {
        self.arms.torque += (self.told[0] - self.arms.torque) * seconds / (MUSCLE_LAG + 0.5 * seconds);
        self.arms
    }

    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        self.trim.into_iter().chain([self.trust]).chain(self.felt).chain(self.told)
    }
}
