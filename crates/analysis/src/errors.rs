//! How far one signal is from another.

use serde::Serialize;

/// A lag is looked for up to this far either way, in steps of the next, s.
const MOST_LAG: f64 = 0.5;
const LAG_STEP: f64 = 0.005;
/// The search for a lag looks at no more samples than this.
const MOST_SAMPLES: usize = 4000;

/// Time and value, by time that never goes back.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace(pub Vec<[f64; 2]>);

impl Trace {
    /// Values that are not finite are left out.
    pub fn new(time: &[f64], values: &[f64]) -> Self {
        Self(time.iter().zip(values).filter(|(_, value)| value.is_finite()).map(|(&at, &value)| [at, value]).collect())
    }

    /// Straight between samples, and held beyond the ends; NaN if there are none.
    pub fn at(&self, time: f64) -> f64 {
        let next = self.0.partition_point(|point| point[0] <= time);
        match (next.checked_sub(1).map(|before| self.0[before]), self.0.get(next)) {
            (Some([from, value]), Some([to, later])) => value + (later - value) * (time - from) / (to - from),
            (Some([_, value]), None) | (None, Some(&[_, value])) => value,
            (None, None) => f64::NAN,
        }
    }

    /// The largest size of a value.
    pub fn peak(&self) -> f64 {
        self.0.iter().fold(0.0, |peak, point| point[1].abs().max(peak))
    }

    /// Each value as the mean of those within `reach` of its time. Near an end the reach shrinks, so a ramp stays itself.
    pub fn smoothed(&self, reach: f64) -> Self {
        let mut sums = vec![0.0];
        self.0.iter().for_each(|point| sums.push(sums[sums.len() - 1] + point[1]));
        let [first, last] = self.span();
        let mean = |&[time, _]: &[f64; 2]| {
            let reach = reach.min(time - first).min(last - time) + 1e-9;
            let [from, to] = [time - reach, time + reach].map(|end| self.0.partition_point(|point| point[0] < end));
            [time, (sums[to] - sums[from]) / (to - from) as f64]
        };
        Self(self.0.iter().map(mean).collect())
    }

    /// Of the first and the last sample.
    pub fn span(&self) -> [f64; 2] {
        [self.0.first(), self.0.last()].map(|point| point.map_or(f64::NAN, |point| point[0]))
    }
}

/// Of a model against a log, over the log's samples. All are in the channel's SI unit unless they say otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Errors {
    pub rms: f64,
    /// `rms` as a percentage of `log_peak`; none for a channel in which next to nothing happens.
    pub rms_percent: Option<f64>,
    /// The largest size of the error.
    pub peak: f64,
    /// The mean of model less log.
    pub bias: f64,
    /// How much later the model is than the log, s; none where no shift fits clearly best.
    pub lag: Option<f64>,
    pub log_peak: f64,
    pub samples: usize,
}

impl Errors {
    /// Over the time that the model covers; none if the log has no sample then.
    pub fn between(log: &Trace, model: &Trace, si_unit: &str) -> Option<Self> {
        let errors = Self::without_lag(log, model, si_unit)?;
        let least = quiet(si_unit).max(0.02 * errors.log_peak);
        let moves = log.0.iter().any(|point| (point[1] - log.0[0][1]).abs() > least);
        Some(Self { lag: if moves { lag(log, model) } else { None }, ..errors })
    }

    pub fn without_lag(log: &Trace, model: &Trace, si_unit: &str) -> Option<Self> {
        let [from, to] = model.span();
        let log = Trace(log.0.iter().copied().filter(|point| (from..=to).contains(&point[0])).collect());
        let errors = || log.0.iter().map(|&[time, value]| model.at(time) - value);
        let (samples, log_peak, quiet) = (log.0.len(), log.peak(), quiet(si_unit));
        let rms = (errors().map(|error| error * error).sum::<f64>() / samples as f64).sqrt();
        Some(Self {
            rms,
            rms_percent: (log_peak > quiet).then_some(100.0 * rms / log_peak),
            peak: errors().map(f64::abs).reduce(f64::max)?,
            bias: errors().sum::<f64>() / samples as f64,
            lag: None,
            log_peak,
            samples,
        })
    }
}

/// What is lost in a sensor's noise, by SI unit.
pub(crate) fn quiet(si_unit: &str) -> f64 {
    match si_unit {
        "m/s²" => 0.1,
        "m/s" | "N·m" => 0.05,
        "N" => 1.0,
        "rad/s" => 2e-3,
        _ => 5e-4,
    }
}

/// The correlation of pairs, from -1 to 1, and the ratio of the first's spread to the second's.
pub(crate) fn likeness(pairs: impl Iterator<Item = [f64; 2]> + Clone) -> (f64, f64) {
    let sum = |term: &dyn Fn([f64; 2]) -> f64| pairs.clone().map(term).sum::<f64>();
    let [a, b] = [0, 1].map(|side| sum(&|pair| pair[side]) / sum(&|_| 1.0));
    let (aa, bb) = (sum(&|[x, _]| (x - a) * (x - a)), sum(&|[_, y]| (y - b) * (y - b)));
    (sum(&|[x, y]| (x - a) * (y - b)) / (aa * bb).sqrt(), (aa / bb).sqrt())
}

/// The shift with the highest correlation, which neither a bias nor a gain moves.
fn lag(log: &Trace, model: &Trace) -> Option<f64> {
    let samples = log.0.iter().step_by(log.0.len().div_ceil(MOST_SAMPLES));
    let fit = |step: i32| {
        let pairs = samples.clone().map(|&[time, value]| [value, model.at(time + f64::from(step) * LAG_STEP)]);
        likeness(Vec::from_iter(pairs).iter().copied()).0
    };
    let most = (MOST_LAG / LAG_STEP) as i32;
    let fits = Vec::from_iter((-most..=most).map(fit));
    let best = (0..fits.len()).filter(|&at| fits[at].is_finite()).max_by(|&a, &b| fits[a].total_cmp(&fits[b]))?;
    let [before, at, after] = [*fits.get(best.checked_sub(1)?)?, fits[best], *fits.get(best + 1)?];
    // The top of the parabola through the three.
    let between = 0.5 * (before - after) / (before - 2.0 * at + after);
    let lag = (best as f64 - f64::from(most) + between) * LAG_STEP;
    (at > 0.8 && lag.is_finite()).then_some((lag * 1e4).round() / 1e4 + 0.0)
}
