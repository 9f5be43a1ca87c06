//! Which channels a CSV log has.

use serde::Deserialize;
use skidpad_record::Header;
use skidpad_spec::{Error, Result, suggest};
use std::f64::consts::TAU;
use ts_rs::TS;

/// What a person asks of a CSV log.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, TS)]
pub struct LogChoice {
    /// Names, in which `*` stands for any text. With none, the log has all.
    pub channels: Vec<String>,
    /// Each row holds the means over every step since the row before, in place of the values at its time.
    pub average: bool,
}

impl LogChoice {
    /// Indices into the header's channels: `time`, and then the others as they were asked for. `first` is the name
    /// of the first vehicle, whose channels also go by `NAME/channel`.
    pub fn columns(&self, header: &Header, first: &str) -> Result<Vec<usize>> {
        let names = || header.channels.iter().map(|channel| channel.name.as_str());
        if self.channels.is_empty() {
            return Ok((0..header.channels.len()).collect());
        }
        let mut columns = vec![0];
        for pattern in self.channels.iter().map(|pattern| pattern.trim()) {
            let is_wanted = |name: &str| match (pattern.contains('/'), name.contains('/')) {
                (true, false) => fits(pattern, &format!("{first}/{name}")),
                (false, true) => pattern == "*",
                _ => fits(pattern, name),
            };
            let found = Vec::from_iter(names().enumerate().filter(|(_, name)| is_wanted(name)).map(|(index, _)| index));
            if found.is_empty() {
                return Err(Error::new(format!("there is no channel `{pattern}`; {}", suggest(pattern, names()))));
            }
            let new = Vec::from_iter(found.into_iter().filter(|index| !columns.contains(index)));
            columns.extend(new);
        }
        Ok(columns)
    }
}

fn fits(pattern: &str, name: &str) -> bool {
    let Some((head, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, tail) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = name.strip_prefix(head).and_then(|name| name.strip_suffix(tail));
    between.and_then(|name| middle.split('*').try_fold(name, |name, part| Some(name.split_once(part)?.1))).is_some()
}

/// Sums some channels over the steps from one row to the next.
pub struct Means {
    sums: Vec<Sum>,
    count: u32,
    /// The simulated time of the last step that was added.
    time: Option<f64>,
    pub rows: Vec<Vec<f64>>,
}

#[derive(Default)]
struct Sum {
    column: usize,
    is_angle: bool,
    total: f64,
    /// For an angle that wraps at ±π: its last value, and the turns that keep it continuous within this row, rad.
    last: Option<f64>,
    turns: f64,
}

impl Means {
    pub fn new(header: &Header, columns: &[usize]) -> Self {
        let sum = |&column: &usize| Sum { column, is_angle: header.channels[column].unit == "rad", ..Sum::default() };
        Self { sums: columns.iter().filter(|&&it| it != 0).map(sum).collect(), count: 0, time: None, rows: Vec::new() }
    }

    /// Nothing is added while time stands still.
    pub fn add(&mut self, time: f64, read: impl Fn(usize) -> f64) {
        if self.time.replace(time) == Some(time) {
            return;
        }
        self.count += 1;
        for sum in &mut self.sums {
            let value = read(sum.column);
            if let Some(last) = sum.last.replace(value).filter(|_| sum.is_angle) {
                sum.turns += TAU * ((last - value) / TAU).round();
            }
            sum.total += value + sum.turns;
        }
    }

    /// Ends a row, whose time and other channels are those of `sample`.
    pub fn close(&mut self, sample: &[f64]) {
        let (mut row, count) = (sample.to_vec(), f64::from(std::mem::take(&mut self.count)));
        for sum in self.sums.iter_mut().filter(|_| count > 0.0) {
            let mean = sum.total / count;
            row[sum.column] = if sum.turns == 0.0 { mean } else { mean - TAU * (mean / TAU).round() };
            (sum.total, sum.last, sum.turns) = (0.0, None, 0.0);
        }
        self.rows.push(row);
    }
}
