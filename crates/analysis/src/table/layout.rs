//! Finds the table in a file: its delimiter, its decimal mark, its header below any title rows, and a row of units.

use super::cell::Cell;
use crate::units;
use skidpad_spec::sheet::{self, is_comment};
use std::borrow::Cow;

/// The header is looked for this far down.
const MOST_TITLE_ROWS: usize = 1000;
/// This many rows from the second half of the file show how it is written.
const SAMPLES: usize = 200;

pub struct Layout {
    pub delimiter: Delimiter,
    pub decimal_mark: char,
    pub header: Vec<String>,
    /// Empty where there is no such row.
    pub units: Vec<String>,
    /// Among the lines.
    pub first_row: usize,
}

/// A space stands for any run of blanks.
#[derive(Clone, Copy, PartialEq)]
pub struct Delimiter(u8);

impl Delimiter {
    pub fn split(self, line: &str) -> Vec<Cow<'_, str>> {
        if self.0 == b' ' {
            return line.split_whitespace().map(|cell| cell.trim_matches('"').into()).collect();
        }
        sheet::cells(line, self.0)
    }
}

impl Layout {
    /// `lines` are numbered, and none is empty.
    pub fn find(lines: &[(usize, &str)]) -> Result<Self, &'static str> {
        const NO_TABLE: &str =
            "there is no table of numbers here; give a CSV file with a header and a row for each sample";
        let late = &lines[lines.len() / 2..];
        let samples = late.iter().step_by(late.len().div_ceil(SAMPLES).max(1)).map(|&(_, line)| line);
        let samples = Vec::from_iter(samples.filter(|line| !is_comment(line)));
        // Commas may be decimal ones and blanks may be padding, so those come last.
        let splits = |delimiter: &Delimiter| {
            2 * samples
                .iter()
                .filter(|line| values(&delimiter.split(line)) > 0 && delimiter.split(line).len() > 1)
                .count()
                > samples.len()
        };
        let delimiter = b"\t;|, ".map(Delimiter).into_iter().find(splits).ok_or(NO_TABLE)?;
        let rows = Vec::from_iter(samples.iter().map(|line| delimiter.split(line)));
        let marked = |mark: char| {
            let cells = rows.iter().flatten().filter(|cell| Cell::read(cell, mark).is_value());
            cells.filter(|cell| cell.rfind([',', '.']).is_some_and(|at| cell[at..].starts_with(mark))).count()
        };
        let decimal_mark = if marked(',') > marked('.') { ',' } else { '.' };
        let mut widths = Vec::from_iter(rows.iter().map(|row| filled(row)));
        widths.sort_unstable();
        let width = widths[widths.len() / 2];

        // A header may be written as a comment.
        let head = lines.iter().take(MOST_TITLE_ROWS).map(|(_, line)| line.trim_start_matches(['#', '%']));
        let head = Vec::from_iter(head.map(|line| delimiter.split(line)));
        // A row of dashes stands for no units, or rules the header off.
        let is_dashes = |row: &[Cow<str>]| row.iter().all(|cell| cell.chars().all(|c| "-–=[]()".contains(c)));
        let is_names = |row: &[Cow<str>]| {
            filled(row) >= width.div_ceil(2).max(2) && 4 * values(row) < filled(row) && !is_dashes(row)
        };
        let is_data = |at: usize| values(&head[at]) > 0 && !is_names(&head[at]) && !is_comment(lines[at].1);
        // Title rows may hold numbers too, but under a header there are more of them, or they are in its first column.
        let starts_data = |at: usize| is_data(at) && (2 * filled(&head[at]) > width || values(&head[at][..1]) > 0);
        let under_names = |first_row: usize| {
            let above = (0..first_row).rev().take(8).take_while(|&at| !starts_data(at) || is_units(&head[at]));
            let names = Vec::from_iter(above.filter(|&at| is_names(&head[at]) && !is_units(&head[at])));
            let header = names.iter().max_by_key(|&&at| (!is_comment(lines[at].1), filled(&head[at]), at))?;
            Some((*header, first_row))
        };
        let (header, first_row) = (0..head.len())
            .filter(|&at| starts_data(at) && !is_units(&head[at]))
            .filter(|&at| {
                (at..head.len().min(at + 4)).filter(|&next| is_names(&head[next])).count() == 0 || head.len() < 8
            })
            .find_map(under_names)
            .ok_or(
                "no row names the columns; put a header such as `time,speed,steering_wheel_angle` above the numbers",
            )?;
        let owned = |row: &Vec<Cow<str>>| Vec::from_iter(row.iter().map(|cell| cell.to_string()));
        let units = head[header + 1..first_row].iter().find(|row| is_units(row)).map(owned).unwrap_or_default();
        Ok(Self { delimiter, decimal_mark, header: owned(&head[header]), units, first_row })
    }
}

fn filled(row: &[Cow<str>]) -> usize {
    row.iter().filter(|cell| !cell.is_empty()).count()
}

fn values(row: &[Cow<str>]) -> usize {
    row.iter().filter(|cell| Cell::read(cell, '.').is_value()).count()
}

/// A logger has units of its own too, so a third of known ones is enough.
fn is_units(row: &[Cow<str>]) -> bool {
    let stated = Vec::from_iter(row.iter().filter_map(|cell| units::bare(cell)));
    let known = stated.iter().filter(|unit| units::is_unit(unit)).count();
    (known >= 2 && 3 * known >= stated.len() || known == 1 && stated.len() == 1) && 2 * values(row) < filled(row)
}
