//! Turns the sound down just before it would clip.

use crate::dsp::{Delay, lag};

/// No sample is larger. The room above it is for the peaks that a device's resampling finds between samples.
pub const CEILING: f32 = 0.89;
/// s.
const LOOK_AHEAD: f32 = 0.002;
const RELEASE: f32 = 0.12;

/// The cut that a peak needs is held for the look-ahead and averaged over it, so it ramps in and is whole when that
/// peak leaves the delay.
pub struct Limiter<const SPEAKERS: usize> {
    delays: [Delay; SPEAKERS],
    /// The share to take off.
    cut: f32,
    hold: usize,
    release: f32,
    cuts: Delay,
    cut_sum: f64,
}

impl<const SPEAKERS: usize> Limiter<SPEAKERS> {
    pub fn new(rate: f32) -> Self {
        let delay = || Delay::new(LOOK_AHEAD, rate);
        let delays = std::array::from_fn(|_| delay());
        Self { delays, cut: 0.0, hold: 0, release: lag(RELEASE, rate), cuts: delay(), cut_sum: 0.0 }
    }

    pub fn next(&mut self, input: [f32; SPEAKERS]) -> [f32; SPEAKERS] {
        let peak = input.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
        if peak > CEILING {
            (self.cut, self.hold) = (self.cut.max(1.0 - CEILING / peak), self.cuts.len());
        } else if self.hold > 0 {
            self.hold -= 1;
        } else {
            self.cut = if self.cut < 1e-6 { 0.0 } else { self.cut * (1.0 - self.release) };
        }
        self.cut_sum += f64::from(self.cut) - f64::from(self.cuts.push(self.cut));
        let gain = 1.0 - (self.cut_sum / self.cuts.len() as f64) as f32;
        // The clamp takes off only rounding.
        std::array::from_fn(|speaker| (self.delays[speaker].push(input[speaker]) * gain).clamp(-CEILING, CEILING))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_far_too_loud_is_turned_down_and_keeps_its_shape() {
        let wave = |index: usize| (index as f32 * 0.13).sin() * if (1000..3000).contains(&index) { 8.0 } else { 0.2 };
        let mut limiter = Limiter::new(48_000.0);
        let output: Vec<f32> = (0..48_000).map(|index| limiter.next([wave(index); 2])[0]).collect();
        let output = &output[limiter.cuts.len()..];
        let is_flat = |run: &[f32]| run.iter().all(|sample| sample.abs() >= CEILING);
        assert!(!output.windows(2).any(is_flat));
        assert!((1500..2900).all(|index| (output[index] - wave(index) * CEILING / 8.0).abs() < 0.02));
        assert!((40_000..41_000).all(|index| (output[index] - wave(index)).abs() < 1e-3));
    }
}
