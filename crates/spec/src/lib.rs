//! Turns TOML into typed specs: units, `--set`, versions, and errors that name their place.
//! Invariant: it knows nothing of what the specs describe, and reads only from [`Files`].

mod document;
mod error;
mod files;
mod inert;
mod limit;
mod origin;
mod random;
mod reader;
#[cfg(feature = "schema")]
pub mod schema;
pub mod sheet;
mod syntax;
mod text;
mod tree;
pub mod unit;

pub use document::{Document, FORMAT_VERSION};
pub use error::{Details, Error, Result, suggest};
pub use files::{Files, Kind, text_of};
pub use inert::inert;
pub use limit::Limit;
pub use random::Random;
pub use syntax::parse_toml;
pub use text::{Text, fill};
