//! What one headlamp sends in each direction. One table holds it, for the channels and for the picture alike.

use glam::{DVec2, DVec3, dvec2};
use serde::Serialize;
use std::sync::LazyLock;
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beam {
    Low,
    High,
}

/// For traffic that keeps right. A direction's slopes to the left and upward, s, lie at `(1 + s / (|s| + spread)) / 2`
/// of the way from the first sample to the last, which crowds the samples where the cutoff is.
#[derive(Clone, Debug, Serialize, TS)]
pub struct BeamTable {
    /// Samples each way.
    pub side: usize,
    pub spread: [f64; 2],
    /// A sample `b` stands for `peak * (b / 255)³`, cd.
    pub peak: f64,
    /// The low and the high beam's in turn, row by row from the lower right.
    pub samples: Vec<u8>,
}

const SIDE: usize = 96;
const SPREAD: DVec2 = dvec2(0.25, 0.05);
const PEAK: f64 = 80_000.0;

/// Gaussian lobes: the intensity (cd), then the middle and the 1/e half-width, each to the right and upward (deg).
/// The low beam's are a hot spot, a spread and a foreground; the high beam adds its own to them.
type Lobe = (f64, DVec2, DVec2);
const LOW: [Lobe; 3] = [
    (17_000.0, dvec2(1.5, -0.9), dvec2(4.2, 1.3)),
    (7000.0, dvec2(0.5, -1.5), dvec2(14.0, 2.6)),
    (1300.0, dvec2(0.0, -3.0), dvec2(32.0, 7.0)),
];
const HIGH: [Lobe; 2] = [(48_000.0, DVec2::ZERO, dvec2(4.2, 1.7)), (8000.0, dvec2(0.0, 0.5), dvec2(13.0, 3.5))];
/// What the lens scatters over the cutoff, by which signs are read.
const STRAY: [Lobe; 1] = [(220.0, DVec2::ZERO, dvec2(25.0, 8.0))];

/// The low and the high beam, cd, at angles to the right and upward, deg.
fn design(at: DVec2) -> [f64; 2] {
    let lobe = |&(peak, middle, width): &Lobe| peak * libm::exp(-((at - middle) / width).length_squared());
    let sum = |lobes: &[Lobe]| lobes.iter().map(lobe).sum::<f64>();
    // The cutoff is level and 1 % down toward oncoming traffic, and climbs at 15° on the near side.
    let cutoff = -0.57 + (0.268 * at.x).clamp(0.0, 1.1);
    let low = sum(&LOW) / (1.0 + libm::exp((at.y - cutoff) / 0.08)) + sum(&STRAY);
    [low, low + sum(&HIGH)]
}

static TABLE: LazyLock<BeamTable> = LazyLock::new(|| {
    let angle = |index: usize, spread: f64| {
        let warped = 2.0 * index as f64 / (SIDE - 1) as f64 - 1.0;
        libm::atan2(spread * warped, 1.0 - warped.abs()).to_degrees()
    };
    let pair = |index: usize| design(dvec2(-angle(index % SIDE, SPREAD.x), angle(index / SIDE, SPREAD.y)));
    let samples = (0..SIDE * SIDE).flat_map(pair).map(|candela| (255.0 * libm::cbrt(candela / PEAK)).round() as u8);
    BeamTable { side: SIDE, spread: SPREAD.into(), peak: PEAK, samples: samples.collect() }
});

impl Beam {
    pub fn table() -> &'static BeamTable {
        &TABLE
    }

    /// Of one lamp for traffic that keeps right, cd, toward a direction in its own axes: x forward, y left, z up.
    pub fn intensity(self, toward: DVec3) -> f64 {
        if toward.x <= 0.0 {
            return 0.0;
        }
        let aside = dvec2(toward.y, toward.z);
        let at = (0.5 + 0.5 * aside / (aside.abs() + SPREAD * toward.x)) * (SIDE - 1) as f64;
        let [column, row] = at.to_array().map(|at| (at as usize).min(SIDE - 2));
        let sample = |column: usize, row: usize| f64::from(TABLE.samples[2 * (row * SIDE + column) + self as usize]);
        let across =
            |row| sample(column, row) + (sample(column + 1, row) - sample(column, row)) * (at.x - column as f64);
        let root = (across(row) + (across(row + 1) - across(row)) * (at.y - row as f64)) / 255.0;
        PEAK * root * root * root
    }
}
