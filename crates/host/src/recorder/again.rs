//! Makes a bag of a recording that holds no readings, such as one from the page, by simulating it again.

use std::path::{Path, PathBuf};

use skidpad_drive::Drive;
use skidpad_drive::recording::{LogChoice, recorded_files};
use skidpad_record::{Entry, Recording};

use super::Recorder;
use crate::output::same_file;
use crate::{Error, Result};

/// There must be at least one path.
pub(super) fn write_bags(recording: &Recording, paths: &[PathBuf]) -> Result<()> {
    let header = &recording.header;
    let no_use = || {
        let why = "a recording converts to .csv or .html, or from the page, if it has sensors, to another .mcap";
        Err(Error::in_file(paths[0].display(), format!("{why}; to copy it, copy the file")))
    };
    if header.is_bag || paths.iter().any(|path| same_file(path, Path::new(recording.name))) {
        return no_use();
    }
    let refuse = |why: String| Error::in_file(recording.name, format!("it cannot be simulated again: {why}"));
    if let Some(damage) = &recording.damage {
        return Err(refuse(damage.clone()));
    }
    let setup = serde_json::from_value(header.setup.clone()).map_err(|error| refuse(error.to_string()))?;
    let files = recorded_files(recording, &skidpad_content::files());
    let mut drive = Drive::new(&setup, &files).map_err(|error| refuse(error.to_string()))?;
    let adds_one = |(_, entry)| matches!(entry, Entry::Command(it) if it["type"] == "sensor");
    if !drive.sim().has_sensors() && !recording.entries().any(adds_one) {
        return no_use();
    }
    let recorder = Recorder::of_kind(true, paths, header.sample_rate, &LogChoice::default(), &drive, &files)?;
    recorder.write_all(|take, write| {
        // There is a checkpoint in every second, so little piles up between two entries.
        for (tick, entry) in recording.entries() {
            take.advance(&mut drive, tick);
            match entry {
                Entry::Command(it) => {
                    take.send(&mut drive, serde_json::from_value(it).map_err(|error| refuse(error.to_string()))?)
                }
                Entry::Report(report) if report.digest == drive.digest() => take.finish(&drive),
                Entry::Report(_) => {
                    let remedy = "`--verify` says where it first differs";
                    return Err(Error::Failure(format!("{} now gives another run; {remedy}", recording.name)));
                }
                _ => {}
            }
            write(take)?;
        }
        Ok(())
    })
}
