//! What a maneuver measured, and what it could not.

use super::log::{Sample, column};
use crate::{Axis, Curve, Series, metric, signal};
use skidpad_spec::unit::STANDARD_GRAVITY;
use std::collections::BTreeMap;

pub const CUT_SHORT: &str = "the run ended too soon";

#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// Each is finite.
    pub metrics: BTreeMap<String, f64>,
    pub curves: Vec<Curve>,
    remarks: Vec<String>,
    /// Each reason, with the metrics that it left out.
    missing: Vec<(String, Vec<&'static str>)>,
}

impl Findings {
    pub fn warnings(&self) -> Vec<String> {
        let missing = self.missing.iter().map(|(why, names)| {
            format!("`{}` {} left out: {why}", names.join("`, `"), if names.len() == 1 { "is" } else { "are" })
        });
        self.remarks.iter().cloned().chain(missing).collect()
    }

    pub(crate) fn remark(&mut self, remark: impl Into<String>) {
        self.remarks.push(remark.into());
    }

    pub(crate) fn put(&mut self, name: &'static str, value: f64) {
        self.try_put(name, Some(value), "the signals that it comes from did not change");
    }

    /// Without a value, it says `why`.
    pub(crate) fn try_put(&mut self, name: &'static str, value: Option<f64>, why: &str) {
        debug_assert!(metric(name).is_some(), "`{name}` is not in the table");
        match value.filter(|value| value.is_finite()) {
            Some(value) => _ = self.metrics.insert(name.to_owned(), value + 0.0),
            None => self.lack(&[name], why),
        }
    }

    pub(crate) fn lack(&mut self, names: &[&'static str], why: &str) {
        match self.missing.iter_mut().find(|(known, _)| known == why) {
            Some((_, known)) => known.extend(names),
            None => self.missing.push((why.to_owned(), names.to_vec())),
        }
    }

    pub(crate) fn draw(&mut self, title: &'static str, x: Axis, y: Axis, series: Vec<Series>) {
        self.curves.push(Curve { title, x, y, series });
    }

    /// The peaks that every severe steering test quotes.
    pub(crate) fn put_peaks(&mut self, log: &[Sample]) {
        let mut put = |name, read: fn(&Sample) -> f64| {
            self.try_put(name, signal::peak(&signal::smooth(&column(log, read), 5)), CUT_SHORT);
        };
        put("max_lat_acc", |it| it.lat_acc);
        put("max_yaw_rate", |it| it.yaw_rate);
        put("max_roll", |it| it.roll);
        put("max_side_slip", |it| it.side_slip);
        put("max_steering_wheel_angle", |it| it.steering);
    }
}

/// A metric for a person to read. Speeds and lengths are in braces, for whoever shows them to put into their units.
pub fn shown(name: &str, value: f64) -> String {
    let unit = metric(name).map_or("", |metric| metric.unit);
    let (value, unit) = match unit {
        "m/s" => return format!("{{{value:.2} m/s}}"),
        "m" => return format!("{{{value:.2} m}}"),
        "rad" => return format!("{:.1}°", value.to_degrees()),
        "rad/(m/s²)" => (value.to_degrees() * STANDARD_GRAVITY, "°/g"),
        _ => (value, unit),
    };
    let decimals = if value.fract() == 0.0 || value.abs() >= 100.0 { 0 } else { 1 + usize::from(value.abs() < 10.0) };
    format!("{value:.decimals$} {unit}").trim_end().to_owned()
}
