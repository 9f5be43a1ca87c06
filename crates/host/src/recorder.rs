//! Writes logs: of a headless run as it goes, or of a recording.

mod again;
mod paced;

use std::path::{Path, PathBuf};

use skidpad_drive::recording::{LogChoice, Take, recorded_files, resolved_toml};
use skidpad_drive::{Drive, TICK_RATE};
use skidpad_record::page::{Provenance, command_line};
use skidpad_record::{Header, Recording};
use skidpad_spec::{Files, Text};

use crate::logs::{Format, Logs};
use crate::output::Manner;
use crate::{Error, Result, interrupt};

/// Samples a second, where none is asked for.
const USUAL_RATE: f64 = 100.0;

pub struct Recorder {
    take: Take,
    logs: Logs,
    is_averaged: bool,
    text: Text,
    provenance: Provenance,
}

impl Recorder {
    /// Opens a log at each path, for `rate` samples a second. None may replace one of the run's own `files`.
    pub fn create(paths: &[PathBuf], rate: f64, choice: &LogChoice, drive: &Drive, files: &Files) -> Result<Self> {
        Self::of_kind(drive.sim().has_sensors(), paths, rate, choice, drive, files)
    }

    /// With `is_bag`, a recording holds the sensors' ROS 2 topics too.
    pub fn of_kind(
        is_bag: bool,
        paths: &[PathBuf],
        rate: f64,
        choice: &LogChoice,
        drive: &Drive,
        files: &Files,
    ) -> Result<Self> {
        let mut take = Take::new(drive, rate)?;
        if is_bag && paths.iter().any(|path| is_mcap(path)) {
            take.follow_sensors();
        }
        let columns = columns(paths, choice, take.header(), &drive.stage().fleet[0].name)?;
        let logs = Logs::create(paths, Manner::Growing, take.header(), &columns, files)?;
        if choice.average {
            take.average(&columns);
        }
        let mut provenance = provenance(take.header());
        if logs.want_all() {
            provenance.resolved = resolved_toml(drive.setup(), files)?;
            provenance.add_files(files.user_files());
        } else {
            take.leave_out_all_but_channels();
        }
        let text = Text::load(files, drive.setup().text.as_deref())?;
        Ok(Self { take, logs, is_averaged: choice.average, text, provenance })
    }

    /// Writes down what `work` runs. That calls its second argument whenever the take has entries.
    pub(crate) fn follow(&mut self, work: impl FnOnce(&mut Take, Write) -> Result<()>) -> Result<()> {
        work(&mut self.take, &mut |take| write(take, &mut self.logs, self.is_averaged))
    }

    /// The same for a run that `work` takes to its end.
    pub(crate) fn write_all(mut self, work: impl FnOnce(&mut Take, Write) -> Result<()>) -> Result<()> {
        let done = self.follow(work);
        self.close(done)
    }

    /// Unless the run is `done`, the logs hold what there is of it and replace no file. The error then says where they are.
    pub fn close(self, done: Result<()>) -> Result<()> {
        self.logs.close(done, &self.text, &self.provenance, None)
    }

    pub(crate) fn discard(self) {
        self.logs.discard();
    }

    /// Runs to the end, calling `progress` along the way. Logs start at the present state and end at the last one.
    pub fn run(mut self, drive: &mut Drive, progress: impl FnMut(&Drive)) -> Result<()> {
        let done = self.finish(drive, progress);
        self.close(done)
    }

    fn finish(&mut self, drive: &mut Drive, mut progress: impl FnMut(&Drive)) -> Result<()> {
        loop {
            self.advance(drive, TICK_RATE)?;
            if drive.ended() {
                break;
            }
            interrupt::check()?;
            progress(drive);
        }
        self.take.finish(drive);
        write(&mut self.take, &mut self.logs, self.is_averaged)?;
        drive.advance(0).map_err(|fault| Error::Failure(fault.to_string()))?;
        interrupt::check()
    }

    /// As [`Self::run`], with `before` called before every tick. The commands that it sends are logged.
    pub fn run_with(mut self, drive: &mut Drive, mut before: impl FnMut(&mut Drive) -> Result<()>) -> Result<()> {
        let mut done = self.advance(drive, 0);
        while done.is_ok() && !drive.ended() {
            done = before(drive).and_then(|()| {
                drive.take_log().iter().filter(|_| self.logs.want_all()).for_each(|stamped| self.take.note(stamped));
                self.advance(drive, 1)
            });
        }
        let done = done.and_then(|()| self.finish(drive, |_| {}));
        self.close(done)
    }
}

pub(crate) type Write<'a> = &'a mut dyn FnMut(&mut Take) -> Result<()>;

fn write(take: &mut Take, logs: &mut Logs, is_averaged: bool) -> Result<()> {
    take.drain_means().try_for_each(|row| logs.write_row(&row))?;
    let mut sensed = take.take_sensed().into_iter().peekable();
    for (tick, entry) in take.drain() {
        while let Some((earlier, sensed)) = sensed.next_if(|(earlier, _)| *earlier < tick) {
            logs.publish(earlier, &sensed)?;
        }
        logs.write(tick, &entry, !is_averaged)?;
    }
    sensed.try_for_each(|(tick, sensed)| logs.publish(tick, &sensed))
}

/// Writes a recording's channels, its report or a bag to each path. Only a bag is simulated. A report is in the words of
/// the file `text` among `files`, or else in those of the recorded run.
pub fn convert(
    recording: &Recording,
    paths: &[PathBuf],
    choice: &LogChoice,
    files: &Files,
    text: Option<&str>,
) -> Result<()> {
    let (bags, paths): (Vec<_>, Vec<_>) = paths.iter().cloned().partition(|path| is_mcap(path));
    let paths = &paths;
    if !bags.is_empty() {
        again::write_bags(recording, &bags)?;
    }
    let text = match (text, recording.header.setup["text"].as_str()) {
        (None, Some(own)) => Text::load(&recorded_files(recording, files), Some(own))?,
        _ => Text::load(files, text)?,
    };
    let first = recording.entries().find_map(|(_, entry)| match entry {
        skidpad_record::Entry::Scene(scene) => Some(scene.vehicle.name),
        _ => None,
    });
    let columns = columns(paths, choice, &recording.header, &first.unwrap_or_default())?;
    let mut logs = Logs::create(paths, Manner::Whole, &recording.header, &columns, files)?;
    recording.entries().try_for_each(|(tick, entry)| logs.write(tick, &entry, true))?;
    let mut provenance = Provenance { resolved: recording.resolved.clone(), ..provenance(&recording.header) };
    provenance.add_files(recording.files.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice())));
    logs.close(Ok(()), &text, &provenance, recording.damage.as_deref())
}

fn is_mcap(path: &Path) -> bool {
    Format::of(path).is_ok_and(|format| format == Format::Mcap)
}

fn columns(paths: &[PathBuf], choice: &LogChoice, header: &Header, first: &str) -> Result<Vec<usize>> {
    let has_csv = paths.iter().any(|path| Format::of(path).is_ok_and(|format| format == Format::Csv));
    if !has_csv && (choice.average || !choice.channels.is_empty()) {
        return Err(
            skidpad_spec::Error::new("only a CSV log has chosen or averaged channels; add `--out FILE.csv`").into()
        );
    }
    Ok(choice.columns(header, first)?)
}

fn provenance(header: &Header) -> Provenance {
    let mut command = command_line(if header.setup["person"] == true { "drive" } else { "run" }, &header.setup);
    if header.setup["person"] != true && header.sample_rate != USUAL_RATE {
        command += &format!(" --rate {}", header.sample_rate);
    }
    Provenance { command, release: header.release.clone(), ..Provenance::default() }
}
