//! The schema of a tire's file, with the tables of coefficients, which are read by name.

use super::Spec;
use super::coefficients::SIDES;
use crate::magic::keys::{Key, Measure};
use crate::magic::{Combination, SimpleFormula, Version, simple};
use crate::motorcycle::{self, MotorcycleFormula};
use skidpad_spec::schema::{self, Schema, SchemaGenerator, json_schema};
use skidpad_spec::{Kind, form};

/// Defines the format.
pub fn describe(generator: &mut SchemaGenerator) {
    schema::define::<Spec>(generator, Kind::Tire);
}

fn all_required(names: &[&str], schema_of: impl Fn(&str) -> Schema) -> Schema {
    let mut table = schema::table(names.iter().map(|&name| (name, schema_of(name))));
    table.insert("required".to_owned(), names.into());
    table
}

form!(SimpleFormula, "SimpleMagicFormula", |generator| {
    let (load, number) = (schema::positive::force::<f64>(generator), schema::number::<f64>(generator));
    all_required(&simple::KEYS, |name| if name == "nominal_load" { load.clone() } else { number.clone() })
});

form!(MotorcycleFormula, "MotorcycleMagicFormula", |generator| {
    let number = schema::number::<f64>(generator);
    all_required(motorcycle::NAMES, |_| number.clone())
});

pub enum Coefficients {}

form!(Coefficients, "MagicFormula", |generator| {
    let (number, any) =
        (schema::number::<f64>(generator), json_schema!({ "type": ["number", "string"], "title": "quantity" }));
    let choices = [
        (
            "version",
            json_schema!({
                "anyOf": [{ "enum": Version::ALL.map(|(name, _)| name) }, { "type": "number" }],
                "description": "By default the file's, or else 6.1.",
            }),
        ),
        (
            "combination",
            json_schema!({
                "enum": Combination::ALL.map(|(name, _)| name),
                "description": "Of the two slips: the formula's own weights, an ellipse, or none for pure slip.",
            }),
        ),
        (
            "side",
            json_schema!({
                "enum": SIDES.map(|(name, _)| name),
                "description": "Where it was measured; by default the file's, or else left. `symmetric` drops the terms that pull to one side.",
            }),
        ),
    ];
    let is_pure = |name: &&str| Key::named(name).is_some_and(|key| key.measure() == Measure::Number);
    let measured = Key::names().filter(|name| !is_pure(name)).map(|name| (name.to_lowercase(), any.clone()));
    let pure = Key::names().filter(is_pure).map(|name| (name.to_lowercase(), number.clone()));
    let mut table =
        schema::table(choices.map(|(key, schema)| (key.to_owned(), schema)).into_iter().chain(measured).chain(pure));
    let capitals = format!("^({})$", Vec::from_iter(Key::names()).join("|"));
    table.insert("patternProperties".to_owned(), json_schema!({ capitals: any }).to_value());
    table
});
