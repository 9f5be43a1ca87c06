//! How the ground looks at a point: its own color, paving, paint, and the weather on it.

use glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};
use skidpad_world::{Grain, WeatherKind};

use super::shade::Shader;
use super::surface::{SNOW, Surface, mottle, ramp};
use crate::scene::{Hit, Paint, Tile, chance, class_of, rgb, stripes};

/// From here on the ground gets a coarser texture, m.
const FAR: f64 = 150.0;

impl Shader<'_> {
    /// `footprint` is a pixel's two sides on it, m.
    #[inline]
    pub fn land(&self, hit: &Hit, tile: Option<&Tile>, footprint: [Vec3; 2]) -> Surface {
        let (world, at, normal) = (&*self.stage.world, hit.point.xy(), hit.normal.as_vec3());
        let painted = self.stage.painted(hit, footprint.map(|side| side.xy()), 0.004 * hit.distance as f32);
        let [own, mut grain] =
            tile.map_or([rgb(0xb9b6ae).extend(1.0), glam::Vec4::Z], |tile| tile.paint(world, hit.point));
        // Between the footprint's two sides, so that a slanted view keeps some detail.
        let blur = (footprint[0].length_squared() * footprint[1].length_squared()).sqrt().sqrt();
        let (mut color, mut gloss, mut key, mut tracks) = (own.truncate(), 0.0, 1, 0.0);
        if let Some(((paint, place, soft), paving)) = painted.paving.and_then(|it| Some((it, it.0.color(world)?))) {
            let joints = |size: Vec2, depth: f32| {
                let row = (place.y / size.y) as i32;
                let across = place.x + 0.5 * size.x * (row & 1) as f32;
                let gap = stripes(across, soft.x, 0.015, size.x).max(stripes(place.y, soft.y, 0.015, size.y));
                1.0 - depth * gap
                    + 0.07 * (chance((across / size.x) as u32, row as u32) - 0.5) * ramp(blur, size.y, 0.0)
            };
            let (number, kind, shade) = match paint {
                Paint::Lane => {
                    tracks = ramp(((place.x - 0.5).abs() - 0.22).abs(), 0.17, 0.02);
                    (2, Grain::Hard, 1.0 - 0.05 * tracks)
                }
                Paint::Biking => (3, Grain::Hard, 1.0),
                Paint::Parking => (4, Grain::Hard, joints(Vec2::new(0.3, 0.2), 0.3)),
                Paint::Sidewalk => (5, Grain::Hard, joints(Vec2::new(0.8, 0.6), 0.25)),
                Paint::Curb => (6, Grain::Hard, 1.0 - 0.3 * stripes(place.y, soft.y, 0.02, 1.0)),
                Paint::Verge => (7, Grain::Plants, 1.0),
                Paint::Surface(id) => {
                    gloss = world.surface(*id).gloss as f32;
                    (8 + u32::from(id.0), world.surface(*id).grain, 1.0)
                }
                _ => (2, Grain::Hard, 1.0),
            };
            (color, key, grain) =
                (paving * shade * (1.0 + 0.03 * mottle(at, 2.3, blur)), number, glam::Vec4::AXES[kind as usize]);
            if self.stage.is_winter && kind == Grain::Plants {
                color = SNOW;
            }
        }
        let (fine, middle) = (mottle(at, 0.035, blur), if grain.z < 0.9 { mottle(at.yx(), 0.22, blur) } else { 0.0 });
        color *= 1.0
            + fine * grain.dot([0.13, 0.1, 0.06, 0.015].into())
            + middle * grain.dot([0.08, 0.05, 0.03, 0.02].into());
        if hit.distance > FAR {
            // The map of colors is coarse out there.
            let rugged = 0.04 + 0.1 * grain.z + 0.03 * grain.x;
            color *= 1.0
                + rugged
                    * ramp(hit.distance as f32, FAR as f32, 600.0)
                    * (mottle(at, 45.0, blur) + mottle(at.yx(), 13.0, 0.6 * blur));
        }
        color = color * (1.0 - painted.cover) + painted.mark * (0.96 + 0.04 * fine);

        let (intensity, mut wetness) = (self.sky.weather.intensity as f32, 0.6 * gloss);
        match self.sky.weather.kind {
            WeatherKind::Rain => {
                let puddles = ramp(mottle(at, 2.9, 0.3 * blur) + 0.3 * tracks, 0.3, 0.6) * intensity;
                wetness = grain.z * (0.4 + 0.2 * intensity + 0.35 * puddles);
                color *= 0.85 - 0.3 * wetness;
            }
            WeatherKind::Ice => wetness = wetness.max(0.4 * grain.z),
            WeatherKind::Snow => {
                let lying = if key == 2 { 0.45 + 0.4 * intensity - 0.35 * tracks } else { 0.7 + 0.3 * intensity };
                color = color.lerp(
                    SNOW,
                    (lying + 0.12 * mottle(at, 0.8, blur) + 0.05 * fine).min(1.0) * ramp(normal.z, 0.5, 0.8),
                );
            }
            _ => {}
        }
        let class = painted
            .class()
            .unwrap_or_else(|| class_of(tile.map_or_else(Default::default, |it| it.surface(world, hit.point))));
        // The Moon has no plants or paving to give it a texture, but has dust that is full of small pits.
        let bumps = if self.sky.has_air { Vec2::ZERO } else { Vec2::new(middle + fine, mottle(at, 0.5, blur)) * 0.1 };
        let normal = if self.sky.has_air { normal } else { (normal + bumps.extend(0.0)).normalize() };
        Surface {
            color,
            normal,
            gloss: 0.0,
            wetness,
            glow: Vec3::ZERO,
            shadow: 1.0 - own.w,
            class,
            key: key + 512 * u32::from(normal.z < 0.3),
        }
    }
}
