//! A simulator rig's file and devices: wheels, motion platforms and telemetry.
//!
//! Invariant: nothing here knows of physics, and every output goes to rest when its source falls silent.

mod controls;
mod force;
mod hil;
mod homemade;
mod mixer;
mod outputs;
mod saved;
pub mod screens;
pub mod sdl;
mod spec;
mod stalks;
pub mod telemetry;
pub mod udp;

#[cfg(feature = "schema")]
pub mod schema;

pub use controls::Controls;
pub use hil::Controller;
pub use homemade::Homemade;
pub use mixer::{Mixed, Mixer, Silences, Tick};
pub use outputs::{Outputs, Report, Switchboard};
pub use saved::{Saved, SavedForce};
pub use spec::*;
