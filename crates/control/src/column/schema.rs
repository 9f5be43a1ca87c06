//! The schema of a `[controls]` table.

use super::{Column, NAMES, Settings};
use skidpad_spec::form;
use skidpad_spec::schema::{self, json_schema};

form!(Settings, "Controls", |generator| {
    let columns = Column::json_schema(generator).to_value();
    schema::table(NAMES.iter().map(|&(name, column)| {
        let described = columns["oneOf"].as_array().into_iter().flatten().find(|it| it["const"] == name);
        let form = match column.dimension().units[0].0 {
            _ if column.is_switch() => "0 or 1",
            "" => "number",
            unit => unit,
        };
        let meaning = described.and_then(|it| it["description"].as_str()).unwrap_or_default();
        (name, json_schema!({ "type": ["number", "string", "boolean"], "title": form, "description": meaning }))
    }))
});
