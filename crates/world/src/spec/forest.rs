//! Trees by the square kilometer.

use serde::Deserialize;
use skidpad_spec::unit;

use super::AreaSpec;
use crate::Species;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ForestSpec {
    pub name: Option<String>,
    /// By default spruces and birches, mixed.
    pub of: Option<Species>,
    /// By default all of the ground.
    pub area: Option<AreaSpec>,
    /// The share of the area that is wooded; 1 by default.
    #[serde(deserialize_with = "unit::non_negative::number")]
    pub cover: Option<f64>,
    /// Between groves; 220 m by default.
    #[serde(deserialize_with = "unit::positive::length")]
    pub clumps: Option<f64>,
    /// The least and the greatest; 9 and 19 m by default.
    #[serde(deserialize_with = "unit::positive::length")]
    pub height: Option<[f64; 2]>,
    /// A height of the ground.
    #[serde(deserialize_with = "unit::length")]
    pub above: Option<f64>,
    /// A height of the ground. Trees thin out over the last 30 m under it.
    #[serde(deserialize_with = "unit::length")]
    pub below: Option<f64>,
    /// 37° by default.
    #[serde(deserialize_with = "unit::positive::angle")]
    pub flatter_than: Option<f64>,
    /// Areas to leave open.
    pub except: Vec<AreaSpec>,
}
