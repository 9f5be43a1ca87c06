//! An electric motor: a thin whine from its poles and its reduction gear, and nothing at rest.

use crate::Engine;
use crate::dsp::{Glide, Phase, unit};
use std::f32::consts::TAU;

/// Tones in one turn of the shaft, each with its level.
const ORDERS: [(f32, f32); 3] = [(8.0, 0.02), (16.0, 0.008), (23.0, 0.005)];
/// It has its full level from this speed on, rad/s, and gets no higher beyond that one.
const AUDIBLE: f32 = 60.0;
const FASTEST: f32 = 2200.0;

pub struct Whine {
    rate: f32,
    level: Glide,
    speed: Glide,
    tones: [Phase; ORDERS.len()],
}

impl Whine {
    pub fn new(rate: f32) -> Self {
        Self { rate, level: Glide::new(0.05, rate), speed: Glide::new(0.03, rate), tones: Default::default() }
    }

    pub fn steer(&mut self, motor: &Engine, level: f32, pace: f32) {
        self.speed.target = (motor.speed.abs() * pace).min(FASTEST);
        self.level.target = level * unit(motor.speed.abs() / AUDIBLE) * (0.35 + 0.65 * unit(motor.load));
    }

    pub fn next(&mut self) -> f32 {
        let turns = self.speed.next() / (TAU * self.rate);
        if self.level.is_silent() {
            return 0.0;
        }
        // A tone above half the sample rate would come back as a false one.
        let heard = self.tones.iter_mut().zip(ORDERS).filter(|(_, (order, _))| turns * order < 0.45);
        heard.map(|(tone, (order, gain))| tone.sine(turns * order) * gain).sum::<f32>() * self.level.next()
    }
}
