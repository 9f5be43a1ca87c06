//! Wk of ISO 2631-1: how strongly a seated person feels vertical vibration of each frequency.

use std::f64::consts::{FRAC_1_SQRT_2, TAU};

/// Each sample is held for this many steps of the filters, so that their corners lie well below their own rate.
const SUBSTEPS: usize = 4;

/// A filter of the second order, by the bilinear transform.
struct Section {
    numerator: [f64; 3],
    denominator: [f64; 3],
    memory: [f64; 2],
}

impl Section {
    /// From the coefficients of 1, s and s².
    fn new(numerator: [f64; 3], denominator: [f64; 3], spacing: f64) -> Self {
        let k = 2.0 / spacing;
        let sampled =
            |[c0, c1, c2]: [f64; 3]| [c0 + c1 * k + c2 * k * k, 2.0 * (c0 - c2 * k * k), c0 - c1 * k + c2 * k * k];
        let scale = sampled(denominator)[0];
        let [numerator, denominator] = [numerator, denominator].map(|it| sampled(it).map(|term| term / scale));
        Self { numerator, denominator, memory: [0.0; 2] }
    }

    fn pass(&mut self, input: f64) -> f64 {
        let ([b0, b1, b2], [_, a1, a2]) = (self.numerator, self.denominator);
        let output = b0 * input + self.memory[0];
        self.memory = [b1 * input - a1 * output + self.memory[1], b2 * input - a2 * output];
        output
    }
}

pub fn weighted_vertical(values: &[f64], spacing: f64) -> Vec<f64> {
    let resonance = |hertz: f64, quality: f64| [TAU * hertz * TAU * hertz, TAU * hertz / quality, 1.0];
    let (low_pass, transition) = (resonance(100.0, FRAC_1_SQRT_2), resonance(12.5, 0.63));
    // The band's two limits, the change from acceleration to velocity, and the upward step.
    let mut sections = [
        ([0.0, 0.0, 1.0], resonance(0.4, FRAC_1_SQRT_2)),
        ([low_pass[0], 0.0, 0.0], low_pass),
        ([transition[0], TAU * 12.5, 0.0], transition),
        (resonance(2.37, 0.91), resonance(3.35, 0.91)),
    ]
    .map(|(numerator, denominator)| Section::new(numerator, denominator, spacing / SUBSTEPS as f64));
    let mut pass = |value: f64| sections.iter_mut().fold(value, |value, section| section.pass(value));
    values.iter().map(|&value| (0..SUBSTEPS).fold(0.0, |_, _| pass(value))).collect()
}
