//! Words and numbers as HTML. Everything that a user or a translator wrote passes through [`escape`].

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

    pub fn say(&self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        escape(&self.0.say(&format!("report.{key}"), values))
    }

    /// The text for a word such as an outcome, or else that word.
    pub fn name(&self, table: &str, word: &str) -> String {
        escape(self.0.get(&format!("report.{table}.{}", word.replace('-', "_"))).unwrap_or(word))
    }

    /// `value` with the unit at `report.unit.UNIT`.
    pub fn amount(&self, unit: &str, value: f64, decimals: usize) -> String {
        format!("{value:.decimals$}&nbsp;{}", self.get(&format!("unit.{unit}")))
    }
}

/// For an element's text or a quoted attribute.
pub fn escape(text: &str) -> String {
    let replacements = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    replacements.iter().fold(text.to_owned(), |text, (from, to)| text.replace(*from, to))
}

/// To three decimals, without trailing zeros.
pub fn number(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0 + 0.0
}

/// The least of 1, 2 and 5 times a power of ten that is no less than `least`.
pub fn round_step(least: f64) -> f64 {
    let power = libm::pow(10.0, libm::log10(least).floor());
    [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power).find(|&step| step >= least).unwrap_or(10.0 * power)
}
