//! How far a joint moves for a value of its coordinate.

use std::sync::Arc;

/// Smooth to the second derivative, which the bias forces need, and zero at zero.
#[derive(Clone, Debug, PartialEq)]
pub enum Curve {
    /// `a·q + b·q² + c·q³`.
    Cubic([f64; 3]),
    /// Cubic pieces, each with the place where it begins and its four coefficients about that place.
    Spline(Arc<[(f64, [f64; 4])]>),
}

impl Curve {
    pub const IDENTITY: Self = Self::Cubic([1.0, 0.0, 0.0]);

    /// The natural spline through two or more points with rising `xs`, straight beyond them, and its value at zero,
    /// which is taken out of it.
    pub fn through(xs: &[f64], ys: &[f64]) -> (Self, f64) {
        let last = xs.len() - 1;
        let (span, chord) = (|i: usize| xs[i + 1] - xs[i], |i: usize| (ys[i + 1] - ys[i]) / (xs[i + 1] - xs[i]));
        // Half the second derivative at each point, by the Thomas algorithm.
        let (mut bends, mut upper) = (vec![0.0; last + 1], vec![0.0; last + 1]);
        for i in 1..last {
            let pivot = 2.0 * (span(i - 1) + span(i)) - span(i - 1) * upper[i - 1];
            upper[i] = span(i) / pivot;
            bends[i] = (3.0 * (chord(i) - chord(i - 1)) - span(i - 1) * bends[i - 1]) / pivot;
        }
        for i in (1..last).rev() {
            bends[i] -= upper[i] * bends[i + 1];
        }
        let slope = |i: usize| chord(i) - span(i) * (2.0 * bends[i] + bends[i + 1]) / 3.0;
        let end_slope = chord(last - 1) + span(last - 1) * bends[last - 1] / 3.0;
        let mut pieces = vec![(xs[0], [ys[0], slope(0), 0.0, 0.0])];
        pieces.extend(
            (0..last).map(|i| (xs[i], [ys[i], slope(i), bends[i], (bends[i + 1] - bends[i]) / (3.0 * span(i))])),
        );
        pieces.push((xs[last], [ys[last], end_slope, 0.0, 0.0]));
        let [at_zero, ..] = Self::Spline(pieces.as_slice().into()).at(0.0);
        pieces.iter_mut().for_each(|(_, coefficients)| coefficients[0] -= at_zero);
        (Self::Spline(pieces.into()), at_zero)
    }

    pub fn scaled(&self, factor: f64) -> Self {
        match self {
            Self::Cubic(coefficients) => Self::Cubic(coefficients.map(|it| it * factor)),
            Self::Spline(pieces) => {
                Self::Spline(pieces.iter().map(|&(at, piece)| (at, piece.map(|it| it * factor))).collect())
            }
        }
    }

    /// The value and its first two derivatives.
    #[inline]
    pub fn at(&self, q: f64) -> [f64; 3] {
        let (q, [value, a, b, c]) = match self {
            &Self::Cubic([a, b, c]) => (q, [0.0, a, b, c]),
            Self::Spline(pieces) => {
                let (begins, coefficients) = pieces[pieces[1..].partition_point(|piece| piece.0 <= q)];
                (q - begins, coefficients)
            }
        };
        [value + q * (a + q * (b + q * c)), a + q * (2.0 * b + 3.0 * c * q), 2.0 * b + 6.0 * c * q]
    }
}
