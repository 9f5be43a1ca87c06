//! A world's own roads, and the land between them.

use glam::DVec2;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use skidpad_road::Class;
use skidpad_spec::unit;

use super::{AreaSpec, Color};

/// What is left out follows from its class.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RoadSpec {
    pub name: Option<String>,
    /// The street's name, as navigation shows it.
    pub title: Option<String>,
    pub class: Class,
    /// Two or more, along its middle. A third number is a height.
    pub points: Vec<RoadPoint>,
    /// In place of points. Roads that reach the circle end there.
    pub roundabout: Option<RoundaboutSpec>,
    /// Of its bends; by default what takes 1.6 m/s² at its speed.
    #[serde(deserialize_with = "unit::positive::length")]
    pub radius: Option<f64>,
    /// Each way, or along its points and against them; `[2, 0]` is one-way. At most 8.
    pub lanes: Option<Both<u8>>,
    /// 2.4 to 8 m.
    #[serde(deserialize_with = "unit::positive::length")]
    pub lane_width: Option<f64>,
    /// The posted speed limit; none by default.
    #[serde(deserialize_with = "unit::positive::speed")]
    pub limit: Option<f64>,
    /// Both sides, or left and right, looking along its points.
    pub sidewalks: Option<Both<bool>>,
    /// Likewise; none by default.
    pub bike_lanes: Option<Both<bool>>,
    /// Likewise; none by default.
    pub parking: Option<Both<bool>>,
    /// The width of the grass between the two directions.
    #[serde(deserialize_with = "unit::non_negative::length")]
    pub median: Option<f64>,
    pub lamps: Option<bool>,
    /// Only asphalt, the default, gets paint.
    pub surface: Option<String>,
    pub structure: Option<StructureSpec>,
    /// It leads onto or off a greater road, has one lane one way, and gives way.
    pub ramp: bool,
    /// Its greatest slope.
    #[serde(deserialize_with = "unit::positive::angle")]
    pub steepest: Option<f64>,
    /// What lines it, by the world's `seed`.
    pub buildings: Option<Frontage>,
    /// Plants them beside it where there is room, and down a town road's median.
    pub trees: bool,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoundaboutSpec {
    #[serde(deserialize_with = "unit::length")]
    pub at: DVec2,
    /// To the middle of its lanes, 12 to 500 m.
    #[serde(deserialize_with = "unit::positive::length")]
    pub radius: f64,
}

/// Written `[x, y]`, `[x, y, height]` or as a table.
#[derive(Clone, Debug, Default)]
pub struct RoadPoint(pub RoadPointSpec);

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoadPointSpec {
    #[serde(deserialize_with = "unit::length")]
    pub at: DVec2,
    /// Between two points with heights, the road keeps one grade.
    #[serde(default, deserialize_with = "unit::length")]
    pub height: Option<f64>,
    /// Of the bend here.
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub radius: Option<f64>,
    /// At a junction it holds for the junction, and within about 30 m of one for that approach. Signals elsewhere come
    /// with a crossing.
    pub control: Option<ControlSpec>,
    /// A zebra crossing.
    #[serde(default)]
    pub crossing: bool,
    /// Text on a sign, for both directions.
    pub sign: Option<String>,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ControlSpec {
    Signals,
    Stop,
    Yield,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StructureSpec {
    Bridge,
    Tunnel,
}

/// What lines a road.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Frontage {
    Houses,
    Blocks,
    Offices,
}

/// A piece of land with one use, which the buildings along roads keep off. Later ones lie over earlier ones.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlotSpec {
    pub name: Option<String>,
    /// From `house` on, it is a building of that outline.
    pub kind: PlotUse,
    pub area: AreaSpec,
    /// Of a building's walls.
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub height: Option<f64>,
    pub color: Option<Color>,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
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
