//! From a [`Setup`] to the documents that it names.

use crate::Setup;
use skidpad_spec::{Document, Error, Files, Kind, Result};
use skidpad_world::World;
use toml::Value;

/// What a person gets without naming a scenario, and what a headless run gets.
pub const OPEN_WORLD: &str = "explore";
/// What a person gets in a world of their own that has roads.
const ROAM: &str = "roam";
const FREE: &str = "free";
/// What a scenario gets without naming them.
const VEHICLE: &str = "quad";
const WORLD: &str = "flat";
const MOST_OTHERS: usize = 100;

/// A scenario's document with its vehicle and world inlined and every `--set` applied.
#[derive(Clone)]
pub struct Resolved {
    pub name: String,
    pub document: Document,
    pub world_name: String,
    /// What the file itself says of these two.
    own_vehicle: Option<Value>,
    own_world: Option<Value>,
    is_vehicle_replaced: bool,
    /// The world is not the one that the scenario was written for.
    pub is_world_replaced: bool,
}

/// The world that a run with this setup begins in, and nothing else.
pub fn load_world(setup: &Setup, files: &Files) -> Result<World> {
    Resolved::new(setup, files)?.world(files)
}

/// What a vehicle looks like.
pub fn load_outline(vehicle: &str, files: &Files) -> Result<skidpad_vehicle::Outline> {
    let document = Document::find(files, Kind::Vehicle, vehicle)?;
    Ok(skidpad_rigging::load_with(&document, files, Default::default())?.outline())
}

/// A file's name without its folder and extension.
pub fn stem(reference: &str) -> &str {
    let file = reference.rsplit(['/', '\\']).next().unwrap_or(reference);
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

impl Resolved {
    pub fn new(setup: &Setup, files: &Files) -> Result<Self> {
        let files = &skidpad_rigging::with_urdf(files);
        // A world may have a scenario of its own name, which furnishes it.
        let furnished = setup.world.as_deref().filter(|&world| {
            [Kind::World, Kind::Scenario].iter().all(|&kind| files.builtin_names(kind).iter().any(|it| it == world))
        });
        let usual = match furnished {
            _ if !setup.person || setup.scenario.is_some() => FREE,
            Some(scenario) => scenario,
            None if has_roads(setup, files)? => ROAM,
            None => OPEN_WORLD,
        };
        let reference = setup.scenario.as_deref().unwrap_or(usual);
        let mut document = Document::find(files, Kind::Scenario, reference)?;
        let [own_vehicle, own_world] = ["vehicle", "world"].map(|key| document.get(key).cloned());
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
        let is_replaced = |chosen: &Option<String>, own: &Option<Value>, key| match chosen.as_deref() {
            Some(chosen) => own.as_ref().and_then(|own| own.as_str()) != Some(chosen),
            None => own.as_ref() != document.get(key),
        };
        let is_vehicle_replaced = is_replaced(&setup.vehicle, &own_vehicle, "vehicle");
        let is_world_replaced = is_replaced(&setup.world, &own_world, "world");
        document.inline("vehicle", vehicle);
        document.inline("world", world);
        inline_others(&mut document, files)?;
        for argument in changes {
            crate::sensing::make_room(&mut document, argument);
            document.set(argument)?;
        }
        // An argument may have named another one.
        inline_others(&mut document, files)?;
        let name = stem(reference).to_owned();
        Ok(Self { name, document, world_name, own_vehicle, own_world, is_vehicle_replaced, is_world_replaced })
    }

    /// A lesson that this scenario offers. It gets this one's vehicle unless it needs another. It has a world inlined
    /// only if it needs another.
    pub fn lesson(&self, file: &str, files: &Files) -> Result<Self> {
        let mut document = Document::open(files, Kind::Scenario, file)?;
        let [own_vehicle, own_world] = ["vehicle", "world"].map(|key| document.get(key).cloned());
        let vehicle = match own_vehicle.is_none() || own_vehicle == self.own_vehicle && !self.is_vehicle_replaced {
            true => self.section("vehicle")?,
            false => document.open_at(files, Kind::Vehicle, "vehicle")?,
        };
        document.inline("vehicle", vehicle);
        inline_others(&mut document, files)?;
        let mut lesson = Self { name: stem(file).to_owned(), document, own_vehicle, own_world, ..self.clone() };
        if lesson.is_elsewhere_than(self) {
            let world;
            (world, lesson.world_name) = open_world(&Setup::default(), &lesson.document, files)?;
            lesson.document.inline("world", world);
        }
        Ok(lesson)
    }

    pub fn is_elsewhere_than(&self, other: &Self) -> bool {
        self.own_world.is_some() && self.own_world != other.own_world
    }

    pub fn section(&self, key: &str) -> Result<Document> {
        self.document.section(key).ok_or_else(|| self.document.error(key, "this is missing; add it"))
    }

    pub fn world(&self, files: &Files) -> Result<World> {
        skidpad_import::load_world(&self.section("world")?, files)
    }
}

fn has_roads(setup: &Setup, files: &Files) -> Result<bool> {
    let world = setup.world.as_deref().map(|world| skidpad_import::world_document(files, world, None)).transpose()?;
    let is_set = setup.set.iter().any(|argument| argument.trim_start().starts_with("world.map."));
    Ok(is_set || world.is_some_and(|world| world.get("map").or(world.get("road")).is_some()))
}

fn inline_others(scenario: &mut Document, files: &Files) -> Result<()> {
    let count = scenario.get("other").and_then(Value::as_array).map_or(0, Vec::len);
    if count > MOST_OTHERS {
        return Err(
            scenario.error("other", format!("there are {count} further vehicles, and {MOST_OTHERS} is the most"))
        );
    }
    for key in (0..count).map(|index| format!("other.{index}.vehicle")) {
        if scenario.get(&key).is_some() {
            let vehicle = scenario.open_at(files, Kind::Vehicle, &key)?;
            scenario.inline(&key, vehicle);
        }
    }
    Ok(())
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
