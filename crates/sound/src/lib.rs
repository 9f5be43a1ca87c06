//! Synthesizes what a rider hears: [`Params`] in, stereo or 5.1 samples out.
//!
//! Invariant: it knows nothing of the simulation, allocates only in [`Synth::new`], and gives finite samples within
//! ±[`CEILING`] whatever it is told.

mod alerts;
mod cabin;
mod chimes;
mod dsp;
mod electric;
mod engine;
mod impacts;
mod limiter;
mod params;
mod starter;
mod street;
mod surround;
mod synth;
mod texture;
mod time;
mod tires;
mod traffic;
mod weather;

pub use limiter::CEILING;
pub use params::{Alert, Cues, Engine, Ground, Packed, Params, Passer, Placed, Time, Tires};
pub use params::{Street, Walker};
pub use synth::Synth;
