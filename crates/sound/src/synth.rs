//! Mixes the voices.

use crate::Params;
use crate::alerts::Alerts;
use crate::cabin::Cabin;
use crate::chimes::Chimes;
use crate::dsp::{Around, Glide, Stereo, unit};
use crate::impacts::Impacts;
use crate::limiter::Limiter;
use crate::starter::Motor;
use crate::street::Bustle;
use crate::surround::Surround;
use crate::time::Warp;
use crate::tires::Treads;
use crate::traffic::Car;
use crate::weather::Weather;

/// Voices are steered this often, Hz; their levels glide from sample to sample.
const STEERING_RATE: f32 = 1000.0;
/// A world that runs slower or faster than this sounds as if it ran at these paces.
const PACES: (f32, f32) = (0.2, 2.0);
const ENGINE_LEVEL: f32 = 0.62;
/// The share of the engine that gives way to a full skid, so that the warning is heard at any throttle.
const DUCKING: f32 = 0.35;

pub struct Synth {
    rate: f32,
    /// None until the first are set.
    params: Option<Params>,
    steering_period: u32,
    until_steering: u32,
    motor: Motor,
    treads: Treads,
    weather: Weather,
    impacts: Impacts,
    cars: [Car; 4],
    bustle: Bustle,
    cabin: Cabin,
    warp: Warp,
    chimes: Chimes,
    alerts: Alerts,
    level: Glide,
    surround: Surround,
    limiters: (Limiter<2>, Limiter<6>),
}

impl Synth {
    /// The sample rate is in Hz, within the 3,000 to 768,000 that browsers allow.
    pub fn new(sample_rate: f32) -> Self {
        let rate = if sample_rate.is_nan() { 48_000.0 } else { sample_rate.clamp(3_000.0, 768_000.0) };
        Self {
            rate,
            params: None,
            steering_period: (rate / STEERING_RATE) as u32,
            until_steering: 0,
            motor: Motor::new(rate),
            treads: Treads::new(rate),
            weather: Weather::new(rate),
            impacts: Impacts::new(rate),
            cars: [11, 12, 13, 14].map(|seed| Car::new(seed, rate)),
            bustle: Bustle::new(rate),
            cabin: Cabin::new(rate),
            warp: Warp::new(rate),
            chimes: Chimes::new(rate),
            alerts: Alerts::new(rate),
            level: Glide::new(0.015, rate),
            surround: Surround::new(rate),
            limiters: (Limiter::new(rate), Limiter::new(rate)),
        }
    }

    /// They hold until the next. Thirty times a second is often enough.
    pub fn set(&mut self, params: Params) {
        let new = Params::unpack(params.pack());
        let old = self.params.replace(new).unwrap_or(new);
        let is_new_ride = new.time.clock < old.time.clock;
        if is_new_ride || new.engine.identity != old.engine.identity {
            self.motor.turn_key();
        }
        self.chimes.hear(new.cues, is_new_ride);
    }

    /// Fills as many samples as the shorter of the two holds.
    pub fn render(&mut self, left: &mut [f32], right: &mut [f32]) {
        for (left, right) in left.iter_mut().zip(right) {
            [*left, *right] = self.stereo();
        }
    }

    /// The next sample for two speakers: left and right.
    pub fn stereo(&mut self) -> [f32; 2] {
        let mut mix = Stereo::default();
        if let Some((engine, ambience, placed)) = self.voices(false) {
            let world = self.warp.next(self.cabin.next(engine + ambience + placed.front));
            mix = (world + self.chimes.next() + self.alerts.next()) * self.level.next();
        }
        self.limiters.0.next([mix.0, mix.1])
    }

    /// The next sample for 5.1: left, right, center, subwoofer, surround left and surround right.
    pub fn surround(&mut self) -> [f32; 6] {
        let mut mix = [0.0; 6];
        if let Some((engine, ambience, placed)) = self.voices(true) {
            let [front, center, back] = self.surround.next(engine, ambience, placed);
            let front = self.warp.next(self.cabin.next(front)) + self.chimes.next() + self.alerts.next();
            let level = self.level.next();
            mix = [front.0, front.1, center.0, center.1, back.0, back.1].map(|sample| sample * level);
        }
        self.limiters.1.next(mix)
    }

    fn steer(&mut self, is_surround: bool) {
        let mut params = self.params.unwrap_or_default();
        self.level.target = unit(params.time.level);
        if self.level.is_silent() {
            return;
        }
        if is_surround {
            self.surround.steer(&params);
        } else {
            params.fold_forward();
        }
        let (seconds, pace) = (self.steering_period as f32 / self.rate, params.time.pace.clamp(PACES.0, PACES.1));
        let sliding = unit(params.tires.sliding.to_array().into_iter().map(unit).sum());
        params.engine.level = unit(params.engine.level) * (1.0 - DUCKING * sliding);
        self.motor.steer(&params.engine, pace, seconds);
        self.treads.steer(&params.tires, pace);
        self.weather.steer(&params, pace);
        self.impacts.steer(&params, pace, seconds * pace);
        self.cars.iter_mut().zip(&params.passers).for_each(|(car, passer)| car.steer(passer, pace));
        self.bustle.steer(&params.street, pace, seconds * pace);
        self.cabin.steer(params.cabin);
        self.warp.steer(&params.time);
        self.chimes.steer(seconds);
        self.alerts.steer(&params.alert, seconds);
    }

    /// The engine, what comes from all around, and what has a place; none in silence.
    fn voices(&mut self, is_surround: bool) -> Option<(Stereo, Stereo, Around)> {
        if self.until_steering == 0 {
            self.until_steering = self.steering_period;
            self.steer(is_surround);
        }
        self.until_steering -= 1;
        if self.level.is_silent() {
            return None;
        }
        let placed = self.cars.iter_mut().fold(self.impacts.next() + self.bustle.next(), |sum, car| sum + car.next());
        Some((self.motor.next() * ENGINE_LEVEL, self.treads.next() + self.weather.next(), placed))
    }
}
