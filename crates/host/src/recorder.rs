//! Runs headless and writes the logs.

use std::fs::File;
use std::path::{Path, PathBuf};

use skidpad_drive::{Drive, TICK_RATE};
use skidpad_record::CsvLog;
use skidpad_spec::Files;

use crate::output::{Output, cannot_write, same_file};
use crate::{Error, Result};

/// The logs of one run, open from its start so that a bad path is found before the work is done.
pub struct Recorder {
    // The log comes first, so that it is closed before its output is removed.
    logs: Vec<(CsvLog<File>, Output)>,
    ticks_per_sample: f64,
}

impl Recorder {
    /// Opens a log at each path, for `rate` samples a second. None may replace one of the run's own `files`.
    pub fn create(paths: &[PathBuf], rate: f64, drive: &Drive, files: &Files) -> Result<Self> {
        if !(rate > 0.0 && rate <= f64::from(TICK_RATE)) {
            return Err(Error::input(format!("the rate is {rate} Hz; it must be above 0 and at most {TICK_RATE}")));
        }
        let mut logs: Vec<(_, Output)> = Vec::new();
        for path in paths {
            if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv")) {
                return Err(Error::in_file(path.display(), "logs are written as CSV; end the name with .csv"));
            }
            if files.user_files().any(|(name, _)| same_file(Path::new(name), path)) {
                return Err(Error::in_file(path.display(), "this run reads that file; give the log another name"));
            }
            if logs.iter().any(|(_, output)| same_file(&output.path, path)) {
                continue;
            }
            let (output, file) = Output::create(path)?;
            let log = CsvLog::new(file, drive.channels().iter().map(|channel| &*channel.name));
            logs.push((log.map_err(|error| cannot_write(path, error))?, output));
        }
        Ok(Self { logs, ticks_per_sample: f64::from(TICK_RATE) / rate })
    }

    /// Runs to the end, calling `progress` along the way. Logs start at the present state and end at the last one.
    pub fn run(mut self, drive: &mut Drive, mut progress: impl FnMut(&Drive)) -> Result<()> {
        let first_tick = drive.tick();
        let mut values = Vec::new();
        let mut samples = 0_u64;
        let mut last_sampled = None;
        let outcome = loop {
            // Each sample is taken at the tick nearest its time, so that any rate keeps its average.
            let due = |samples| first_tick.saturating_add((samples as f64 * self.ticks_per_sample).round() as u64);
            let (tick, now_due, next_due) = (drive.tick(), due(samples), due(samples + 1));
            if tick >= now_due || drive.ended() {
                self.sample(drive, &mut values)?;
                (samples, last_sampled) = (samples + 1, Some(drive.time()));
            }
            if drive.ended() {
                break Ok(());
            }
            let until = if tick >= now_due { next_due } else { now_due };
            if let Err(fault) = drive.advance(until.saturating_sub(tick).clamp(1, TICK_RATE.into()) as u32) {
                break Err(fault);
            }
            progress(drive);
        };

        let Err(fault) = outcome else { return self.commit() };
        if last_sampled != Some(drive.time()) {
            self.sample(drive, &mut values)?;
        }
        // The way to a divergence is worth seeing, but not at the price of an earlier, whole log.
        self.logs.retain(|(_, output)| !output.path.exists());
        let kept = self.logs.iter().map(|(_, output)| format!("\n{} holds the run up to there", output.path.display()));
        let message = format!("{fault}{}", kept.collect::<String>());
        self.commit()?;
        Err(Error::Failure(message))
    }

    fn sample(&mut self, drive: &Drive, values: &mut Vec<f64>) -> Result<()> {
        if !self.logs.is_empty() {
            drive.sample(values);
        }
        self.logs.iter_mut().try_for_each(|(log, output)| log.write(values).map_err(|e| cannot_write(&output.path, e)))
    }

    fn commit(self) -> Result<()> {
        self.logs.into_iter().try_for_each(|(log, output)| {
            drop(log.finish().map_err(|error| cannot_write(&output.path, error))?);
            output.commit()
        })
    }
}
