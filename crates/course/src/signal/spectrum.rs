//! Signals by frequency. Only a few dozen frequencies are ever wanted, and they are not evenly spaced, so each is summed.

use glam::DVec2;
use skidpad_road::angle_between;
use std::f64::consts::TAU;

/// From `from` to `to`, each the same multiple of the last.
pub fn log_spaced(from: f64, to: f64, count: usize) -> Vec<f64> {
    (0..count).map(|index| from * libm::pow(to / from, index as f64 / (count - 1) as f64)).collect()
}

/// The Fourier sum at `cycles` for each sample, as its real and imaginary parts.
fn component(values: &[f64], cycles: f64) -> DVec2 {
    let (cos, sin) = (libm::cos(TAU * cycles), libm::sin(TAU * cycles));
    let (mut real, mut imaginary) = (0.0, 0.0);
    for value in values.iter().rev() {
        (real, imaginary) = (real * cos + imaginary * sin + value, imaginary * cos - real * sin);
    }
    DVec2::new(real, imaginary)
}

/// The gain and the phase (rad, unwrapped, negative for a lag) from `input` to `output` at each of `frequencies`, Hz.
/// Both must begin and end at rest at zero; the ratio of their transforms is then exact for a linear system.
pub fn transfer(input: &[f64], output: &[f64], spacing: f64, frequencies: &[f64]) -> (Vec<f64>, Vec<f64>) {
    let mut phase = 0.0;
    let at = |frequency: &f64| {
        let [cause, effect] = [input, output].map(|values| component(values, frequency * spacing));
        let turn = angle_between(cause, effect) - phase;
        phase += turn - TAU * (turn / TAU).round();
        (effect.length() / cause.length(), phase)
    };
    frequencies.iter().map(at).unzip()
}

/// The one-sided power spectral density, by Welch's method with Hann windows of `length` samples.
pub fn density(values: &[f64], spacing: f64, length: usize, frequencies: &[f64]) -> Option<Vec<f64>> {
    let hann = Vec::from_iter((0..length).map(|index| 0.5 - 0.5 * libm::cos(TAU * index as f64 / length as f64)));
    let windowed = |piece: &[f64]| Vec::from_iter(piece.iter().zip(&hann).map(|(value, weight)| value * weight));
    let pieces = Vec::from_iter(values.windows(length).step_by(length / 2).map(windowed));
    // The mean square of a Hann window is 3/8.
    let scale = 2.0 * spacing / (0.375 * (length * pieces.len()) as f64);
    let power = |frequency: &f64| {
        scale * pieces.iter().map(|piece| component(piece, frequency * spacing).length_squared()).sum::<f64>()
    };
    (!pieces.is_empty()).then(|| frequencies.iter().map(power).collect())
}
