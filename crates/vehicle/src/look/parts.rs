//! The shapes that a look is made of. Lengths are m in the design frame; a part with no `paint` has its group's.

use serde::{Deserialize, Serialize};
use skidpad_spec::unit;
use ts_rs::TS;

pub type Point = [f64; 3];

/// A box about its center.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(deny_unknown_fields)]
pub struct BoxPart {
    pub paint: Option<String>,
    #[serde(deserialize_with = "unit::length")]
    pub at: Point,
    #[serde(deserialize_with = "unit::positive::length")]
    pub size: Point,
    /// Roll, pitch and yaw, rad.
    #[serde(default, deserialize_with = "unit::angle")]
    pub turn: Point,
    /// The top's length and width as shares of the bottom's.
    #[serde(default, deserialize_with = "unit::positive::number")]
    pub taper: Option<[f64; 2]>,
    /// How far from an edge its rounding begins.
    #[serde(default, deserialize_with = "unit::non_negative::length")]
    pub round: f64,
}

/// An ellipsoid about its center.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(deny_unknown_fields)]
pub struct BallPart {
    pub paint: Option<String>,
    #[serde(deserialize_with = "unit::length")]
    pub at: Point,
    /// Diameters.
    #[serde(deserialize_with = "unit::positive::length")]
    pub size: Point,
}

/// A cylinder, or with `end_radius` a cone.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(deny_unknown_fields)]
pub struct CylinderPart {
    pub paint: Option<String>,
    #[serde(deserialize_with = "unit::length")]
    pub from: Point,
    #[serde(deserialize_with = "unit::length")]
    pub to: Point,
    #[serde(deserialize_with = "unit::positive::length")]
    pub radius: f64,
    #[serde(default, deserialize_with = "unit::non_negative::length")]
    pub end_radius: Option<f64>,
    /// The radius of a hole along its axis.
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub bore: Option<f64>,
}

/// A bent pipe.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(deny_unknown_fields)]
pub struct TubePart {
    pub paint: Option<String>,
    #[serde(deserialize_with = "unit::length")]
    pub points: Vec<Point>,
    #[serde(deserialize_with = "unit::positive::length")]
    pub radius: f64,
    /// How far from a corner its bend begins.
    #[serde(default, deserialize_with = "unit::non_negative::length")]
    pub bend: f64,
    #[serde(default)]
    pub closed: bool,
}

/// A side view, given a width.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(deny_unknown_fields)]
pub struct PlatePart {
    pub paint: Option<String>,
    /// Corners as x, z.
    #[serde(deserialize_with = "unit::length")]
    pub profile: Vec<[f64; 2]>,
    /// The y of one face.
    #[serde(deserialize_with = "unit::length")]
    pub from: f64,
    /// The y of the other.
    #[serde(deserialize_with = "unit::length")]
    pub to: f64,
    /// How far from an edge its rounding begins.
    #[serde(default, deserialize_with = "unit::non_negative::length")]
    pub round: f64,
}

/// A skin over cross-sections, closed at both ends.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(deny_unknown_fields)]
pub struct LoftPart {
    pub paint: Option<String>,
    /// All have the same number of corners.
    #[serde(deserialize_with = "unit::length")]
    pub rings: Vec<Vec<Point>>,
    /// Each ring is a left half, from top to bottom, completed by its mirror image.
    #[serde(default)]
    pub symmetric: bool,
    /// How far from an edge its rounding begins.
    #[serde(default, deserialize_with = "unit::non_negative::length")]
    pub round: f64,
    /// The paint of its inside, from 0.3 m ahead of the first window to 0.3 m behind the last. With one it is a hollow
    /// shell.
    pub lining: Option<String>,
    pub arches: Option<Arches>,
    /// Up to 80. Later ones lie over earlier ones.
    #[serde(default)]
    pub panels: Vec<Panel>,
}

/// Openings in a loft around the vehicle's wheels, wherever and however large those are.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Arches {
    /// Of the lip; the loft's if absent.
    pub paint: Option<String>,
    /// Between tire and arch.
    #[serde(deserialize_with = "unit::positive::length")]
    pub gap: f64,
    /// The width of the flare around the opening.
    #[serde(deserialize_with = "unit::positive::length")]
    pub lip: f64,
    /// The paint of the inside.
    pub well: String,
}

/// A shape projected onto both halves of a loft. With a clear paint it is a window.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Panel {
    pub paint: String,
    /// Where it is projected from. Corners are x, z from the side; y, z from an end; x, y from above or below.
    pub view: PanelView,
    /// Convex; or with `width`, a line.
    #[serde(deserialize_with = "unit::length")]
    pub outline: Vec<[f64; 2]>,
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub width: Option<f64>,
    /// How far from a corner its rounding begins.
    #[serde(default, deserialize_with = "unit::non_negative::length")]
    pub round: f64,
}

/// Where a panel is projected from. Its corners are x, z from the side; y, z from an end; x, y from above or below.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Deserialize, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum PanelView {
    Side,
    Front,
    Back,
    Top,
    Bottom,
}

/// A sheet with a turned-down outer edge, as over a wheel.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(deny_unknown_fields)]
pub struct FenderPart {
    pub paint: Option<String>,
    /// From front to back: x, z, and the y of the inner and the outer edge.
    #[serde(deserialize_with = "unit::length")]
    pub path: Vec<[f64; 4]>,
    /// How far the outer edge is turned down.
    #[serde(default = "lip", deserialize_with = "unit::positive::length")]
    pub lip: f64,
    /// The paint of a strip along that edge.
    pub trim: Option<String>,
}

fn lip() -> f64 {
    0.06
}

/// A rod from the group's body to another; it stretches if it must.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(deny_unknown_fields)]
pub struct LinkPart {
    pub paint: Option<String>,
    #[serde(deserialize_with = "unit::length")]
    pub from: Point,
    pub to_body: String,
    #[serde(deserialize_with = "unit::length")]
    pub to: Point,
    #[serde(deserialize_with = "unit::positive::length")]
    pub radius: f64,
}

/// A coil from the group's body to another.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SpringPart {
    pub paint: Option<String>,
    #[serde(deserialize_with = "unit::length")]
    pub from: Point,
    pub to_body: String,
    #[serde(deserialize_with = "unit::length")]
    pub to: Point,
    #[serde(deserialize_with = "unit::positive::length")]
    pub radius: f64,
    /// The paint of a damper inside the coil.
    pub damper: Option<String>,
}
