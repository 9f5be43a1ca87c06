//! The monitor of a vehicle that its actuators drive. The readings are those of the channels of the same names.

use crate::{Goal, GoalState};
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct MonitorFrame {
    /// East and north, m.
    pub position: [f64; 2],
    /// Counterclockwise from east, rad.
    pub heading: f64,
    /// m/s. `pace` is the speed limit that is set, and `top_speed` the most that it can be.
    pub ground_speed: f64,
    pub wheel_speed: f64,
    pub target_speed: f64,
    pub pace: f64,
    pub top_speed: f64,
    /// These four are lightly smoothed, as the wheels' are.
    pub slip: f64,
    pub sinkage: f64,
    pub motor_torque: f64,
    pub motor_power: f64,
    pub energy: f64,
    /// Pan and tilt, rad.
    pub mast: Option<[f64; 2]>,
    /// Each is none where there is no choice.
    pub tank_steering: Option<bool>,
    pub leveling: Option<bool>,
    /// In the order of the outline's wheels.
    pub wheels: Vec<MonitorWheel>,
    pub goal: Option<Goal>,
    pub goal_state: GoalState,
}

#[derive(Clone, Copy, Debug, Default, Serialize, TS)]
pub struct MonitorWheel {
    /// From the chassis' x axis, rad, left positive.
    pub angle: f64,
    /// Of its rim, m/s.
    pub speed: f64,
    pub slip: f64,
    /// m.
    pub sinkage: f64,
    /// The share of its motor's torque in use, 0 to 1.
    pub effort: f64,
    pub touching: bool,
}
