//! Small tools for triangles, boxes and frames.

use glam::{DMat3, DVec2, DVec3, dvec3};

pub type Triangle = [DVec3; 3];

/// A triangle's normal, as long as its area.
pub fn facing([a, b, c]: &Triangle) -> DVec3 {
    0.5 * (b - a).cross(c - a)
}

pub fn outer(a: DVec3, b: DVec3) -> DMat3 {
    DMat3::from_cols(a * b.x, a * b.y, a * b.z)
}

pub fn trace(matrix: DMat3) -> f64 {
    matrix.diagonal().element_sum()
}

#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub least: DVec3,
    pub most: DVec3,
}

impl Bounds {
    pub fn of(points: impl IntoIterator<Item = DVec3>) -> Self {
        let none = Self { least: DVec3::INFINITY, most: DVec3::NEG_INFINITY };
        points.into_iter().fold(none, |it, point| Self { least: it.least.min(point), most: it.most.max(point) })
    }

    /// Along the columns of `frame`.
    pub fn along(frame: DMat3, points: &[DVec3]) -> Self {
        let inverse = frame.transpose();
        Self::of(points.iter().map(|point| inverse * *point))
    }

    /// Zero with no points.
    pub fn size(&self) -> DVec3 {
        (self.most - self.least).max(DVec3::ZERO)
    }

    pub fn middle(&self) -> DVec3 {
        self.least.midpoint(self.most)
    }
}

/// Roll about x, then pitch about y, then yaw about z, all fixed axes, rad.
pub fn rotation(turn: DVec3) -> DMat3 {
    DMat3::from_rotation_z(turn.z) * DMat3::from_rotation_y(turn.y) * DMat3::from_rotation_x(turn.x)
}

/// The inverse of [`rotation`].
pub fn turn_of(DMat3 { x_axis: x, y_axis: y, z_axis: z }: DMat3) -> DVec3 {
    let level = x.truncate().length();
    let pitch = libm::atan2(-x.z, level);
    match level < 1e-7 {
        true => dvec3(libm::atan2(-z.y, y.y), pitch, 0.0),
        false => dvec3(libm::atan2(y.z, z.z), pitch, libm::atan2(x.y, x.x)),
    }
}

/// The eigenvectors of a symmetric matrix, as columns, by Jacobi's rotations.
pub fn principal_axes(mut matrix: DMat3) -> DMat3 {
    let mut axes = DMat3::IDENTITY;
    for sweep in 0..24 {
        let (p, q) = (sweep % 3, (sweep + 1) % 3);
        let (across, apart) = (matrix.col(p)[q], matrix.col(p)[p] - matrix.col(q)[q]);
        if across.abs() > 1e-12 * trace(matrix).abs() {
            let turn = DMat3::from_axis_angle(DVec3::AXES[(sweep + 2) % 3], 0.5 * libm::atan(2.0 * across / apart));
            (matrix, axes) = (turn.transpose() * matrix * turn, axes * turn);
        }
    }
    axes
}

/// The center of the smallest circle around some points, by Welzl's method.
pub fn enclosing_center(points: &mut [DVec2]) -> DVec2 {
    // In a mesh's own order it can take cubic time.
    let mut state = 1_u64;
    for index in 1..points.len() {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        points.swap(index, ((state >> 33) % (index as u64 + 1)) as usize);
    }
    let (mut center, mut squared) = (points[0], 0.0);
    let is_outside =
        |point: DVec2, center: DVec2, squared: f64| point.distance_squared(center) > squared * (1.0 + 1e-6) + 1e-18;
    for (i, &a) in points.iter().enumerate() {
        if !is_outside(a, center, squared) {
            continue;
        }
        (center, squared) = (a, 0.0);
        for (j, &b) in points[..i].iter().enumerate() {
            if !is_outside(b, center, squared) {
                continue;
            }
            (center, squared) = (a.midpoint(b), 0.25 * a.distance_squared(b));
            for &c in &points[..j] {
                let (u, v) = (b - a, c - a);
                if is_outside(c, center, squared) && u.perp_dot(v) != 0.0 {
                    center = a + (u * v.length_squared() - v * u.length_squared()).perp() / (2.0 * u.perp_dot(v));
                    squared = center.distance_squared(a);
                }
            }
        }
    }
    center
}
