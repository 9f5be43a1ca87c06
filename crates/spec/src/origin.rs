//! Remembers which file or argument gave each part of a merged document, so that errors can point there.

use crate::Error;
use crate::tree::Path;
use std::sync::Arc;
use toml::de::{DeTable, DeValue};

#[derive(Clone, Debug)]
pub enum Source {
    File {
        name: String,
        text: Arc<str>,
    },
    /// A file in another format, with the TOML that it stands for. Lines of that would mislead.
    Converted {
        name: String,
        text: Arc<str>,
    },
    Set(String),
}

/// A source, laid over the document at `mount`.
#[derive(Clone, Debug)]
pub struct Origin {
    pub mount: Path,
    pub source: Source,
}

/// The origin that reaches deepest along a path, the latest among equals.
pub struct Found<'a> {
    source: &'a Source,
    depth: usize,
    offset: Option<usize>,
}

pub fn find<'a>(origins: &'a [Arc<Origin>], path: &[String]) -> Option<Found<'a>> {
    let reach = |origin: &'a Arc<Origin>| {
        let source = &origin.source;
        let inner = path.strip_prefix(origin.mount.as_slice())?;
        Some(match source {
            Source::Set(_) => Found { source, depth: path.len(), offset: None },
            Source::File { text, .. } | Source::Converted { text, .. } => {
                let (depth, offset) = descend(text, inner);
                Found { source, depth: origin.mount.len() + depth, offset }
            }
        })
    };
    let in_reach = origins.iter().filter_map(reach).max_by_key(|found| found.depth);
    // `--set a.b.c` makes the tables `a` and `a.b` too, where no file has them.
    let made_by_set = origins.iter().rev().find(|origin| origin.mount.starts_with(path));
    match (in_reach, made_by_set) {
        (Some(found), _) if found.depth == path.len() => Some(found),
        (_, Some(origin)) => Some(Found { source: &origin.source, depth: path.len(), offset: None }),
        (found, None) => found,
    }
}

/// How many steps of `path` the text has, and the byte offset of the last.
fn descend(text: &str, path: &[String]) -> (usize, Option<usize>) {
    let Ok(table) = DeTable::parse(text) else { return (0, None) };
    let root = DeValue::Table(table.into_inner());
    let (mut value, mut offset) = (&root, None);
    for (depth, step) in path.iter().enumerate() {
        let next = match value {
            DeValue::Table(table) => {
                table.iter().find(|(key, _)| key.get_ref() == step).map(|(key, value)| (key.span().start, value))
            }
            DeValue::Array(list) => list
                .iter()
                .find(|entry| entry.get_ref().get("name").and_then(|name| name.get_ref().as_str()) == Some(step))
                .or_else(|| list.get(step.parse::<usize>().ok()?))
                .map(|entry| (entry.span().start, entry)),
            _ => None,
        };
        let Some((start, next)) = next else { return (depth, offset) };
        (value, offset) = (next.get_ref(), Some(start));
    }
    (path.len(), offset)
}

impl Found<'_> {
    pub fn file(&self) -> Option<&str> {
        match self.source {
            Source::File { name, .. } | Source::Converted { name, .. } => Some(name),
            Source::Set(_) => None,
        }
    }

    pub fn error(&self, message: String) -> Error {
        match (self.source, self.offset) {
            (Source::Set(argument), _) => Error::in_file(format!("--set {argument}"), message),
            (Source::File { name, text }, Some(offset)) => Error::in_file(name, message).at_offset(text, offset),
            (Source::File { name, .. }, None) | (Source::Converted { name, .. }, _) => Error::in_file(name, message),
        }
    }
}
