//! Reads `[weather]`, and lets it work on the sun and the surfaces.

use skidpad_spec::Result;

use super::Builder;
use crate::weather::Bank;
use crate::{Body, Weather, WeatherKind};

/// m.
const VISIBILITIES: [f64; 2] = [5.0, 1e6];

impl Builder<'_> {
    /// After the sun and the surfaces.
    pub(super) fn set_weather(&mut self) -> Result<()> {
        let Some(spec) = &self.spec.weather else { return Ok(()) };
        let (key, world) = (self.root.child("weather"), &mut self.world);
        let intensity = key.within("intensity", spec.intensity.unwrap_or(0.5), [0.0, 1.0], "")?;
        let visibility = spec.visibility.unwrap_or(spec.kind.visibility(intensity));
        let visibility = key.length("visibility", visibility, VISIBILITIES)?;
        let mut weather = Weather { kind: spec.kind, intensity, visibility, ..Weather::default() };
        if let Some(value) = key.document.get("weather.time") {
            let text = value.as_str().map(str::to_owned).or_else(|| Some(value.as_datetime()?.to_string()));
            let remedy = "write a time of day from \"00:00\" to \"24:00\", such as \"21:30\"";
            let time = text.and_then(|text| seconds(&text)).ok_or_else(|| key.error("time", remedy))?;
            weather = weather.at_time(time, self.spec.season);
        }
        for (key, bank) in key.list("bank", &spec.bank, 100)? {
            world.climate.banks.push(Bank {
                center: key.point("at", bank.at)?,
                radius: key.length("radius", bank.radius, [1.0, 100_000.0])?,
                visibility: key.length("visibility", bank.visibility, VISIBILITIES)?,
            });
        }
        if world.body == Body::Moon && (weather != Weather::default() || !spec.bank.is_empty()) {
            return Err(key.error("", "the Moon has no weather; for its light, set `sun.elevation`"));
        }
        world.sun = weather.key_light().unwrap_or(world.sun);
        (world.climate.weather, world.climate.is_given) = (weather, true);
        if weather.kind != WeatherKind::Clear {
            let weathered = world.surfaces.iter().map(|dry| weather.weathered(dry)).collect();
            world.climate.dry = std::mem::replace(&mut world.surfaces, weathered);
        }
        Ok(())
    }
}

/// After midnight, from `21:30` or `21:30:15`.
fn seconds(text: &str) -> Option<f64> {
    let parts: Vec<u8> = text.trim().split(':').map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let time: f64 = parts.iter().zip([3600.0, 60.0, 1.0]).map(|(&count, unit)| f64::from(count) * unit).sum();
    let is_time = (2..=3).contains(&parts.len()) && parts[1..].iter().all(|&count| count < 60) && time <= 86_400.0;
    is_time.then_some(time % 86_400.0)
}
