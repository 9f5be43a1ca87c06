//! A measured table, read along straight lines.

/// Two or more points, with rising `xs`.
#[derive(Clone, Debug)]
pub struct Lookup {
    pub xs: Vec<f64>,
    pub ys: Vec<f64>,
}

impl Lookup {
    /// The line through the origin with this slope.
    pub fn line(slope: f64) -> Self {
        Self { xs: vec![0.0, 1.0], ys: vec![0.0, slope] }
    }

    /// The value and the slope. Past either end, the last stretch goes on.
    #[inline]
    pub fn with_slope(&self, x: f64) -> (f64, f64) {
        let upper = 1 + self.xs[1..self.xs.len() - 1].partition_point(|&known| known < x);
        let slope = (self.ys[upper] - self.ys[upper - 1]) / (self.xs[upper] - self.xs[upper - 1]);
        (self.ys[upper - 1] + slope * (x - self.xs[upper - 1]), slope)
    }

    #[inline]
    pub fn at(&self, x: f64) -> f64 {
        self.with_slope(x).0
    }

    /// Past either end, the last value holds.
    #[inline]
    pub fn held(&self, x: f64) -> f64 {
        self.at(x.clamp(self.xs[0], self.xs[self.xs.len() - 1]))
    }

    /// The mean slope within `span` of zero.
    pub fn gain(&self, span: f64) -> f64 {
        (self.at(span) - self.at(-span)) / (2.0 * span)
    }

    /// The area under [`Self::at`] from zero to `x`.
    pub fn integral(&self, x: f64) -> f64 {
        let (low, high) = (x.min(0.0), x.max(0.0));
        let stops = self.xs.iter().copied().filter(|&known| low < known && known < high).chain([high]);
        let add = |(area, from): (f64, f64), to: f64| (area + 0.5 * (self.at(from) + self.at(to)) * (to - from), to);
        stops.fold((0.0, low), add).0 * x.signum()
    }
}
