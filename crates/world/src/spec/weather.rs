//! `[weather]`, as `docs/weather.md` describes it.

use glam::DVec2;
use serde::Deserialize;
use skidpad_spec::unit;

use crate::WeatherKind;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WeatherSpec {
    pub kind: WeatherKind,
    /// It is read by its key, since without quotes TOML makes a date of it.
    pub time: Option<serde::de::IgnoredAny>,
    #[serde(deserialize_with = "unit::non_negative::number")]
    pub intensity: Option<f64>,
    #[serde(deserialize_with = "unit::positive::length")]
    pub visibility: Option<f64>,
    pub bank: Vec<BankSpec>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BankSpec {
    #[serde(deserialize_with = "unit::length")]
    pub at: DVec2,
    #[serde(deserialize_with = "unit::positive::length")]
    pub radius: f64,
    #[serde(deserialize_with = "unit::positive::length")]
    pub visibility: f64,
}
