//! The schema of a prop's file.

use crate::spec::PropSpec;
use skidpad_spec::Kind;
use skidpad_spec::schema::{self, SchemaGenerator};

/// Defines the format.
pub fn describe(generator: &mut SchemaGenerator) {
    schema::define::<PropSpec>(generator, Kind::Prop);
}
