//! Between pixels and directions. A *slope* is a direction as x / z and y / z of the optical frame: right and down.

use glam::{DMat2, DMat3, DVec2, DVec3, Vec2, Vec3Swizzles};
use skidpad_vehicle::Pose;

use super::Camera;

/// A distorted lens is solved at every so many pixels.
const STEP: usize = 4;

impl Camera {
    /// Brown and Conrady's model.
    fn distorted(&self, slope: DVec2) -> DVec2 {
        let ([k1, k2, p1, p2, k3], square, twice) = (self.distortion, slope.length_squared(), 2.0 * slope.x * slope.y);
        let (x, y) = (square + 2.0 * slope.x * slope.x, square + 2.0 * slope.y * slope.y);
        slope * (1.0 + square * (k1 + square * (k2 + square * k3)))
            + DVec2::new(p1 * twice + p2 * x, p1 * y + p2 * twice)
    }

    fn pinhole(&self, pixel: DVec2) -> DVec2 {
        (pixel - DVec2::from(self.principal_point)) / DVec2::from(self.focal_length)
    }

    /// By Newton's method. None where the lens has folded back.
    fn slope(&self, pixel: DVec2) -> Option<DVec2> {
        const NUDGE: f64 = 1e-6;
        let target = self.pinhole(pixel);
        let mut slope = target.clamp_length_max(0.5);
        for _ in 0..60 {
            let here = self.distorted(slope);
            let [by_x, by_y] = [DVec2::X, DVec2::Y].map(|way| (self.distorted(slope + way * NUDGE) - here) / NUDGE);
            let change = DMat2::from_cols(by_x, by_y);
            if change.determinant() < 1e-3 || by_x.x + by_y.y < 0.0 {
                return None;
            }
            let step = change.inverse() * (target - here);
            slope += step.clamp_length_max(0.25 + 0.25 * slope.length());
            if step.length_squared() < 1e-12 {
                return Some(slope);
            }
        }
        None
    }

    /// Eight to a side, on the outer edges of the outer pixels.
    fn border(&self) -> impl Iterator<Item = DVec2> {
        let size = DVec2::new(self.width.into(), self.height.into());
        let shares =
            (0..=8).map(|index| f64::from(index) / 8.0).flat_map(|it| [[it, 0.0], [it, 1.0], [0.0, it], [1.0, it]]);
        shares.map(move |share| DVec2::from(share) * size - 0.5)
    }

    pub(super) fn has_a_ray_everywhere(&self) -> bool {
        self.border().all(|pixel| self.slope(pixel).is_some())
    }
}

pub struct Lens<'a> {
    pub camera: &'a Camera,
    pub pose: Pose,
    /// Right, down and forward, in the world.
    pub axes: DMat3,
    /// Row by row, so many to a row; none without distortion.
    slopes: (Vec<DVec2>, usize),
    /// The greatest square of a slope in the image.
    widest: f64,
}

impl<'a> Lens<'a> {
    pub fn new(camera: &'a Camera, pose: Pose) -> Self {
        let [columns, rows] = [camera.width, camera.height].map(|side| side as usize / STEP + 2);
        let mut slopes = Vec::<DVec2>::new();
        for index in (0..columns * rows).filter(|_| camera.distortion != [0.0; 5]) {
            let pixel = DVec2::new((index % columns * STEP) as f64, (index / columns * STEP) as f64) - 0.5;
            // The lattice reaches a little beyond the image, where the lens may have no ray.
            let nearer = || slopes.get(index.wrapping_sub(if index % columns == 0 { columns } else { 1 })).copied();
            slopes.push(camera.slope(pixel).or_else(nearer).unwrap_or_default());
        }
        let turn = DMat3::from_quat(pose.rotation);
        let widest =
            camera.border().filter_map(|pixel| camera.slope(pixel)).map(DVec2::length_squared).fold(0.0, f64::max);
        Self {
            camera,
            pose,
            axes: DMat3::from_cols(-turn.y_axis, -turn.z_axis, turn.x_axis),
            slopes: (slopes, columns),
            widest,
        }
    }

    /// Unit, in the world.
    #[inline]
    pub fn direction(&self, pixel: Vec2) -> DVec3 {
        let ((slopes, columns), pixel) = (&self.slopes, pixel.as_dvec2());
        let slope = if slopes.is_empty() {
            self.camera.pinhole(pixel)
        } else {
            let place = (pixel + 0.5) / STEP as f64;
            let (x, y) = ((place.x as usize).min(columns - 2), (place.y as usize).min(slopes.len() / columns - 2));
            let row = |y: usize| slopes[y * columns + x].lerp(slopes[y * columns + x + 1], place.x - x as f64);
            row(y).lerp(row(y + 1), place.y - y as f64)
        };
        (self.axes * slope.extend(1.0)).normalize()
    }

    /// Where a point of the world lands; none if it is well out of sight.
    pub fn pixel(&self, point: DVec3) -> Option<Vec2> {
        let local = self.axes.transpose() * (point - self.pose.position);
        let slope = Some(local.xy() / local.z).filter(|it| local.z > 0.05 && it.length_squared() <= self.widest)?;
        let Camera { focal_length, principal_point, .. } = *self.camera;
        Some((self.camera.distorted(slope) * DVec2::from(focal_length) + DVec2::from(principal_point)).as_vec2())
    }

    /// The inward normals of the two sides of what it sees on the map; none if that is not a wedge.
    pub fn sector(&self) -> Vec<DVec2> {
        let ahead = self.axes.z_axis.xy().normalize_or_zero();
        let bearings = self.camera.border().map(|pixel| self.direction(pixel.as_vec2()).xy().normalize_or_zero());
        let (mut least, mut sides) = (1.0, [0.0_f64; 2]);
        for bearing in bearings {
            least = bearing.dot(ahead).min(least);
            sides = [sides[0].max(-ahead.perp_dot(bearing)), sides[1].max(ahead.perp_dot(bearing))];
        }
        let inward = |(sin, side): (f64, f64)| {
            let sin = (sin + 0.03).min(1.0);
            ahead * sin + ahead.perp() * side * (1.0 - sin * sin).sqrt()
        };
        if least < 0.05 { Vec::new() } else { sides.into_iter().zip([1.0, -1.0]).map(inward).collect() }
    }
}
