//! Scenarios and test maneuvers: goals, events, outcomes and the cause of a crash.
//!
//! Invariant: it judges by reading the simulation, and moves a vehicle only through its controls.
//! It knows nothing of drawing, and no scenario is known here by name.

mod attempt;
mod cast;
mod condition;
mod course;
mod crash;
mod curb;
pub mod debrief;
mod experiment;
mod maneuver;
mod metric;
mod place;
mod plan;
mod plot;
mod referee;
mod role;
mod scenario;
mod signal;
mod spec;
mod tally;
mod tilt;

#[cfg(feature = "schema")]
pub mod schema;

pub use attempt::{Attempt, Cue, Note, Outbox, Outcome, Verdict};
pub use cast::Wardrobe;
pub use course::{Course, Goal};
pub use crash::{Crash, CrashWatch};
pub use experiment::{DialogView, Press};
pub use maneuver::Findings;
pub use metric::{METRICS, Metric, metric};
pub use place::Zone;
pub use plan::Plan;
pub use plot::{Axis, Curve, Plot, Series};
pub use referee::{Entrance, Mishap, Referee};
pub use role::{DriverName, Part};
pub use scenario::Scenario;
pub use spec::{ChoiceSpec, OptionSpec, Tone};

use skidpad_sim::Sim;
use skidpad_vehicle::{Motion, Vehicle};
use skidpad_world::World;

/// The longest run, s.
pub const LONGEST: f64 = 86_400.0;

/// One look at the vehicle that is being judged.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub sim: &'a Sim,
    pub agent: skidpad_sim::AgentId,
    pub world: &'a World,
    pub vehicle: &'a Vehicle,
    pub motion: &'a Motion,
    /// Since the last look, s.
    pub seconds: f64,
}
