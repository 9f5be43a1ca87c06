//! The hub's end: who is there, and when a marker is reached.

mod admission;
mod beat;
mod event;

pub use event::Event;

use crate::ledger::{Bookmarks, Ledger};
use crate::message::{Beat, Down, Up};
use crate::wire::{decode, encode, refusal};
use crate::{Hello, Inputs, Kit, Listing, MOST_BYTES, Pace, Passer, Rules, State, Status, Thing, Welcome};
use skidpad_radio::Frame;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Of any message but a report.
const MOST_PLAIN_BYTES: usize = 64 << 10;
/// The hub says something to each client at least this often, and sends the roster at most this often, s.
const PULSE: f64 = 0.1;
/// A client that is later than this is slow, s, until it has kept up for this long.
const SLOW: (f64, f64) = (0.5, 2.0);
/// A client has this long to load the world, s.
const LOADING: f64 = 600.0;
/// Real time that the hub itself has missed by more than this is not made up for, s.
const MOST_ARREARS: f64 = 0.25;
/// Inputs from outside hold for this long, s.
const LAPSE: f64 = 0.5;

/// A connection. Whoever holds the hub numbers them, and uses no number twice.
pub type LineId = u64;

#[derive(Debug, PartialEq)]
pub enum Output {
    Send(LineId, Vec<u8>),
    /// The hub is done with this line.
    Close(LineId),
    Event(Event),
    /// What an agent has sent by radio.
    Frames(String, Arc<[Frame]>),
}

/// Moves the traffic, which is nobody's agent.
pub trait Keeper: Send {
    /// Gives all of it, by index, if it has moved by `tick`. It goes around `agents`, and leaves `wrecks` out.
    fn advance(&mut self, tick: u64, agents: &[&State], wrecks: &[&Passer]) -> Option<Vec<Passer>>;
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    /// It has the welcome, and no agents.
    #[default]
    Loading,
    /// It has reported with no agents.
    Watching,
    /// Its agents wait for the others.
    Entered,
    /// Their first turn is due.
    Placed,
    Running,
}

#[derive(Default)]
struct Client {
    hello: Hello,
    phase: Phase,
    /// The tick of its last report.
    reported: u64,
    /// Since when it has owed a message, and when it was last told anything and last late, s.
    owes_since: f64,
    told_at: f64,
    late_at: Option<f64>,
    watched: Option<String>,
    /// Its next beat, as far as that is gathered from one marker to the next, and the tick and time of its last.
    beat: Beat,
    last_beat: Option<(u64, f64)>,
    kits: Vec<u64>,
    bookmarks: Bookmarks,
    traffic: Option<u64>,
}

#[derive(Default)]
struct Agent {
    line: LineId,
    is_drivable: bool,
    /// None until its first turn.
    body: Option<(Arc<State>, Arc<Kit>)>,
    /// Since the last marker.
    frames: Vec<Frame>,
    things: Vec<Thing>,
    /// With the tick at which it first told of each.
    wrecks: Vec<(u64, Passer)>,
    ordered_at: Option<f64>,
}

#[derive(Default)]
pub struct Hub {
    welcome: Welcome,
    keeper: Option<Box<dyn Keeper>>,
    clients: BTreeMap<LineId, Client>,
    agents: BTreeMap<String, Agent>,
    /// Of those that are there, and of the last to be dropped, with the order of that.
    slots: BTreeMap<String, u32>,
    dropped: Vec<Listing>,
    ledger: Ledger,
    traffic: Option<(u64, Vec<Arc<Passer>>)>,
    /// The next marker's.
    tick: u64,
    /// When tick 0 was, or would have been, s. None until time begins.
    began_at: Option<f64>,
    looked_at: Option<f64>,
    is_roster_stale: bool,
    listed_at: Option<f64>,
    is_over: bool,
    outputs: Vec<Output>,
}

impl Hub {
    pub fn new(welcome: Welcome, keeper: Option<Box<dyn Keeper>>) -> Self {
        Self { welcome, keeper, ..Self::default() }
    }

    pub fn rules(&self) -> &Rules {
        &self.welcome.rules
    }

    /// What there is to do, in order.
    pub fn take_outputs(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.outputs)
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// Of the next marker.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Each agent's last state, its vehicle's title, and whether it takes inputs and is slow; by name.
    pub fn agents(&self) -> impl Iterator<Item = (&Arc<State>, &str, bool, Status)> {
        self.agents.values().filter_map(|agent| {
            let ((state, kit), is_slow) = (agent.body.as_ref()?, self.clients.get(&agent.line)?.late_at.is_some());
            Some((state, kit.title.as_str(), agent.is_drivable, if is_slow { Status::Slow } else { Status::Present }))
        })
    }

    /// Those that are there, and the last to be dropped; by name.
    pub fn roster(&self) -> Vec<Listing> {
        let list = |(state, vehicle, _, status): (&Arc<State>, &str, _, _)| Listing {
            name: state.name.clone(),
            vehicle: vehicle.to_owned(),
            kind: state.kind,
            status,
        };
        let all = self.dropped.iter().cloned().chain(self.agents().map(list));
        BTreeMap::from_iter(all.map(|it| (it.name.clone(), it))).into_values().collect()
    }

    /// A message that breaks a rule ends its line, and changes nothing for the others.
    pub fn receive(&mut self, line: LineId, bytes: &[u8], now: f64) {
        let most = if bytes.get(3) == Some(&0) { MOST_BYTES } else { MOST_PLAIN_BYTES };
        let message = match bytes.len() {
            size if size > most => Err(format!("a message is too large; the limit is {most} bytes")),
            _ => decode(bytes),
        };
        let done = message.and_then(|message| match message {
            _ if self.is_over => Err("the run is over".to_owned()),
            Up::Hello { release, hello } => self.greet(line, &release, hello, now),
            _ if !self.clients.contains_key(&line) => Err("a client must say hello first".to_owned()),
            Up::Enter(entrants) => self.enter(line, entrants),
            Up::Report { tick, is_behind, turns } => self.take_report(line, tick, is_behind, turns, now),
            Up::Watch(name) => {
                self.clients.entry(line).and_modify(|client| client.watched = name);
                Ok(())
            }
            Up::Leave => {
                self.dismiss(line, None);
                Ok(())
            }
        });
        if let Err(why) = done {
            self.outputs.push(Output::Send(line, refusal(&why)));
            let who = self.who(line);
            self.remove(line, true);
            self.outputs.push(Output::Event(Event::Refused { who, why }));
        }
    }

    /// The connection is gone.
    pub fn disconnect(&mut self, line: LineId) {
        if self.clients.contains_key(&line) {
            self.dismiss(line, Some("its connection was lost".to_owned()));
        }
    }

    /// Passes inputs from outside on to an agent's client. They lapse unless they come again.
    pub fn order(&mut self, name: &str, inputs: Inputs, now: f64) -> Result<(), String> {
        let unknown = || format!("there is no agent `{}`", crate::wire::plain(name, 60));
        let agent = self.agents.get_mut(name).ok_or_else(unknown)?;
        if !agent.is_drivable {
            return Err(format!("`{name}` has a driver; only an agent that joined with none takes inputs"));
        }
        agent.ordered_at = (!inputs.is_empty()).then_some(now);
        if let Some(Client { beat, .. }) = self.clients.get_mut(&agent.line) {
            beat.orders.retain(|(other, _)| other != name);
            beat.orders.push((name.to_owned(), inputs));
        }
        Ok(())
    }

    /// Ends it for everyone.
    pub fn close(&mut self, why: &str) {
        for line in std::mem::take(&mut self.clients).into_keys() {
            self.outputs.extend([Output::Send(line, encode(&Down::Closed(why.to_owned()))), Output::Close(line)]);
        }
        self.agents.clear();
        self.is_over = true;
    }

    /// Does all that is due. Call it after each message, and otherwise at the time that it gives.
    pub fn advance(&mut self, now: f64) -> f64 {
        // Nobody is to blame for the time in which the hub itself stood still.
        let gap = now - self.looked_at.replace(now).unwrap_or(now);
        if gap > SLOW.0 {
            self.clients.values_mut().for_each(|client| client.owes_since = (client.owes_since + gap).min(now));
        }
        self.watch_the_clients(now);
        self.place(now);
        let is_silent = |agent: &Agent| agent.ordered_at.is_some_and(|at| now - at > LAPSE);
        for name in Vec::from_iter(self.agents.iter().filter(|(_, it)| is_silent(it)).map(|(name, _)| name.clone())) {
            _ = self.order(&name, Inputs::new(), now);
        }
        while self.is_marker_due(now) {
            match self.rules().end.is_some_and(|end| self.tick >= end) {
                true => self.close("the run is over"),
                false => self.pass_marker(now),
            }
        }
        self.keep_in_touch(now);
        let marker = self.began_at.filter(|_| self.rules().pace == Pace::RealTime);
        marker.map_or(f64::INFINITY, |at| at + 1e-3 * self.tick as f64).min(now + 0.5 * PULSE)
    }

    fn is_marker_due(&mut self, now: f64) -> bool {
        let (Some(began_at), false) = (&mut self.began_at, self.is_over) else { return false };
        if self.welcome.rules.pace == Pace::RealTime {
            let late = now - (*began_at + 1e-3 * self.tick as f64);
            *began_at += (late - MOST_ARREARS).max(0.0);
            return late >= 0.0;
        }
        let running = || self.clients.values().filter(|client| client.phase == Phase::Running);
        // Only the first marker waits for newcomers.
        let is_awaited = self.tick == 0 && self.clients.values().any(|client| client.phase == Phase::Placed);
        !is_awaited && running().next().is_some() && running().all(|client| client.reported == self.tick)
    }

    fn watch_the_clients(&mut self, now: f64) {
        let (Rules { pace, timeout, .. }, mut changes) = (*self.rules(), Vec::new());
        for (&line, client) in &mut self.clients {
            let has_reported = client.phase == Phase::Running && pace == Pace::Lockstep && client.reported == self.tick;
            if has_reported
                || client.phase == Phase::Entered
                || self.began_at.is_none() && client.phase != Phase::Loading
            {
                client.owes_since = now;
            }
            let silence = now - client.owes_since;
            let limit = if client.phase == Phase::Loading { LOADING } else { timeout };
            if silence > limit {
                changes.push((line, Err(limit)));
            } else if client.phase == Phase::Running && silence > SLOW.0 + 1e-3 * f64::from(client.hello.period) {
                changes.push((line, Ok(true)));
            } else if client.late_at.is_some_and(|at| now - at > SLOW.1) {
                changes.push((line, Ok(false)));
            }
        }
        for (line, change) in changes {
            match change {
                Ok(is_late) => self.set_late(line, is_late.then_some(now)),
                Err(limit) => self.dismiss(line, Some(format!("it was silent for {limit} s"))),
            }
        }
    }

    fn set_late(&mut self, line: LineId, at: Option<f64>) {
        let Some(client) = self.clients.get_mut(&line) else { return };
        if std::mem::replace(&mut client.late_at, at).is_some() != at.is_some() {
            let who = self.who(line);
            self.outputs.push(Output::Event(if at.is_some() { Event::Slow { who } } else { Event::CaughtUp { who } }));
            self.is_roster_stale = true;
        }
    }

    fn keep_in_touch(&mut self, now: f64) {
        let is_due = self.is_roster_stale && self.listed_at.is_none_or(|at| now - at >= PULSE);
        let roster = is_due.then(|| encode(&Down::Roster(self.roster())));
        if is_due {
            (self.is_roster_stale, self.listed_at) = (false, Some(now));
        }
        for (&line, client) in self.clients.iter_mut().filter(|(_, it)| is_due || now - it.told_at >= PULSE) {
            client.told_at = now;
            self.outputs.push(Output::Send(line, roster.clone().unwrap_or_else(|| encode(&Down::Pulse))));
        }
    }
}
