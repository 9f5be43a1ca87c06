//! Another vehicle: a quiet four-cylinder engine, the roar of its tires and the rush of its wind, from where it is.

use crate::Passer;
use crate::dsp::{Around, Filter, Glide, Random, Stereo, unit};
use crate::engine::FourStroke;

/// Its engine's speed at rest, rad/s, and what each m/s adds.
const IDLE: f32 = 85.0;
const GEARING: f32 = 8.0;
/// The speed at which its tires are loudest, m/s.
const HIGHWAY: f32 = 25.0;
/// The same of its wind, which grows with the square of the speed.
const RACING: f32 = 45.0;

pub struct Car {
    /// 0 to 1. A truck's engine turns slower and works harder, and its tires are louder and deeper.
    pub bulk: f32,
    rate: f32,
    engine: FourStroke,
    roar: (Glide, Filter),
    rush: (Glide, Filter),
    doppler: f32,
    /// Distance takes the highs away.
    air: Filter,
    gains: [Glide; 2],
    behind: Glide,
    random: Random,
}

impl Car {
    pub fn new(seed: u32, rate: f32) -> Self {
        let glide = Glide::new(0.05, rate);
        Self {
            bulk: 0.0,
            rate,
            engine: FourStroke::new(seed, rate),
            roar: (glide, Filter::default()),
            rush: (glide, Filter::default()),
            doppler: 1.0,
            air: Filter::default(),
            gains: [glide; 2],
            behind: glide,
            random: Random::new(!seed),
        }
    }

    pub fn steer(&mut self, passer: &Passer, pace: f32) {
        let Stereo(left, right) = Stereo::gains(passer.placed.pan) * unit(passer.placed.level);
        (self.gains[0].target, self.gains[1].target) = (left, right);
        self.behind.target = unit(passer.placed.behind);
        if self.is_silent() {
            return;
        }
        self.doppler += 0.03 * (passer.doppler.clamp(0.5, 2.0) - self.doppler);
        let (speed, haste) = (passer.speed.max(0.0), unit(passer.speed / HIGHWAY));
        let pitch = 1.0 - 0.4 * self.bulk;
        self.engine.steer(4.0, (IDLE + GEARING * speed) * pitch * self.doppler * pace, 0.6 * haste + 0.4 * self.bulk);
        self.roar.0.target = 0.2 * haste * (1.0 + 0.6 * self.bulk);
        self.roar.1.tune(850.0 * pitch * self.doppler * pace.sqrt(), 1.6, self.rate);
        let wind = unit(speed / RACING);
        self.rush.0.target = 0.25 * wind * wind * (1.0 + self.bulk);
        self.rush.1.tune(2200.0 * pitch * self.doppler * pace.sqrt(), 0.6, self.rate);
        self.air.tune(900.0 + 4000.0 * self.gains[0].value.max(self.gains[1].value), 0.6, self.rate);
    }

    pub fn next(&mut self) -> Around {
        if self.is_silent() {
            return Around::default();
        }
        let roar = self.roar.1.color(self.random.noise()) * self.roar.0.next();
        let rush = self.rush.1.color(self.random.noise()) * self.rush.0.next();
        let sound = self.air.low(0.5 * self.engine.next().0 + roar + rush);
        (Stereo(self.gains[0].next(), self.gains[1].next()) * sound).around(self.behind.next())
    }

    fn is_silent(&self) -> bool {
        self.gains.iter().all(Glide::is_silent)
    }
}
