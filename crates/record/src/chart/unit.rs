//! The units that an engineer reads, and numbers to the digits that mean something.

use skidpad_spec::unit::STANDARD_GRAVITY;
use std::f64::consts::{PI, TAU};

const DEGREES: f64 = 180.0 / PI;

#[derive(Clone, Debug, PartialEq)]
pub struct Unit {
    pub name: String,
    /// How many of it make the SI unit.
    pub scale: f64,
}

impl Default for Unit {
    fn default() -> Self {
        Self::new("", 1.0)
    }
}

impl Unit {
    pub fn new(name: impl Into<String>, scale: f64) -> Self {
        Self { name: name.into(), scale }
    }

    /// For the channel or metric `name`, whose SI unit is `si`.
    pub fn of(name: &str, si: &str) -> Self {
        let has = |words: &[&str]| words.iter().any(|word| name.to_lowercase().contains(word));
        let (unit, scale) = match si {
            "rad" => ("deg", DEGREES),
            "rad/s" if has(&["engine"]) => ("rpm", 60.0 / TAU),
            "rad/s" if has(&["spin"]) => (si, 1.0),
            "rad/s" => ("deg/s", DEGREES),
            "m/s" if has(&["climb", "wheel_speed"]) => (si, 1.0),
            "m/s" => ("km/h", 3.6),
            // Comfort is quoted in m/s².
            "m/s²" if !has(&["rms", "weighted", "vertical"]) => ("g", 1.0 / STANDARD_GRAVITY),
            "rad/(m/s²)" => ("deg/g", DEGREES * STANDARD_GRAVITY),
            "m/s²/rad" => ("g/deg", 1.0 / (DEGREES * STANDARD_GRAVITY)),
            "N·m/(m/s²)" => ("N·m/g", STANDARD_GRAVITY),
            "rad/(N·m)" => ("deg/(N·m)", DEGREES),
            "rad·s" => ("deg·s", DEGREES),
            "m" if has(&["travel", "lift", "sinkage"]) => ("mm", 1e3),
            "N" if has(&["wheel."]) => ("kN", 1e-3),
            "" if has(&[
                "overshoot",
                "excess",
                "slip_ratio",
                "throttle",
                "brake",
                "margin",
                "variation",
                "grip_used",
            ]) =>
            {
                ("%", 100.0)
            }
            "" if has(&["slip", "efficiency"]) => ("%", 100.0),
            _ => (si, 1.0),
        };
        Self::new(unit, scale)
    }

    /// An SI value in this unit, without its name.
    pub fn number(&self, value: f64) -> String {
        figure(value * self.scale)
    }

    /// An SI value in this unit, with its name.
    pub fn amount(&self, value: f64) -> String {
        format!("{} {}", self.number(value), self.name).trim_end().to_owned()
    }
}

/// To four significant digits, without trailing zeros.
pub fn figure(value: f64) -> String {
    match value.abs() {
        size if !size.is_finite() => "–".into(),
        size if size < 1e-9 => "0".into(),
        size if !(1e-4..1e9).contains(&size) => format!("{value:.2e}"),
        size => match (3.0 - libm::log10(size).floor()).max(0.0) as usize {
            0 => format!("{value:.0}"),
            decimals => format!("{value:.decimals$}").trim_end_matches('0').trim_end_matches('.').into(),
        },
    }
}
