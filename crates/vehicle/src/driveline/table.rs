//! Straight lines between a table's points, level beyond its ends.

/// Where a value lies among two or more rising ones.
#[derive(Clone, Copy)]
pub struct Between {
    pub upper: usize,
    pub along: f64,
}

impl Between {
    #[inline]
    pub fn find(xs: &[f64], x: f64) -> Self {
        let upper = xs.partition_point(|&known| known < x).clamp(1, xs.len() - 1);
        Self { upper, along: ((x - xs[upper - 1]) / (xs[upper] - xs[upper - 1])).clamp(0.0, 1.0) }
    }

    #[inline]
    pub fn of(self, ys: &[f64]) -> f64 {
        mix([ys[self.upper - 1], ys[self.upper]], self.along)
    }
}

#[inline]
pub fn mix([from, to]: [f64; 2], along: f64) -> f64 {
    from + (to - from) * along
}

/// Two or more, each above the last.
pub fn is_rising(xs: &[f64]) -> bool {
    xs.len() >= 2 && xs.is_sorted_by(|a, b| a < b)
}
