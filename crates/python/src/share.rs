//! A session that is an agent of a shared world: its steps wait for the hub's markers.

use std::slice::from_mut;

use pyo3::prelude::*;
use skidpad_drive::{Drive, Setup};
use skidpad_host::{Client, Interrupt, Session, Waited};

use crate::errors::{diverged, raised};
use crate::values::{RoadUser, road_user};

pub struct Attendance {
    /// None once it has left.
    client: Option<Client>,
    /// Ticks until the next marker. With none left, it waits for that.
    left: u64,
    keeps_log: bool,
}

impl Attendance {
    /// Returns at the first marker.
    pub fn join(
        (address, token, name): (&str, Option<&str>, &str),
        own: &Setup,
        keeps_log: bool,
        interrupt: Interrupt,
    ) -> PyResult<(Self, Session)> {
        let mut client = Client::over_zenoh(address, token).map_err(raised)?;
        let mut session = Session::of(client.start(name, own).map_err(raised)?);
        client.enter();
        let mut attendance = Self { client: Some(client), left: 0, keeps_log };
        attendance.listen(&mut session, interrupt)?;
        Ok((attendance, session))
    }

    /// Gives how many of `steps` it made.
    pub fn advance(&mut self, session: &mut Session, steps: u64, interrupt: Interrupt) -> PyResult<u64> {
        let made = steps.min(self.left);
        let stepped = session.drive_mut().advance(made as u32).map_err(diverged);
        self.left -= made;
        if !self.keeps_log {
            session.drive_mut().take_log();
        }
        if session.drive().ended() {
            self.client = None;
        } else if let Some(client) = self.client.as_mut().filter(|_| made > 0 && self.left == 0) {
            client.report(from_mut(session));
        }
        // Now, so that what the script reads next is of this marker.
        stepped.and_then(|()| self.listen(session, interrupt)).map(|()| made)
    }

    fn listen(&mut self, session: &mut Session, interrupt: Interrupt) -> PyResult<()> {
        let Some(client) = self.client.as_mut().filter(|_| self.left == 0) else { return Ok(()) };
        match client.listen(from_mut(session), interrupt) {
            Ok(Waited::Beat) => self.left = client.rules().heartbeat.into(),
            Ok(Waited::Interrupted) => {}
            over => {
                self.leave(session);
                over.map_err(raised)?;
            }
        }
        Ok(())
    }

    /// As JSON.
    pub fn roster(&self) -> String {
        serde_json::json!(self.client.as_ref().map_or(&[][..], Client::roster)).to_string()
    }

    pub fn take_notes(&mut self) -> Vec<String> {
        self.client.as_mut().map(Client::take_notes).unwrap_or_default()
    }

    /// Its run ends there.
    pub fn leave(&mut self, session: &mut Session) {
        let (drive, had_client) = (session.drive_mut(), self.client.take().is_some());
        if had_client {
            drive.end_at(drive.tick());
        }
        // A run lasts one tick at the least.
        self.left = u64::from(!drive.ended());
    }
}

/// One counts as hit while it and this agent are in a blow.
pub fn peers(drive: &Drive) -> Vec<RoadUser> {
    let blow = drive.sim().blow(drive.stage().ridden);
    let peers = drive.sim().peers().iter().map(|peer| {
        let user = peer.user();
        let braking = if peer.state().dash.brake > 0.0 { (-user.acceleration).max(0.0) } else { 0.0 };
        let place = user.position.extend(user.direction.to_angle());
        let is_hit = blow.is_some_and(|blow| blow.user == user.id);
        road_user((peer.name().to_owned(), user.kind), place, [peer.velocity(), user.size], braking, is_hit)
    });
    peers.collect()
}
