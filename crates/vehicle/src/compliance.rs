//! Bushings that let a wheel steer and lean under its tire's forces. They are taken as having no inertia.

use crate::lookup::Lookup;
use crate::state::Footprint;
use glam::{DVec2, DVec3, dvec2};

/// s. Rubber gives way with about this lag, which also keeps the tire and the bushings from chasing each other.
const LAG: f64 = 0.01;
/// rad. Metal meets metal.
const MOST_GIVE: f64 = 0.1;

/// Toe is positive inward and camber with the top outward, both in rad, so that one set serves both sides.
#[derive(Clone, Debug)]
pub struct Compliance {
    /// By the force toward the vehicle's middle, N.
    pub lateral_toe: Lookup,
    pub lateral_camber: Lookup,
    /// By the moment that turns the wheel inward, N·m.
    pub aligning_toe: Lookup,
    /// By the forward force, N.
    pub longitudinal_toe: Lookup,
}

impl Compliance {
    /// The toe and camber one step after `old`. `side` is 1 on the left and -1 on the right.
    #[inline]
    pub fn give(&self, old: &Footprint, side: f64, dt: f64) -> DVec2 {
        let inward = -side * old.force.dot(old.normal.cross(old.forward));
        let toe = self.lateral_toe.at(inward)
            + self.aligning_toe.at(-side * old.moment)
            + self.longitudinal_toe.at(old.force.dot(old.forward));
        let wanted = dvec2(toe, self.lateral_camber.at(inward)).clamp_length_max(MOST_GIVE);
        old.give.lerp(wanted, dt / (LAG + dt))
    }
}

/// A wheel's axis, which points left, after it has toed and cambered by small `angles`.
#[inline]
pub fn aligned(axis: DVec3, up: DVec3, side: f64, angles: DVec2) -> DVec3 {
    (axis + (axis.cross(up) * angles.x - up * angles.y) * side).normalize()
}
