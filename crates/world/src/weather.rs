//! The time of day and the weather, and what they do to light, sight and grip. The figures are estimates.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, FloatExt, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::noise::smooth;
use crate::sky::Sun;
use crate::{Grain, Season, Surface, World};

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum WeatherKind {
    #[default]
    Clear,
    Rain,
    Snow,
    Ice,
    Fog,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Weather {
    pub kind: WeatherKind,
    /// 0 to 1, from a drizzle to a downpour.
    pub intensity: f64,
    /// The meteorological optical range, m: over this distance the air lets 5 % of the light through.
    pub visibility: f64,
    /// Solar time, s after midnight. Without one it is day, and the sun stands where the world's file says.
    pub time: Option<f64>,
    /// The unit vector toward the sun at that time. It may be below the horizon.
    pub sun: Option<[f64; 3]>,
}

/// A patch of thicker air.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bank {
    pub center: DVec2,
    pub radius: f64,
    pub visibility: f64,
}

/// All that a world keeps of its `[weather]`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Climate {
    pub weather: Weather,
    pub banks: Vec<Bank>,
    /// The surfaces in fair weather; empty if it is fair.
    pub dry: Vec<Surface>,
    /// The world was loaded with a `[weather]` table.
    pub is_given: bool,
}

/// The grip of packed snow and of ice, as a share of dry asphalt's: those of the built-in surfaces.
const ON_SNOW: f64 = 0.32;
const ON_ICE: f64 = 0.13;
/// Under less daylight than this it is dark, lx; and with less sight than this, m, lights go on by day.
const DUSK: f64 = 1000.0;
const MURKY: f64 = 1000.0;
/// rad.
const LATITUDE: f64 = 48f64.to_radians();
const DECLINATION: f64 = 15f64.to_radians();
/// Illuminance on level ground under a clear sky, lx, by the sun's elevation, deg. The least is a full moon's.
const DAYLIGHT: [(f64, f64); 7] =
    [(-12.0, 0.2), (-6.0, 3.4), (0.0, 600.0), (5.0, 5e3), (10.0, 12e3), (30.0, 50e3), (90.0, 120e3)];

impl Default for Weather {
    fn default() -> Self {
        Self { kind: WeatherKind::Clear, intensity: 0.5, visibility: Self::CLEAR, time: None, sun: None }
    }
}

impl WeatherKind {
    pub const ALL: [Self; 5] = [Self::Clear, Self::Rain, Self::Snow, Self::Ice, Self::Fog];

    /// What it leaves at an intensity, m.
    pub(crate) fn visibility(self, intensity: f64) -> f64 {
        let usual = match self {
            Self::Clear => return Weather::CLEAR,
            Self::Rain => 1500.0,
            Self::Snow => 500.0,
            Self::Ice => 5000.0,
            Self::Fog => 120.0,
        };
        usual * libm::pow(3.0, 1.0 - 2.0 * intensity)
    }
}

impl Weather {
    /// The visibility of a clear day, m.
    pub const CLEAR: f64 = 50_000.0;

    /// What is left of dry asphalt's grip. The world's surfaces have it in their friction already.
    pub fn grip(&self) -> f64 {
        match self.kind {
            WeatherKind::Clear => 1.0,
            WeatherKind::Rain => f64::lerp(0.8, 0.6, self.intensity),
            WeatherKind::Snow => ON_SNOW,
            WeatherKind::Ice => ON_ICE,
            WeatherKind::Fog => 0.9,
        }
    }

    /// The share of light that the air takes in each meter, 1/m.
    pub fn extinction(&self) -> f64 {
        -libm::log(0.05) / self.visibility
    }

    /// How much of the sky is hidden, 0 to 1. Thick air hides it too.
    pub fn overcast(&self) -> f64 {
        match self.kind {
            WeatherKind::Clear => smooth(libm::log10(3000.0 / self.visibility)),
            WeatherKind::Ice => 0.7,
            _ => 1.0,
        }
    }

    /// On level ground, from the sun, the moon and the sky, lx.
    pub fn daylight(&self) -> f64 {
        let elevation = self.sun.map_or(30.0, |sun| libm::asin(sun[2].clamp(-1.0, 1.0)).to_degrees());
        let next = DAYLIGHT.partition_point(|it| it.0 < elevation).clamp(1, DAYLIGHT.len() - 1);
        let ((from, least), (to, most)) = (DAYLIGHT[next - 1], DAYLIGHT[next]);
        let share = ((elevation - from) / (to - from)).max(0.0);
        least * libm::pow(most / least, share) * f64::lerp(1.0, 0.2, self.overcast())
    }

    /// As the eye has it: 0 by day and 1 at night.
    pub fn darkness(&self) -> f64 {
        smooth(libm::log10(5.0 * DUSK / self.daylight()) / 4.0)
    }

    pub fn is_dark(&self) -> bool {
        self.sun.is_some() && self.daylight() < DUSK
    }

    /// Whether a careful driver, or a light switch on `auto`, has the headlights on.
    pub fn needs_lights(&self) -> bool {
        matches!(self.kind, WeatherKind::Rain | WeatherKind::Snow) || self.visibility < MURKY || self.is_dark()
    }

    /// With the sun where it stands at a solar time, s after midnight, at 48° north in May or in February.
    pub(crate) fn at_time(self, time: f64, season: Season) -> Self {
        let (sin_lat, cos_lat) = libm::sincos(LATITUDE);
        let (sin_dec, cos_dec) = libm::sincos(if season == Season::Winter { -DECLINATION } else { DECLINATION });
        let (sin_hour, cos_hour) = libm::sincos(TAU * (time / 86_400.0 - 0.5));
        let north = cos_lat * sin_dec - sin_lat * cos_dec * cos_hour;
        let sun = [-cos_dec * sin_hour, north, sin_lat * sin_dec + cos_lat * cos_dec * cos_hour];
        Self { time: Some(time), sun: Some(sun), ..self }
    }

    /// What casts the shadows: the sun until dusk has faded, and then a full moon across from it.
    pub(crate) fn key_light(&self) -> Option<Sun> {
        let sun = DVec3::from(self.sun?);
        let elevation = libm::asin(sun.z.clamp(-1.0, 1.0)).to_degrees();
        let (toward, elevation) =
            if elevation > -5.0 { (sun.xy(), elevation.max(8.0)) } else { (-sun.xy(), 12.0 - 0.5 * elevation) };
        Some(Sun { heading: libm::atan2(toward.y, toward.x), elevation: elevation.to_radians(), rate: 0.0 })
    }

    /// The unit vector toward that; none without a time of day.
    pub fn toward_light(&self) -> Option<DVec3> {
        self.key_light().map(|light| light.toward(0.0))
    }

    /// A surface that is wet, snow or ice already changes no further, and no weather gives grip.
    pub(crate) fn weathered(&self, dry: &Surface) -> Surface {
        let wet = 1.0 - self.grip();
        let friction = match (self.kind, dry.grain) {
            (WeatherKind::Ice, Grain::Hard) => dry.friction.min(ON_ICE),
            (WeatherKind::Ice | WeatherKind::Snow, _) => dry.friction.min(ON_SNOW),
            (_, Grain::Hard) if dry.gloss == 0.0 => dry.friction * (1.0 - wet),
            (_, Grain::Loose) => dry.friction * (1.0 - 0.5 * wet),
            (_, Grain::Plants) => dry.friction * (1.0 - 1.3 * wet),
            _ => dry.friction,
        };
        let is_even = dry.friction_across == dry.friction;
        let friction_across = if is_even { friction } else { dry.friction_across * friction / dry.friction };
        let dust = if self.kind == WeatherKind::Clear || dry.grain == Grain::Snow { dry.dust } else { 0.0 };
        Surface { friction, friction_across, dust, ..dry.clone() }
    }
}

impl World {
    /// Outside its fog banks.
    #[inline]
    pub fn weather(&self) -> Weather {
        self.climate.weather
    }

    /// A bank is at its thickest out to half of its radius, and thins to nothing at the whole.
    pub fn weather_at(&self, p: DVec3) -> Weather {
        let weather = self.weather();
        let within = |bank: &Bank| {
            let share = smooth(2.0 - 2.0 * bank.center.distance(p.xy()) / bank.radius);
            weather.visibility * libm::pow(bank.visibility / weather.visibility, share)
        };
        Weather { visibility: self.climate.banks.iter().map(within).fold(weather.visibility, f64::min), ..weather }
    }

    /// Whether it was loaded with a `[weather]` table. No change during a run alters this.
    pub fn has_weather(&self) -> bool {
        self.climate.is_given
    }

    /// As its file has them, before the weather.
    pub fn dry_surfaces(&self) -> &[Surface] {
        if self.climate.dry.is_empty() { &self.surfaces } else { &self.climate.dry }
    }

    /// From now on its tiles are shaded for a light in this direction.
    pub fn shade_for(&mut self, toward: DVec3) {
        let elevation = libm::atan2(toward.z, toward.xy().length()).clamp(0.08, 1.5);
        self.sun = Sun { heading: libm::atan2(toward.y, toward.x), elevation, rate: 0.0 };
        self.props.light = Default::default();
    }
}
