//! What a guest and the hub say to each other.

use crate::{Bytes, Entry, Kit, Passer, State, Turn};
use serde::{Deserialize, Serialize};
use skidpad_radio::Frame;
use skidpad_road::UserKind;
use std::sync::Arc;

/// In characters.
const LONGEST_NAME: usize = 40;
/// Traffic is seen no farther than this, m.
pub(crate) const TRAFFIC_RANGE: f64 = 300.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pace {
    /// The markers keep to the clock, and whoever misses one is carried along.
    #[default]
    RealTime,
    /// Each marker waits for every agent, and for nothing else.
    Lockstep,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub pace: Pace,
    /// Ticks between markers.
    pub heartbeat: u32,
    /// Time begins once so many agents have come.
    pub agents: u32,
    /// The tick at which it is over.
    pub end: Option<u64>,
    /// A client that is silent for this long is dropped, and a hub is lost, s.
    pub timeout: f64,
    /// An agent hears of what is this near, m.
    pub range: f64,
}

impl Default for Rules {
    fn default() -> Self {
        Self { pace: Pace::RealTime, heartbeat: 10, agents: 0, end: None, timeout: 5.0, range: 500.0 }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hello {
    /// What the client is called while it has no agents.
    pub label: String,
    /// Random. A client that comes again with its key takes the place of its old line.
    pub key: u64,
    /// In real time, or with no agents, it wants a beat only once in so many ticks.
    pub period: u32,
    pub wants_files: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Welcome {
    pub rules: Rules,
    /// The JSON of what chooses the world.
    pub setup: String,
    /// The user's files that it names.
    pub files: Vec<(String, Bytes)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    /// It takes inputs from outside.
    pub is_drivable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Present,
    Slow,
    Dropped,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub name: String,
    /// Its title; empty for one that was dropped before its first turn.
    pub vehicle: String,
    pub kind: UserKind,
    pub status: Status,
}

/// Controls, by the names of an inputs file's columns. None at all means that whoever sent them has fallen silent.
pub type Inputs = Vec<(String, f64)>;

#[derive(Serialize, Deserialize)]
pub(crate) enum Up {
    /// It comes first, so that a hub can tell it from the others by one byte. Only this one may be large.
    Report {
        tick: u64,
        is_behind: bool,
        turns: Vec<Turn>,
    },
    Hello {
        release: String,
        hello: Hello,
    },
    Enter(Vec<Entrant>),
    Watch(Option<String>),
    Leave,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Down {
    Beat(Beat),
    Welcome(Welcome),
    /// The tick of their first turn, and each agent's slot.
    Placed(u64, Vec<(String, u32)>),
    Roster(Vec<Listing>),
    /// There is nothing to say, and the hub is there.
    Pulse,
    Dropped(String),
    Closed(String),
}

/// A client's neighborhood at a marker.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Beat {
    pub tick: u64,
    /// Of other clients' agents, by name.
    pub states: Vec<Arc<State>>,
    /// Those that the last beat had no use for.
    pub kits: Vec<Arc<Kit>>,
    /// By sender.
    pub frames: Vec<(String, Arc<[Frame]>)>,
    pub entries: Vec<Arc<Entry>>,
    pub forgotten: u64,
    /// With its tick, if it has moved since the last beat.
    pub traffic: Option<(u64, Vec<Arc<Passer>>)>,
    pub orders: Vec<(String, Inputs)>,
}

/// Why an agent cannot have this name, if it cannot.
pub fn check_name(name: &str) -> Result<(), String> {
    let is_plain = !name.is_empty() && name.trim() == name && !name.contains(char::is_control);
    match is_plain && name.chars().count() <= LONGEST_NAME {
        true => Ok(()),
        false => Err(format!("a name has 1 to {LONGEST_NAME} characters, on one line, with no space at either end")),
    }
}
