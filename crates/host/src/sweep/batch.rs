//! A sweep's runs one at a time, for a scheduler that spreads them over machines.

use serde_json::Value;
use skidpad_drive::{Drive, Setup};
use skidpad_spec::Files;

use super::{Plan, Sweep};
use crate::Result;

/// The user's files, by name.
pub type Given = Vec<(String, Vec<u8>)>;

pub struct Batch(Sweep);

pub enum Row {
    /// As in [`Sweep::json`], with the run's warnings.
    Done(Value, Vec<String>),
    /// The run reads this file, and was not given it.
    Needs(String),
}

fn given((_, files): (Drive, Files)) -> Given {
    files.user_files().map(|(name, bytes)| (name.to_owned(), bytes.to_vec())).collect()
}

impl Batch {
    /// As [`Sweep::new`], but it starts no run.
    pub fn new(base: Setup, vary: &[String]) -> Result<Self> {
        let (plots, titles, title, description, provenance, runs) = Default::default();
        Ok(Self(Sweep { plan: Plan::new(base, vary)?, plots, titles, title, description, provenance, runs }))
    }

    pub fn count(&self) -> usize {
        self.0.count()
    }

    pub fn doubts(&self) -> Vec<String> {
        self.0.doubts()
    }

    /// Of the first run that starts. If none can, that is the error.
    pub fn first_files(&self) -> Result<Given> {
        Ok(given(self.0.plan.start_any()?))
    }

    pub fn files_of(&self, index: usize) -> Result<Given> {
        Ok(given(self.0.plan.start(index)?))
    }

    /// With `files`, it reads nothing from disk.
    pub fn row(&self, index: usize, files: Option<Given>) -> Row {
        let is_remote = files.is_some();
        let started = match files {
            None => self.0.plan.start(index),
            Some(given) => self.0.plan.start_by(index, |setup| {
                let mut files = skidpad_content::files();
                given.into_iter().for_each(|(name, bytes)| files.insert(name, bytes));
                Ok((Drive::new(setup, &files)?, files))
            }),
        };
        if let Some(file) = started.as_ref().err().filter(|_| is_remote).and_then(|error| error.needs()) {
            return Row::Needs(file.to_owned());
        }
        let run = self.0.finish(started, false);
        Row::Done(self.0.row(index, &run), run.warnings)
    }
}
