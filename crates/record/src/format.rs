//! What a recording holds. These types are the public format: later releases must go on reading them as they are here.
//! A JSON message may gain keys, and a file may gain topics; any other change needs a new [`VERSION`].

mod motion;
mod peers;
mod scene;
mod study;
pub(crate) mod topic;
mod traffic;

pub use motion::*;
pub use peers::*;
pub use scene::*;
pub use study::*;
pub use traffic::*;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;

pub const VERSION: u32 = 1;

/// The first message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub version: u32,
    /// Of the Skidpad that made it.
    pub release: String,
    /// What was run, by the names of the command line's options.
    pub setup: Value,
    /// Ticks in a second.
    pub tick_rate: u32,
    pub ticks_per_still: u32,
    /// Of the channels, Hz.
    pub sample_rate: f64,
    /// In the order of the values of [`Entry::Channels`].
    pub channels: Vec<Channel>,
    #[serde(default)]
    pub study: Study,
    /// It is a ROS 2 bag as well, in which each JSON message is the text of a `std_msgs/String`.
    #[serde(default, rename = "bag", skip_serializing_if = "std::ops::Not::not")]
    pub is_bag: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Channel {
    pub name: String,
    pub unit: String,
}

/// One thing that happened, at some tick.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    /// It holds until the next, and begins with no prop in sight.
    Scene(Box<Scene>),
    /// In the form of the release that made it.
    Command(Value),
    Channels(Vec<f64>),
    /// Before the still in which it is first seen so.
    Prop(PropMotion),
    /// Before a still of the same instant, though not before each.
    Traffic(TrafficMotion),
    /// Before the still of the same instant, if there are any. By name.
    Peers(Vec<PeerMotion>),
    /// The scene's other vehicles come one by one, before the still of the same instant.
    Other(Box<Still>),
    Still(Box<Still>),
    Ground(Tile),
    Checkpoint(Checkpoint),
    Crash(Crash),
    /// About the last crash.
    Findings(Findings),
    /// Just before the report, where there is any.
    Analysis(Analysis),
    /// The last entry.
    Report(Report),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    /// Of the whole physical state.
    pub digest: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crash {
    pub cause: String,
    /// Simulated, s.
    pub time: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub title: String,
    pub sentences: Vec<String>,
    pub remarks: Vec<String>,
    /// When the trouble began, and the highest that came through when it was simulated again, m/s.
    pub speed: f64,
    pub safer_speed: Option<f64>,
}

/// As `skidpad run --json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub outcome: String,
    pub cause: Option<String>,
    pub time: f64,
    pub digest: String,
    /// JSON has null for a number that is not finite.
    pub metrics: BTreeMap<String, Option<f64>>,
}

impl Header {
    pub fn seconds(&self, ticks: u64) -> f64 {
        ticks as f64 / f64::from(self.tick_rate)
    }

    pub(crate) fn nanoseconds(&self, ticks: u64) -> u64 {
        (u128::from(ticks) * 1_000_000_000).div_ceil(self.tick_rate.into()) as u64
    }

    pub(crate) fn ticks(&self, nanoseconds: u64) -> u64 {
        (u128::from(nanoseconds) * u128::from(self.tick_rate) / 1_000_000_000) as u64
    }
}
