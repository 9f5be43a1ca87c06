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

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WorldSpec {
    /// For menus.
    pub title: Option<String>,
    /// For menus and `skidpad list`.
    pub description: Option<String>,
    /// The source of the data, for display.
    pub credit: Option<String>,
    /// For all noise and scattering. Each entry's randomness also depends on its name.
    pub seed: u32,
    pub season: Season,
    /// Gives the sky, and the defaults for gravity, air, sun and surface. A GeoTIFF of the Moon sets it.
    pub body: Body,
    /// The angle at which the endless plane rises toward +x, up to 80° either way.
    #[serde(deserialize_with = "unit::angle")]
    pub slope: f64,
    /// What lies wherever nothing else does. By default `asphalt` on a plane, else `grass`; on the Moon `regolith`.
    pub surface: Option<String>,
    /// Of all the ground, by ISO 8608; none by default.
    pub roughness: RoughnessSpec,
    /// Draws pads, trails and regions by their outlines, as paving is, in place of blending them into the ground.
    pub sharp_edges: bool,
    /// By default 9.81, and on the Moon 1.62.
    #[serde(deserialize_with = "unit::non_negative::acceleration")]
    pub gravity: Option<f64>,
    /// By default 1.225, and on the Moon 0.
    #[serde(deserialize_with = "unit::non_negative::density")]
    pub air_density: Option<f64>,
    pub ground: GroundSpec,
    pub map: MapSpec,
    /// By default the place of its map or elevation file, or else 48° N, 11° E.
    pub geo: GeoSpec,
    /// The side that traffic keeps to. By default its map's, or else the right.
    pub drive_on: Option<skidpad_road::Side>,
    pub backdrop: BackdropSpec,
    pub sun: SunSpec,
    /// Without it, a clear day.
    pub weather: Option<WeatherSpec>,
    /// By default one is found.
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

/// Roads from a file, in place of the world's own.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MapSpec {
    /// OpenDRIVE or OpenStreetMap.
    pub file: Option<String>,
}

/// Where x = y = z = 0 lies on WGS84.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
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

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SunSpec {
    /// Toward the sun at time 0, counterclockwise from east; by default 235°, and on the Moon 205°.
    #[serde(deserialize_with = "unit::angle")]
    pub heading: Option<f64>,
    /// By default 30°, and on the Moon 17°.
    #[serde(deserialize_with = "unit::angle")]
    pub elevation: Option<f64>,
    /// On the Moon: how fast its heading grows, up to 90°/s either way.
    #[serde(deserialize_with = "unit::angular_speed")]
    pub rate: f64,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SurfaceSpec {
    /// The built-in surface that gives whatever is left out. Without it, a new one needs a friction or a soil, and is
    /// like dirt.
    pub like: Option<String>,
    /// As a share of a tire's grip on dry asphalt.
    #[serde(deserialize_with = "unit::positive::number")]
    pub friction: Option<f64>,
    /// Across a wheel's or a hull's heading; by default the same.
    #[serde(deserialize_with = "unit::positive::number")]
    pub friction_across: Option<f64>,
    /// The share of a blow's speed that comes back, 0 to 1.
    #[serde(deserialize_with = "unit::non_negative::number")]
    pub restitution: Option<f64>,
    /// Slower blows get no restitution.
    #[serde(deserialize_with = "unit::non_negative::speed")]
    pub bounce_speed: Option<f64>,
    /// How far it gives and springs back; 0 by default, and at most 1 mm/N.
    #[serde(deserialize_with = "unit::non_negative::compliance")]
    pub softness: Option<f64>,
    /// A built-in soil's name, `none`, or constants.
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::schema::Soil>"))]
    pub soil: Option<serde::de::IgnoredAny>,
    /// Force over load.
    #[serde(deserialize_with = "unit::non_negative::number")]
    pub rolling_resistance: Option<f64>,
    pub color: Option<Color>,
    /// A second color, which comes and goes in patches.
    pub patches: Option<Color>,
    /// What it looks like from close by. It also decides its sound, and what weather does to it.
    pub grain: Option<Grain>,
    /// 0 to 1.
    #[serde(deserialize_with = "unit::non_negative::number")]
    pub dust: Option<f64>,
    /// With `sharp_edges`: how much it mirrors the sky, 0 to 1.
    #[serde(deserialize_with = "unit::non_negative::number")]
    pub gloss: Option<f64>,
}

/// A circle (`at`, `radius`), a rectangle (`at`, `size`), a strip (`line`, `radius`) or a polygon (`outline`).
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AreaSpec {
    #[serde(deserialize_with = "unit::length")]
    pub at: Option<DVec2>,
    #[serde(deserialize_with = "unit::positive::length")]
    pub size: Option<DVec2>,
    /// Of a rectangle.
    #[serde(deserialize_with = "unit::angle")]
    pub heading: f64,
    #[serde(deserialize_with = "unit::length")]
    pub line: Option<Vec<DVec2>>,
    #[serde(deserialize_with = "unit::length")]
    pub outline: Option<Vec<DVec2>>,
    /// It also grows a rectangle or a polygon, and rounds its corners.
    #[serde(deserialize_with = "unit::non_negative::length")]
    pub radius: f64,
    /// Whether a line or an outline curves through its points.
    pub smooth: bool,
}

/// A spot given by `at`, or by a distance `along` a `trail`.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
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
    /// By default the trail's, or 0. With `lane`, it picks the direction.
    #[serde(deserialize_with = "unit::angle")]
    pub heading: Option<f64>,
    /// Under a bridge or a roof: the ground is sought below this height.
    #[serde(deserialize_with = "unit::length")]
    pub below: Option<f64>,
    /// Moves it from `at` to the middle of the nearest lane of this kind, facing its traffic.
    pub lane: Option<LaneSpec>,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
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
