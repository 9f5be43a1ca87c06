//! A vehicle description compiled into a model, and that model's step: suspension, steering, driveline, brakes,
//! occupants and contact.
//! Invariant: it knows nothing of drivers or scenarios, and after the templates nothing asks what kind of vehicle it is.

mod actuators;
mod balance;
mod compile;
mod compliance;
mod contact;
mod controls;
mod description;
mod drawbar;
mod driveline;
mod energy;
mod fluids;
mod joints;
mod legs;
mod linear;
pub mod look;
mod lookup;
mod meeting;
mod model;
mod outline;
mod people;
mod planar;
mod readings;
mod refit;
mod single_track;
mod start;
mod state;
mod steering;
mod step;
mod template;
mod vehicle;

#[cfg(feature = "schema")]
pub mod schema;

pub use actuators::{Monitor, MotorWheel, Rover};
pub use balance::Balance;
pub use compile::{load, load_with};
pub use contact::earth;
pub use controls::{Aim, Controls, LightSwitch};
pub use description::Person;
pub use driveline::{
    Assists, BrakedWheel, DriveLimit, Intervention, MOST_BRAKED_WHEELS, Pedals, Senses, TractionLogic, TwoWheeler,
    WheelFacts, WheelTorques,
};
pub use legs::Legs;
pub use linear::{Linear, Part};
pub use model::{CarChoices, CarFigures, Model};
pub use outline::{Outline, OutlineBody, OutlineMount, OutlineShape, OutlineWheel, Rigging, Skin};
pub use people::{Flight, Gear, Occupant};
pub use readings::{Motion, WheelReading};
pub use single_track::{Arms, Lateral, Limbs, SingleTrack, Skill};
pub use skidpad_multibody::{Kinematics, Pose};
pub use start::{Placement, Turn};
pub use state::State;
pub use step::Outside;
pub use template::SEATS;
pub use vehicle::Vehicle;
