//! Round landforms that are formulas, and so are exact at any size and on any smooth ground.

use glam::{DVec2, DVec3};
use serde::Deserialize;
use skidpad_spec::unit;

use super::AreaSpec;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CraterSpec {
    pub name: Option<String>,
    #[serde(deserialize_with = "unit::length")]
    pub at: DVec2,
    /// From crest to crest.
    #[serde(deserialize_with = "unit::positive::length")]
    pub diameter: f64,
    /// From the crest down to the floor.
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub depth: Option<f64>,
    /// Of the crest above the ground around.
    #[serde(default, deserialize_with = "unit::non_negative::length")]
    pub rim: Option<f64>,
    /// From 0, fresh, to 1, nearly worn away.
    #[serde(default, deserialize_with = "unit::non_negative::number")]
    pub wear: f64,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CraterFieldSpec {
    pub name: Option<String>,
    pub count: u32,
    /// The least and the greatest.
    #[serde(deserialize_with = "unit::positive::length")]
    pub diameter: [f64; 2],
    /// The least and the greatest.
    pub wear: Option<[f64; 2]>,
    pub area: Option<AreaSpec>,
    /// Areas that no crater reaches into.
    #[serde(default)]
    pub except: Vec<AreaSpec>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoundSpec {
    pub name: Option<String>,
    #[serde(deserialize_with = "unit::length")]
    pub at: DVec2,
    /// Length along the heading, width and height. A negative height makes a hollow.
    #[serde(deserialize_with = "unit::length")]
    pub size: DVec3,
    #[serde(default, deserialize_with = "unit::angle")]
    pub heading: f64,
}
