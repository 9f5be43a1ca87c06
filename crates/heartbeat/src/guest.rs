//! A client's end: it turns the hub's messages into what each of its agents hears.

use crate::ledger::{Bookmarks, Ledger};
use crate::message::{Beat, Down, TRAFFIC_RANGE, Up};
use crate::state::is_near;
use crate::wire::{decode, encode, plain};
use crate::{Entrant, Entry, Hello, Inputs, Kit, Listing, Pace, Passer, RELEASE, Rules, State, Turn, Welcome, What};
use serde::{Deserialize, Serialize};
use skidpad_radio::Frame;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

/// The estimate of the hub's clock follows each beat by this share, which evens out a network's jitter.
const FOLLOWING: f64 = 0.05;
/// A beat that is further from the estimate sets it, s.
const LEAP: f64 = 0.5;
/// An agent that does not listen keeps so many senders' frames.
const MOST_WAITING: usize = 4096;

/// What one agent takes in at a heartbeat.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Heard {
    pub tick: u64,
    /// By name.
    pub peers: Vec<Arc<State>>,
    /// Those of the peers' that it had no use for at the last heartbeat.
    pub kits: Vec<Arc<Kit>>,
    /// With each sender's name; oldest first, and by name within a heartbeat.
    pub frames: Vec<(String, Arc<[Frame]>)>,
    /// Oldest first.
    pub entries: Vec<Arc<Entry>>,
    /// With its tick, if it has moved since the last heartbeat. By index.
    pub traffic: Option<(u64, Vec<Arc<Passer>>)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum News {
    Welcome(Welcome),
    /// Each agent's slot. Their first turn is due.
    Placed(Vec<(String, u32)>),
    /// A marker, with its tick.
    Beat(u64),
    Roster,
    Nothing,
}

/// Why a line is of no more use.
#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    Refused(String),
    /// It may come again.
    Dropped(String),
    Closed(String),
    Lost,
}

impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Refused(why) => write!(out, "the hub refused this client: {why}"),
            Self::Dropped(why) => write!(out, "the hub dropped this client: {why}"),
            Self::Closed(why) => write!(out, "the hub has closed: {why}"),
            Self::Lost => write!(out, "the hub is lost: it has stopped, or the way to it is cut"),
        }
    }
}

/// How far one agent has read.
#[derive(Default)]
struct Reader {
    kits: Vec<u64>,
    bookmarks: Bookmarks,
    frames: Vec<(String, Arc<[Frame]>)>,
    traffic: Option<u64>,
}

#[derive(Default)]
pub struct Guest {
    hello: Hello,
    rules: Rules,
    roster: Vec<Listing>,
    /// Its own agents' last states and kits, by name.
    own: BTreeMap<String, (Arc<State>, Arc<Kit>)>,
    /// Those and the others', by name, as of the last beat.
    states: Vec<Arc<State>>,
    kits: BTreeMap<u64, Arc<Kit>>,
    ledger: Ledger,
    traffic: Option<(u64, Vec<Arc<Passer>>)>,
    readers: BTreeMap<String, Reader>,
    orders: Vec<(String, Inputs)>,
    watched: Option<String>,
    /// The last that the hub named.
    tick: u64,
    /// The hub's time less `now`, s.
    offset: Option<f64>,
    heard_at: Option<f64>,
    /// Set it when this client has had to skip some of the hub's time, so that the next report says so.
    pub is_behind: bool,
}

impl Guest {
    pub fn new(hello: Hello) -> Self {
        Self { hello, ..Self::default() }
    }

    /// The first message on each new line.
    pub fn hello(&self) -> Vec<u8> {
        encode(&Up::Hello { release: RELEASE.to_owned(), hello: self.hello.clone() })
    }

    /// Once a line, after the welcome.
    pub fn enter(&mut self, entrants: Vec<Entrant>) -> Vec<u8> {
        self.readers.extend(entrants.iter().map(|entrant| (entrant.name.clone(), Reader::default())));
        encode(&Up::Enter(entrants))
    }

    /// From the next beat on, [`Self::heard`] serves for this agent of another client too, and includes it.
    pub fn watch(&mut self, name: Option<&str>) -> Vec<u8> {
        self.watched.take().filter(|old| !self.own.contains_key(old)).and_then(|old| self.readers.remove(&old));
        self.watched = name.map(str::to_owned);
        encode(&Up::Watch(self.watched.clone()))
    }

    pub fn leave(&self) -> Vec<u8> {
        encode(&Up::Leave)
    }

    /// Its agents' turns at `tick`. One that is left out has left.
    pub fn report(&mut self, tick: u64, mut turns: Vec<Turn>) -> Vec<u8> {
        let mut before = std::mem::take(&mut self.own);
        for Turn { state, kit, .. } in &mut turns {
            state.tick = tick;
            let known = before.remove_entry(&state.name).filter(|(_, (_, kit))| kit.id == state.kit);
            let entry = match known {
                Some((name, (_, known))) => {
                    *kit = None;
                    Some((name, known))
                }
                None => kit.clone().map(|kit| (state.name.clone(), kit)),
            };
            self.own.extend(entry.map(|(name, kit)| (name, (Arc::new(state.clone()), kit))));
        }
        encode(&Up::Report { tick, is_behind: std::mem::take(&mut self.is_behind), turns })
    }

    pub fn receive(&mut self, bytes: &[u8], now: f64) -> Result<News, Ending> {
        self.heard_at = Some(now);
        Ok(match decode(bytes).map_err(Ending::Refused)? {
            Down::Beat(beat) => {
                self.set_clock(beat.tick, now);
                self.take_in(beat);
                News::Beat(self.tick)
            }
            Down::Welcome(welcome) => {
                *self = Self { rules: welcome.rules, heard_at: Some(now), ..Self::new(self.hello.clone()) };
                News::Welcome(welcome)
            }
            Down::Placed(tick, slots) => {
                self.set_clock(tick, now);
                News::Placed(slots)
            }
            Down::Roster(roster) => {
                self.roster = roster;
                News::Roster
            }
            Down::Pulse => News::Nothing,
            Down::Dropped(why) => return Err(Ending::Dropped(plain(&why, 300))),
            Down::Closed(why) => return Err(Ending::Closed(plain(&why, 300))),
        })
    }

    fn set_clock(&mut self, tick: u64, now: f64) {
        let seen = 1e-3 * tick as f64 - now;
        let held = self.offset.filter(|held| (seen - held).abs() < LEAP);
        (self.tick, self.offset) = (tick, Some(held.map_or(seen, |held| held + FOLLOWING * (seen - held))));
    }

    fn take_in(&mut self, Beat { states, kits, frames, entries, forgotten, traffic, orders, .. }: Beat) {
        self.kits.extend(kits.into_iter().map(|kit| (kit.id, kit)));
        self.kits.retain(|id, _| states.iter().any(|state| state.kit == *id));
        self.states.clear();
        let mut own = self.own.values().map(|(state, _)| state.clone()).peekable();
        for state in states {
            self.states.extend(std::iter::from_fn(|| own.next_if(|it| it.name < state.name)));
            self.states.push(state);
        }
        self.states.extend(own);
        for reader in self.readers.values_mut() {
            reader.frames.extend(frames.iter().cloned());
            reader.frames.drain(..reader.frames.len().saturating_sub(MOST_WAITING));
        }
        entries.into_iter().for_each(|entry| self.ledger.file(entry));
        self.ledger.forget(forgotten);
        self.traffic = traffic.or(self.traffic.take());
        self.orders.extend(orders);
    }

    /// What the named agent takes in at `tick`. Each one that this gives must reach the agent, in order.
    pub fn heard(&mut self, name: &str, tick: u64) -> Heard {
        let Some(own) = find(&self.states, name) else { return Heard { tick, ..Heard::default() } };
        if !self.readers.contains_key(name) {
            self.readers.insert(name.to_owned(), Reader::default());
        }
        let Some(reader) = self.readers.get_mut(name) else { return Heard::default() };
        let (here, range, is_own) = ([own.position.truncate()], self.rules.range, self.own.contains_key(name));
        let is_peer = |state: &&Arc<State>| {
            !(is_own && Arc::ptr_eq(state, own)) && state.venue == own.venue && is_near(state.position, &here, range)
        };
        let mut heard = Heard { tick, peers: Vec::with_capacity(self.states.len()), ..Heard::default() };
        heard.peers.extend(self.states.iter().filter(is_peer).cloned());

        let known = std::mem::take(&mut reader.kits);
        for id in heard.peers.iter().map(|peer| peer.kit) {
            if !reader.kits.contains(&id) {
                reader.kits.push(id);
                let kit = || self.kits.get(&id).or(self.own.values().map(|(_, kit)| kit).find(|kit| kit.id == id));
                heard.kits.extend((!known.contains(&id)).then(kit).flatten().cloned());
            }
        }
        heard.frames = std::mem::take(&mut reader.frames);
        heard.frames.retain(|(sender, _)| find(&heard.peers, sender).is_some());
        if own.venue == 0 {
            heard.entries = self.ledger.news(&mut reader.bookmarks, &here, range);
            heard.entries.retain(|it| !(is_own && it.owner == name && matches!(it.thing.what, What::Ruts(_))));
            let moved = self.traffic.as_ref().filter(|(at, _)| reader.traffic.replace(*at) != Some(*at));
            let is_seen = |it: &&Arc<Passer>| is_near(it.position, &here, range.min(TRAFFIC_RANGE));
            heard.traffic = moved.map(|(at, all)| (*at, all.iter().filter(is_seen).cloned().collect()));
        }
        heard
    }

    /// Inputs from outside for its drivable agents, oldest first.
    pub fn take_orders(&mut self) -> Vec<(String, Inputs)> {
        std::mem::take(&mut self.orders)
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Every agent, near or far, by name.
    pub fn roster(&self) -> &[Listing] {
        &self.roster
    }

    /// The hub's tick as it arrives here: in real time smoothed, and otherwise the last that it named.
    pub fn marker(&self, now: f64) -> u64 {
        match (self.rules.pace, self.offset) {
            (Pace::RealTime, Some(offset)) => (1e3 * (now + offset)).round() as u64,
            _ => self.tick,
        }
    }

    /// The last tick that the hub named.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    pub fn is_lost(&self, now: f64) -> bool {
        self.heard_at.is_some_and(|at| now - at > self.rules.timeout)
    }
}

fn find<'a>(states: &'a [Arc<State>], name: &str) -> Option<&'a Arc<State>> {
    states.binary_search_by(|state| state.name.as_str().cmp(name)).ok().map(|index| &states[index])
}
