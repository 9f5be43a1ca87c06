//! The error for bad input.

use serde::{Serialize, Serializer};
use std::fmt;
use std::ops::Deref;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What is wrong with a user's input, and where.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Details {
    /// A file's name, or the `--set` argument that gave the value.
    pub file: Option<String>,
    /// Counted from 1.
    pub line: Option<u32>,
    /// In characters, counted from 1.
    pub column: Option<u32>,
    pub key: Option<String>,
    /// The cause and the remedy.
    pub message: String,
    /// The text of the line at fault.
    pub excerpt: Option<String>,
    /// A file that the host has not supplied yet.
    pub needs: Option<String>,
}

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), ..Details::default() }))
    }

    pub fn in_file(file: impl Into<String>, message: impl Into<String>) -> Self {
        let mut error = Self::new(message);
        error.0.file = Some(file.into());
        error
    }

    pub fn at_line(mut self, line: usize) -> Self {
        self.0.line = u32::try_from(line).ok();
        self
    }

    pub fn at_key(mut self, key: impl Into<String>) -> Self {
        self.0.key = Some(key.into()).filter(|key| !key.is_empty());
        self
    }

    /// Places the error at a byte offset into the file's text.
    pub fn at_offset(mut self, text: &str, offset: usize) -> Self {
        const EXCERPT_LENGTH: usize = 120;
        let before = text.get(..offset).unwrap_or(text);
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[line_start..].lines().next().unwrap_or("").trim();
        self.0.column = u32::try_from(before[line_start..].chars().count() + 1).ok();
        self.0.excerpt = Some(line.chars().filter(|c| !c.is_control()).take(EXCERPT_LENGTH).collect());
        self.at_line(before.matches('\n').count() + 1)
    }

    pub(crate) fn needing(mut self, name: &str) -> Self {
        self.0.needs = Some(name.to_owned());
        self
    }

    /// The file that the host should add to [`crate::Files`] before it tries again.
    pub fn needs(&self) -> Option<&str> {
        self.0.needs.as_deref()
    }
}

impl Deref for Error {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(out, "{file}")?;
            for number in [self.line, self.column].into_iter().flatten() {
                write!(out, ":{number}")?;
            }
            write!(out, ": ")?;
        }
        if let Some(key) = &self.key {
            write!(out, "{key}: ")?;
        }
        write!(out, "{}", self.message)?;
        match self.excerpt.as_deref() {
            None | Some("") => Ok(()),
            Some(excerpt) => write!(out, "\n    {excerpt}"),
        }
    }
}

impl std::error::Error for Error {}

/// A remedy for a name that is not among `known`: the nearest one, or else the whole list.
pub fn suggest<S: AsRef<str>>(wrong: &str, known: impl IntoIterator<Item = S>) -> String {
    const MOST_LISTED: usize = 40;
    let known: Vec<S> = known.into_iter().collect();
    let wrong: String = wrong.to_lowercase().chars().take(100).collect();
    let likeness = |name: &S| strsim::normalized_damerau_levenshtein(&wrong, &name.as_ref().to_lowercase());
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        None => "there are none".to_owned(),
        Some(best) if likeness(best) >= 0.6 => format!("did you mean `{}`?", best.as_ref()),
        Some(_) => {
            let names: Vec<String> =
                known.iter().take(MOST_LISTED).map(|name| format!("`{}`", name.as_ref())).collect();
            format!("use one of {}", names.join(", "))
        }
    }
}
