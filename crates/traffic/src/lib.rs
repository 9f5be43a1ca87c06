//! Vehicles, bicyclists and pedestrians that find their own way over a road network.
//! Invariant: they are kinematic, and know of everyone else only as a [`skidpad_road::User`].

mod advice;
mod atlas;
mod census;
mod driver;
mod member;
mod outline;
mod plan;
mod spec;
mod step;
mod traffic;
mod vehicle;
mod walker;

pub use member::{Conditions, Member};
pub use spec::{BrakeLights, TrafficSpec};
pub use traffic::{STEP, Traffic};
