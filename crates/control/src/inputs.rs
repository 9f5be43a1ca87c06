//! An inputs file: controls over time.

mod marks;
mod sheet;

use crate::column::Shifting;
use crate::{Column, Demand};
use marks::Marks;
use sheet::{Row, Sheet};
use skidpad_spec::unit::{self, Dimension};
use skidpad_spec::{Error, Files, Limit, Result};

/// s.
const LATEST: f64 = 86_400.0;
/// Columns for people. Any other name that is not known is more likely a misspelled input.
const NOTES: [&str; 7] = ["comment", "comments", "description", "note", "notes", "remark", "remarks"];

#[derive(Clone, Debug)]
pub struct Inputs {
    series: Vec<Series>,
    shifting: Shifting,
    rows: usize,
    end: f64,
}

/// One column's (time, value) pairs; an empty cell adds none.
#[derive(Clone, Debug)]
struct Series {
    column: Column,
    points: Vec<(f64, f64)>,
}

/// What the header says of one cell in each row.
struct Field {
    /// None for `time`.
    column: Option<Column>,
    /// The size in SI of the header's unit.
    factor: f64,
}

impl Inputs {
    pub fn open(files: &Files, name: &str) -> Result<Self> {
        Self::parse(name, &files.text_within(name, Limit::TABLE)?)
    }

    /// Reads `text` as if it were the file `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let lines = skidpad_spec::sheet::lines(name, text)?;
        let mut sheet = Sheet::open(&lines).ok_or_else(|| {
            Error::in_file(name, "no row names a `time` column; start with a header such as `time,throttle,steer`")
                .at_line(1)
        })?;
        let at =
            |line: usize| move |(key, message): (&str, String)| Error::in_file(name, message).at_line(line).at_key(key);
        let header = sheet.header.clone();
        let mut fields = read_header(&header).map_err(|why| at(header.line)(("", why)))?;
        skidpad_spec::sheet::check_size(name, lines.len(), fields.iter().flatten().count())?;
        let is_note = |cell: &String| NOTES.contains(&sheet::split_heading(cell).0.as_str());
        let (notes, mut marks) = (Vec::from_iter(header.cells.iter().map(is_note)), Marks::default());
        let columns = fields.iter().flatten().filter_map(|field| field.column);
        let series = columns.map(|column| Series { column, points: Vec::new() }).collect();
        let mut inputs = Self { series, shifting: Shifting::default(), rows: 0, end: f64::NEG_INFINITY };
        while let Some(mut row) = sheet.next_row() {
            row.cells.iter_mut().zip(&notes).filter(|(_, is_note)| **is_note).for_each(|(cell, _)| cell.clear());
            if row.cells.iter().all(String::is_empty) {
                continue;
            }
            marks.note(&row);
            if inputs.rows > 0 || !read_units(&row, &mut fields) {
                // A thousands separator that was taken for a decimal mark may well make the time go back.
                inputs.add(&row, &fields).map_err(|fault| match marks.doubt() {
                    Some((line, why)) => at(line)(("", why)),
                    None => at(row.line)(fault),
                })?;
            }
        }
        if let Some((line, why)) = marks.doubt() {
            return Err(at(line)(("", why)));
        }
        if inputs.rows == 0 {
            return Err(at(header.line)(("", "there is a header and no values; add a row below it".to_owned())));
        }
        inputs.series.retain(|series| !series.points.is_empty());
        if let Some(missing) = Column::missing_among(inputs.series.iter().map(|series| series.column)) {
            return Err(at(header.line)(("", format!("a waypoint needs a `{}` column too", missing.name()))));
        }
        Ok(inputs)
    }

    fn add(&mut self, row: &Row, fields: &[Option<Field>]) -> std::result::Result<(), (&'static str, String)> {
        let named = fields.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        if row.cells.len() < named {
            let found = row.cells.len();
            return Err(("", format!("this row has {found} of the header's {named} cells; the file may be cut off")));
        }
        let mut time = None;
        let mut values = Vec::with_capacity(named);
        for (index, cell) in row.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            let Some(Some(field)) = fields.get(index) else {
                let remedy = "name the column, or write decimals with a point";
                return Err(("", format!("`{}` stands in a column without a name; {remedy}", shorten(cell))));
            };
            let value = field.read(cell).map_err(|why| (field.column.map_or("time", Column::name), why))?;
            match field.column {
                Some(column) => values.push((column, value)),
                None => time = Some(value),
            }
        }
        let time = time.ok_or(("time", "this cell is empty; every row needs a time".to_owned()))?;
        if time < self.end {
            return Err(("time", format!("it goes back from {} s to {time} s; sort the rows by time", self.end)));
        }
        if time.abs() > LATEST {
            return Err(("time", format!("{time} s is over a day; count from 0, in seconds or as `time (ms)`")));
        }
        values.iter().for_each(|&(column, value)| self.shifting.note(column, value));
        for series in &mut self.series {
            let value = values.iter().find(|(column, _)| *column == series.column);
            series.points.extend(value.map(|&(_, value)| (time, value)));
        }
        (self.rows, self.end) = (self.rows + 1, time);
        Ok(())
    }

    /// The last row's time, s.
    pub fn end(&self) -> f64 {
        self.end
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The columns that hold values, besides `time`.
    pub fn columns(&self) -> impl Iterator<Item = Column> {
        self.series.iter().map(|series| series.column)
    }

    /// Of the forward gears that it names, or 0.
    pub fn highest_gear(&self) -> u32 {
        let gears = self.series.iter().filter(|series| series.column == Column::Gear);
        gears.flat_map(|series| &series.points).map(|&(_, gear)| gear as u32).max().unwrap_or(0)
    }

    /// Sets the controls that this file names to their values at `time`.
    pub fn apply(&self, time: f64, demand: &mut Demand) {
        self.shifting.apply(&mut demand.controls);
        demand.set_all(self.series.iter().map(|series| (series.column, series.at(time))));
    }
}

impl Series {
    fn at(&self, time: f64) -> f64 {
        let next = self.points.partition_point(|&(at, _)| at <= time);
        let (before, value) = self.points[next.saturating_sub(1)];
        match self.points.get(next) {
            Some(&(after, later)) if next > 0 && !self.column.is_held() => {
                value + (later - value) * (time - before) / (after - before)
            }
            _ => value,
        }
    }
}

impl Field {
    fn dimension(&self) -> &'static Dimension {
        self.column.map_or(&unit::TIME, Column::dimension)
    }

    /// The size in SI of a unit from the header. A pure number's may be its range, such as `0-1` or `-`.
    fn factor_of(&self, unit: &str) -> Option<f64> {
        let is_range = |c: char| "-+01. to/".contains(c);
        match unit {
            "" | "-" | "–" => Some(1.0),
            _ if *self.dimension() == unit::NUMBER && !unit.contains("00") && unit.chars().all(is_range) => Some(1.0),
            "sec" | "seconds" if self.column.is_none() => Some(1.0),
            _ => self.dimension().factor(unit),
        }
    }

    fn read(&self, cell: &str) -> std::result::Result<f64, String> {
        let text = cell.replace(',', ".").replace('\u{2212}', "-");
        let value = match (text.parse::<f64>(), self.column.and_then(|column| column.word(cell))) {
            (_, Some(position)) => position,
            (Ok(number), _) if number.is_finite() => number * self.factor,
            (Ok(_), _) => {
                return Err(format!("`{}` is not a finite number; write one, or leave the cell empty", shorten(cell)));
            }
            (Err(_), _) if text.replace(['.', ' ', '\'', '\u{a0}', '\u{202f}'], "").parse::<i64>().is_ok() => {
                return Err(format!("`{}` is not a number; write it with no thousands separator", shorten(cell)));
            }
            (Err(_), _) => self.dimension().parse(&shorten(&text))?,
        };
        self.column.map_or(Ok(value), |column| column.check(value))
    }
}

/// One entry for each cell of the header; none where it is empty or heads notes.
fn read_header(header: &Row) -> std::result::Result<Vec<Option<Field>>, String> {
    let mut fields: Vec<Option<Field>> = Vec::new();
    for cell in &header.cells {
        let (name, unit) = sheet::split_heading(cell);
        if cell.is_empty() || NOTES.contains(&name.as_str()) {
            fields.push(None);
            continue;
        }
        let column = (name != "time").then(|| Column::named(&name)).transpose();
        let column = column.map_err(|remedy| format!("`{}` is not an input; {remedy}", shorten(cell)))?;
        for other in fields.iter().flatten().map(|field| field.column) {
            match column.zip(other) {
                _ if column == other => return Err(format!("there are two `{name}` columns; keep one")),
                Some((this, other)) if this.competes_with(other) => {
                    return Err(format!("`{}` and `{name}` work the same control; keep one of them", other.name()));
                }
                _ => {}
            }
        }
        let mut field = Field { column, factor: 1.0 };
        field.factor = field.factor_of(unit).ok_or_else(|| {
            let units = field.dimension().units.iter().map(|&(unit, _)| unit).filter(|unit| !unit.is_empty());
            format!(
                "`{}` is not a unit for `{name}`; use {}, or none",
                shorten(unit),
                units.collect::<Vec<_>>().join(", ")
            )
        })?;
        fields.push(Some(field));
    }
    Ok(fields)
}

/// Takes `row` as the units of the header above it, if that is what it holds.
fn read_units(row: &Row, fields: &mut [Option<Field>]) -> bool {
    let unit_at = |index: usize| row.cells.get(index).map_or("", |cell| cell.trim_matches(['(', ')', '[', ']']));
    let is_stated = |index: usize| !matches!(unit_at(index), "" | "-" | "–");
    let holds_units = fields.iter().enumerate().all(|(index, field)| match field {
        Some(field) if field.column.is_none() && unit_at(index).is_empty() => false,
        Some(field) => field.factor_of(unit_at(index)).is_some(),
        None => true,
    });
    for (index, field) in fields.iter_mut().enumerate().filter(|_| holds_units) {
        if let Some(field) = field.as_mut().filter(|_| is_stated(index)) {
            field.factor = field.factor_of(unit_at(index)).unwrap_or(1.0);
        }
    }
    holds_units
}

/// As much of a cell as belongs in a message.
fn shorten(text: &str) -> String {
    text.chars().filter(|c| !c.is_control()).take(40).collect()
}
