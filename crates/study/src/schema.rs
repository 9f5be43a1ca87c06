//! The schema of a study's file.

use crate::spec::StudySpec;
use skidpad_spec::schema::{self, SchemaGenerator, json_schema};
use skidpad_spec::{Kind, form};

/// Defines the format.
pub fn describe(generator: &mut SchemaGenerator) {
    schema::define::<StudySpec>(generator, Kind::Study);
}

pub(crate) enum Overrides {}

form!(Overrides, "Overrides", |_| json_schema!({ "type": "object", "title": "table" }));
