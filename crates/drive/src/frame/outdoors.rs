//! What the picture needs of the world and that may change during a run.

use serde::Serialize;
use skidpad_world::World;
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, TS)]
pub struct OutdoorsFrame {
    /// Unit vector toward the sun.
    pub sun: [f64; 3],
    /// m/s², downward.
    pub gravity: f64,
    /// There is enough of it to hold up dust and to be heard.
    pub has_air: bool,
    /// For each surface, how much dust a wheel raises, 0 to 1.
    pub dust: Vec<f32>,
}

impl OutdoorsFrame {
    pub(crate) fn of(world: &World, time: f64) -> Self {
        Self {
            sun: world.sun(time).into(),
            gravity: world.gravity(),
            has_air: world.air_density() > 1e-3,
            dust: world.surfaces().iter().map(|surface| surface.dust as f32).collect(),
        }
    }
}
