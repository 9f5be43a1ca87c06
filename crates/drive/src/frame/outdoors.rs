//! What the picture needs of the world and that may change during a run.

use serde::Serialize;
use skidpad_world::{Weather, WeatherKind, World};
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, TS)]
pub struct OutdoorsFrame {
    /// Unit vector toward what casts the shadows: the sun, or at night the moon.
    pub sun: [f64; 3],
    /// m/s², downward.
    pub gravity: f64,
    /// There is enough of it to hold up dust and to be heard.
    pub has_air: bool,
    /// For each surface, how much dust a wheel raises, 0 to 1.
    pub dust: Vec<f32>,
    /// Where the ridden vehicle is. The four below follow from it, as `Weather` has them.
    pub weather: Weather,
    pub darkness: f64,
    pub overcast: f64,
    pub extinction: f64,
    pub needs_lights: bool,
}

impl OutdoorsFrame {
    pub fn of(world: &World, time: f64, weather: Weather) -> Self {
        Self {
            sun: weather.toward_light().unwrap_or_else(|| world.sun(time)).into(),
            gravity: world.gravity(),
            has_air: world.air_density() > 1e-3,
            dust: world.surfaces().iter().map(|surface| surface.dust as f32).collect(),
            weather,
            darkness: weather.darkness(),
            overcast: weather.overcast(),
            extinction: weather.extinction(),
            needs_lights: weather.needs_lights(),
        }
    }
}

/// As a recording's `Detail::weather`.
pub(crate) fn pack_weather(weather: &Weather) -> Vec<f32> {
    let numbers = [f64::from(weather.kind as u8), weather.intensity, weather.visibility].into_iter();
    let numbers = numbers.chain(weather.time).chain(weather.sun.into_iter().flatten());
    numbers.filter(|_| *weather != Weather::default()).map(|number| number as f32).collect()
}

pub(crate) fn unpack_weather(numbers: &[f32]) -> Weather {
    let numbers = Vec::from_iter(numbers.iter().map(|&number| f64::from(number)));
    let &[kind, intensity, visibility, ref clock @ ..] = numbers.as_slice() else { return Weather::default() };
    Weather {
        kind: WeatherKind::ALL.get(kind as usize).copied().unwrap_or_default(),
        intensity: intensity.clamp(0.0, 1.0),
        visibility: visibility.max(1.0),
        time: clock.first().copied(),
        sun: clock.get(1..4).and_then(|sun| glam::DVec3::from_slice(sun).try_normalize()).map(Into::into),
    }
}
