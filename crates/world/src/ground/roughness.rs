//! Random road roughness as ISO 8608 classes it: along any straight line, the height has the one-sided power spectral
//! density G(n) = G0 (n / 0.1)^-2, where n is in cycles per meter.
//!
//! One such profile is laid across the map in several directions and summed. A line at an angle θ to one of them sees
//! it stretched, which scales a density of this slope by |cos θ|, and those add up to nearly the same on any heading.

use skidpad_spec::Random;
use std::f64::consts::{PI, TAU};

use glam::DVec2;

use super::grid::Sample;
use crate::area::toward;
use crate::noise::split;

const DIRECTIONS: usize = 6;
/// Of the profile, which repeats after 1365 m. The sum never does.
const SAMPLES: usize = 1 << 14;
const PER_METER: f64 = 12.0;
/// Cycles per meter. The standard's band ends at 2.83, but stretching thins out the top of this one.
const BAND: [f64; 2] = [0.011, 3.5];
const REFERENCE: f64 = 0.1;

/// The ground for G0 = 1 m³. Heights scale with the root of G0.
#[derive(Clone, Debug)]
pub(crate) struct Roughness {
    /// Of a cubic B-spline, with the first three again at the end.
    knots: Box<[f32; SAMPLES + 3]>,
    /// Each direction in samples per meter, and the sample at the origin.
    directions: [(DVec2, f64); DIRECTIONS],
    /// Bounds on the height, the slope and the second derivative in any direction.
    pub limits: [f64; 3],
}

impl Roughness {
    pub fn new(random: &mut Random) -> Self {
        let profile = profile(random);
        let knots: Vec<f32> = (0..SAMPLES + 3).map(|i| profile[i % SAMPLES] as f32).collect();
        // A B-spline and its derivatives stay within their knots' differences.
        let most = |of: fn(&[f32]) -> f32| f64::from(knots.windows(3).map(|run| of(run).abs()).fold(0.0, f32::max));
        let count = DIRECTIONS as f64;
        let limits = [
            count * most(|run| run[0]),
            PER_METER * most(|run| run[1] - run[0]) / libm::sin(0.5 * PI / count),
            0.5 * count * PER_METER * PER_METER * most(|run| (run[2] - run[1]) - (run[1] - run[0])),
        ];
        // Askew to both axes, so that no two directions look alike to a vehicle that drives along one.
        let direction = |k| (toward((k as f64 + 0.23) * PI / count) * PER_METER, random.unit() * SAMPLES as f64);
        let knots = knots.try_into().expect("as many as were made");
        Self { knots, directions: std::array::from_fn(direction), limits }
    }

    #[inline]
    pub fn sample(&self, p: DVec2) -> Sample {
        let mut sum = Sample::default();
        for &(direction, start) in &self.directions {
            let (index, t) = split(direction.dot(p) + start);
            let (first, t) = (index as usize % SAMPLES, t.clamp(0.0, 1.0));
            let [a, b, c, d] = std::array::from_fn(|i| f64::from(self.knots[first + i]));
            let (linear, square, cubic) = (0.5 * (c - a), 0.5 * (a + c) - b, (d - a) * (1.0 / 6.0) + 0.5 * (b - c));
            sum.height += ((cubic * t + square) * t + linear) * t + b + square * (1.0 / 3.0);
            sum.slope += direction * ((3.0 * cubic * t + 2.0 * square) * t + linear);
        }
        sum
    }
}

/// Knots whose spline has exactly the wanted amplitude at each harmonic, and random phases.
fn profile(random: &mut Random) -> Vec<f64> {
    /// Peaks of the second derivative are clipped to this many times its RMS, so many times over.
    const CLIP: f64 = 1.4;
    const PASSES: usize = 16;
    let step = PER_METER / SAMPLES as f64;
    let share = PI / (2.0 * DIRECTIONS as f64);
    // What a second difference, and the spline, do to the amplitude of a harmonic.
    let half_angle = |harmonic: usize| PI * harmonic as f64 / SAMPLES as f64;
    let bending = |harmonic: usize| 4.0 * libm::pow(libm::sin(half_angle(harmonic)), 2.0);
    let blur = |harmonic: usize| libm::pow(libm::sin(half_angle(harmonic)) / half_angle(harmonic), 4.0);
    let harmonics = (BAND[0] / step).ceil() as usize..(BAND[1] / step) as usize;
    let amplitude = |harmonic: usize| (2.0 * share * step).sqrt() * REFERENCE / (harmonic as f64 * step);
    let bends: Vec<f64> = harmonics.clone().map(|i| amplitude(i) / blur(i) * bending(i)).collect();
    let limit = CLIP * (0.5 * bends.iter().map(|bend| bend * bend).sum::<f64>()).sqrt();

    let turns: Vec<DVec2> = (0..SAMPLES / 2).map(|i| toward(TAU * i as f64 / SAMPLES as f64)).collect();
    let mut phases: Vec<DVec2> = harmonics.clone().map(|_| toward(TAU * random.unit())).collect();
    let waves = |phases: &[DVec2], scale: &dyn Fn(usize) -> f64| {
        let mut values = vec![DVec2::ZERO; SAMPLES];
        for ((harmonic, phase), bend) in harmonics.clone().zip(phases).zip(&bends) {
            values[harmonic] = phase * bend * scale(harmonic);
        }
        fourier(&values, &turns)
    };
    // Phases that leave no rare, sharp kink keep the bound on curvature low, and with it the cost of finding contacts.
    for _ in 0..PASSES {
        let clipped = Vec::from_iter(waves(&phases, &|_| 1.0).iter().map(|z| DVec2::X * z.x.clamp(-limit, limit)));
        let spectrum = fourier(&clipped, &turns);
        phases = harmonics.clone().map(|harmonic| spectrum[SAMPLES - harmonic].normalize_or(DVec2::X)).collect();
    }
    waves(&phases, &|harmonic| bending(harmonic).recip()).iter().map(|z| z.x).collect()
}

/// The sums of `values[k] exp(2πi jk / SAMPLES)`, with points as complex numbers. `turns` is half a circle of them.
fn fourier(values: &[DVec2], turns: &[DVec2]) -> Vec<DVec2> {
    let reversed = |i: usize| ((i as u32).reverse_bits() >> (32 - SAMPLES.ilog2())) as usize;
    let mut sums: Vec<DVec2> = (0..SAMPLES).map(|i| values[reversed(i)]).collect();
    for half in (0..SAMPLES.ilog2()).map(|level| 1 << level) {
        for (even, odd) in sums.chunks_mut(2 * half).map(|pair| pair.split_at_mut(half)) {
            for ((even, odd), turn) in even.iter_mut().zip(odd).zip(turns.iter().step_by(SAMPLES / (2 * half))) {
                (*even, *odd) = (*even + turn.rotate(*odd), *even - turn.rotate(*odd));
            }
        }
    }
    sums
}
