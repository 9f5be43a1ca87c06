//! The parts of a world file that shape and cover the ground.

use std::collections::BTreeMap;

use glam::DVec2;
use serde::Deserialize;
use skidpad_spec::unit;

use super::{AreaSpec, RoughnessSpec};

/// A user's `file`, or landforms on a `size`; with neither, an endless plane.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GroundSpec {
    /// A height grid or a mesh.
    pub file: Option<String>,
    /// The axis of a mesh that points up; by default taken from its shape.
    pub up: Option<Up>,
    /// The length of one of the file's units, such as `1 cm`, or `1 ft` for a grid in feet that does not say so.
    #[serde(deserialize_with = "unit::positive::length")]
    pub scale: Option<f64>,
    /// From the names of a mesh's materials to surfaces.
    pub materials: BTreeMap<String, String>,
    /// East and north, centered on the origin.
    #[serde(deserialize_with = "unit::positive::length")]
    pub size: Option<DVec2>,
    /// Between samples; by default 1/400 of the longer side, and at least 1 m.
    #[serde(deserialize_with = "unit::positive::length")]
    pub cell: Option<f64>,
    pub landform: Vec<LandformSpec>,
    /// The height of fine unevenness, a few meters across, up to 0.5 m. A mesh takes none.
    #[serde(deserialize_with = "unit::non_negative::length")]
    pub bumps: f64,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Up {
    #[serde(alias = "Y")]
    Y,
    #[serde(alias = "Z")]
    Z,
}

/// Each acts on the result of those before it, starting from height 0.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LandformSpec {
    pub name: Option<String>,
    pub kind: LandformKind,
    /// Where it has its full effect. It may be a bare point or line.
    pub area: Option<AreaSpec>,
    #[serde(deserialize_with = "unit::length")]
    pub height: f64,
    /// The distance outside the area over which the landform fades; 50 m by default.
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub blend: Option<f64>,
    /// Of noise and crags; by default 100 m for noise, and else `blend`.
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub wavelength: Option<f64>,
    /// Of noise and crags; 4 by default.
    pub octaves: Option<u32>,
    /// The share of a hill, basin, ridge or rim that is broken into crests and gullies, 0 to 1.
    #[serde(default, deserialize_with = "unit::non_negative::number")]
    pub crags: f64,
    /// The angle at which a `level` rises toward its area's heading.
    #[serde(default, deserialize_with = "unit::angle")]
    pub slope: f64,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LandformKind {
    /// Rolling ground, about `height` up and down; with no area, everywhere.
    Noise,
    /// A rounded rise, whose steepest slope is 1.5 × height / blend.
    Hill,
    /// Such a hollow.
    Basin,
    /// A mountain with a sharp crest.
    Ridge,
    /// Rises outside the area and stays up, as the sides of a valley do.
    Rim,
    /// Replaces the ground by a plane at `height`.
    Level,
}

/// Invented peaks beyond the ridable area.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BackdropSpec {
    /// By default 250 m around a height grid, and 0 around landforms.
    #[serde(deserialize_with = "unit::non_negative::length")]
    pub height: Option<f64>,
    /// 1700 m by default.
    #[serde(deserialize_with = "unit::positive::length")]
    pub wavelength: Option<f64>,
}

/// A surface that lies wherever all of the given conditions hold.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RegionSpec {
    pub name: Option<String>,
    pub surface: String,
    pub area: Option<AreaSpec>,
    /// A height of the ground.
    #[serde(default, deserialize_with = "unit::length")]
    pub above: Option<f64>,
    /// A height of the ground.
    #[serde(default, deserialize_with = "unit::length")]
    pub below: Option<f64>,
    #[serde(default, deserialize_with = "unit::non_negative::angle")]
    pub steeper_than: Option<f64>,
    #[serde(default, deserialize_with = "unit::positive::angle")]
    pub flatter_than: Option<f64>,
    /// How far the edge wanders.
    #[serde(default, deserialize_with = "unit::non_negative::length")]
    pub ragged: f64,
    /// Its own, if it has only an `area`.
    pub roughness: Option<RoughnessSpec>,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WaterSpec {
    pub name: Option<String>,
    /// Water fills the area up to this height.
    #[serde(deserialize_with = "unit::length")]
    pub level: f64,
    /// By default all of a finite ground.
    pub area: Option<AreaSpec>,
    /// Digs a bed this deep, with the area's edge as the waterline.
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub depth: Option<f64>,
    /// With `depth`: the width of the beach; 3 m by default.
    #[serde(default, deserialize_with = "unit::non_negative::length")]
    pub shore: Option<f64>,
    /// With `depth`: the width of the bank between the beach and the ground around; 12 m by default.
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub bank: Option<f64>,
    /// Of the bed and the beach; `gravel` by default.
    pub surface: Option<String>,
    /// With `depth`: level ice in place of the water and its bed. It never breaks.
    #[serde(default)]
    pub frozen: bool,
}

/// A smooth, plane patch that scattered things keep off.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PadSpec {
    pub name: Option<String>,
    pub area: AreaSpec,
    /// At its middle; by default the ground's.
    #[serde(default, deserialize_with = "unit::length")]
    pub height: Option<f64>,
    /// It rises toward the area's heading.
    #[serde(default, deserialize_with = "unit::angle")]
    pub slope: f64,
    /// The width over which it meets the ground; 10 m by default.
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub blend: Option<f64>,
    /// By default unchanged.
    pub surface: Option<String>,
    pub roughness: Option<RoughnessSpec>,
    /// A line inside its edge.
    #[serde(default)]
    pub markings: bool,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrailSpec {
    pub name: Option<String>,
    /// Each `[x, y]`, or `[x, y, z]` to fix the height there. Between two heights the grade is even.
    #[serde(deserialize_with = "unit::length")]
    pub points: Vec<Vec<f64>>,
    /// A loop.
    #[serde(default)]
    pub closed: bool,
    /// Joins the points by straights and arcs of this radius, in place of a spline.
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub turn_radius: Option<f64>,
    /// As `turn_radius`, with one for each point.
    #[serde(default, deserialize_with = "unit::non_negative::length")]
    pub turn_radii: Vec<f64>,
    /// 3 m by default.
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub width: Option<f64>,
    /// `dirt` by default.
    pub surface: Option<String>,
    /// Positive raises the left side.
    #[serde(default, deserialize_with = "unit::angle")]
    pub bank: f64,
    /// One for each point, added to `bank`.
    #[serde(default, deserialize_with = "unit::angle")]
    pub banks: Vec<f64>,
    /// The width over which it meets the ground; 6 m by default. Widen it for deep cuts.
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub shoulder: Option<f64>,
    /// The distance over which ups and downs, given heights included, are evened out; 5 m by default, and up to 50.
    #[serde(default, deserialize_with = "unit::non_negative::length")]
    pub smoothing: Option<f64>,
    /// As a share of the ground's; by default 0.4, and 0 on asphalt.
    #[serde(default, deserialize_with = "unit::non_negative::number")]
    pub bumps: Option<f64>,
    pub roughness: Option<RoughnessSpec>,
    /// Painted lines.
    #[serde(default)]
    pub markings: bool,
    /// With `sharp_edges`: whether its markings have dashes along the middle, as they do by default.
    pub center_line: Option<bool>,
    /// Red and white, 1.2 m wide and 25 mm high, inside and at the exit of bends under 150 m in radius.
    #[serde(default)]
    pub curbs: bool,
    /// The width of the gravel outside those bends.
    #[serde(default, deserialize_with = "unit::non_negative::length")]
    pub run_off: f64,
}
