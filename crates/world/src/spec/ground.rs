//! The parts of a world file that shape and cover the ground.

use std::collections::BTreeMap;

use glam::DVec2;
use serde::Deserialize;
use skidpad_spec::unit;

use super::{AreaSpec, RoughnessSpec};

/// A user's `file`, or landforms on a `size`; with neither, an endless plane.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GroundSpec {
    pub file: Option<String>,
    /// Applied by whoever reads the file.
    pub up: Option<Up>,
    /// Meters in one of the file's units. Applied by whoever reads the file.
    #[serde(deserialize_with = "unit::positive::length")]
    pub scale: Option<f64>,
    /// From the names of a mesh's materials to surfaces.
    pub materials: BTreeMap<String, String>,
    #[serde(deserialize_with = "unit::positive::length")]
    pub size: Option<DVec2>,
    #[serde(deserialize_with = "unit::positive::length")]
    pub cell: Option<f64>,
    pub landform: Vec<LandformSpec>,
    /// The height of fine unevenness, a few meters across.
    #[serde(deserialize_with = "unit::non_negative::length")]
    pub bumps: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Up {
    #[serde(alias = "Y")]
    Y,
    #[serde(alias = "Z")]
    Z,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LandformSpec {
    pub name: Option<String>,
    pub kind: LandformKind,
    pub area: Option<AreaSpec>,
    #[serde(deserialize_with = "unit::length")]
    pub height: f64,
    /// The distance outside the area over which the landform fades.
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub blend: Option<f64>,
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub wavelength: Option<f64>,
    pub octaves: Option<u32>,
    /// The share of the height that is broken into crests and gullies.
    #[serde(default, deserialize_with = "unit::non_negative::number")]
    pub crags: f64,
    /// The angle at which a `level` rises toward its area's heading.
    #[serde(default, deserialize_with = "unit::angle")]
    pub slope: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LandformKind {
    Noise,
    Hill,
    Basin,
    Ridge,
    Rim,
    Level,
}

/// Peaks beyond the ridable area.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BackdropSpec {
    #[serde(deserialize_with = "unit::non_negative::length")]
    pub height: Option<f64>,
    #[serde(deserialize_with = "unit::positive::length")]
    pub wavelength: Option<f64>,
}

/// A surface that lies wherever all of the given conditions hold.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RegionSpec {
    pub name: Option<String>,
    pub surface: String,
    pub area: Option<AreaSpec>,
    #[serde(default, deserialize_with = "unit::length")]
    pub above: Option<f64>,
    #[serde(default, deserialize_with = "unit::length")]
    pub below: Option<f64>,
    #[serde(default, deserialize_with = "unit::non_negative::angle")]
    pub steeper_than: Option<f64>,
    #[serde(default, deserialize_with = "unit::positive::angle")]
    pub flatter_than: Option<f64>,
    /// How far the edge wanders.
    #[serde(default, deserialize_with = "unit::non_negative::length")]
    pub ragged: f64,
    pub roughness: Option<RoughnessSpec>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WaterSpec {
    pub name: Option<String>,
    #[serde(deserialize_with = "unit::length")]
    pub level: f64,
    pub area: Option<AreaSpec>,
    /// Digs a bed this deep, with the area's edge as the waterline.
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub depth: Option<f64>,
    /// The width of the beach.
    #[serde(default, deserialize_with = "unit::non_negative::length")]
    pub shore: Option<f64>,
    /// The width of the bank between the beach and the ground around.
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub bank: Option<f64>,
    /// Of the bed and the beach.
    pub surface: Option<String>,
    /// Level ice in place of the water and its bed.
    #[serde(default)]
    pub frozen: bool,
}

/// A smooth, plane patch that scattered things keep off.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PadSpec {
    pub name: Option<String>,
    pub area: AreaSpec,
    #[serde(default, deserialize_with = "unit::length")]
    pub height: Option<f64>,
    #[serde(default, deserialize_with = "unit::angle")]
    pub slope: f64,
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub blend: Option<f64>,
    pub surface: Option<String>,
    pub roughness: Option<RoughnessSpec>,
    /// A line inside its edge.
    #[serde(default)]
    pub markings: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrailSpec {
    pub name: Option<String>,
    /// Each `[x, y]`, or `[x, y, z]` to fix the height there.
    #[serde(deserialize_with = "unit::length")]
    pub points: Vec<Vec<f64>>,
    #[serde(default)]
    pub closed: bool,
    /// Joins the points by straights and arcs of this radius, in place of a spline.
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub turn_radius: Option<f64>,
    /// As `turn_radius`, with one for each point.
    #[serde(default, deserialize_with = "unit::non_negative::length")]
    pub turn_radii: Vec<f64>,
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub width: Option<f64>,
    pub surface: Option<String>,
    /// Positive raises the left side.
    #[serde(default, deserialize_with = "unit::angle")]
    pub bank: f64,
    /// One for each point, added to `bank`.
    #[serde(default, deserialize_with = "unit::angle")]
    pub banks: Vec<f64>,
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub shoulder: Option<f64>,
    /// The distance over which the ground's ups and downs are evened out.
    #[serde(default, deserialize_with = "unit::non_negative::length")]
    pub smoothing: Option<f64>,
    /// As a share of the ground's.
    #[serde(default, deserialize_with = "unit::non_negative::number")]
    pub bumps: Option<f64>,
    pub roughness: Option<RoughnessSpec>,
    #[serde(default)]
    pub markings: bool,
    /// Whether its markings have dashes along the middle, where edges are sharp.
    pub center_line: Option<bool>,
    #[serde(default)]
    pub curbs: bool,
    /// The width of the gravel outside its bends.
    #[serde(default, deserialize_with = "unit::non_negative::length")]
    pub run_off: f64,
}
