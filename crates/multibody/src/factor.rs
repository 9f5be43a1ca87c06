//! The mass matrix and its factors, M = L·D·Lᵀ.
//!
//! Coordinates are eliminated from the leaves inward and the root last, which keeps the tree's zeros.

use crate::Tree;
use crate::state::ROOT;

#[derive(Clone, Debug)]
pub struct MassMatrix {
    size: usize,
    /// The root's own block. Only its lower triangle is read.
    pub root: [[f64; ROOT]; ROOT],
    /// Each coordinate against the root.
    pub border: Vec<[f64; ROOT]>,
    /// Coordinates against each other: the lower triangle, by rows.
    inner: Vec<f64>,
    /// 1/D, the root's entries first.
    pub inverse_pivots: Vec<f64>,
}

impl MassMatrix {
    pub fn new(size: usize) -> Self {
        let (border, inner) = (vec![[0.0; ROOT]; size], vec![0.0; size * size]);
        Self { size, root: [[0.0; ROOT]; ROOT], border, inner, inverse_pivots: vec![0.0; ROOT + size] }
    }

    pub fn clear(&mut self) {
        self.border.fill([0.0; ROOT]);
        self.inner.fill(0.0);
    }

    #[inline]
    pub fn add(&mut self, first: usize, second: usize, value: f64) {
        self.inner[first.max(second) * self.size + first.min(second)] += value;
    }

    #[inline]
    pub fn diagonal(&mut self) -> impl Iterator<Item = &mut f64> {
        self.inner.iter_mut().step_by(self.size + 1)
    }

    /// Factors a matrix that has nothing else.
    #[inline]
    pub fn invert_diagonal(&mut self) {
        let diagonal = self.inner.iter().step_by(self.size + 1);
        self.inverse_pivots[ROOT..].iter_mut().zip(diagonal).for_each(|(inverse, entry)| *inverse = 1.0 / entry);
    }

    /// Replaces the entries below the diagonal by those of L.
    pub fn factor(&mut self, tree: &Tree) {
        let size = self.size;
        for (pivot, coupled) in tree.coupled.iter().enumerate().rev() {
            let (above, row) = self.inner.split_at_mut(pivot * size);
            let inverse = 1.0 / row[pivot];
            let border = self.border[pivot];
            for (count, &other) in coupled.iter().enumerate().rev() {
                let multiplier = row[other] * inverse;
                for &column in &coupled[..=count] {
                    above[other * size + column] -= multiplier * row[column];
                }
                subtract(&mut self.border[other], &border, multiplier);
                row[other] = multiplier;
            }
            self.border[pivot] = border.map(|entry| entry * inverse);
            for (root_row, multiplier) in self.root.iter_mut().zip(self.border[pivot]) {
                subtract(root_row, &border, multiplier);
            }
            self.inverse_pivots[ROOT + pivot] = inverse;
        }
        for pivot in (0..ROOT).rev() {
            let row = self.root[pivot];
            let inverse = 1.0 / row[pivot];
            for other in 0..pivot {
                self.root[pivot][other] *= inverse;
                subtract(&mut self.root[other], &row, row[other] * inverse);
            }
            self.inverse_pivots[pivot] = inverse;
        }
    }

    /// x ← L⁻¹·x
    #[inline]
    pub fn reduce(&self, tree: &Tree, x: &mut [f64]) {
        let Some((root, joints)) = x.split_first_chunk_mut::<ROOT>().filter(|_| !tree.is_shafts) else { return };
        for (pivot, coupled) in tree.coupled.iter().enumerate().rev() {
            let value = joints[pivot];
            if value != 0.0 {
                for &other in coupled {
                    joints[other] -= self.inner[pivot * self.size + other] * value;
                }
                subtract(root, &self.border[pivot], value);
            }
        }
        for pivot in (1..ROOT).rev() {
            for other in 0..pivot {
                root[other] -= self.root[pivot][other] * root[pivot];
            }
        }
    }

    /// x ← L⁻ᵀ·x
    pub fn expand(&self, tree: &Tree, x: &mut [f64]) {
        let Some((root, joints)) = x.split_first_chunk_mut::<ROOT>().filter(|_| !tree.is_shafts) else { return };
        for pivot in 1..ROOT {
            root[pivot] -= dot(&self.root[pivot][..pivot], root);
        }
        for (pivot, coupled) in tree.coupled.iter().enumerate() {
            let inner: f64 = coupled.iter().map(|&other| self.inner[pivot * self.size + other] * joints[other]).sum();
            joints[pivot] -= inner + dot(&self.border[pivot], root);
        }
    }
}

#[inline]
fn subtract(from: &mut [f64; ROOT], row: &[f64; ROOT], multiplier: f64) {
    for (entry, value) in from.iter_mut().zip(row) {
        *entry -= value * multiplier;
    }
}

#[inline]
pub fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}
