//! Basic Safety Messages, and their way through an 802.11p channel.
//!
//! Invariant: no clock, file, socket or thread, and no world: whoever offers a frame says what stands in its way.
//! The receiver decides delivery, from chance that depends only on the run, the two names and the frame.

mod access;
mod bsm;
mod frame;
mod propagation;
mod receiver;
mod spec;

pub use access::{Access, airtime};
pub use bsm::{Bsm, Event, Status, Transmission};
pub use frame::{Body, Frame, MOST_FRAMES};
pub use propagation::{Fade, Path, knife_edge};
pub use receiver::{Receiver, Reception};
pub use spec::V2vSpec;
