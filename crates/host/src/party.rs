//! The agents that one process brings to a shared world. Each is a run of its own; they share the land.

mod client;
mod wire;

pub use client::{Agent, Client, Waited};

use std::path::PathBuf;

use skidpad_drive::recording::LogChoice;
use skidpad_drive::{Command, Drive, Setup};

use crate::hub::Door;
use crate::{Recorder, Result, Ros, Session, interrupt};

pub struct AgentOptions {
    pub name: String,
    /// Its own choices: vehicle, driver or inputs, overrides, duration and seed.
    pub setup: Setup,
    /// Its logs, and their samples a second.
    pub out: Vec<PathBuf>,
    pub rate: f64,
}

pub struct Party {
    client: Client,
    members: Vec<Member>,
}

struct Member {
    drive: Drive,
    recorder: Recorder,
    /// The first thing that went wrong with its logs.
    written: Result<()>,
}

impl Agent for Member {
    fn drive(&mut self) -> &mut Drive {
        &mut self.drive
    }

    fn send(&mut self, command: Command) {
        self.recorder.send(&mut self.drive, command);
    }
}

impl Agent for Session {
    fn drive(&mut self) -> &mut Drive {
        self.drive_mut()
    }
}

impl Party {
    /// To a hub or a router at `HOST` or `HOST:PORT`.
    pub fn over_zenoh(address: &str, token: Option<&str>) -> Result<Self> {
        Ok(Self { client: Client::over_zenoh(address, token)?, members: Vec::new() })
    }

    /// To a hub that runs on another thread of this process.
    pub fn beside(door: &Door) -> Result<Self> {
        Ok(Self { client: Client::beside(door)?, members: Vec::new() })
    }

    /// Once, with all of them.
    pub fn enter(&mut self, agents: &[AgentOptions]) -> Result<()> {
        for AgentOptions { name, setup, out, rate } in agents {
            let (drive, files) = self.client.start(name, setup)?;
            let recorder = Recorder::create(out, *rate, &LogChoice::default(), &drive, &files)?;
            self.members.push(Member { drive, recorder, written: Ok(()) });
        }
        self.client.enter();
        Ok(())
    }

    /// Waits for a marker, and takes every agent on to the next. Gives false once all have ended, the hub's run has, or
    /// Ctrl+C has come.
    pub fn step(&mut self) -> Result<bool> {
        if self.members.iter().all(|member| member.drive.ended() || member.written.is_err())
            || interrupt::has_come()
            || self.client.listen(&mut self.members, &mut interrupt::has_come)? != Waited::Beat
        {
            return Ok(false);
        }
        for Member { drive, recorder, written } in self.members.iter_mut().filter(|it| it.written.is_ok()) {
            *written = recorder.advance(drive, self.client.rules().heartbeat);
            drive.take_log();
        }
        self.client.report(&mut self.members);
        Ok(true)
    }

    /// Call it after each step, to have the agents on ROS.
    pub fn serve(&mut self, ros: &mut Ros) {
        for Member { drive, recorder, .. } in self.members.iter_mut().filter(|it| it.drive.shared_name().is_some()) {
            ros.serve(recorder, drive);
        }
    }

    pub fn client(&mut self) -> &mut Client {
        &mut self.client
    }

    /// In the order in which they entered.
    pub fn drives(&self) -> impl Iterator<Item = &Drive> {
        self.members.iter().map(|member| &member.drive)
    }

    /// Leaves, and finishes every log. Gives each agent's run, and what went wrong with it.
    pub fn finish(self) -> Vec<(Drive, Result<()>)> {
        drop(self.client);
        let finish = |Member { mut drive, recorder, written }| {
            drive.end_at(drive.tick());
            let done = if written.is_ok() { recorder.run(&mut drive, |_| {}) } else { recorder.close(written) };
            (drive, done)
        };
        self.members.into_iter().map(finish).collect()
    }
}
