//! A lesson as the editor shows it, finished or not. Places are east and north in meters; headings are degrees
//! counterclockwise from east, as the file has them.

use crate::World;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Draft {
    pub title: String,
    pub description: String,
    pub vehicle: String,
    pub world: World,
    pub is_timed: bool,
    /// Who the messages are from.
    pub sender: String,
    pub start_message: String,
    pub passed_message: String,
    pub start: Option<Start>,
    pub goals: Vec<Goal>,
    pub hazards: Vec<Hazard>,
    pub zones: Vec<SlowZone>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Start {
    pub at: [f64; 2],
    pub heading: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Goal {
    pub at: [f64; 2],
    /// m.
    pub radius: f64,
    /// How long to stand there, s. A checkpoint has none.
    pub stop: Option<f64>,
    /// Sent when it is reached.
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Hazard {
    pub prop: String,
    pub at: [f64; 2],
    pub heading: f64,
    /// Even a light touch counts as a crash.
    pub is_untouchable: bool,
    pub crossing: Option<Crossing>,
}

/// The hazard sets off when the rider nears the middle of its way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Crossing {
    pub to: [f64; 2],
    pub speed: Speed,
    /// How near, m.
    pub within: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct SlowZone {
    pub at: [f64; 2],
    /// m.
    pub radius: f64,
    pub limit: Speed,
    /// Sent as the rider nears it, with the limit in place of `{limit}`.
    pub warning: String,
    /// Sent to a rider who is too fast.
    pub message: String,
}

/// Kept in the instructor's unit, so that 15 mph stays 15 mph.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Speed {
    pub amount: f64,
    pub unit: SpeedUnit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SpeedUnit {
    Mph,
    Kmh,
}

impl SpeedUnit {
    pub(crate) fn symbol(self) -> &'static str {
        match self {
            Self::Mph => "mph",
            Self::Kmh => "km/h",
        }
    }
}
