//! Trees by the square kilometer.

use serde::Deserialize;
use skidpad_spec::unit;

use super::AreaSpec;
use crate::Species;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ForestSpec {
    pub name: Option<String>,
    /// None for spruces and birches mixed.
    pub of: Option<Species>,
    pub area: Option<AreaSpec>,
    /// The share of the area that is wooded.
    #[serde(deserialize_with = "unit::non_negative::number")]
    pub cover: Option<f64>,
    /// Between groves.
    #[serde(deserialize_with = "unit::positive::length")]
    pub clumps: Option<f64>,
    /// The least and the greatest.
    #[serde(deserialize_with = "unit::positive::length")]
    pub height: Option<[f64; 2]>,
    #[serde(deserialize_with = "unit::length")]
    pub above: Option<f64>,
    #[serde(deserialize_with = "unit::length")]
    pub below: Option<f64>,
    #[serde(deserialize_with = "unit::positive::angle")]
    pub flatter_than: Option<f64>,
    /// Areas to leave open.
    pub except: Vec<AreaSpec>,
}
