//! Hazards and dialog tasks as they are written. The comments on their keys go into the manual.

use crate::spec::ConditionSpec;
use serde::Deserialize;
use skidpad_road::Side;
use skidpad_spec::unit;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HazardSpec {
    pub name: String,
    pub kind: HazardKind,
    /// The lead brakes, the car cuts in over 2 s, or the pedestrian comes to the curb, 5 s before stepping out.
    pub when: ConditionSpec,
    /// When its car comes onto the road, 150 m from its place; by default at the start.
    pub from: Option<ConditionSpec>,
    /// The gap over the driver's speed; by default 2 s for `lead-brakes` and 0.8 s for `cut-in`.
    #[serde(default, deserialize_with = "unit::positive::time")]
    pub headway: Option<f64>,
    /// By default 6 m/s² for `lead-brakes` and 2 for `cut-in`.
    #[serde(default, deserialize_with = "unit::positive::acceleration")]
    pub deceleration: Option<f64>,
    /// What it slows to: by default 0 for `lead-brakes`, and 70 % of the driver's for `cut-in`. A pedestrian's is such
    /// that the two would meet, within 1 to 3 m/s, and a crossing car's its lane's limit.
    #[serde(default, deserialize_with = "unit::non_negative::speed")]
    pub speed: Option<f64>,
    /// At which the pedestrian steps out, 3 s by default; or from which the crossing car holds its speed, 4 s.
    #[serde(default, deserialize_with = "unit::positive::time")]
    pub time_to_collision: Option<f64>,
    /// That it comes from; by default the near curb's, or for `cut-in` the overtaking lane's.
    pub side: Option<Side>,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum HazardKind {
    LeadBrakes,
    CutIn,
    StepOut,
    Cross,
}

impl HazardSpec {
    /// The first key that is wrong, and why.
    pub fn mistake(&self) -> Option<(&'static str, &'static str)> {
        let is_walker = self.kind == HazardKind::StepOut;
        let over = |value: Option<f64>, most: f64| value.is_some_and(|value| value > most);
        let crosses = self.kind == HazardKind::Cross;
        let checks = [
            (crosses && self.from.is_some(), "from", "a crossing car comes with `when`; leave this out"),
            (crosses && self.headway.is_some(), "headway", "a crossing car has a `time_to_collision` instead"),
            (crosses && self.deceleration.is_some(), "deceleration", "a crossing car does not brake; leave this out"),
            (crosses && self.speed.is_some_and(|it| it < 3.0), "speed", "a crossing car's is 3 m/s at least"),
            (is_walker && self.from.is_some(), "from", "a pedestrian comes with `when`; leave this out"),
            (is_walker && self.headway.is_some(), "headway", "a pedestrian has a `time_to_collision` instead"),
            (is_walker && self.deceleration.is_some(), "deceleration", "a pedestrian does not brake; leave this out"),
            (
                !(is_walker || crosses) && self.time_to_collision.is_some(),
                "time_to_collision",
                "a car has a `headway` instead",
            ),
            (self.kind == HazardKind::LeadBrakes && self.side.is_some(), "side", "a lead car is in the driver's lane"),
            (over(self.headway, 10.0), "headway", "the most is 10 s"),
            (over(self.time_to_collision, 10.0), "time_to_collision", "the most is 10 s"),
            (over(self.deceleration, 12.0), "deceleration", "the most is 12 m/s^2"),
            (
                is_walker && (over(self.speed, 8.0) || self.speed == Some(0.0)),
                "speed",
                "a pedestrian's is above 0 and at most 8 m/s",
            ),
            (over(self.speed, 70.0), "speed", "the most is 70 m/s; add the unit if it is another"),
        ];
        checks.into_iter().find(|check| check.0).map(|(_, key, why)| (key, why))
    }
}

/// A task on a display: a row of menus, each with one right entry.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DialogSpec {
    pub name: String,
    pub when: ConditionSpec,
    /// What the driver is told to do.
    pub task: String,
    /// 40 s by default.
    #[serde(default, deserialize_with = "unit::positive::time")]
    pub time_limit: Option<f64>,
    pub step: Vec<StepSpec>,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StepSpec {
    pub title: String,
    pub options: Vec<String>,
    pub answer: String,
}

impl DialogSpec {
    pub fn sentences(&mut self) -> impl Iterator<Item = &mut String> {
        let steps =
            self.step.iter_mut().flat_map(|it| [&mut it.title, &mut it.answer].into_iter().chain(&mut it.options));
        std::iter::once(&mut self.task).chain(steps)
    }
}
