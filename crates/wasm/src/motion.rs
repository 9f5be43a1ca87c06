//! The preview of a motion platform.

use crate::{Thrown, throw, to_json};
use serde_json::json;
use skidpad_motion::{CHANNELS, MotionSpec, knobs, preview, recorded_rows};
use skidpad_record::Recording;
use skidpad_spec::{Document, FORMAT_VERSION, Files, Kind};
use wasm_bindgen::prelude::*;

/// Those that follow the time in a row.
#[wasm_bindgen]
pub fn motion_channels() -> Vec<String> {
    CHANNELS.map(str::to_owned).into()
}

/// A recording's rows, one after another.
#[wasm_bindgen]
pub fn motion_rows(name: &str, bytes: &[u8]) -> Result<Vec<f64>, Thrown> {
    let recording = Recording::open(name, bytes).map_err(throw)?;
    let names = Vec::from_iter(recording.header.channels.iter().map(|it| it.name.as_str()));
    Ok(recorded_rows(&names, recording.samples()).into_flattened())
}

#[wasm_bindgen]
pub struct MotionTuning(MotionSpec, Document);

#[wasm_bindgen]
impl MotionTuning {
    /// A rig's file, with `KEY=VALUE` changes.
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, bytes: &[u8], changes: Vec<String>) -> Result<MotionTuning, Thrown> {
        let mut files: Files = skidpad_content::files();
        files.insert(name, bytes);
        let mut rig = Document::open(&files, Kind::Rig, name).map_err(throw)?;
        changes.iter().try_for_each(|change| rig.set(change)).map_err(throw)?;
        Ok(Self(MotionSpec::read(&rig).map_err(throw)?, rig))
    }

    /// The JSON of its `platform`, its `knobs`, and the `columns` of a preview as names and units.
    pub fn describe(&self) -> String {
        let columns = preview(&self.0, &[]).columns;
        to_json(&json!({ "platform": self.0.platform, "knobs": knobs(&self.0), "columns": columns }))
    }

    pub fn preview(&self, rows: &[f64]) -> Vec<f64> {
        preview(&self.0, rows.as_chunks().0).values
    }

    /// The whole rig's file.
    pub fn toml(&self) -> String {
        format!("kind = \"rig\"\nversion = {FORMAT_VERSION}\n\n{}", toml::to_string(self.1.value()).unwrap_or_default())
    }
}
