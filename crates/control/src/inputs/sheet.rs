//! Finds the table in a file as spreadsheets write it: any delimiter, title rows above, empty rows and comments within.

use skidpad_spec::sheet::{cells, is_comment};
use std::borrow::Cow;

const DELIMITERS: [u8; 4] = *b",;\t|";
/// The header is looked for this far down.
const MOST_TITLE_ROWS: usize = 100;

#[derive(Clone, Debug)]
pub struct Row {
    /// Counted from 1.
    pub line: usize,
    pub cells: Vec<String>,
}

pub struct Sheet<'a> {
    pub header: Row,
    delimiter: u8,
    lines: std::slice::Iter<'a, (usize, &'a str)>,
}

impl<'a> Sheet<'a> {
    /// The header is the first row with a `time` cell.
    pub fn open(lines: &'a [(usize, &'a str)]) -> Option<Self> {
        let mut lines = lines.iter();
        let (header, delimiter) = lines.by_ref().take(MOST_TITLE_ROWS).find_map(|&(number, line)| {
            let splits = DELIMITERS.into_iter().map(|delimiter| (split(line, delimiter), delimiter));
            let (cells, delimiter) = splits.rev().max_by_key(|(cells, _)| cells.len())?;
            let is_header = !line.starts_with('#') && cells.iter().any(|cell| split_heading(cell).0 == "time");
            is_header.then_some((Row { line: number, cells }, delimiter))
        })?;
        Some(Self { header, delimiter, lines })
    }

    pub fn next_row(&mut self) -> Option<Row> {
        let &(line, text) = self.lines.find(|(_, text)| !is_comment(text))?;
        Some(Row { line, cells: split(text, self.delimiter) })
    }
}

fn split(line: &str, delimiter: u8) -> Vec<String> {
    cells(line, delimiter).into_iter().map(Cow::into_owned).collect()
}

/// `Brake Front (%)` gives `brake_front` and `%`.
pub fn split_heading(cell: &str) -> (String, &str) {
    let (name, unit) = cell.split_once(['(', '[', '/']).unwrap_or((cell, ""));
    let name = name.trim().to_lowercase().replace([' ', '-'], "_");
    (name, unit.trim_end_matches([')', ']']).trim())
}
