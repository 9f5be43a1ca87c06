//! Quantities that change along a road.

use std::ops::Range;

use skidpad_road::{Cubic, Cubics};

use super::sorted;
use crate::map::xml::{Element, Found};

/// Records with `a`, `b`, `c` and `d`, each of which begins at `start` plus its attribute `from`.
pub fn read<'a>(records: impl Iterator<Item = &'a Element<'a>>, from: &str, start: f64) -> Found<Cubics> {
    let piece = |(s, record): (f64, &Element)| {
        Ok(Cubic {
            s: start + s,
            terms: [record.needed("a")?, record.or_zero("b")?, record.or_zero("c")?, record.or_zero("d")?],
        })
    };
    sorted(records, from)?.into_iter().map(piece).collect::<Found<_>>().map(Cubics)
}

/// The greatest magnitude over a stretch, at eight points to a piece. Infinite if any is not a number.
pub fn greatest(cubics: &Cubics, over: &Range<f64>) -> f64 {
    let mut greatest = 0.0_f64;
    for (index, piece) in cubics.0.iter().enumerate() {
        let from = if index == 0 { over.start } else { piece.s.max(over.start) };
        let to = cubics.0.get(index + 1).map_or(over.end, |next| next.s.min(over.end));
        for eighth in (0..=8).filter(|_| from <= to) {
            let value = terms_at(piece, from + (to - from) * f64::from(eighth) / 8.0)[0];
            greatest = greatest.max(if value.is_nan() { f64::INFINITY } else { value.abs() });
        }
    }
    greatest
}

/// The same cubic in the distance past `s`.
fn terms_at(piece: &Cubic, s: f64) -> [f64; 4] {
    let (x, [a, b, c, d]) = (s - piece.s, piece.terms);
    [a + x * (b + x * (c + x * d)), b + x * (2.0 * c + 3.0 * d * x), c + 3.0 * d * x, d]
}

/// The weighted sum, over a stretch.
pub fn sum(parts: [(f64, &Cubics); 2], over: &Range<f64>) -> Cubics {
    let mut starts =
        Vec::from_iter(parts.iter().flat_map(|part| &part.1.0).map(|it| it.s).filter(|s| over.contains(s)));
    starts.push(over.start);
    starts.sort_by(f64::total_cmp);
    starts.dedup();
    let piece = |s: f64| {
        let [first, second] = parts.map(|(weight, cubics)| {
            let piece = cubics.0.get(cubics.0.partition_point(|it| it.s <= s).saturating_sub(1));
            piece.map_or([0.0; 4], |piece| terms_at(piece, s).map(|term| weight * term))
        });
        Cubic { s, terms: [0, 1, 2, 3].map(|power| first[power] + second[power]) }
    };
    Cubics(starts.into_iter().map(piece).collect())
}
