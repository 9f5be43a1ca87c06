//! The results, with one row for each drive and one column for each variable.

use crate::{Answer, Drive, Record};
use skidpad_spec::inert;
use std::collections::BTreeMap;

/// Columns come in these groups, and within one in the order in which they are first met.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Who,
    Setting,
    Outcome,
    Metric,
    Answer,
}

type Cells = Vec<((Group, String), String)>;

/// As CSV in UTF-8, with the mark that Excel needs to see that. What is not known yet is an empty cell.
pub fn table(records: &[Record]) -> Vec<u8> {
    let mut records = Vec::from_iter(records);
    records.sort_by_key(|record| record.number);
    let rows = records.iter().flat_map(|record| (1..).zip(&record.drives).map(|(place, it)| cells(record, place, it)));
    let rows = Vec::from_iter(rows);

    let mut columns = Vec::new();
    for (column, _) in rows.iter().flatten() {
        if !columns.contains(&column) {
            columns.push(column);
        }
    }
    columns.sort_by_key(|(group, _)| *group);

    // Writing to memory cannot fail.
    let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    _ = writer.write_record(columns.iter().map(|(_, name)| inert(name.clone())));
    for row in &rows {
        let row = BTreeMap::from_iter(row.iter().map(|(column, cell)| (column, cell.as_str())));
        _ = writer.write_record(columns.iter().map(|column| row.get(column).unwrap_or(&"")));
    }
    writer.into_inner().unwrap_or_default()
}

fn cells(record: &Record, place: usize, drive: &Drive) -> Cells {
    let mut cells = Cells::new();
    let mut add = |group, name: &str, cell: String| {
        let is_number = cell.parse::<f64>().is_ok_and(f64::is_finite);
        cells.push(((group, name.to_owned()), if is_number { cell } else { inert(cell) }));
    };
    let Drive { condition, is_practice, ride, ended, outcome, answers } = drive.clone();
    add(Group::Who, "participant", record.participant.clone());
    add(Group::Who, "drive", place.to_string());
    add(Group::Who, "condition", condition);
    add(Group::Who, "practice", is_practice.to_string());
    for (name, given) in [("scenario", ride.scenario), ("vehicle", ride.vehicle), ("world", ride.world)] {
        given.into_iter().for_each(|given| add(Group::Who, name, given));
    }
    for (key, value) in ride.set.iter().filter_map(|it| it.split_once('=')) {
        add(Group::Setting, &format!("set.{key}"), value.to_owned());
    }
    add(Group::Outcome, "ended", ended);
    if let Some(outcome) = outcome {
        add(Group::Outcome, "outcome", outcome.outcome);
        add(Group::Outcome, "cause", outcome.cause.unwrap_or_default());
        add(Group::Outcome, "time", outcome.time.to_string());
        add(Group::Outcome, "recording", outcome.recording);
        outcome.metrics.iter().for_each(|(name, value)| add(Group::Metric, name, value.to_string()));
    }
    for (name, answer) in answers.into_iter().flatten() {
        let cell = match answer {
            Answer::Number(value) => value.to_string(),
            Answer::Text(text) => text,
        };
        add(Group::Answer, &format!("answer.{name}"), cell);
    }
    cells
}
