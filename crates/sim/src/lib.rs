//! The step: agents and props in a world, their snapshots, and the table of channels that can be read from them.
//! Invariant: no goals and no people here; time and controls are arguments, and the same ones give the same bits.

mod channels;
mod sim;

pub use channels::v2v_channels;
pub use channels::{Channel, channels, channels_of};
pub use sim::{AgentId, Fault, ROAD_STEP, Roadway, STEP, Sim, Snapshot};
pub use sim::{BLINK, Sight};
pub use sim::{Blow, Extra, Passerby};
pub use sim::{Collision, middle_of};
pub use sim::{FIRST_PEER, Likeness, Peer, Peers, TrafficKeeper};
pub use sim::{mount_of, read_sensor, read_sensors};
pub use skidpad_control::Assisting;
pub use skidpad_radio::{Body, Bsm, Reception, V2vSpec};
pub use skidpad_traffic::{BrakeLights, Traffic, TrafficSpec};
pub use skidpad_vehicle::{Placement, Turn};
