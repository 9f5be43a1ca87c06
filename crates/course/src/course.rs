//! A scenario, checked against its world, its vehicle and its props.

use crate::condition::{Condition, Names};
use crate::experiment::Experiment;
use crate::maneuver::{LONGEST_TEST, Maneuver, Role};
use crate::place::Zone;
use crate::plan::{Layout, Plan};
use crate::scenario::zone;
use crate::spec::{EventSpec, GoalSpec, LimitSpec, Messages, TiltSpec, Tone};
use crate::{Plot, Scenario};
use glam::DVec3;
use skidpad_control::{Settings, Style};
use skidpad_props::Props;
use skidpad_sim::{Channel, Placement};
use skidpad_spec::{Result, Text, suggest};
use skidpad_vehicle::Model;
use skidpad_world::World;
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Course {
    pub name: String,
    pub title: String,
    /// Who its messages are from.
    pub sender: String,
    /// How long a headless run may last, s, if the scenario says.
    pub duration: Option<f64>,
    pub ends_on_crash: bool,
    /// A race: even a headless run is rewound after a crash, so that its lap time counts the loss.
    pub is_timed: bool,
    pub start: Placement,
    pub arrow: Option<Zone>,
    pub goals: Vec<Goal>,
    pub careful: Plan,
    pub reckless: Plan,
    pub plots: Vec<Plot>,
    pub traffic: skidpad_sim::TrafficSpec,
    pub v2v: Option<Arc<skidpad_sim::V2vSpec>>,
    /// Of its further vehicles.
    pub parts: Vec<crate::Part>,
    /// Virtual drivers on roads see only those whom nothing hides.
    pub line_of_sight: bool,
    has_end: bool,
    pub(crate) maneuver: Option<Arc<Maneuver>>,
    /// The ids of each actor's props, and what sets it going if it waits.
    pub(crate) actors: Vec<(Range<usize>, Option<Condition>)>,
    pub(crate) controls: Settings,
    pub(crate) messages: Messages,
    pub(crate) limits: Vec<(Condition, LimitSpec)>,
    pub(crate) events: Vec<(Condition, EventSpec)>,
    pub(crate) tilt: Option<TiltSpec>,
    /// None where there is nothing of it to do or to measure.
    pub(crate) experiment: Option<Arc<Experiment>>,
    pub(crate) ends_with_experiment: bool,
}

#[derive(Clone, Debug)]
pub struct Goal {
    pub name: String,
    /// What to do, in a few words.
    pub text: String,
    pub zone: Option<Zone>,
    /// How long to stand still, s.
    pub stop: Option<f64>,
    pub(crate) when: Option<Condition>,
    pub(crate) message: Option<String>,
    pub(crate) tone: Tone,
}

impl Course {
    /// As [`Scenario::has_end`].
    pub fn has_end(&self) -> bool {
        self.has_end
    }

    /// Whether a robot drives it.
    pub fn is_maneuver(&self) -> bool {
        self.maneuver.as_ref().is_some_and(|maneuver| maneuver.role != Role::Measures)
    }

    /// Of the forward gears that its `[controls]` and its events name, or 0.
    pub fn highest_gear(&self) -> u32 {
        self.events.iter().map(|(_, event)| event.controls.gear()).fold(self.controls.gear(), u32::max)
    }

    /// The ids of all its props.
    pub fn props(&self) -> impl Iterator<Item = usize> {
        self.actors.iter().flat_map(|(ids, _)| ids.clone())
    }
}

impl Scenario {
    /// `props` must hold its [actors](Self::actors).
    pub fn course(&self, world: &Arc<World>, model: &Arc<Model>, props: &Props, text: &Text) -> Result<Course> {
        let (spec, mut channels) = (&self.spec, skidpad_sim::channels_of(world, [("", &**model)]));
        channels.extend(spec.v2v.iter().flat_map(|_| skidpad_sim::v2v_channels(Default::default())));
        let names = Names { scenario: self, world, channels: &channels, props, model };
        let (mut start, arrow, plots) = (self.start(world)?, self.arrow(world)?, self.plots(&channels)?);
        if model.is_on_foot() && spec.start.x.or(spec.start.y).is_none() {
            start = crate::curb::off_the_lanes(world, start);
        }
        let maneuver = self.fit_maneuver(world, model, props, &mut start)?.map(Arc::new);
        let cones = maneuver.iter().map(|maneuver| Ok((maneuver.cones.clone(), None)));
        let is_driven = maneuver.as_ref().is_some_and(|maneuver| maneuver.role != Role::Measures);
        let mut from = arrow.as_ref().map_or(start.position, |zone| zone.center);
        let mut goals = Vec::new();
        for (index, goal) in spec.goal.iter().enumerate() {
            let goal = self.goal(goal, &format!("goal.{index}"), &names, from, text)?;
            from = goal.zone.as_ref().map_or(from, |zone| zone.center);
            goals.push(goal);
        }
        let condition = |list: &str, index: usize, when| Condition::new(when, &format!("{list}.{index}.when"), &names);
        let limits = spec.limit.iter().enumerate().map(|(i, it)| Ok((condition("limit", i, &it.when)?, it.clone())));
        let events = spec.event.iter().enumerate().map(|(i, it)| Ok((condition("event", i, &it.when)?, it.clone())));
        let actors = spec.actor.iter().enumerate().map(|(index, actor)| {
            let when = actor.when.as_ref().map(|when| condition("actor", index, when)).transpose()?;
            Ok((props.named(&self.full_name(&actor.name)), when))
        });
        let layout = Layout { world, start, arrow: arrow.as_ref(), goals: &goals, model };
        let (is_smooth, leans) = (model.has_cabin || model.is_single_track(), model.is_single_track());
        let careful =
            self.plan(&spec.driver.careful, "driver.careful", Style { is_smooth, leans, ..Style::CAREFUL }, &layout)?;
        let reckless = self.plan(
            &spec.driver.reckless,
            "driver.reckless",
            Style { is_smooth, leans, ..Style::RECKLESS },
            &layout,
        )?;
        let experiment = Some(self.experiment(&names)?).filter(|it| !(it.is_empty() && world.roads().is_empty()));
        let mut messages = spec.messages.clone();
        messages.passed = messages.passed.or_else(|| (!goals.is_empty()).then(|| text.say("ride.passed", &[])));
        Ok(Course {
            name: self.name.clone(),
            title: self.title().to_owned(),
            sender: messages.from.clone().unwrap_or_else(|| text.say("ride.coach", &[])),
            duration: spec.duration.or(is_driven.then_some(LONGEST_TEST)),
            ends_on_crash: spec.ends_on_crash.unwrap_or(true),
            is_timed: spec.timed,
            has_end: self.has_end(),
            actors: actors.chain(cones).collect::<Result<_>>()?,
            controls: spec.controls.clone(),
            limits: limits.collect::<Result<_>>()?,
            events: events.collect::<Result<_>>()?,
            tilt: spec.tilt,
            ends_with_experiment: experiment.as_ref().is_some_and(Experiment::has_parts) && !self.has_end_of_its_own(),
            experiment: experiment.map(Arc::new),
            traffic: spec.traffic.clone(),
            v2v: self.v2v()?,
            parts: self.parts()?,
            line_of_sight: spec.driver.line_of_sight,
            start,
            arrow,
            goals,
            careful,
            reckless,
            messages,
            plots,
            maneuver,
        })
    }

    fn plots(&self, channels: &[Channel]) -> Result<Vec<Plot>> {
        let names = || channels.iter().map(|channel| &channel.name);
        for (index, plot) in self.spec.plot.iter().enumerate() {
            let error = |part: &str, message: String| self.document.error(&format!("plot.{index}.{part}"), message);
            let mut used = plot.y.iter().map(|name| ("y", name)).chain([("x", &plot.x)]);
            if let Some((part, name)) = used.find(|(_, name)| names().all(|known| known != *name)) {
                return Err(error(part, format!("there is no channel `{name}`; {}", suggest(name, names()))));
            }
            if plot.y.is_empty() {
                return Err(error("y", "there is nothing to draw; name a channel".to_owned()));
            }
        }
        Ok(self.spec.plot.clone())
    }

    fn goal(&self, spec: &GoalSpec, key: &str, names: &Names, from: DVec3, text: &Text) -> Result<Goal> {
        if spec.at.is_none() && spec.when.is_none() && spec.stop.is_none() {
            return Err(self.document.error(key, "this goal asks for nothing; add `at`, `stop` or `when`"));
        }
        let place = spec.at.as_ref().map(|at| self.find(names.world, at, &format!("{key}.at"))).transpose()?;
        let when = spec.when.as_ref().map(|when| Condition::new(when, &format!("{key}.when"), names));
        let plain = || match (&spec.at, spec.stop) {
            (Some(_), Some(_)) => text.say("ride.goal.stop", &[]),
            (Some(_), None) => text.say("ride.goal.checkpoint", &[]),
            (None, _) => spec.name.clone(),
        };
        Ok(Goal {
            name: spec.name.clone(),
            text: spec.text.clone().unwrap_or_else(plain),
            zone: place.map(|place| zone(names.world, place, spec.radius, from).lifted(spec.lift)),
            stop: spec.stop,
            when: when.transpose()?,
            message: spec.message.clone(),
            tone: spec.tone.unwrap_or(Tone::Success),
        })
    }
}
