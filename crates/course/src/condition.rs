//! The `when` of goals, limits and events.

use crate::spec::ConditionSpec;
use crate::{Scenario, Sight};
use glam::DVec2;
use skidpad_props::Props;
use skidpad_sim::Channel;
use skidpad_spec::unit::{self, Dimension, Quantities, Sign};
use skidpad_spec::{Result, suggest};
use skidpad_vehicle::{Model, SEATS};
use skidpad_world::World;
use std::ops::Range;

/// `near` alone means within this distance, m.
const NEAR: f64 = 5.0;
const DIMENSIONS: [Dimension; 8] = [
    unit::LENGTH,
    unit::ANGLE,
    unit::TIME,
    unit::SPEED,
    unit::ANGULAR_SPEED,
    unit::ACCELERATION,
    unit::FORCE,
    unit::TORQUE,
];

/// It holds when all of its tests do.
#[derive(Clone, Debug)]
pub struct Condition {
    tests: Vec<(Measure, Bounds)>,
    /// The index of the goal that must be the present one.
    during: Option<usize>,
    /// The ids of props of which the vehicle must be touching one, and the name of the piece if it matters.
    touches: Option<(Range<usize>, Option<String>)>,
    /// The name of a person who must have been thrown.
    thrown: Option<String>,
    /// How long it must hold without a break, s.
    pub lasting: f64,
}

#[derive(Clone, Debug)]
enum Measure {
    Time,
    Speed,
    Distance(DVec2),
    /// With whether only its size counts.
    Channel(Channel, bool),
}

/// What a condition is about, as far as a debrief can explain it.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Touch,
    Throw,
    SideSlip,
    Roll,
    Speeding,
    Other,
}

#[derive(Clone, Copy, Debug)]
struct Bounds {
    above: Option<f64>,
    below: Option<f64>,
}

/// How far an attempt has come.
#[derive(Clone, Copy)]
pub struct Progress {
    /// s.
    pub time: f64,
    /// The index of its present goal.
    pub goal: usize,
    /// Its speed before any blow of the last moment, m/s.
    pub recent_speed: f64,
}

/// What the names in a condition refer to.
pub struct Names<'a> {
    pub scenario: &'a Scenario,
    pub world: &'a World,
    pub channels: &'a [Channel],
    pub props: &'a Props,
    pub model: &'a Model,
}

impl Condition {
    /// Checks the condition that stands at `key`.
    pub fn new(spec: &ConditionSpec, key: &str, names: &Names) -> Result<Self> {
        let error = |part: &str, message: String| names.scenario.document.error(&format!("{key}.{part}"), message);
        let mut tests = Vec::new();
        let mut test = |measure, above: Option<f64>, below: Option<f64>, part: &str| {
            if above.zip(below).is_some_and(|(above, below)| above >= below) {
                return Err(error(part, "the lower bound is not below the upper one, so this never holds".to_owned()));
            }
            tests.extend(above.or(below).map(|_| (measure, Bounds { above, below })));
            Ok(())
        };
        test(Measure::Time, spec.after, None, "after")?;
        test(Measure::Speed, spec.faster_than, spec.slower_than, "faster_than")?;
        if let Some(place) = &spec.near {
            let (point, _) = place.find(names.world).map_err(|why| error("near", why))?;
            let within = spec.within.or(spec.beyond.is_none().then_some(NEAR));
            test(Measure::Distance(point.truncate()), spec.beyond, within, "beyond")?;
        } else if spec.within.or(spec.beyond).is_some() {
            return Err(error("", "`within` and `beyond` are measured from a place; add `near`".to_owned()));
        }
        match (&spec.channel, spec.above.is_some() || spec.below.is_some()) {
            (Some(name), true) => {
                let channel = names.channels.iter().find(|channel| channel.name == *name).ok_or_else(|| {
                    let remedy = suggest(name, names.channels.iter().map(|channel| &channel.name));
                    error("channel", format!("there is no channel `{name}`; {remedy}"))
                })?;
                let measures = |dimension: &Dimension| dimension.factor(channel.unit) == Some(1.0);
                let dimension = DIMENSIONS.into_iter().find(measures).unwrap_or(unit::NUMBER);
                let read = |value: &Option<toml::Value>, part| {
                    let bound = value.as_ref().map(|value| f64::read(value, &dimension, Sign::Any));
                    bound.transpose().map_err(|why| error(part, why))
                };
                test(
                    Measure::Channel(channel.clone(), spec.either_way),
                    read(&spec.above, "above")?,
                    read(&spec.below, "below")?,
                    "above",
                )?;
            }
            (Some(_), false) => return Err(error("channel", "add `above` or `below`".to_owned())),
            (None, true) => return Err(error("", "`above` and `below` bound a channel; add `channel`".to_owned())),
            (None, false) => {}
        }
        let during = spec.during.as_ref().map(|name| names.scenario.goal_index(name, &format!("{key}.during")));
        let touches = spec.touches.as_ref().map(|name| names.touchable(name).map_err(|why| error("touches", why)));
        // A seat may be empty until a choice fills it.
        let people = || SEATS.into_iter().chain(names.model.people().iter().map(|it| it.person.name.as_str()));
        if let Some(name) = spec.thrown.as_deref().filter(|name| people().all(|known| known != *name)) {
            return Err(error("thrown", format!("nobody is called `{name}`; {}", suggest(name, people()))));
        }
        if *spec == ConditionSpec::default() {
            return Err(error("", "say when, such as `{ after = \"5 s\" }`".to_owned()));
        }
        Ok(Self {
            tests,
            during: during.transpose()?,
            touches: touches.transpose()?,
            thrown: spec.thrown.clone(),
            lasting: spec.lasting,
        })
    }

    pub fn subject(&self) -> Subject {
        let bounds =
            |name: &str| self.tests.iter().any(|(it, _)| matches!(it, Measure::Channel(it, _) if it.name == name));
        let caps_speed = self.tests.iter().any(|(it, bounds)| matches!(it, Measure::Speed) && bounds.above.is_some());
        let subjects = [
            (self.touches.is_some(), Subject::Touch),
            (self.thrown.is_some(), Subject::Throw),
            (bounds("side_slip"), Subject::SideSlip),
            (bounds("roll"), Subject::Roll),
            (caps_speed, Subject::Speeding),
        ];
        subjects.into_iter().find(|&(is_it, _)| is_it).map_or(Subject::Other, |(_, subject)| subject)
    }

    pub fn holds(&self, sight: &Sight, Progress { time, goal, recent_speed }: Progress) -> bool {
        let passes = |(measure, bounds): &(Measure, Bounds)| {
            let value = match measure {
                Measure::Time => time,
                // By the time a touch is seen, it has already slowed the vehicle.
                Measure::Speed if self.touches.is_some() => recent_speed,
                Measure::Speed => sight.motion.velocity.length(),
                Measure::Distance(point) => point.distance(sight.motion.position.truncate()),
                Measure::Channel(channel, false) => channel.read(sight.sim),
                Measure::Channel(channel, true) => channel.read(sight.sim).abs(),
            };
            bounds.above.is_none_or(|above| value > above) && bounds.below.is_none_or(|below| value < below)
        };
        let (props, people) = (sight.sim.props(), sight.vehicle.model().people());
        let is_touching = |(ids, piece): &(Range<usize>, Option<String>)| {
            props.touches().iter().filter(|touch| ids.contains(&touch.prop.0)).any(|touch| {
                piece.is_none() || props.cast()[touch.prop.0].prop.piece_names().nth(touch.piece) == piece.as_deref()
            })
        };
        let is_thrown = |name: &String| sight.vehicle.thrown_people().any(|index| people[index].person.name == *name);
        self.during.is_none_or(|during| during == goal)
            && self.touches.as_ref().is_none_or(is_touching)
            && self.thrown.as_ref().is_none_or(is_thrown)
            && self.tests.iter().all(passes)
    }
}

impl Names<'_> {
    /// Reads `ACTOR` or `ACTOR.PIECE`.
    fn touchable(&self, name: &str) -> Result<(Range<usize>, Option<String>), String> {
        let actors = || self.scenario.spec.actor.iter().map(|actor| &actor.name);
        let (actor, piece) = match name.split_once('.').filter(|_| actors().all(|known| known != name)) {
            Some((actor, piece)) => (actor, Some(piece)),
            None => (name, None),
        };
        let ids = self.props.named(&self.scenario.full_name(actor));
        let unknown = || format!("there is no actor `{actor}`; {}", suggest(actor, actors()));
        let prop = &self.props.cast()[ids.clone().next().ok_or_else(unknown)?].prop;
        match piece.filter(|piece| prop.piece_names().all(|known| known != *piece)) {
            Some(piece) => Err(format!("`{actor}` has no piece `{piece}`; {}", suggest(piece, prop.piece_names()))),
            None => Ok((ids, piece.map(str::to_owned))),
        }
    }
}
