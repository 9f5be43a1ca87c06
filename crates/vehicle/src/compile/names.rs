//! Names into indices, with errors that offer the nearest name.

use crate::description::Sum;
use skidpad_multibody::Term;
use skidpad_spec::{Document, Result, suggest};

/// No list of parts is longer, so that looking names up stays quick.
const MOST_PARTS: usize = 256;

pub struct Names {
    what: &'static str,
    names: Vec<String>,
}

pub fn at_most(most: usize, count: usize, list: &str, doc: &Document) -> Result<()> {
    if count > most {
        return Err(doc.error(list, format!("there are {count}; a vehicle may have at most {most}")));
    }
    Ok(())
}

impl Names {
    pub fn new(what: &'static str) -> Self {
        Self { what, names: Vec::new() }
    }

    /// The names in the list `what`, which must differ.
    pub fn unique<'a>(
        what: &'static str,
        names: impl ExactSizeIterator<Item = &'a String>,
        doc: &Document,
    ) -> Result<Self> {
        at_most(MOST_PARTS, names.len(), what, doc)?;
        let mut unique = Self::new(what);
        for (index, name) in names.enumerate() {
            if unique.insert(name) != index {
                return Err(
                    doc.error(&format!("{what}.{name}"), format!("a {what} of this name exists already; rename one"))
                );
            }
        }
        Ok(unique)
    }

    /// The name's index, which is a new one if the name is.
    pub fn insert(&mut self, name: &str) -> usize {
        self.names.iter().position(|known| known == name).unwrap_or_else(|| {
            self.names.push(name.to_owned());
            self.names.len() - 1
        })
    }

    pub fn all(&self) -> &[String] {
        &self.names
    }

    /// `key` is where the name was written.
    pub fn find(&self, name: &str, key: &str, doc: &Document) -> Result<usize> {
        let unknown = || doc.error(key, format!("there is no {} `{name}`; {}", self.what, suggest(name, &self.names)));
        self.names.iter().position(|known| known == name).ok_or_else(unknown)
    }

    pub fn terms(&self, sum: &Sum, key: &str, doc: &Document) -> Result<Vec<Term>> {
        if sum.is_empty() || sum.values().any(|ratio| !(1e-6..=1e6).contains(&ratio.abs())) {
            return Err(doc.error(
                key,
                "give coordinates with finite ratios other than zero, such as `{ left = 1, right = -1 }`",
            ));
        }
        sum.iter().map(|(name, &ratio)| Ok(Term { coordinate: self.find(name, key, doc)?, ratio })).collect()
    }
}
