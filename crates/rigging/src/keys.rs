//! Reads single keys of a document, and writes values for it. Serde's derives would weigh more in the browser.

use glam::DVec3;
use skidpad_spec::unit::{Dimension, Quantities, Sign};
use skidpad_spec::{Document, Error, Result, suggest};
use toml::Value;

/// A value, and the dotted key at which its document has it.
#[derive(Clone)]
pub struct At<'a> {
    pub doc: &'a Document,
    pub key: String,
    pub value: &'a Value,
}

impl<'a> At<'a> {
    pub fn root(doc: &'a Document) -> Self {
        Self { doc, key: String::new(), value: doc.value() }
    }

    pub fn get(&self, key: &str) -> Option<Self> {
        Some(Self { doc: self.doc, key: format!("{}.{key}", self.key), value: self.value.get(key)? })
    }

    pub fn has(&self, key: &str) -> bool {
        self.value.get(key).is_some()
    }

    /// The entries of the list at `key`. Anything else there is its only entry.
    pub fn list(&self, key: &str) -> Vec<Self> {
        let Some(list) = self.get(key) else { return Vec::new() };
        let Some(entries) = list.value.as_array() else { return vec![list] };
        let entry = |(index, value)| Self { doc: self.doc, key: format!("{}.{index}", list.key), value };
        entries.iter().enumerate().map(entry).collect()
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        self.doc.error(&self.key, message)
    }

    /// The text at `key`, or none. The vehicle's own reader refuses anything else there.
    pub fn name(&self, key: &str) -> &'a str {
        self.value.get(key).and_then(Value::as_str).unwrap_or_default()
    }

    pub fn text(&self) -> Result<&'a str> {
        self.value.as_str().ok_or_else(|| self.error("write text, in quotes"))
    }

    pub fn switch(&self, key: &str) -> Result<bool> {
        self.get(key).map_or(Ok(false), |at| at.value.as_bool().ok_or_else(|| at.error("write `true` or `false`")))
    }

    /// Which of `words` stands at `key`.
    pub fn choice(&self, key: &str, words: &[&str]) -> Result<Option<usize>> {
        let Some(at) = self.get(key) else { return Ok(None) };
        let word = at.text()?;
        let unknown = || at.error(format!("`{word}` is not known here; {}", suggest(word, words)));
        words.iter().position(|known| *known == word).map(Some).ok_or_else(unknown)
    }

    pub fn quantity<T: Quantities>(&self, key: &str, dimension: &Dimension, sign: Sign) -> Result<Option<T>> {
        self.get(key).map(|at| T::read(at.value, dimension, sign).map_err(|why| at.error(why))).transpose()
    }

    /// Refuses anything but a table with some of these keys.
    pub fn only(&self, known: &[&str]) -> Result<()> {
        let table = self.value.as_table().ok_or_else(|| self.error("write a table of keys"))?;
        match table.keys().find(|key| !known.contains(&key.as_str())) {
            Some(key) => {
                Err(self.doc.error(&format!("{}.{key}", self.key), format!("unknown key; {}", suggest(key, known))))
            }
            None => Ok(()),
        }
    }
}

pub fn vector(vector: DVec3) -> Value {
    Value::Array(vector.to_array().map(Value::Float).into())
}

/// To a nanometer or the like, without the noise of rounding.
pub fn shown(vector: DVec3) -> [f64; 3] {
    ((vector * 1e9).round() / 1e9 + 0.0).to_array()
}

pub fn table<const N: usize>(entries: [(&str, Value); N]) -> Value {
    let mut table = Value::Table(toml::Table::new());
    entries.into_iter().for_each(|(key, value)| put(&mut table, key, value));
    table
}

pub fn put(table: &mut Value, key: &str, value: Value) {
    table.as_table_mut().map(|table| table.insert(key.to_owned(), value));
}

pub fn remove(table: &mut Value, key: &str) {
    table.as_table_mut().map(|table| table.remove(key));
}

/// Adds to the list at `key`, which it makes if there is none.
pub fn push(table: &mut Value, key: &str, entry: Value) {
    match table.get_mut(key) {
        Some(list) => drop(list.as_array_mut().map(|list| list.push(entry))),
        None => put(table, key, Value::Array(vec![entry])),
    }
}

/// Names for a message, the first few if there are many.
pub fn listed<S: AsRef<str>>(names: &[S]) -> String {
    const MOST: usize = 40;
    let shown = Vec::from_iter(names.iter().take(MOST).map(|name| format!("`{:.80}`", name.as_ref()))).join(", ");
    if names.len() > MOST { format!("{shown} and {} more", names.len() - MOST) } else { shown }
}
