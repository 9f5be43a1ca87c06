//! A four-stroke engine. Each cylinder lets a pulse of gas into the exhaust once in two turns. The pulses set the
//! pitch; the pipe and the muffler, whose resonances stay where they are, give the voice.

use crate::dsp::{Decay, Delay, Filter, Glide, Phase, Random, Stereo, TINY, lag, unit};
use std::f32::consts::TAU;

/// The muffler's resonances: Hz, Q, and the gain with the throttle shut and open. Small speakers play only the upper ones.
const MUFFLER: [(f32, f32, f32, f32); 5] = [
    (92.0, 2.5, 1.1, 0.8),
    (205.0, 4.0, 2.6, 2.1),
    (430.0, 4.0, 3.6, 3.6),
    (880.0, 3.0, 2.2, 3.6),
    (1900.0, 1.6, 0.7, 2.2),
];
/// A pulse's trip down the pipe and back, s, and how much of it returns, inverted, from the open end.
const PIPE_TRIP: f32 = 0.0043;
const PIPE_ECHO: f32 = -0.5;
/// Trips across the muffler's chambers, s. They spread each pulse out, which turns a click into a thump.
const CHAMBERS: [f32; 2] = [0.0013, 0.0031];
/// A twin's second cylinder fires 270 degrees after its first, which gives it its lope. Other engines fire evenly.
const TWIN_OFFSET: f32 = 270.0 / 720.0;
/// A racing muffler rings this much higher, and its primary gears mesh this often in a turn of the crank.
const RACING_PITCH: f32 = 0.4;
const MESHES: f32 = 14.0;
/// What it adds to the gain of each resonance, as a share: less boom, and more rasp.
const RACING_GAINS: [f32; MUFFLER.len()] = [-0.6, -0.4, 0.0, 0.5, 0.9];
/// rad/s.
const FASTEST: f32 = 2200.0;
const BUSY: f32 = 650.0;

pub struct FourStroke {
    rate: f32,
    cylinders: u32,
    speed: Glide,
    load: Glide,
    /// Through the two turns of a cycle, 0 to 1.
    phase: f32,
    next_cylinder: u32,
    /// The cylinder's pressure as it blows down, and the flow past the valve, which lags it.
    pressure: f32,
    flow: f32,
    blowdown: f32,
    opening: f32,
    pipe: Delay,
    pipe_loss: Filter,
    muffler: [Filter; MUFFLER.len()],
    chambers: [Delay; 2],
    rasp: [Filter; 2],
    airbox: Filter,
    tappet: (Decay, Filter),
    random: Random,
    racing: f32,
    primary: Phase,
}

impl FourStroke {
    pub fn new(seed: u32, rate: f32) -> Self {
        Self {
            rate,
            cylinders: 1,
            speed: Glide::new(0.03, rate),
            load: Glide::new(0.05, rate),
            phase: 0.0,
            next_cylinder: 0,
            pressure: 0.0,
            flow: 0.0,
            blowdown: 0.0,
            opening: 0.0,
            pipe: Delay::new(PIPE_TRIP, rate),
            pipe_loss: Filter::new(1800.0, 0.6, rate),
            muffler: MUFFLER.map(|(frequency, q, ..)| Filter::new(frequency, q, rate)),
            chambers: CHAMBERS.map(|trip| Delay::new(trip, rate)),
            rasp: [Filter::new(1300.0, 0.8, rate); 2],
            airbox: Filter::new(330.0, 3.0, rate),
            tappet: (Decay::new(0.002, rate), Filter::new(3600.0, 2.5, rate)),
            random: Random::new(seed),
            racing: 0.0,
            primary: Phase::default(),
        }
    }

    /// As [`Engine::racing`](crate::Engine::racing).
    pub fn voice(&mut self, racing: f32) {
        if std::mem::replace(&mut self.racing, unit(racing)) == self.racing {
            return;
        }
        let higher = 1.0 + RACING_PITCH * self.racing;
        for (filter, (frequency, q, ..)) in self.muffler.iter_mut().zip(MUFFLER) {
            filter.tune(frequency * higher, q, self.rate);
        }
        self.airbox.tune(330.0 * higher * higher, 3.0, self.rate);
    }

    /// `speed` is in rad/s.
    pub fn steer(&mut self, cylinders: f32, speed: f32, load: f32) {
        self.cylinders = (cylinders as u32).clamp(1, 12);
        self.speed.target = speed.clamp(0.0, FASTEST);
        self.load.target = unit(load);
        // A cylinder empties in about a radian of the crank, and a full one bursts out more sharply.
        self.blowdown = lag((1.1 / self.speed.value.max(1.0)).min(0.006), self.rate);
        self.opening = lag(0.0007 - 0.0005 * self.load.value, self.rate);
    }

    pub fn next(&mut self) -> Stereo {
        let (speed, load) = (self.speed.next(), self.load.next());
        let busy = unit(speed / BUSY);
        self.turn(speed, load, busy);
        self.pressure = if self.pressure < 1e-6 { 0.0 } else { self.pressure * (1.0 - self.blowdown) };
        self.flow += (self.pressure + TINY - self.flow) * self.opening;

        let in_pipe = self.flow + PIPE_ECHO * self.pipe_loss.low(self.pipe.oldest());
        self.pipe.push(in_pipe);
        let voiced = self.muffler.iter_mut().zip(MUFFLER).zip(RACING_GAINS).map(|((it, (.., shut, open)), more)| {
            it.band(in_pipe) * (shut + (open - shut) * load) * (1.0 + more * self.racing)
        });
        let exhaust: f32 = voiced.sum();
        // Strong waves steepen on their way out.
        let exhaust = exhaust / (1.0 + 0.7 * exhaust.abs());
        let exhaust = self.chambers.iter_mut().fold(exhaust, |wave, chamber| chamber.scatter(wave));

        let draw = (2.0 * (self.phase * self.cylinders as f32).fract() - 1.0).max(0.0);
        let intake = self.airbox.color(self.random.noise()) * draw * (1.0 - draw) * 0.3 * load * busy;
        let ticking = self.tappet.1.color(self.random.noise()) * self.tappet.0.next() * 0.03;
        let turbulence = self.flow * (0.05 + 0.11 * load);
        let [left, right] = self.rasp.each_mut().map(|rasp| rasp.color(self.random.noise()) * turbulence);
        let whine = self.primary.sine((MESHES * speed / (TAU * self.rate)).min(0.45)) * 0.015 * busy * self.racing;
        Stereo::both(exhaust + intake * (1.0 + self.racing) + ticking + whine) + Stereo(left, right)
    }

    fn turn(&mut self, speed: f32, load: f32, busy: f32) {
        let before = self.phase;
        self.phase += speed / (2.0 * TAU * self.rate);
        if (before * 4.0) as u32 != (self.phase * 4.0) as u32 {
            self.tappet.0.value = 0.4 + 0.6 * self.random.share();
        }
        let due = match self.next_cylinder {
            1 if self.cylinders == 2 => TWIN_OFFSET,
            cylinder => unit(cylinder as f32 / self.cylinders as f32),
        };
        if self.phase < due {
            return;
        }
        if self.next_cylinder >= self.cylinders {
            (self.phase, self.next_cylinder) = (self.phase.fract(), 0);
        }
        // No two cylinders are alike, and no two burns: least of all with the throttle shut, when some pop late.
        let own = 1.0 - 0.11 * (self.next_cylinder * 2 % 3) as f32;
        let burn = 1.0 + (0.13 - 0.07 * load) * self.random.noise();
        let pops = load < 0.1 && busy > 0.55 && self.cylinders <= 2 && self.random.share() < 0.05;
        let charge = if pops { 1.0 } else { 0.5 + 0.6 * load };
        self.pressure += charge * own * burn / (self.cylinders as f32).powf(0.3);
        self.next_cylinder += 1;
    }
}
