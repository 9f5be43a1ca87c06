//! A scenario whose keys and units are right, but whose places and channels have not been looked up.

use crate::maneuver;
use crate::place::{Place, Zone};
use crate::spec::{ChoiceSpec, RewardSpec, ScenarioSpec, StartSpec};
use glam::{DVec2, DVec3};
use skidpad_sim::{Placement, Turn};
use skidpad_spec::{Document, Result, Text, suggest};
use skidpad_vehicle::Gear;
use skidpad_world::{Trail, World};

/// Of an arrow or a goal that states none, m.
const RADIUS: f64 = 4.0;

pub struct Scenario {
    pub name: String,
    /// Tells it from the others of its run.
    pub(crate) id: usize,
    pub(crate) document: Document,
    pub(crate) spec: ScenarioSpec,
    pub(crate) maneuver: Option<Box<dyn maneuver::Spec>>,
}

impl Scenario {
    /// Its sentences are translated by `text`.
    pub fn read(name: &str, id: usize, document: Document, text: &Text) -> Result<Self> {
        let mut spec: ScenarioSpec = document.parse()?;
        if spec.duration.is_some_and(|duration| duration > crate::LONGEST) {
            return Err(document.error("duration", "a run lasts a day at most; shorten it"));
        }
        let StartSpec { speed, yaw_rate, side_slip, steer_angle, .. } = spec.start;
        for (key, value, most, unit) in [
            ("start.speed", speed.unwrap_or(0.0), 150.0, "m/s"),
            ("start.yaw_rate", yaw_rate, 4.0, "rad/s"),
            ("start.side_slip", side_slip, 1.2, "rad"),
            ("start.steer_angle", steer_angle, 1.2, "rad"),
        ] {
            if value.abs() > most {
                let message = format!("it is {value} {unit} and may be {most}; add the unit if it is another");
                return Err(document.error(key, message));
            }
        }
        if spec.tilt.is_some_and(|tilt| tilt.rate > 0.5) {
            return Err(document.error("tilt.rate", "a bare rate is in rad/s; write a slow one, such as `1 deg/s`"));
        }
        if spec.choice.as_ref().is_some_and(|choice| choice.option.is_empty()) {
            return Err(document.error("choice", "there is nothing to choose; add a `[[choice.option]]`"));
        }
        spec.sentences().for_each(|sentence| *sentence = text.translate(sentence));
        Ok(Self { name: name.to_owned(), id, maneuver: maneuver::read(&document)?, document, spec })
    }

    /// All that it says to a rider.
    pub fn sentences(mut self) -> Vec<String> {
        self.spec.sentences().map(std::mem::take).filter(|sentence| !sentence.is_empty()).collect()
    }

    pub fn title(&self) -> &str {
        self.spec.title.as_ref().unwrap_or(&self.name)
    }

    pub fn description(&self) -> &str {
        &self.spec.description
    }

    /// Whether there is anything to reach or to wait for. A scenario without an end is a free ride.
    pub fn has_end(&self) -> bool {
        self.has_end_of_its_own() || !(self.spec.hazard.is_empty() && self.spec.dialog.is_empty())
    }

    /// Otherwise it ends with its hazards and dialog tasks.
    pub(crate) fn has_end_of_its_own(&self) -> bool {
        !self.spec.goal.is_empty()
            || self.spec.tilt.is_some()
            || self.spec.event.iter().any(|event| event.finish)
            || self.maneuver.as_ref().is_some_and(|maneuver| maneuver.role() != maneuver::Role::Measures)
    }

    /// How many other scenarios it offers, at `lessons.0` and so on.
    pub fn lesson_count(&self) -> usize {
        self.spec.lessons.len()
    }

    pub fn rewards(&self) -> &[RewardSpec] {
        &self.spec.reward
    }

    pub fn gear(&self) -> Gear {
        self.spec.gear
    }

    /// Each event that changes figures: its index, and its changes.
    pub fn changes(&self) -> impl Iterator<Item = (usize, &[String])> {
        self.spec.event.iter().map(|event| event.set.as_slice()).enumerate().filter(|(_, set)| !set.is_empty())
    }

    pub fn choice(&self) -> Option<&ChoiceSpec> {
        self.spec.choice.as_ref()
    }

    /// The index of the option that a virtual driver takes, or with none that a script does: unless it says, the first.
    pub fn option_for(&self, driver: Option<&str>) -> Result<Option<usize>> {
        let own = match driver {
            Some("careful") => &self.spec.driver.careful.option,
            Some("reckless") => &self.spec.driver.reckless.option,
            _ => &None,
        };
        let Some(name) = own else { return Ok(self.choice().map(|_| 0)) };
        let names = || self.choice().into_iter().flat_map(|choice| &choice.option).map(|option| &option.name);
        let unknown = || format!("there is no option `{name}`; {}", suggest(name, names()));
        let key = format!("driver.{}.option", driver.unwrap_or_default());
        names().position(|known| known == name).map(Some).ok_or_else(|| self.document.error(&key, unknown()))
    }

    pub fn start(&self, world: &World) -> Result<Placement> {
        self.placement(world, &self.spec.start, "start")
    }

    /// The further vehicles, at `other.0` and so on: each one's name, and whether a file drives it.
    pub fn others(&self) -> impl Iterator<Item = (&str, bool)> {
        self.spec.other.iter().map(|other| (other.name.as_str(), other.inputs.is_some()))
    }

    pub fn start_of_other(&self, index: usize, world: &World) -> Result<Placement> {
        self.placement(world, &self.spec.other[index].start, &format!("other.{index}.start"))
    }

    fn placement(&self, world: &World, spec: &StartSpec, table: &str) -> Result<Placement> {
        let find = |place: &Place, key: &str| self.find(world, place, &format!("{table}.{key}"));
        let (anchor, heading) = match &spec.at {
            Some(place) => find(place, "at")?,
            None => (world.start().position, Some(world.start().heading)),
        };
        let along = heading.or(spec.heading).unwrap_or(0.0);
        let backed = anchor.truncate() + DVec2::from_angle(along).rotate(DVec2::new(-spec.behind, spec.beside));
        let point = DVec2::new(spec.x.unwrap_or(backed.x), spec.y.unwrap_or(backed.y));
        let key = if spec.x.is_some() {
            "x"
        } else if spec.y.is_some() {
            "y"
        } else if spec.beside != 0.0 {
            "beside"
        } else {
            "behind"
        };
        let position = if point == anchor.truncate() { anchor } else { find(&Place::Above(point), key)?.0 };
        let turn =
            Turn { yaw_rate: spec.yaw_rate, side_slip: spec.side_slip, steer_angle: spec.steer_angle, lean: spec.lean };
        Ok(Placement { position, heading: spec.heading.unwrap_or(along), speed: spec.speed.unwrap_or(0.0), turn })
    }

    /// Riding into it begins the scenario; without one, it begins at once.
    pub fn arrow(&self, world: &World) -> Result<Option<Zone>> {
        let Some(arrow) = &self.spec.arrow else { return Ok(None) };
        let (center, heading) = self.find(world, &arrow.at, "arrow.at")?;
        let start = self.start(world)?;
        let heading = heading.or((center.distance(start.position) < 1.0).then_some(start.heading));
        Ok(Some(zone(world, (center, heading), arrow.radius, start.position)))
    }

    pub(crate) fn find(&self, world: &World, place: &Place, key: &str) -> Result<(DVec3, Option<f64>)> {
        place.find(world).map_err(|why| self.document.error(key, why))
    }

    pub(crate) fn find_all(&self, world: &World, places: &[Place], key: &str) -> Result<Vec<DVec3>> {
        places
            .iter()
            .enumerate()
            .map(|(index, place)| Ok(self.find(world, place, &format!("{key}.{index}"))?.0))
            .collect()
    }

    pub(crate) fn trail<'a>(&self, world: &'a World, name: &str, key: &str) -> Result<&'a Trail> {
        let remedy = || suggest(name, world.trails().iter().map(|trail| &trail.name));
        world
            .trail(name)
            .ok_or_else(|| self.document.error(key, format!("this world has no trail `{name}`; {}", remedy())))
    }

    pub(crate) fn goal_index(&self, name: &str, key: &str) -> Result<usize> {
        let names = || self.spec.goal.iter().map(|goal| &goal.name);
        let unknown = || self.document.error(key, format!("there is no goal `{name}`; {}", suggest(name, names())));
        names().position(|known| known == name).ok_or_else(unknown)
    }
}

/// A zone at a place. If the place has no heading, the zone takes the one on which it is reached `from` a point.
pub(crate) fn zone(world: &World, (center, heading): (DVec3, Option<f64>), radius: Option<f64>, from: DVec3) -> Zone {
    let heading = heading.unwrap_or_else(|| libm::atan2(center.y - from.y, center.x - from.x));
    Zone::new(world, center, radius.unwrap_or(RADIUS).min(1e4), heading)
}
