//! From a [`Setup`] to the things that it names.

use crate::Setup;
use skidpad_course::{Course, Scenario};
use skidpad_sim::Channel;
use skidpad_spec::{Document, Error, Files, Kind, Result};
use skidpad_world::World;

/// What a person gets without naming a scenario, and what a headless run gets.
const OPEN_WORLD: &str = "explore";
const FREE: &str = "free";
/// What a scenario gets without naming them.
const VEHICLE: &str = "quad";
const WORLD: &str = "flat";

/// A scenario's document with its vehicle and world inlined and every `--set` applied.
pub struct Resolved {
    pub name: String,
    pub document: Document,
    pub world_name: String,
    /// The world is not the one that the scenario was written for.
    is_world_replaced: bool,
}

/// The world that a run with this setup has, and nothing else.
pub fn load_world(setup: &Setup, files: &Files) -> Result<World> {
    Resolved::new(setup, files)?.world(files)
}

/// A file's name without its folder and extension.
pub fn stem(reference: &str) -> &str {
    let file = reference.rsplit(['/', '\\']).next().unwrap_or(reference);
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

impl Resolved {
    pub fn new(setup: &Setup, files: &Files) -> Result<Self> {
        let reference = setup.scenario.as_deref().unwrap_or(if setup.person { OPEN_WORLD } else { FREE });
        let mut document = Document::find(files, Kind::Scenario, reference)?;
        let own_world = document.get("world").cloned();
        // These two choose what is inlined; all others reach into it.
        let (choices, changes): (Vec<&String>, Vec<&String>) = setup.set.iter().partition(|argument| {
            argument.split_once('=').is_some_and(|(key, _)| matches!(key.trim(), "vehicle" | "world"))
        });
        for argument in choices {
            document.set(argument)?;
        }

        let vehicle = match (setup.vehicle.as_deref(), document.get("vehicle")) {
            (None, Some(_)) => document.open_at(files, Kind::Vehicle, "vehicle")?,
            (chosen, _) => Document::find(files, Kind::Vehicle, chosen.unwrap_or(VEHICLE))?,
        };
        let (world, world_name) = open_world(setup, &document, files)?;
        let is_world_replaced = match setup.world.as_deref() {
            Some(chosen) => own_world.as_ref().and_then(|own| own.as_str()) != Some(chosen),
            None => own_world.as_ref() != document.get("world"),
        };
        document.inline("vehicle", vehicle);
        document.inline("world", world);
        for argument in changes {
            document.set(argument)?;
        }
        Ok(Self { name: stem(reference).to_owned(), document, world_name, is_world_replaced })
    }

    pub fn section(&self, key: &str) -> Result<Document> {
        self.document.section(key).ok_or_else(|| self.document.error(key, "this is missing; add it"))
    }

    pub fn world(&self, files: &Files) -> Result<World> {
        skidpad_import::load_world(&self.section("world")?, files)
    }

    /// The lessons that `scenario` offers. In another world than its own, only those whose places exist there.
    pub fn lessons(
        &self,
        scenario: &Scenario,
        world: &World,
        channels: &[Channel],
        files: &Files,
    ) -> Result<Vec<Course>> {
        let mut lessons = Vec::new();
        for key in (0..scenario.lesson_count()).map(|index| format!("lessons.{index}")) {
            let file = self.document.locate(files, Kind::Scenario, &key)?;
            let lesson = Scenario::read(stem(&file), Document::open(files, Kind::Scenario, &file)?)?;
            match lesson.course(world, channels) {
                Ok(course) if course.arrow.is_some() => lessons.push(course),
                Ok(_) => return Err(self.document.error(&key, "this lesson has no way in; give it an `[arrow]`")),
                Err(_) if self.is_world_replaced => {}
                Err(error) => return Err(error),
            }
        }
        Ok(lessons)
    }
}

fn open_world(setup: &Setup, scenario: &Document, files: &Files) -> Result<(Document, String)> {
    let named = |reference: &str, from_file: Option<&str>| {
        Ok((skidpad_import::world_document(files, reference, from_file)?, reference.to_owned()))
    };
    match (setup.world.as_deref(), scenario.get("world")) {
        (None, Some(value)) => match value.as_str() {
            Some(reference) => named(reference, scenario.file_of("world").as_deref()).map_err(|error: Error| {
                if error.file.is_some() { error } else { scenario.error("world", &error.message) }
            }),
            None => {
                let name = value.get("base").and_then(|base| base.as_str()).unwrap_or("world");
                Ok((scenario.open_at(files, Kind::World, "world")?, name.to_owned()))
            }
        },
        (chosen, _) => named(chosen.unwrap_or(WORLD), None),
    }
}
