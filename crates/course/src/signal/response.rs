//! What a signal does after a step. Times are in samples.

use super::{highest, rises_through, summit};
use std::f64::consts::PI;

/// An overshoot smaller than this is no peak.
const LEAST_OVERSHOOT: f64 = 0.005;

/// As ISO 7401 defines it.
#[derive(Clone, Copy, Debug)]
pub struct StepResponse {
    /// When it first reaches 90 % of its steady change.
    pub risen: f64,
    /// When it is greatest, if it overshoots.
    pub peaked: Option<f64>,
    /// Beyond its steady change, as a share of that.
    pub overshoot: f64,
}

impl StepResponse {
    /// Of `values` that go from `before` to `steady`.
    pub fn of(values: &[f64], before: f64, steady: f64) -> Option<Self> {
        let shares = Vec::from_iter(values.iter().map(|value| (value - before) / (steady - before)));
        let (risen, top) = (rises_through(&shares, 0.9)?, highest(&shares)?);
        let overshoot = (shares[top] - 1.0).max(0.0);
        Some(Self { risen, peaked: (overshoot > LEAST_OVERSHOOT).then(|| summit(&shares, top)), overshoot })
    }
}

/// A swing that dies away.
#[derive(Clone, Copy, Debug)]
pub struct Ringing {
    pub period: f64,
    pub damping_ratio: f64,
}

impl Ringing {
    /// From the first crest, trough and crest of `values` that stand out by more than `least`.
    pub fn of(values: &[f64], least: f64) -> Option<Self> {
        let (mut turns, mut best, mut sign) = (Vec::new(), 0, 1.0);
        for (index, value) in values.iter().enumerate() {
            if sign * (value - values[best]) > 0.0 {
                best = index;
            } else if sign * (values[best] - value) > least {
                turns.push(best);
                (best, sign) = (index, -sign);
            }
        }
        let &[first, trough, second, ..] = turns.as_slice() else { return None };
        // Each half swing is exp(−πζ/√(1 − ζ²)) of the last, whatever level they swing about.
        let decay = libm::log((values[first] - values[trough]) / (values[second] - values[trough]));
        let period = summit(values, second) - summit(values, first);
        Some(Self { period, damping_ratio: decay / (PI * PI + decay * decay).sqrt() })
    }
}
