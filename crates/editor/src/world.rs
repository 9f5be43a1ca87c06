//! The world that a lesson stands in.

use serde::{Deserialize, Serialize};
use skidpad_spec::{Document, Files, Kind, Result};
use toml::{Table, Value};
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "DraftWorld")]
pub struct World {
    /// A built-in name or a file's name, to show.
    pub name: String,
    /// The TOML value of the scenario's `world` key.
    pub value: String,
}

impl Default for World {
    /// What a scenario that names none gets.
    fn default() -> Self {
        Self::of(&"flat".into())
    }
}

impl World {
    /// The world of a ride: `chosen`, or else that of `scenario`, with those of the `--set` overrides that reach into it.
    pub fn of_ride(scenario: &str, chosen: Option<&str>, overrides: &[String], files: &Files) -> Result<Self> {
        let mut ride = Document::find(files, Kind::Scenario, scenario)?;
        let key = |argument: &String| argument.split('=').next().unwrap_or_default().trim().to_owned();
        overrides.iter().filter(|argument| key(argument) == "world").try_for_each(|argument| ride.set(argument))?;
        let world = match chosen.map(Value::from).or_else(|| ride.get("world").cloned()) {
            // The lesson's files will lie side by side, wherever they lie now.
            Some(Value::String(path)) => path.rsplit(['/', '\\']).next().unwrap_or_default().into(),
            Some(table) => table,
            None => Self::default().to_value(),
        };
        let changes = Vec::from_iter(overrides.iter().filter(|argument| key(argument).starts_with("world.")));
        if changes.is_empty() {
            return Ok(Self::of(&world));
        }

        let is_terrain = |name: &str| name.contains('.') && !name.to_lowercase().ends_with(".toml");
        let is_map = |name: &str| [".xodr", ".osm", ".pbf"].iter().any(|it| name.to_lowercase().ends_with(it));
        let table = match world.as_str() {
            Some(name) if is_map(name) => format!("world.map.file = {world}"),
            Some(name) if is_terrain(name) => format!("world.ground.file = {world}"),
            Some(_) => format!("world.base = {world}"),
            None => format!("world = {world}"),
        };
        let mut changed = Document::from_text(files, Kind::Scenario, "world", &table)?;
        changes.into_iter().try_for_each(|argument| changed.set(argument))?;
        Ok(Self::of(&changed.value()["world"]))
    }

    pub(crate) fn of(value: &Value) -> Self {
        let named =
            value.get("base").or_else(|| value.get("map").or(value.get("ground"))?.get("file")).unwrap_or(value);
        Self { name: named.as_str().unwrap_or("world").to_owned(), value: value.to_string() }
    }

    /// Text that is no TOML value is taken as a name, and the simulator will say that it has no such world.
    pub(crate) fn to_value(&self) -> Value {
        let table = format!("world = {}", self.value).parse::<Table>().ok();
        table.and_then(|mut table| table.remove("world")).unwrap_or_else(|| self.value.as_str().into())
    }
}
