//! What to run.

use crate::ScriptChannel;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Everything that chooses a run. Names are built-in names, or the names under which files were handed in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(optional_fields = nullable)]
pub struct Setup {
    /// Without one, a person gets the open world (`explore`) and a headless run gets `free`.
    pub scenario: Option<String>,
    /// Replaces the scenario's vehicle.
    pub vehicle: Option<String>,
    /// Replaces the scenario's world: a built-in name, a world file or a bare terrain or map file.
    pub world: Option<String>,
    /// A CSV file of controls over time.
    pub inputs: Option<String>,
    /// A virtual driver: `careful`, `reckless` or `autonomous`.
    pub driver: Option<String>,
    /// A TOML file of translated text.
    pub text: Option<String>,
    /// Overrides, each `KEY=VALUE`.
    #[ts(as = "Option<Vec<String>>", optional)]
    pub set: Vec<String>,
    /// The longest that a headless run lasts, s.
    pub duration: Option<f64>,
    /// Varies a virtual driver's start and timing.
    #[ts(as = "Option<u32>", optional)]
    pub seed: u32,
    /// A person rides: the run has cameras, hints and rewind, and never ends.
    #[ts(as = "Option<bool>", optional)]
    pub person: bool,
    /// They follow the vehicles' channels.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<ScriptChannel>>", optional)]
    pub script_channels: Vec<ScriptChannel>,
}
