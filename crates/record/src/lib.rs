//! Writes down what happened in a run, as CSV, as an MCAP recording or as an HTML report; and reads recordings. Its charts
//! and pages serve the other reports as well.
//! Invariant: no clock, file or physics here. A run is a [`Header`] and a stream of [`Entry`]s, live or read back.

pub mod chart;
mod container;
mod csv_log;
mod format;
mod ground;
pub mod page;
mod plotter;
mod reader;
mod report;
mod rules;
mod writer;

pub use csv_log::{CsvLog, csv_table};
pub use format::*;
pub use ground::{Ground, Spot};
pub use plotter::Plotter;
pub use reader::{Recording, is_recording};
pub use report::{Glossary, HtmlReport, Term};
pub use writer::{McapLog, RosTopic};
