//! What the landscape's worker needs for light and shade.

use super::Terrain;
use crate::to_json;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Terrain {
    /// The JSON of the `OutdoorsFrame` at the start.
    pub fn outdoors(&self) -> String {
        to_json(&skidpad_drive::OutdoorsFrame::of(&self.0, 0.0, self.0.weather_at(self.0.start().position)))
    }

    /// Later tiles are shaded for a light in this direction.
    pub fn shade_for(&mut self, x: f64, y: f64, z: f64) {
        self.0.shade_for([x, y, z].into());
    }

    /// The JSON of the `BeamTable`.
    pub fn beams(&self) -> String {
        to_json(skidpad_drive::Beam::table())
    }

    /// Each street lamp's foot (x, y, z) and the heading in which it reaches out.
    pub fn lamps(&self) -> Vec<f64> {
        self.0.roads().lamps.iter().flat_map(|it| it.position.extend(it.heading).to_array()).collect()
    }

    /// Whether nothing solid lies between two points, as x, y and z of each.
    pub fn sees(&self, line: &[f64]) -> bool {
        let &[x, y, z, to_x, to_y, to_z] = line else { return false };
        let ray = [to_x - x, to_y - y, to_z - z];
        let length = ray.iter().map(|it| it * it).sum::<f64>().sqrt();
        self.0.cast([x, y, z].into(), ray.into(), length).is_none()
    }
}
