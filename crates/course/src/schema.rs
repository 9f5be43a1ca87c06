//! The schema of a scenario's file, with the values that have readers of their own.

use crate::place::Place;
use crate::spec::ScenarioSpec;
use glam::{DVec2, DVec3};
use skidpad_spec::schema::{self, SchemaGenerator, json_schema};
use skidpad_spec::{Kind, form};

/// Defines the format.
pub fn describe(generator: &mut SchemaGenerator) {
    schema::define::<ScenarioSpec>(generator, Kind::Scenario);
}

form!(Place, "Place", |it| json_schema!({
    "title": "place",
    "description": "The name of one of the world's places, [x, y] for the highest ground there, or [x, y, z] for the ground below.",
    "anyOf": [{ "type": "string" }, schema::length::<DVec2>(it), schema::length::<DVec3>(it)],
}));

/// In the unit of a condition's channel.
pub(crate) enum Bound {}

form!(Bound, "Bound", |_| json_schema!({ "type": ["number", "string"], "title": "quantity" }));
