//! Rotations by the small angles of joints and of one step, for which a short series is exact to rounding.

use glam::{DMat3, DQuat, DVec3, dvec3};

/// rad². The series' first missing term is below 3e-17 up to here.
const SMALL: f64 = 0.01;

/// sin(x)/x and cos(x), from x².
#[inline]
fn series(square: f64) -> (f64, f64) {
    let fourth = square * square;
    let sum = |[a, b, c, d]: [f64; 4]| 1.0 + square * ((a + b * square) + fourth * (c + d * square));
    (
        sum([-1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0]),
        sum([-0.5, 1.0 / 24.0, -1.0 / 720.0, 1.0 / 40_320.0]),
    )
}

#[inline]
pub fn sin_cos(angle: f64) -> (f64, f64) {
    if angle * angle > SMALL {
        return libm::sincos(angle);
    }
    let (ratio, cos) = series(angle * angle);
    (angle * ratio, cos)
}

/// Right-handed about a unit vector.
#[inline]
pub fn rotation_about(axis: DVec3, angle: f64) -> DMat3 {
    let (sin, cos) = sin_cos(angle);
    let (outer, skew) = (axis * (1.0 - cos), axis * sin);
    DMat3::from_cols(
        outer * axis.x + dvec3(cos, skew.z, -skew.y),
        outer * axis.y + dvec3(-skew.z, cos, skew.x),
        outer * axis.z + dvec3(skew.y, -skew.x, cos),
    )
}

/// About `turn`, by its length in rad.
#[inline]
pub fn turn_by(turn: DVec3) -> DQuat {
    let square = 0.25 * turn.length_squared();
    if square > SMALL {
        return DQuat::from_scaled_axis(turn);
    }
    let (ratio, cos) = series(square);
    DQuat::from_vec4((turn * (0.5 * ratio)).extend(cos))
}
