//! Writes down what happened in a run, as CSV, as an MCAP recording or as an HTML report; and reads recordings.
//! Invariant: no clock, file or physics here. A run is a [`Header`] and a stream of [`Entry`]s, live or read back.

mod container;
mod csv_log;
mod format;
mod ground;
mod reader;
mod report;
mod rules;
mod writer;

pub use csv_log::CsvLog;
pub use format::*;
pub use ground::{Ground, Spot};
pub use reader::{Recording, is_recording};
pub use report::HtmlReport;
pub use writer::McapLog;
