//! A person's ride at a hub, whatever carries its messages. The host keeps the line and the clock.
//!
//! The ride goes on while the hub is lost, and takes its place again from wherever it has got to.

use crate::{Command, Drive};
use serde::Serialize;
use skidpad_heartbeat::{Ending, Entrant, Guest, Heard, Hello, News, Pace, Status};
use std::collections::VecDeque;
use ts_rs::TS;

/// Ticks between the beats that it asks for. Peers are carried on smoothly in between.
const PERIOD: u32 = 40;
/// Between a watcher's signs of life, s.
const SIGN_OF_LIFE: f64 = 0.3;
/// In lockstep, so many ticks of a wait are made up for.
const MOST_CREDIT: u32 = 100;
/// It is behind once it has lost so much time, s. What it lost is forgiven at this rate.
const ARREARS: (f64, f64) = (0.5, 0.1);
/// The log ends once about so many bytes of it are what was heard, which a page could not hold for a whole class.
const MOST_LOGGED: usize = 48 << 20;

/// How things stand with the hub.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Standing {
    pub line: LineState,
    /// In the hub's words.
    pub reason: Option<String>,
    /// Everyone, near or far, by name.
    pub roster: Vec<Attendee>,
    /// The tick at which the ride's log ends, once it has grown too large.
    pub log_ends: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum LineState {
    #[default]
    Joining,
    /// Until the hub has all the agents that it begins with.
    Waiting,
    Present,
    /// The host should try another line.
    Lost,
    /// Trying again is up to the person.
    Refused,
    /// The hub is back with another setup, which this ride does not fit.
    Changed,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Attendee {
    pub name: String,
    /// Its title.
    pub vehicle: String,
    #[ts(type = "'present' | 'slow' | 'dropped'")]
    pub status: Status,
}

pub struct Visit {
    guest: Guest,
    /// None for one who only watches.
    name: Option<String>,
    watched: Option<String>,
    /// The hub's, as its welcome must have it.
    setup: String,
    standing: Standing,
    told: Standing,
    is_on_line: bool,
    /// On this line.
    is_welcome: bool,
    outbox: VecDeque<Vec<u8>>,
    /// In lockstep: the marker to go on from, and the ticks that the clock allows.
    marker: Option<u64>,
    credit: u32,
    /// When it last advanced and last reported, and the time that it has lost, s.
    advanced_at: Option<f64>,
    reported_at: f64,
    arrears: f64,
    /// Bytes, and the length at which the log has ended.
    logged: usize,
    log_length: Option<usize>,
}

impl Visit {
    /// `key` is random, and tells the hub that a new line is this visitor's. Without a name it only watches.
    pub fn new(drive: &mut Drive, name: Option<String>, key: u64, setup: String) -> Self {
        if name.is_none() {
            drive.send(Command::Pause { paused: true });
            drive.send(Command::Share { name: String::new(), slot: None });
            drive.send(Command::Watch { name: String::new() });
        }
        let label = name.clone().unwrap_or_else(|| "the instructor".to_owned());
        Self {
            guest: Guest::new(Hello { label, key, period: PERIOD, wants_files: false }),
            log_length: name.is_none().then_some(0),
            name,
            watched: None,
            setup,
            standing: Standing::default(),
            told: Standing::default(),
            is_on_line: false,
            is_welcome: false,
            outbox: VecDeque::new(),
            marker: None,
            credit: 0,
            advanced_at: None,
            reported_at: 0.0,
            arrears: 0.0,
            logged: 0,
        }
    }

    /// The host has begun to open a new line.
    pub fn dial(&mut self) {
        (self.is_on_line, self.is_welcome) = (true, false);
        self.outbox.clear();
        if self.standing.line != LineState::Lost {
            self.stand(LineState::Joining, None);
        }
    }

    /// That line is open.
    pub fn greet(&mut self) {
        self.outbox.push_back(self.guest.hello());
    }

    /// It has closed, or never opened.
    pub fn lose(&mut self, drive: &mut Drive) {
        if self.is_on_line {
            self.end(drive, LineState::Lost, self.standing.reason.clone());
        }
    }

    /// Once this is false the host closes the line.
    pub fn is_on_line(&self) -> bool {
        self.is_on_line
    }

    /// For the hub, in order.
    pub fn take_message(&mut self) -> Option<Vec<u8>> {
        self.outbox.pop_front()
    }

    /// If it has changed.
    pub fn take_standing(&mut self) -> Option<&Standing> {
        let is_new = self.told != self.standing;
        is_new.then(|| {
            self.told = self.standing.clone();
            &self.told
        })
    }

    /// For a watcher.
    pub fn watch(&mut self, drive: &mut Drive, name: &str) {
        self.watched = Some(name.to_owned());
        drive.send(Command::Watch { name: name.to_owned() });
        if self.is_welcome {
            self.outbox.push_back(self.guest.watch(Some(name)));
        }
    }

    /// `now` is in seconds, on any clock that never goes back.
    pub fn receive(&mut self, drive: &mut Drive, bytes: &[u8], now: f64) {
        if !self.is_on_line {
            return;
        }
        match self.guest.receive(bytes, now) {
            Ok(News::Welcome(welcome)) if welcome.setup != self.setup => self.end(drive, LineState::Changed, None),
            Ok(News::Welcome(_)) => self.enter(),
            Ok(News::Placed(slots)) => self.take_place(drive, slots.first().map(|(_, slot)| *slot), now),
            Ok(News::Beat(tick)) if self.is_in_lockstep() => {
                self.marker = Some(tick);
                self.keep_step(drive);
            }
            Ok(News::Beat(_)) => {
                let tick = self.guest.marker(now);
                self.hear(drive, tick);
                self.report(drive, tick, now);
            }
            Ok(News::Roster) => {
                let roster = self.guest.roster().iter().cloned();
                self.standing.roster =
                    roster.map(|it| Attendee { name: it.name, vehicle: it.vehicle, status: it.status }).collect();
            }
            Ok(News::Nothing) => {}
            Err(Ending::Refused(why)) => self.end(drive, LineState::Refused, Some(why)),
            Err(Ending::Dropped(why) | Ending::Closed(why)) => self.end(drive, LineState::Lost, Some(why)),
            Err(Ending::Lost) => self.end(drive, LineState::Lost, None),
        }
    }

    /// The clock has let `ticks` pass. In lockstep the ride spends them only as the markers come.
    pub fn advance(&mut self, drive: &mut Drive, ticks: u32, now: f64) {
        let passed = now - self.advanced_at.replace(now).unwrap_or(now);
        let lost = passed - crate::run::seconds_in(ticks.into());
        self.arrears = (self.arrears + lost - ARREARS.1 * passed).clamp(0.0, 1.5 * ARREARS.0);
        // After a stall of its own, what the hub has said meanwhile is yet to be read.
        if self.is_welcome && lost < ARREARS.0 && self.guest.is_lost(now - ARREARS.0) {
            self.end(drive, LineState::Lost, None);
        }
        if self.is_in_lockstep() {
            self.credit = self.credit.saturating_add(ticks).min(MOST_CREDIT.max(self.guest.rules().heartbeat));
            self.keep_step(drive);
        } else {
            // A fault shows in the frame.
            _ = drive.advance(ticks);
            // The hub holds its beats back from a client that has been silent, until it speaks again.
            if self.standing.line == LineState::Present && self.is_welcome && now - self.reported_at > SIGN_OF_LIFE {
                self.report(drive, self.guest.marker(now), now);
            }
        }
    }

    fn is_in_lockstep(&self) -> bool {
        self.name.is_some() && self.standing.line == LineState::Present && self.guest.rules().pace == Pace::Lockstep
    }

    fn enter(&mut self) {
        self.is_welcome = true;
        let Some(name) = self.name.clone() else {
            self.outbox.push_back(self.guest.watch(self.watched.as_deref()));
            self.outbox.push_back(self.guest.report(0, Vec::new()));
            return self.stand(LineState::Present, None);
        };
        self.outbox.push_back(self.guest.enter(vec![Entrant { name, is_drivable: false }]));
        if self.guest.rules().agents > 1 {
            self.stand(LineState::Waiting, None);
        }
    }

    fn take_place(&mut self, drive: &mut Drive, slot: Option<u32>, now: f64) {
        let Some(name) = self.name.clone() else { return };
        // One who comes back rides on from where they are.
        drive.send(Command::Share { name, slot: slot.filter(|_| drive.shared_name().is_none()) });
        self.stand(LineState::Present, None);
        self.report(drive, self.guest.tick(), now);
    }

    fn keep_step(&mut self, drive: &mut Drive) {
        let heartbeat = self.guest.rules().heartbeat;
        let Some(tick) = self.marker.take_if(|_| self.credit >= heartbeat) else { return };
        self.credit -= heartbeat;
        self.hear(drive, tick);
        _ = drive.advance(heartbeat);
        self.outbox.push_back(self.guest.report(tick + u64::from(heartbeat), vec![drive.turn()]));
    }

    fn hear(&mut self, drive: &mut Drive, tick: u64) {
        let heard = self.guest.heard(self.name.as_ref().or(self.watched.as_ref()).map_or("", String::as_str), tick);
        self.logged = self.logged.saturating_add(weight(&heard));
        if self.logged > MOST_LOGGED && self.log_length.is_none() {
            self.log_length = Some(drive.log.len());
            self.standing.log_ends = Some(drive.tick() as f64);
        }
        drive.send(Command::Heartbeat { heard: heard.into() });
        drive.log.truncate(self.log_length.unwrap_or(usize::MAX));
    }

    fn report(&mut self, drive: &mut Drive, tick: u64, now: f64) {
        (self.reported_at, self.guest.is_behind) = (now, self.arrears > ARREARS.0);
        let turns = Vec::from_iter(self.name.is_some().then(|| drive.turn()));
        self.outbox.push_back(self.guest.report(tick, turns));
    }

    fn end(&mut self, drive: &mut Drive, line: LineState, reason: Option<String>) {
        if self.standing.line == LineState::Present {
            drive.send(Command::Heartbeat { heard: Default::default() });
        }
        (self.is_on_line, self.is_welcome, self.marker) = (false, false, None);
        self.standing.roster.clear();
        self.stand(line, reason);
    }

    fn stand(&mut self, line: LineState, reason: Option<String>) {
        (self.standing.line, self.standing.reason) = (line, reason);
    }
}

/// About how many bytes it takes up.
fn weight(Heard { peers, kits, frames, entries, traffic, .. }: &Heard) -> usize {
    let peers: usize = peers.iter().map(|peer| 300 + peer.limbs.0.len()).sum();
    let kits: usize = kits.iter().map(|kit| kit.bytes.0.len()).sum();
    let frames: usize = frames.iter().map(|(_, frames)| frames.len()).sum();
    300 + peers + kits + 200 * frames + 2000 * entries.len() + 200 * traffic.as_ref().map_or(0, |(_, all)| all.len())
}
