//! Directions and polygons, seen from above.

use glam::DVec2;

/// The unit vector of a heading.
#[inline]
pub fn toward(heading: f64) -> DVec2 {
    DVec2::from_angle(heading)
}

/// rad, positive to the left. `DVec2::angle_to` goes by the cosine, which loses small angles.
#[inline]
pub fn angle_between(from: DVec2, to: DVec2) -> f64 {
    libm::atan2(from.perp_dot(to), from.dot(to))
}

/// Of a polygon, m², positive if it runs counterclockwise.
pub fn signed_area(corners: &[DVec2]) -> f64 {
    corners.windows(2).map(|pair| 0.5 * (pair[0] - corners[0]).perp_dot(pair[1] - corners[0])).sum()
}
