//! A scenario as it is written. The comments on its keys go into the manual.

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

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ScenarioSpec {
    /// For menus; by default the file's name.
    pub title: Option<String>,
    /// For menus and `skidpad list`.
    pub description: String,
    /// `quad` by default. `--vehicle` replaces it.
    #[serde(rename = "vehicle")]
    #[cfg_attr(feature = "schema", schemars(with = "skidpad_spec::schema::Vehicle"))]
    _vehicle: IgnoredAny,
    /// `flat` by default. `--world` replaces it.
    #[serde(rename = "world")]
    #[cfg_attr(feature = "schema", schemars(with = "skidpad_spec::schema::World"))]
    _world: IgnoredAny,
    /// Hands the controls to a test robot. Limits, events and actors work beside it, but an arrow does not.
    #[serde(rename = "maneuver")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::maneuver::schema::AnyKeys"))]
    _maneuver: IgnoredAny,
    /// The longest that a headless run lasts. By default 300 s if it has an end, or as a maneuver 1,200 s; else until
    /// its inputs end, or 10 s.
    #[serde(deserialize_with = "unit::positive::time")]
    pub duration: Option<f64>,
    /// Whether a crash fails a headless run, as it does by default.
    pub ends_on_crash: Option<bool>,
    /// A race. The page shows the clock, and a virtual driver is rewound after a crash and finishes the lap, though the
    /// run has failed.
    pub timed: bool,
    /// Scenarios whose arrows and actors stand in this one. One that names another vehicle or world gets it while it
    /// lasts. Under `--world`, those whose places are missing are left out.
    pub lessons: Vec<String>,
    pub reward: Vec<RewardSpec>,
    pub gear: Gear,
    pub choice: Option<ChoiceSpec>,
    /// At most 200 props in all.
    pub actor: Vec<ActorSpec>,
    pub traffic: skidpad_sim::TrafficSpec,
    /// With this table, vehicles have radios.
    pub v2v: Option<skidpad_sim::V2vSpec>,
    pub start: StartSpec,
    /// Up to 100.
    pub other: Vec<OtherSpec>,
    /// Without one, the scenario begins at once.
    pub arrow: Option<ArrowSpec>,
    /// Held until the scenario ends. They override a person or a virtual driver, and an inputs file overrides them.
    pub controls: Settings,
    pub messages: Messages,
    pub goal: Vec<GoalSpec>,
    pub limit: Vec<LimitSpec>,
    pub event: Vec<EventSpec>,
    pub hazard: Vec<HazardSpec>,
    pub dialog: Vec<DialogSpec>,
    /// Adds the detection response task.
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
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OtherSpec {
    /// Its channels are `NAME/speed` and so on, and `--set other.NAME.vehicle.KEY` reaches into it.
    pub name: String,
    #[serde(rename = "vehicle")]
    #[cfg_attr(feature = "schema", schemars(with = "skidpad_spec::schema::Vehicle"))]
    _vehicle: IgnoredAny,
    pub start: StartSpec,
    /// An inputs file that drives it. Without this or `driver`, it rolls out and is then held.
    pub inputs: Option<String>,
    /// It drives as the scenario's `driver` table says, with no goals.
    pub driver: Option<crate::DriverName>,
    /// `false` leaves it without a radio.
    pub v2v: Option<bool>,
}

/// The page's menu offers this vehicle once the rider has so many badges.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RewardSpec {
    pub vehicle: String,
    pub badges: u32,
}

/// A question that is put as the scenario begins, while time stands still.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChoiceSpec {
    pub question: String,
    /// A headless run takes its driver's `option`, or else the first.
    pub option: Vec<OptionSpec>,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OptionSpec {
    pub name: String,
    /// For the rider.
    pub text: String,
    /// Sent when it is chosen.
    pub message: Option<String>,
    /// Why it is unsafe, if it is. It costs a star.
    pub risk: Option<String>,
    /// Changes to the vehicle, such as `vehicle.bed_passenger.mass=60 kg`.
    #[serde(default)]
    pub set: Vec<String>,
}

/// A prop, which is put back whenever the scenario begins. One that moves gives way to nothing, and stops once it has
/// hit the vehicle.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ActorSpec {
    /// For a condition's `touches`.
    pub name: String,
    #[serde(rename = "prop")]
    #[cfg_attr(feature = "schema", schemars(with = "skidpad_spec::schema::Prop"))]
    _prop: IgnoredAny,
    pub at: Place,
    /// Forward and left of the place. One that is given by coordinates faces east.
    #[serde(default, deserialize_with = "unit::length")]
    pub offset: DVec2,
    /// From the place's.
    #[serde(default, deserialize_with = "unit::angle")]
    pub heading: f64,
    /// From each copy to the next, forward and left. On a route only the first number counts.
    #[serde(default, deserialize_with = "unit::length")]
    pub step: DVec2,
    /// Of copies; 1 by default.
    pub count: Option<u8>,
    /// A trail of the world to follow, from the point nearest `at`.
    pub trail: Option<String>,
    /// Along that trail.
    #[serde(default)]
    pub backward: bool,
    /// Places to go through instead, from `at`.
    #[serde(default)]
    pub route: Vec<Place>,
    /// To the right of the trail or route.
    #[serde(default, deserialize_with = "unit::length")]
    pub lane: f64,
    /// 1.5 m/s by default, and up to 60.
    #[serde(default, deserialize_with = "unit::positive::speed")]
    pub speed: Option<f64>,
    /// It stands until this holds. Without it, it is always under way.
    pub when: Option<ConditionSpec>,
    /// At the end it jumps back to the beginning.
    #[serde(default, rename = "loop")]
    pub loops: bool,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StartSpec {
    /// By default the world's start.
    pub at: Option<Place>,
    /// Back from it, against its heading.
    #[serde(deserialize_with = "unit::length")]
    pub behind: f64,
    /// To its left.
    #[serde(deserialize_with = "unit::length")]
    pub beside: f64,
    /// Replaces its coordinate.
    #[serde(deserialize_with = "unit::length")]
    pub x: Option<f64>,
    /// Replaces its coordinate.
    #[serde(deserialize_with = "unit::length")]
    pub y: Option<f64>,
    /// Counterclockwise from east; by default the place's.
    #[serde(deserialize_with = "unit::angle")]
    pub heading: Option<f64>,
    /// It starts settled, rolling at this speed; by default 0, or a maneuver's own.
    #[serde(deserialize_with = "unit::speed")]
    pub speed: Option<f64>,
    /// It starts in this turn, already rolled and with its tires loaded. Left is positive, as for the next two.
    #[serde(deserialize_with = "unit::angular_speed")]
    pub yaw_rate: f64,
    #[serde(deserialize_with = "unit::angle")]
    pub side_slip: f64,
    /// At the road wheels. Only `controls` or an inputs file keeps the steering there.
    #[serde(deserialize_with = "unit::angle")]
    pub steer_angle: f64,
    /// A two-wheeler starts in a settled turn at this roll; right is positive.
    #[serde(deserialize_with = "unit::angle")]
    pub lean: f64,
}

/// The floating white arrow. Riding into it begins the scenario.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArrowSpec {
    pub at: Place,
    /// 4 m by default.
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub radius: Option<f64>,
}

/// What the rider's phone says. Those about crashes come beside the debrief.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Messages {
    /// The sender; "Coach" by default.
    pub from: Option<String>,
    pub start: Option<String>,
    pub passed: Option<String>,
    /// When a maneuver fails.
    pub failed: Option<String>,
    pub rollover: Option<String>,
    pub water: Option<String>,
    pub out_of_bounds: Option<String>,
    pub collision: Option<String>,
    pub thrown: Option<String>,
}

/// Goals are reached in order, and the present one has the red arrow. One with only `at` is a checkpoint.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GoalSpec {
    /// For `--set` and `during`.
    pub name: String,
    /// What the rider is told to do; "Ride to the red arrow" by default.
    pub text: Option<String>,
    pub at: Option<Place>,
    /// Of the zone to be in; 4 m by default.
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub radius: Option<f64>,
    /// Raises the zone, as onto a truck's bed.
    #[serde(default, deserialize_with = "unit::non_negative::length")]
    pub lift: f64,
    /// How long to stand there, upright and under 0.3 m/s.
    #[serde(default, deserialize_with = "unit::positive::time")]
    pub stop: Option<f64>,
    /// It must hold too.
    pub when: Option<ConditionSpec>,
    /// Sent when it is reached.
    pub message: Option<String>,
    /// Of that; `success` by default.
    pub tone: Option<Tone>,
}

/// It fails the scenario when its condition holds.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LimitSpec {
    pub name: String,
    pub when: ConditionSpec,
    /// The report's `cause`; by default the name.
    cause: Option<String>,
    pub message: Option<String>,
    /// The debrief's second sentence, where it names no safer speed.
    pub advice: Option<String>,
    /// For a person, after the debrief: the lesson restarts, or is rewound as after a crash.
    #[serde(default)]
    then: Then,
}

/// What a broken limit does to a person's attempt.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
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

/// It happens once, the first time that its condition holds.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EventSpec {
    #[serde(default, rename = "name")]
    _name: String,
    pub when: ConditionSpec,
    pub message: Option<String>,
    #[serde(default)]
    pub tone: Tone,
    /// To hold from then on.
    #[serde(default)]
    pub controls: Settings,
    /// Ends the scenario as `finished`.
    #[serde(default)]
    pub finish: bool,
    /// Changes to the weather, the light, a surface or a vehicle from then on, each `KEY=VALUE` with a key that can be
    /// tuned, such as `"world.weather.kind=fog"`. None by default.
    #[serde(default)]
    pub set: Vec<String>,
}

/// A condition. It holds when all of its keys do, and is tested every 4 ms.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Default, Deserialize, PartialEq)]
#[serde(default, deny_unknown_fields)]
pub struct ConditionSpec {
    /// This much time has passed since the scenario began.
    #[serde(deserialize_with = "unit::non_negative::time")]
    pub after: Option<f64>,
    /// The goal of this name is the present one.
    pub during: Option<String>,
    /// The horizontal distance to here is under `within` and over `beyond`; with neither, under 5 m.
    pub near: Option<Place>,
    #[serde(deserialize_with = "unit::positive::length")]
    pub within: Option<f64>,
    #[serde(deserialize_with = "unit::positive::length")]
    pub beyond: Option<f64>,
    /// In any direction.
    #[serde(deserialize_with = "unit::non_negative::speed")]
    pub faster_than: Option<f64>,
    /// In any direction.
    #[serde(deserialize_with = "unit::positive::speed")]
    pub slower_than: Option<f64>,
    /// That channel is `above` or `below` a value.
    pub channel: Option<String>,
    /// In the channel's unit.
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::schema::Bound>"))]
    pub above: Option<toml::Value>,
    /// In the channel's unit.
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::schema::Bound>"))]
    pub below: Option<toml::Value>,
    /// The channel's sign does not count.
    pub either_way: bool,
    /// The vehicle presses on this actor, or on one piece of it, as in `truck.cab`. A speed beside it is the one before
    /// the blow.
    pub touches: Option<String>,
    /// This person has been thrown: `rider`, `passenger` or `bed_passenger`.
    pub thrown: Option<String>,
    /// The rest has held this long without a break.
    #[serde(deserialize_with = "unit::non_negative::time")]
    pub lasting: f64,
}

/// Makes the ground a tilt table. Gravity turns while the world stays as it is, and the camera turns with gravity.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TiltSpec {
    /// The side that goes down.
    pub direction: Direction,
    #[serde(deserialize_with = "unit::positive::angular_speed")]
    pub rate: f64,
}

/// The side of the vehicle that goes down.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Left,
    Right,
    Forward,
    #[serde(alias = "backward")]
    Back,
}

/// The virtual drivers. With no trail or route they go through the arrow and the goals, or else straight ahead.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DriverSpec {
    /// A trail of the world, which they follow first.
    pub trail: Option<String>,
    /// Places that they then go through.
    pub route: Vec<Place>,
    /// On roads, drivers see only those whom nothing hides.
    pub line_of_sight: bool,
    pub careful: LegSpec,
    pub reckless: LegSpec,
}

/// How one driver drives: from the start, or in one of its `leg`s from a goal on.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LegSpec {
    /// In a leg: the goal from which it holds.
    pub during: Option<String>,
    /// A leg's route starts at the last goal's place.
    pub leg: Vec<LegSpec>,
    /// Its answer to the choice.
    pub option: Option<String>,
    /// Its own, in place of the shared one.
    pub trail: Option<String>,
    /// Its own, in place of the shared one.
    pub route: Vec<Place>,
    /// It backs along the route.
    pub reverse: bool,
    /// Whether it stops at goals that ask it to, as it does by default.
    pub stops: Option<bool>,
    /// That it holds, moved no faster than a person's.
    pub controls: Settings,
    /// On a level straight. Off the roads, by default 5.5 m/s if careful and 16 if reckless.
    #[serde(deserialize_with = "unit::positive::speed")]
    pub speed: Option<f64>,
    /// The sideways acceleration that it aims for. Off the roads, by default 1.5 and 3.5 m/s².
    #[serde(deserialize_with = "unit::positive::acceleration")]
    pub cornering: Option<f64>,
    /// The deceleration that it counts on. Off the roads, by default 1 and 7 m/s².
    #[serde(deserialize_with = "unit::positive::acceleration")]
    pub braking: Option<f64>,
    /// On roads, behind a vehicle; by default 1.6 and 0.5 s.
    #[serde(deserialize_with = "unit::positive::time")]
    pub headway: Option<f64>,
    /// On roads; 0.7 s by default.
    #[serde(deserialize_with = "unit::non_negative::time")]
    pub reaction_time: Option<f64>,
}

/// How a message is meant.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    #[default]
    Info,
    Warning,
    Success,
}
