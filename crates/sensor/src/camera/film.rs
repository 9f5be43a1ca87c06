//! What is done to the picture as a whole: smooth edges, the glare of lamps, falling rain and snow, and noise.

use std::array::from_fn;

use glam::{DVec3, Vec2, Vec3};
use skidpad_rays::LANES;
use skidpad_spec::Random;
use skidpad_world::WeatherKind;

use super::Image;
use super::shade::{Sample, Shader};
use super::surface::ramp;
use crate::scene::{Lamp, Met, Pattern, segment};

/// A pixel on an edge is also sampled at these places.
const AROUND: [Vec2; 4] = [Vec2::new(0.14, 0.4), Vec2::new(0.4, -0.14), Vec2::new(-0.14, -0.4), Vec2::new(-0.4, 0.14)];
/// An edge matters from this sum of the three differences in color.
const CONTRAST: f32 = 0.2;
/// Rain and snow fill a cube of this side about the camera, m.
const FALL: f64 = 16.0;

pub struct Film {
    pub width: usize,
    pub height: usize,
    pub samples: Vec<Sample>,
}

impl Film {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, samples: vec![Sample::EMPTY; width * height] }
    }

    /// Only colors are averaged. Depth and class stay those of the pixel's middle.
    pub fn smooth(&mut self, shader: &Shader) {
        let mut is_edge = vec![false; self.samples.len()];
        for (y, x) in (0..self.height).flat_map(|y| (0..self.width).map(move |x| (y, x))) {
            let index = y * self.width + x;
            for next in [index + usize::from(x + 1 < self.width), index + self.width * usize::from(y + 1 < self.height)]
            {
                let (a, b) = (&self.samples[index], &self.samples[next]);
                if a.key != b.key && (a.color - b.color).abs().element_sum() > CONTRAST {
                    (is_edge[index], is_edge[next]) = (true, true);
                }
            }
        }
        // By blocks, so that the two pixels of a packet are neighbors.
        let mut edges =
            Vec::from_iter((0..is_edge.len()).filter(|&it| is_edge[it]).map(|it| [it % self.width, it / self.width]));
        edges.sort_by_key(|&[x, y]| (y / 4, x / 4));
        for pair in edges.chunks(LANES / AROUND.len()) {
            let place = |lane: usize| Vec2::from(pair[(lane / AROUND.len()).min(pair.len() - 1)].map(|it| it as f32));
            let samples = shader.samples(from_fn(|lane| place(lane) + AROUND[lane % AROUND.len()]));
            for (&[x, y], more) in pair.iter().zip(samples.chunks(AROUND.len())) {
                let color = &mut self.samples[y * self.width + x].color;
                *color = more.iter().fold(color.min(Vec3::ONE), |sum, it| sum + it.color.min(Vec3::ONE)) / 5.0;
            }
        }
    }

    /// Visits the pixels within `radius` of a line, with their distance from it.
    fn stroke(&mut self, [from, to]: [Vec2; 2], radius: f32, mut visit: impl FnMut(&mut Sample, f32)) {
        let (min, max) = (from.min(to) - radius + 1.0, from.max(to) + radius + 1.0);
        for y in min.y as usize..(max.y as usize).min(self.height) {
            for x in min.x as usize..(max.x as usize).min(self.width) {
                let distance = segment(Vec2::new(x as f32, y as f32), from, to);
                if distance < radius {
                    visit(&mut self.samples[y * self.width + x], distance);
                }
            }
        }
    }

    /// A lit lamp that can be seen has a halo, so that it shows even when it is smaller than a pixel.
    pub fn add_glare(&mut self, shader: &Shader) {
        let (camera, focal_length) = (shader.lens.pose.position, shader.lens.camera.focal_length[0] as f32);
        let lamps =
            shader.stage.pieces.iter().flat_map(|piece| piece.model.lamps.iter().map(move |lamp| (piece, lamp)));
        for (piece, &(at, coat)) in lamps {
            let (coat, point) = (&piece.model.coats[coat as usize], piece.pose(shader.time).point(at));
            let Pattern::Lamp(lamp) = &coat.pattern else { continue };
            let brightness = shader.brightness(lamp, piece, at.y + piece.model.center.y);
            let Some(pixel) = shader.lens.pixel(point).filter(|_| brightness > 0.0) else { continue };
            let (direction, distance) = (point - camera).normalize_and_length();
            let Some(hit) = shader.stage.cast(&shader.rays([direction; LANES]), 0.0)[0] else { continue };
            let is_it = matches!(hit.met, Met::Thing(_, seen, _) if std::ptr::eq(seen, coat));
            // From the side and from afar, a street lamp's housing hides its middle but not its light.
            if !(is_it || matches!(lamp, Lamp::Street) && hit.distance > distance - 1.0) {
                continue;
            }
            let size = if matches!(lamp, Lamp::Street | Lamp::Head) { 2.0 } else { 1.0 };
            let radius = (focal_length * size * (0.22 + 0.4 * shader.sky.darkness) / distance as f32 + 1.5 * size)
                .min(0.15 * focal_length);
            let strength = brightness
                * shader.clearness(camera, direction.as_vec3(), 0.5 * distance as f32)
                * (0.6 + 0.5 * shader.sky.darkness);
            let color = coat.color / coat.color.max_element().max(0.1);
            self.stroke([pixel; 2], radius, |sample, distance| {
                let near = 1.0 - distance / radius;
                sample.color = sample.color.lerp(color * 1.1, (strength * near * near * near.max(0.4)).min(1.0));
            });
        }
    }

    /// Each drop has a place in the world, so that a moving camera passes it.
    pub fn add_weather(&mut self, shader: &Shader) {
        let (weather, lens) = (shader.sky.weather, shader.lens);
        // How many at the most, their velocity, m/s, how long a streak takes, s, their radius, m, and their cover.
        let (count, velocity, streak, radius, cover) = match weather.kind {
            WeatherKind::Rain => (22_000.0, DVec3::new(1.0, 0.4, -8.0), 0.025, 0.002, 0.4),
            WeatherKind::Snow => (30_000.0, DVec3::new(0.5, 0.2, -1.1), 0.008, 0.009, 0.9),
            _ => return,
        };
        let (mut random, color) = (Random(1), (shader.sky.sunlit * 1.05 + 0.2 * shader.sky.darkness).min(Vec3::ONE));
        for _ in 0..(count * (0.15 + 0.85 * weather.intensity)) as u32 {
            let start = DVec3::new(random.unit(), random.unit(), random.unit()) * FALL;
            let moved = start + velocity * shader.time * random.between(0.8, 1.2) - lens.pose.position;
            let offset = moved.rem_euclid(DVec3::splat(FALL)) - 0.5 * FALL;
            let (depth, point) = (offset.dot(lens.axes.z_axis) as f32, lens.pose.position + offset);
            let (Some(from), Some(to)) = (lens.pixel(point), lens.pixel(point + velocity * streak)) else { continue };
            let wide = radius * lens.camera.focal_length[0] as f32 / depth.max(0.7);
            let cover = cover * (1.5 * wide).min(1.0) * ramp(depth, 0.5, 1.0) * ramp(offset.length() as f32, 8.0, 6.0);
            self.stroke([from, to], wide + 0.8, |sample, distance| {
                if sample.depth > depth {
                    sample.color = sample.color.lerp(color, cover * ramp(distance, wide + 0.8, 0.4 * wide));
                }
            });
        }
    }

    /// The noise is given for a middle gray. A fifth of its variance is the same everywhere, and the rest grows with light.
    pub fn develop(self, time: f64, mut noise: Option<(Random, f32)>) -> Image {
        let mut color = Vec::with_capacity(3 * self.samples.len());
        for value in self.samples.iter().flat_map(|sample| sample.color.to_array()) {
            let error = noise.as_mut().map_or(0.0, |(random, sigma)| {
                // The sum of four even draws is near enough to a Gaussian, and far quicker.
                let bits = random.next_u64();
                let sum = (bits & 0xffff) + (bits >> 16 & 0xffff) + (bits >> 32 & 0xffff) + (bits >> 48);
                (sum as u32 as f32 / 65535.0 - 2.0) * *sigma * (3.0 * (0.2 + 1.6 * value.clamp(0.0, 1.0))).sqrt()
            });
            color.push((255.0 * (value + error) + 0.5) as u8);
        }
        let depth = self.samples.iter().map(|sample| sample.depth).collect();
        let class = self.samples.iter().map(|sample| sample.class as u8).collect();
        Image { time, width: self.width as u32, height: self.height as u32, color, depth, class }
    }
}
