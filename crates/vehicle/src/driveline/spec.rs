//! The driveline and the brakes, as users write them and as templates produce them.

mod assists;
mod gearbox;

pub use assists::{Assists, Senses, TractionLogic};
pub use gearbox::{Converter, Gearbox, GearboxKind, HalfShafts, Program};

use crate::description::Sum;
use serde::Deserialize;
use skidpad_spec::unit;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Circuit {
    Front,
    Rear,
    /// Once a vehicle has one of these, the handbrake no longer works the rear circuit.
    Hand,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Brake {
    /// The coordinate's.
    pub name: String,
    pub circuit: Circuit,
    /// At full pedal.
    #[serde(deserialize_with = "unit::non_negative::torque")]
    pub torque: f64,
    /// The time constant with which its pressure follows the pedal.
    #[serde(default, deserialize_with = "unit::non_negative::time")]
    pub lag: f64,
}

/// A gear, lock or friction clutch: it holds a sum of coordinates still, up to a torque.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Coupling {
    pub name: String,
    /// A weighted sum of coordinates.
    pub on: Sum,
    /// With none, it never slips.
    #[serde(default, deserialize_with = "unit::non_negative::torque")]
    pub torque: Option<f64>,
    /// Whether it is engaged only in four-wheel drive.
    #[serde(default)]
    pub four_wheel_drive: bool,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Engine {
    /// 1 to 12; 1 by default. Only its sound depends on this.
    pub cylinders: Option<u32>,
    #[serde(deserialize_with = "unit::positive::inertia")]
    pub inertia: f64,
    /// The idle control adds torque below it, up to full throttle at three quarters of it.
    #[serde(deserialize_with = "unit::positive::angular_speed")]
    pub idle_speed: f64,
    /// Rising. The limiter cuts in at the last, and has cut all fuel 3 % above it.
    #[serde(deserialize_with = "unit::non_negative::angular_speed")]
    pub speeds: Vec<f64>,
    /// At each speed, with the throttle open.
    #[serde(default, deserialize_with = "unit::non_negative::torque")]
    pub torque: Vec<f64>,
    /// Resisting torque at each speed, with the throttle shut.
    #[serde(default, deserialize_with = "unit::non_negative::torque")]
    pub drag: Vec<f64>,
    /// Rising from 0 to 1: the rows of `map`.
    #[serde(default, deserialize_with = "unit::non_negative::number")]
    pub throttles: Vec<f64>,
    /// In place of `torque` and `drag`: for each throttle, the net torque at each speed. Drag is negative.
    #[serde(default, deserialize_with = "unit::torque")]
    pub map: Vec<Vec<f64>>,
    /// At the crank, while that stands. By default enough to turn this engine.
    #[serde(default, deserialize_with = "unit::non_negative::torque")]
    pub starter_torque: Option<f64>,
    /// The work on the pistons over the fuel's heat; 0.38 by default. Only its fuel use depends on this.
    #[serde(default, deserialize_with = "unit::positive::number")]
    pub efficiency: Option<f64>,
    /// `false` begins with it stopped.
    pub running: Option<bool>,
}

/// An ideal source of torque, with no drag, inertia or gears.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Motor {
    /// What it drives. Templates fill this in.
    #[serde(default)]
    pub on: Sum,
    /// Of all the driven wheels together.
    #[serde(deserialize_with = "unit::positive::torque")]
    pub torque: f64,
    #[serde(deserialize_with = "unit::positive::power")]
    pub power: f64,
    /// It is the rider's legs.
    #[serde(default)]
    pub pedals: bool,
}

/// The friction of a limited-slip differential. An open one needs no part, and a locked one is a coupling.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Differential {
    pub name: String,
    /// The speed of one side less that of the other, such as `{ left = 1, right = -1 }`.
    pub on: Sum,
    /// The difference between the sides' torques that it holds with no torque coming in.
    #[serde(default, deserialize_with = "unit::non_negative::torque")]
    pub preload: f64,
    /// The slower side's torque over the faster one's, in multiples of what an open differential would give.
    #[serde(deserialize_with = "unit::positive::number")]
    pub bias: f64,
}

/// A belt transmission with a centrifugal clutch, and a one-way clutch for engine braking.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cvt {
    /// What it drives. Templates fill this in.
    #[serde(default)]
    pub on: Sum,
    /// Engine turns for each turn of the output, as are the next two.
    #[serde(deserialize_with = "unit::positive::number")]
    pub low_ratio: f64,
    #[serde(deserialize_with = "unit::positive::number")]
    pub high_ratio: f64,
    #[serde(deserialize_with = "unit::positive::number")]
    pub reverse_ratio: f64,
    /// The engine speeds at which the clutch starts to bite, and at which it holds the engine's peak torque.
    #[serde(deserialize_with = "unit::positive::angular_speed")]
    pub clutch_speeds: [f64; 2],
    /// The engine speeds that it shifts to hold, with the throttle shut and open.
    #[serde(deserialize_with = "unit::positive::angular_speed")]
    pub shift_speeds: [f64; 2],
    #[serde(deserialize_with = "unit::positive::number")]
    pub efficiency: f64,
}
