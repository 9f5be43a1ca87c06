//! What a driver sees from a closed cabin: instruments and mirrors. All of it is on the vehicle's first body.

use serde::{Deserialize, Serialize};
use skidpad_spec::unit;
use ts_rs::TS;

use super::Point;

/// All of it is on the first body.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Cockpit {
    /// That it was drawn for. The cabin moves to the vehicle's own `eye`, and is mirrored if that is on the other side.
    #[serde(deserialize_with = "unit::length")]
    pub eye: Point,
    pub steering_wheel: Option<SteeringAxis>,
    pub instruments: Option<Instruments>,
    /// Up to 4.
    #[serde(default)]
    pub mirrors: Vec<Mirror>,
}

/// What is drawn on `body` turns about this axis, wherever the vehicle has its own.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SteeringAxis {
    pub body: String,
    #[serde(deserialize_with = "unit::length")]
    pub from: Point,
    #[serde(deserialize_with = "unit::length")]
    pub to: Point,
}

/// Gauges in a plane that faces the eye.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Instruments {
    #[serde(deserialize_with = "unit::length")]
    pub at: Point,
    /// A paint.
    pub face: String,
    /// A paint.
    pub ink: String,
    /// A paint.
    pub needle: String,
    /// Up to 16.
    pub gauges: Vec<Gauge>,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Gauge {
    pub shows: GaugeKind,
    /// Of its middle, left and up from the instruments' `at`.
    #[serde(deserialize_with = "unit::length")]
    pub at: [f64; 2],
    /// Its height.
    #[serde(deserialize_with = "unit::positive::length")]
    pub size: f64,
    /// A speedometer reads at least this far, m/s.
    #[serde(default, deserialize_with = "unit::positive::speed")]
    pub top: Option<f64>,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum GaugeKind {
    /// A dial in the driver's units.
    Speedometer,
    /// A dial that is red from the engine's top speed on; without an engine, the accelerator in %.
    Tachometer,
    /// In figures.
    Speed,
    /// `D3` is an automatic's third, and `3` a manual's.
    Gear,
    /// A lamp that is lit while it acts and absent if it is not fitted, as for the other assists.
    Abs,
    Traction,
    Stability,
    Handbrake,
    /// Green for the low beam, blue for the high.
    Lights,
}

/// A glass in a housing, turned so that the eye sees along `aim`.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Mirror {
    #[serde(deserialize_with = "unit::length")]
    pub at: Point,
    /// Width and height.
    #[serde(deserialize_with = "unit::positive::length")]
    pub size: [f64; 2],
    #[serde(deserialize_with = "unit::number")]
    pub aim: Point,
    /// The angle that it takes in from side to side, rad.
    #[serde(deserialize_with = "unit::positive::angle")]
    pub view: f64,
    /// Of the housing.
    pub paint: String,
    /// The paint around the glass.
    pub rim: String,
    /// How far from a corner its rounding begins.
    #[serde(default, deserialize_with = "unit::non_negative::length")]
    pub round: f64,
}
