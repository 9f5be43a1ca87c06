//! Quantities that change smoothly along a chain.

use skidpad_road::{Cubic, Cubics};

/// The cubic spline through at least two `[s, value]` knots, with the given slopes at its ends.
pub fn through(knots: &[[f64; 2]], ends: [f64; 2]) -> Cubics {
    let last = knots.len() - 1;
    let (mut slopes, mut factors) = (vec![ends[0]; last + 1], vec![0.0; last + 1]);
    let span = |index: usize| knots[index + 1][0] - knots[index][0];
    let chord = |index: usize| (knots[index + 1][1] - knots[index][1]) / span(index);
    // Equal curvatures at each knot make a tridiagonal system.
    for index in 1..last {
        let (before, after) = (span(index - 1), span(index));
        let pivot = 2.0 * (before + after) - after * factors[index - 1];
        factors[index] = before / pivot;
        slopes[index] = (3.0 * (after * chord(index - 1) + before * chord(index)) - after * slopes[index - 1]) / pivot;
    }
    slopes[last] = ends[1];
    for index in (1..last).rev() {
        slopes[index] -= factors[index] * slopes[index + 1];
    }
    let end = |index: usize| [knots[index][1], slopes[index]];
    tidy((0..last).map(|index| Cubic::between(knots[index][0], span(index), end(index), end(index + 1))).collect())
}

/// Through `[s, value, slope]` knots.
pub fn hermite(knots: &[[f64; 3]]) -> Cubics {
    let piece =
        |it: &[[f64; 3]]| Cubic::between(it[0][0], it[1][0] - it[0][0], [it[0][1], it[0][2]], [it[1][1], it[1][2]]);
    tidy(knots.windows(2).filter(|pair| pair[1][0] - pair[0][0] > 1e-6).map(piece).collect())
}

/// The part from one `s` to another, with its own `s` from 0.
pub fn slice(cubics: &Cubics, from: f64, to: f64) -> Cubics {
    let first = cubics.0.partition_point(|piece| piece.s <= from).saturating_sub(1);
    let shift = |&Cubic { s, terms: [a, b, c, d] }: &Cubic| {
        let x = (from - s).max(0.0);
        let terms = [a + x * (b + x * (c + x * d)), b + x * (2.0 * c + 3.0 * x * d), c + 3.0 * x * d, d];
        Cubic { s: (s - from).max(0.0), terms }
    };
    Cubics(cubics.0[first..].iter().take_while(|piece| piece.s < to).map(shift).collect())
}

/// A level stretch needs one piece.
fn tidy(mut pieces: Vec<Cubic>) -> Cubics {
    for piece in &mut pieces {
        piece.terms = piece.terms.map(|term| if term.abs() < 1e-13 { 0.0 } else { term });
    }
    let is_level = |piece: &Cubic| piece.terms[1..] == [0.0; 3];
    pieces.dedup_by(|next, last| is_level(next) && is_level(last) && (next.terms[0] - last.terms[0]).abs() < 1e-9);
    Cubics(pieces)
}
