//! What the weather adds to the sounds of a ride.

use super::ramp;
use skidpad_sound::Params;
use skidpad_world::{Weather, WeatherKind};

/// Once `params` has the tires.
pub fn weather(params: &mut Params, weather: &Weather) {
    let (rolling, intensity) = (&mut params.tires.rolling, weather.intensity as f32);
    match weather.kind {
        WeatherKind::Rain => {
            params.rain = 0.2 + 0.8 * intensity;
            params.hiss = rolling.pavement * (0.6 + 0.4 * intensity) * ramp(params.tires.speed.into(), 0.5, 25.0);
        }
        WeatherKind::Snow => {
            let covered = [&mut rolling.pavement, &mut rolling.gravel, &mut rolling.soft].map(std::mem::take);
            rolling.snow += covered.iter().sum::<f32>();
        }
        WeatherKind::Clear | WeatherKind::Ice | WeatherKind::Fog => {}
    }
}
