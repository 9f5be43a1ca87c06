//! What stays the same throughout a run.

use serde::Serialize;
use skidpad_spec::{Document, Files, Kind};
use skidpad_vehicle::Outline;
use ts_rs::TS;

/// What the page needs once, before the first frame. The landscape comes from the world's `Scenery`.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Scene {
    /// The scenario's title.
    pub title: String,
    /// The world's built-in name or file name.
    pub world: String,
    /// The world's surfaces by name; `WheelFrame::surface` is an index into them.
    pub surfaces: Vec<String>,
    /// In the order of `Frame::vehicles`; the first is the one that is ridden.
    pub vehicles: Vec<SceneVehicle>,
    /// The lessons that can be ridden here.
    pub lessons: Vec<Entry>,
    /// Where the ride starts, world, m.
    pub start: [f64; 3],
    /// Ticks in a second.
    pub tick_rate: u32,
    /// What was assumed while loading.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SceneVehicle {
    pub outline: Outline,
    /// With its occupants, N: the scale for force arrows.
    pub weight: f64,
    pub has_four_wheel_drive: bool,
}

/// The built-in content, for menus.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Catalog {
    pub vehicles: Vec<Entry>,
    pub worlds: Vec<Entry>,
    pub scenarios: Vec<Entry>,
}

/// One item of a menu.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Entry {
    /// What a `Setup` or a `Command` calls it.
    pub name: String,
    pub title: String,
    pub description: String,
}

pub fn catalog(files: &Files) -> Catalog {
    let entries = |kind| {
        let entry = |name: String| {
            let document = Document::find(files, kind, &name).ok();
            let text = |key| Some(document.as_ref()?.get(key)?.as_str()?.to_owned());
            let title = text("title").unwrap_or_else(|| name.clone());
            Entry { name, title, description: text("description").unwrap_or_default() }
        };
        files.builtin_names(kind).into_iter().map(entry).collect()
    };
    Catalog { vehicles: entries(Kind::Vehicle), worlds: entries(Kind::World), scenarios: entries(Kind::Scenario) }
}
