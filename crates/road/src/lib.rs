//! Roads and lanes: their geometry, the lane graph, signals and routes.
//! Invariant: a [`Network`] never changes, and knows nothing of files, land or vehicles.
//!
//! Axes are x east, y north and z up, in meters. On a road, `s` runs along its reference line seen from above, and `t`
//! to the left of that, along the banked surface. On a lane, `along` runs the way that its traffic does.

mod cubic;
mod furniture;
mod horizon;
mod lane;
mod layout;
mod network;
mod plan;
mod plane;
mod road;
mod user;
mod way;

pub use cubic::{Cubic, Cubics};
pub use furniture::{Aspect, Crossing, CrossingId, Post, Rule, Sign, SignKind, Signal, SignalId, Timing};
pub use horizon::{Action, Horizon, Instruction};
pub use lane::{Lane, LaneId, LanePoint, Station, Turn};
pub use layout::{Control, End, Join, Junction, JunctionId, Layout, Side, StripId};
pub use network::{Network, Spot};
pub use plan::{Curve, Geometry, Plan, PlanPoint};
pub use plane::{angle_between, signed_area, toward};
pub use road::{Class, Line, Mark, Road, RoadId, Section, Strip, StripKind};
pub use user::{User, UserId, UserKind};
pub use way::{Leg, Way};
