//! What specs describe themselves with, for JSON Schemas and the manual. `skidpad-formats` puts those together.
//!
//! A type that is read by `derive(Deserialize)` takes [`keys`]. One that has a reader of its own takes
//! [`form!`](crate::form). A `title` is what the manual prints as the value's form.

mod quantity;

pub use quantity::*;
pub use schemars::{self, JsonSchema, Schema, SchemaGenerator, json_schema};
pub use skidpad_spec_derive::keys;

use crate::{FORMAT_VERSION, Kind};
use serde_json::{Map, Value, json};

const DEFINITIONS: &str = "#/definitions/";

/// Gives a type the schema that an expression makes, under a name.
#[macro_export]
macro_rules! form {
    ($type:ty, $name:expr, |$generator:pat_param| $schema:expr) => {
        impl $crate::schema::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                $name.into()
            }

            fn json_schema($generator: &mut $crate::schema::SchemaGenerator) -> $crate::schema::Schema {
                $schema
            }
        }
    };
}

macro_rules! references {
    ($($kind:ident)*) => {$(
        /// A key that names one of this kind, or holds it as a table.
        pub enum $kind {}

        form!($kind, concat!(stringify!($kind), "Reference"), |_| {
            either([json_schema!({ "type": "string", "title": "name or file" }), reference(Kind::$kind.name())])
        });
    )*};
}
references!(Vehicle Look Tire Prop World);

pub fn reference(name: &str) -> Schema {
    Schema::new_ref(format!("{DEFINITIONS}{name}"))
}

/// The name of the definition that `schema` stands for.
pub fn referent(schema: &Value) -> Option<&str> {
    schema["$ref"].as_str()?.strip_prefix(DEFINITIONS)
}

pub fn either(choices: impl IntoIterator<Item = Schema>) -> Schema {
    json_schema!({ "anyOf": Vec::from_iter(choices) })
}

/// A table with these keys and no others.
pub fn table<K: Into<String>>(keys: impl IntoIterator<Item = (K, Schema)>) -> Schema {
    let keys = Map::from_iter(keys.into_iter().map(|(key, schema)| (key.into(), schema.to_value())));
    json_schema!({ "type": "object", "properties": keys, "additionalProperties": false })
}

/// A table whose `kind` decides which keys it has besides the `common` ones.
pub fn by_kind(mut common: Schema, kinds: impl IntoIterator<Item = (&'static str, Schema)>) -> Schema {
    let shared = Vec::from_iter(keys_of(common.as_value()).map(|(key, _)| key.clone()));
    let complete = |(kind, own): (&str, Schema)| {
        let mut own = own.to_value();
        shared.iter().for_each(|key| own["properties"][key] = true.into());
        own["properties"]["kind"] = json!({ "const": kind });
        own
    };
    common.remove("additionalProperties");
    common.insert("anyOf".to_owned(), kinds.into_iter().map(complete).collect());
    common
}

pub fn keys_of(table: &Value) -> impl Iterator<Item = (&String, &Value)> {
    table["properties"].as_object().into_iter().flatten()
}

/// Defines the format of `kind`: `T`, after the keys that every file has.
pub fn define<T: JsonSchema>(generator: &mut SchemaGenerator, kind: Kind) {
    let mut format = T::json_schema(generator).to_value();
    let mut keys = header(kind.name());
    keys["base"] = json!({
        "type": "string",
        "title": "name or file",
        "description": "Another of its kind to start from. This file's keys are laid over that one's.",
    });
    keys_of(&format).for_each(|(key, schema)| keys[key] = schema.clone());
    format["properties"] = keys;
    generator.definitions_mut().insert(kind.name().to_owned(), format);
}

/// The keys by which a file says what it is.
pub fn header(kind: &str) -> Value {
    json!({
        "kind": { "const": kind, "description": "What the file is." },
        "version": { "const": FORMAT_VERSION, "description": "Of its format." },
    })
}

/// The table that `path` leads to in a format that is defined already, through any lists on the way.
pub fn table_at<'a>(generator: &'a mut SchemaGenerator, kind: Kind, path: &[&str]) -> &'a mut Value {
    let definitions = generator.definitions_mut();
    let name = path.iter().fold(kind.name().to_owned(), |name, key| {
        let schema = &definitions[&name]["properties"][key];
        let inner = [schema, &schema["items"], &schema["anyOf"][0]].into_iter().find_map(referent);
        inner.unwrap_or_else(|| panic!("`{key}` is no table of a {}", kind.name())).to_owned()
    });
    &mut definitions[&name]
}

/// Adds the keys of `T` to a table of a format, where a crate reads them that lies above the table's own.
pub fn add_keys<T: JsonSchema>(generator: &mut SchemaGenerator, kind: Kind, path: &[&str]) {
    let more = T::json_schema(generator).to_value();
    let table = table_at(generator, kind, path);
    keys_of(&more).for_each(|(key, schema)| table["properties"][key] = schema.clone());
}
