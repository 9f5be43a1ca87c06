//! What a rig's platform would do for a recording or a log.

use std::path::Path;

use serde_json::{Value, json};
use skidpad_analysis::{Log, Mapping, Table};
use skidpad_drive::Setup;
use skidpad_motion::{CHANNELS, MotionSpec, Preview, Row, preview, recorded_rows, row};
use skidpad_record::{CsvLog, Recording, is_recording};
use skidpad_spec::Files;

use crate::output::{Manner, Output, cannot_write, same_file};
use crate::{Error, Result, files};

pub struct MotionPreview {
    name: String,
    table: Preview,
    pub warnings: Vec<String>,
}

impl MotionPreview {
    pub fn of(name: &str, spec: &MotionSpec) -> Result<Self> {
        let bytes = files::read(name)?;
        let (rows, warnings) = if is_recording(name, &bytes) {
            let recording = Recording::open(name, &bytes)?;
            let names = Vec::from_iter(recording.header.channels.iter().map(|it| it.name.as_str()));
            (recorded_rows(&names, recording.samples()), Vec::from_iter(recording.damage.clone()))
        } else {
            logged_rows(name, bytes)?
        };
        Ok(Self { name: name.to_owned(), table: preview(spec, &rows), warnings })
    }

    /// The largest size of each column but the time.
    pub fn peaks(&self) -> Value {
        let Preview { columns, values } = &self.table;
        let peak = |column: usize| values.chunks(columns.len()).map(|row| row[column].abs()).fold(0.0, f64::max);
        columns.iter().enumerate().skip(1).map(|(column, (name, _))| (name.clone(), json!(peak(column)))).collect()
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("csv")) {
            return Err(Error::in_file(path.display(), "the cues are written as CSV; end the name in .csv"));
        }
        if same_file(path, Path::new(&self.name)) {
            return Err(Error::in_file(path.display(), "this is the log that was read; choose another name"));
        }
        let (Preview { columns, values }, (mut output, file)) = (&self.table, Output::create(path, Manner::Whole)?);
        let written = CsvLog::new(file, columns.iter().map(|(name, _)| name.as_str())).and_then(|mut csv| {
            values.chunks(columns.len()).try_for_each(|row| csv.write(row))?;
            csv.finish().map(drop)
        });
        written.map_err(|error| cannot_write(path, error))?;
        output.commit()
    }
}

fn logged_rows(name: &str, bytes: Vec<u8>) -> Result<(Vec<Row>, Vec<String>)> {
    let mut held = Files::default();
    held.insert(name, bytes);
    // Any vehicle tells the channels' units.
    let (drive, _) = files::start(&Setup::default())?;
    let units = Vec::from_iter(drive.channels().iter().map(|it| (it.name.as_str(), it.unit)));
    let log = Log::read(&Table::parse(name, &held.text(name)?)?, &Mapping::default(), &units)?;
    let missing = Vec::from_iter(CHANNELS.into_iter().filter(|channel| log.signal(channel).is_none()));
    if missing.len() == CHANNELS.len() {
        return Err(Error::in_file(
            name,
            format!("nothing in this log moves; it needs some of {}", CHANNELS.join(", ")),
        ));
    }
    let rows = log.time.iter().enumerate().map(|(at, &time)| row(time, |it| Some(log.signal(it)?.values[at])));
    let missing = (!missing.is_empty()).then(|| format!("the log lacks {}, taken as at rest", missing.join(", ")));
    Ok((rows.collect(), log.warnings.iter().cloned().chain(missing).collect()))
}
