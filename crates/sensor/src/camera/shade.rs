//! The color along a ray: the surface, the sun and its shadows, lamps, mirror images and the air.

use std::array::from_fn;

use glam::{DVec3, Vec2, Vec3};
use skidpad_rays::LANES;

use super::lens::Lens;
use super::light::Lights;
use super::sky::Sky;
use super::surface::{Surface, noise, ramp};
use crate::scene::{Hit, Met, Rays, Stage, Tile};
use crate::{Class, Exposure};

/// Up to this far, depth is that of the world's own ground, and things cast shadows, m.
const EXACT: f64 = 200.0;
const SHADOWS: f64 = 300.0;
/// A shadow's caster and a mirrored thing are looked for this far, m.
const SHADOW_REACH: f32 = 150.0;
const MIRROR_REACH: f32 = 250.0;
/// Even clear air pales what is far away, 1/m.
const PALING: f32 = 1.0 / 7000.0;

#[derive(Clone, Copy)]
pub struct Sample {
    pub color: Vec3,
    pub depth: f32,
    pub class: Class,
    pub key: u32,
}

impl Sample {
    pub const EMPTY: Self = Self { color: Vec3::ZERO, depth: f32::INFINITY, class: Class::Sky, key: 0 };
}

pub struct Shader<'a> {
    pub stage: &'a Stage,
    pub lens: &'a Lens<'a>,
    pub sky: Sky,
    pub time: f64,
    pub signal_time: f64,
    lights: Lights,
    /// From one pixel to the next, to the right and down, at a depth of 1 m.
    pixel: [Vec3; 2],
    /// How far there is ground, m.
    reach: f32,
}

impl<'a> Shader<'a> {
    pub fn new(stage: &'a Stage, lens: &'a Lens, exposure: &Exposure, time: f64, reach: f64) -> Self {
        let sky = Sky::new(&stage.world, stage.world.weather_at(lens.pose.position), time);
        let lights = Lights::new(stage, &sky, exposure.outlines(), lens.pose.position, time);
        let pixel = [0, 1].map(|axis| (lens.axes.col(axis) / lens.camera.focal_length[axis]).as_vec3());
        Self { stage, lens, sky, time, signal_time: exposure.signal_time(time), lights, pixel, reach: reach as f32 }
    }

    /// From the camera.
    pub fn rays(&self, directions: [DVec3; LANES]) -> Rays {
        Rays {
            origins: [self.lens.pose.position; LANES],
            directions,
            times: [self.time; LANES],
            lengths: [self.reach; LANES],
        }
    }

    /// At these places in the image.
    pub fn samples(&self, pixels: [Vec2; LANES]) -> [Sample; LANES] {
        let rays = self.rays(from_fn(|lane| self.lens.direction(pixels[lane])));
        let (hits, mut samples) = (self.stage.cast(&rays, EXACT), [Sample::EMPTY; LANES]);
        let (mut surfaces, mut sunward) = ([Surface::default(); LANES], Rays { lengths: [-1.0; LANES], ..rays });
        let (mut mirrored, mut under) = (sunward, None::<&Tile>);
        sunward.directions = [self.sky.sun.as_dvec3(); LANES];
        for (lane, hit) in hits.iter().enumerate() {
            let Some(hit) = hit else { continue };
            let direction = rays.directions[lane];
            let depth = (hit.distance * direction.dot(self.lens.axes.z_axis)) as f32;
            let mut surface = self.surface(hit, direction.as_vec3(), depth);
            if matches!(hit.met, Met::Thing(..)) && surface.normal.dot(self.sky.sun) > 0.0 {
                // A hill that shades the ground shades what stands on it.
                under = under.filter(|tile| tile.holds(hit.point)).or_else(|| self.stage.tile(hit.point));
                surface.shadow = under.map_or(0.0, |tile| tile.shadow(&self.stage.world, hit.point));
            }
            (samples[lane].depth, samples[lane].class, samples[lane].key) = (depth, surface.class, surface.key);
            let off = hit.point + hit.normal * (0.01 + 1e-4 * hit.distance);
            if self.sky.overcast < 0.95 && hit.distance < SHADOWS && surface.normal.dot(self.sky.sun) > 0.0 {
                // Light gets through the outer leaves of a crown.
                let into = if surface.class == Class::Vegetation { 1.2 } else { 0.0 };
                (sunward.origins[lane], sunward.lengths[lane]) = (off + sunward.directions[lane] * into, SHADOW_REACH);
            }
            if surface.wetness > 0.05 {
                let at = hit.point.truncate() * 30.0;
                let rough = DVec3::new(noise(at).into(), noise(at.perp()).into(), 0.0)
                    * f64::from(0.035 * (1.0 - surface.wetness));
                let way = direction.reflect((surface.normal.as_dvec3() + rough).normalize());
                (mirrored.origins[lane], mirrored.directions[lane]) = (off, way.with_z(way.z.abs()));
                mirrored.lengths[lane] = MIRROR_REACH;
            }
            surfaces[lane] = surface;
        }
        let is_needed = |rays: &Rays| rays.lengths.iter().any(|&length| length > 0.0);
        let shadows = if is_needed(&sunward) { self.stage.blocks(&sunward, !self.sky.has_air) } else { [false; LANES] };
        let images = is_needed(&mirrored).then(|| self.stage.cast(&mirrored, 0.0));
        for (lane, sample) in samples.iter_mut().enumerate() {
            let direction = rays.directions[lane].as_vec3();
            let Some(hit) = &hits[lane] else {
                sample.color = self.above(rays.origins[lane], direction);
                continue;
            };
            let (surface, is_shaded) = (&surfaces[lane], shadows[lane]);
            let mut color = self.lit(hit, surface, direction, is_shaded);
            if let Some(images) = images.as_ref().filter(|_| mirrored.lengths[lane] > 0.0) {
                let way = mirrored.directions[lane].as_vec3();
                let seen = |image: &Hit| {
                    let surface = self.surface(image, way, 3.0 * (hit.distance + image.distance) as f32);
                    self.through_air(self.lit(image, &surface, way, false), hit.point, way, image.distance as f32)
                };
                let image = images[lane].as_ref().map_or_else(|| self.above(hit.point, way), seen);
                color = color.lerp(image, surface.wetness * (0.1 + 0.85 * grazing(direction, surface.normal)));
            }
            sample.key ^= u32::from(is_shaded) << 30;
            sample.color = self.through_air(color, rays.origins[lane], direction, hit.distance as f32);
        }
        samples
    }

    #[inline]
    fn surface(&self, hit: &Hit, direction: Vec3, depth: f32) -> Surface {
        let normal = hit.normal.as_vec3();
        let inverse = 1.0 / normal.dot(direction).min(-2e-3);
        let footprint = self.pixel.map(|side| (side - direction * (side.dot(normal) * inverse)) * depth);
        match hit.met {
            Met::Ground(tile) => self.land(hit, tile, footprint),
            Met::Thing(piece, coat, number) => {
                Surface { key: number | 1 << 31, ..self.thing(hit, piece, coat, footprint) }
            }
        }
    }

    #[inline]
    fn lit(&self, hit: &Hit, surface: &Surface, direction: Vec3, is_shaded: bool) -> Vec3 {
        let (sky, normal) = (&self.sky, surface.normal);
        let open_to_sun = if is_shaded { 0.0 } else { 1.0 - surface.shadow };
        // Level ground stays bright under a low sun.
        let facing = ramp(normal.dot(sky.sun), 0.0, 1.15 * sky.sun.z.clamp(0.3, 0.7));
        let from_camera = (hit.point - self.lens.pose.position).as_vec3();
        let (lamps, open) = self.lights.at(from_camera, normal, matches!(hit.met, Met::Ground(_)));
        // Walls get less of the sky, and more on the sun's side; that alone models them under clouds.
        let around = 0.94 + (0.06 + 0.05 * sky.overcast) * normal.z + 0.07 * normal.dot(sky.sun.with_z(0.0));
        let light = (sky.shade * around).lerp(sky.sunlit, open_to_sun * facing * (2.0 - facing) * (1.0 - sky.overcast));
        let mut color = surface.color * (light * open + lamps);
        if surface.gloss > 0.0 && surface.wetness == 0.0 {
            let way = direction.reflect(normal);
            let image = sky.plain(way).lerp(sky.shade * 0.45, ramp(way.z, 0.03, -0.05));
            let glint = ramp(way.dot(sky.sun), 0.96, 1.0) * open_to_sun * (1.0 - sky.overcast);
            color = color.lerp(image, surface.gloss * (0.12 + 0.45 * grazing(direction, normal)));
            color += sky.sunlit * (0.4 * surface.gloss * glint * glint);
        }
        color + surface.glow
    }

    fn above(&self, origin: DVec3, direction: Vec3) -> Vec3 {
        // Below the horizon, beyond the last of the ground, there is only haze. Fog is thinner overhead.
        let through = (120.0 / direction.z.max(1e-3)).min(if self.sky.overcast > 0.0 { 3000.0 } else { 200.0 });
        self.through_air(self.sky.color(direction), origin, direction, through)
    }

    /// The share of the light that comes through so much air.
    #[inline]
    pub fn clearness(&self, origin: DVec3, direction: Vec3, distance: f32) -> f32 {
        let midway = origin + (direction * (0.5 * distance).min(80.0)).as_dvec3();
        let thickness = 0.4 / self.sky.weather.visibility + 0.6 / self.stage.world.weather_at(midway).visibility;
        // The visibility leaves 5 %.
        if self.sky.has_air { libm::expf(-distance * (2.9957 * thickness as f32 + PALING)) } else { 1.0 }
    }

    #[inline]
    fn through_air(&self, color: Vec3, origin: DVec3, direction: Vec3, distance: f32) -> Vec3 {
        let clear = self.clearness(origin, direction, distance)
            * ramp(distance, self.reach, 0.7 * self.reach).max(f32::from(!self.sky.has_air));
        self.sky.haze(direction).lerp(color, clear)
    }
}

/// From 0 head on to 1 along the surface, much as Fresnel's reflection grows.
#[inline]
fn grazing(direction: Vec3, normal: Vec3) -> f32 {
    let slant = 1.0 - direction.dot(normal).abs();
    slant * slant * slant
}
