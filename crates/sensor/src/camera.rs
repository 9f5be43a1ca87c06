//! A camera that casts a ray for each pixel, at the scene that the LiDAR sees. Its shutter is global and instant.
//!
//! Colors are worked out directly in sRGB, as the page's landscape is, so that the two look alike.

mod facade;
mod film;
mod land;
mod lens;
mod light;
mod shade;
mod sky;
mod spec;
mod surface;

use std::array::from_fn;

use glam::{DVec2, Vec2, Vec3Swizzles};
use skidpad_rays::LANES;
use skidpad_spec::Random;
use skidpad_world::Body;

use crate::scene::Outlook;
use crate::{Exposure, Scene};
use film::Film;
use lens::Lens;
use shade::Shader;
pub use spec::CameraSpec;

/// How far it sees what moves, the details of things, paint on the ground, things, and the ground, m.
const MOVERS: f64 = 300.0;
const DETAILS: f64 = 130.0;
const PAINT: f64 = 500.0;
const THINGS: f64 = 800.0;
const GROUND: f64 = 6000.0;
/// What lies this near may cast a shadow into the picture, or show in a puddle, m.
const AROUND: f64 = 40.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    pub width: u32,
    pub height: u32,
    /// In pixels, to the right and down. The middle of the top left pixel is 0, 0.
    pub focal_length: [f64; 2],
    pub principal_point: [f64; 2],
    /// k1, k2, p1, p2 and k3, as OpenCV and ROS's `plumb_bob` have them.
    pub distortion: [f64; 5],
    /// The standard deviation in a middle gray by day, as a share of white.
    pub pixel_noise: f64,
    pub sees_self: bool,
}

/// Row by row from the top left.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Image {
    /// s.
    pub time: f64,
    pub width: u32,
    pub height: u32,
    /// sRGB, three bytes for each pixel.
    pub color: Vec<u8>,
    /// Along the optical axis, m; +∞ for the sky.
    pub depth: Vec<f32>,
    /// The numbers of `Class`.
    pub class: Vec<u8>,
}

impl Camera {
    /// How far it sees what moves, m.
    pub fn reach(&self) -> f64 {
        MOVERS
    }

    /// The intrinsic matrix K, row by row.
    pub fn matrix(&self) -> [f64; 9] {
        let ([fx, fy], [cx, cy]) = (self.focal_length, self.principal_point);
        [fx, 0.0, cx, 0.0, fy, cy, 0.0, 0.0, 1.0]
    }

    /// The last instant of an exposure. Without `noise`, the pixels have none.
    pub fn shoot(&self, scene: &mut Scene, exposure: &Exposure, noise: Option<Random>) -> Image {
        let mut film = Film::new(self.width as usize, self.height as usize);
        let Some((world, time)) = exposure.world().zip(exposure.end()) else { return film.develop(0.0, None) };
        let lens = Lens::new(self, exposure.pose(time));
        let (center, sector) = (lens.pose.position, lens.sector());
        // Nothing of the Moon's light is baked, so its hills must be there to cast their shadows.
        let around = if world.body() == Body::Moon { 10.0 * AROUND } else { AROUND };
        let counts = |middle: DVec2, radius: f64| {
            let offset = middle - center.xy();
            offset.length() < radius + around || sector.iter().all(|inward| inward.dot(offset) > -radius)
        };
        // Beyond twice the visibility, a quarter of a percent of the light is left. Depth and class see through fog.
        let sight = |most: f64| most.min((2.0 * world.weather().visibility).max(MOVERS));
        let (ground, things, paint, sees_self) = (sight(GROUND), sight(THINGS), sight(PAINT), self.sees_self);
        let outlook = Outlook { center, ground, things, details: DETAILS, paint, counts: &counts, sees_self };
        let stage = scene.stage(world, exposure, [time; 2], &outlook);
        let shader = Shader::new(&stage, &lens, exposure, time, ground);

        for (y, x) in (0..film.height).step_by(2).flat_map(|y| (0..film.width).step_by(4).map(move |x| (y, x))) {
            let pixels: [_; LANES] =
                from_fn(|lane| [(x + lane % 4).min(film.width - 1), (y + lane / 4).min(film.height - 1)]);
            let samples = shader.samples(pixels.map(|[x, y]| Vec2::new(x as f32, y as f32)));
            pixels.into_iter().zip(samples).for_each(|([x, y], sample)| film.samples[y * film.width + x] = sample);
        }
        film.smooth(&shader);
        film.add_glare(&shader);
        film.add_weather(&shader);
        // At night the gain is up.
        let sigma = self.pixel_noise as f32 * (1.0 + 3.0 * shader.sky.darkness);
        film.develop(time, noise.map(|noise| (noise, sigma)))
    }
}
