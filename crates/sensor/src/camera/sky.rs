//! The light of each hour and weather, and the sky. The colors follow the page's.

use glam::{DVec2, Vec2Swizzles, Vec3, Vec3Swizzles};
use skidpad_world::{Body, Weather, WeatherKind, World};

use super::surface::{noise, ramp};
use crate::scene::{chance, rgb};

/// What a color is multiplied by in the shade and in the sun, where c8 is 1, and then by both. The sky overhead, halfway
/// down, and at the horizon away from the sun and under it.
type Palette = [Vec3; 7];
/// By the sun's elevation, deg.
type Hours = [(f32, [u32; 7])];
const CLEAR: &Hours = &[
    (-15.0, [0x909aa4, 0xd4d4d4, 0x2b375c, 0x040716, 0x0a1228, 0x151e36, 0x151e36]),
    (-5.0, [0xb2b2b8, 0xb2b2b8, 0x5e618e, 0x152456, 0x36437a, 0x55527e, 0xdc7448]),
    (0.0, [0x8684a8, 0xe6a88a, 0xbcaab8, 0x334d96, 0x8484b0, 0xc8a0aa, 0xff9a4c]),
    (7.0, [0x6a7296, 0xf6c896, 0xf6eee8, 0x4272c0, 0x90acd4, 0xe6d4cc, 0xffcc84]),
    (25.0, [0x78839c, 0xe4d6bc, 0xffffff, 0x4585d1, 0x80bae8, 0xd6e3eb, 0xffe8c2]),
];
const OVERCAST: &Hours = &[
    (-12.0, [0xbcbcbc, 0xbcbcbc, 0x2d3858, 0x0a0f1e, 0x11182c, 0x1a2340, 0x1a2340]),
    (0.0, [0xbcbcbc, 0xbcbcbc, 0x8a92ac, 0x4a546e, 0x606a84, 0x767f94, 0x8e8794]),
    (14.0, [0xbcbcbc, 0xbcbcbc, 0xe2e8f2, 0x8793a4, 0xa2adba, 0xbcc4cc, 0xc6cacd]),
];
const MOON: [u32; 7] = [0x16171b, 0xf8f4ec, 0xffffff, 0, 0, 0, 0];

pub struct Sky {
    pub weather: Weather,
    /// Unit, toward the sun or the moon.
    pub sun: Vec3,
    pub shade: Vec3,
    pub sunlit: Vec3,
    /// 0 to 1.
    pub overcast: f32,
    pub darkness: f32,
    pub has_air: bool,
    colors: [Vec3; 4],
    drift: DVec2,
}

fn palette(hours: &Hours, elevation: f32) -> Palette {
    let next = hours.partition_point(|hour| hour.0 < elevation).clamp(1, hours.len() - 1);
    let ((from, before), (to, after)) = (hours[next - 1], hours[next]);
    std::array::from_fn(|index| rgb(before[index]).lerp(rgb(after[index]), ramp(elevation, from, to)))
}

impl Sky {
    pub fn new(world: &World, weather: Weather, time: f64) -> Self {
        let (has_air, overcast) = (world.body() == Body::Earth, weather.overcast() as f32);
        let elevation = weather.sun.map_or(90.0, |sun| libm::asin(sun[2].clamp(-1.0, 1.0)).to_degrees() as f32);
        let (clear, gray) = (palette(CLEAR, elevation), palette(OVERCAST, elevation));
        let mixed: Palette = std::array::from_fn(|index| clear[index].lerp(gray[index], overcast));
        let [shade, sunlit, skylight, colors @ ..] = if has_air { mixed } else { MOON.map(rgb) };
        // Snow and fog are paler than rain.
        let pale =
            1.0 + overcast * if weather.kind == WeatherKind::Rain { 0.1 - 0.3 * weather.intensity as f32 } else { 0.1 };
        Self {
            weather,
            sun: weather.toward_light().unwrap_or_else(|| world.sun(time)).as_vec3(),
            shade: shade * skylight * (255.0 / 200.0),
            sunlit: sunlit * skylight * (255.0 / 200.0),
            overcast,
            darkness: weather.darkness() as f32,
            has_air,
            colors: colors.map(|color| color * pale),
            drift: DVec2::new(0.004, 0.001) * time,
        }
    }

    /// What the air shows in a direction.
    #[inline]
    pub fn haze(&self, direction: Vec3) -> Vec3 {
        let toward = direction.xy().dot(self.sun.xy()).max(0.0);
        self.colors[2].lerp(self.colors[3], toward * toward * toward)
    }

    /// Without what is in it, as paint and glass mirror it.
    #[inline]
    pub fn plain(&self, direction: Vec3) -> Vec3 {
        let low = 1.0 - ramp(direction.z, 0.0, 0.25);
        self.colors[1].lerp(self.colors[0], ramp(direction.z, 0.12, 0.7)).lerp(self.haze(direction), low * low)
    }

    pub fn color(&self, direction: Vec3) -> Vec3 {
        let (mut color, toward, clear) = (self.plain(direction), direction.dot(self.sun), 1.0 - self.overcast);
        let halo = ramp(toward, 0.97, 1.0) * f32::from(self.has_air) * (1.0 - 0.8 * self.darkness);
        color += Vec3::new(1.0, 0.92, 0.75) * clear * (0.3 * halo * halo * halo * halo + ramp(toward, 0.9998, 0.9999));
        let night = if self.has_air { ramp(self.darkness, 0.8, 1.0) * clear } else { 0.6 };
        if night > 0.0 {
            let place = (direction + 1.0) * 130.0;
            let cell = place.floor();
            let star = ramp(chance(cell.x as u32 ^ (cell.y as u32) << 10, cell.z as u32), 0.985, 1.0);
            color += night * star * ramp((place - cell - 0.5).length(), 0.45, 0.1);
        }
        if direction.z <= 0.0 || !self.has_air {
            return color;
        }
        let at = (direction.xy() * (1.3 / (direction.z + 0.12))).as_dvec2() + self.drift;
        let thickness = noise(at) + 0.5 * noise(at.yx() * 2.3) + 0.22 * noise(at * 5.1) + 0.1 * noise(at.yx() * 11.7);
        let cover = ramp(thickness + self.overcast, 0.4, 0.7) * ramp(direction.z, 0.02, 0.16);
        let bright = (self.sunlit * 0.93).min(Vec3::ONE).lerp(color * 1.04, self.overcast.max(0.8 * self.darkness));
        color
            .lerp(bright * (1.0 - 0.13 * ramp(thickness + 0.6 * self.overcast, 0.6 - self.overcast, 1.3)), 0.92 * cover)
    }
}
