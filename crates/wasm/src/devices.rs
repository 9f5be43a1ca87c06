//! Wheels and pedals that the browser reads. Each `devices` is the JSON of a list of `Device`s.

use crate::{Thrown, from_json, throw, to_json};
use skidpad_devices::{self as devices, Device};
use skidpad_spec::Error;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Mapper(devices::Mapper);

#[wasm_bindgen]
impl Mapper {
    /// From the JSON of a `Mapping`.
    #[wasm_bindgen(constructor)]
    pub fn new(mapping: &str) -> Result<Mapper, Thrown> {
        devices::Mapper::new(from_json(mapping)?).map(Self).map_err(|(key, why)| throw(Error::new(why).at_key(key)))
    }

    /// The JSON of a `Reading`.
    pub fn read(&mut self, devices: &str) -> Result<String, Thrown> {
        Ok(to_json(&self.0.read(&from_json::<Vec<Device>>(devices)?)))
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Calibration(devices::Calibration);

#[wasm_bindgen]
impl Calibration {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Calibration {
        Self::default()
    }

    pub fn feed(&mut self, devices: &str) -> Result<(), Thrown> {
        from_json(devices).map(|devices: Vec<Device>| self.0.feed(&devices))
    }

    /// This and the next give the JSON of a `Travel`, or `null`.
    pub fn pedal(&self) -> String {
        to_json(&self.0.pedal())
    }

    pub fn centered(&self) -> String {
        to_json(&self.0.centered())
    }

    /// The JSON of a `Button`, or `null`.
    pub fn button(&self) -> String {
        to_json(&self.0.button())
    }
}

/// From lock to lock, rad, of the wheel with the JSON of this `Travel`, which is held at `angle` from its middle.
#[wasm_bindgen]
pub fn rotation_range(travel: &str, devices: &str, angle: f64) -> Result<Option<f64>, Thrown> {
    Ok(devices::rotation_range(&from_json(travel)?, &from_json::<Vec<Device>>(devices)?, angle))
}

/// The keys of a `Mapping`'s buttons.
#[wasm_bindgen]
pub fn button_names() -> Vec<String> {
    devices::BUTTON_NAMES.map(str::to_owned).into()
}
