//! A quantity that changes along a road, in cubic pieces.

/// `a + b·d + c·d² + d·d³` of `terms = [a, b, c, d]`, at the distance d past `s`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cubic {
    pub s: f64,
    pub terms: [f64; 4],
}

/// By rising `s`, which is always the road's own. With no piece it is zero; the first also holds before its start.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cubics(pub Vec<Cubic>);

impl Cubic {
    /// From one value and slope to another, over `length`.
    pub fn between(s: f64, length: f64, [from, leaving]: [f64; 2], [to, arriving]: [f64; 2]) -> Self {
        let mean = (to - from) / length;
        let bend = (3.0 * mean - 2.0 * leaving - arriving) / length;
        Self { s, terms: [from, leaving, bend, (leaving + arriving - 2.0 * mean) / (length * length)] }
    }
}

impl Cubics {
    pub fn constant(value: f64) -> Self {
        Self(vec![Cubic { s: 0.0, terms: [value, 0.0, 0.0, 0.0] }])
    }

    #[inline]
    pub fn at(&self, s: f64) -> f64 {
        self.with_slope(s)[0]
    }

    #[inline]
    pub fn with_slope(&self, s: f64) -> [f64; 2] {
        let index = self.0.partition_point(|piece| piece.s <= s).saturating_sub(1);
        self.0.get(index).map_or([0.0; 2], |piece| cubic(piece.terms, s - piece.s))
    }
}

/// The value and the slope.
#[inline]
pub(crate) fn cubic([a, b, c, d]: [f64; 4], x: f64) -> [f64; 2] {
    [a + x * (b + x * (c + x * d)), b + x * (2.0 * c + x * 3.0 * d)]
}
