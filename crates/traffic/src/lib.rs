//! Vehicles, bicyclists and pedestrians that find their own way over a road network.
//! Invariant: they are kinematic, and know of everyone else only as a [`skidpad_road::User`].

mod dice;
mod member;
mod spec;
mod traffic;

pub use member::{Conditions, Member};
pub use spec::{BrakeLights, TrafficSpec};
pub use traffic::{STEP, Traffic};
