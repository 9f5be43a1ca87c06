//! A scenario as it is written. `docs/scenarios.md` describes every key.

use crate::place::Place;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use skidpad_control::Settings;
use skidpad_spec::unit;
use ts_rs::TS;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ScenarioSpec {
    pub title: Option<String>,
    pub description: String,
    /// These two have their own readers.
    #[serde(rename = "vehicle")]
    _vehicle: IgnoredAny,
    #[serde(rename = "world")]
    _world: IgnoredAny,
    #[serde(deserialize_with = "unit::positive::time")]
    pub duration: Option<f64>,
    pub ends_on_crash: Option<bool>,
    pub lessons: Vec<String>,
    pub start: StartSpec,
    pub arrow: Option<ArrowSpec>,
    pub controls: Settings,
    pub messages: Messages,
    pub goal: Vec<GoalSpec>,
    pub limit: Vec<LimitSpec>,
    pub event: Vec<EventSpec>,
    pub tilt: Option<TiltSpec>,
    pub driver: DriverSpec,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StartSpec {
    pub at: Option<Place>,
    #[serde(deserialize_with = "unit::length")]
    pub behind: f64,
    #[serde(deserialize_with = "unit::length")]
    pub x: Option<f64>,
    #[serde(deserialize_with = "unit::length")]
    pub y: Option<f64>,
    #[serde(deserialize_with = "unit::angle")]
    pub heading: Option<f64>,
    #[serde(deserialize_with = "unit::speed")]
    pub speed: f64,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArrowSpec {
    pub at: Place,
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub radius: Option<f64>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Messages {
    pub from: Option<String>,
    pub start: Option<String>,
    pub passed: Option<String>,
    pub rollover: Option<String>,
    pub water: Option<String>,
    pub out_of_bounds: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GoalSpec {
    pub name: String,
    pub text: Option<String>,
    pub at: Option<Place>,
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub radius: Option<f64>,
    #[serde(default, deserialize_with = "unit::positive::time")]
    pub stop: Option<f64>,
    pub when: Option<ConditionSpec>,
    pub message: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LimitSpec {
    pub name: String,
    pub when: ConditionSpec,
    pub cause: Option<String>,
    pub message: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EventSpec {
    #[serde(default, rename = "name")]
    _name: String,
    pub when: ConditionSpec,
    pub message: Option<String>,
    #[serde(default)]
    pub tone: Tone,
    #[serde(default)]
    pub controls: Settings,
    #[serde(default)]
    pub finish: bool,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq)]
#[serde(default, deny_unknown_fields)]
pub struct ConditionSpec {
    #[serde(deserialize_with = "unit::non_negative::time")]
    pub after: Option<f64>,
    pub during: Option<String>,
    pub near: Option<Place>,
    #[serde(deserialize_with = "unit::positive::length")]
    pub within: Option<f64>,
    #[serde(deserialize_with = "unit::positive::length")]
    pub beyond: Option<f64>,
    #[serde(deserialize_with = "unit::non_negative::speed")]
    pub faster_than: Option<f64>,
    #[serde(deserialize_with = "unit::positive::speed")]
    pub slower_than: Option<f64>,
    pub channel: Option<String>,
    /// These two are read once the channel's unit is known.
    pub above: Option<toml::Value>,
    pub below: Option<toml::Value>,
    #[serde(deserialize_with = "unit::non_negative::time")]
    pub lasting: f64,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TiltSpec {
    pub direction: Direction,
    #[serde(deserialize_with = "unit::positive::angular_speed")]
    pub rate: f64,
}

/// The side of the vehicle that goes down.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Left,
    Right,
    Forward,
    #[serde(alias = "backward")]
    Back,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DriverSpec {
    pub trail: Option<String>,
    pub route: Vec<Place>,
    pub careful: StyleSpec,
    pub reckless: StyleSpec,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StyleSpec {
    #[serde(deserialize_with = "unit::positive::speed")]
    pub speed: Option<f64>,
    #[serde(deserialize_with = "unit::positive::acceleration")]
    pub cornering: Option<f64>,
    #[serde(deserialize_with = "unit::positive::acceleration")]
    pub braking: Option<f64>,
}

/// How a message is meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    #[default]
    Info,
    Warning,
    Success,
}
