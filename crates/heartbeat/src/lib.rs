//! A shared world's messages, and the rules of its two ends: the [`Hub`] and each [`Guest`].
//!
//! Invariant: time and messages are arguments; no clock, file, socket or thread. A `tick` is a millisecond of the shared
//! world's time, and `now` is seconds on any clock that never goes back. What an agent hears depends on nothing but
//! the other agents' names and turns: not on which client has them, nor on the order in which they came.

mod guest;
mod hub;
mod ledger;
mod message;
mod state;
mod wire;

pub use guest::{Ending, Guest, Heard, News};
pub use hub::{Event, Hub, Keeper, LineId, Output};
pub use ledger::{Entry, Piece, Stroke, Thing, What};
pub use message::{Entrant, Hello, Inputs, Listing, Pace, Rules, Status, Welcome, check_name};
pub use skidpad_radio::Frame;
pub use state::{Dash, Kit, Passer, State, Turn, Wrecked};
pub use wire::{Bytes, MOST_BYTES, RELEASE, VERSION};
