//! A world's own roads, and the land between them.

use glam::DVec2;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use skidpad_road::Class;
use skidpad_spec::unit;

use super::{AreaSpec, Color};

/// What is left out follows from its class.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RoadSpec {
    pub name: Option<String>,
    /// What people call it.
    pub title: Option<String>,
    pub class: Class,
    pub points: Vec<RoadPoint>,
    /// In place of points.
    pub roundabout: Option<RoundaboutSpec>,
    /// Of its bends.
    #[serde(deserialize_with = "unit::positive::length")]
    pub radius: Option<f64>,
    /// Along its points, and against them.
    pub lanes: Option<Both<u8>>,
    #[serde(deserialize_with = "unit::positive::length")]
    pub lane_width: Option<f64>,
    #[serde(deserialize_with = "unit::positive::speed")]
    pub limit: Option<f64>,
    /// These three are left and right, looking along its points.
    pub sidewalks: Option<Both<bool>>,
    pub bike_lanes: Option<Both<bool>>,
    pub parking: Option<Both<bool>>,
    #[serde(deserialize_with = "unit::non_negative::length")]
    pub median: Option<f64>,
    pub lamps: Option<bool>,
    pub surface: Option<String>,
    pub structure: Option<StructureSpec>,
    /// It leads onto or off a greater road.
    pub ramp: bool,
    #[serde(deserialize_with = "unit::positive::angle")]
    pub steepest: Option<f64>,
    pub buildings: Option<Frontage>,
    pub trees: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoundaboutSpec {
    #[serde(deserialize_with = "unit::length")]
    pub at: DVec2,
    /// To the middle of its lanes.
    #[serde(deserialize_with = "unit::positive::length")]
    pub radius: f64,
}

/// Written `[x, y]`, `[x, y, height]` or as a table.
#[derive(Clone, Debug, Default)]
pub struct RoadPoint(pub RoadPointSpec);

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoadPointSpec {
    #[serde(deserialize_with = "unit::length")]
    pub at: DVec2,
    #[serde(default, deserialize_with = "unit::length")]
    pub height: Option<f64>,
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub radius: Option<f64>,
    pub control: Option<ControlSpec>,
    #[serde(default)]
    pub crossing: bool,
    pub sign: Option<String>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ControlSpec {
    Signals,
    Stop,
    Yield,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StructureSpec {
    Bridge,
    Tunnel,
}

/// What lines a road.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Frontage {
    Houses,
    Blocks,
    Offices,
}

/// A piece of land with one use, which the buildings along roads keep off.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlotSpec {
    pub name: Option<String>,
    pub kind: PlotUse,
    pub area: AreaSpec,
    /// Of a building's walls.
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub height: Option<f64>,
    pub color: Option<Color>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PlotUse {
    Paved,
    Park,
    Wood,
    Field,
    Water,
    House,
    Block,
    Office,
    Shed,
    Monument,
}

/// A pair, or one value for both.
#[derive(Clone, Copy, Debug, Default)]
pub struct Both<T>(pub [T; 2]);

impl<'de, T: Deserialize<'de> + Copy + Default> Deserialize<'de> for Both<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Self::default())
    }
}

impl<'de, T: Deserialize<'de> + Copy> Visitor<'de> for Both<T> {
    type Value = Self;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("one value, or a list of two")
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<Self, E> {
        T::deserialize(serde::de::value::BoolDeserializer::new(value)).map(|value| Self([value; 2]))
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Self, E> {
        T::deserialize(serde::de::value::I64Deserializer::new(value)).map(|value| Self([value; 2]))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self, A::Error> {
        match [list.next_element()?, list.next_element()?, list.next_element()?] {
            [Some(first), Some(second), None] => Ok(Self([first, second])),
            _ => Err(Error::custom("write one value, or a list of two")),
        }
    }
}

impl<'de> Deserialize<'de> for RoadPoint {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for RoadPoint {
    type Value = Self;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("[x, y], [x, y, height] or a table with `at`")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self, A::Error> {
        let numbers: Vec<f64> = unit::length(SeqAccessDeserializer::new(list))?;
        let ([x, y] | [x, y, _]) = numbers[..] else { return Err(Error::custom("write [x, y] or [x, y, height]")) };
        Ok(Self(RoadPointSpec { at: DVec2::new(x, y), height: numbers.get(2).copied(), ..self.0 }))
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Self, A::Error> {
        RoadPointSpec::deserialize(MapAccessDeserializer::new(table)).map(Self)
    }
}
