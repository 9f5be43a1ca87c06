//! What a driver sees from a closed cabin: instruments and mirrors. All of it is on the vehicle's first body.

use serde::{Deserialize, Serialize};
use skidpad_spec::unit;
use ts_rs::TS;

use super::Point;

#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Cockpit {
    /// Where the driver looks from. The cabin moves with a vehicle's `eye` that is elsewhere.
    #[serde(deserialize_with = "unit::length")]
    pub eye: Point,
    pub steering_wheel: Option<SteeringAxis>,
    pub instruments: Option<Instruments>,
    #[serde(default)]
    pub mirrors: Vec<Mirror>,
}

/// What is drawn on `body` turns about this axis, wherever the vehicle has its own.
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
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Instruments {
    #[serde(deserialize_with = "unit::length")]
    pub at: Point,
    /// This and the next two are paints.
    pub face: String,
    pub ink: String,
    pub needle: String,
    pub gauges: Vec<Gauge>,
}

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum GaugeKind {
    Speedometer,
    Tachometer,
    /// In figures.
    Speed,
    Gear,
    Abs,
    Traction,
    Stability,
    Handbrake,
    Lights,
}

/// A glass in a housing, turned so that the eye sees along `aim`.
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
    /// This and the next are paints: of the housing, and of the rim around the glass.
    pub paint: String,
    pub rim: String,
    /// How far from a corner its rounding begins.
    #[serde(default, deserialize_with = "unit::non_negative::length")]
    pub round: f64,
}
