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
use crate::{Error, Result};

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
        let logs = Logs::create(paths, take.header(), &columns, files)?;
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

    /// Writes down a run that `work` takes to its end. That calls its second argument whenever the take has entries.
    pub(crate) fn write_all(self, work: impl FnOnce(&mut Take, Write) -> Result<()>) -> Result<()> {
        let Self { mut take, mut logs, is_averaged, text, provenance } = self;
        work(&mut take, &mut |take| write(take, &mut logs, is_averaged))?;
        logs.commit(&text, &provenance, None)
    }

    /// Runs to the end, calling `progress` along the way. Logs start at the present state and end at the last one.
    pub fn run(self, drive: &mut Drive, mut progress: impl FnMut(&Drive)) -> Result<()> {
        let Self { mut take, mut logs, is_averaged, text, provenance } = self;
        loop {
            // Samples that nobody reads would cost a third of a simple car's step. A fault is picked up below.
            match logs.is_empty() {
                true => _ = drive.advance(TICK_RATE),
                false => take.advance(drive, drive.tick() + u64::from(TICK_RATE)),
            }
            let has_ended = drive.ended();
            if has_ended {
                take.finish(drive);
            }
            write(&mut take, &mut logs, is_averaged)?;
            if has_ended {
                break;
            }
            progress(drive);
        }
        let Err(fault) = drive.advance(0) else { return logs.commit(&text, &provenance, None) };
        // The way to a divergence is worth seeing, but not at the price of an earlier, whole log.
        let kept: String =
            logs.keep_new().map(|path| format!("\n{} holds the run up to there", path.display())).collect();
        logs.commit(&text, &provenance, None)?;
        Err(Error::Failure(format!("{fault}{kept}")))
    }

    /// As [`Self::run`], with `before` called before every tick. The commands that it sends are logged.
    pub fn run_with(mut self, drive: &mut Drive, mut before: impl FnMut(&mut Drive) -> Result<()>) -> Result<()> {
        self.advance(drive, 0)?;
        while !drive.ended() {
            before(drive)?;
            drive.take_log().iter().filter(|_| self.logs.want_all()).for_each(|stamped| self.take.note(stamped));
            self.advance(drive, 1)?;
        }
        self.run(drive, |_| {})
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
    let mut logs = Logs::create(paths, &recording.header, &columns, files)?;
    recording.entries().try_for_each(|(tick, entry)| logs.write(tick, &entry, true))?;
    let mut provenance = Provenance { resolved: recording.resolved.clone(), ..provenance(&recording.header) };
    provenance.add_files(recording.files.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice())));
    logs.commit(&text, &provenance, recording.damage.as_deref())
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
