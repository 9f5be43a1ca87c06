//! The browser's module: a thin front for `skidpad-drive`.
//!
//! Invariant: no rules here. Values cross as JSON text or typed arrays. Every error, a panic included, is thrown as a
//! string that holds the JSON of a `skidpad_spec::Error`.

mod devices;
mod editor;
mod handlebar;
mod motion;
mod progress;
mod recording;
mod share;
mod terrain;

use serde::Serialize;
use serde::de::DeserializeOwned;
use skidpad_spec::Error;
use wasm_bindgen::prelude::*;

type Thrown = JsValue;

fn throw(error: Error) -> Thrown {
    to_json(&error).into()
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("these types have only text as keys")
}

fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, Thrown> {
    serde_json::from_str(text)
        .map_err(|error| throw(Error::new(format!("the simulator cannot read this request: {error}"))))
}

/// Without this hook a panic reaches the page as `unreachable`, with no word of why.
#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_val(throw(Error::new(format!("Skidpad has a bug, and {panic}; reload the page"))));
    }));
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ report(step: string, share: number): void }")]
    pub type Watcher;

    #[wasm_bindgen(method)]
    fn report(this: &Watcher, step: &str, share: f64);
}

/// From now on `watcher` hears how far each map has come: the JSON of a `Step`, and the share of the whole.
#[wasm_bindgen]
pub fn watch_loading(watcher: Watcher) {
    skidpad_drive::watch_loading(move |step, share| watcher.report(&to_json(&step), share));
}

/// The built-in content and the files that the page has added.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files(skidpad_spec::Files);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Files {
        Self(skidpad_content::files())
    }

    pub fn insert(&mut self, name: String, bytes: Vec<u8>) {
        self.0.insert(name, bytes);
    }
}

#[wasm_bindgen]
pub struct Drive(skidpad_drive::Drive);

#[wasm_bindgen]
impl Drive {
    /// From the JSON of a `Setup`.
    #[wasm_bindgen(constructor)]
    pub fn new(setup: &str, files: &Files) -> Result<Drive, Thrown> {
        skidpad_drive::Drive::new(&from_json(setup)?, &files.0).map(Self).map_err(throw)
    }

    /// Takes the JSON of a `Command`.
    pub fn send(&mut self, command: &str) -> Result<(), Thrown> {
        from_json(command).map(|command| self.0.send(command))
    }

    /// Lets `ticks` pass. A fault in the physics is not thrown: the next frame names it.
    pub fn advance(&mut self, ticks: u32) {
        let _shown_in_the_frame = self.0.advance(ticks);
    }

    /// The JSON of a `Frame`.
    pub fn frame(&self) -> String {
        to_json(&self.0.frame())
    }

    /// The JSON of a `Scene`.
    pub fn scene(&self) -> String {
        to_json(&self.0.scene())
    }

    /// That of the present `Scene`.
    pub fn revision(&self) -> u32 {
        self.0.revision()
    }

    /// The JSON of the `Catalog`, in the rider's language.
    pub fn catalog(&self) -> String {
        to_json(&self.0.catalog())
    }

    pub fn set_sampling(&mut self, is_on: bool) {
        self.0.set_sampling(is_on);
    }

    /// Rows of the scene's channels, since the last call.
    pub fn take_samples(&mut self) -> Vec<f64> {
        self.0.take_samples()
    }

    /// The JSON of every command so far, each with its tick.
    pub fn log(&self) -> String {
        to_json(&self.0.log())
    }

    /// The JSON that `skidpad run --json` prints.
    pub fn report(&self) -> String {
        to_json(&self.0.report())
    }

    /// Of the physical state, in hexadecimal.
    pub fn digest(&self) -> String {
        self.0.report().digest
    }

    pub fn ended(&self) -> bool {
        self.0.ended()
    }
}

/// Runs a setup headless to its end, and gives the JSON that `skidpad run --json` prints.
#[wasm_bindgen]
pub fn run(setup: &str, files: &Files) -> Result<String, Thrown> {
    let setup = skidpad_drive::Setup { person: false, ..from_json(setup)? };
    let mut drive = skidpad_drive::Drive::new(&setup, &files.0).map_err(throw)?;
    drive.advance(u32::MAX).map_err(|fault| throw(Error::new(fault.to_string())))?;
    Ok(to_json(&drive.report()))
}

/// The JSON that `skidpad check --json` prints.
#[wasm_bindgen]
pub fn check(name: &str, files: &Files) -> Result<String, Thrown> {
    skidpad_drive::check(name, &files.0).map(|facts| to_json(&facts)).map_err(throw)
}

/// The JSON of the `Catalog`, in English.
#[wasm_bindgen]
pub fn catalog() -> String {
    to_json(&skidpad_drive::catalog(&skidpad_content::files(), &Default::default()))
}
