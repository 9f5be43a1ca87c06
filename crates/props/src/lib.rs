//! Things besides vehicles and ground: props that stand, follow a route or lie loose, and people who have been thrown.
//!
//! A prop that stands or follows a route is an obstacle to the vehicle's own contact, and does not give way. Once it is
//! loose it lives in Rapier, at a slower rate, and the vehicle gets the opposite of each impulse that it gives.
//! Invariant: it knows nothing of lessons, and costs next to nothing while no vehicle is near and nothing loose moves.

mod engine;
mod figure;
mod fixtures;
mod ground;
mod lend;
mod look;
mod mover;
mod prop;
mod props;
mod spec;
mod step;

#[cfg(feature = "schema")]
pub mod schema;

pub use mover::Mover;
pub use prop::{Prop, load};
pub use props::{Actor, Part, PropId, Props, Touch};
