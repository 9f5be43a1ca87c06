//! Blows to the vehicle, its hull scraping along, and loose pieces knocking about.

use crate::Params;
use crate::dsp::{Around, Decay, Filter, Mode, Random, Stereo, unit};
use crate::texture::{Recipe, Texture};

/// How a body rings when it is struck.
struct Material {
    /// Each is a frequency (Hz), a time constant (s) and a level.
    modes: &'static [(f32, f32, f32)],
    /// The burst of noise at the blow, in the same terms.
    crunch: (f32, f32, f32),
    /// Each blow's pitch differs by up to this many octaves.
    variety: f32,
}

const MOST_MODES: usize = 7;
static HULL: Material = Material {
    modes: &[
        (62.0, 0.11, 0.5),
        (148.0, 0.08, 0.36),
        (317.0, 0.07, 0.28),
        (590.0, 0.09, 0.18),
        (1130.0, 0.12, 0.1),
        (1870.0, 0.1, 0.07),
        (3260.0, 0.06, 0.04),
    ],
    crunch: (1400.0, 0.06, 0.24),
    variety: 0.25,
};
static SUSPENSION: Material = Material {
    modes: &[(70.0, 0.06, 0.34), (165.0, 0.04, 0.24), (385.0, 0.025, 0.14), (940.0, 0.015, 0.05)],
    crunch: (700.0, 0.02, 0.06),
    variety: 0.15,
};
static PLANK: Material = Material {
    modes: &[(240.0, 0.035, 0.2), (660.0, 0.022, 0.18), (1300.0, 0.013, 0.12), (2140.0, 0.008, 0.07)],
    crunch: (1800.0, 0.007, 0.1),
    variety: 0.8,
};
static SCRAPE: Recipe =
    Recipe { bands: [(200.0, 1.5, 0.07), (780.0, 5.0, 0.08), (2300.0, 4.0, 0.05)], grain: 0.7, flutter: (0.8, 30.0) };
/// A force must exceed what it has lately been by this much to be a new blow.
const SUDDEN: f32 = 0.08;
const MOST_KNOCKS: f32 = 60.0;

pub struct Impacts {
    rate: f32,
    /// The hull and the suspension, each with the force that it has lately borne.
    struck: [(Body, Decay); 2],
    scrape: Texture,
    planks: [Body; 5],
    next_plank: usize,
    random: Random,
}

impl Impacts {
    pub fn new(rate: f32) -> Self {
        Self {
            rate,
            struck: [&HULL, &SUSPENSION].map(|material| (Body::new(material, rate), Decay::new(0.2, rate))),
            scrape: Texture::new(&SCRAPE, rate),
            planks: std::array::from_fn(|_| Body::new(&PLANK, rate)),
            next_plank: 0,
            random: Random::new(5),
        }
    }

    /// `seconds` have passed in the world, which runs at `pace`.
    pub fn steer(&mut self, params: &Params, pace: f32, seconds: f32) {
        let slowed = pace.clamp(0.25, 1.0).sqrt();
        for ((body, borne), force) in self.struck.iter_mut().zip([params.hull_blow, params.wheel_blow].map(unit)) {
            if force > borne.value + SUDDEN {
                body.strike(force - borne.value, 0.0, slowed, &mut self.random, self.rate);
            }
            borne.value = borne.value.max(force);
        }
        self.scrape.steer(params.scrape, slowed, 500.0 * pace);
        if self.random.share() < params.clatter_rate.min(MOST_KNOCKS) * seconds {
            let strength = unit(params.clatter.level) * (0.3 + 0.7 * self.random.share());
            let pan = params.clatter.pan + 0.15 * self.random.noise();
            self.next_plank = (self.next_plank + 1) % self.planks.len();
            self.planks[self.next_plank].strike(strength, pan, slowed, &mut self.random, self.rate);
            self.planks[self.next_plank].behind = params.clatter.behind;
        }
    }

    pub fn next(&mut self) -> Around {
        let noise = self.random.noise();
        let struck = self.struck.iter_mut().map(|(body, borne)| {
            borne.next();
            body
        });
        struck
            .chain(&mut self.planks)
            .fold(self.scrape.next().around(0.0), |sum, body| sum + body.next(noise).around(body.behind))
    }
}

struct Body {
    material: &'static Material,
    modes: [Mode; MOST_MODES],
    crunch: (Decay, Filter),
    gains: Stereo,
    behind: f32,
}

impl Body {
    fn new(material: &'static Material, rate: f32) -> Self {
        let crunch = (Decay::new(material.crunch.1, rate), Filter::new(material.crunch.0, 0.7, rate));
        Self { material, modes: Default::default(), crunch, gains: Stereo::default(), behind: 0.0 }
    }

    /// Below 1, `slowed` makes it deeper and longer.
    fn strike(&mut self, strength: f32, pan: f32, slowed: f32, random: &mut Random, rate: f32) {
        let pitch = slowed * (self.material.variety * (2.0 * random.share() - 1.0)).exp2();
        for (mode, &(frequency, time_constant, level)) in self.modes.iter_mut().zip(self.material.modes) {
            mode.strike(
                frequency * pitch,
                time_constant / slowed,
                level * strength * (0.6 + 0.6 * random.share()),
                rate,
            );
        }
        self.crunch.0.value += strength * self.material.crunch.2;
        self.gains = Stereo::gains(pan);
    }

    fn next(&mut self, noise: f32) -> Stereo {
        let ringing: f32 = self.modes[..self.material.modes.len()].iter_mut().map(Mode::next).sum();
        let burst = self.crunch.0.next();
        self.gains * (ringing + if burst > 0.0 { self.crunch.1.color(noise) * burst } else { 0.0 })
    }
}
