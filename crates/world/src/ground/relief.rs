//! Fine relief that is added to any smooth ground: a repeating pattern of bumps, and in its place private blocks
//! wherever a trail, pad or lake bed has been graded.

use glam::DVec2;

use super::grid::{Sample, bicubic, steepest};
use crate::cells::{Cell, Cells};
use crate::noise::{Noise, split};

/// Between samples, m.
pub(crate) const SPACING: f64 = 0.5;
const CELLS: i32 = 32;
/// The side of a block, m.
pub(crate) const BLOCK: f64 = SPACING * CELLS as f64;
/// A block repeats the neighbors' samples that its bicubics need, one before and two after.
const STRIDE: usize = CELLS as usize + 3;
pub(crate) const SAMPLES: usize = STRIDE * STRIDE;
/// The bumps repeat after this many blocks.
const PERIOD: i32 = 4;

pub(crate) type Block = Box<[f32; SAMPLES]>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Relief {
    /// Empty, or `PERIOD²` blocks.
    bumps: Vec<Block>,
    pub graded: Cells<Block>,
}

impl Relief {
    pub fn new(height: f64, noise: Noise) -> Self {
        let bump = |p: DVec2| {
            let octave =
                |lattice: i32| noise.wrapped(p * f64::from(lattice) / (BLOCK * f64::from(PERIOD)), lattice - 1);
            height * (octave(8) + 0.55 * octave(16) + 0.2 * octave(32))
        };
        let block = |i| Box::new(std::array::from_fn(|k| bump(point([i % PERIOD, i / PERIOD], k)) as f32));
        let count = if height > 0.0 { PERIOD * PERIOD } else { 0 };
        Self { bumps: (0..count).map(block).collect(), graded: Cells::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.bumps.is_empty() && self.graded.len() == 0
    }

    #[inline]
    pub fn bumps(&self, [x, y]: Cell) -> Option<&Block> {
        self.bumps.get((y.rem_euclid(PERIOD) * PERIOD + x.rem_euclid(PERIOD)) as usize)
    }

    #[inline]
    pub fn block(&self, cell: Cell) -> Option<&Block> {
        self.graded.get(cell).or_else(|| self.bumps(cell))
    }

    #[inline]
    pub fn sample(&self, p: DVec2) -> Sample {
        let (cell, first, u, v) = locate(p);
        let Some(block) = self.block(cell) else { return Sample::default() };
        let sample = bicubic(&block[first..], STRIDE, u, v);
        Sample { height: sample.height, slope: sample.slope / SPACING }
    }

    fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.bumps.iter().chain(self.graded.iter().map(|entry| &entry.1))
    }

    /// Bounds on the height and on the slope.
    pub fn limits(&self) -> (f64, f64) {
        let height = self.blocks().flat_map(|block| block.iter()).fold(0.0, |most: f32, &z| most.max(z));
        let slope = |block: &Block| DVec2::from([1, STRIDE].map(|step| steepest(&block[..], STRIDE, step))).length();
        (height.into(), self.blocks().map(slope).fold(0.0, f64::max) / SPACING)
    }
}

/// The block, the first sample of the patch, and the place within the patch's middle cell.
#[inline]
fn locate(p: DVec2) -> (Cell, usize, f64, f64) {
    let ((i, u), (j, v)) = (split(p.x / SPACING), split(p.y / SPACING));
    let first = j.rem_euclid(CELLS) as usize * STRIDE + i.rem_euclid(CELLS) as usize;
    ([i.div_euclid(CELLS), j.div_euclid(CELLS)], first, u, v)
}

/// The block and the index of the sample nearest to a point.
pub(crate) fn nearest(p: DVec2) -> (Cell, usize) {
    let (cell, first, ..) = locate(p + 0.5 * SPACING);
    (cell, first + STRIDE + 1)
}

/// Where a block's sample lies.
pub(crate) fn point([x, y]: Cell, index: usize) -> DVec2 {
    let within = DVec2::new((index % STRIDE) as f64, (index / STRIDE) as f64) - 1.0;
    DVec2::new(x.into(), y.into()) * BLOCK + within * SPACING
}
