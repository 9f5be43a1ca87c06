//! Scenarios and test maneuvers: goals, events, outcomes and the cause of a crash.
//!
//! Invariant: it judges by reading the simulation and never moves a vehicle. It knows nothing of drawing, and no
//! scenario is known here by name.

mod attempt;
mod condition;
mod course;
mod crash;
mod place;
mod referee;
mod spec;
mod tally;
mod tilt;

pub use attempt::{Attempt, Note, Outcome, Verdict};
pub use course::{Course, Goal, Scenario};
pub use crash::{Crash, CrashWatch};
pub use place::Zone;
pub use referee::Referee;
pub use spec::Tone;

use skidpad_sim::Sim;
use skidpad_vehicle::{Motion, Vehicle};
use skidpad_world::World;

/// The longest run, s.
pub const LONGEST: f64 = 86_400.0;

/// One look at the vehicle that is being judged.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub sim: &'a Sim,
    pub world: &'a World,
    pub vehicle: &'a Vehicle,
    pub motion: &'a Motion,
    /// Since the last look, s.
    pub seconds: f64,
}
