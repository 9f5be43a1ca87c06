//! The file being read: its bytes, its neighbors and what was assumed about it.

use std::borrow::Cow;

pub(crate) use skidpad_spec::text_of as text;
use skidpad_spec::{Error, Files};

/// A result whose error is a message that its caller has yet to give a file and a line.
pub(crate) type Checked<T> = Result<T, String>;

pub(crate) struct Source<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
    pub files: &'a Files,
    pub warnings: Vec<String>,
    /// Its coordinate system is the Moon's.
    pub is_lunar: bool,
}

impl<'a> Source<'a> {
    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::in_file(self.name, message.into())
    }

    pub fn error_at(&self, line: usize, message: impl Into<String>) -> Error {
        self.error(message).at_line(line as _)
    }

    pub fn warn(&mut self, message: impl Into<String>) {
        self.warnings.push(message.into());
    }

    /// The text of a file that helps but is not needed, if the host supplied it.
    pub fn companion(&self, name: &str) -> Option<Cow<'a, str>> {
        self.files.get(name).ok().map(text)
    }
}

/// Lines with their numbers from 1, whichever system ended them.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.split(if text.contains('\n') { '\n' } else { '\r' }).map(str::trim))
}

/// A number with a decimal point, or with the decimal comma that some programs write in European locales.
pub(crate) fn number(word: &str) -> Option<f64> {
    word.parse().ok().or_else(|| word.replacen(',', ".", 1).parse().ok())
}

/// A piece of the user's file, short and printable enough for a message.
pub(crate) fn excerpt(word: &str) -> String {
    const LONGEST: usize = 40;
    let shown: String = word.chars().take(LONGEST).map(|c| if c.is_control() { '?' } else { c }).collect();
    format!("`{shown}{}`", if word.chars().nth(LONGEST).is_some() { "..." } else { "" })
}

/// Whether a path stays within the folder that it starts from. A downloaded model must not name any file it likes,
/// since every file that a run reads is served to the page.
pub(crate) fn stays_below(reference: &str) -> bool {
    !reference.starts_with(['/', '\\']) && !reference.contains(':') && !reference.split(['/', '\\']).any(|p| p == "..")
}
