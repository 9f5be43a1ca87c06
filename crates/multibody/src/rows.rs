//! Bounded conditions on the new velocities (gears, clutches, brakes, hard contact), solved together.
//!
//! This is projected Gauss-Seidel on the reduced rows y = L⁻¹·Jᵀ, so that a row costs half a solve.

use crate::factor::MassMatrix;
use glam::DVec2;

const MOST_SWEEPS: usize = 30;
/// Sweeps stop once no row's velocity changes by more than this, in m/s or rad/s.
const TOLERANCE: f64 = 1e-7;

/// Asks that `J·v + softness·impulse = target`, as far as the bounds on the impulse allow.
#[derive(Clone, Copy, Debug, Default)]
pub struct Row {
    /// m/s or rad/s.
    pub target: f64,
    /// Velocity given up for each unit of impulse; zero is rigid.
    pub softness: f64,
    /// The least and greatest impulse, N·s or N·m·s.
    pub bounds: (f64, f64),
    /// The first guess, best taken from the last step.
    pub impulse: f64,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Bounded,
    /// This row and the next are the tangents of the contact in the row before, with this friction coefficient.
    Friction(f64),
    SecondTangent,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    row: Row,
    kind: Kind,
    /// J·M⁻¹·Jᵀ + softness.
    mobility: f64,
}

#[derive(Clone, Debug)]
pub struct Rows {
    width: usize,
    entries: Vec<Entry>,
    /// For each row, y and then D⁻¹·y.
    vectors: Vec<f64>,
}

impl Rows {
    pub fn new(width: usize, capacity: usize) -> Self {
        Self { width, entries: Vec::with_capacity(capacity), vectors: vec![0.0; 2 * width * capacity] }
    }

    pub fn clear(&mut self) {
        self.entries.clear();
    }

    /// Zeroed room for the next row's J.
    pub fn next_jacobian(&mut self) -> &mut [f64] {
        let start = 2 * self.width * self.entries.len();
        if self.vectors.len() <= start {
            self.vectors.resize(start + 2 * self.width, 0.0);
        }
        let jacobian = &mut self.vectors[start..start + self.width];
        jacobian.fill(0.0);
        jacobian
    }

    /// Takes in the row whose J has been written and reduced, with its target less the old velocity's part.
    pub fn push(&mut self, row: Row, mass: &MassMatrix) -> usize {
        let index = self.entries.len();
        let (reduced, scaled) = self.vectors[2 * self.width * index..][..2 * self.width].split_at_mut(self.width);
        for ((scaled, reduced), inverse) in scaled.iter_mut().zip(&*reduced).zip(&mass.inverse_pivots) {
            *scaled = reduced * inverse;
        }
        self.entries.push(Entry { row, kind: Kind::Bounded, mobility: dot(reduced, scaled) + row.softness });
        index
    }

    /// Makes the two rows after `normal` its friction.
    pub fn bind_friction(&mut self, normal: usize, coefficient: f64) {
        self.entries[normal + 1].kind = Kind::Friction(coefficient);
        self.entries[normal + 2].kind = Kind::SecondTangent;
    }

    pub fn impulse(&self, index: usize) -> f64 {
        self.entries[index].row.impulse
    }

    /// Adds the rows' effect to `change`, which is Lᵀ·Δv.
    pub fn solve(&mut self, change: &mut [f64]) {
        for index in 0..self.entries.len() {
            let guess = std::mem::take(&mut self.entries[index].row.impulse);
            self.set_impulse(index, guess, change);
        }
        for _ in 0..MOST_SWEEPS {
            let mut largest = 0.0_f64;
            for index in 0..self.entries.len() {
                let Entry { row, kind, mobility } = self.entries[index];
                let moved = match kind {
                    Kind::Bounded => {
                        let wanted = row.impulse + self.shortfall(index, change) / mobility;
                        self.set_impulse(index, wanted.max(row.bounds.0).min(row.bounds.1), change)
                    }
                    Kind::Friction(coefficient) => self.relax_friction(index, coefficient, change),
                    Kind::SecondTangent => 0.0,
                };
                largest = largest.max(moved);
            }
            // One row alone is solved by its first sweep.
            if largest < TOLERANCE || self.entries.len() == 1 {
                break;
            }
        }
    }

    /// Both tangents take one step size, or the force would settle at an angle to the sliding.
    fn relax_friction(&mut self, index: usize, coefficient: f64, change: &mut [f64]) -> f64 {
        let mobility = self.entries[index].mobility + self.entries[index + 1].mobility;
        let wanted = [index, index + 1].map(|row| self.impulse(row) + self.shortfall(row, change) / mobility);
        let allowed = DVec2::from_array(wanted).clamp_length_max(coefficient * self.impulse(index - 1).max(0.0));
        self.set_impulse(index, allowed.x, change) + self.set_impulse(index + 1, allowed.y, change)
    }

    #[inline]
    fn shortfall(&self, index: usize, change: &[f64]) -> f64 {
        let row = &self.entries[index].row;
        row.target - row.softness * row.impulse - dot(&self.vectors[2 * self.width * index..][..self.width], change)
    }

    /// Returns how much the row's own velocity changed.
    #[inline]
    fn set_impulse(&mut self, index: usize, impulse: f64, change: &mut [f64]) -> f64 {
        let entry = &mut self.entries[index];
        let step = impulse - std::mem::replace(&mut entry.row.impulse, impulse);
        if step != 0.0 {
            for (change, scaled) in change.iter_mut().zip(&self.vectors[(2 * index + 1) * self.width..]) {
                *change += scaled * step;
            }
        }
        step.abs() * entry.mobility
    }
}

/// Four running sums, so that the additions do not wait on each other.
#[inline]
fn dot(left: &[f64], right: &[f64]) -> f64 {
    let ((left, left_rest), (right, right_rest)) = (left.as_chunks::<4>(), right.as_chunks::<4>());
    let mut sums = [0.0; 4];
    for (left, right) in left.iter().zip(right) {
        sums = std::array::from_fn(|lane| sums[lane] + left[lane] * right[lane]);
    }
    (sums[0] + sums[2]) + (sums[1] + sums[3]) + crate::factor::dot(left_rest, right_rest)
}
