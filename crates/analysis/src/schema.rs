//! The schema of a mapping's file.

use crate::Source;
use skidpad_spec::form;
use skidpad_spec::schema::{self, SchemaGenerator, json_schema};

/// Defines the format.
pub fn describe(generator: &mut SchemaGenerator) {
    let mut keys = schema::header("mapping");
    keys["channels"] = generator.subschema_for::<Channels>().to_value();
    keys["channels"]["description"] =
        "Each channel's column: `COLUMN` or `-COLUMN`, perhaps with a `[UNIT]`; `none`; or a table.".into();
    let format =
        json_schema!({ "type": "object", "properties": keys, "required": ["channels"], "additionalProperties": false });
    generator.definitions_mut().insert("mapping".to_owned(), format.to_value());
}

enum Channels {}

// A channel such as `imu.ay` is a table within a table.
form!(Channels, "Channels", |it| {
    let within = json_schema!({ "title": "the rest of a dotted name", "allOf": [it.subschema_for::<Self>()] });
    let column = schema::either([it.subschema_for::<String>(), it.subschema_for::<Source>(), within]);
    json_schema!({ "type": "object", "additionalProperties": column })
});
