//! What riders have learned: the stored format, merging, and the class table. `docs/classroom.md` describes the format.
//!
//! Invariant: no clock, randomness or storage here; dates and ids are arguments. Counts are kept by visit, only one
//! page ever adds to a visit, and so copies of a visit merge by taking the greater counts. Merging in any order, any
//! number of times, gives the same progress.

mod file;
mod journal;
mod rider;
mod roster;
mod spreadsheet;
mod table;

pub use file::{MOST_BYTES, check};
pub use journal::{Entry, Stamp};
pub use roster::{Merged, Roster};
pub use spreadsheet::Headings;
pub use table::{ClassTable, Count, LessonColumn, LessonResult, RiderRow, TableOptions};

/// Writes the page's TypeScript types.
pub fn export_types(directory: impl AsRef<std::path::Path>) -> Result<(), ts_rs::ExportError> {
    use ts_rs::TS;
    let config = ts_rs::Config::new().with_out_dir(directory.as_ref());
    ClassTable::export_all(&config)?;
    TableOptions::export_all(&config)?;
    Headings::export_all(&config)?;
    Merged::export_all(&config)
}
