//! The files that `--out` names, each in the format of its ending.

mod rows;

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use skidpad_drive::Sensed;
use skidpad_drive::recording::{begin_mcap, glossary};
use skidpad_record::page::Provenance;
use skidpad_record::{CsvLog, Entry, Header, HtmlReport, McapLog};
use skidpad_spec::{Files, Text};

use crate::output::{Manner, Output, cannot_write, same_file, settle, try_out};
use crate::ros::{Parcel, Translator};
use crate::{Error, Result};
use rows::Rows;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Csv,
    Mcap,
    Html,
}

impl Format {
    pub fn of(path: &Path) -> Result<Self> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("csv") => Ok(Self::Csv),
            Some("mcap") => Ok(Self::Mcap),
            Some("html" | "htm") => Ok(Self::Html),
            _ => Err(Error::in_file(
                path.display(),
                "end the name with .csv for the channels, .mcap for a recording, or .html for a report",
            )),
        }
    }
}

/// A log comes before its output, so that it is closed before that is removed.
enum Log {
    Csv(Box<CsvLog<Rows>>, Output),
    Mcap(Box<McapLog<BufWriter<File>>>, Output),
    /// It has no file until the end.
    Html(Box<HtmlReport>, PathBuf),
}

/// Open from the start, so that a bad path is found before the work is done. What they are given reaches their files
/// within a second of the run.
pub(crate) struct Logs {
    logs: Vec<Log>,
    manner: Manner,
    translator: Translator,
    tick_rate: u64,
    /// That of the last sample.
    tick: Option<u64>,
    has_report: bool,
}

impl Logs {
    /// None may replace one of `files`, which are those that were read from disk. A CSV log gets the `columns`.
    pub fn create(
        paths: &[PathBuf],
        manner: Manner,
        header: &Header,
        columns: &[usize],
        files: &Files,
    ) -> Result<Self> {
        let mut logs = Vec::new();
        for (index, path) in paths.iter().enumerate() {
            let format = Format::of(path)?;
            if files.user_files().any(|(name, _)| same_file(Path::new(name), path)) {
                return Err(Error::in_file(path.display(), "this run reads that file; give the log another name"));
            }
            if paths[..index].iter().any(|earlier| same_file(earlier, path)) {
                continue;
            }
            let failed = |error| cannot_write(path, error);
            logs.push(match format {
                Format::Csv => {
                    let (output, file) = Output::create(path, manner)?;
                    let log = CsvLog::of_columns(Rows::new(file), header, columns.to_vec());
                    Log::Csv(log.map_err(failed)?.into(), output)
                }
                Format::Mcap => {
                    let (output, file) = Output::create(path, manner)?;
                    Log::Mcap(begin_mcap(BufWriter::new(file), header, files).map_err(failed)?.into(), output)
                }
                Format::Html => try_out(path).map(|()| Log::Html(HtmlReport::new(header).into(), path.clone()))?,
            });
        }
        let (translator, tick_rate) = (Translator::default(), header.tick_rate.into());
        Ok(Self { logs, manner, translator, tick_rate, tick: None, has_report: false })
    }

    pub fn is_empty(&self) -> bool {
        self.logs.is_empty()
    }

    /// Whether any of them holds more than the channels.
    pub fn want_all(&self) -> bool {
        self.logs.iter().any(|log| !matches!(log, Log::Csv(..)))
    }

    /// Gives the CSV logs a row of all the channels.
    pub fn write_row(&mut self, values: &[f64]) -> Result<()> {
        self.logs.iter_mut().try_for_each(|log| match log {
            Log::Csv(log, output) => log.write(values).map_err(|error| cannot_write(&output.path, error)),
            _ => Ok(()),
        })
    }

    /// Without `is_sampled`, the CSV logs get their rows from [`Self::write_row`] alone.
    pub fn write(&mut self, tick: u64, entry: &Entry, is_sampled: bool) -> Result<()> {
        self.has_report |= matches!(entry, Entry::Report(_));
        let is_new_second = matches!(entry, Entry::Channels(_))
            && self.tick.replace(tick).is_none_or(|last| last / self.tick_rate != tick / self.tick_rate);
        for log in &mut self.logs {
            match (log, entry) {
                (Log::Csv(log, output), Entry::Channels(values)) => {
                    let written = if is_sampled { log.write(values) } else { Ok(()) };
                    note(output, written, is_new_second.then_some(|| log.flush()))?;
                }
                (Log::Csv(..), _) => {}
                // By the run's seconds and not the clock's, so that one run always gives the same bytes.
                (Log::Mcap(log, output), _) => {
                    let written = log.write(tick, entry);
                    note(output, written, matches!(entry, Entry::Checkpoint(_)).then_some(|| log.flush()))?;
                }
                (Log::Html(report, _), _) => report.write(entry),
            }
        }
        Ok(())
    }

    /// To the recordings, which must be bags.
    pub fn publish(&mut self, tick: u64, sensed: &Sensed) -> Result<()> {
        let mut parcel = Parcel::default();
        self.translator.translate(tick, sensed, &mut parcel);
        self.logs.iter_mut().try_for_each(|log| match log {
            Log::Mcap(log, output) => parcel.write(tick, log).map_err(|error| cannot_write(&output.path, error)),
            _ => Ok(()),
        })
    }

    /// Ends each as well as it can, and [`settle`]s them. `damage` says why a recording's entries stopped short.
    pub fn close(self, mut done: Result<()>, text: &Text, provenance: &Provenance, damage: Option<&str>) -> Result<()> {
        let seconds = self.tick.unwrap_or(0) as f64 / self.tick_rate as f64;
        let cut_off = (!self.has_report).then(|| format!("this run is cut off after {seconds:.1} s"));
        let mut outputs = Vec::new();
        for log in self.logs {
            let (closed, output) = match log {
                Log::Csv(log, output) => (log.finish().map(drop), output),
                Log::Mcap(log, output) => (log.finish().map(drop), output),
                Log::Html(..) if self.tick.is_none() && done.is_err() => continue,
                Log::Html(report, path) => {
                    let page = report.finish(text, &glossary(), provenance, damage.or(cut_off.as_deref()));
                    done = done.and(Output::holding(&path, self.manner, page.as_bytes()).map(|it| outputs.push(it)));
                    continue;
                }
            };
            done = done.and(closed.map_err(|error| cannot_write(&output.path, error)));
            outputs.push(output);
        }
        settle(outputs, done)
    }

    /// Leaves no file.
    pub fn discard(self) {
        for log in self.logs {
            match log {
                Log::Csv(_, output) | Log::Mcap(_, output) => output.discard(),
                Log::Html(..) => {}
            }
        }
    }
}

/// After a write, with the `flush` that is due, if one is.
fn note(output: &mut Output, written: io::Result<()>, flush: Option<impl FnOnce() -> io::Result<()>>) -> Result<()> {
    let flushed = written.and_then(|()| flush.map_or(Ok(()), |flush| flush().map(|()| output.keep())));
    flushed.map_err(|error| cannot_write(&output.path, error))
}
