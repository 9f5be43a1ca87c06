//! A run's scenario and the lessons that it offers, from which any of them can be staged.

mod events;
mod fleet;
mod tuning;

pub use tuning::{Tunable, TunableKind, TuningTarget};

use crate::load::{Resolved, stem};
use crate::stage::{Member, Stage, Venue};
use crate::workshop::Workshop;
use crate::{Catalog, LessonEntry, Reward, Setup};
use skidpad_course::{Course, Entrance, Scenario, Wardrobe};
use skidpad_props::Props;
use skidpad_spec::{Document, Files, Kind, Result, Text};
use skidpad_vehicle::Gear;
use skidpad_world::World;
use std::sync::Arc;

/// The index of the run's own scenario. Its lessons follow it.
pub const HUB: usize = 0;

#[derive(Clone)]
pub struct Library {
    pub setup: Setup,
    pub text: Arc<Text>,
    files: Files,
    lessons: Vec<Lesson>,
    wardrobe: Wardrobe,
    /// It changes the vehicles and the world of the run's own scenario, and no lesson's.
    workshop: Workshop,
    /// That world, once it has been changed.
    tuned_world: Option<Arc<World>>,
    /// The last ones that were loaded, which are mostly the next ones that are asked for.
    built: Option<(Order, Vec<Member>)>,
}

/// A lesson's index, the rider's gear, and the index of the option that was chosen.
pub type Order = (usize, Gear, Option<usize>);

#[derive(Clone)]
struct Lesson {
    file: String,
    resolved: Arc<Resolved>,
    scenario: Arc<Scenario>,
    /// One in another world has none until it is first staged.
    venue: Option<(Arc<World>, Arc<Venue>)>,
}

impl Library {
    /// `world` is the one that `setup` names, if that has been built already.
    pub fn new(world: Option<Arc<World>>, setup: &Setup, files: &Files) -> Result<Self> {
        let files = &skidpad_rigging::with_urdf(files);
        let text = Arc::new(Text::load(files, setup.text.as_deref())?);
        let hub = Resolved::new(setup, files)?;
        let scenario = Scenario::read(&hub.name, HUB, hub.document.clone(), &text)?;
        let offered = if setup.person { scenario.lesson_count() } else { 0 };
        let lessons =
            vec![Lesson { file: String::new(), resolved: hub.clone().into(), scenario: scenario.into(), venue: None }];
        let (workshop, wardrobe) = (Workshop::new(files.clone()), Vec::new());
        let (tuned_world, built) = (None, None);
        let mut library =
            Self { setup: setup.clone(), text, files: files.clone(), lessons, wardrobe, workshop, tuned_world, built };
        // A mistake in the vehicle is found before any time goes into the world.
        library.fleet((HUB, library.scenario(HUB).gear(), None))?;

        let world = world.map_or_else(|| hub.world(files).map(Arc::new), Ok)?;
        let (mut props, mut entrances) = (Props::of_world(&world, &hub.section("world")?, files)?, Vec::new());
        library.cast(HUB, &world, &mut props)?;
        let shared_props = Some(props.cast().len());
        entrances.extend(library.entrance(HUB, &world)?);
        for key in (0..offered).map(|index| format!("lessons.{index}")) {
            let (file, index) = (hub.document.locate(files, Kind::Scenario, &key)?, library.lessons.len());
            let resolved = hub.lesson(&file, files)?;
            let scenario = Scenario::read(stem(&file), index, resolved.document.clone(), &library.text)?;
            let is_here = !resolved.is_elsewhere_than(&hub);
            library.lessons.push(Lesson { file, resolved: resolved.into(), scenario: scenario.into(), venue: None });
            let entrance = library.entrance(index, &world).and_then(|entrance| {
                if is_here {
                    library.cast(index, &world, &mut props)?;
                }
                entrance.ok_or_else(|| hub.document.error(&key, "this lesson has no way in; give it an `[arrow]`"))
            });
            match entrance {
                Ok(entrance) => entrances.push(entrance),
                // In another world than its own, a scenario offers only the lessons whose places exist there.
                Err(error) if hub.is_world_replaced && error.needs().is_none() => drop(library.lessons.pop()),
                Err(error) => return Err(error),
            }
        }
        let setup = Setup { vehicle: None, inputs: None, driver: None, text: None, ..setup.clone() };
        let setup = Setup { duration: None, script_channels: Vec::new(), ..setup };
        let venue =
            Arc::new(Venue { name: hub.world_name.clone(), setup, props, shared_props, entrances: entrances.into() });
        for lesson in library.lessons.iter_mut().filter(|lesson| !lesson.resolved.is_elsewhere_than(&hub)) {
            lesson.venue = Some((world.clone(), venue.clone()));
        }
        library.try_users_lessons()?;
        Ok(library)
    }

    /// Finds their mistakes, and the files that they need, before the ride begins.
    fn try_users_lessons(&mut self) -> Result<()> {
        for index in 0..self.lessons.len() {
            let Lesson { file, scenario, .. } = &self.lessons[index];
            if !Files::is_builtin(file) {
                let options = 0..scenario.choice().map_or(0, |choice| choice.option.len());
                for option in options.map(Some).chain((index != HUB).then_some(None)) {
                    self.stage(index, Gear::default(), option)?;
                }
            }
        }
        Ok(())
    }

    fn cast(&mut self, index: usize, world: &World, props: &mut Props) -> Result<()> {
        for actor in self.lessons[index].scenario.actors(world, &self.files, &mut self.wardrobe)? {
            props.add(actor);
        }
        Ok(())
    }

    fn entrance(&self, lesson: usize, world: &World) -> Result<Option<Entrance>> {
        let scenario = self.scenario(lesson);
        let (name, title) = (scenario.name.clone(), scenario.title().to_owned());
        Ok(scenario.arrow(world)?.map(|zone| Entrance { lesson, name, title, zone }))
    }

    pub fn scenario(&self, index: usize) -> &Scenario {
        &self.lessons[index].scenario
    }

    pub fn document(&self) -> &Document {
        &self.lessons[HUB].resolved.document
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.lessons.iter().position(|lesson| lesson.scenario.name == name)
    }

    /// The lesson with this index, for a rider who has chosen this gear and the option with this index.
    pub fn stage(&mut self, index: usize, gear: Gear, option: Option<usize>) -> Result<(Stage, Arc<Course>)> {
        let (world, venue) = self.venue(index)?;
        let world = self.tuned_world.clone().filter(|_| index == HUB).unwrap_or(world);
        let (mut fleet, scenario) = (self.fleet((index, gear, option))?, self.scenario(index));
        let course = scenario.course(&world, &fleet[0].model, &venue.props, &self.text)?;
        fleet[0].start = course.start;
        for (index, other) in fleet[1..].iter_mut().enumerate() {
            other.start = scenario.start_of_other(index, &world)?;
        }
        Ok((Stage::new(world, venue, fleet), Arc::new(course)))
    }

    pub fn workshop(&self) -> &Workshop {
        &self.workshop
    }

    pub fn catalog(&self) -> Catalog {
        crate::catalog(&self.files, &self.text)
    }

    fn venue(&mut self, index: usize) -> Result<(Arc<World>, Arc<Venue>)> {
        if let Some(venue) = &self.lessons[index].venue {
            return Ok(venue.clone());
        }
        let resolved = &self.lessons[index].resolved;
        let world = Arc::new(resolved.world(&self.files)?);
        let mut props = Props::of_world(&world, &resolved.section("world")?, &self.files)?;
        self.cast(index, &world, &mut props)?;
        let lesson = &mut self.lessons[index];
        let setup =
            Setup { scenario: Some(lesson.file.clone()), person: true, seed: self.setup.seed, ..Setup::default() };
        let venue = Venue { name: lesson.resolved.world_name.clone(), setup, props, ..Venue::default() };
        Ok(lesson.venue.insert((world, Arc::new(venue))).clone())
    }

    /// The white arrows of the run's own world.
    pub fn entrances(&self) -> &[Entrance] {
        self.lessons[HUB].venue.as_ref().map_or(&[], |(_, venue)| &venue.entrances)
    }

    /// Those that have an end. One without an arrow is listed at `start`.
    pub fn entries(&self, start: [f64; 2]) -> Vec<LessonEntry> {
        let entry = |(index, Lesson { scenario, .. }): (usize, &Lesson)| LessonEntry {
            name: scenario.name.clone(),
            title: scenario.title().to_owned(),
            description: scenario.description().to_owned(),
            at: self
                .entrances()
                .iter()
                .find(|it| it.lesson == index)
                .map_or(start, |it| it.zone.center.truncate().into()),
        };
        self.lessons.iter().enumerate().filter(|(_, lesson)| lesson.scenario.has_end()).map(entry).collect()
    }

    pub fn rewards(&self) -> Vec<Reward> {
        let rewards = self.scenario(HUB).rewards().iter();
        let mut rewards = Vec::from_iter(rewards.map(|it| Reward { vehicle: it.vehicle.clone(), badges: it.badges }));
        rewards.sort_by_key(|reward| reward.badges);
        rewards
    }
}

/// A translation file to start from, with every word of the program and of its built-in content.
pub fn translation_template(files: &Files) -> Result<String> {
    let mut sentences = Vec::new();
    for kind in [Kind::Scenario, Kind::Vehicle, Kind::World, Kind::Prop] {
        for name in files.builtin_names(kind) {
            let document = Document::find(files, kind, &name)?;
            let named =
                ["name", "title", "description", "called"].map(|key| Some(document.get(key)?.as_str()?.to_owned()));
            sentences.extend(named.into_iter().flatten());
            let places = document.get("place").and_then(|it| it.as_array()).into_iter().flatten();
            sentences.extend(places.filter_map(|place| Some(place.get("title")?.as_str()?.to_owned())));
            if kind == Kind::Scenario {
                sentences.extend(Scenario::read(&name, HUB, document, &Text::default())?.sentences());
            }
        }
    }
    Text::template(files, sentences)
}
