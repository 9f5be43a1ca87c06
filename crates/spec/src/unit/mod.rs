//! Quantities with units, read into SI: `#[serde(deserialize_with = "unit::positive::mass")]`.
//!
//! Each function reads an `f64`, or an `Option`, array, `Vec`, `DVec2` or `DVec3` of them. Every value is finite.

mod table;

use glam::{DVec2, DVec3};
use serde::de::{Deserialize, Deserializer, Error};
pub(crate) use table::dimensions;
pub use table::*;
use toml::Value;

type Read<T> = Result<T, String>;

/// No physical quantity here is this large, and squares of such values stay finite.
const LARGEST: f64 = 1e12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sign {
    Any,
    NonNegative,
    Positive,
}

impl Dimension {
    /// The size in SI of one of this dimension's units, however it is spaced or cased.
    pub fn factor(&self, unit: &str) -> Option<f64> {
        let plain =
            |unit: &str| unit.replace([' ', '*', '·', '.', '^'], "").replace('²', "2").replace('³', "3").to_lowercase();
        let unit = plain(unit);
        self.units.iter().find(|(name, _)| plain(name) == unit).map(|&(_, factor)| factor)
    }

    /// Reads text such as `80 km/h` into SI.
    pub fn parse(&self, text: &str) -> Read<f64> {
        let text = text.trim();
        let number = |end: usize| Some((text.get(..end)?.parse::<f64>().ok()?, text[end..].trim()));
        let (number, unit) = (1..=text.len().min(40))
            .rev()
            .find_map(number)
            .ok_or_else(|| format!("`{text}` is not a number; write one such as `{}`", self.show(1.5)))?;
        if unit.is_empty() {
            return self.bare(number);
        }
        if unit.starts_with(',') {
            return Err(format!("`{text}` has a comma; write decimals with a point, and no thousands separator"));
        }
        let factor = self.factor(unit).ok_or_else(|| {
            let units: Vec<&str> = self.units.iter().map(|&(name, _)| name).filter(|name| !name.is_empty()).collect();
            format!("`{unit}` is not a unit of {}; use {}, or none", self.name.replace('_', " "), units.join(", "))
        })?;
        finite(number * factor)
    }

    fn bare(&self, number: f64) -> Read<f64> {
        if self.name == ANGLE.name && finite(number)?.abs() > std::f64::consts::TAU + 0.01 {
            return Err(format!(
                "a bare angle is in radians, and {number} is over a full turn; did you mean `{number} deg`?"
            ));
        }
        finite(number)
    }

    fn show(&self, number: f64) -> String {
        format!("{number} {}", self.units[0].0).trim_end().to_owned()
    }
}

fn finite(number: f64) -> Read<f64> {
    match number.abs() {
        size if size <= LARGEST => Ok(number),
        size if size.is_finite() => Err(format!("{number:e} is too large; check its unit")),
        _ => Err(format!("it is {number}; it must be a finite number")),
    }
}

/// One quantity, or a collection of quantities of one dimension.
pub trait Quantities: Sized {
    fn read(value: &Value, dimension: &Dimension, sign: Sign) -> Read<Self>;
}

impl Quantities for f64 {
    fn read(value: &Value, dimension: &Dimension, sign: Sign) -> Read<Self> {
        let number = match value {
            Value::Integer(number) => dimension.bare(*number as f64)?,
            Value::Float(number) => dimension.bare(*number)?,
            Value::String(text) => dimension.parse(text)?,
            other => {
                return Err(format!("write a number such as `{}`, not a {}", dimension.show(1.5), other.type_str()));
            }
        };
        match sign {
            Sign::Positive if number <= 0.0 => Err(format!("it is {}; it must be positive", dimension.show(number))),
            Sign::NonNegative if number < 0.0 => {
                Err(format!("it is {}; it must not be negative", dimension.show(number)))
            }
            _ => Ok(number),
        }
    }
}

impl<T: Quantities> Quantities for Option<T> {
    fn read(value: &Value, dimension: &Dimension, sign: Sign) -> Read<Self> {
        T::read(value, dimension, sign).map(Some)
    }
}

impl<T: Quantities> Quantities for Vec<T> {
    fn read(value: &Value, dimension: &Dimension, sign: Sign) -> Read<Self> {
        let list = value.as_array().ok_or("write a list in [brackets]")?;
        let read =
            |(index, entry)| T::read(entry, dimension, sign).map_err(|why| format!("entry {}: {why}", index + 1));
        list.iter().enumerate().map(read).collect()
    }
}

impl<T: Quantities, const N: usize> Quantities for [T; N] {
    fn read(value: &Value, dimension: &Dimension, sign: Sign) -> Read<Self> {
        let list = Vec::<T>::read(value, dimension, sign)?;
        list.try_into().map_err(|list: Vec<T>| format!("the list has {} entries; it needs {N}", list.len()))
    }
}

impl Quantities for DVec2 {
    fn read(value: &Value, dimension: &Dimension, sign: Sign) -> Read<Self> {
        Quantities::read(value, dimension, sign).map(DVec2::from_array)
    }
}

impl Quantities for DVec3 {
    fn read(value: &Value, dimension: &Dimension, sign: Sign) -> Read<Self> {
        Quantities::read(value, dimension, sign).map(DVec3::from_array)
    }
}

#[inline(never)]
fn deserialize<'de, D: Deserializer<'de>, T: Quantities>(
    from: D,
    dimension: &Dimension,
    sign: Sign,
) -> Result<T, D::Error> {
    T::read(&Value::deserialize(from)?, dimension, sign).map_err(D::Error::custom)
}

macro_rules! readers {
    ($($name:ident $constant:ident $units:tt)*) => {
        $(pub fn $name<'de, D: serde::Deserializer<'de>, T: crate::unit::Quantities>(from: D) -> Result<T, D::Error> {
            crate::unit::deserialize(from, &crate::unit::$constant, SIGN)
        })*
    };
}

const SIGN: Sign = Sign::Any;
dimensions!(readers);

/// Quantities that must be above zero.
pub mod positive {
    const SIGN: super::Sign = super::Sign::Positive;
    super::dimensions!(readers);
}

/// Quantities that must be zero or above.
pub mod non_negative {
    const SIGN: super::Sign = super::Sign::NonNegative;
    super::dimensions!(readers);
}
