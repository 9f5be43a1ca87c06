//! Parses TOML, and names the habit behind a mistake in it.

use crate::{Error, Result};
use toml::Table;

/// TOML takes a backslash between double quotes for the start of an escape.
pub(crate) const BACKSLASH: &str = "write a path with `/`, or between 'single quotes', where a `\\` stands for itself";

/// Reads `text` as if it were the file `name`.
pub fn parse_toml(name: &str, text: &str) -> Result<Table> {
    text.parse().map_err(|error: toml::de::Error| {
        let (offset, cause) = (error.span().map_or(0, |span| span.start), error.message().trim());
        Error::in_file(name, format!("not valid TOML: {cause}; {}", remedy(text, offset, cause)))
            .at_offset(text, offset)
    })
}

fn remedy(text: &str, offset: usize, cause: &str) -> &'static str {
    let (before, after) = text.split_at_checked(offset).unwrap_or((text, ""));
    let start = before.rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    let line = line.split(" #").next().unwrap_or_default();
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    let is_number = |part: &str| part.parse::<f64>().is_ok();
    if cause.contains("duplicate") {
        "give each key and each [table] once"
    } else if cause.contains("recurs") {
        "it nests too deeply"
    } else if line.trim_end().contains('\r') {
        "its lines end as on the classic Mac OS; save it with Windows or Unix line ends"
    } else if line.starts_with("```") {
        "remove the lines with ```, which are no part of the file"
    } else if before[start..].contains('\\') && value.contains('"') {
        BACKSLASH
    } else if value.starts_with(['“', '”', '„', '‘', '’']) || value.ends_with(['“', '”', '‘', '’']) {
        "a word processor has curled the quotes; type them again as \" in a text editor"
    } else if line.contains(['\u{a0}', '\u{202f}', '\u{200b}', '\u{feff}']) {
        "this line holds a no-break or invisible space; type its spaces again"
    } else if value.split_once(',').is_some_and(|(whole, rest)| is_number(whole) && is_number(rest)) {
        "write decimals with a point, and no thousands separator"
    } else if after.trim().is_empty() {
        "the file may be cut off"
    } else {
        "text and quantities with units need \"quotes\""
    }
}
