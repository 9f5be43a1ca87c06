//! A study in progress: its conditions, and the folder that holds its results.

mod routes;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use skidpad_drive::recording::{RELEASE, Retake};
use skidpad_drive::{Drive, Setup, Stamped, TICK_RATE};
use skidpad_record::{Entry, Recording};
use skidpad_spec::{Document, Files, Kind};
use skidpad_study::{Answer, Outcome, Record, Ride, Step, Study};

use crate::output::{replace, replace_in_folder};
use crate::{Error, Result, files};

const TABLE: &str = "results.csv";
const RECORD: &str = "record.json";
/// Before a participant's code, which Windows might otherwise take for a device.
const FOLDER: &str = "participant-";
const LONGEST_DRIVE: u64 = 12 * 3600 * TICK_RATE as u64;

pub struct Lab {
    study: Study,
    files: Files,
    folder: PathBuf,
    records: Mutex<Vec<Record>>,
    /// Held while a drive is simulated again.
    settling: Mutex<()>,
    /// Keeps a second program out of the folder.
    _lock: File,
    pub warnings: Vec<String>,
}

/// All that it takes to make a drive's recording and metrics. It is kept until they are made.
#[derive(Serialize, Deserialize)]
struct Log {
    /// Commands are internal, so only the release that took them can make the drive from them.
    #[serde(default)]
    release: String,
    setup: Setup,
    tick: u64,
    commands: Vec<Stamped>,
}

impl Log {
    fn read(path: &Path) -> Result<Self> {
        let refuse = |why: String| Error::in_file(path.display(), why);
        let damaged = |error: serde_json::Error| refuse(error.to_string());
        let log: Value = serde_json::from_slice(&files::read(&path.to_string_lossy())?).map_err(damaged)?;
        match log["release"].as_str() {
            Some(other) if other != RELEASE => {
                Err(refuse(format!("Skidpad {other} took this drive; start the study once with that release")))
            }
            _ => serde_json::from_value(log).map_err(damaged),
        }
    }
}

fn setup_of(ride: &Ride) -> Setup {
    let Ride { scenario, vehicle, world, set } = ride.clone();
    Setup { scenario, vehicle, world, set, person: true, ..Setup::default() }
}

impl Lab {
    /// Reads a study and starts each of its conditions, so that none fails in front of a participant.
    pub fn load(reference: &str) -> Result<(Study, Files, Vec<String>)> {
        let study = files::load(&mut skidpad_content::files(), |files| Study::load(files, reference))?;
        // Apart from the study's own file, which the page has no need of.
        let (mut files, mut warnings) = (skidpad_content::files(), Vec::new());
        for condition in &study.conditions {
            let drive = files::load(&mut files, |files| Drive::new(&setup_of(&condition.ride), files));
            let drive =
                drive.map_err(|error| Error::in_file(reference, format!("in `{}`: {error}", condition.name)))?;
            warnings.extend(drive.warnings().iter().map(|warning| format!("in `{}`: {warning}", condition.name)));
        }
        Ok((study, files, warnings))
    }

    /// What `skidpad check --json` prints, if `reference` is a study.
    pub fn check(reference: &str) -> Result<Option<Value>> {
        let is_study = |files: &Files| match reference.to_ascii_lowercase().ends_with(".toml") {
            true => Ok(Document::open(files, Kind::Study, reference)?.get("condition").is_some()
                || Document::kind_of(files, reference)? == Some(Kind::Study)),
            false => Ok(files.builtin_names(Kind::Study).iter().any(|name| name == reference)),
        };
        if !files::load(&mut skidpad_content::files(), is_study).unwrap_or(false) {
            return Ok(None);
        }
        let (study, _, warnings) = Self::load(reference)?;
        let (conditions, period) = (study.conditions.len(), study.period());
        Ok(Some(json!({ "kind": "study", "conditions": conditions, "balanced_every": period, "warnings": warnings })))
    }

    /// Goes on from whatever `folder` holds.
    pub fn open(reference: &str, folder: &Path) -> Result<Self> {
        let (study, files, warnings) = Self::load(reference)?;
        let refuse = |why: String| Error::in_file(folder.display(), why);
        let unusable = |error| refuse(format!("the results cannot go here: {error}; choose another --out"));
        fs::create_dir_all(folder).map_err(unusable)?;
        let mut records = Vec::new();
        for entry in fs::read_dir(folder).map_err(unusable)?.flatten() {
            let path = entry.path().join(RECORD);
            if entry.file_name().to_string_lossy().starts_with(FOLDER) && path.exists() {
                let name = path.to_string_lossy();
                let record = Record::read(&name, &files::read_text(&name, skidpad_spec::Limit::OTHER)?, &study)?;
                if entry.file_name() != *format!("{FOLDER}{}", record.participant) {
                    let why = format!("this is the record of `{}`; give its folder its name back", record.participant);
                    return Err(Error::in_file(name, why));
                }
                records.push(record);
            }
        }
        records.sort_by_key(|record| record.number);
        let lock = folder.join(".lock");
        if !lock.exists() && records.is_empty() && folder.join(TABLE).exists() {
            return Err(refuse(format!("its {TABLE} is not a study's, and would be replaced; choose another --out")));
        }
        let lock = File::create(lock).map_err(unusable)?;
        if matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            return Err(refuse("another Skidpad is running a study in this folder; stop that first".to_owned()));
        }
        let (folder, records) = (folder.to_owned(), Mutex::new(records));
        Ok(Self { study, files, folder, records, settling: Mutex::new(()), _lock: lock, warnings })
    }

    /// What the page shows while no drive is under way.
    pub fn backdrop(&self) -> Setup {
        self.study.condition(&self.study.order_of(0)[0]).map(|it| setup_of(&it.ride)).unwrap_or_default()
    }

    pub fn files(&self) -> &Files {
        &self.files
    }

    pub fn table(&self) -> PathBuf {
        self.folder.join(TABLE)
    }

    fn records(&self) -> MutexGuard<'_, Vec<Record>> {
        self.records.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn overview(&self) -> Value {
        let summary = |it: &Record| json!({ "code": it.participant, "done": it.done(), "of": it.order.len() });
        let participants = Vec::from_iter(self.records().iter().map(summary));
        json!({ "title": self.study.title, "instructions": self.study.instructions, "participants": participants })
    }

    /// Enrolls a participant, or finds where they left off.
    fn begin(&self, participant: &str) -> Result<Step> {
        let mut records = self.records();
        if let Some(record) = records.iter().find(|it| it.participant.eq_ignore_ascii_case(participant)) {
            return Ok(record.step(&self.study));
        }
        let record = Record::begin(&self.study, participant, &records)?;
        let folder = self.folder.join(format!("{FOLDER}{participant}"));
        replace_in_folder(&folder.join(RECORD), record.to_json().as_bytes())?;
        let step = record.step(&self.study);
        records.push(record);
        Ok(step)
    }

    /// Nothing changes unless the changed record is on the disk.
    fn change(&self, participant: &str, change: impl FnOnce(&mut Record) -> Result<()>) -> Result<Step> {
        let mut records = self.records();
        let record = records.iter_mut().find(|it| it.participant.eq_ignore_ascii_case(participant));
        let record = record.ok_or_else(|| Error::input("there is no such participant; reload the page"))?;
        let mut changed = record.clone();
        change(&mut changed)?;
        replace(
            &self.folder.join(format!("{FOLDER}{}", changed.participant)).join(RECORD),
            changed.to_json().as_bytes(),
        )?;
        *record = changed;
        Ok(record.step(&self.study))
    }

    /// From the results' folder, with no ending.
    fn stem(record: &Record, drive: usize) -> String {
        format!("{FOLDER}{}/{drive}-{}", record.participant, record.drives[drive - 1].condition)
    }

    fn end_drive(&self, participant: &str, drive: usize, tick: u64, commands: Vec<Stamped>) -> Result<Step> {
        if tick > LONGEST_DRIVE || !commands.is_sorted_by_key(|it| it.tick) {
            return Err(Error::input("this drive's commands are out of order, or it lasted over 12 hours"));
        }
        self.change(participant, |record| {
            let ended = humantime::format_rfc3339_seconds(std::time::SystemTime::now());
            record.end_drive(&self.study, drive, ended.to_string())?;
            let log =
                Log { release: RELEASE.to_owned(), setup: setup_of(&record.drives[drive - 1].ride), tick, commands };
            replace(&self.folder.join(Self::stem(record, drive) + ".json"), json!(log).to_string().as_bytes())
        })
    }

    fn answer(&self, participant: &str, drive: usize, answers: &BTreeMap<String, Answer>) -> Result<Step> {
        self.change(participant, |record| Ok(record.answer(&self.study, drive, answers)?))
    }

    /// Makes the recording and the metrics of each drive that lacks them, and writes the table. It gives what went wrong,
    /// which the next call tries again.
    pub fn settle(&self) -> Vec<String> {
        let _turn = self.settling.lock();
        let mut troubles = Vec::new();
        let records = self.records().clone();
        for record in records {
            for (drive, _) in (1..).zip(&record.drives).filter(|(_, it)| it.outcome.is_none()) {
                let settled = self.settle_drive(&record, drive);
                troubles.extend(
                    settled.err().map(|error| format!("{} has no recording yet: {error}", Self::stem(&record, drive))),
                );
            }
        }
        let records = self.records().clone();
        if records.iter().any(|it| !it.drives.is_empty()) {
            let written = replace(&self.table(), &skidpad_study::table(&records));
            troubles.extend(written.err().map(|error| format!("{error}. Nothing is lost: close it in other programs")));
        }
        troubles
    }

    fn settle_drive(&self, record: &Record, drive: usize) -> Result<()> {
        let stem = Self::stem(record, drive);
        let (path, recording) = (self.folder.join(format!("{stem}.json")), format!("{stem}.mcap"));
        let Log { setup, tick, commands, .. } = Log::read(&path)?;
        let retake = Retake { setup: &setup, files: &self.files, log: &commands, end: tick, progress: &mut |_| {} };
        let bytes = retake.recording()?;
        replace(&self.folder.join(&recording), &bytes)?;

        let Some((_, Entry::Report(report))) = Recording::open(&recording, &bytes)?.entries().last() else {
            return Err(Error::Failure("its recording has no report; this is a bug in Skidpad".to_owned()));
        };
        let metrics = report.metrics.into_iter().filter_map(|(name, value)| Some((name, value?))).collect();
        let outcome = Outcome { outcome: report.outcome, cause: report.cause, time: report.time, metrics, recording };
        self.change(&record.participant, |record| {
            record.drives[drive - 1].outcome = Some(outcome);
            Ok(())
        })?;
        _ = fs::remove_file(path);
        Ok(())
    }
}
