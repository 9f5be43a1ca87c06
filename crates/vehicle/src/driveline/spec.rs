//! The driveline and the brakes, as users write them and as templates produce them.

use crate::description::Sum;
use serde::Deserialize;
use skidpad_spec::unit;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Circuit {
    Front,
    Rear,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Brake {
    /// The coordinate's.
    pub name: String,
    pub circuit: Circuit,
    #[serde(deserialize_with = "unit::non_negative::torque")]
    pub torque: f64,
}

/// A gear, lock or friction clutch: it holds a sum of coordinates still, up to a torque.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Coupling {
    pub name: String,
    pub on: Sum,
    /// With none, it never slips.
    #[serde(default, deserialize_with = "unit::non_negative::torque")]
    pub torque: Option<f64>,
    /// Whether it is engaged only in four-wheel drive.
    #[serde(default)]
    pub four_wheel_drive: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Engine {
    /// Only its sound depends on this. One, unless it is given.
    pub cylinders: Option<u32>,
    #[serde(deserialize_with = "unit::positive::inertia")]
    pub inertia: f64,
    #[serde(deserialize_with = "unit::positive::angular_speed")]
    pub idle_speed: f64,
    /// Rising. The limiter cuts in at the last.
    #[serde(deserialize_with = "unit::non_negative::angular_speed")]
    pub speeds: Vec<f64>,
    /// At each speed, with the throttle open.
    #[serde(deserialize_with = "unit::non_negative::torque")]
    pub torque: Vec<f64>,
    /// Resisting torque at each speed, with the throttle shut.
    #[serde(deserialize_with = "unit::non_negative::torque")]
    pub drag: Vec<f64>,
}

/// A belt transmission with a centrifugal clutch, and a one-way clutch for engine braking.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cvt {
    /// What it drives. Templates fill this in.
    #[serde(default)]
    pub on: Sum,
    /// Ratios are engine turns for each turn of the output.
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
