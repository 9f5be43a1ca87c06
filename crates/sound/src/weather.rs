//! Wind, water and rain.

use crate::Params;
use crate::dsp::{Decay, Glide, Phase, Random, Stereo, unit};
use crate::texture::{Recipe, Texture};

static WIND: Recipe =
    Recipe { bands: [(90.0, 0.8, 0.07), (330.0, 1.3, 0.04), (1300.0, 2.5, 0.012)], grain: 0.0, flutter: (0.45, 2.5) };
static SPRAY: Recipe =
    Recipe { bands: [(240.0, 0.9, 0.09), (1300.0, 0.8, 0.09), (4600.0, 0.9, 0.07)], grain: 0.4, flutter: (0.7, 11.0) };
static RAIN: Recipe = Recipe {
    bands: [(420.0, 0.7, 0.012), (2300.0, 0.9, 0.03), (6200.0, 0.8, 0.028)],
    grain: 0.75,
    flutter: (0.2, 0.6),
};
/// Drops on a roof, from beneath it.
static DRUMMING: Recipe =
    Recipe { bands: [(140.0, 0.8, 0.008), (310.0, 3.0, 0.05), (760.0, 4.0, 0.04)], grain: 0.95, flutter: (0.25, 0.8) };
static HISS: Recipe =
    Recipe { bands: [(900.0, 0.7, 0.02), (3100.0, 0.8, 0.05), (7000.0, 0.9, 0.035)], grain: 0.2, flutter: (0.25, 4.0) };
/// The air speed at which the wind is loudest, m/s.
const GALE: f32 = 28.0;
const BUBBLES_PER_SECOND: f32 = 70.0;

pub struct Weather {
    rate: f32,
    wind: Texture,
    spray: Texture,
    rain: Texture,
    drumming: Texture,
    hiss: Texture,
    /// The water's level of late. What exceeds it is a splash.
    accustomed: Glide,
    bubble_chance: f32,
    bubbles: [Bubble; 6],
    random: Random,
}

#[derive(Clone, Copy)]
struct Bubble {
    phase: Phase,
    /// Cycles in a sample.
    pitch: f32,
    level: Decay,
    gains: Stereo,
}

impl Weather {
    pub fn new(rate: f32) -> Self {
        let bubble =
            Bubble { phase: Phase::default(), pitch: 0.0, level: Decay::new(0.014, rate), gains: Stereo::default() };
        Self {
            rate,
            wind: Texture::new(&WIND, rate),
            spray: Texture::new(&SPRAY, rate),
            rain: Texture::new(&RAIN, rate),
            drumming: Texture::new(&DRUMMING, rate),
            hiss: Texture::new(&HISS, rate),
            accustomed: Glide::new(0.35, rate),
            bubble_chance: 0.0,
            bubbles: [bubble; 6],
            random: Random::new(4),
        }
    }

    pub fn steer(&mut self, params: &Params, pace: f32) {
        let (air, water) = (unit(params.air_speed / GALE), unit(params.water));
        self.wind.steer(air * air, (0.6 + 0.9 * air) * pace.sqrt(), 0.0);
        let (rain, hiss) = (unit(params.rain), unit(params.hiss));
        self.rain.steer(rain, pace.sqrt(), 1600.0 * rain * pace);
        self.drumming.steer(rain * unit(params.cabin), pace.sqrt(), 220.0 * rain * pace);
        self.hiss.steer(hiss, (0.7 + 0.4 * hiss) * pace.sqrt(), 2000.0 * pace);
        self.accustomed.target = water;
        let splash = unit(water - self.accustomed.value);
        self.spray.steer(0.55 * water + 1.2 * splash, (0.7 + 0.3 * water + 0.3 * splash) * pace.sqrt(), 900.0 * pace);
        self.bubble_chance = BUBBLES_PER_SECOND * water.sqrt() * pace / self.rate;
    }

    pub fn next(&mut self) -> Stereo {
        self.accustomed.next();
        if self.random.share() < self.bubble_chance
            && let Some(bubble) = self.bubbles.iter_mut().find(|bubble| bubble.level.value < 1e-3)
        {
            (bubble.phase, bubble.pitch) = (Phase::default(), 350.0 * 5f32.powf(self.random.share()) / self.rate);
            bubble.level.value = 0.03 + 0.1 * self.random.share();
            bubble.gains = Stereo::gains(0.4 * self.random.noise());
        }
        let mut sum = self.wind.next() + self.spray.next() + self.rain.next() + self.drumming.next() + self.hiss.next();
        for bubble in self.bubbles.iter_mut().filter(|bubble| bubble.level.value > 0.0) {
            // A bubble's pitch rises as it nears the surface.
            bubble.pitch *= 1.0 + 9.0 / self.rate;
            sum = sum + bubble.gains * (bubble.phase.sine(bubble.pitch) * bubble.level.next());
        }
        sum
    }
}
