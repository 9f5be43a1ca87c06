//! The rows and cells of a CSV file, for the readers of inputs and of logs.

use crate::{Error, Limit, Result};
use std::borrow::Cow;

/// Over five hours at 1 kHz.
const MOST_ROWS: usize = 20_000_000;
/// Rows times columns. Short rows count in full, since they are filled up.
const MOST_CELLS: usize = 100_000_000;
/// In bytes: a header with 20,000 long names.
const LONGEST_LINE: usize = 1 << 20;

/// The lines that hold more than delimiters, each with its number from 1, whichever system ended them.
pub fn lines<'a>(name: &str, text: &'a str) -> Result<Vec<(usize, &'a str)>> {
    let all = text.trim_start_matches('\u{feff}').split('\n').flat_map(|it| it.trim_end_matches('\r').split('\r'));
    let filled = (1..).zip(all).filter(|(_, line)| line.contains(|c: char| !",;| \t\"\u{1a}".contains(c)));
    for (index, (number, line)) in filled.clone().enumerate() {
        if line.len() > LONGEST_LINE {
            let message = "this line has over 1 MB; write each row on a line of its own";
            return Err(Error::in_file(name, message).at_line(number));
        }
        if index == MOST_ROWS {
            return Err(too_many(name, MOST_ROWS, "rows"));
        }
    }
    Ok(filled.collect())
}

/// Refuses a table that would take too much memory.
pub fn check_size(name: &str, rows: usize, columns: usize) -> Result<()> {
    if rows.saturating_mul(columns) > MOST_CELLS { Err(too_many(name, MOST_CELLS, "cells")) } else { Ok(()) }
}

fn too_many(name: &str, most: usize, what: &str) -> Error {
    let (millions, kind) = (most / 1_000_000, Limit::TABLE.what);
    Error::in_file(name, format!("this has over {millions} million {what}, which is the limit for {kind}; keep fewer"))
}

/// Without their quotes and the blanks around them.
pub fn cells(line: &str, delimiter: u8) -> Vec<Cow<'_, str>> {
    if !line.contains('"') {
        return line.split(char::from(delimiter)).map(|cell| cell.trim().into()).collect();
    }
    let mut builder = csv::ReaderBuilder::new();
    let mut reader = builder.delimiter(delimiter).has_headers(false).buffer_capacity(1024).from_reader(line.as_bytes());
    let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
    record.iter().map(|cell| cell.trim().trim_matches('"').to_owned().into()).collect()
}

/// A spreadsheet's errors, such as `#DIV/0!`, are not comments.
pub fn is_comment(line: &str) -> bool {
    line.starts_with("//") || line.strip_prefix(['#', '%']).is_some_and(|rest| !rest.starts_with(char::is_uppercase))
}
