//! Words and numbers as HTML. Everything that a user or a translator wrote passes through [`escape`].

pub(crate) use crate::chart::round_step;
pub(crate) use crate::page::escape;
use skidpad_spec::Text;
use std::fmt::Display;

pub const KMH: f64 = 3.6;
pub const MPH: f64 = 1.0 / 0.44704;

pub struct Words<'a>(pub &'a Text);

impl Words<'_> {
    /// The text at `report.KEY`.
    pub fn get(&self, key: &str) -> String {
        self.say(key, &[])
    }

    /// The same, for what escapes its text itself.
    pub fn plain(&self, key: &str) -> String {
        self.0.say(&format!("report.{key}"), &[])
    }

    pub fn say(&self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        escape(&self.0.say(&format!("report.{key}"), values))
    }

    /// The text for a word such as an outcome, or else that word. It is not escaped.
    pub fn name(&self, table: &str, word: &str) -> String {
        self.0.get(&format!("report.{table}.{}", word.replace('-', "_"))).unwrap_or(word).to_owned()
    }

    /// `value` with the unit at `report.unit.UNIT`.
    pub fn amount(&self, unit: &str, value: f64, decimals: usize) -> String {
        format!("{value:.decimals$}&nbsp;{}", self.get(&format!("unit.{unit}")))
    }
}

/// To three decimals, without trailing zeros.
pub fn number(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0 + 0.0
}
