//! What a rig and its pages say to each other, besides commands and frames.

use crate::{Device, Levers, Mapping};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Why a rig's outputs are at rest. The numbers go out by UDP, where 0 is live.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Rest {
    /// By the emergency stop, until it is armed again.
    Stopped = 1,
    Paused = 2,
    Rewind = 3,
    Crash = 4,
    Fault = 5,
    /// These three have fallen silent.
    Page = 6,
    Input = 7,
    Physics = 8,
}

#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum RigRequest {
    /// From any page.
    Stop,
    Arm,
    /// This and the next two are saved.
    Map {
        mapping: Box<Mapping>,
    },
    Gain {
        gain: f64,
    },
    /// Nudges the wheel, with the hands off, to see which way it goes.
    CheckDirection,
    /// Takes the lead from whichever page has it.
    Lead,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct RigStatus {
    /// None while the outputs are live.
    pub rest: Option<Rest>,
    /// How far they have ramped in, 0 to 1.
    pub level: f64,
    pub devices: Vec<Device>,
    pub mapping: Mapping,
    pub levers: Option<Levers>,
    /// The inputs that are unplugged or silent.
    pub missing: Vec<String>,
    /// What does not work, and what to do about it.
    pub problems: Vec<String>,
    /// None on a rig without force feedback.
    pub force: Option<ForceStatus>,
    /// Of the latest tick within the last second, s.
    pub lateness: f64,
    /// When the levers last changed, ms on the clock of the frames' `made`.
    pub input_at: f64,
    /// The names that the attached pages have given for their screens.
    pub screens: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct ForceStatus {
    /// None until a wheel takes a constant force.
    pub device: Option<String>,
    /// What the model puts on the hands, N·m, left positive.
    pub torque: f64,
    /// The share of the wheel's strength that is being sent, left positive.
    pub level: f64,
    /// The share of about the last 2 s in which more was wanted than the limit allows.
    pub clipping: f64,
    pub gain: f64,
    pub direction: Direction,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "ForceDirection")]
pub enum Direction {
    #[default]
    Unchecked,
    Checking,
    Normal,
    Inverted,
    /// The wheel did not follow the nudges.
    Failed,
}
