//! The small parts that every voice is made of. `rate` is always the sample rate, Hz.

use std::f32::consts::{FRAC_PI_4, PI, TAU};
use std::ops::{Add, Mul};

/// Added where a signal may die away, since denormal numbers are slow.
pub const TINY: f32 = 1e-20;

#[derive(Clone, Copy, Default)]
pub struct Stereo(pub f32, pub f32);

impl Stereo {
    pub fn both(sample: f32) -> Self {
        Self(sample, sample)
    }

    /// Each ear's gain for a sound at `pan` (-1 left, 1 right), at constant power. The far ear still hears a little.
    pub fn gains(pan: f32) -> Self {
        let (right, left) = (FRAC_PI_4 * (1.0 + 0.85 * pan.clamp(-1.0, 1.0))).sin_cos();
        Self(left, right) * std::f32::consts::SQRT_2
    }

    /// Gives the surround pair the share `behind` of its power.
    pub fn around(self, behind: f32) -> Around {
        let behind = unit(behind);
        Around { front: self * (1.0 - behind).sqrt(), back: self * behind.sqrt() }
    }
}

impl Add for Stereo {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Mul<f32> for Stereo {
    type Output = Self;

    fn mul(self, gain: f32) -> Self {
        Self(self.0 * gain, self.1 * gain)
    }
}

/// A sound in the front pair of speakers and in the surround pair.
#[derive(Clone, Copy, Default)]
pub struct Around {
    pub front: Stereo,
    pub back: Stereo,
}

impl Add for Around {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { front: self.front + other.front, back: self.back + other.back }
    }
}

pub fn unit(value: f32) -> f32 {
    value.clamp(0.0, 1.0)
}

/// The share of the way to its input that a first-order lag covers in one sample.
pub fn lag(time_constant: f32, rate: f32) -> f32 {
    1.0 - (-1.0 / (time_constant * rate)).exp()
}

/// A value that follows its target smoothly, so that the steps between frames are not heard.
#[derive(Clone, Copy)]
pub struct Glide {
    pub target: f32,
    pub value: f32,
    share: f32,
}

impl Glide {
    pub fn new(time_constant: f32, rate: f32) -> Self {
        Self { target: 0.0, value: 0.0, share: lag(time_constant, rate) }
    }

    pub fn next(&mut self) -> f32 {
        let gap = self.target - self.value;
        self.value = if gap.abs() < 1e-5 { self.target } else { self.value + gap * self.share };
        self.value
    }

    pub fn is_silent(&self) -> bool {
        self.value == 0.0 && self.target == 0.0
    }
}

/// An envelope that is struck and dies away.
#[derive(Clone, Copy)]
pub struct Decay {
    pub value: f32,
    keep: f32,
}

impl Decay {
    pub fn new(time_constant: f32, rate: f32) -> Self {
        Self { value: 0.0, keep: 1.0 - lag(time_constant, rate) }
    }

    pub fn next(&mut self) -> f32 {
        self.value = if self.value < 1e-6 { 0.0 } else { self.value * self.keep };
        self.value
    }
}

/// A position in a cycle, 0 to 1.
#[derive(Clone, Copy, Default)]
pub struct Phase(pub f32);

impl Phase {
    /// Moves on by `cycles`, and gives the sine there.
    pub fn sine(&mut self, cycles: f32) -> f32 {
        self.0 = (self.0 + cycles).fract();
        (TAU * self.0).sin()
    }
}

/// Marsaglia's xorshift.
#[derive(Clone)]
pub struct Random(u32);

impl Random {
    pub fn new(seed: u32) -> Self {
        Self(seed.wrapping_mul(0x9e37_79b9) | 1)
    }

    /// 0 to 1.
    pub fn share(&mut self) -> f32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        (self.0 >> 8) as f32 / (1 << 24) as f32
    }

    /// White noise of unit power.
    pub fn noise(&mut self) -> f32 {
        (self.share() - 0.5) * 12f32.sqrt()
    }
}

/// A value that wanders at random between -1 and 1.
#[derive(Clone)]
pub struct Wander {
    glide: Glide,
    chance: f32,
}

impl Wander {
    pub fn new(turns_per_second: f32, rate: f32) -> Self {
        Self { glide: Glide::new(0.5 / turns_per_second, rate), chance: turns_per_second / rate }
    }

    pub fn next(&mut self, random: &mut Random) -> f32 {
        if random.share() < self.chance {
            self.glide.target = 2.0 * random.share() - 1.0;
        }
        self.glide.next()
    }
}

/// A trapezoidal state-variable filter, which stays stable and quiet while it is retuned.
#[derive(Clone, Copy, Default)]
pub struct Filter {
    warp: f32,
    damping: f32,
    scale: f32,
    state: [f32; 2],
}

impl Filter {
    pub fn new(frequency: f32, q: f32, rate: f32) -> Self {
        let mut filter = Self::default();
        filter.tune(frequency, q, rate);
        filter
    }

    pub fn tune(&mut self, frequency: f32, q: f32, rate: f32) {
        self.warp = (PI * (frequency / rate).clamp(1e-5, 0.45)).tan();
        self.damping = 1.0 / q;
        self.scale = 1.0 / (1.0 + self.warp * (self.warp + self.damping));
    }

    /// A band-pass with a gain of 1 at its middle.
    pub fn band(&mut self, input: f32) -> f32 {
        self.step(input).0 * self.damping
    }

    /// A band-pass that keeps the power of white noise, whatever its width and the sample rate.
    pub fn color(&mut self, noise: f32) -> f32 {
        self.step(noise).0 * (self.damping / (self.warp * self.scale)).sqrt()
    }

    pub fn low(&mut self, input: f32) -> f32 {
        self.step(input).1
    }

    fn step(&mut self, input: f32) -> (f32, f32) {
        let [first, second] = self.state;
        let band = self.scale * (first + self.warp * (input + TINY - second));
        let low = second + self.warp * band;
        self.state = [2.0 * band - first, 2.0 * low - second];
        (band, low)
    }
}

/// One mode of a struck body: a sine that dies away.
#[derive(Clone, Copy, Default)]
pub struct Mode {
    state: (f32, f32),
    turn: (f32, f32),
}

impl Mode {
    /// It rings on from where it is, so striking it again makes no click.
    pub fn strike(&mut self, frequency: f32, time_constant: f32, strength: f32, rate: f32) {
        if frequency < 0.45 * rate {
            let ((sin, cos), keep) = ((TAU * frequency / rate).sin_cos(), 1.0 - lag(time_constant, rate));
            self.turn = (cos * keep, sin * keep);
            self.state.0 += strength;
        }
    }

    pub fn next(&mut self) -> f32 {
        let ((re, im), (cos, sin)) = (self.state, self.turn);
        self.state = if re.abs() + im.abs() < 1e-6 { (0.0, 0.0) } else { (re * cos - im * sin, re * sin + im * cos) };
        im
    }
}

pub struct Delay {
    samples: Box<[f32]>,
    at: usize,
}

impl Delay {
    pub fn new(seconds: f32, rate: f32) -> Self {
        Self { samples: vec![0.0; ((seconds * rate) as usize).max(1)].into(), at: 0 }
    }

    pub fn len(&self) -> usize {
        self.samples.len()
    }

    pub fn oldest(&self) -> f32 {
        self.samples[self.at]
    }

    /// Schroeder's all-pass: it spreads a sound out in time and leaves its spectrum alone.
    pub fn scatter(&mut self, input: f32) -> f32 {
        let inner = input + TINY + 0.5 * self.oldest();
        self.push(inner) - 0.5 * inner
    }

    /// Gives the oldest sample, whose place `sample` takes.
    pub fn push(&mut self, sample: f32) -> f32 {
        let oldest = std::mem::replace(&mut self.samples[self.at], sample);
        self.at = if self.at + 1 == self.samples.len() { 0 } else { self.at + 1 };
        oldest
    }
}
