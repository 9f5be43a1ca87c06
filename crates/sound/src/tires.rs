//! Tires rolling and sliding, on each kind of ground.

use crate::dsp::{Glide, Phase, Random, Stereo, Wander, unit};
use crate::texture::{Recipe, Texture};
use crate::{Ground, Tires};

/// These two are in the order of `Ground`: pavement, gravel, soft, snow.
static ROLLING: [Recipe; 4] = [
    Recipe { bands: [(190.0, 14.0, 0.03), (380.0, 14.0, 0.02), (900.0, 1.0, 0.014)], grain: 0.0, flutter: (0.1, 6.0) },
    Recipe {
        bands: [(130.0, 1.0, 0.035), (950.0, 2.0, 0.019), (3100.0, 2.0, 0.01)],
        grain: 0.85,
        flutter: (0.4, 14.0),
    },
    Recipe {
        bands: [(110.0, 1.0, 0.035), (600.0, 0.9, 0.014), (2600.0, 1.0, 0.008)],
        grain: 0.35,
        flutter: (0.5, 9.0),
    },
    Recipe { bands: [(150.0, 1.2, 0.025), (520.0, 5.0, 0.03), (1350.0, 4.0, 0.018)], grain: 0.8, flutter: (0.6, 22.0) },
];
static ROAD: Recipe =
    Recipe { bands: [(110.0, 1.2, 0.04), (420.0, 0.9, 0.022), (950.0, 1.4, 0.014)], grain: 0.0, flutter: (0.12, 3.0) };
static SLIDING: [Recipe; 4] = [
    Recipe { bands: [(420.0, 2.0, 0.04), (930.0, 12.0, 0.07), (2700.0, 1.5, 0.025)], grain: 0.0, flutter: (0.3, 30.0) },
    Recipe { bands: [(330.0, 1.0, 0.05), (1600.0, 1.6, 0.11), (4000.0, 1.6, 0.08)], grain: 0.75, flutter: (0.5, 38.0) },
    Recipe { bands: [(260.0, 1.0, 0.06), (1150.0, 1.2, 0.09), (2900.0, 1.4, 0.05)], grain: 0.5, flutter: (0.7, 26.0) },
    Recipe {
        bands: [(700.0, 1.0, 0.03), (3300.0, 1.3, 0.07), (6400.0, 1.5, 0.07)],
        grain: 0.15,
        flutter: (0.25, 12.0),
    },
];
/// The speed at which rolling has its recipe's pitch, and that at which it is loudest, m/s.
const USUAL: f32 = 10.0;
const LOUDEST: f32 = 18.0;
/// A road tread is loudest at this speed, m/s.
const ROAD_LOUDEST: f32 = 45.0;
const GRAINS_PER_METER: f32 = 45.0;
/// Of tread blocks that stick and slip, Hz, and the levels of its harmonics.
const SQUEAL: f32 = 930.0;
const SQUEAL_HARMONICS: [f32; 3] = [0.1, 0.05, 0.02];

pub struct Treads {
    rolling: [Texture; 4],
    sliding: [Texture; 4],
    road: Texture,
    squeal: Squeal,
}

impl Treads {
    pub fn new(rate: f32) -> Self {
        let textures = |recipes: &'static [Recipe; 4]| recipes.each_ref().map(|recipe| Texture::new(recipe, rate));
        let (road, squeal) = (Texture::new(&ROAD, rate), Squeal::new(rate));
        Self { rolling: textures(&ROLLING), sliding: textures(&SLIDING), road, squeal }
    }

    pub fn steer(&mut self, tires: &Tires, pace: f32) {
        let (speed, slip) = (tires.speed.max(0.0) * pace, unit(tires.slip_speed / 10.0));
        let level = unit(speed / LOUDEST).powf(0.7);
        let (on_road, haste) = (unit(tires.rolling.pavement) * unit(tires.smooth), unit(speed / ROAD_LOUDEST));
        self.road.steer(on_road * haste, 0.8 + 0.4 * haste, 0.0);
        let rolling = Ground { pavement: unit(tires.rolling.pavement) - on_road, ..tires.rolling };
        for (index, (texture, share)) in self.rolling.iter_mut().zip(rolling.to_array()).enumerate() {
            // On pavement it is the knobs that hum, at the rate at which they strike.
            let pitch = if index == 0 { speed / USUAL } else { 0.8 + 0.2 * speed / USUAL };
            texture.steer(unit(share) * level, pitch, speed * GRAINS_PER_METER);
        }
        let pitch = (0.86 + 0.26 * slip) * pace.sqrt() * tires.pitch.clamp(-1.0, 1.0).exp2();
        for (texture, amount) in self.sliding.iter_mut().zip(tires.sliding.to_array()) {
            texture.steer(amount, pitch, (350.0 + 1500.0 * slip) * pace);
        }
        // A tire howls first, and only then sings.
        self.squeal.level.target = unit(tires.sliding.pavement).powf(1.5);
        self.squeal.pitch.target = pitch;
    }

    pub fn next(&mut self) -> Stereo {
        let textures = self.rolling.iter_mut().chain(&mut self.sliding).chain([&mut self.road]);
        textures.fold(self.squeal.next(), |sum, texture| sum + texture.next())
    }
}

/// Two tires, one to each side, which never quite agree.
struct Squeal {
    rate: f32,
    level: Glide,
    pitch: Glide,
    tires: [(Phase, Wander, Wander); 2],
    random: Random,
}

impl Squeal {
    fn new(rate: f32) -> Self {
        let tire = (Phase::default(), Wander::new(7.0, rate), Wander::new(170.0, rate));
        let (level, pitch) = (Glide::new(0.04, rate), Glide::new(0.08, rate));
        Self { rate, level, pitch, tires: [tire.clone(), tire], random: Random::new(3) }
    }

    fn next(&mut self) -> Stereo {
        let pitch = self.pitch.next();
        if self.level.is_silent() {
            return Stereo::default();
        }
        let mut frequency = SQUEAL * pitch;
        let [left, right] = self.tires.each_mut().map(|(phase, drift, chatter)| {
            let (drift, chatter) = (drift.next(&mut self.random), chatter.next(&mut self.random));
            let first = phase.sine(frequency * (1.0 + 0.035 * drift + 0.04 * chatter) / self.rate);
            frequency *= 1.09;
            // Chebyshev polynomials turn a sine into its harmonics.
            let harmonics = [first, 2.0 * first * first - 1.0, first * (4.0 * first * first - 3.0)];
            harmonics.iter().zip(SQUEAL_HARMONICS).map(|(wave, gain)| wave * gain).sum::<f32>() * (1.0 + 0.5 * chatter)
        });
        Stereo(left + 0.5 * right, right + 0.5 * left) * self.level.next()
    }
}
