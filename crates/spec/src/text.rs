//! Words for people: the built-in English under `text/en/`, and a translation laid over it.

use crate::{Document, Error, Files, Result};
use std::collections::BTreeMap;
use std::fmt::Display;
use toml::{Table, Value};

const FOLDER: &str = "text/en/";
/// The table in which a translation pairs the sentences of scenarios with its own.
const LESSONS: &str = "lessons";

/// By dotted key, whose first part is the stem of a built-in file.
#[derive(Clone, Debug, Default)]
pub struct Text {
    english: BTreeMap<String, String>,
    translation: BTreeMap<String, String>,
    warnings: Vec<String>,
}

impl Text {
    /// English, with the translation in the file `name` if there is one.
    pub fn load(files: &Files, name: Option<&str>) -> Result<Self> {
        let mut text = Self::default();
        flatten("", &english(files)?.into(), &mut text.english);
        let Some(name) = name else { return Ok(text) };
        let document = Document::open_text(files, name)?;
        flatten("", document.value(), &mut text.translation);
        for (key, words) in &text.translation {
            let original = match key.split_once('.') {
                Some((LESSONS, sentence)) => Some(sentence),
                _ => text.english.get(key).map(String::as_str),
            };
            // Later releases may drop a key, and the file must still open.
            let Some(original) = original else {
                text.warnings.push(format!("{name}: `{key}` is not used"));
                continue;
            };
            if let Some(wrong) = placeholders(words).find(|it| !placeholders(original).any(|known| known == *it)) {
                text.warnings.push(format!("{name}: `{key}` has `{{{wrong}}}`, which the English has not"));
            }
        }
        Ok(text)
    }

    /// A translation file to start from, which holds every built-in word and these sentences of scenarios.
    pub fn template(files: &Files, sentences: impl IntoIterator<Item = String>) -> Result<String> {
        let mut table = Table::from_iter([("kind".into(), "text".into()), ("version".into(), 1.into())]);
        table.extend(english(files)?);
        let lessons = sentences.into_iter().map(|sentence| (sentence.clone(), Value::from(sentence)));
        table.insert(LESSONS.into(), Table::from_iter(lessons).into());
        Ok(table.to_string())
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.translation.get(key).or_else(|| self.english.get(key)).map(String::as_str)
    }

    /// The words at `key`, with each `{name}` replaced by its value. What a value holds is not looked at again.
    pub fn say(&self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        debug_assert!(self.english.is_empty() || self.get(key).is_some(), "there is no text at `{key}`");
        fill(self.get(key).unwrap_or(key), |name| Some(values.iter().find(|(known, _)| *known == name)?.1.to_string()))
    }

    /// A sentence from a scenario, translated if it can be.
    pub fn translate(&self, sentence: &str) -> String {
        self.translation.get(&format!("{LESSONS}.{sentence}")).map_or(sentence, String::as_str).to_owned()
    }

    pub fn translation(&self) -> &BTreeMap<String, String> {
        &self.translation
    }

    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

/// `words`, with each `{name}` for which `value` has something replaced by that.
pub fn fill(words: &str, value: impl Fn(&str) -> Option<String>) -> String {
    let mut parts = words.split('{');
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |filled, part| match part.split_once('}').and_then(|(name, rest)| Some((value(name)?, rest))) {
        Some((value, rest)) => filled + &value + rest,
        None => filled + "{" + part,
    })
}

fn placeholders(words: &str) -> impl Iterator<Item = &str> {
    words.split('{').skip(1).filter_map(|part| Some(part.split_once('}')?.0))
}

fn english(files: &Files) -> Result<Table> {
    let read = |(stem, name): (String, String)| {
        let table: Table = files.text(&name)?.parse().map_err(|error| Error::in_file(&name, format!("{error}")))?;
        Ok((stem, table.into()))
    };
    files.builtins_in(FOLDER).map(read).collect()
}

fn flatten(key: &str, value: &Value, into: &mut BTreeMap<String, String>) {
    let inner = |step: &str| if key.is_empty() { step.to_owned() } else { format!("{key}.{step}") };
    match value {
        Value::Table(table) => table.iter().for_each(|(step, value)| flatten(&inner(step), value, into)),
        Value::Array(list) => list.iter().enumerate().for_each(|(i, it)| flatten(&inner(&i.to_string()), it, into)),
        Value::String(words) => drop(into.insert(key.to_owned(), words.clone())),
        other => drop(into.insert(key.to_owned(), other.to_string())),
    }
}
