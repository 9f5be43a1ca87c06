//! A prop as it is written. The comments on its keys go into the manual.
//!
//! Geometry is in the design frame: x forward, y left, z up, the origin on the ground.

use glam::DVec3;
use serde::Deserialize;
use serde::de::IgnoredAny;
use skidpad_spec::unit;
use skidpad_world::spec::Color;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PropSpec {
    /// For menus.
    pub name: Option<String>,
    /// For `skidpad list`.
    #[serde(rename = "description")]
    _description: String,
    /// What a debrief calls it, such as "the truck".
    pub called: Option<String>,
    /// Without one, its pieces are drawn in their `colors`.
    #[cfg_attr(feature = "schema", schemars(with = "Option<skidpad_spec::schema::Look>"))]
    pub look: Option<IgnoredAny>,
    /// It is heard as it moves.
    pub engine: bool,
    /// The blow, within about 0.1 s, that sets all its pieces loose. At 0 they are loose from the start. Without it the
    /// prop never gives way.
    #[serde(deserialize_with = "unit::non_negative::impulse")]
    pub strength: Option<f64>,
    /// 1 to 128, copies included.
    pub piece: Vec<PieceSpec>,
    /// A prop with a `strength` has none.
    pub limb: Vec<Limb>,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PieceSpec {
    /// For a condition's `touches`, as `ACTOR.PIECE`. Copies share it.
    pub name: String,
    #[serde(default)]
    pub shape: Form,
    /// The middle of the box around it.
    #[serde(deserialize_with = "unit::length")]
    pub at: DVec3,
    /// Of that box. No side is under 2 cm.
    #[serde(deserialize_with = "unit::positive::length")]
    pub size: DVec3,
    /// Roll, pitch and yaw.
    #[serde(default, deserialize_with = "unit::angle")]
    pub turn: DVec3,
    /// 0.1 kg to 100 t; by default that box, of softwood. It matters only once the piece is loose.
    #[serde(default, deserialize_with = "unit::positive::mass")]
    pub mass: Option<f64>,
    /// What a tire finds on it; `wood` by default.
    pub surface: Option<String>,
    /// Its copies take them in turn.
    #[serde(default)]
    pub colors: Vec<Color>,
    /// Whether it has a twin on the other side, at −y.
    #[serde(default)]
    pub mirror: bool,
    pub repeat: Option<Repeat>,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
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

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Repeat {
    pub count: u8,
    /// From one copy to the next.
    #[serde(deserialize_with = "unit::length")]
    pub step: DVec3,
}

/// A body of the look that turns about y as the prop travels: a wheel or a leg.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limb {
    pub name: String,
    /// Its pivot.
    #[serde(deserialize_with = "unit::length")]
    pub at: DVec3,
    /// The travel for one turn or one swing to and fro.
    #[serde(deserialize_with = "unit::positive::length")]
    pub stride: f64,
    /// To each side. Without it, the limb goes round.
    #[serde(default, deserialize_with = "unit::angle")]
    pub swing: Option<f64>,
}
