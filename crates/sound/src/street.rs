//! Traffic: the nearest vehicles one by one and the rest as a murmur, footsteps, and a bicycle's chain and tires.

use crate::dsp::{Around, Decay, Filter, Glide, Mode, Random, Stereo, unit};
use crate::traffic::Car;
use crate::{Placed, Street};

/// A bicycle is at its loudest from this speed on, m/s, and its freewheel or chain ticks this often for each meter.
const BRISK: f32 = 8.0;
const TICKS: f32 = 8.5;
const MOST_STEPS: f32 = 5.0;

pub struct Bustle {
    rate: f32,
    cars: [Car; Street::VEHICLES],
    murmur: [(Glide, Filter); 2],
    feet: [Knocks; Street::WALKERS],
    chain: Knocks,
    whir: ([Glide; 2], Filter),
    /// Of the murmur and the whir.
    behind: [Glide; 2],
    random: Random,
}

/// A thud with a scuff, again and again.
struct Knocks {
    /// Of the thud, Hz, and its time constant, s.
    tone: (f32, f32),
    /// Of the time between two, 0 to 1.
    phase: f32,
    thud: Mode,
    scuff: (Decay, Filter),
    gains: Stereo,
    behind: f32,
}

fn gains(placed: Placed) -> Stereo {
    Stereo::gains(placed.pan) * unit(placed.level)
}

impl Knocks {
    fn new(tone: (f32, f32), scuff: f32, rate: f32) -> Self {
        let scuff = (Decay::new(tone.1, rate), Filter::new(scuff, 0.9, rate));
        Self { tone, phase: 0.0, thud: Mode::default(), scuff, gains: Stereo::default(), behind: 0.0 }
    }

    /// `count` of them fall due, which is far less than one.
    fn steer(&mut self, count: f32, strength: f32, placed: Placed, random: &mut Random, rate: f32) {
        self.phase += unit(count);
        if self.phase >= 1.0 {
            let strength = strength * (0.7 + 0.3 * random.share());
            self.thud.strike(self.tone.0 * (0.85 + 0.3 * random.share()), self.tone.1, strength, rate);
            (self.phase, self.scuff.0.value, self.gains) = (self.phase - 1.0, 0.5 * strength, gains(placed));
            self.behind = placed.behind;
        }
    }

    fn next(&mut self, noise: f32) -> Around {
        let scuff = self.scuff.0.next();
        let sound = self.thud.next() + if scuff > 0.0 { scuff * self.scuff.1.color(noise) } else { 0.0 };
        (self.gains * sound).around(self.behind)
    }
}

impl Bustle {
    pub fn new(rate: f32) -> Self {
        let glide = Glide::new(0.2, rate);
        Self {
            rate,
            cars: std::array::from_fn(|index| Car::new(31 + index as u32, rate)),
            murmur: [380.0, 420.0].map(|pitch| (glide, Filter::new(pitch, 0.7, rate))),
            feet: std::array::from_fn(|index| Knocks::new((130.0 + 35.0 * index as f32, 0.022), 1500.0, rate)),
            chain: Knocks::new((2600.0, 0.003), 4200.0, rate),
            whir: ([glide; 2], Filter::new(1100.0, 1.2, rate)),
            behind: [glide; 2],
            random: Random::new(41),
        }
    }

    /// `seconds` have passed in the world, which runs at `pace`.
    pub fn steer(&mut self, street: &Street, pace: f32, seconds: f32) {
        for (car, (passer, &bulk)) in self.cars.iter_mut().zip(street.vehicles.iter().zip(&street.bulk)) {
            car.bulk = unit(bulk);
            car.steer(passer, pace);
        }
        let Stereo(left, right) = gains(street.murmur) * 0.12;
        (self.murmur[0].0.target, self.murmur[1].0.target) = (left, right);
        for (foot, walker) in self.feet.iter_mut().zip(&street.walkers) {
            let steps = walker.steps.clamp(0.0, MOST_STEPS);
            foot.steer(steps * seconds, 0.06 + 0.04 * steps, walker.placed, &mut self.random, self.rate);
        }
        let (bicycle, haste) = (&street.bicycle, unit(street.bicycle.speed / BRISK));
        self.chain.steer(TICKS * BRISK * haste * seconds, 0.05, bicycle.placed, &mut self.random, self.rate);
        let Stereo(left, right) = gains(bicycle.placed) * (0.04 * haste);
        (self.whir.0[0].target, self.whir.0[1].target) = (left, right);
        (self.behind[0].target, self.behind[1].target) = (unit(street.murmur.behind), unit(bicycle.placed.behind));
    }

    pub fn next(&mut self) -> Around {
        let noise = self.random.noise();
        let mut sum = self.cars.iter_mut().fold(Around::default(), |sum, car| sum + car.next());
        sum = self.feet.iter_mut().chain([&mut self.chain]).fold(sum, |sum, knocks| sum + knocks.next(noise));
        if !self.murmur.iter().all(|(gain, _)| gain.is_silent()) {
            let [left, right] =
                self.murmur.each_mut().map(|(gain, band)| gain.next() * band.color(self.random.noise()));
            sum = sum + Stereo(left, right).around(self.behind[0].next());
        }
        if !self.whir.0.iter().all(Glide::is_silent) {
            let whir = Stereo(self.whir.0[0].next(), self.whir.0[1].next()) * self.whir.1.color(noise);
            sum = sum + whir.around(self.behind[1].next());
        }
        sum
    }
}
