//! Runs a session again from its commands, to write it down.

use std::path::PathBuf;

use skidpad_drive::recording::{LogChoice, Take};
use skidpad_drive::{Drive, TICK_RATE};
use skidpad_record::Entry;

use super::Session;
use crate::recorder::Write;
use crate::{Error, Recorder, Result};

/// Ticks between two looks at an [`Interrupt`].
pub(super) const STRIDE: u64 = TICK_RATE as u64 / 4;

/// It is asked now and then whether to give the work up.
pub type Interrupt<'a> = &'a mut dyn FnMut() -> bool;

pub struct LogRequest {
    /// Rows in a second.
    pub rate: f64,
    pub choice: LogChoice,
}

impl Session {
    /// The run at its start, with all of the script's channels.
    fn beginning(&self) -> Result<Drive> {
        let mut drive = self.origin.0.clone();
        if drive.is_open_ended() {
            drive.end_at(self.drive.tick());
        }
        self.drive.setup().script_channels.iter().try_for_each(|channel| drive.declare(channel.clone()))?;
        Ok(drive)
    }

    /// Finds what [`Self::save`] would refuse.
    pub fn check_logs(&self, paths: &[PathBuf], request: &LogRequest) -> Result<()> {
        Recorder::create(paths, request.rate, &request.choice, &self.drive, self.files()).map(drop)
    }

    /// Writes the run so far to each path, as `skidpad run --out` does.
    pub fn save(&self, paths: &[PathBuf], request: &LogRequest, interrupt: Interrupt) -> Result<()> {
        let drive = self.beginning()?;
        let is_bag = self.drive.sim().has_sensors();
        let recorder = Recorder::of_kind(is_bag, paths, request.rate, &request.choice, &drive, self.files())?;
        recorder.write_all(|take, write| self.retake(drive, take, write, interrupt))
    }

    /// The header and the rows, one after another, of the CSV log of the run so far.
    pub fn table(&self, request: &LogRequest, interrupt: Interrupt) -> Result<(Vec<String>, Vec<f64>)> {
        let (drive, is_averaged) = (self.beginning()?, request.choice.average);
        let mut take = Take::new(&drive, request.rate)?;
        let columns = request.choice.columns(take.header(), &drive.stage().fleet[0].name)?;
        let names = columns.iter().map(|&column| take.header().channels[column].name.clone()).collect();
        take.leave_out_all_but_channels();
        if is_averaged {
            take.average(&columns);
        }
        let mut rows = Vec::new();
        let mut collect = |take: &mut Take| {
            let mut add = |row: Vec<f64>| rows.extend(columns.iter().map(|&column| row[column]));
            take.drain_means().for_each(&mut add);
            for (_, entry) in take.drain() {
                if let (Entry::Channels(row), false) = (entry, is_averaged) {
                    add(row);
                }
            }
            Ok(())
        };
        self.retake(drive, &mut take, &mut collect, interrupt)?;
        Ok((names, rows))
    }

    fn retake(&self, mut drive: Drive, take: &mut Take, write: Write, interrupt: Interrupt) -> Result<()> {
        let (mut commands, end) = (self.commands().into_iter().peekable(), self.drive.tick());
        loop {
            let next = commands.peek().map_or(end, |next| next.tick).min(drive.tick() + STRIDE);
            take.advance(&mut drive, next);
            while let Some(next) = commands.next_if(|next| next.tick <= drive.tick()) {
                take.send(&mut drive, next.command);
            }
            if drive.tick() >= end || drive.ended() {
                take.finish(&drive);
                write(take)?;
                return is_same(&drive, &self.drive.digest());
            }
            write(take)?;
            if interrupt() {
                return Err(interrupted());
            }
        }
    }
}

pub(super) fn interrupted() -> Error {
    Error::Failure("it was interrupted".into())
}

pub(super) fn is_same(again: &Drive, digest: &str) -> Result<()> {
    let (time, own) = (again.time(), again.digest());
    let differs = || format!("the run was simulated again to {time} s, and its digest is {own} in place of {digest}");
    (own == digest).then_some(()).ok_or_else(|| Error::Failure(differs() + "; this is a bug in Skidpad"))
}
