//! A gearbox with steps, as users write it. What is left out is sized to the engine.

use crate::description::Sum;
use serde::Deserialize;
use skidpad_spec::unit;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GearboxKind {
    /// With a torque converter.
    Automatic,
    /// With a clutch.
    Manual,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gearbox {
    pub kind: GearboxKind,
    /// What it drives. Templates fill this in.
    #[serde(default)]
    pub on: Sum,
    /// Turns in for each turn out, from first gear upward.
    #[serde(deserialize_with = "unit::positive::number")]
    pub ratios: Vec<f64>,
    /// By default as first gear.
    #[serde(default, deserialize_with = "unit::positive::number")]
    pub reverse_ratio: Option<f64>,
    #[serde(deserialize_with = "unit::positive::number")]
    pub final_drive: f64,
    /// Of the gears and the final drive together, in drive and overrun; 0.92 by default.
    #[serde(default, deserialize_with = "unit::positive::number")]
    pub efficiency: Option<f64>,
    /// By default 0.45 s, or for a manual 0.6 s.
    #[serde(default, deserialize_with = "unit::positive::time")]
    pub shift_time: Option<f64>,
    /// By default sized to the engine.
    pub program: Option<Program>,
    /// Only an automatic reads this. By default it stalls at 37 % of the engine's top speed, with a torque ratio of 2.
    #[serde(default)]
    pub converter: Converter,
    /// Only a manual reads this.
    pub clutch: Option<Clutch>,
    /// They add the coordinate `gearbox`.
    pub half_shafts: Option<HalfShafts>,
}

/// The speeds of the gearbox's input at which it shifts, at each throttle.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Program {
    #[serde(deserialize_with = "unit::non_negative::number")]
    pub throttles: Vec<f64>,
    #[serde(deserialize_with = "unit::positive::angular_speed")]
    pub up: Vec<f64>,
    #[serde(deserialize_with = "unit::positive::angular_speed")]
    pub down: Vec<f64>,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Converter {
    /// The turbine's speed over the pump's, rising from 0.
    #[serde(deserialize_with = "unit::non_negative::number")]
    pub speed_ratios: Vec<f64>,
    /// The pump's speed over the root of its torque in N·m, at each speed ratio.
    #[serde(deserialize_with = "unit::positive::angular_speed")]
    pub capacity_factors: Vec<f64>,
    /// The turbine's torque over the pump's, at each speed ratio.
    #[serde(deserialize_with = "unit::positive::number")]
    pub torque_ratios: Vec<f64>,
    /// Whether it has a lock-up clutch. It has, unless this says otherwise.
    pub lock_up: Option<bool>,
    /// The turbine's speeds above which that closes, with the throttle shut and open. By default sized to the engine.
    #[serde(deserialize_with = "unit::positive::angular_speed")]
    pub lock_up_speeds: Option<[f64; 2]>,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clutch {
    /// What it holds with the pedal up; without this table, 1.6 times the engine's peak. It holds nothing past 85 % of
    /// the pedal's travel.
    #[serde(deserialize_with = "unit::positive::torque")]
    pub torque: f64,
}

/// All the shafts between the gearbox and the wheels as one spring, in the wheels' angle and torque.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HalfShafts {
    #[serde(deserialize_with = "unit::positive::torsional_stiffness")]
    pub stiffness: f64,
    #[serde(deserialize_with = "unit::non_negative::torsional_damping")]
    pub damping: f64,
    /// The whole free play, from one flank to the other.
    #[serde(default, deserialize_with = "unit::non_negative::angle")]
    pub backlash: f64,
    /// Of all that turns between the clutch or converter and the shafts.
    #[serde(deserialize_with = "unit::positive::inertia")]
    pub inertia: f64,
}
