//! A square grid of heights, bilinear in each cell, under a pyramid of their ranges.

use glam::Vec3;
use wide::f32x8;

use crate::{Bounds, Hits, Packet};

/// Boxes are grown by this, against rounding, m.
const MARGIN: f32 = 1e-3;

/// A crust as thick as a cell is wide: no ray slips between two grids of different spacing, and one in a tunnel is free.
#[derive(Clone, Debug)]
pub struct Heights {
    /// A side has `1 << depth` cells.
    depth: u32,
    spacing: f32,
    heights: Vec<f32>,
    /// For each level from the whole grid down to single cells, row by row.
    ranges: Vec<Vec<[f32; 2]>>,
}

impl Heights {
    /// `(2^depth + 1)²` heights, row by row from x = y = 0. `depth` is at most 12.
    pub fn new(heights: Vec<f32>, depth: u32, spacing: f32) -> Self {
        let cells = 1 << depth;
        assert!(depth <= 12 && heights.len() == (cells + 1) * (cells + 1), "a grid is square");
        let join = |a: [f32; 2], b: [f32; 2]| [a[0].min(b[0]), a[1].max(b[1])];
        let level = |side: usize, step: usize, stride: usize, under: &dyn Fn(usize) -> [f32; 2]| {
            let first = (0..side * side).map(|index| step * (index / side * stride + index % side));
            Vec::from_iter(
                first.map(|at| join(join(under(at), under(at + 1)), join(under(at + stride), under(at + stride + 1)))),
            )
        };
        let mut ranges = vec![level(cells, 1, cells + 1, &|at| [heights[at] - spacing, heights[at] + MARGIN])];
        for side in (0..depth).rev().map(|level| 1 << level) {
            let above = level(side, 2, 2 * side, &|at| ranges[0][at]);
            ranges.insert(0, above);
        }
        Self { depth, spacing, heights, ranges }
    }

    pub fn spacing(&self) -> f32 {
        self.spacing
    }

    pub fn bounds(&self) -> Bounds {
        let ([low, high], side) = (self.ranges[0][0], self.spacing * (1 << self.depth) as f32);
        Bounds { min: Vec3::new(0.0, 0.0, low), max: Vec3::new(side, side, high) }
    }

    /// Unit, upward and smooth from cell to cell.
    pub fn normal(&self, x: f32, y: f32) -> Vec3 {
        let cells = 1usize << self.depth;
        let [(column, u), (row, v)] = [x, y].map(|it| {
            let first = ((it / self.spacing) as usize).min(cells - 1);
            (first, (it / self.spacing - first as f32).clamp(0.0, 1.0))
        });
        let height = |column: usize, row: usize| self.heights[row * (cells + 1) + column];
        let at = |column: usize, row: usize| {
            let [(west, east), (south, north)] = [column, row].map(|it| (it.saturating_sub(1), (it + 1).min(cells)));
            let along_x = (height(west, row) - height(east, row)) / (east - west) as f32;
            Vec3::new(along_x, (height(column, south) - height(column, north)) / (north - south) as f32, self.spacing)
        };
        at(column, row)
            .lerp(at(column + 1, row), u)
            .lerp(at(column, row + 1).lerp(at(column + 1, row + 1), u), v)
            .normalize()
    }

    pub fn cast(&self, packet: &Packet, hits: &mut Hits, owner: u32) {
        let [flip_x, flip_y] = [0, 1].map(|axis| u16::from(packet.is_falling[axis]));
        let (mut stack, mut top) = ([(0u16, 0u16, 0u16); 40], 1);
        while top > 0 {
            top -= 1;
            let (level, x, y) = stack[top];
            let [low, high] = self.ranges[usize::from(level)][(usize::from(y) << level) + usize::from(x)];
            let side = self.spacing * (1 << (self.depth - u32::from(level))) as f32;
            let min = Vec3::new(f32::from(x) * side, f32::from(y) * side, low);
            let (enters, leaves) = packet.span(min, Vec3::new(min.x + side, min.y + side, high));
            let ends = leaves.fast_min(hits.far);
            let is_met = enters.simd_le(ends);
            if !is_met.any() {
                continue;
            }
            if u32::from(level) < self.depth {
                // Along an axis, a bit for each ray that passes through the lower half, and through the upper one.
                let halves = |axis: usize, middle: f32| {
                    let at = |travel: f32x8| packet.origin[axis] + packet.direction[axis] * travel;
                    let (from, to) = (at(enters), at(ends));
                    let lower = from.fast_min(to).simd_le(f32x8::splat(middle + MARGIN));
                    let upper = from.fast_max(to).simd_ge(f32x8::splat(middle - MARGIN));
                    [lower.to_bitmask(), upper.to_bitmask()]
                };
                let (along_x, along_y) = (halves(0, min.x + 0.5 * side), halves(1, min.y + 0.5 * side));
                for (dx, dy) in [(1, 1), (0, 1), (1, 0), (0, 0)] {
                    let (dx, dy) = (dx ^ flip_x, dy ^ flip_y);
                    stack[top] = (level + 1, 2 * x + dx, 2 * y + dy);
                    top += usize::from(along_x[usize::from(dx)] & along_y[usize::from(dy)] & is_met.to_bitmask() != 0);
                }
                continue;
            }
            let (is_hit, distance) = self.cell(packet, [x, y], min, [enters, leaves]);
            hits.offer(packet, is_met & is_hit, distance, owner, 0);
        }
    }

    /// The gap to the surface is taken as linear between where a ray enters a cell's box and where it leaves.
    #[inline(always)]
    fn cell(&self, packet: &Packet, [x, y]: [u16; 2], min: Vec3, [enters, leaves]: [f32x8; 2]) -> (f32x8, f32x8) {
        let stride = (1usize << self.depth) + 1;
        let first = usize::from(y) * stride + usize::from(x);
        let [a, b, c, d] = [first, first + 1, first + stride, first + stride + 1].map(|index| self.heights[index]);
        let inverse = 1.0 / self.spacing;
        let gap = |travel: f32x8| {
            let at = |axis: usize| packet.origin[axis] + packet.direction[axis] * travel;
            let (u, v) = ((at(0) - min.x) * inverse, (at(1) - min.y) * inverse);
            at(2) - a - u * (b - a) - v * (u * (a - b - c + d) + (c - a))
        };
        let (before, after) = (gap(enters), gap(leaves));
        let is_hit = before.fast_min(after).simd_le(f32x8::ZERO) & before.simd_gt(f32x8::splat(-self.spacing));
        let share = before.fast_max(f32x8::ZERO) / (before - after).fast_max(f32x8::splat(1e-12));
        (is_hit, enters + (leaves - enters) * share)
    }
}
