//! The tables as people write them, and where that puts each screen.

use super::Misfit;
use super::projector::ProjectorSpec;
use super::surface::{Surface, facing};
use glam::DVec3;
use serde::{Deserialize, Serialize};
use skidpad_spec::{suggest, unit};
use std::f64::consts::PI;
use std::ops::RangeInclusive;
use ts_rs::TS;

/// Of anything in the room, m.
const SIZES: RangeInclusive<f64> = 0.01..=50.0;

/// The rest of the file is the rig's.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tables {
    pub screens: Common,
    /// Up to 16.
    pub screen: Vec<ScreenSpec>,
    pub sound: SoundSpec,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Common {
    /// The screen of the leading window; by default the one most nearly ahead.
    pub main: Option<String>,
    /// The angle that is drawn over the angle that the screens cover, 0.5 to 3. Seams stay closed, and lines stay
    /// straight on flat, upright screens. Views to the rear keep their angle.
    #[serde(deserialize_with = "unit::number")]
    pub widen: f64,
    /// Of the projectors.
    #[serde(deserialize_with = "unit::number")]
    pub gamma: f64,
    /// Whether your own vehicle is drawn from its seat.
    pub vehicle: bool,
    /// The share of the vehicle's roll that the view takes: 0 keeps the horizon level, and 1 the vehicle upright.
    #[serde(deserialize_with = "unit::number")]
    pub roll: f64,
}

impl Default for Common {
    fn default() -> Self {
        Self { main: None, widen: 1.0, gamma: 2.2, vehicle: true, roll: 0.0 }
    }
}

impl Common {
    pub fn check(&self) -> Result<(), Misfit> {
        within("widen", self.widen, 0.5..=3.0)?;
        within("gamma", self.gamma, 1.0..=3.0)?;
        within("roll", self.roll, 0.0..=1.0)
    }
}

pub fn within(key: &'static str, value: f64, range: RangeInclusive<f64>) -> Result<(), Misfit> {
    let why = || (key, format!("it is {value}; it must be from {} to {}", range.start(), range.end()));
    range.contains(&value).then_some(()).ok_or_else(why)
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SoundSpec {
    pub speakers: Speakers,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, TS)]
pub enum Speakers {
    #[default]
    #[serde(rename = "stereo")]
    Stereo,
    #[serde(rename = "5.1")]
    Surround,
}

impl<'de> Deserialize<'de> for Speakers {
    /// Without quotes, as `--set` has it, 5.1 is a number.
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match serde_json::Value::deserialize(from)?.to_string().trim_matches('"') {
            "stereo" => Ok(Self::Stereo),
            "5.1" => Ok(Self::Surround),
            _ => Err(serde::de::Error::custom("use \"stereo\" or \"5.1\"")),
        }
    }
}

/// The picture without its frame, measured from the eye: x forward, y left, z up.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScreenSpec {
    /// Letters, digits, `-` and `_`.
    pub name: String,
    /// Along the surface.
    #[serde(default, deserialize_with = "unit::length")]
    width: Option<f64>,
    #[serde(default, deserialize_with = "unit::length")]
    height: Option<f64>,
    /// Of a curved screen: `1800 mm` for a monitor sold as 1800R.
    #[serde(default, deserialize_with = "unit::length")]
    radius: Option<f64>,
    /// With `radius`, in place of `width`.
    #[serde(default, deserialize_with = "unit::positive::angle")]
    arc: Option<f64>,
    /// Of the direction in which one looks straight at it, left positive.
    #[serde(default, deserialize_with = "unit::angle")]
    yaw: f64,
    /// Of that direction, up positive.
    #[serde(default, deserialize_with = "unit::angle")]
    pitch: f64,
    /// Puts its middle this far from the eye, in that direction; on a curved screen, by default `radius`.
    #[serde(default, deserialize_with = "unit::length")]
    distance: Option<f64>,
    /// Or puts its middle here.
    #[serde(default, deserialize_with = "unit::length")]
    center: Option<DVec3>,
    /// Or joins it to the side of an earlier screen, whose size and curve it takes unless it has its own.
    left_of: Option<String>,
    /// Likewise.
    right_of: Option<String>,
    /// Between the two pictures, both frames together. What is behind the frames is not shown.
    #[serde(default, deserialize_with = "unit::non_negative::length")]
    gap: f64,
    /// Moves it up, or down if negative.
    #[serde(default, deserialize_with = "unit::length")]
    rise: f64,
    /// Flips the picture from side to side, and leaves your own vehicle out.
    #[serde(default)]
    pub mirrored: bool,
    pub projector: Option<ProjectorSpec>,
}

impl ScreenSpec {
    /// `placed` are the surfaces of the screens `before` it in the file.
    pub fn place(&self, before: &[Self], placed: &[Surface]) -> Result<Surface, Misfit> {
        self.check(before)?;
        // With the side on which this one is, left positive.
        let neighbor = |key, name: &Option<String>, side: f64| {
            let Some(name) = name else { return Ok(None) };
            let index = before.iter().position(|it| it.name == *name).ok_or_else(|| {
                let names = before.iter().map(|it| &it.name);
                (key, format!("no screen before this one is called `{name}`; {}", suggest(name, names)))
            })?;
            Ok(Some((placed[index], side)))
        };
        let neighbor = neighbor("left_of", &self.left_of, 1.0)?.or(neighbor("right_of", &self.right_of, -1.0)?);
        let like = neighbor.map(|(surface, _)| surface);
        let radius = self.radius.or(like.and_then(|it| it.radius));
        let by_arc = self.arc.map(|arc| radius.map(|radius| arc * radius).ok_or(("arc", "it needs a `radius`".into())));
        let size = |key, size: Option<f64>| size.ok_or(("name", format!("give `{}` a `{key}`", self.name)));
        let mut surface = Surface {
            center: DVec3::ZERO,
            rotation: facing(self.yaw, self.pitch),
            width: size("width", by_arc.transpose()?.or(self.width).or(like.map(|it| it.width)))?,
            height: size("height", self.height.or(like.map(|it| it.height)))?,
            radius,
        };
        if radius.is_some_and(|radius| surface.width > PI * radius) {
            return Err(("radius", "the screen is more than half a circle; divide it among several screens".into()));
        }
        let center = match (neighbor, self.center, self.distance.or(radius)) {
            (Some((other, side)), ..) => {
                // Each has half of the gap, as a frame in its own surface.
                let beyond = |it: &Surface, side: f64| it.point(0.5 - side * (0.5 + 0.5 * self.gap / it.width), 0.5);
                beyond(&other, side) - beyond(&surface, -side)
            }
            (None, Some(center), _) => center,
            (None, None, Some(distance)) => surface.rotation * DVec3::X * distance,
            (None, None, None) => {
                let why = format!("place `{}` with `distance`, `center`, `left_of` or `right_of`", self.name);
                return Err(("name", why));
            }
        };
        surface.center = center + DVec3::Z * self.rise;
        Ok(surface)
    }

    fn check(&self, before: &[Self]) -> Result<(), Misfit> {
        let is_plain = |it: char| it.is_ascii_alphanumeric() || it == '-' || it == '_';
        if !(1..=32).contains(&self.name.len()) || !self.name.chars().all(is_plain) {
            return Err(("name", "a name goes into an address; use up to 32 letters, digits, `-` and `_`".into()));
        }
        if before.iter().any(|it| it.name == self.name) {
            return Err(("name", format!("two screens are called `{}`", self.name)));
        }
        let sizes = [("width", self.width), ("height", self.height), ("radius", self.radius)];
        for (key, size) in sizes.into_iter().chain([("distance", self.distance)]) {
            let in_meters = |(key, why)| (key, format!("{why} m"));
            size.map_or(Ok(()), |size| within(key, size, SIZES).map_err(in_meters))?;
        }
        let rivals: [&[(&'static str, bool)]; 2] = [
            &[("width", self.width.is_some()), ("arc", self.arc.is_some())],
            &[
                ("distance", self.distance.is_some()),
                ("center", self.center.is_some()),
                ("left_of", self.left_of.is_some()),
                ("right_of", self.right_of.is_some()),
            ],
        ];
        for keys in rivals {
            let mut given = keys.iter().filter(|(_, is_given)| *is_given).map(|&(key, _)| key);
            if let (Some(first), Some(second)) = (given.next(), given.next()) {
                return Err((second, format!("give `{first}` or `{second}`, not both")));
            }
        }
        if self.gap > 0.0 && self.left_of.is_none() && self.right_of.is_none() {
            return Err(("gap", "it needs `left_of` or `right_of`".into()));
        }
        Ok(())
    }
}
