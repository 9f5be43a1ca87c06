//! Street lamps and headlights, which cast no shadows, and the dark patch under each vehicle.

use glam::{DMat3, DVec3, Mat3, Vec2, Vec3, Vec3Swizzles};

use super::sky::Sky;
use super::surface::ramp;
use crate::scene::{Lamp, Outline, Pattern, Stage};

/// They are sorted into so many squares along a side, each this wide, m.
const CELLS: usize = 64;
const CELL: f32 = 8.0;
/// How far a street lamp, a low beam and a high beam carry, m.
const CARRY: [f32; 3] = [26.0, 55.0, 130.0];

/// Each is at a point from the camera, and those that turn have the inverse of their axes.
#[derive(Clone, Copy)]
enum Source {
    Lamp(Vec3),
    /// With how far it carries.
    Beam(Vec3, Mat3, f32),
    /// With half of its length and width.
    Patch(Vec3, Mat3, Vec2),
}

pub struct Lights {
    cells: Vec<Vec<Source>>,
    strength: f32,
}

impl Lights {
    pub fn new(stage: &Stage, sky: &Sky, outlines: &[Outline], camera: DVec3, time: f64) -> Self {
        let mut lights = Self { cells: vec![Vec::new(); CELLS * CELLS], strength: ramp(sky.darkness, 0.1, 1.0) };
        let (from_camera, is_dark) = (|point: DVec3| (point - camera).as_vec3(), lights.strength > 0.0);
        for piece in stage.pieces.iter().filter(|_| sky.weather.is_dark()) {
            for &(at, coat) in &piece.model.lamps {
                if let Pattern::Lamp(Lamp::Street) = piece.model.coats[coat as usize].pattern {
                    let at = from_camera(piece.pose(time).point(at));
                    lights.add(Source::Lamp(at), at, CARRY[0]);
                }
            }
        }
        for &Outline { pose, corners: [min, max], beam } in outlines {
            let (middle, half) =
                (from_camera(pose.point(min.midpoint(max).with_z(min.z))), 0.5 * (max - min).xy().as_vec2());
            let back = |turn| DMat3::from_quat(turn).transpose().as_mat3();
            lights.add(Source::Patch(middle, back(pose.rotation), half), middle, half.length() + 0.5);
            if let Some((turn, is_high)) = beam.filter(|_| is_dark) {
                let (lamp, turn) = (from_camera(pose.point(DVec3::new(max.x, 0.0, 0.7))), pose.rotation * turn);
                let carry = CARRY[1 + usize::from(is_high)];
                lights.add(
                    Source::Beam(lamp, back(turn), carry),
                    lamp + (turn * DVec3::X).as_vec3() * 0.5 * carry,
                    0.55 * carry,
                );
            }
        }
        lights
    }

    fn cell(point: Vec2) -> [usize; 2] {
        (point / CELL + 0.5 * CELLS as f32).to_array().map(|it| (it as usize).min(CELLS - 1))
    }

    fn add(&mut self, source: Source, center: Vec3, radius: f32) {
        if center.xy().abs().max_element() + radius < (0.5 * CELLS as f32 - 1.0) * CELL {
            let [min, max] = [-radius, radius].map(|aside| Self::cell(center.xy() + aside));
            (min[1]..=max[1])
                .for_each(|y| self.cells[y * CELLS..][min[0]..=max[0]].iter_mut().for_each(|cell| cell.push(source)));
        }
    }

    /// The lamplight on a face at a point from the camera, and the share of the sky's light that it keeps.
    #[inline]
    pub fn at(&self, point: Vec3, normal: Vec3, is_ground: bool) -> (Vec3, f32) {
        let ([x, y], mut light, mut open) = (Self::cell(point.xy()), Vec3::ZERO, 1.0);
        for source in &self.cells[y * CELLS + x] {
            match *source {
                Source::Lamp(at) => {
                    let (way, square) = (at - point, point.distance_squared(at));
                    let fade = (1.0 - square / (CARRY[0] * CARRY[0])).max(0.0) * ramp(way.z, -0.5, 2.5);
                    let facing = (0.3 + 0.7 * way.dot(normal) / square.sqrt()).max(0.0);
                    light += Vec3::new(1.0, 0.8, 0.52) * (110.0 * fade * facing / (square + 70.0));
                }
                Source::Beam(at, back, carry) => {
                    let local = back * (point - at);
                    if local.x > 0.3 {
                        let (aside, up) = (local.y.abs() / (local.x + 2.0), local.z / local.x);
                        let cutoff =
                            if carry > CARRY[1] { ramp(up, 0.15, 0.03) } else { ramp(up, 0.02, -0.01).max(0.08) };
                        let (wide, left) = (ramp(aside, 0.55, 0.05), ramp(local.x, carry, 0.0));
                        let facing = if is_ground { 0.8 } else { (0.4 - 0.9 * (back * normal).x).max(0.0) };
                        light += Vec3::new(1.0, 0.96, 0.86)
                            * (1.7 * wide * wide * left * left * cutoff * ramp(up, -0.4, -0.1) * facing);
                    }
                }
                Source::Patch(at, back, half) if is_ground => {
                    let local = back * (point - at);
                    let outside = (local.xy().abs() - half + 0.45).max(Vec2::ZERO).length();
                    let under =
                        ramp(outside, 0.85, 0.0) * ramp(local.z.abs(), 1.0, 0.3) * ramp(half.min_element(), 0.0, 0.8);
                    open *= 1.0 - 0.6 * under * under;
                }
                Source::Patch(..) => {}
            }
        }
        (light * (self.strength / (1.0 + 0.35 * light.x)), open)
    }
}
