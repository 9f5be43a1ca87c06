//! A TOML tree, merged from files and `--set` arguments, that can still say where each value came from.

use crate::origin::{self, Origin, Source};
use crate::reader::Reader;
use crate::syntax::{BACKSLASH, parse_toml};
use crate::tree::{self, Path};
use crate::{Error, Files, Kind, Limit, Result, suggest};
use serde::de::DeserializeOwned;
use std::collections::BTreeSet;
use std::sync::Arc;
use toml::{Table, Value};

/// The version of the TOML formats that this build writes. A file that states none is version 1.
pub const FORMAT_VERSION: i64 = 1;
const MOST_BASES: usize = 16;

#[derive(Clone, Debug)]
pub struct Document {
    root: Value,
    /// Where this section sits in the whole document, to which the origins refer.
    prefix: Path,
    origins: Vec<Arc<Origin>>,
}

impl Document {
    /// Reads the file `name`, laid over its `base` if it has one.
    pub fn open(files: &Files, kind: Kind, name: &str) -> Result<Self> {
        Self::read(files, name)?.resolve(files, kind, 0)
    }

    /// Finds a built-in name or a path, and reads it.
    pub fn find(files: &Files, kind: Kind, reference: &str) -> Result<Self> {
        Self::open(files, kind, &files.locate(kind, reference, None)?)
    }

    /// Reads `text` as if it were the file `name`.
    pub fn from_text(files: &Files, kind: Kind, name: &str, text: &str) -> Result<Self> {
        Self::parse_text(name, text)?.resolve(files, kind, 0)
    }

    /// A tree that the program made.
    pub fn of_table(table: Table) -> Self {
        Self { root: table.into(), prefix: Path::new(), origins: Vec::new() }
    }

    /// The same document with a tree that the program worked out from its own. Errors still point to the files.
    pub fn with_tree(&self, root: Value) -> Self {
        Self { root, prefix: self.prefix.clone(), origins: self.origins.clone() }
    }

    /// What the file says that it is, if it does.
    pub fn kind_of(files: &Files, name: &str) -> Result<Option<Kind>> {
        Self::read(files, name)?.stated_kind()
    }

    /// Whether the file says that it is a translation, which is no [`Kind`] since none is built in.
    pub fn is_text(files: &Files, name: &str) -> Result<bool> {
        Ok(Self::read(files, name)?.get("kind").and_then(Value::as_str) == Some("text"))
    }

    pub(crate) fn open_text(files: &Files, name: &str) -> Result<Self> {
        let mut document = Self::read(files, name)?;
        if document.get("kind").is_some_and(|kind| kind.as_str() != Some("text")) {
            return Err(document.error("kind", "this is no translation; `skidpad show text` prints one to start from"));
        }
        document.check_version()?;
        document.strip();
        Ok(document)
    }

    fn read(files: &Files, name: &str) -> Result<Self> {
        if let Some(text) = files.converter.map_or(Ok(None), |convert| convert(files, name))? {
            let source = Source::Converted { name: name.to_owned(), text: text.as_str().into() };
            return Ok(Self {
                origins: vec![Origin { mount: Path::new(), source }.into()],
                ..Self::parse_text(name, &text)?
            });
        }
        Self::parse_text(name, &files.text_within(name, Limit::TOML)?).map_err(|error| match Limit::of(name) {
            Limit::TIRE => Error::in_file(name, "this is a tire; put it on a vehicle with `--set vehicle.tire=FILE`"),
            Limit::TABLE => {
                Error::in_file(name, "this is a table; give it as `--inputs FILE`, or to `skidpad compare`")
            }
            _ => error,
        })
    }

    fn parse_text(name: &str, text: &str) -> Result<Self> {
        let table = parse_toml(name, text)?;
        let source = Source::File { name: name.to_owned(), text: text.into() };
        Ok(Self {
            root: table.into(),
            prefix: Path::new(),
            origins: vec![Origin { mount: Path::new(), source }.into()],
        })
    }

    fn stated_kind(&self) -> Result<Option<Kind>> {
        let Some(stated) = self.get("kind") else { return Ok(None) };
        let word = stated.as_str().unwrap_or_default();
        let kind = Kind::ALL.into_iter().find(|kind| kind.name() == word).map(Some);
        kind.ok_or_else(|| self.error("kind", format!("unknown kind; {}", suggest(word, Kind::ALL.map(Kind::name)))))
    }

    fn check_version(&self) -> Result<()> {
        match self.get("version").map(Value::as_integer) {
            None | Some(Some(FORMAT_VERSION)) => {}
            Some(Some(newer)) if newer > FORMAT_VERSION => {
                let message =
                    format!("this file has format {newer} and this Skidpad reads {FORMAT_VERSION}; update Skidpad");
                return Err(self.error("version", message));
            }
            Some(_) => return Err(self.error("version", format!("write `version = {FORMAT_VERSION}`"))),
        }
        Ok(())
    }

    fn strip(&mut self) {
        if let Some(table) = self.root.as_table_mut() {
            table.retain(|key, _| !matches!(key, "kind" | "version" | "base"));
        }
    }

    /// Checks and strips `kind` and `version`, and follows `base`.
    fn resolve(mut self, files: &Files, kind: Kind, depth: usize) -> Result<Self> {
        if let Some(stated) = self.stated_kind()?.filter(|&stated| stated != kind) {
            return Err(self.error("kind", format!("this is a {}, where a {} is wanted", stated.name(), kind.name())));
        }
        self.check_version()?;
        let base = self.get("base").map(|_| self.locate(files, kind, "base")).transpose()?;
        self.strip();
        let Some(base) = base else { return Ok(self) };
        if depth == MOST_BASES {
            return Err(self.error("base", "these files name each other as `base` in a circle; remove one `base`"));
        }
        let mut merged = Self::read(files, &base)?.resolve(files, kind, depth + 1)?.mounted_at(&self.prefix);
        tree::merge(&mut merged.root, self.root);
        merged.origins.extend(self.origins);
        Ok(merged)
    }

    /// The same document, as the section at `prefix` of a larger one.
    fn mounted_at(mut self, prefix: &[String]) -> Self {
        if self.prefix != prefix {
            for origin in &mut self.origins {
                let inner = origin.mount.strip_prefix(self.prefix.as_slice()).unwrap_or(&origin.mount);
                *origin = Origin { mount: [prefix, inner].concat(), source: origin.source.clone() }.into();
            }
            self.prefix = prefix.to_vec();
        }
        self
    }

    fn whole_path(&self, key: &str) -> Path {
        [self.prefix.clone(), tree::split(&self.root, key)].concat()
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        tree::get(&self.root, &tree::split(&self.root, key))
    }

    /// The part at `key`, as a document of its own.
    pub fn section(&self, key: &str) -> Option<Self> {
        Some(Self { root: self.get(key)?.clone(), prefix: self.whole_path(key), origins: self.origins.clone() })
    }

    /// Opens what `key` refers to: a built-in name, a file, or a table in place, which may have a `base`.
    pub fn open_at(&self, files: &Files, kind: Kind, key: &str) -> Result<Self> {
        match self.section(key).filter(|section| section.root.is_table()) {
            Some(section) => section.resolve(files, kind, 0),
            None => Ok(Self::open(files, kind, &self.locate(files, kind, key)?)?.mounted_at(&self.whole_path(key))),
        }
    }

    /// Puts a whole document at `key`, which is at the top or exists already.
    pub fn inline(&mut self, key: &str, other: Self) {
        let (other, path) = (other.mounted_at(&self.whole_path(key)), tree::split(&self.root, key));
        _ = tree::put(&mut self.root, &path, other.root);
        // One of our own sections has all our origins, which would double each time. Of two, only the later counts.
        let again = BTreeSet::from_iter(other.origins.iter().map(Arc::as_ptr));
        self.origins.retain(|origin| !again.contains(&Arc::as_ptr(origin)));
        self.origins.extend(other.origins);
    }

    /// Applies one `KEY=VALUE`. The value is read as TOML, or else taken as text, so `80 km/h` needs no quotes.
    pub fn set(&mut self, argument: &str) -> Result<()> {
        let error = |message: String| Error::in_file(format!("--set {argument}"), message);
        let pair = argument.split_once('=').map(|(key, value)| (tree::split(&self.root, key.trim()), value.trim()));
        let Some((path, text)) = pair.filter(|(path, text)| (1..=32).contains(&path.len()) && !text.is_empty()) else {
            return Err(error("write KEY=VALUE, such as `start.speed=10`".to_owned()));
        };
        let value = text.parse().unwrap_or_else(|_| Value::String(text.to_owned()));
        tree::put(&mut self.root, &path, value).map_err(error)?;
        let mount = [self.prefix.clone(), path].concat();
        self.origins.push(Origin { mount, source: Source::Set(argument.to_owned()) }.into());
        Ok(())
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(Reader(&self.root)).map_err(|misfit| self.error(&misfit.key(), reword(misfit.message())))
    }

    /// An error at the file and line, or the argument, that gave `key`.
    pub fn error(&self, key: &str, message: impl Into<String>) -> Error {
        let path = self.whole_path(key);
        let error = match origin::find(&self.origins, &path) {
            Some(found) => found.error(message.into()),
            None => Error::new(message),
        };
        error.at_key(path.join("."))
    }

    /// The file in which `key` was written; none if it came from the command line.
    pub fn file_of(&self, key: &str) -> Option<String> {
        origin::find(&self.origins, &self.whole_path(key))?.file().map(str::to_owned)
    }

    fn text_at(&self, key: &str) -> Result<&str> {
        match self.get(key).and_then(Value::as_str) {
            None => Err(self.error(key, "give a name or a file's path, in quotes")),
            // As `"maps\town.osm"` does, with its tab.
            Some(text) if text.contains(char::is_control) => {
                Err(self.error(key, format!("a `\\` and the letter after it were read as one character; {BACKSLASH}")))
            }
            Some(text) => Ok(text),
        }
    }

    /// The file that `key` names, relative to the file in which it was written.
    pub fn locate_file(&self, key: &str) -> Result<String> {
        Ok(Files::beside(self.file_of(key).as_deref(), self.text_at(key)?))
    }

    /// As [`Self::locate_file`], where `key` may hold a built-in name instead.
    pub fn locate(&self, files: &Files, kind: Kind, key: &str) -> Result<String> {
        let reference = self.text_at(key)?;
        files.locate(kind, reference, self.file_of(key).as_deref()).map_err(|error| self.error(key, &error.message))
    }

    /// The merged tree.
    pub fn value(&self) -> &Value {
        &self.root
    }
}

/// Serde's messages, in a user's words and with a remedy.
fn reword(message: &str) -> String {
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    match quoted.as_slice() {
        [wrong, known @ ..] if message.starts_with("unknown field") => {
            format!("unknown key; {}", suggest(wrong, known))
        }
        [wrong, known @ ..] if message.starts_with("unknown variant") => {
            format!("`{wrong}` is not known here; {}", suggest(wrong, known))
        }
        [key] if message.starts_with("missing field") => format!("the key `{key}` is missing; add it"),
        _ => match message.trim().split_once("expected struct ") {
            Some((found, _)) => format!("{found}expected a table of keys"),
            None => message.trim().replace("expected f64", "expected a number").replace("a sequence", "a list"),
        },
    }
}
