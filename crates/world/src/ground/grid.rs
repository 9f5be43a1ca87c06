//! Heights on a regular grid, joined by Catmull-Rom bicubics: C1, through every sample, and exact for quadratics.

use glam::DVec2;

use crate::noise::split;

/// The ground over one point.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sample {
    pub height: f64,
    /// The gradient of the height.
    pub slope: DVec2,
}

impl std::ops::Add for Sample {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { height: self.height + other.height, slope: self.slope + other.slope }
    }
}

impl std::ops::Mul<f64> for Sample {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self { height: self.height * factor, slope: self.slope * factor }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub columns: usize,
    pub rows: usize,
    /// The south-western sample. The grid is centered on the origin.
    corner: DVec2,
    pub cell: DVec2,
    per_cell: DVec2,
    /// Row 0 is the southern one.
    pub heights: Vec<f32>,
}

impl Grid {
    pub fn new(columns: usize, rows: usize, cell: DVec2, heights: Vec<f32>) -> Self {
        let corner = -0.5 * cell * DVec2::new((columns - 1) as f64, (rows - 1) as f64);
        Self { columns, rows, corner, cell, per_cell: cell.recip(), heights }
    }

    /// Samples `height` over at least `-half..half`.
    pub fn from_fn(half: DVec2, cell: f64, height: impl Fn(DVec2) -> f64) -> Self {
        let [columns, rows] = half.to_array().map(|half| 2 * (half / cell).ceil() as usize + 1);
        let mut grid = Self::new(columns, rows, DVec2::splat(cell), Vec::new());
        grid.heights = (0..columns * rows).map(|i| height(grid.point(i % columns, i / columns)) as f32).collect();
        grid
    }

    pub fn half(&self) -> DVec2 {
        -self.corner
    }

    pub fn point(&self, column: usize, row: usize) -> DVec2 {
        self.corner + self.cell * DVec2::new(column as f64, row as f64)
    }

    /// The index of the nearest sample.
    pub fn index(&self, p: DVec2) -> usize {
        let at = (p - self.corner) * self.per_cell + 0.5;
        (at.y as usize).min(self.rows - 1) * self.columns + (at.x as usize).min(self.columns - 1)
    }

    #[inline]
    pub fn sample(&self, p: DVec2) -> Sample {
        let at = (p - self.corner) * self.per_cell;
        let ((i, u), (j, v)) = (split(at.x), split(at.y));
        let is_inner = i >= 1 && j >= 1 && (i as usize) + 2 < self.columns && (j as usize) + 2 < self.rows;
        let sample = if is_inner {
            bicubic(&self.heights[(j as usize - 1) * self.columns + i as usize - 1..], self.columns, u, v)
        } else {
            self.sample_edge([i, j], u, v)
        };
        Sample { height: sample.height, slope: sample.slope * self.per_cell }
    }

    /// The slope at the edge goes on for one cell, and then the ground levels off.
    #[cold]
    fn sample_edge(&self, [i, j]: [i32; 2], u: f64, v: f64) -> Sample {
        fn extended(index: i64, count: usize, at: impl Fn(usize) -> f32) -> f32 {
            match index {
                ..0 => 2.0 * at(0) - at(1),
                _ if index >= count as i64 => 2.0 * at(count - 1) - at(count - 2),
                _ => at(index as usize),
            }
        }
        let patch: [f32; 16] = std::array::from_fn(|k| {
            let (column, row) = (i64::from(i) + k as i64 % 4 - 1, i64::from(j) + k as i64 / 4 - 1);
            extended(row, self.rows, |row| extended(column, self.columns, |i| self.heights[row * self.columns + i]))
        });
        bicubic(&patch, 4, u.clamp(0.0, 1.0), v.clamp(0.0, 1.0))
    }

    pub fn range(&self) -> (f64, f64) {
        let (low, high) = self.heights.iter().fold((f32::MAX, f32::MIN), |(low, high), &z| (low.min(z), high.max(z)));
        (low.into(), high.into())
    }

    /// No slope of the surface is steeper.
    pub fn slope_bound(&self) -> f64 {
        let rise = [1, self.columns].map(|step| steepest(&self.heights, self.columns, step));
        (DVec2::from(rise) * self.per_cell).length()
    }
}

/// A bound on the bicubic's rise over one cell, between samples `step` apart in a grid of `columns`.
pub(crate) fn steepest(heights: &[f32], columns: usize, step: usize) -> f64 {
    let most = |run: &[f32]| run.iter().zip(&run[step..]).fold(0.0, |most: f32, (a, b)| most.max((a - b).abs()));
    let rise = if step == 1 { heights.chunks(columns).map(most).fold(0.0, f32::max) } else { most(heights) };
    // The cubic steepens a step by at most 1.5, and its overshoot across the other axis by 1.25.
    1.875 * f64::from(rise)
}

/// The patch of 4 by 4 samples that `heights` starts with, at (u, v) within its middle cell. The slope is per cell.
#[inline(always)]
pub(crate) fn bicubic(heights: &[f32], stride: usize, u: f64, v: f64) -> Sample {
    let ((along, along_rate), (across, across_rate)) = (weights(u), weights(v));
    let (mut value, mut rate) = ([0.0; 4], [0.0; 4]);
    for j in 0..4 {
        let row = &heights[j * stride..j * stride + 4];
        for i in 0..4 {
            value[i] += across[j] * f64::from(row[i]);
            rate[i] += across_rate[j] * f64::from(row[i]);
        }
    }
    let dot = |a: [f64; 4], b: [f64; 4]| (a[0] * b[0] + a[2] * b[2]) + (a[1] * b[1] + a[3] * b[3]);
    Sample { height: dot(along, value), slope: DVec2::new(dot(along_rate, value), dot(along, rate)) }
}

#[inline(always)]
fn weights(t: f64) -> ([f64; 4], [f64; 4]) {
    const CUBIC: [f64; 4] = [-0.5, 1.5, -1.5, 0.5];
    const SQUARE: [f64; 4] = [1.0, -2.5, 2.0, -0.5];
    const LINEAR: [f64; 4] = [-0.5, 0.0, 0.5, 0.0];
    const CONSTANT: [f64; 4] = [0.0, 1.0, 0.0, 0.0];
    let (mut value, mut rate) = ([0.0; 4], [0.0; 4]);
    for i in 0..4 {
        value[i] = ((CUBIC[i] * t + SQUARE[i]) * t + LINEAR[i]) * t + CONSTANT[i];
        rate[i] = (3.0 * CUBIC[i] * t + 2.0 * SQUARE[i]) * t + LINEAR[i];
    }
    (value, rate)
}
