//! The world file, as `docs/worlds.md` describes it. Positions are `[x, y]` in meters, x east and y north.

mod craters;
mod forest;
mod ground;
mod roads;
mod things;
mod track;
mod weather;

use std::collections::BTreeMap;

use glam::DVec2;
use serde::{Deserialize, Deserializer};
use skidpad_spec::{Document, Result, unit};

use crate::{Body, Grain, Season};
pub use craters::*;
pub use forest::*;
pub use ground::*;
pub use roads::*;
pub use things::*;
pub use track::*;
pub use weather::*;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WorldSpec {
    pub title: Option<String>,
    pub description: Option<String>,
    pub credit: Option<String>,
    pub seed: u32,
    pub season: Season,
    /// Gives the sky, and the defaults for gravity, air, sun and surface.
    pub body: Body,
    /// The angle at which the endless plane rises toward +x.
    #[serde(deserialize_with = "unit::angle")]
    pub slope: f64,
    pub surface: Option<String>,
    pub roughness: RoughnessSpec,
    /// Draws pads, trails and regions by their outlines, as paving is, in place of blending them into the ground.
    pub sharp_edges: bool,
    #[serde(deserialize_with = "unit::non_negative::acceleration")]
    pub gravity: Option<f64>,
    #[serde(deserialize_with = "unit::non_negative::density")]
    pub air_density: Option<f64>,
    pub ground: GroundSpec,
    pub map: MapSpec,
    pub geo: GeoSpec,
    /// The side that traffic keeps to.
    pub drive_on: Option<skidpad_road::Side>,
    pub backdrop: BackdropSpec,
    pub sun: SunSpec,
    pub weather: Option<WeatherSpec>,
    pub start: Option<PlaceSpec>,
    pub surfaces: BTreeMap<String, SurfaceSpec>,
    pub road: Vec<RoadSpec>,
    pub plot: Vec<PlotSpec>,
    pub region: Vec<RegionSpec>,
    pub water: Vec<WaterSpec>,
    pub pad: Vec<PadSpec>,
    pub trail: Vec<TrailSpec>,
    pub bump: Vec<BumpSpec>,
    pub crater: Vec<CraterSpec>,
    pub crater_field: Vec<CraterFieldSpec>,
    pub mound: Vec<MoundSpec>,
    pub marking: Vec<MarkingSpec>,
    pub sign: Vec<SignSpec>,
    pub barrier: Vec<BarrierSpec>,
    pub prop: Vec<FixtureSpec>,
    pub building: Vec<BuildingSpec>,
    #[serde(rename = "box")]
    pub boxes: Vec<SolidSpec>,
    pub ramp: Vec<SolidSpec>,
    pub wall: Vec<WallSpec>,
    pub rock: Vec<RockSpec>,
    pub tree: Vec<TreeSpec>,
    pub scatter: Vec<ScatterSpec>,
    pub forest: Vec<ForestSpec>,
    pub place: Vec<PlaceSpec>,
}

impl WorldSpec {
    pub fn read(document: &Document) -> Result<Self> {
        document.parse()
    }
}

/// An OpenDRIVE or OpenStreetMap file, which `import` reads.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MapSpec {
    pub file: Option<String>,
}

/// Where x = y = z = 0 lies on WGS84.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GeoSpec {
    #[serde(deserialize_with = "unit::angle")]
    pub latitude: Option<f64>,
    #[serde(deserialize_with = "unit::angle")]
    pub longitude: Option<f64>,
    /// Above the ellipsoid.
    #[serde(deserialize_with = "unit::length")]
    pub altitude: f64,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SunSpec {
    /// The direction toward the sun, counterclockwise from +x.
    #[serde(deserialize_with = "unit::angle")]
    pub heading: Option<f64>,
    #[serde(deserialize_with = "unit::angle")]
    pub elevation: Option<f64>,
    /// How fast its heading grows.
    #[serde(deserialize_with = "unit::angular_speed")]
    pub rate: f64,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SurfaceSpec {
    /// The built-in surface that gives whatever is left out.
    pub like: Option<String>,
    #[serde(deserialize_with = "unit::positive::number")]
    pub friction: Option<f64>,
    #[serde(deserialize_with = "unit::positive::number")]
    pub friction_across: Option<f64>,
    #[serde(deserialize_with = "unit::non_negative::number")]
    pub restitution: Option<f64>,
    #[serde(deserialize_with = "unit::non_negative::speed")]
    pub bounce_speed: Option<f64>,
    #[serde(deserialize_with = "unit::non_negative::compliance")]
    pub softness: Option<f64>,
    /// A name or a table, which is read by its keys since their units depend on each other.
    pub soil: Option<serde::de::IgnoredAny>,
    #[serde(deserialize_with = "unit::non_negative::number")]
    pub rolling_resistance: Option<f64>,
    pub color: Option<Color>,
    /// A second color, which comes and goes in patches.
    pub patches: Option<Color>,
    pub grain: Option<Grain>,
    #[serde(deserialize_with = "unit::non_negative::number")]
    pub dust: Option<f64>,
    #[serde(deserialize_with = "unit::non_negative::number")]
    pub gloss: Option<f64>,
}

/// A circle (`at`, `radius`), a rectangle (`at`, `size`), a strip (`line`, `radius`) or a polygon (`outline`).
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AreaSpec {
    #[serde(deserialize_with = "unit::length")]
    pub at: Option<DVec2>,
    #[serde(deserialize_with = "unit::positive::length")]
    pub size: Option<DVec2>,
    #[serde(deserialize_with = "unit::angle")]
    pub heading: f64,
    #[serde(deserialize_with = "unit::length")]
    pub line: Option<Vec<DVec2>>,
    #[serde(deserialize_with = "unit::length")]
    pub outline: Option<Vec<DVec2>>,
    #[serde(deserialize_with = "unit::non_negative::length")]
    pub radius: f64,
    /// Whether a line or an outline curves through its points.
    pub smooth: bool,
}

/// A spot given by `at`, or by a distance `along` a `trail`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PlaceSpec {
    pub name: Option<String>,
    /// For menus, which offer only the places that have one.
    pub title: Option<String>,
    #[serde(deserialize_with = "unit::length")]
    pub at: Option<DVec2>,
    pub trail: Option<String>,
    /// Negative counts back from the end.
    #[serde(deserialize_with = "unit::length")]
    pub along: f64,
    #[serde(deserialize_with = "unit::angle")]
    pub heading: Option<f64>,
    /// On a mesh with several levels: the ground is sought below this height.
    #[serde(deserialize_with = "unit::length")]
    pub below: Option<f64>,
    /// Moves it from `at` to the nearest lane of this kind.
    pub lane: Option<LaneSpec>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LaneSpec {
    Driving,
    Biking,
    Sidewalk,
}

/// sRGB, written `"#rrggbb"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 3]);

impl Color {
    pub(crate) const fn hex(value: u32) -> Self {
        Self([(value >> 16) as u8, (value >> 8) as u8, value as u8])
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
        let text = String::deserialize(from)?;
        text.strip_prefix('#')
            .filter(|digits| digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
            .and_then(|digits| u32::from_str_radix(digits, 16).ok())
            .map(Self::hex)
            .ok_or_else(|| serde::de::Error::custom(format!("`{text}` is not a color; write one such as \"#8a9b4c\"")))
    }
}
