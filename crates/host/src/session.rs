//! A run that a program steps. It can be copied cheaply, and written down at any time.

mod frozen;
mod past;
mod retake;
mod scribe;
mod spawn;

pub use retake::{Interrupt, LogRequest};
pub use scribe::Scribe;

use std::sync::Arc;

use skidpad_drive::{Command, Drive, ScriptChannel, Setup, Stamped};
use skidpad_spec::Files;

use crate::{Result, files};
use past::Past;

#[derive(Clone)]
pub struct Session {
    drive: Drive,
    /// The run before its first command. Logs are made by running that again, so stepping pays nothing for them.
    origin: Arc<(Drive, Files)>,
    /// The commands before those that the drive still has.
    past: Past,
}

impl Session {
    pub fn start(setup: &Setup) -> Result<Self> {
        Ok(Self::at(Arc::new(files::start(setup)?)))
    }

    /// Of a run at its start, and the files that it read.
    pub fn of(started: (Drive, Files)) -> Self {
        Self::at(Arc::new(started))
    }

    fn at(origin: Arc<(Drive, Files)>) -> Self {
        let mut drive = origin.0.clone();
        if drive.is_open_ended() {
            drive.end_at(u64::MAX);
        }
        Self { drive, origin, past: Past::default() }
    }

    pub fn drive(&self) -> &Drive {
        &self.drive
    }

    pub fn drive_mut(&mut self) -> &mut Drive {
        &mut self.drive
    }

    pub fn files(&self) -> &Files {
        &self.origin.1
    }

    /// The tick at which `skidpad run` would end, for a run that goes on here since nothing gives it an end.
    pub fn usual_end(&self) -> Option<u64> {
        self.origin.0.is_open_ended().then(|| self.origin.0.last_tick())
    }

    /// As `clone`, in a time that does not grow with the number of commands.
    pub fn fork(&mut self) -> Self {
        self.past.extend(self.drive.take_log());
        self.clone()
    }

    /// Becomes `other`, and keeps the script's channels that this one has besides.
    pub fn restore(&mut self, mut other: Self) -> Result<()> {
        for channel in &self.drive.setup().script_channels {
            if !other.drive.setup().script_channels.iter().any(|it| it.name == channel.name) {
                other.drive.declare(ScriptChannel { first: None, ..channel.clone() })?;
            }
        }
        *self = other;
        Ok(())
    }

    /// Every command so far, as a recording has them.
    ///
    /// A log's row is taken before the commands of its tick. What a script publishes at a tick describes that tick and
    /// moves nothing, so it is dated one tick earlier.
    pub fn commands(&self) -> Vec<Stamped> {
        let mut commands = Vec::from_iter(self.dated_commands(0));
        commands.sort_by_key(|stamped| stamped.tick);
        commands
    }

    /// Those after the first `known`, in the order in which they were sent.
    fn dated_commands(&self, known: usize) -> impl Iterator<Item = Stamped> {
        self.past.iter().chain(self.drive.log()).skip(known).map(|Stamped { tick, command }| {
            let earlier = u64::from(matches!(command, Command::Publish { .. }));
            Stamped { tick: tick.saturating_sub(earlier), command: command.clone() }
        })
    }
}
