//! A ride at a hub.

use crate::{Drive, Thrown, from_json, throw, to_json};
use wasm_bindgen::prelude::*;

/// As `skidpad_drive::Visit`.
#[wasm_bindgen]
pub struct Visit(skidpad_drive::Visit);

#[wasm_bindgen]
impl Visit {
    #[wasm_bindgen(constructor)]
    pub fn new(drive: &mut Drive, name: Option<String>, key: u32, setup: String) -> Visit {
        Self(skidpad_drive::Visit::new(&mut drive.0, name, key.into(), setup))
    }

    pub fn dial(&mut self) {
        self.0.dial();
    }

    pub fn greet(&mut self) {
        self.0.greet();
    }

    pub fn lose(&mut self, drive: &mut Drive) {
        self.0.lose(&mut drive.0);
    }

    pub fn is_on_line(&self) -> bool {
        self.0.is_on_line()
    }

    pub fn take_message(&mut self) -> Option<Vec<u8>> {
        self.0.take_message()
    }

    /// The JSON of a `Standing`.
    pub fn take_standing(&mut self) -> Option<String> {
        self.0.take_standing().map(to_json)
    }

    pub fn watch(&mut self, drive: &mut Drive, name: &str) {
        self.0.watch(&mut drive.0, name);
    }

    pub fn receive(&mut self, drive: &mut Drive, bytes: &[u8], now: f64) {
        self.0.receive(&mut drive.0, bytes, now);
    }

    pub fn advance(&mut self, drive: &mut Drive, ticks: u32, now: f64) {
        self.0.advance(&mut drive.0, ticks, now);
    }
}

/// From the JSON of the hub's `Setup` and of one's own to that of the one to ride.
#[wasm_bindgen]
pub fn agent_setup(hub: &str, name: &str, own: &str) -> Result<String, Thrown> {
    Ok(to_json(&skidpad_drive::share::agent_setup(&from_json(hub)?, name, &from_json(own)?)))
}

/// The JSON of a built-in vehicle's `Outline`.
#[wasm_bindgen]
pub fn outline_of(vehicle: &str) -> Result<String, Thrown> {
    skidpad_drive::load_outline(vehicle, &skidpad_content::files()).map(|it| to_json(&it)).map_err(throw)
}
