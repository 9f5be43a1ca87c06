//! A format's JSON Schema, as an editor wants it: whole in one file.

use crate::Definitions;
use serde_json::{Value, json};
use skidpad_spec::schema::schemars::transform::{RecursiveTransform, Transform};
use skidpad_spec::schema::{Schema, referent};
use std::collections::BTreeMap;

pub fn schema(definitions: &Definitions, kind: &str) -> String {
    let mut used = BTreeMap::new();
    gather(definitions, &definitions[kind], &mut used);
    let mut whole = json!({ "$schema": "http://json-schema.org/draft-07/schema#", "title": format!("Skidpad {kind}") });
    whole.as_object_mut().unwrap().extend(definitions[kind].as_object().unwrap().clone());
    whole["definitions"] = json!(used);
    let mut whole = Schema::try_from(whole).unwrap();
    RecursiveTransform(require_nothing).transform(&mut whole);
    lines(whole.as_value(), 0) + "\n"
}

/// The definitions that `schema` leads to.
fn gather<'a>(definitions: &'a Definitions, schema: &'a Value, used: &mut BTreeMap<&'a str, &'a Value>) {
    if let Some(name) = referent(schema)
        && used.insert(name, &definitions[name]).is_none()
    {
        gather(definitions, &definitions[name], used);
    }
    let (entries, values) =
        (schema.as_array().into_iter().flatten(), schema.as_object().into_iter().flat_map(|it| it.values()));
    entries.chain(values).for_each(|inner| gather(definitions, inner, used));
}

/// A `base` may give any key, and a schema cannot look into it.
fn require_nothing(schema: &mut Schema) {
    if let Some(schema) = schema.as_object_mut() {
        schema.shift_remove("required");
    }
}

/// JSON with a line for each key of a format, so that a change to one is a short diff.
fn lines(value: &Value, depth: usize) -> String {
    let (compact, indent) = (value.to_string(), "  ".repeat(depth));
    let has_keys = compact.contains("\"properties\":");
    let (open, entries, close) = match value {
        Value::Object(table)
            if has_keys || table.values().all(|it| it.is_object() || it.is_boolean()) && !table.is_empty() =>
        {
            (
                '{',
                Vec::from_iter(table.iter().map(|(key, inner)| format!("{}: {}", json!(key), lines(inner, depth + 1)))),
                '}',
            )
        }
        Value::Array(list) if has_keys => ('[', Vec::from_iter(list.iter().map(|inner| lines(inner, depth + 1))), ']'),
        _ => return compact,
    };
    format!("{open}\n{indent}  {}\n{indent}{close}", entries.join(&format!(",\n{indent}  ")))
}
