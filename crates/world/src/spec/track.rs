//! The parts of a world file that make roads and test tracks.

use glam::{DVec2, DVec3};
use serde::de::{Error, IgnoredAny, Visitor};
use serde::{Deserialize, Deserializer};
use skidpad_spec::unit;

use super::{AreaSpec, Color};
use crate::BarrierKind;

/// The displacement PSD at 0.1 cycles per meter, m³. A file gives it as a number, or as an ISO 8608 class.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RoughnessSpec(pub f64);

impl RoughnessSpec {
    /// The geometric mean of class A. Each class has four times the last one's.
    pub const CLASS_A: f64 = 16e-6;
    /// Twice class H's mean, where the classes end.
    const MOST: f64 = Self::CLASS_A * 32_768.0;
    const FORMS: &str = "an ISO 8608 class from \"A\" to \"H\", or the displacement PSD at 0.1 cycles/m in m^3, from 0 \
                         to 0.52 (class C is 256e-6)";
}

impl<'de> Deserialize<'de> for RoughnessSpec {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Self::default())
    }
}

impl Visitor<'_> for RoughnessSpec {
    type Value = Self;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(Self::FORMS)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self, E> {
        match (text.trim().to_ascii_uppercase().as_bytes(), text.trim().parse()) {
            (&[class @ b'A'..=b'H'], _) => Ok(Self(Self::CLASS_A * f64::from(1 << (2 * (class - b'A'))))),
            (_, Ok(number)) => self.visit_f64(number),
            _ => Err(E::custom(format!("`{text}` is not a roughness; write {}", Self::FORMS))),
        }
    }

    fn visit_f64<E: Error>(self, density: f64) -> Result<Self, E> {
        let refusal = || E::custom(format!("{density} is not a roughness; write {}", Self::FORMS));
        (0.0..=Self::MOST).contains(&density).then_some(Self(density)).ok_or_else(refusal)
    }

    fn visit_i64<E: Error>(self, density: i64) -> Result<Self, E> {
        self.visit_f64(density as f64)
    }
}

/// A row of humps, cleats, waves or dips in the ground itself. Each is one wave of a cosine that starts and ends level.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BumpSpec {
    pub name: Option<String>,
    /// The middle of the first one.
    #[serde(deserialize_with = "unit::length")]
    pub at: DVec2,
    /// In which it is crossed.
    #[serde(default, deserialize_with = "unit::angle")]
    pub heading: f64,
    /// Length along the heading, width and height; a negative height is a dip. Beyond its width it falls away, over 0.5
    /// m if it is 20 mm high.
    #[serde(deserialize_with = "unit::length")]
    pub size: DVec3,
    /// 1 by default.
    pub count: Option<u32>,
    /// From one to the next; by default their length.
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub spacing: Option<f64>,
    /// Paints them with stripes.
    pub color: Option<Color>,
}

/// Paint on the ground: a line, an area's edge, a filled area, or a text.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MarkingSpec {
    pub name: Option<String>,
    pub area: Option<AreaSpec>,
    pub fill: bool,
    /// Of the line; 0.15 m by default.
    #[serde(deserialize_with = "unit::positive::length")]
    pub width: Option<f64>,
    /// The length of a dash, and of a gap.
    #[serde(deserialize_with = "unit::positive::length")]
    pub dashes: Option<[f64; 2]>,
    /// In place of an area: up to 6 lines of 40 characters.
    pub text: Option<String>,
    /// Of the text.
    #[serde(deserialize_with = "unit::length")]
    pub at: Option<DVec2>,
    /// In which its readers travel.
    #[serde(deserialize_with = "unit::angle")]
    pub heading: f64,
    /// Of a capital; 2 m by default. It is drawn 2.5 times as long.
    #[serde(deserialize_with = "unit::positive::length")]
    pub height: Option<f64>,
    pub color: Option<Color>,
    /// Of copies.
    pub count: Option<u32>,
    /// From one copy to the next, east and north.
    #[serde(deserialize_with = "unit::length")]
    pub step: DVec2,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SignSpec {
    pub name: Option<String>,
    /// Up to 6 lines of 40 characters.
    pub text: String,
    #[serde(deserialize_with = "unit::length")]
    pub at: DVec2,
    /// In which its readers travel.
    #[serde(default, deserialize_with = "unit::angle")]
    pub heading: f64,
    /// Of a capital; 0.5 m by default.
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub height: Option<f64>,
    /// Of the board's underside; 1.2 m by default.
    #[serde(default, deserialize_with = "unit::non_negative::length")]
    pub lift: Option<f64>,
    /// Between its posts, which makes a gantry.
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub span: Option<f64>,
    pub color: Option<Color>,
}

/// Along a `line`, or beside a `trail`.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BarrierSpec {
    pub name: Option<String>,
    pub kind: BarrierKind,
    #[serde(deserialize_with = "unit::length")]
    pub line: Option<Vec<DVec2>>,
    pub trail: Option<String>,
    /// From and to, on the trail.
    #[serde(deserialize_with = "unit::non_negative::length")]
    pub along: Option<[f64; 2]>,
    /// To the left of the trail's middle.
    #[serde(deserialize_with = "unit::length")]
    pub offset: f64,
}

/// A row of props that stand in the world whatever the scenario.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FixtureSpec {
    pub name: Option<String>,
    /// One that was knocked loose stands again when the vehicle is 200 m away.
    #[cfg_attr(feature = "schema", schemars(with = "skidpad_spec::schema::Prop"))]
    pub prop: IgnoredAny,
    #[serde(deserialize_with = "unit::length")]
    pub at: DVec2,
    #[serde(default, deserialize_with = "unit::angle")]
    pub heading: f64,
    /// Of copies.
    pub count: Option<u32>,
    /// From one copy to the next, east and north.
    #[serde(default, deserialize_with = "unit::length")]
    pub step: DVec2,
}
