//! Two tracked controllers as a handlebar. The page asks in each of a headset's frames.

use crate::{Thrown, from_json, to_json};
use skidpad_drive::handlebar::{self, Calibrator};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Handlebar {
    bars: handlebar::Handlebar,
    calibrator: Option<Calibrator>,
}

#[wasm_bindgen]
impl Handlebar {
    /// From the JSON of a `Mounting`, and what `stored` once gave. That is left out if it makes no sense.
    #[wasm_bindgen(constructor)]
    pub fn new(mounting: &str, stored: &str) -> Result<Handlebar, Thrown> {
        let stored = serde_json::from_str(stored).ok().filter(handlebar::Handlebar::is_sound);
        Ok(Self { bars: stored.unwrap_or(handlebar::Handlebar::new(from_json(mounting)?)), calibrator: None })
    }

    /// From the JSON of the left and the right `Controller` to that of `Grips`.
    pub fn read(&mut self, pair: &str) -> Result<String, Thrown> {
        Ok(to_json(&self.bars.read(&from_json(pair)?)))
    }

    /// Begins a calibration anew.
    pub fn calibrate(&mut self, mounting: &str) -> Result<(), Thrown> {
        self.calibrator = Some(Calibrator::new(from_json(mounting)?));
        Ok(())
    }

    /// Shows the calibration a pair of `Controller`s, and gives the JSON of the `Calibrator`.
    pub fn watch(&mut self, pair: &str) -> Result<String, Thrown> {
        let pair = from_json(pair)?;
        self.bars = self.calibrator.as_mut().and_then(|it| it.watch(&pair)).unwrap_or(self.bars);
        Ok(to_json(&self.calibrator))
    }

    pub fn stored(&self) -> String {
        to_json(&self.bars)
    }
}
