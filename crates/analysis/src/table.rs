//! A CSV file as columns of numbers, however a logger or a spreadsheet wrote it.

mod cell;
mod layout;

use crate::units;
use cell::Cell;
use layout::Layout;
use skidpad_spec::{Error, Result, sheet};

#[derive(Clone, Debug)]
pub struct Table {
    pub name: String,
    pub(crate) columns: Vec<Column>,
    /// Each row's, from 1.
    pub(crate) lines: Vec<usize>,
    pub(crate) warnings: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub heading: String,
    /// The heading without its unit.
    pub name: String,
    pub unit: Option<String>,
    /// NaN where there is none.
    pub values: Vec<f64>,
    /// How many cells hold something that is no number, with the line and the text of the first.
    pub words: Option<(usize, usize, String)>,
}

impl Table {
    /// Reads `text` as if it were the file `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let lines = sheet::lines(name, text)?;
        let layout = Layout::find(&lines).map_err(|why| Error::in_file(name, why))?;
        let columns = layout.header.iter().enumerate().map(|(index, heading)| {
            let stated = layout.units.get(index).and_then(|cell| units::bare(cell));
            let (name, unit) = units::split_heading(heading);
            let unit = stated.or(unit).map(str::to_owned);
            Column { heading: heading.clone(), name: name.to_owned(), unit, values: Vec::new(), words: None }
        });
        let mut table =
            Self { name: name.to_owned(), columns: columns.collect(), lines: Vec::new(), warnings: Vec::new() };

        let rows = &lines[layout.first_row..];
        sheet::check_size(name, rows.len(), table.columns.len())?;
        let mut width = 0;
        for (index, &(line, text)) in rows.iter().enumerate() {
            let cells = layout.delimiter.split(text);
            if sheet::is_comment(text) || cells == layout.header || cells == layout.units {
                continue;
            }
            if index + 1 == rows.len() && cells.len() < width.min(table.columns.len()) {
                table.warnings.push(format!("{name}:{line}: the last row is short, as if cut off, and is left out"));
                break;
            }
            if cells.iter().skip(table.columns.len()).any(|cell| !cell.is_empty()) {
                let (found, named) = (cells.len(), table.columns.len());
                let remedy = "name every column, and with decimal commas put semicolons between the cells";
                let message = format!("this row has {found} cells and the header {named}; {remedy}");
                return Err(Error::in_file(name, message).at_line(line));
            }
            width = cells.len();
            table.lines.push(line);
            for (at, column) in table.columns.iter_mut().enumerate() {
                column.add(cells.get(at).map_or("", |cell| cell), line, layout.decimal_mark);
            }
        }
        Ok(table)
    }
}

impl Column {
    fn add(&mut self, text: &str, line: usize, decimal_mark: char) {
        let value = match Cell::read(text, decimal_mark) {
            Cell::Empty => None,
            Cell::Number(value) => Some(value),
            Cell::Quantity(value, unit) if self.unit.get_or_insert_with(|| unit.to_owned()) == unit => Some(value),
            Cell::Clock(seconds) => {
                self.unit.replace("s".to_owned());
                Some(seconds)
            }
            Cell::Quantity(..) | Cell::Text => {
                self.words.get_or_insert_with(|| (0, line, text.chars().take(40).collect())).0 += 1;
                None
            }
        };
        self.values.push(value.unwrap_or(f64::NAN));
    }

    /// The largest size of a value; none if there are no values.
    pub fn peak(&self) -> Option<f64> {
        self.values.iter().filter(|value| value.is_finite()).map(|value| value.abs()).reduce(f64::max)
    }
}
