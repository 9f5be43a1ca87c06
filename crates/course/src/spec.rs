//! A scenario as it is written. `docs/scenarios.md` describes every key.

use crate::Plot;
use crate::experiment::spec::{DialogSpec, HazardSpec};
use crate::place::Place;
use glam::DVec2;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use skidpad_control::Settings;
use skidpad_spec::unit;
use skidpad_vehicle::Gear;
use ts_rs::TS;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ScenarioSpec {
    pub title: Option<String>,
    pub description: String,
    /// These three have their own readers.
    #[serde(rename = "vehicle")]
    _vehicle: IgnoredAny,
    #[serde(rename = "world")]
    _world: IgnoredAny,
    #[serde(rename = "maneuver")]
    _maneuver: IgnoredAny,
    #[serde(deserialize_with = "unit::positive::time")]
    pub duration: Option<f64>,
    pub ends_on_crash: Option<bool>,
    pub timed: bool,
    pub lessons: Vec<String>,
    pub reward: Vec<RewardSpec>,
    pub gear: Gear,
    pub choice: Option<ChoiceSpec>,
    pub actor: Vec<ActorSpec>,
    pub traffic: skidpad_sim::TrafficSpec,
    pub v2v: Option<skidpad_sim::V2vSpec>,
    pub start: StartSpec,
    pub other: Vec<OtherSpec>,
    pub arrow: Option<ArrowSpec>,
    pub controls: Settings,
    pub messages: Messages,
    pub goal: Vec<GoalSpec>,
    pub limit: Vec<LimitSpec>,
    pub event: Vec<EventSpec>,
    pub hazard: Vec<HazardSpec>,
    pub dialog: Vec<DialogSpec>,
    pub detection: bool,
    pub tilt: Option<TiltSpec>,
    pub driver: DriverSpec,
    pub plot: Vec<Plot>,
}

impl ScenarioSpec {
    /// All that a rider reads.
    pub fn sentences(&mut self) -> impl Iterator<Item = &mut String> {
        let Messages { from, start, passed, failed, rollover, water, out_of_bounds, collision, thrown } =
            &mut self.messages;
        let messages =
            [&mut self.title, from, start, passed, failed, rollover, water, out_of_bounds, collision, thrown];
        let of_goals = self.goal.iter_mut().flat_map(|goal| [&mut goal.text, &mut goal.message]);
        let of_limits = self.limit.iter_mut().flat_map(|limit| [&mut limit.message, &mut limit.advice]);
        let of_events = self.event.iter_mut().map(|event| &mut event.message);
        let of_choice = self.choice.iter_mut().flat_map(|ChoiceSpec { question, option }| {
            let of_options = option
                .iter_mut()
                .flat_map(|it| std::iter::once(&mut it.text).chain(&mut it.message).chain(&mut it.risk));
            std::iter::once(question).chain(of_options)
        });
        let optional = messages.into_iter().chain(of_goals).chain(of_limits).chain(of_events).flatten();
        optional
            .chain([&mut self.description])
            .chain(of_choice)
            .chain(self.dialog.iter_mut().flat_map(DialogSpec::sentences))
    }
}

/// A further vehicle.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OtherSpec {
    pub name: String,
    #[serde(rename = "vehicle")]
    _vehicle: IgnoredAny,
    pub start: StartSpec,
    pub inputs: Option<String>,
    pub driver: Option<crate::DriverName>,
    pub v2v: Option<bool>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RewardSpec {
    pub vehicle: String,
    pub badges: u32,
}

/// A question that is put as the scenario begins.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChoiceSpec {
    pub question: String,
    pub option: Vec<OptionSpec>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OptionSpec {
    pub name: String,
    pub text: String,
    pub message: Option<String>,
    /// Why it is unsafe, if it is.
    pub risk: Option<String>,
    /// Changes to the vehicle, each `KEY=VALUE`.
    #[serde(default)]
    pub set: Vec<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ActorSpec {
    pub name: String,
    #[serde(rename = "prop")]
    _prop: IgnoredAny,
    pub at: Place,
    /// These three are measured from the place and its heading: forward and left.
    #[serde(default, deserialize_with = "unit::length")]
    pub offset: DVec2,
    #[serde(default, deserialize_with = "unit::angle")]
    pub heading: f64,
    /// From each of `count` copies to the next.
    #[serde(default, deserialize_with = "unit::length")]
    pub step: DVec2,
    pub count: Option<u8>,
    pub trail: Option<String>,
    #[serde(default)]
    pub backward: bool,
    #[serde(default)]
    pub route: Vec<Place>,
    /// To the right of the trail or route.
    #[serde(default, deserialize_with = "unit::length")]
    pub lane: f64,
    #[serde(default, deserialize_with = "unit::positive::speed")]
    pub speed: Option<f64>,
    pub when: Option<ConditionSpec>,
    #[serde(default, rename = "loop")]
    pub loops: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StartSpec {
    pub at: Option<Place>,
    #[serde(deserialize_with = "unit::length")]
    pub behind: f64,
    /// To the left.
    #[serde(deserialize_with = "unit::length")]
    pub beside: f64,
    #[serde(deserialize_with = "unit::length")]
    pub x: Option<f64>,
    #[serde(deserialize_with = "unit::length")]
    pub y: Option<f64>,
    #[serde(deserialize_with = "unit::angle")]
    pub heading: Option<f64>,
    #[serde(deserialize_with = "unit::speed")]
    pub speed: Option<f64>,
    #[serde(deserialize_with = "unit::angular_speed")]
    pub yaw_rate: f64,
    #[serde(deserialize_with = "unit::angle")]
    pub side_slip: f64,
    #[serde(deserialize_with = "unit::angle")]
    pub steer_angle: f64,
    #[serde(deserialize_with = "unit::angle")]
    pub lean: f64,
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
    pub failed: Option<String>,
    pub rollover: Option<String>,
    pub water: Option<String>,
    pub out_of_bounds: Option<String>,
    pub collision: Option<String>,
    pub thrown: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GoalSpec {
    pub name: String,
    pub text: Option<String>,
    pub at: Option<Place>,
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub radius: Option<f64>,
    #[serde(default, deserialize_with = "unit::non_negative::length")]
    pub lift: f64,
    #[serde(default, deserialize_with = "unit::positive::time")]
    pub stop: Option<f64>,
    pub when: Option<ConditionSpec>,
    pub message: Option<String>,
    pub tone: Option<Tone>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LimitSpec {
    pub name: String,
    pub when: ConditionSpec,
    cause: Option<String>,
    pub message: Option<String>,
    /// For the debrief, where no safer speed is found.
    pub advice: Option<String>,
    #[serde(default)]
    then: Then,
}

/// What a broken limit does to a person's attempt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Then {
    #[default]
    Restart,
    Rewind,
}

impl LimitSpec {
    pub fn cause(&self) -> &str {
        self.cause.as_ref().unwrap_or(&self.name)
    }

    pub fn is_final(&self) -> bool {
        self.then == Then::Restart
    }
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
    /// Changes to the weather, the light, a surface or a vehicle from then on, each `KEY=VALUE` with a key that can be
    /// tuned, such as `"world.weather.kind=fog"`. None by default.
    #[serde(default)]
    pub set: Vec<String>,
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
    pub either_way: bool,
    pub touches: Option<String>,
    pub thrown: Option<String>,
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
    /// On roads, drivers see only those whom nothing hides.
    pub line_of_sight: bool,
    pub careful: LegSpec,
    pub reckless: LegSpec,
}

/// How one driver drives: from the start, or in one of its `leg`s from a goal on.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LegSpec {
    pub during: Option<String>,
    pub leg: Vec<LegSpec>,
    pub option: Option<String>,
    pub trail: Option<String>,
    pub route: Vec<Place>,
    pub reverse: bool,
    pub stops: Option<bool>,
    pub controls: Settings,
    #[serde(deserialize_with = "unit::positive::speed")]
    pub speed: Option<f64>,
    #[serde(deserialize_with = "unit::positive::acceleration")]
    pub cornering: Option<f64>,
    #[serde(deserialize_with = "unit::positive::acceleration")]
    pub braking: Option<f64>,
    /// These two are for roads.
    #[serde(deserialize_with = "unit::positive::time")]
    pub headway: Option<f64>,
    #[serde(deserialize_with = "unit::non_negative::time")]
    pub reaction_time: Option<f64>,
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
