//! Writes logs: of a headless run as it goes, or of a recording.

use std::path::PathBuf;

use skidpad_drive::recording::{Take, recorded_files};
use skidpad_drive::{Drive, TICK_RATE};
use skidpad_record::Recording;
use skidpad_spec::{Files, Text};

use crate::logs::{Format, Logs};
use crate::{Error, Result};

pub struct Recorder {
    take: Take,
    logs: Logs,
    text: Text,
}

impl Recorder {
    /// Opens a log at each path, for `rate` samples a second. None may replace one of the run's own `files`.
    pub fn create(paths: &[PathBuf], rate: f64, drive: &Drive, files: &Files) -> Result<Self> {
        let mut take = Take::new(drive, rate)?;
        let logs = Logs::create(paths, take.header(), files)?;
        if !logs.want_all() {
            take.leave_out_all_but_channels();
        }
        Ok(Self { take, logs, text: Text::load(files, drive.setup().text.as_deref())? })
    }

    /// Runs to the end, calling `progress` along the way. Logs start at the present state and end at the last one.
    pub fn run(self, drive: &mut Drive, mut progress: impl FnMut(&Drive)) -> Result<()> {
        let Self { mut take, mut logs, text } = self;
        loop {
            take.advance(drive, drive.tick() + u64::from(TICK_RATE));
            let has_ended = drive.ended();
            if has_ended {
                take.finish(drive);
            }
            take.drain().try_for_each(|(tick, entry)| logs.write(tick, &entry))?;
            if has_ended {
                break;
            }
            progress(drive);
        }
        let Err(fault) = drive.advance(0) else { return logs.commit(&text, None) };
        // The way to a divergence is worth seeing, but not at the price of an earlier, whole log.
        let kept: String =
            logs.keep_new().map(|path| format!("\n{} holds the run up to there", path.display())).collect();
        logs.commit(&text, None)?;
        Err(Error::Failure(format!("{fault}{kept}")))
    }
}

/// Writes a recording's channels or its report to each path, without simulating. A report is in the words of the
/// file `text` among `files`, or else in those of the recorded run.
pub fn convert(recording: &Recording, paths: &[PathBuf], files: &Files, text: Option<&str>) -> Result<()> {
    if let Some(path) = paths.iter().find(|path| Format::of(path).is_ok_and(|format| format == Format::Mcap)) {
        return Err(Error::in_file(path.display(), "a recording converts to .csv or .html; to copy it, copy the file"));
    }
    let text = match (text, recording.header.setup["text"].as_str()) {
        (None, Some(own)) => Text::load(&recorded_files(recording, files), Some(own))?,
        _ => Text::load(files, text)?,
    };
    let mut logs = Logs::create(paths, &recording.header, files)?;
    recording.entries().try_for_each(|(tick, entry)| logs.write(tick, &entry))?;
    logs.commit(&text, recording.damage.as_deref())
}
