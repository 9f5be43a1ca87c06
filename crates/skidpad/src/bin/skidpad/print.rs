//! Output that survives a closed pipe, which `println!` does not.

use std::io::{self, ErrorKind, Write};

use serde_json::Value;
use skidpad_host::{Error, Result};

/// Writes a result. A reader that has seen enough, such as `head`, is no failure.
pub fn result(text: &str) -> Result<()> {
    match writeln!(io::stdout(), "{}", printable(text.trim_end())) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::Failure(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn note(text: &str) {
    _ = writeln!(io::stderr(), "{}", printable(text));
}

pub fn warnings(warnings: impl IntoIterator<Item = impl std::fmt::Display>) {
    warnings.into_iter().for_each(|warning| note(&format!("warning: {warning}")));
}

/// Messages quote users' files, whose control characters must not reach a terminal.
fn printable(text: &str) -> String {
    text.replace("\r\n", "\n").replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "?")
}

/// Names and values as aligned, indented lines, each after a line break.
pub fn table<'a>(rows: impl IntoIterator<Item = (&'a String, &'a Value)>) -> String {
    let rows: Vec<_> = rows.into_iter().collect();
    let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let lines = |value: &Value| match value.as_array().filter(|items| items.iter().any(|it| it.get("name").is_some())) {
        Some(items) => items.iter().map(named).collect::<Vec<_>>().join(&format!("\n  {:width$}  ", "")),
        None => plain(value),
    };
    rows.iter().map(|(name, value)| format!("\n  {name:width$}  {}", lines(value))).collect()
}

/// One line about something that has a name.
fn named(item: &Value) -> String {
    let facts = item.as_object().into_iter().flatten().filter(|(key, _)| *key != "name");
    let facts = Vec::from_iter(facts.map(|(key, value)| format!("{key} {}", plain(value))));
    format!("{}: {}", plain(&item["name"]), facts.join("; "))
}

/// A value as people read it: no quotes, and numbers to three decimals unless they are tiny.
pub fn plain(value: &Value) -> String {
    match value {
        Value::Null => "none".into(),
        Value::String(text) => text.clone(),
        Value::Number(number) => match number.as_f64().unwrap_or_default() {
            tiny if tiny != 0.0 && tiny.abs() < 0.01 => format!("{tiny:.2e}"),
            number => format!("{number:.3}").trim_end_matches('0').trim_end_matches('.').into(),
        },
        Value::Array(items) if items.is_empty() => "none".into(),
        Value::Array(items) => {
            let separator = if items.iter().any(|item| item.is_array() || item.is_object()) { "; " } else { ", " };
            items.iter().map(plain).collect::<Vec<_>>().join(separator)
        }
        Value::Object(entries) => {
            entries.iter().map(|(name, value)| format!("{name} {}", plain(value))).collect::<Vec<_>>().join(", ")
        }
        Value::Bool(flag) => flag.to_string(),
    }
}
