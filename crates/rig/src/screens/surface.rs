//! A screen in the room: a rectangle, or a piece of a cylinder.

use glam::{DQuat, DVec2, DVec3, dvec2, dvec3};

/// Seat from a frame whose x points `yaw` to the left and `pitch` up, rad.
pub fn facing(yaw: f64, pitch: f64) -> DQuat {
    DQuat::from_rotation_z(yaw) * DQuat::from_rotation_y(-pitch)
}

/// Of a direction, rad, left positive.
pub fn azimuth(direction: DVec3) -> f64 {
    libm::atan2(direction.y, direction.x)
}

/// How far to the right and up a point lies at a distance of one along x; none unless it is ahead.
pub fn tangents(point: DVec3) -> Option<DVec2> {
    (point.x > 1e-3).then(|| dvec2(-point.y, point.z) / point.x)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    pub center: DVec3,
    /// Seat from screen, whose x goes into it at its middle.
    pub rotation: DQuat,
    /// Along the surface, m.
    pub width: f64,
    pub height: f64,
    /// It curves toward the seat.
    pub radius: Option<f64>,
}

impl Surface {
    /// `across` runs from 0 at its left edge to 1, and `up` from 0 at its lower edge to 1.
    pub fn point(&self, across: f64, up: f64) -> DVec3 {
        let (left, z) = ((0.5 - across) * self.width, (up - 0.5) * self.height);
        let curved =
            |radius: f64| dvec3(radius * (libm::cos(left / radius) - 1.0), radius * libm::sin(left / radius), z);
        self.center + self.rotation * self.radius.map_or(dvec3(0.0, left, z), curved)
    }

    /// Whether `from` sees the front of all of it.
    pub fn faces(&self, from: DVec3) -> bool {
        [0.0, 0.5, 1.0].into_iter().all(|across| {
            let turn = self.radius.map_or(0.0, |radius| (0.5 - across) * self.width / radius);
            (self.point(across, 0.5) - from).dot(self.rotation * facing(turn, 0.0) * DVec3::X) > 1e-3
        })
    }

    /// Where the eye's line of `sight` meets it: how far from the nearer side and from the nearer of top and bottom, m.
    pub fn margins(&self, sight: DVec3) -> Option<DVec2> {
        let (eye, sight) = (self.rotation.inverse() * -self.center, self.rotation.inverse() * sight);
        let (reach, left) = match self.radius {
            None => (-eye.x / sight.x, eye.y - sight.y * eye.x / sight.x),
            Some(radius) => {
                // |from + t·level| = radius, about the cylinder's axis. The far root is its inside.
                let (from, level) = (dvec2(eye.x + radius, eye.y), sight.truncate());
                let (a, b) = (level.length_squared(), from.dot(level));
                let reach = ((b * b - a * (from.length_squared() - radius * radius)).sqrt() - b) / a;
                (reach, radius * azimuth((from + level * reach).extend(0.0)))
            }
        };
        let margins = 0.5 * dvec2(self.width, self.height) - dvec2(left, eye.z + reach * sight.z).abs();
        (reach > 0.0 && margins.x > -1e-9 && margins.y > -1e-9).then(|| margins.max(DVec2::ZERO))
    }

    /// Its share of the light at one of its points, which `all` the projected screens light together.
    ///
    /// Each one's claim is the square of its margins, so it fades to nothing at an edge, with no kink to see.
    pub fn share(&self, point: DVec3, all: &[Surface]) -> f64 {
        // A millimeter is added so that edges which all have in common cancel.
        let claim = |it: &Surface| it.margins(point).map_or(0.0, |margins| (margins + 1e-3).element_product());
        let sum: f64 = all.iter().map(|it| claim(it) * claim(it)).sum();
        if sum > 0.0 { claim(self) * claim(self) / sum } else { 1.0 }
    }
}
