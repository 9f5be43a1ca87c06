//! Logs of a run whose pace is another's, and that gets commands on the way. [`Recorder::run`] finishes them.

use skidpad_drive::{Command, Drive};

use super::{Recorder, write};
use crate::Result;

impl Recorder {
    pub(crate) fn send(&mut self, drive: &mut Drive, command: Command) {
        if self.logs.is_empty() {
            return drive.send(command);
        }
        // A tick's row comes before its commands.
        self.take.advance(drive, drive.tick());
        match self.logs.want_all() {
            true => self.take.send(drive, command),
            false => drive.send(command),
        }
    }

    /// A fault ends the run, and is picked up at the finish.
    pub(crate) fn advance(&mut self, drive: &mut Drive, ticks: u32) -> Result<()> {
        // Samples that nobody reads would cost a third of a simple car's step.
        if self.logs.is_empty() {
            _ = drive.advance(ticks);
            return Ok(());
        }
        self.take.advance(drive, drive.tick() + u64::from(ticks));
        write(&mut self.take, &mut self.logs, self.is_averaged)
    }
}
