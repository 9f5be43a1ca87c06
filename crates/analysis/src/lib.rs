//! Reads an engineer's log as it comes, and measures how far a simulation is from it. Finds a vehicle's modes.
//! Invariant: nothing is simulated or drawn here, and nothing is guessed in silence.

mod diagnose;
mod errors;
pub mod inputs;
mod log;
mod mapping;
mod modes;
pub mod reference;
mod table;
mod units;

#[cfg(feature = "schema")]
pub mod schema;

pub use diagnose::mismatches;
pub use errors::{Errors, Trace};
pub use log::{Log, Signal};
pub use mapping::{Mapping, Source};
pub use modes::Modes;
pub use table::Table;
pub use units::is_unit;
