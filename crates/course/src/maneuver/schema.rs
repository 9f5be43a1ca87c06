//! The schema of a scenario's `[maneuver]`.

use super::*;
use skidpad_spec::form;
use skidpad_spec::schema::{self, JsonSchema, Schema, SchemaGenerator, json_schema};

/// In the order of [`KINDS`].
const SCHEMAS: [fn(&mut SchemaGenerator) -> Schema; KINDS.len()] = [
    circle::Keys::json_schema,
    step::Keys::json_schema,
    sweep::Keys::json_schema,
    lane_change::Keys::json_schema,
    slalom::Keys::json_schema,
    fishhook::Keys::json_schema,
    launch::Keys::json_schema,
    braking::Keys::json_schema,
    two_wheels::ExitKeys::json_schema,
    parking::Keys::json_schema,
    tip_in::Keys::json_schema,
    ride::Keys::json_schema,
    slope::Keys::json_schema,
    drawbar::Keys::json_schema,
];

pub enum AnyKeys {}

form!(AnyKeys, "Maneuver", |generator| {
    let names = KINDS.map(|(name, _)| name);
    let common = json_schema!({ "type": "object", "properties": { "kind": { "enum": names } }, "required": ["kind"] });
    schema::by_kind(common, names.into_iter().zip(SCHEMAS.map(|of_kind| of_kind(generator))))
});
