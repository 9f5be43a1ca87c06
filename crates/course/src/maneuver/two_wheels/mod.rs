//! The maneuvers' parts for a single track. The virtual rider steers, and the indices weigh their torque on the bars
//! against the roll that it brings.

mod exit;
mod indices;
mod line;
mod stop;
mod turn;

pub use exit::Keys as ExitKeys;
pub use indices::{put_lane_change, put_response, put_slalom};
pub use line::LineRider;
pub use stop::Stop;
pub use turn::{circle, step};
