//! What a report draws of a run, besides its usual plots.

use serde::Deserialize;

/// A plot in the HTML report: the channels `y` against the channel `x`.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct Plot {
    #[serde(default)]
    pub title: String,
    #[serde(default = "time")]
    pub x: String,
    pub y: Vec<String>,
}

fn time() -> String {
    "time".to_owned()
}

/// Lines that a maneuver has worked out. Every number is finite, in SI.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    pub title: &'static str,
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    pub name: &'static str,
    pub unit: &'static str,
    pub is_log: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub name: &'static str,
    pub points: Vec<[f64; 2]>,
    /// Dots, not a line.
    pub is_marks: bool,
}

impl Axis {
    pub(crate) const FREQUENCY: Self = Self { name: "Frequency", unit: "Hz", is_log: true };

    pub(crate) const fn new(name: &'static str, unit: &'static str) -> Self {
        Self { name, unit, is_log: false }
    }
}

impl Series {
    /// Thinned to as many points as a plot can show.
    pub(crate) fn line(name: &'static str, xs: &[f64], ys: &[f64]) -> Self {
        const MOST_POINTS: usize = 600;
        let points = xs.iter().zip(ys).rev().step_by(xs.len() / MOST_POINTS + 1).rev().map(|(&x, &y)| [x, y]);
        Self { name, points: points.filter(|[x, y]| (x + y).is_finite()).collect(), is_marks: false }
    }
}
