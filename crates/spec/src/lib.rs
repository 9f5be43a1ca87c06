//! Turns TOML into typed specs: units, `--set`, versions, and errors that name their place.
//! Invariant: it knows nothing of what the specs describe, and reads only from [`Files`].

mod document;
mod error;
mod files;
mod origin;
mod random;
mod reader;
#[cfg(feature = "schema")]
pub mod schema;
mod text;
mod tree;
pub mod unit;

pub use document::{Document, FORMAT_VERSION};
pub use error::{Details, Error, Result, suggest};
pub use files::{Files, Kind};
pub use random::Random;
pub use text::{Text, fill};
