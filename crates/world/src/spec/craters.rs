//! Round landforms that are formulas, and so are exact at any size and on any smooth ground.

use glam::{DVec2, DVec3};
use serde::Deserialize;
use skidpad_spec::unit;

use super::AreaSpec;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CraterSpec {
    pub name: Option<String>,
    #[serde(deserialize_with = "unit::length")]
    pub at: DVec2,
    /// From crest to crest, 0.2 m to 20 km. The ejecta end 2.2 radii from the center.
    #[serde(deserialize_with = "unit::positive::length")]
    pub diameter: f64,
    /// From the crest down to the floor; by default 1/5 of the diameter when fresh, and 1/25 when worn. The steepest
    /// slope is 4 × depth / diameter.
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub depth: Option<f64>,
    /// Of the crest above the ground around; by default 1/5 of the depth.
    #[serde(default, deserialize_with = "unit::non_negative::length")]
    pub rim: Option<f64>,
    /// From 0, fresh, with a sharp rim and light ejecta, to 1, shallow and rounded.
    #[serde(default, deserialize_with = "unit::non_negative::number")]
    pub wear: f64,
}

/// Strewn craters. They spare pads, trails and buildings.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CraterFieldSpec {
    pub name: Option<String>,
    pub count: u32,
    /// The least and the greatest. The number wider than D goes as D⁻².
    #[serde(deserialize_with = "unit::positive::length")]
    pub diameter: [f64; 2],
    /// The least and the greatest, by default 0 and 1. Most are near the greatest.
    pub wear: Option<[f64; 2]>,
    /// Where their centers lie; by default all of a finite ground.
    pub area: Option<AreaSpec>,
    /// Areas that no crater reaches into.
    #[serde(default)]
    pub except: Vec<AreaSpec>,
}

/// A rounded ellipse, with the ground's surface.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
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
