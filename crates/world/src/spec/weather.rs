//! `[weather]`, as `docs/weather.md` describes it.

use glam::DVec2;
use serde::Deserialize;
use skidpad_spec::unit;

use crate::WeatherKind;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WeatherSpec {
    pub kind: WeatherKind,
    /// Solar time, from 00:00 to 24:00. It takes the place of `sun`, and stands still during a run.
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::schema::TimeOfDay>"))]
    pub time: Option<serde::de::IgnoredAny>,
    /// 0 to 1; 0.5 by default. It sets how much falls and the grip in rain. At 0 it triples the kind's visibility, and
    /// at 1 it leaves a third.
    #[serde(deserialize_with = "unit::non_negative::number")]
    pub intensity: Option<f64>,
    /// The distance over which the air lets 5 % of the light through, 5 m to 1000 km; by default the kind's.
    #[serde(deserialize_with = "unit::positive::length")]
    pub visibility: Option<f64>,
    /// Up to 100 patches of fog.
    pub bank: Vec<BankSpec>,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BankSpec {
    #[serde(deserialize_with = "unit::length")]
    pub at: DVec2,
    /// It is at its thickest out to half of this.
    #[serde(deserialize_with = "unit::positive::length")]
    pub radius: f64,
    #[serde(deserialize_with = "unit::positive::length")]
    pub visibility: f64,
}
