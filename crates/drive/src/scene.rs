//! What stays the same throughout a run.

use crate::{Abilities, Fitting, Setup, TuningTarget};
use serde::Serialize;
use skidpad_spec::{Document, Files, Kind, Text};
use skidpad_vehicle::Outline;
use skidpad_world::World;
use std::collections::{BTreeMap, BTreeSet};
use ts_rs::TS;

/// What the page needs once, before the first frame. The landscape comes from the world's `Scenery`.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Scene {
    /// It grows when a lesson or a choice changes the vehicle or the world, or a peer brings a new vehicle.
    /// Ask again when `Frame::scene` differs.
    pub revision: u32,
    /// The scenario's title.
    pub title: String,
    /// The world's built-in name or file name.
    pub world: String,
    /// With the run's files, `load_world` makes this scene's world from it. It changes only when the world does.
    pub landscape: Setup,
    /// The world's surfaces by name; `WheelFrame::surface` is an index into them.
    pub surfaces: Vec<String>,
    /// In the order of `Frame::vehicles`; the first is the one that is ridden.
    pub vehicles: Vec<SceneVehicle>,
    pub props: Vec<SceneProp>,
    /// The vehicles of the others in a shared world.
    pub peers: Vec<crate::ScenePeer>,
    /// What can be switched on the ridden vehicle.
    pub fittings: Vec<Fitting>,
    /// What `Command::Tune` is offered for.
    pub tuning: Vec<TuningTarget>,
    /// Where `Command::GoTo` can go.
    pub places: Vec<Entry>,
    /// Where `Command::Navigate` can lead: those places, and then the streets. None without roads.
    pub destinations: Vec<Entry>,
    /// There are props for `Command::Tidy` to stand up.
    pub can_tidy: bool,
    /// In the order of each row of `Drive::take_samples`. The first is the time.
    pub channels: Vec<SceneChannel>,
    /// The lessons that can be ridden here.
    pub lessons: Vec<LessonEntry>,
    /// What badges unlock, fewest badges first.
    pub rewards: Vec<Reward>,
    /// From `Setup::text`: words to use in place of the built-in ones, by dotted key, such as `page.menu.title`.
    pub translation: BTreeMap<String, String>,
    /// Where the vehicle was when this scene was asked for, world, m.
    pub start: [f64; 3],
    /// Ticks in a second.
    pub tick_rate: u32,
    /// What was assumed while loading.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SceneVehicle {
    /// What `Command::Switch` calls it.
    pub name: String,
    pub outline: Outline,
    /// With its occupants, N: the scale for force arrows.
    pub weight: f64,
    pub has_four_wheel_drive: bool,
    /// Its name, in the rider's language.
    pub title: String,
    pub abilities: Abilities,
    /// Those of `Scene::warnings` that concern it.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SceneChannel {
    pub name: String,
    /// SI.
    pub unit: String,
    pub meaning: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SceneProp {
    /// It always has a look, and has no wheels or shapes.
    pub outline: Outline,
    /// It can be heard.
    pub has_engine: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct LessonEntry {
    /// What `Command::StartLesson` and the journal call it.
    pub name: String,
    pub title: String,
    pub description: String,
    /// Of its white arrow, or else of its start: east and north, m.
    pub at: [f64; 2],
}

/// A vehicle that the menu offers once a rider has this many badges.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Reward {
    pub vehicle: String,
    pub badges: u32,
}

/// The built-in content, for menus.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Catalog {
    pub vehicles: Vec<Entry>,
    pub worlds: Vec<Entry>,
    pub scenarios: Vec<Entry>,
    pub props: Vec<Entry>,
}

/// One item of a menu.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Entry {
    /// What a `Setup` or a `Command` calls it.
    pub name: String,
    pub title: String,
    pub description: String,
}

pub fn catalog(files: &Files, words: &Text) -> Catalog {
    let entries = |kind| {
        let entry = |name: String| {
            let is_offered = |it: &Document| it.get("in_menu").and_then(toml::Value::as_bool) != Some(false);
            let document = Document::find(files, kind, &name).ok().filter(is_offered)?;
            let text = |key| Some(words.translate(document.get(key)?.as_str()?));
            let title = text("title").or_else(|| text("name")).unwrap_or_else(|| name.clone());
            Some(Entry { name, title, description: text("description").unwrap_or_default() })
        };
        files.builtin_names(kind).into_iter().filter_map(entry).collect()
    };
    let [vehicles, worlds, scenarios, props] = [Kind::Vehicle, Kind::World, Kind::Scenario, Kind::Prop].map(entries);
    Catalog { vehicles, worlds, scenarios, props }
}

/// Those that have a title. The others are for scenarios to refer to.
pub(crate) fn places(world: &World, words: &Text) -> Vec<Entry> {
    let entry = |name: &str| {
        let title = words.translate(world.place_title(name)?);
        Some(Entry { name: name.to_owned(), title, description: String::new() })
    };
    world.places().filter_map(|(name, _)| entry(name)).collect()
}

pub(crate) fn destinations(world: &World, words: &Text) -> Vec<Entry> {
    let roads = world.roads();
    let lanes = roads.lanes().filter(|(_, lane)| lane.is_open_road());
    let streets = BTreeSet::from_iter(lanes.map(|(_, lane)| &roads.road(lane.strip.road).name));
    let places = if streets.is_empty() { Vec::new() } else { places(world, words) };
    let streets = streets.into_iter().filter(|name| !name.is_empty() && world.place(name).is_none());
    let entry = |name: &String| Entry { name: name.clone(), title: name.clone(), description: String::new() };
    places.into_iter().chain(streets.map(entry)).collect()
}
