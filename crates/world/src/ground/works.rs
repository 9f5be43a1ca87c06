//! Cuttings, embankments and the beds of a map's waters: what is added to the land, on a sparse grid.

use glam::DVec2;

use super::grid::{Sample, bicubic, steepest};
use crate::cells::{Cell, Cells};
use crate::noise::split;

/// Between samples, m.
const SPACING: f64 = 3.0;
const CELLS: i32 = 16;
/// The side of a block, m.
pub(crate) const BLOCK: f64 = SPACING * CELLS as f64;
/// A block's samples reach this far beyond it, m.
pub(crate) const OVERLAP: f64 = SPACING;
/// A block repeats the neighbors' samples that its bicubics need, one before and two after.
const STRIDE: usize = CELLS as usize + 3;
pub(crate) const SAMPLES: usize = STRIDE * STRIDE;

#[derive(Clone, Debug, Default)]
pub(crate) struct Works(Cells<Box<[f32; SAMPLES]>>);

impl Works {
    pub fn is_empty(&self) -> bool {
        self.0.len() == 0
    }

    /// Keeps the block only if it changes anything.
    pub fn fill(&mut self, [x, y]: Cell, mut rise: impl FnMut(DVec2) -> f64) {
        let corner = DVec2::new(x.into(), y.into()) * BLOCK - OVERLAP;
        let mut block = Box::new([0.0; SAMPLES]);
        for (index, sample) in block.iter_mut().enumerate() {
            *sample = rise(corner + SPACING * DVec2::new((index % STRIDE) as f64, (index / STRIDE) as f64)) as f32;
        }
        if block.iter().any(|sample| sample.abs() > 1e-4) {
            self.0.entry([x, y], || block);
        }
    }

    #[inline]
    pub fn sample(&self, p: DVec2) -> Sample {
        let ((i, u), (j, v)) = (split(p.x / SPACING), split(p.y / SPACING));
        let Some(block) = self.0.get([i.div_euclid(CELLS), j.div_euclid(CELLS)]) else { return Sample::default() };
        let first = j.rem_euclid(CELLS) as usize * STRIDE + i.rem_euclid(CELLS) as usize;
        let sample = bicubic(&block[first..], STRIDE, u, v);
        Sample { height: sample.height, slope: sample.slope / SPACING }
    }

    /// Bounds on the height and on the slope.
    pub fn limits(&self) -> (f64, f64) {
        let (mut height, mut rise) = (0.0_f32, 0.0_f64);
        for (_, block) in self.0.iter() {
            height = block.iter().fold(height, |most, &z| most.max(z));
            rise = rise.max(DVec2::from([1, STRIDE].map(|step| steepest(&block[..], STRIDE, step))).length());
        }
        (height.into(), rise / SPACING)
    }
}
