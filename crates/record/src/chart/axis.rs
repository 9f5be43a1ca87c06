//! An axis: its range, its round marks, and where a value falls on it.

use super::{Unit, figure};

#[derive(Clone, Debug, Default)]
pub struct Axis {
    pub label: String,
    pub unit: Unit,
    /// It shows at least this range and at most the next, in `unit`. Lines are held at its ends.
    pub least: Option<[f64; 2]>,
    pub most: Option<[f64; 2]>,
    pub is_logarithmic: bool,
    /// Words that stand at 0, 1, 2 and so on, in place of numbers.
    pub names: Vec<String>,
    /// Of more marks, along the right edge.
    pub second_unit: Option<Unit>,
}

/// An axis that has been fitted to its values.
pub(super) struct Scale<'a> {
    axis: &'a Axis,
    /// In the axis' unit, or its logarithm.
    range: [f64; 2],
    pub places: [f64; 2],
}

pub(super) struct Mark {
    pub place: f64,
    pub label: String,
    pub is_zero: bool,
}

impl Axis {
    pub fn new(label: impl Into<String>, unit: Unit) -> Self {
        Self { label: label.into(), unit, ..Self::default() }
    }

    /// Of the channel or metric `name`, whose SI unit is `si`.
    pub fn of(name: &str, si: &str) -> Self {
        Self::new(name, Unit::of(name, si))
    }

    pub fn including(self, least: [f64; 2]) -> Self {
        Self { least: Some(least), ..self }
    }

    /// `speed, km/h`.
    pub(super) fn caption(&self) -> String {
        let parts = [&*self.label, &*self.unit.name].into_iter().filter(|part| !part.is_empty());
        parts.collect::<Vec<_>>().join(", ")
    }

    /// `room` is the share of the range that is added at each end.
    pub(super) fn fit(&self, values: impl Iterator<Item = f64>, room: f64, places: [f64; 2]) -> Scale<'_> {
        let mut scale = Scale { axis: self, range: [-0.5, self.names.len() as f64 - 0.5], places };
        if !self.names.is_empty() {
            return scale;
        }
        let values = values.map(|value| value * self.unit.scale).chain(self.least.into_iter().flatten());
        let [floor, ceiling] = self.most.unwrap_or([-1e15, 1e15]);
        let values = values.filter(|value| value.is_finite()).map(|value| scale.warp(value.clamp(floor, ceiling)));
        let widen = |[low, high]: [f64; 2], value: f64| [low.min(value), high.max(value)];
        let [low, high] = values.filter(|value| value.is_finite()).fold([f64::MAX, f64::MIN], widen);
        let [low, high] = if low > high { [0.0, 1.0] } else { [low, high] };
        // Without a least span, rounding noise on a steady value would fill the chart.
        let least = (0.02 * low.abs().max(high.abs())).max(2e-3);
        let margin = (room * (high - low)).max(0.5 * (least - (high - low)));
        scale.range = [low - margin, high + margin];
        scale
    }
}

impl Scale<'_> {
    fn warp(&self, shown: f64) -> f64 {
        if self.axis.is_logarithmic { libm::log10(shown) } else { shown }
    }

    /// Of an SI value; not finite if it has none.
    pub fn place(&self, value: f64) -> f64 {
        let ([low, high], warped) = (self.range, self.warp(value * self.axis.unit.scale));
        let share = if warped.is_finite() { ((warped - low) / (high - low)).clamp(0.0, 1.0) } else { f64::NAN };
        self.places[0] + share * (self.places[1] - self.places[0])
    }

    /// Round values of `unit`, at least `spacing` apart in the picture.
    pub fn marks(&self, unit: &Unit, spacing: f64) -> Vec<Mark> {
        let mark = |value: f64, label| Mark { place: self.place(value / unit.scale), label, is_zero: value == 0.0 };
        if !self.axis.names.is_empty() {
            let named = (0..).zip(&self.axis.names).map(|(index, name)| mark(f64::from(index), name.clone()));
            let named = named.map(|mark| Mark { is_zero: false, ..mark });
            return named.step_by(self.axis.names.len().div_ceil(12)).collect();
        }
        let count = ((self.places[1] - self.places[0]).abs() / spacing).max(2.0);
        if self.axis.is_logarithmic {
            let [low, high] = self.range;
            let factors: &[f64] = if 2.0 * (high - low) < count { &[1.0, 2.0, 5.0] } else { &[1.0] };
            let decades = (low.floor() as i32..=high.ceil() as i32).map(|power| libm::pow(10.0, power.into()));
            let values = decades.flat_map(|decade| factors.iter().map(move |factor| factor * decade));
            let within = values.filter(|&value| (low - 1e-9..=high + 1e-9).contains(&libm::log10(value)));
            let every = ((high - low) / count).ceil() as usize;
            return within.step_by(every.max(1)).map(|value| mark(value, figure(value))).collect();
        }
        let [low, high] = self.range.map(|value| value * unit.scale / self.axis.unit.scale);
        let step = round_step((high - low) / count);
        let decimals = (-libm::log10(step) - 1e-9).ceil().max(0.0) as usize;
        let values =
            ((low / step - 1e-9).ceil() as i64..=(high / step + 1e-9).floor() as i64).map(|at| at as f64 * step);
        let label =
            |value: f64| if value == 0.0 { "0".into() } else { format!("{value:.decimals$}").replace('-', "−") };
        values.map(|value| mark(value, label(value))).collect()
    }
}

/// The least of 1, 2 and 5 times a power of ten that is no less than `least`.
pub(crate) fn round_step(least: f64) -> f64 {
    let power = libm::pow(10.0, libm::log10(least).floor());
    [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power).find(|&step| step >= least).unwrap_or(10.0 * power)
}
