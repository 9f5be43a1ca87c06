//! The files that `--out` names, each in the format of its ending.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use skidpad_drive::Sensed;
use skidpad_drive::recording::{begin_mcap, glossary};
use skidpad_record::page::Provenance;
use skidpad_record::{CsvLog, Entry, Header, HtmlReport, McapLog};
use skidpad_spec::{Files, Text};

use crate::output::{Output, cannot_write, same_file};
use crate::ros::{Parcel, Translator};
use crate::{Error, Result};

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

enum Log {
    Csv(Box<CsvLog<File>>),
    Mcap(Box<McapLog<BufWriter<File>>>),
    Html(Box<HtmlReport>, File),
}

/// Open from the start, so that a bad path is found before the work is done.
// A log comes before its output, so that it is closed before that is removed.
pub(crate) struct Logs(Vec<(Log, Output)>, Translator);

impl Logs {
    /// None may replace one of `files`, which are those that were read from disk. A CSV log gets the `columns`.
    pub fn create(paths: &[PathBuf], header: &Header, columns: &[usize], files: &Files) -> Result<Self> {
        let mut logs: Vec<(_, Output)> = Vec::new();
        for path in paths {
            let format = Format::of(path)?;
            if files.user_files().any(|(name, _)| same_file(Path::new(name), path)) {
                return Err(Error::in_file(path.display(), "this run reads that file; give the log another name"));
            }
            if logs.iter().any(|(_, output)| same_file(&output.path, path)) {
                continue;
            }
            let (output, file) = Output::create(path)?;
            let log = match format {
                Format::Csv => CsvLog::of_columns(file, header, columns.to_vec()).map(Box::new).map(Log::Csv),
                Format::Mcap => begin_mcap(BufWriter::new(file), header, files).map(Box::new).map(Log::Mcap),
                Format::Html => Ok(Log::Html(Box::new(HtmlReport::new(header)), file)),
            };
            logs.push((log.map_err(|error| cannot_write(path, error))?, output));
        }
        Ok(Self(logs, Translator::default()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether any of them holds more than the channels.
    pub fn want_all(&self) -> bool {
        self.0.iter().any(|(log, _)| !matches!(log, Log::Csv(_)))
    }

    /// Gives the CSV logs a row of all the channels.
    pub fn write_row(&mut self, values: &[f64]) -> Result<()> {
        self.0.iter_mut().try_for_each(|(log, output)| match log {
            Log::Csv(log) => log.write(values).map_err(|error| cannot_write(&output.path, error)),
            _ => Ok(()),
        })
    }

    /// Without `is_sampled`, the CSV logs get their rows from [`Self::write_row`] alone.
    pub fn write(&mut self, tick: u64, entry: &Entry, is_sampled: bool) -> Result<()> {
        for (log, output) in &mut self.0 {
            let failed = |error| cannot_write(&output.path, error);
            match (log, entry) {
                (Log::Csv(log), Entry::Channels(values)) if is_sampled => log.write(values).map_err(failed)?,
                (Log::Csv(_), _) => {}
                (Log::Mcap(log), _) => log.write(tick, entry).map_err(failed)?,
                (Log::Html(report, _), _) => report.write(entry),
            }
        }
        Ok(())
    }

    /// To the recordings, which must be bags.
    pub fn publish(&mut self, tick: u64, sensed: &Sensed) -> Result<()> {
        let mut parcel = Parcel::default();
        self.1.translate(tick, sensed, &mut parcel);
        self.0.iter_mut().try_for_each(|(log, output)| match log {
            Log::Mcap(log) => parcel.write(tick, log).map_err(|error| cannot_write(&output.path, error)),
            _ => Ok(()),
        })
    }

    /// Gives up those that would replace a file, and gives the paths of the rest.
    pub fn keep_new(&mut self) -> impl Iterator<Item = &Path> {
        self.0.retain(|(_, output)| !output.path.exists());
        self.0.iter().map(|(_, output)| output.path.as_path())
    }

    /// `damage` says why the entries stopped short, if they did.
    pub fn commit(self, text: &Text, provenance: &Provenance, damage: Option<&str>) -> Result<()> {
        self.0.into_iter().try_for_each(|(log, output)| {
            let closed: io::Result<()> = match log {
                Log::Csv(log) => log.finish().map(drop),
                Log::Mcap(log) => log.finish().map(drop),
                Log::Html(report, mut file) => {
                    file.write_all(report.finish(text, &glossary(), provenance, damage).as_bytes())
                }
            };
            closed.map_err(|error| cannot_write(&output.path, error))?;
            output.commit()
        })
    }
}
