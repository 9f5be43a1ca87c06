//! A scenario's `[v2v]` table. The comments on its keys go into the manual.

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer};
use skidpad_spec::unit;
use std::ops::RangeInclusive;

/// dBm.
pub(crate) const POWERS: RangeInclusive<f64> = -50.0..=50.0;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct V2vSpec {
    /// With `false` nothing is sent, and the channels and metrics stay.
    pub enabled: bool,
    /// The vehicles and hazards that have no radio, by name.
    pub without: Vec<String>,
    /// The share of the traffic's motor vehicles that have one.
    #[serde(deserialize_with = "unit::non_negative::number")]
    pub traffic: f64,
    /// Radiated, dBm. `100 mW` is 20.
    #[serde(deserialize_with = "decibels")]
    #[cfg_attr(feature = "schema", schemars(with = "Power"))]
    pub power: f64,
    /// The weakest frame that is decoded, dBm.
    #[serde(deserialize_with = "decibels")]
    #[cfg_attr(feature = "schema", schemars(with = "Power"))]
    pub sensitivity: f64,
    /// Whether shadowing and fading vary the signal. Without them, range is a sharp edge.
    pub fading: bool,
    /// What the two ends add to the time on the channel, s. The default is an estimate.
    #[serde(deserialize_with = "unit::non_negative::time")]
    pub latency: f64,
    /// The share of the time that stations outside the simulation ask of the channel.
    #[serde(deserialize_with = "unit::non_negative::number")]
    pub load: f64,
    pub brake_light_warning: bool,
    pub junction_warning: bool,
}

impl Default for V2vSpec {
    fn default() -> Self {
        Self {
            enabled: true,
            without: Vec::new(),
            traffic: 1.0,
            power: 20.0,
            sensitivity: -82.0,
            fading: true,
            latency: 0.005,
            load: 0.0,
            brake_light_warning: true,
            junction_warning: true,
        }
    }
}

impl V2vSpec {
    /// The first key that is wrong, and why.
    pub fn mistake(&self) -> Option<(&'static str, &'static str)> {
        let checks = [
            (self.traffic > 1.0, "traffic", "it is a share, from 0 to 1"),
            (!POWERS.contains(&self.power), "power", "it is in dBm, from -50 to 50; 100 mW are 20 dBm"),
            (!(-120.0..=-20.0).contains(&self.sensitivity), "sensitivity", "it is in dBm, from -120 to -20"),
            (self.latency > 2.0, "latency", "the most is 2 s; add the unit if it is another, as in `50 ms`"),
            (self.load > 10.0, "load", "1 fills the channel, and the most is 10"),
        ];
        checks.into_iter().find(|check| check.0).map(|(_, key, why)| (key, why))
    }
}

#[cfg(feature = "schema")]
enum Power {}

#[cfg(feature = "schema")]
skidpad_spec::form!(Power, "Power", |_| {
    skidpad_spec::schema::json_schema!({ "type": ["number", "string"], "title": "dBm" })
});

/// A bare number is in dBm.
fn decibels<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    struct Level;
    impl Visitor<'_> for Level {
        type Value = f64;

        fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
            out.write_str("a power, such as `20 dBm` or `100 mW`")
        }

        fn visit_f64<E: Error>(self, level: f64) -> Result<f64, E> {
            Ok(level)
        }

        fn visit_i64<E: Error>(self, level: i64) -> Result<f64, E> {
            Ok(level as f64)
        }

        fn visit_str<E: Error>(self, text: &str) -> Result<f64, E> {
            let number = |unit: &str| text.trim().strip_suffix(unit)?.trim().parse::<f64>().ok();
            let milliwatts = number("mW").or_else(|| Some(1000.0 * number("W")?));
            let level = number("dBm").or(number("")).or(milliwatts.map(|power| 10.0 * libm::log10(power)));
            level.ok_or_else(|| E::custom(format!("`{text}` is not a power; write one such as `20 dBm` or `100 mW`")))
        }
    }
    from.deserialize_any(Level)
}
