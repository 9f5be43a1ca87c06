//! The schemas of quantities: one function here for each reader in [`unit`](crate::unit).

use crate::unit::{Dimension, Sign};
use glam::{DVec2, DVec3};
use schemars::{Schema, SchemaGenerator, json_schema};

/// How a type arranges quantities.
pub trait Arrangement {
    fn of(one: Schema) -> Schema;
}

impl Arrangement for f64 {
    fn of(one: Schema) -> Schema {
        one
    }
}

impl<T: Arrangement> Arrangement for Option<T> {
    fn of(one: Schema) -> Schema {
        T::of(one)
    }
}

impl<T: Arrangement> Arrangement for Vec<T> {
    fn of(one: Schema) -> Schema {
        json_schema!({ "type": "array", "items": T::of(one) })
    }
}

impl<T: Arrangement, const N: usize> Arrangement for [T; N] {
    fn of(one: Schema) -> Schema {
        json_schema!({ "type": "array", "items": T::of(one), "minItems": N, "maxItems": N })
    }
}

impl Arrangement for DVec2 {
    fn of(one: Schema) -> Schema {
        <[f64; 2]>::of(one)
    }
}

impl Arrangement for DVec3 {
    fn of(one: Schema) -> Schema {
        <[f64; 3]>::of(one)
    }
}

/// A number in SI, or text with one of the dimension's units.
fn quantity(generator: &mut SchemaGenerator, dimension: &Dimension, sign: Sign) -> Schema {
    let (prefix, bound, relation) = match sign {
        Sign::Any => ("", None, ""),
        Sign::NonNegative => ("non_negative_", Some("minimum"), " ≥ 0"),
        Sign::Positive => ("positive_", Some("exclusiveMinimum"), " > 0"),
    };
    let units = Vec::from_iter(dimension.units.iter().map(|&(unit, _)| unit).filter(|unit| !unit.is_empty()));
    let si = Some(dimension.units[0].0).filter(|unit| !unit.is_empty()).unwrap_or("number");
    let spellings = Vec::from_iter(units.iter().map(|unit| spellings(unit))).join("|");
    let mut schema = json_schema!({
        "title": format!("{si}{relation}"),
        "description": format!("A bare number is SI. Text may carry a unit: {}.", units.join(", ")),
        "type": ["number", "string"],
        "pattern": format!("^ *[-+]?[0-9.]+([eE][-+]?[0-9]+)? *({spellings})? *$"),
    });
    if let Some(bound) = bound {
        schema.insert(bound.to_owned(), 0.into());
    }
    let name = format!("{prefix}{}", dimension.name);
    generator.definitions_mut().insert(name.clone(), schema.to_value());
    super::reference(&name)
}

/// A pattern for a unit, spaced and cased as [`Dimension::factor`] allows.
fn spellings(unit: &str) -> String {
    let letter = |letter: char| match letter {
        ' ' => "[ *·.]*".to_owned(),
        '/' => " */ *".to_owned(),
        '^' => "\\^?".to_owned(),
        '2' => "[2²]".to_owned(),
        '3' => "[3³]".to_owned(),
        _ if letter.is_ascii_alphabetic() => {
            format!("[{}{}]", letter.to_ascii_lowercase(), letter.to_ascii_uppercase())
        }
        _ => letter.to_string(),
    };
    unit.chars().map(letter).collect()
}

macro_rules! forms {
    ($($name:ident $constant:ident $units:tt)*) => {
        $(pub fn $name<T: crate::schema::Arrangement>(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
            T::of(crate::schema::quantity::quantity(generator, &crate::unit::$constant, SIGN))
        })*
    };
}

macro_rules! list {
    ($($name:ident $constant:ident $units:tt)*) => {
        pub const DIMENSIONS: &[Dimension] = &[$(crate::unit::$constant),*];
    };
}
crate::unit::dimensions!(list);

const SIGN: Sign = Sign::Any;
crate::unit::dimensions!(forms);

pub mod positive {
    const SIGN: super::Sign = super::Sign::Positive;
    crate::unit::dimensions!(forms);
}

pub mod non_negative {
    const SIGN: super::Sign = super::Sign::NonNegative;
    crate::unit::dimensions!(forms);
}
