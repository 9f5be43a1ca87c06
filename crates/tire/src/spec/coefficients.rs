//! The `[magic_formula]` table, alone or laid over a `.tir` file.

use super::Spec;
use crate::magic::keys::{Key, Measure};
use crate::magic::{Combination, Fault, Given, Version};
use crate::tir::Tir;
use crate::{Side, Tire};
use skidpad_spec::unit::{self, Quantities, Sign};
use skidpad_spec::{Document, Result, suggest};
use toml::Value;

/// The TOML key for one of a `.tir` file's.
pub fn own_name(key: Key) -> String {
    match key {
        Key::UNLOADED_RADIUS => "radius".to_owned(),
        Key::YAW_STIFFNESS => "twist_stiffness".to_owned(),
        Key::INFLPRES => "pressure".to_owned(),
        Key::WIDTH | Key::RIM_RADIUS => key.name().to_lowercase(),
        _ if matches!(key.measure(), Measure::Stiffness | Measure::Damping) => key.name().to_lowercase(),
        _ => format!("magic_formula.{}", key.name().to_lowercase()),
    }
}

pub(super) fn read(spec: &Spec, doc: &Document, file: Option<Tir>) -> Result<Tire> {
    let mut given = file.as_ref().map_or_else(Given::nothing, |file| file.given.clone());
    // Where each value that was given here stands, for errors.
    let mut places = Vec::new();
    let table = match doc.get("magic_formula") {
        Some(Value::Table(table)) => Some(table),
        Some(_) => {
            return Err(doc.error("magic_formula", "write a table of coefficients, or name a `.tir` with `file`"));
        }
        None => None,
    };
    for (name, value) in table.into_iter().flatten() {
        let place = format!("magic_formula.{name}");
        let word = value.as_str().map_or_else(|| value.to_string(), str::to_lowercase);
        let unknown =
            |known: &[&str]| doc.error(&place, format!("`{word}` is not known here; {}", suggest(&word, known)));
        match name.as_str() {
            "version" => given.version = Some(choose(&word, &Version::ALL).map_err(|known| unknown(&known))?),
            "side" => given.side = Some(choose(&word, &SIDES).map_err(|known| unknown(&known))?),
            "combination" => {
                given.combination = Some(choose(&word, &Combination::ALL).map_err(|known| unknown(&known))?)
            }
            _ => {
                let known = ["version", "side", "combination"].into_iter().chain(Key::names()).map(str::to_lowercase);
                let key = Key::named(name)
                    .ok_or_else(|| doc.error(&place, format!("unknown key; {}", suggest(name, known))))?;
                let number =
                    f64::read(value, dimension(key.measure()), Sign::Any).map_err(|why| doc.error(&place, why))?;
                given.values[key] = Some(number);
                places.push((key, place));
            }
        }
    }
    for (key, value) in [
        (Key::UNLOADED_RADIUS, spec.radius),
        (Key::WIDTH, spec.width),
        (Key::RIM_RADIUS, spec.rim_radius),
        (Key::VERTICAL_STIFFNESS, spec.vertical_stiffness),
        (Key::VERTICAL_DAMPING, spec.vertical_damping),
        (Key::LONGITUDINAL_STIFFNESS, spec.longitudinal_stiffness),
        (Key::LATERAL_STIFFNESS, spec.lateral_stiffness),
        (Key::YAW_STIFFNESS, spec.twist_stiffness),
        (Key::INFLPRES, spec.pressure),
    ] {
        if value.is_some() {
            given.values[key] = value;
            places.push((key, own_name(key)));
        }
    }
    let built =
        given.build().map_err(|Fault(key, why)| match (places.iter().rfind(|place| place.0 == key), &file) {
            (Some((_, place)), _) => doc.error(place, why),
            (None, Some(file)) => file.error(key, why),
            (None, None) => doc.error(&own_name(key), why),
        })?;
    Ok(match file {
        Some(file) => file.sign(built),
        None => built,
    })
}

pub(super) const SIDES: [(&str, Side); 3] = [("left", Side::Left), ("right", Side::Right), ("symmetric", Side::Center)];

/// The choice with this name, or else all their names.
fn choose<T: Copy>(word: &str, choices: &[(&'static str, T)]) -> Result<T, Vec<&'static str>> {
    let found = choices.iter().find(|(name, _)| *name == word);
    found.map(|&(_, choice)| choice).ok_or_else(|| choices.iter().map(|&(name, _)| name).collect())
}

fn dimension(measure: Measure) -> &'static unit::Dimension {
    match measure {
        Measure::Number => &unit::NUMBER,
        Measure::Length => &unit::LENGTH,
        Measure::Force => &unit::FORCE,
        Measure::Angle => &unit::ANGLE,
        Measure::Speed => &unit::SPEED,
        Measure::Pressure => &unit::PRESSURE,
        Measure::Stiffness => &unit::STIFFNESS,
        Measure::Damping => &unit::DAMPING,
        Measure::TorquePerAngle => &unit::TORQUE,
    }
}
