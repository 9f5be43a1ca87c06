//! What comes back along a beam: how strong it is, what the air takes, and the errors. The figures are estimates.

use glam::{DVec3, Vec2, Vec3};
use skidpad_spec::Random;
use skidpad_world::{Weather, WeatherKind, World};

use super::Lidar;
use crate::Class;
use crate::scene::{Hit, Met, Pattern, Stage, class_of, of_bytes};

/// The reflectance for which a range is rated.
const BRIGHT: f64 = 0.8;
/// Water throws a beam away, unless that is within 25° of its normal.
const WATER_RETURNS: f64 = 0.9;
/// Drops, flakes and fog give false returns up to this far beyond the least range, m.
const CLUTTER: f64 = 9.0;

pub struct Echo<'a> {
    lidar: &'a Lidar,
    world: &'a World,
    noise: Option<Random>,
    /// Where the sensor is, m.
    visibility: f64,
    /// The share of beams that a drop, a flake or a wisp of fog stops.
    clutter: f64,
    /// What rain leaves of a return from the ground.
    wetness: f64,
}

impl<'a> Echo<'a> {
    pub fn new(lidar: &'a Lidar, world: &'a World, noise: Option<Random>) -> Self {
        Self { lidar, world, noise, visibility: Weather::CLEAR, clutter: 0.0, wetness: 1.0 }
    }

    pub fn look_from(&mut self, position: DVec3) {
        let Weather { kind, intensity, visibility, .. } = self.world.weather_at(position);
        (self.clutter, self.wetness) = match kind {
            WeatherKind::Rain => (0.01 * intensity, 0.7 - 0.3 * intensity),
            WeatherKind::Snow => (0.05 * intensity, 1.0),
            _ => (if visibility < 1000.0 { 0.5 / visibility } else { 0.0 }, 1.0),
        };
        self.visibility = visibility;
    }

    /// The range, the intensity and the class.
    #[inline]
    pub fn of(&mut self, stage: &Stage, hit: &Option<Hit>, direction: DVec3) -> Option<(f64, f32, Class)> {
        let Lidar { range: [least, most], sensitivity, range_noise: [strong, weak], dropout, .. } = *self.lidar;
        if let Some(noise) = self.noise.as_mut().filter(|_| self.clutter > 0.0)
            && noise.unit() < self.clutter
        {
            let range = least + CLUTTER * noise.unit() * noise.unit();
            if range < hit.map_or(most, |hit| hit.distance) {
                return Some((range, noise.between(0.0, 0.05) as f32, Class::Weather));
            }
        }
        let hit = hit.as_ref().filter(|hit| hit.distance <= most)?;
        let (range, facing) = (hit.distance, -hit.normal.dot(direction));
        let (class, reflectance) = self.reflectance(stage, hit, facing);
        let air = self.transmission(hit);
        // Power against the threshold: P = (ρ / ρ₀) · exp(−2σR) · (R₀ / R)².
        let bright = air * sensitivity * sensitivity / (range * range);
        if bright < 1.0 || (class == Class::Water && facing < WATER_RETURNS) {
            return None;
        }
        let Some(noise) = &mut self.noise else { return Some((range, (reflectance * air) as f32, class)) };
        let power = bright * reflectance / BRIGHT;
        // Speckle blurs the threshold.
        if noise.unit() < dropout || (power < 1.5 && power < noise.between(0.5, 1.5)) {
            return None;
        }
        let error = (strong + (weak - strong) / power.max(1.0)) * noise.normal();
        let intensity = (reflectance * air * noise.between(0.95, 1.05)).min(1.0);
        (range + error <= most).then_some((range + error, intensity as f32, class))
    }

    /// There and back, against clear air. Near infrared is taken to fade as light does.
    #[inline]
    fn transmission(&self, hit: &Hit) -> f64 {
        let there = self.world.weather_at(hit.point).visibility;
        if there.min(self.visibility) >= Weather::CLEAR {
            return 1.0;
        }
        let extinction = |visibility: f64| Weather { visibility, ..Weather::default() }.extinction();
        let beyond_clear = extinction(2.0 / (1.0 / there + 1.0 / self.visibility)) - extinction(Weather::CLEAR);
        libm::exp(-2.0 * beyond_clear.max(0.0) * hit.distance)
    }

    /// It follows the color's brightness, and falls to 30 % at a grazing angle. Signs and road paint throw light back.
    #[inline]
    fn reflectance(&self, stage: &Stage, hit: &Hit, facing: f64) -> (Class, f64) {
        let of = |color: Vec3| {
            let brightness = f64::from(color.dot(Vec3::new(0.5, 0.35, 0.15)));
            (0.1 + 0.75 * brightness * brightness) * (0.3 + 0.7 * facing)
        };
        match hit.met {
            Met::Thing(_, coat, _) if matches!(coat.pattern, Pattern::Board(_)) => (coat.class, 1.0),
            Met::Thing(_, coat, _) => (coat.class, of(coat.color)),
            Met::Ground(tile) => {
                let painted = stage.painted(hit, [Vec2::ZERO; 2], 0.0);
                let surface = || tile.map_or_else(Default::default, |tile| tile.surface(self.world, hit.point));
                let class = painted.class().unwrap_or_else(|| class_of(surface()));
                let paving = painted.paving.and_then(|paving| paving.0.color(self.world));
                let color = paving.unwrap_or_else(|| of_bytes(self.world.surface(surface()).color));
                (class, self.wetness * if class == Class::Marking { 0.6 } else { of(color) })
            }
        }
    }
}
