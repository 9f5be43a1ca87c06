//! Whatever works a vehicle's controls: a script, a person's keys, or a virtual driver.
//!
//! Invariant: the only outputs are [`Controls`](skidpad_vehicle::Controls) and the assists' interventions. Nothing here
//! touches the vehicle's state, and nothing here knows of goals or scores.

mod ahead;
mod assist;
mod column;
mod driver;
mod hands;
mod headlights;
mod inputs;
mod line;
mod lookout;
mod motorist;
mod navigator;
mod preview;
mod remote;
mod retrace;
mod rider;
mod robot;
mod skid;
mod speed_hold;

pub use ahead::{
    Ahead, AheadFrame, CruiseButton, CruiseState, Danger, Lead, Reason, Stalk, Surroundings, Urgency, WarningFrame,
};
pub use ahead::{Heard, Hearsay};
pub use assist::{Assist, Assisting, Calibration, Estimates, Sensors};
pub use column::{Column, Demand, Held, Settings, input_value};
pub use driver::{Driver, Stop, Style, Task, spread};
pub use hands::{Hands, Input};
pub use headlights::{Beam, BeamTable, Headlights};
pub use inputs::Inputs;
pub use line::{Footprint, Lane, Line};
pub use lookout::Hazard;
pub use motorist::{Foresight, Manners, Motorist, Outlook};
pub use navigator::{Goal, GoalState, Navigator};
pub use preview::{Feel, PreviewDriver, Reflexes};
pub use remote::Remote;
pub use retrace::{Path, Retrace};
pub use rider::{Habits, Practice, Rider, follow, follow_route};
pub use robot::{ArcHold, Arm, OffArc, Pace, Robot};
pub use speed_hold::SpeedHold;

/// What a driver knows of a vehicle from having ridden it.
#[derive(Clone, Copy, Debug)]
pub struct Handling {
    /// m.
    pub wheelbase: f64,
    /// At the road wheels, at full lock, rad.
    pub max_steer_angle: f64,
}

impl Handling {
    /// The `steer` at which wheels that do not slip follow a `curvature` (1/m, left positive). It may exceed 1.
    fn steer_for(&self, curvature: f64) -> f64 {
        libm::atan(self.wheelbase * curvature) / self.max_steer_angle.max(0.01)
    }
}

/// `value`, moved toward `target` by at most `step`.
fn approach(value: f64, target: f64, step: f64) -> f64 {
    value + (target - value).clamp(-step, step)
}
