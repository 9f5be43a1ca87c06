//! Making and playing recordings.

use crate::{Files, Thrown, from_json, throw, to_json};
use skidpad_drive::recording;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ report(share: number): void }")]
    pub type Progress;

    #[wasm_bindgen(method)]
    fn report(this: &Progress, share: f64);
}

/// A ride's file, from the JSON of its `Setup` and of its log, up to `tick`: with the JSON of a `LogChoice` a CSV log
/// of `rate` rows a second, and else a recording.
#[wasm_bindgen]
pub fn record(
    setup: &str,
    files: &Files,
    log: &str,
    tick: f64,
    choice: Option<String>,
    rate: f64,
    progress: &Progress,
) -> Result<Vec<u8>, Thrown> {
    let (setup, log): (_, Vec<_>) = (from_json(setup)?, from_json(log)?);
    let progress = &mut |share| progress.report(share);
    let retake = recording::Retake { setup: &setup, files: &files.0, log: &log, end: tick as u64, progress };
    match choice {
        Some(choice) => retake.csv(&from_json(&choice)?, rate),
        None => retake.recording(),
    }
    .map_err(throw)
}

/// The scenario file of a `Setup` with a frame's `changes`.
#[wasm_bindgen]
pub fn tuned_toml(setup: &str, files: &Files, changes: Vec<String>) -> Result<String, Thrown> {
    recording::tuned_toml(&from_json(setup)?, &files.0, &changes).map_err(throw)
}

/// A recording that plays. It is driven as a `Drive` is, and its frames have a `ReplayFrame` at the key `replay`.
#[wasm_bindgen]
pub struct Replay(recording::Replay);

#[wasm_bindgen]
impl Replay {
    /// `text` names a translation among `files`.
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, bytes: &[u8], files: &Files, text: Option<String>) -> Result<Replay, Thrown> {
        let recording = skidpad_record::Recording::open(name, bytes).map_err(throw)?;
        recording::Replay::new(&recording, &files.0, text.as_deref()).map(Self).map_err(throw)
    }

    pub fn send(&mut self, command: &str) -> Result<(), Thrown> {
        from_json(command).map(|command| self.0.send(&command))
    }

    pub fn advance(&mut self, ticks: u32) {
        self.0.advance(ticks);
    }

    pub fn frame(&self) -> String {
        to_json(&self.0.frame())
    }

    pub fn scene(&self) -> String {
        to_json(&self.0.scene())
    }

    pub fn catalog(&self) -> String {
        to_json(&self.0.catalog())
    }

    pub fn revision(&self) -> u32 {
        self.0.revision()
    }

    /// Those of the files from which its scenes' landscapes are built.
    pub fn file_names(&self) -> Vec<String> {
        self.0.files().user_files().map(|(name, _)| name.to_owned()).collect()
    }

    pub fn file(&self, name: &str) -> Result<Vec<u8>, Thrown> {
        self.0.files().get(name).map(<[u8]>::to_vec).map_err(throw)
    }
}
