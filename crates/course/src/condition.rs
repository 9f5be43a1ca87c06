//! The `when` of goals, limits and events.

use crate::Sight;
use crate::spec::{ConditionSpec, GoalSpec};
use glam::DVec2;
use skidpad_sim::Channel;
use skidpad_spec::unit::{self, Dimension, Quantities, Sign};
use skidpad_spec::{Document, Result, suggest};
use skidpad_world::World;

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
    /// How long it must hold without a break, s.
    pub lasting: f64,
}

#[derive(Clone, Debug)]
enum Measure {
    Time,
    Speed,
    Distance(DVec2),
    Channel(Channel),
}

#[derive(Clone, Copy, Debug)]
struct Bounds {
    above: Option<f64>,
    below: Option<f64>,
}

/// What the names in a condition refer to.
pub struct Names<'a> {
    pub document: &'a Document,
    pub world: &'a World,
    pub channels: &'a [Channel],
    pub goals: &'a [GoalSpec],
}

impl Condition {
    /// Checks the condition that stands at `key`.
    pub fn new(spec: &ConditionSpec, key: &str, names: &Names) -> Result<Self> {
        let error = |part: &str, message: String| names.document.error(&format!("{key}.{part}"), message);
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
                    Measure::Channel(channel.clone()),
                    read(&spec.above, "above")?,
                    read(&spec.below, "below")?,
                    "above",
                )?;
            }
            (Some(_), false) => return Err(error("channel", "add `above` or `below`".to_owned())),
            (None, true) => return Err(error("", "`above` and `below` bound a channel; add `channel`".to_owned())),
            (None, false) => {}
        }
        let during = spec.during.as_ref().map(|name| {
            names.goals.iter().position(|goal| goal.name == *name).ok_or_else(|| {
                let remedy = suggest(name, names.goals.iter().map(|goal| &goal.name));
                error("during", format!("there is no goal `{name}`; {remedy}"))
            })
        });
        if *spec == ConditionSpec::default() {
            return Err(error("", "say when, such as `{ after = \"5 s\" }`".to_owned()));
        }
        Ok(Self { tests, during: during.transpose()?, lasting: spec.lasting })
    }

    /// Whether it holds now, `time` seconds into an attempt that is at the goal with index `goal`.
    pub fn holds(&self, sight: &Sight, time: f64, goal: usize) -> bool {
        let passes = |(measure, bounds): &(Measure, Bounds)| {
            let value = match measure {
                Measure::Time => time,
                Measure::Speed => sight.motion.velocity.length(),
                Measure::Distance(point) => point.distance(sight.motion.position.truncate()),
                Measure::Channel(channel) => channel.read(sight.sim),
            };
            bounds.above.is_none_or(|above| value > above) && bounds.below.is_none_or(|below| value < below)
        };
        self.during.is_none_or(|during| during == goal) && self.tests.iter().all(passes)
    }
}
