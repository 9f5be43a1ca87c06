//! A scenario, checked against its world and vehicle.

use crate::condition::{Condition, Names};
use crate::place::{Place, Zone};
use crate::spec::{EventSpec, GoalSpec, LimitSpec, Messages, ScenarioSpec, StyleSpec, TiltSpec};
use glam::{DVec2, DVec3};
use skidpad_control::{Route, Settings, Style};
use skidpad_sim::{Channel, Placement};
use skidpad_spec::{Document, Error, Result, suggest};
use skidpad_world::World;
use std::sync::Arc;

/// Of an arrow or a goal that states none, m.
const RADIUS: f64 = 4.0;
/// m/s.
const FASTEST_START: f64 = 150.0;
/// With nowhere to go, a virtual driver rides straight ahead this far, m.
const OPEN_ROAD: f64 = 2000.0;

/// A scenario whose keys and units are right, but whose places and channels have not been looked up.
pub struct Scenario {
    name: String,
    document: Document,
    spec: ScenarioSpec,
}

#[derive(Clone, Debug)]
pub struct Course {
    pub name: String,
    pub title: String,
    pub description: String,
    /// How long a headless run may last, s, if the scenario says.
    pub duration: Option<f64>,
    pub ends_on_crash: bool,
    pub start: Placement,
    /// Riding into it begins the course; without one, it begins at once.
    pub arrow: Option<Zone>,
    pub goals: Vec<Goal>,
    pub route: Arc<Route>,
    pub careful: Style,
    pub reckless: Style,
    pub(crate) controls: Settings,
    pub(crate) messages: Messages,
    pub(crate) limits: Vec<(Condition, LimitSpec)>,
    pub(crate) events: Vec<(Condition, EventSpec)>,
    pub(crate) tilt: Option<TiltSpec>,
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
}

impl Course {
    /// Whether there is anything to reach or to wait for. A course without an end is a free ride.
    pub fn has_end(&self) -> bool {
        !self.goals.is_empty() || self.tilt.is_some() || self.events.iter().any(|(_, event)| event.finish)
    }

    /// Who its messages are from.
    pub fn sender(&self) -> &str {
        self.messages.from.as_deref().unwrap_or("Coach")
    }
}

impl Scenario {
    pub fn read(name: &str, document: Document) -> Result<Self> {
        let spec: ScenarioSpec = document.parse()?;
        if spec.duration.is_some_and(|duration| duration > crate::LONGEST) {
            return Err(document.error("duration", "a run lasts a day at most; shorten it"));
        }
        if spec.start.speed.abs() > FASTEST_START {
            let message =
                format!("it is {} m/s and may be {FASTEST_START}; add the unit if it is another", spec.start.speed);
            return Err(document.error("start.speed", message));
        }
        if spec.tilt.is_some_and(|tilt| tilt.rate > 0.5) {
            return Err(document.error("tilt.rate", "a bare rate is in rad/s; write a slow one, such as `1 deg/s`"));
        }
        Ok(Self { name: name.to_owned(), document, spec })
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    /// How many other scenarios it offers, at `lessons.0` and so on.
    pub fn lesson_count(&self) -> usize {
        self.spec.lessons.len()
    }

    fn find(&self, world: &World, place: &Place, key: &str) -> Result<(DVec3, Option<f64>)> {
        place.find(world).map_err(|why| self.document.error(key, why))
    }

    pub fn start(&self, world: &World) -> Result<Placement> {
        let spec = &self.spec.start;
        let (anchor, heading) = match &spec.at {
            Some(place) => self.find(world, place, "start.at")?,
            None => (world.start().position, Some(world.start().heading)),
        };
        let along = heading.or(spec.heading).unwrap_or(0.0);
        let backed = anchor.truncate() - DVec2::new(libm::cos(along), libm::sin(along)) * spec.behind;
        let point = DVec2::new(spec.x.unwrap_or(backed.x), spec.y.unwrap_or(backed.y));
        let key = if spec.x.is_some() {
            "start.x"
        } else if spec.y.is_some() {
            "start.y"
        } else {
            "start.behind"
        };
        let position = if point == anchor.truncate() { anchor } else { self.find(world, &Place::Above(point), key)?.0 };
        Ok(Placement { position, heading: spec.heading.unwrap_or(along), speed: spec.speed })
    }

    /// Looks up its places in `world` and its channels in `channels`.
    pub fn course(&self, world: &World, channels: &[Channel]) -> Result<Course> {
        let spec = &self.spec;
        let names = Names { document: &self.document, world, channels, goals: &spec.goal };
        let start = self.start(world)?;
        let arrow =
            spec.arrow.as_ref().map(|arrow| self.zone(world, &arrow.at, arrow.radius, "arrow.at", start.position));
        let arrow = arrow.transpose()?;
        let mut from = arrow.as_ref().map_or(start.position, |zone| zone.center);
        let mut goals = Vec::new();
        for (index, goal) in spec.goal.iter().enumerate() {
            let goal = self.goal(goal, &format!("goal.{index}"), &names, from)?;
            from = goal.zone.as_ref().map_or(from, |zone| zone.center);
            goals.push(goal);
        }
        let condition = |list: &str, index: usize, when| Condition::new(when, &format!("{list}.{index}.when"), &names);
        let limits = spec.limit.iter().enumerate().map(|(i, it)| Ok((condition("limit", i, &it.when)?, it.clone())));
        let events = spec.event.iter().enumerate().map(|(i, it)| Ok((condition("event", i, &it.when)?, it.clone())));
        Ok(Course {
            name: self.name.clone(),
            title: spec.title.clone().unwrap_or_else(|| self.name.clone()),
            description: spec.description.clone(),
            duration: spec.duration,
            ends_on_crash: spec.ends_on_crash.unwrap_or(true),
            route: Arc::new(self.route(world, &start, arrow.as_ref(), &goals)?),
            careful: styled(Style::CAREFUL, spec.driver.careful),
            reckless: styled(Style::RECKLESS, spec.driver.reckless),
            start,
            arrow,
            goals,
            controls: spec.controls.clone(),
            messages: spec.messages.clone(),
            limits: limits.collect::<Result<_>>()?,
            events: events.collect::<Result<_>>()?,
            tilt: spec.tilt,
        })
    }

    /// A zone at a place. If the place has no heading, the zone takes the one on which it is reached `from` a point.
    fn zone(&self, world: &World, place: &Place, radius: Option<f64>, key: &str, from: DVec3) -> Result<Zone> {
        let (center, heading) = self.find(world, place, key)?;
        let heading = heading.unwrap_or_else(|| libm::atan2(center.y - from.y, center.x - from.x));
        Ok(Zone::new(world, center, radius.unwrap_or(RADIUS).min(1e4), heading))
    }

    fn goal(&self, spec: &GoalSpec, key: &str, names: &Names, from: DVec3) -> Result<Goal> {
        if spec.at.is_none() && spec.when.is_none() && spec.stop.is_none() {
            return Err(self.document.error(key, "this goal asks for nothing; add `at`, `stop` or `when`"));
        }
        let zone = spec.at.as_ref().map(|at| self.zone(names.world, at, spec.radius, &format!("{key}.at"), from));
        let when = spec.when.as_ref().map(|when| Condition::new(when, &format!("{key}.when"), names));
        let plain = match (&spec.at, spec.stop) {
            (Some(_), Some(_)) => "Stop at the red arrow",
            (Some(_), None) => "Ride to the red arrow",
            (None, _) => &spec.name,
        };
        Ok(Goal {
            name: spec.name.clone(),
            text: spec.text.clone().unwrap_or_else(|| plain.to_owned()),
            zone: zone.transpose()?,
            stop: spec.stop,
            when: when.transpose()?,
            message: spec.message.clone(),
        })
    }

    /// From the start along the trail and the listed points; with neither, through the arrow and the goals.
    fn route(&self, world: &World, start: &Placement, arrow: Option<&Zone>, goals: &[Goal]) -> Result<Route> {
        let spec = &self.spec.driver;
        let mut corners = vec![start.position];
        if let Some(name) = &spec.trail {
            let trail = world.trail(name).ok_or_else(|| self.missing_trail(world, name))?;
            let distance = |index: &usize| trail.points[*index].distance(start.position);
            let nearest = (0..trail.points.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
            let (behind, ahead) = trail.points.split_at(nearest);
            let lap = ahead.iter().chain(if trail.closed { behind } else { &[] });
            // Joining the trail a few meters on makes a gentle merge out of a sideways step.
            corners.extend(lap.skip_while(|point| point.distance(start.position) < 4.0));
        }
        for (index, place) in spec.route.iter().enumerate() {
            corners.push(self.find(world, place, &format!("driver.route.{index}"))?.0);
        }
        let forward = DVec3::new(libm::cos(start.heading), libm::sin(start.heading), 0.0);
        if corners.len() == 1 {
            corners.extend(arrow.into_iter().chain(goals.iter().flat_map(|goal| &goal.zone)).map(|zone| zone.center));
        }
        let drape =
            |point: DVec3| world.ground_below(point + DVec3::Z * 2.0).or_else(|| world.top_at(point.x, point.y));
        let through = |corners: &[DVec3]| Route::through(corners, |point| drape(point).unwrap_or(point));
        through(&corners)
            .or_else(|| through(&[start.position, start.position + forward * OPEN_ROAD]))
            .ok_or_else(|| self.document.error("driver", "the route has no length; add a point"))
    }

    fn missing_trail(&self, world: &World, name: &str) -> Error {
        let message = format!(
            "this world has no trail `{name}`; {}",
            suggest(name, world.trails().iter().map(|trail| &trail.name))
        );
        self.document.error("driver.trail", message)
    }
}

fn styled(usual: Style, spec: StyleSpec) -> Style {
    Style {
        speed: spec.speed.unwrap_or(usual.speed),
        cornering: spec.cornering.unwrap_or(usual.cornering),
        braking: spec.braking.unwrap_or(usual.braking),
        ..usual
    }
}
