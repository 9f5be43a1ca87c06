//! Runs a session again from its commands, to write it down.

use std::collections::VecDeque;
use std::path::PathBuf;

use skidpad_drive::recording::{LogChoice, Take};
use skidpad_drive::{Drive, Stamped, TICK_RATE};
use skidpad_record::Entry;

use super::Session;
use crate::recorder::Write;
use crate::{Error, Recorder, Result, interrupt};

/// Ticks between two looks at an [`Interrupt`].
pub(super) const STRIDE: u64 = TICK_RATE as u64 / 4;

/// It is asked now and then whether to give the work up.
pub type Interrupt<'a> = &'a mut dyn FnMut() -> bool;

#[derive(Clone, PartialEq)]
pub struct LogRequest {
    /// Rows in a second.
    pub rate: f64,
    pub choice: LogChoice,
}

/// A session's run on its second way through.
pub(super) struct Again {
    drive: Drive,
    /// How many of the session's commands it has seen, and those of them that are still to come.
    known: usize,
    commands: VecDeque<Stamped>,
}

impl Again {
    /// Takes it on to the tick `end`, with that tick's commands.
    pub fn follow(
        &mut self,
        session: &Session,
        end: u64,
        take: &mut Take,
        write: Write,
        interrupt: Interrupt,
    ) -> Result<()> {
        let Self { drive, known, commands } = self;
        commands.extend(session.dated_commands(*known).inspect(|_| *known += 1));
        commands.make_contiguous().sort_by_key(|stamped| stamped.tick);
        loop {
            let next = commands.front().map_or(end, |next| next.tick.min(end)).min(drive.tick() + STRIDE);
            take.advance(drive, next);
            let due = commands.partition_point(|next| next.tick <= drive.tick());
            commands.drain(..due).for_each(|next| take.send(drive, next.command));
            write(take)?;
            if drive.tick() >= end || drive.ended() {
                return Ok(());
            }
            if interrupt() {
                return Err(interrupt::error());
            }
        }
    }

    /// Takes it on to where the session is, and ends the take there.
    pub fn finish(&mut self, session: &Session, take: &mut Take, write: Write, interrupt: Interrupt) -> Result<()> {
        self.follow(session, session.drive.tick(), take, write, interrupt)?;
        take.finish(&self.drive);
        write(take)?;
        is_same(&self.drive, &session.drive.digest())
    }
}

impl Session {
    /// The run at its start, with all of the script's channels. If nothing gives it an end, it gets `end`.
    fn beginning(&self, end: u64) -> Result<Again> {
        let mut drive = self.origin.0.clone();
        if drive.is_open_ended() {
            drive.end_at(end);
        }
        self.drive.setup().script_channels.iter().try_for_each(|channel| drive.declare(channel.clone()))?;
        Ok(Again { drive, known: 0, commands: VecDeque::new() })
    }

    pub(super) fn open_logs(&self, paths: &[PathBuf], request: &LogRequest, end: u64) -> Result<(Recorder, Again)> {
        let (again, is_bag) = (self.beginning(end)?, self.drive.sim().has_sensors());
        Ok((Recorder::of_kind(is_bag, paths, request.rate, &request.choice, &again.drive, self.files())?, again))
    }

    /// Finds what [`Self::save`] would refuse.
    pub(super) fn check_logs(&self, paths: &[PathBuf], request: &LogRequest) -> Result<()> {
        Recorder::create(paths, request.rate, &request.choice, &self.drive, self.files()).map(drop)
    }

    /// Writes the run so far to each path, as `skidpad run --out` does.
    pub fn save(&self, paths: &[PathBuf], request: &LogRequest, interrupt: Interrupt) -> Result<()> {
        let (recorder, mut again) = self.open_logs(paths, request, self.drive.tick())?;
        recorder.write_all(|take, write| again.finish(self, take, write, interrupt))
    }

    /// The header and the rows, one after another, of the CSV log of the run so far.
    pub fn table(&self, request: &LogRequest, interrupt: Interrupt) -> Result<(Vec<String>, Vec<f64>)> {
        let (mut again, is_averaged) = (self.beginning(self.drive.tick())?, request.choice.average);
        let mut take = Take::new(&again.drive, request.rate)?;
        let columns = request.choice.columns(take.header(), &again.drive.stage().fleet[0].name)?;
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
        again.finish(self, &mut take, &mut collect, interrupt)?;
        Ok((names, rows))
    }
}

pub(super) fn is_same(again: &Drive, digest: &str) -> Result<()> {
    let (time, own) = (again.time(), again.digest());
    let differs = || format!("the run was simulated again to {time} s, and its digest is {own} in place of {digest}");
    (own == digest).then_some(()).ok_or_else(|| Error::Failure(differs() + "; this is a bug in Skidpad"))
}
