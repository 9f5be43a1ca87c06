//! A prop as it is written. `docs/props.md` describes every key.
//!
//! Geometry is in the design frame: x forward, y left, z up, the origin on the ground.

use glam::DVec3;
use serde::Deserialize;
use serde::de::IgnoredAny;
use skidpad_spec::unit;
use skidpad_world::spec::Color;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PropSpec {
    pub name: Option<String>,
    #[serde(rename = "description")]
    _description: String,
    /// What a debrief calls it, such as "the truck".
    pub called: Option<String>,
    pub look: Option<IgnoredAny>,
    pub engine: bool,
    /// The blow that knocks it loose. Without one it never moves.
    #[serde(deserialize_with = "unit::non_negative::impulse")]
    pub strength: Option<f64>,
    pub piece: Vec<PieceSpec>,
    pub limb: Vec<Limb>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PieceSpec {
    pub name: String,
    #[serde(default)]
    pub shape: Form,
    /// The middle of the box around it.
    #[serde(deserialize_with = "unit::length")]
    pub at: DVec3,
    #[serde(deserialize_with = "unit::positive::length")]
    pub size: DVec3,
    /// Roll, pitch and yaw.
    #[serde(default, deserialize_with = "unit::angle")]
    pub turn: DVec3,
    #[serde(default, deserialize_with = "unit::positive::mass")]
    pub mass: Option<f64>,
    pub surface: Option<String>,
    /// Its copies take them in turn.
    #[serde(default)]
    pub colors: Vec<Color>,
    /// Whether it has a twin on the other side, at −y.
    #[serde(default)]
    pub mirror: bool,
    pub repeat: Option<Repeat>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    #[default]
    Box,
    /// It rises toward +x.
    Ramp,
    /// Along its longest side, as thick as its shortest.
    Capsule,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Repeat {
    pub count: u8,
    /// From one copy to the next.
    #[serde(deserialize_with = "unit::length")]
    pub step: DVec3,
}

/// A body of the look that turns about y as the prop travels: a wheel or a leg.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limb {
    pub name: String,
    #[serde(deserialize_with = "unit::length")]
    pub at: DVec3,
    /// The travel for one turn or one swing to and fro.
    #[serde(deserialize_with = "unit::positive::length")]
    pub stride: f64,
    /// To each side. Without it, the limb goes round.
    #[serde(default, deserialize_with = "unit::angle")]
    pub swing: Option<f64>,
}
