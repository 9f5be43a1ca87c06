//! Noise with a character, from a smooth hiss to the crunch of single stones.

use crate::dsp::{Filter, Glide, Random, Stereo, Wander, unit};

pub struct Recipe {
    /// Each is a frequency (Hz), a Q and an RMS level.
    pub bands: [(f32, f32, f32); 3],
    /// The share of the upper two bands that comes as separate grains.
    pub grain: f32,
    /// How deeply its level wavers, 0 to 1, and how many times a second.
    pub flutter: (f32, f32),
}

/// Fewer grains in a second than this make the sound quieter, and not each grain louder.
const SPARSE: f32 = 250.0;

pub struct Texture {
    rate: f32,
    recipe: &'static Recipe,
    level: Glide,
    pitch: f32,
    /// Of a grain in any one sample, and its size.
    chance: f32,
    size: f32,
    ears: [[Filter; 3]; 2],
    flutter: Wander,
    random: Random,
}

impl Texture {
    pub fn new(recipe: &'static Recipe, rate: f32) -> Self {
        Self {
            rate,
            recipe,
            level: Glide::new(0.04, rate),
            pitch: 1.0,
            chance: 0.0,
            size: 0.0,
            ears: Default::default(),
            flutter: Wander::new(recipe.flutter.1, rate),
            // Seeded by the recipe, so that no two textures share their noise.
            random: Random::new(recipe.bands.iter().map(|band| band.0 as u32).sum()),
        }
    }

    /// `pitch` multiplies the recipe's frequencies, and `grains` come in a second.
    pub fn steer(&mut self, level: f32, pitch: f32, grains: f32) {
        self.level.target = unit(level);
        if self.level.is_silent() {
            return;
        }
        self.pitch += 0.03 * (pitch.clamp(0.2, 3.0) - self.pitch);
        for ear in &mut self.ears {
            for (filter, (frequency, q, _)) in ear.iter_mut().zip(self.recipe.bands) {
                filter.tune(frequency * self.pitch, q, self.rate);
            }
        }
        let grains = grains.clamp(0.0, self.rate);
        self.chance = grains / self.rate;
        self.size = (self.rate / grains.max(SPARSE)).sqrt();
    }

    pub fn next(&mut self) -> Stereo {
        if self.level.is_silent() {
            return Stereo::default();
        }
        let Recipe { bands, grain, flutter } = self.recipe;
        let level = self.level.next() * (1.0 + flutter.0 * self.flutter.next(&mut self.random));
        let [left, right] = self.ears.each_mut().map(|[low, middle, high]| {
            let smooth = self.random.noise();
            let mut rough = || {
                // Most grains are small and a few are large.
                let is_struck = self.random.share() < self.chance;
                let struck = if is_struck { self.random.noise().powi(3) * 0.5 * self.size } else { 0.0 };
                smooth * (1.0 - grain) + struck * grain
            };
            low.color(smooth) * bands[0].2 + middle.color(rough()) * bands[1].2 + high.color(rough()) * bands[2].2
        });
        // Partly shared between the ears, it is wide but still in front.
        Stereo(0.9 * left + 0.4 * right, 0.9 * right + 0.4 * left) * level
    }
}
