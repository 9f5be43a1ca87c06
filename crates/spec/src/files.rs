//! The map of name to bytes from which every loader reads.

use crate::{Error, Limit, Result, suggest};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

const BUILTIN: &str = "builtin:";

/// What a TOML file describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Vehicle,
    Look,
    Tire,
    Prop,
    World,
    Scenario,
    Rig,
    Study,
}

impl Kind {
    pub const ALL: [Kind; 8] =
        [Kind::Vehicle, Kind::Look, Kind::Tire, Kind::Prop, Kind::World, Kind::Scenario, Kind::Rig, Kind::Study];
    /// Those that a simulation reads.
    pub const OF_A_RUN: [Kind; 6] = [Kind::Vehicle, Kind::Look, Kind::Tire, Kind::Prop, Kind::World, Kind::Scenario];

    /// The word for it in a file's `kind` key.
    pub fn name(self) -> &'static str {
        match self {
            Kind::Vehicle => "vehicle",
            Kind::Look => "look",
            Kind::Tire => "tire",
            Kind::Prop => "prop",
            Kind::World => "world",
            Kind::Scenario => "scenario",
            Kind::Rig => "rig",
            Kind::Study => "study",
        }
    }

    /// Where the built-in ones are.
    pub fn folder(self) -> String {
        if self == Kind::Study { "studies/".to_owned() } else { format!("{}s/", self.name()) }
    }
}

/// Gives the TOML that the named file stands for, if it is in a format that the function knows.
pub type Converter = fn(&Files, &str) -> Result<Option<String>>;

/// The built-in content, as `builtin:vehicles/quad.toml` and so on, and the files that the host has added.
#[derive(Clone, Debug, Default)]
pub struct Files {
    builtins: Arc<BTreeMap<&'static str, &'static [u8]>>,
    user: BTreeMap<String, Arc<[u8]>>,
    pub(crate) converter: Option<Converter>,
}

impl Files {
    /// `builtins` are named as under `content/`, such as `vehicles/quad.toml`.
    pub fn with_builtins(builtins: impl IntoIterator<Item = (&'static str, &'static [u8])>) -> Self {
        Self { builtins: Arc::new(builtins.into_iter().collect()), ..Self::default() }
    }

    /// The same files, among which another format may stand wherever a TOML file does.
    pub fn converting(&self, converter: Converter) -> Self {
        Self { converter: Some(converter), ..self.clone() }
    }

    pub fn insert(&mut self, name: impl Into<String>, bytes: impl Into<Arc<[u8]>>) {
        self.user.insert(name.into(), bytes.into());
    }

    /// A file's bytes, if they are within the [`Limit`] of its name. If it is absent, the error [needs](Error::needs) it.
    pub fn get(&self, name: &str) -> Result<&[u8]> {
        // A recording brings its own copies of built-in files.
        match (self.user.get(name), name.strip_prefix(BUILTIN)) {
            (Some(bytes), _) => Limit::of(name).check(name, bytes.len() as u64).map(|()| &**bytes),
            (None, Some(path)) => {
                self.builtins.get(path).copied().ok_or_else(|| Error::in_file(name, "there is no such built-in file"))
            }
            (None, None) => Err(Error::in_file(name, "this file is needed and was not given").needing(name)),
        }
    }

    /// For a reader that takes a file under any name.
    pub fn text_within(&self, name: &str, limit: Limit) -> Result<Cow<'_, str>> {
        limit.check(name, self.get(name)?.len() as u64)?;
        self.text(name)
    }

    /// A file's [text](text_of), unless it is binary.
    pub fn text(&self, name: &str) -> Result<Cow<'_, str>> {
        let text = text_of(self.get(name)?);
        if text.contains('\0') {
            return Err(Error::in_file(name, "this is not a text file; check its name, or save it as UTF-8 text"));
        }
        Ok(text)
    }

    /// The files that the host added, in the order of their names.
    pub fn user_files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.user.iter().map(|(name, bytes)| (name.as_str(), &**bytes))
    }

    /// The built-in names of one kind, in order.
    pub fn builtin_names(&self, kind: Kind) -> Vec<String> {
        self.builtins_in(&kind.folder()).map(|(stem, _)| stem).collect()
    }

    /// The stem and the whole name of each built-in TOML file in a folder.
    pub(crate) fn builtins_in(&self, folder: &str) -> impl Iterator<Item = (String, String)> {
        self.builtins.keys().filter_map(move |path| {
            Some((path.strip_prefix(folder)?.strip_suffix(".toml")?.to_owned(), format!("{BUILTIN}{path}")))
        })
    }

    pub fn is_builtin(name: &str) -> bool {
        name.starts_with(BUILTIN)
    }

    /// The file that a user means by `reference`: a built-in name, or a path relative to `from_file`.
    pub fn locate(&self, kind: Kind, reference: &str, from_file: Option<&str>) -> Result<String> {
        let builtins = self.builtin_names(kind);
        if builtins.iter().any(|name| name == reference) {
            return Ok(format!("{BUILTIN}{}{reference}.toml", kind.folder()));
        }
        if reference.contains(['.', '/', '\\']) || self.user.contains_key(reference) {
            return Ok(Self::beside(from_file, reference));
        }
        let is_one = |other: &Kind| self.builtin_names(*other).iter().any(|name| name == reference);
        let remedy = match [Kind::Vehicle, Kind::World].into_iter().find(is_one).filter(|_| kind == Kind::Scenario) {
            Some(other) => format!("it is a {0}, so give it as the {0}, as in `--{0} {reference}`", other.name()),
            None => suggest(reference, builtins),
        };
        Err(Error::new(format!("there is no built-in {} `{reference}`; {remedy}", kind.name())))
    }

    /// The name of `path` as seen from the folder of `from_file`.
    pub fn beside(from_file: Option<&str>, path: &str) -> String {
        let Some(from_file) = from_file.filter(|name| !name.starts_with(BUILTIN)) else { return path.to_owned() };
        // Files written on Windows must open everywhere, and Windows takes either slash.
        let path = path.replace('\\', "/");
        let path = path.strip_prefix("./").unwrap_or(&path);
        let is_absolute = path.starts_with('/') || path.contains(':');
        match from_file.rfind(['/', '\\']) {
            Some(slash) if !is_absolute => format!("{}{path}", &from_file[..=slash]),
            _ => path.to_owned(),
        }
    }
}

/// The one place where a file's bytes become text: UTF-8, UTF-16 with a byte-order mark, or else Windows-1252.
pub fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit))).into()
    };
    match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, bytes @ ..] | bytes => {
            str::from_utf8(bytes).map_or_else(|_| yore::code_pages::CP1252.decode(bytes), Cow::Borrowed)
        }
    }
}
