//! The ridden vehicle's engine, and the starter that brings it to life.

use crate::Engine;
use crate::dsp::{Filter, Glide, Phase, Random, Stereo, unit};
use crate::engine::FourStroke;

/// How long the starter cranks, s. It is less with the throttle open, as the vehicle is already moving off.
const CRANKING: f32 = 0.75;
const HURRIED_CRANKING: f32 = 0.25;
/// Compressions in a second while it cranks, and the pitch of its gears between them, Hz.
const COMPRESSIONS: f32 = 6.5;
const WHINE: f32 = 420.0;
/// Once it catches, the engine flares by this much, rad/s, and settles with this time constant, s.
const FLARE: f32 = 210.0;
const SETTLING: f32 = 0.4;

pub struct Motor {
    rate: f32,
    engine: FourStroke,
    level: Glide,
    /// Since the key was turned, and since the engine caught, s.
    cranked: f32,
    running: Option<f32>,
    starter: Glide,
    compression: Phase,
    gears: [Phase; 3],
    brushes: Filter,
    wheeze: Filter,
    random: Random,
}

impl Motor {
    pub fn new(rate: f32) -> Self {
        Self {
            rate,
            engine: FourStroke::new(1, rate),
            level: Glide::new(0.025, rate),
            cranked: 0.0,
            running: None,
            starter: Glide::new(0.02, rate),
            compression: Phase::default(),
            gears: Default::default(),
            brushes: Filter::new(2400.0, 1.5, rate),
            wheeze: Filter::new(190.0, 2.5, rate),
            random: Random::new(2),
        }
    }

    pub fn turn_key(&mut self) {
        (self.cranked, self.running) = (0.0, None);
    }

    /// `seconds` have passed since the last call, and the world runs at `pace`.
    pub fn steer(&mut self, engine: &Engine, pace: f32, seconds: f32) {
        match &mut self.running {
            Some(running) => *running += seconds,
            None if self.cranked > CRANKING || self.cranked > HURRIED_CRANKING && engine.load > 0.2 => {
                self.running = Some(0.0);
            }
            None => self.cranked += seconds,
        }
        let level = if engine.cylinders >= 1.0 { unit(engine.level) } else { 0.0 };
        let flare = self.running.map_or(0.0, |running| (-running / SETTLING).exp());
        let speed = engine.speed + FLARE * flare * (1.0 - unit(engine.load));
        self.engine.steer(engine.cylinders, speed * pace, engine.load.max(0.7 * flare * flare));
        let is_turning = self.running.is_some() && engine.speed > 1.0;
        self.level.target = if is_turning { level } else { 0.0 };
        self.starter.target = if self.running.is_none() { level } else { 0.0 };
    }

    pub fn next(&mut self) -> Stereo {
        self.engine.next() * self.level.next() + Stereo::both(self.crank())
    }

    /// The starter slows as it pushes the piston through each compression.
    fn crank(&mut self) -> f32 {
        if self.starter.is_silent() {
            return 0.0;
        }
        let level = self.starter.next();
        let strain = (0.5 + 0.5 * self.compression.sine(COMPRESSIONS / self.rate)).powi(2);
        let cycles = WHINE * (1.0 - 0.3 * strain) * (0.6 + 0.4 * level) / self.rate;
        let gears = self.gears.iter_mut().zip([(1.0, 0.05), (2.0, 0.04), (3.3, 0.025)]);
        let whine: f32 = gears.map(|(gear, (order, gain))| gear.sine(cycles * order) * gain).sum();
        let brushes = self.brushes.color(self.random.noise()) * 0.025;
        let wheeze = self.wheeze.color(self.random.noise()) * 0.13 * strain * strain;
        level * ((whine + brushes) * (0.6 + 0.7 * strain) + wheeze)
    }
}
