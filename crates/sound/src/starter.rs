//! The ridden vehicle's engine: the starter that brings it to life, its shifts, and its stall.

use crate::Engine;
use crate::dsp::{Decay, Filter, Glide, Phase, Random, Stereo, TINY, unit};
use crate::electric::Whine;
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
/// Slower than this, rad/s, an engine fires less and less: it stalls.
const FIRING: f32 = 60.0;
/// A shift takes the load off with this time constant, s.
const SHIFT: f32 = 0.14;
/// A hushed engine's level with the throttle shut and open, and the frequencies above which it is dulled then, Hz.
const HUSHED: (f32, f32) = (0.5, 0.85);
const SILENCER: (f32, f32) = (450.0, 1700.0);

pub struct Motor {
    rate: f32,
    engine: FourStroke,
    whine: Whine,
    level: Glide,
    hush: f32,
    silencer: [Filter; 2],
    /// The last gear, and how much of the load its shift still takes off.
    gear: f32,
    shift: f32,
    /// A shift's knock in the gearbox, and the shudder of a stall.
    knock: (Decay, Filter),
    is_firing: bool,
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
            whine: Whine::new(rate),
            level: Glide::new(0.025, rate),
            hush: 0.0,
            silencer: Default::default(),
            gear: 0.0,
            shift: 0.0,
            knock: (Decay::new(0.05, rate), Filter::new(120.0, 3.0, rate)),
            is_firing: false,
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
        self.whine.steer(engine, unit(engine.level) - level, pace);
        self.follow_the_gears(engine, level, seconds);

        let flare = self.running.map_or(0.0, |running| (-running / SETTLING).exp());
        let speed = engine.speed + FLARE * flare * (1.0 - unit(engine.load));
        let load = (unit(engine.load) * (1.0 - self.shift)).max(0.7 * flare * flare);
        self.engine.voice(engine.racing);
        self.engine.steer(engine.cylinders, speed * pace, load);
        self.hush = unit(engine.hush);
        let by_load = |(shut, open): (f32, f32)| shut + (open - shut) * load;
        self.silencer.iter_mut().for_each(|it| it.tune(by_load(SILENCER), 0.7, self.rate));
        let running = level * unit(engine.speed / FIRING) * (1.0 + self.hush * (by_load(HUSHED) - 1.0));
        self.level.target = if self.running.is_some() { running } else { 0.0 };
        self.starter.target = if self.running.is_none() || engine.starter > 0.5 { level } else { 0.0 };
    }

    fn follow_the_gears(&mut self, engine: &Engine, level: f32, seconds: f32) {
        let last = std::mem::replace(&mut self.gear, engine.gear);
        self.shift = (self.shift * (-seconds / SHIFT).exp()).max(TINY);
        if last != engine.gear && last.min(engine.gear) >= 1.0 {
            (self.shift, self.knock.0.value) = (1.0, 0.05 * level);
        }
        if self.is_firing && engine.speed < 0.5 * FIRING {
            (self.is_firing, self.knock.0.value) = (false, 0.25 * level);
        }
        self.is_firing |= engine.speed > FIRING;
    }

    pub fn next(&mut self) -> Stereo {
        let open = self.engine.next();
        let hushed = Stereo(self.silencer[0].low(open.0), self.silencer[1].low(open.1));
        let knock = self.knock.1.color(self.random.noise()) * self.knock.0.next();
        (open * (1.0 - self.hush) + hushed * self.hush) * self.level.next()
            + Stereo::both(self.crank() + self.whine.next() + knock)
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
