//! The vibration that a platform is too slow for.

use crate::Sample;
use crate::filter::{First, Second};
use crate::spec::ShakerSpec;
use std::f64::consts::{FRAC_1_SQRT_2, TAU};

/// Without a sample, the signal dies away in this long, s.
const FADE: f64 = 0.05;

#[derive(Clone, Debug, Default)]
pub struct Shaker {
    high_passes: [First; 2],
    low_pass: Second,
    /// Of the engine's firing, rad.
    phase: f64,
    last: Sample,
    gain: f64,
    pub signal: f64,
}

impl Shaker {
    /// The signal is from -1 to 1, and no steeper than a full sine at the top of the band.
    pub fn step(&mut self, spec: &ShakerSpec, sample: Option<&Sample>, level: f64, dt: f64) {
        self.last = sample.copied().unwrap_or(self.last);
        self.gain = level.max(self.gain - dt / FADE);
        let [low, high] = spec.band.map(|it| TAU * it);
        let Sample { specific_force, gravity, engine_speed, engine_throttle, .. } = self.last;

        let road = self.high_passes.iter_mut().fold(specific_force.z - gravity, |it, stage| stage.step(it, low, dt));
        let road = self.low_pass.step(road, high, FRAC_1_SQRT_2, dt) / spec.full_scale;
        // A faster engine is felt at a half or a quarter of its frequency.
        let firing = spec.engine_order * engine_speed.abs();
        let firing = firing / libm::exp2(libm::log2(firing / high).ceil().max(0.0));
        self.phase = (self.phase + firing * dt) % TAU;
        let strength = spec.engine * (0.4 + 0.6 * engine_throttle.clamp(0.0, 1.0)) * (firing / low).min(1.0);

        let wanted = self.gain * spec.limit * (road + strength * libm::sin(self.phase)).clamp(-1.0, 1.0);
        let most = high * spec.limit * dt;
        self.signal += (wanted - self.signal).clamp(-most, most);
    }
}
