//! Studies: conditions in a counterbalanced order, questions, and one tidy table.
//!
//! Invariant: no clock, file, socket or thread. What comes next for a participant follows from their [`Record`] alone,
//! so a study goes on wherever it was left.

mod order;
mod question;
mod record;
mod spec;
mod table;

#[cfg(feature = "schema")]
pub mod schema;

pub use order::Order;
pub use question::{Answer, Question, Questionnaire};
pub use record::{Drive, Outcome, Record, Step};
pub use spec::{Condition, Ride, Study};
pub use table::table;

/// Writes the page's types.
pub fn export_types(directory: impl AsRef<std::path::Path>) -> Result<(), ts_rs::ExportError> {
    <Step as ts_rs::TS>::export_all(&ts_rs::Config::new().with_out_dir(directory.as_ref()))
}

/// Letters, digits, `-` and `_`: what is safe in a file's name and a column's.
fn is_plain(name: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
    (1..=40).contains(&name.len()) && name.bytes().all(is_allowed) && !name.starts_with('-')
}

const PLAIN: &str = "use up to 40 letters from A to Z, digits, `-` and `_`, with no `-` first";
