//! Why the host could not do its work.

use std::fmt;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub enum Error {
    /// Something that the user gave is wrong.
    Input(skidpad_spec::Error),
    /// Anything else: a full disk, a diverged run.
    Failure(String),
}

impl Error {
    pub fn input(message: impl Into<String>) -> Self {
        Self::Input(skidpad_spec::Error::new(message))
    }

    pub fn in_file(file: impl fmt::Display, message: impl Into<String>) -> Self {
        Self::Input(skidpad_spec::Error::in_file(file.to_string(), message))
    }
}

impl From<skidpad_spec::Error> for Error {
    fn from(error: skidpad_spec::Error) -> Self {
        Self::Input(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Input(error) => error.fmt(out),
            Self::Failure(message) => message.fmt(out),
        }
    }
}

impl std::error::Error for Error {}
