//! `docs/schemas` and `docs/formats` are written from the specs' types. With `SKIDPAD_UPDATE_DOCS=1` this writes them anew.

mod editor;
mod page;

use serde_json::{Map, Value};
use skidpad_formats::SCHEMAS;
use skidpad_spec::schema::Schema;
use skidpad_spec::schema::schemars::generate::SchemaSettings;
use skidpad_spec::schema::schemars::transform::RecursiveTransform;
use std::fs;
use std::path::Path;

/// Every format under its `kind`, and all that they refer to.
type Definitions = Map<String, Value>;

fn definitions() -> Definitions {
    let tidied = |it: &mut SchemaSettings| it.transforms = vec![Box::new(RecursiveTransform(tidy))];
    let mut generator = SchemaSettings::draft07().with(tidied).into_generator();
    for describe in [
        skidpad_tire::schema::describe,
        skidpad_vehicle::schema::describe,
        skidpad_rigging::schema::describe,
        skidpad_sensor::schema::describe,
        skidpad_props::schema::describe,
        skidpad_world::schema::describe,
        skidpad_course::schema::describe,
        skidpad_rig::schema::describe,
        skidpad_study::schema::describe,
        skidpad_analysis::schema::describe,
    ] {
        describe(&mut generator);
    }
    generator.take_definitions(true)
}

/// Takes out what means nothing in TOML: `null`, Rust's number formats, empty defaults, and a comment's line breaks.
fn tidy(schema: &mut Schema) {
    let Some(schema) = schema.as_object_mut() else { return };
    schema.shift_remove("format");
    if let Some(Value::Array(types)) = schema.get_mut("type") {
        types.retain(|it| it != "null");
        if let [only] = &types[..] {
            schema["type"] = only.clone();
        }
    }
    if let Some(Value::Array(choices)) = schema.get_mut("anyOf") {
        choices.retain(|it| it["type"] != "null");
        if let [Value::Object(only)] = &choices.clone()[..] {
            schema.shift_remove("anyOf");
            schema.extend(only.clone());
        }
    }
    let is_table = schema.contains_key("$ref");
    let is_empty = |value: &Value| match value {
        Value::Object(table) => is_table || table.is_empty(),
        Value::Array(list) => list.is_empty(),
        _ => value.is_null() || value == "",
    };
    if schema.get("default").is_some_and(is_empty) {
        schema.shift_remove("default");
    }
    if let Some(Value::String(meaning)) = schema.get_mut("description") {
        *meaning = meaning.replace('\n', " ");
    }
}

#[test]
fn the_schemas_and_the_pages_of_keys_are_those_of_the_types() {
    let (definitions, docs) = (definitions(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs"));
    let files = SCHEMAS.iter().flat_map(|(kind, _)| {
        let (schema, page) = (editor::schema(&definitions, kind), page::of_format(&definitions, kind));
        [(format!("schemas/{kind}.json"), schema), (format!("formats/{kind}.md"), page)]
    });
    let mut stale = Vec::new();
    for (name, text) in files.chain([("formats/units.md".to_owned(), page::of_units())]) {
        if fs::read_to_string(docs.join(&name)).unwrap_or_default().replace("\r\n", "\n") == text {
            continue;
        }
        match std::env::var_os("SKIDPAD_UPDATE_DOCS") {
            Some(_) => fs::write(docs.join(&name), text).unwrap(),
            None => stale.push(name),
        }
    }
    assert!(stale.is_empty(), "{stale:?} in docs/ are stale; run this test with SKIDPAD_UPDATE_DOCS=1");
}

#[test]
fn every_kind_of_file_has_a_schema() {
    for kind in skidpad_spec::Kind::ALL {
        assert!(SCHEMAS.iter().any(|(name, _)| *name == kind.name()), "{kind:?}");
    }
}
