//! A format's page in the manual: a section for each table, and a row for each key.

use crate::Definitions;
use serde_json::Value;
use skidpad_formats::SCHEMAS;
use skidpad_spec::schema::{keys_of, referent};
use std::collections::BTreeMap;

const NOTICE: &str = "<!-- Written from the specs' types by `SKIDPAD_UPDATE_DOCS=1 cargo test -p skidpad-formats`. -->";

/// A section lists no more of the paths that lead to it.
const MOST_PATHS: usize = 12;

pub fn of_units() -> String {
    let row = |dimension: &skidpad_spec::unit::Dimension| {
        let mut units =
            dimension.units.iter().map(|(unit, _)| if unit.is_empty() { String::new() } else { format!("`{unit}`") });
        let si = units.next().unwrap();
        format!("| {} | {si} | {} |\n", dimension.name.replace('_', " "), Vec::from_iter(units).join(", "))
    };
    let rows = String::from_iter(skidpad_spec::schema::DIMENSIONS.iter().map(row));
    let rule = "A bare number is SI. Text may carry a unit, as in `\"80 km/h\"`; its case and spacing do not matter.";
    format!("{NOTICE}\n# Units\n\n{rule}\n\n| Quantity | SI | Also |\n|---|---|---|\n{rows}")
}

pub fn of_format(definitions: &Definitions, kind: &str) -> String {
    let mut page = Page { definitions, tables: Vec::new(), paths: BTreeMap::new() };
    // The first pass finds every path to each table.
    page.write(&mut String::new(), "", &definitions[kind]);
    page.tables.clear();
    let mut text = format!("{NOTICE}\n# Keys of a {kind}\n\n");
    text += &format!("[How to read this page](README.md#the-pages-of-keys) · [JSON Schema](../schemas/{kind}.json)\n");
    page.write(&mut text, "", &definitions[kind]);
    text
}

struct Page<'a> {
    definitions: &'a Definitions,
    /// Each under the path by which it was first reached.
    tables: Vec<(String, &'a Value)>,
    /// Each further path to a table, and the first.
    paths: BTreeMap<String, String>,
}

impl<'a> Page<'a> {
    /// One table, then its kinds, then the tables that it is the first to lead to.
    fn write(&mut self, text: &mut String, path: &str, table: &'a Value) {
        let first = self.tables.len();
        if let Some(about) = table["description"].as_str().filter(|_| !path.is_empty()) {
            *text += &format!("\n{about}\n");
        }
        *text += &self.rows(path, table);
        for of_kind in table["anyOf"].as_array().into_iter().flatten() {
            *text += &format!("\n### `{path}`: {}\n", of_kind["properties"]["kind"]["const"].as_str().unwrap());
            *text += &self.rows(path, of_kind);
        }
        for index in first..self.tables.len() {
            let (path, inner) = self.tables[index].clone();
            *text += &format!("\n## `{path}`\n");
            let others = Vec::from_iter(self.paths.iter().filter(|it| *it.1 == path).map(|it| format!("`{}`", it.0)));
            if (1..=MOST_PATHS).contains(&others.len()) {
                *text += &format!("\nAlso {}.\n", others.join(", "));
            }
            self.write(text, &path, inner);
        }
    }

    fn rows(&mut self, path: &str, table: &'a Value) -> String {
        let mut rows = Vec::new();
        // A kind's table lets the common keys through, and repeats its kind.
        let is_repeated = |key: &str, schema: &Value| {
            schema.is_boolean() || key == "kind" && !path.is_empty() && schema["const"].is_string()
        };
        for (key, schema) in keys_of(table).filter(|(key, schema)| !is_repeated(key, schema)) {
            let form = self.form(format!("{path}.{key}").trim_start_matches('.'), schema);
            let is_required = table["required"].as_array().is_some_and(|all| all.contains(&key.as_str().into()));
            let default =
                if is_required { "Required".to_owned() } else { schema.get("default").map_or_else(String::new, shown) };
            rows.push((
                format!("`{key}`"),
                format!("{form} | {default} | {}", self.meaning(schema).replace('|', "\\|")),
            ));
        }
        let row = |alike: &[(String, String)]| {
            format!("| {} | {} |\n", Vec::from_iter(alike.iter().map(|(key, _)| key.as_str())).join(", "), alike[0].1)
        };
        match String::from_iter(rows.chunk_by(|a, b| a.1 == b.1).map(row)) {
            rows if rows.is_empty() => "\nIt has no keys of its own.\n".to_owned(),
            rows => format!("\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n{rows}"),
        }
    }

    fn resolved(&self, schema: &'a Value) -> &'a Value {
        referent(schema).map_or(schema, |name| &self.definitions[name])
    }

    /// The key's own description, and those of the words that it takes.
    fn meaning(&self, schema: &'a Value) -> String {
        let words = self.resolved(schema)["oneOf"].as_array().into_iter().flatten();
        let words =
            words.filter_map(|it| Some(format!("`{}`: {}", it["const"].as_str()?, it["description"].as_str()?)));
        Vec::from_iter(schema["description"].as_str().map(str::to_owned).into_iter().chain(words)).join(" ")
    }

    /// What may be written at `path`, in words.
    fn form(&mut self, path: &str, schema: &'a Value) -> String {
        if let Some((kind, _)) = SCHEMAS.iter().find(|(kind, _)| referent(schema) == Some(kind)) {
            return format!("[{kind}]({kind}.md)");
        }
        let schema = self.resolved(schema);
        if let Some(title) = schema["title"].as_str() {
            return title.to_owned();
        }
        if schema.get("properties").is_some() || schema["additionalProperties"] == false {
            return self.link(path, schema);
        }
        if let Some(word) = schema.get("const") {
            return shown(word);
        }
        if let Some(words) = schema["enum"].as_array() {
            return Vec::from_iter(words.iter().map(shown)).join(", ");
        }
        for (key, between) in [("oneOf", ", "), ("anyOf", " or ")] {
            if let Some(choices) = schema[key].as_array() {
                return Vec::from_iter(choices.iter().map(|choice| self.form(path, choice))).join(between);
            }
        }
        match (schema["type"].as_str(), &schema["maxItems"]) {
            (Some("array"), Value::Null) => format!("list of {}", self.form(path, &schema["items"])),
            (Some("array"), count) => format!("{count} × {}", self.form(path, &schema["items"])),
            (Some("object"), _) => {
                format!("by name: {}", self.form(&format!("{path}.NAME"), &schema["additionalProperties"]))
            }
            (Some("string"), _) => "text".to_owned(),
            (Some("boolean"), _) => "switch".to_owned(),
            (Some(number @ ("number" | "integer")), _) => number.to_owned(),
            _ => panic!("`{path}` has no form; give it one with `schemars(with)`"),
        }
    }

    fn link(&mut self, path: &str, table: &'a Value) -> String {
        let known = self.tables.iter().position(|(_, known)| std::ptr::eq(*known, table));
        let index = known.unwrap_or_else(|| {
            self.tables.push((path.to_owned(), table));
            self.tables.len() - 1
        });
        if self.tables[index].0 != path {
            self.paths.insert(path.to_owned(), self.tables[index].0.clone());
        }
        format!("[table](#{})", self.tables[index].0.replace('.', "").to_lowercase())
    }
}

fn shown(value: &Value) -> String {
    match value {
        Value::Number(number) => format!("{:.3e}", number.as_f64().unwrap()).parse::<f64>().unwrap().to_string(),
        Value::Array(list) => format!("[{}]", Vec::from_iter(list.iter().map(shown)).join(", ")),
        Value::Object(table) => {
            Vec::from_iter(table.iter().map(|(key, it)| format!("`{key}` {}", shown(it)))).join(", ")
        }
        Value::String(word) => format!("`{word}`"),
        other => format!("`{other}`"),
    }
}
