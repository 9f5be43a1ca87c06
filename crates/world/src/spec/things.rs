//! The parts of a world file that stand on the ground.

use glam::{DVec2, DVec3};
use serde::Deserialize;
use skidpad_spec::unit;

use super::{AreaSpec, Color};
use crate::{BuildingStyle, Species};

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BuildingSpec {
    pub name: Option<String>,
    #[serde(deserialize_with = "unit::length")]
    pub at: DVec2,
    /// Of the ridge.
    #[serde(default, deserialize_with = "unit::angle")]
    pub heading: f64,
    /// Length along the ridge, width, and height of the walls; 9, 6 and 3 m by default.
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub size: Option<DVec3>,
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub roof_height: Option<f64>,
    pub color: Option<Color>,
    pub roof_color: Option<Color>,
    #[serde(default)]
    pub style: BuildingStyle,
}

/// A box or a ramp, placed and turned by the middle of its underside. A ramp rises toward its heading.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SolidSpec {
    pub name: Option<String>,
    #[serde(deserialize_with = "unit::length")]
    pub at: DVec2,
    /// Above the ground; negative sinks it.
    #[serde(default, deserialize_with = "unit::length")]
    pub lift: f64,
    /// Length, width and height.
    #[serde(deserialize_with = "unit::positive::length")]
    pub size: DVec3,
    #[serde(default, deserialize_with = "unit::angle")]
    pub heading: f64,
    /// Positive lowers the front.
    #[serde(default, deserialize_with = "unit::angle")]
    pub pitch: f64,
    /// Positive raises the left side.
    #[serde(default, deserialize_with = "unit::angle")]
    pub roll: f64,
    /// `rock` by default.
    pub surface: Option<String>,
    pub color: Option<Color>,
}

/// It steps along the ground.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WallSpec {
    pub name: Option<String>,
    #[serde(deserialize_with = "unit::length")]
    pub from: DVec2,
    #[serde(deserialize_with = "unit::length")]
    pub to: DVec2,
    #[serde(deserialize_with = "unit::positive::length")]
    pub height: f64,
    /// 0.3 m by default.
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub thickness: Option<f64>,
    /// `rock` by default.
    pub surface: Option<String>,
    pub color: Option<Color>,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RockSpec {
    pub name: Option<String>,
    #[serde(deserialize_with = "unit::length")]
    pub at: DVec2,
    /// Of its top above the ground.
    #[serde(deserialize_with = "unit::positive::length")]
    pub height: f64,
    /// A hemisphere, in place of a faceted boulder.
    #[serde(default)]
    pub round: bool,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TreeSpec {
    pub name: Option<String>,
    #[serde(deserialize_with = "unit::length")]
    pub at: DVec2,
    #[serde(default)]
    pub species: Species,
    /// 8 m by default.
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub height: Option<f64>,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScatterSpec {
    pub name: Option<String>,
    pub of: Scattered,
    pub count: u32,
    /// By default all of a finite ground.
    pub area: Option<AreaSpec>,
    /// Strews them on this trail, in place of an area.
    pub trail: Option<String>,
    /// The least and the greatest; by default 5 and 11 m, and for rocks 0.2 and 1.2 m.
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub height: Option<[f64; 2]>,
    /// Gathers them into groves or clusters about this far apart.
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub clumps: Option<f64>,
    /// A height of the ground.
    #[serde(default, deserialize_with = "unit::length")]
    pub above: Option<f64>,
    /// A height of the ground. Trees are stunted near it.
    #[serde(default, deserialize_with = "unit::length")]
    pub below: Option<f64>,
    /// 37° by default.
    #[serde(default, deserialize_with = "unit::positive::angle")]
    pub flatter_than: Option<f64>,
    /// From trails, pads, beaches and buildings; 2 m by default.
    #[serde(default, deserialize_with = "unit::non_negative::length")]
    pub clearance: Option<f64>,
    /// Areas to leave open.
    #[serde(default)]
    pub except: Vec<AreaSpec>,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scattered {
    Birch,
    Spruce,
    Rock,
}
