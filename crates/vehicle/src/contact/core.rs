//! The closest approach of a vehicle's parts to a surface. Each part is a simple core with a radius around it.

use glam::DVec3;
use skidpad_world::Touch;

const MOST_PASSES: usize = 8;
/// m. A search stops when it can come no closer than this.
const TOLERANCE: f64 = 1e-7;
/// Within this sine of lying flat, a disc's contact slides from its edge to its center, so that it cannot jump.
const FLAT: f64 = 0.05;

/// In world coordinates.
#[derive(Clone, Copy, Debug)]
pub enum Core {
    Point(DVec3),
    Segment(DVec3, DVec3),
    /// With the crown's radius around it, this is a wheel.
    Disc {
        center: DVec3,
        axis: DVec3,
        radius: f64,
    },
}

/// Where a core comes closest to a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Approach {
    /// On the surface.
    pub point: DVec3,
    /// Unit, toward the core.
    pub normal: DVec3,
    /// From the surface to the core, m.
    pub distance: f64,
}

impl Core {
    /// Its point that lies farthest against `normal`.
    #[inline]
    pub fn lowest(&self, normal: DVec3) -> DVec3 {
        match *self {
            Core::Point(point) => point,
            Core::Segment(from, to) => {
                if from.dot(normal) < to.dot(normal) {
                    from
                } else {
                    to
                }
            }
            Core::Disc { center, axis, radius } => {
                let across = normal - axis * axis.dot(normal);
                center - across * (radius / across.length().max(FLAT))
            }
        }
    }

    #[inline]
    pub fn nearest(&self, target: DVec3) -> DVec3 {
        match *self {
            Core::Point(point) => point,
            Core::Segment(from, to) => {
                from.lerp(to, ((target - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0))
            }
            Core::Disc { center, axis, radius } => {
                let offset = target - center;
                center + (offset - axis * axis.dot(offset)).clamp_length_max(radius)
            }
        }
    }

    /// The approach to the plane that `touch` gives for the point `from`.
    #[inline]
    pub fn approach_plane(&self, from: DVec3, touch: Touch) -> Approach {
        let lowest = self.lowest(touch.normal);
        let distance = touch.distance + (lowest - from).dot(touch.normal);
        Approach { point: lowest - touch.normal * distance, normal: touch.normal, distance }
    }

    /// Searches from `start`, a point of the core. On a convex surface it finds the one closest approach, or else
    /// shows that none is within `range` and returns a distance beyond it that is not too great.
    #[inline]
    pub fn approach(&self, start: DVec3, range: f64, surface: impl Fn(DVec3) -> Touch) -> Approach {
        let (mut at, mut touch) = (start, surface(start));
        for _ in 0..MOST_PASSES {
            // A convex surface lies behind its tangent plane, so the plane bounds the distance from below.
            let bound = self.approach_plane(at, touch);
            if bound.distance > range {
                return bound;
            }
            if touch.distance - bound.distance < TOLERANCE {
                break;
            }
            // The first move is exact for a face, and the second for a corner.
            let moves = [self.lowest(touch.normal), self.nearest(at - touch.normal * touch.distance)];
            let [first, second] = moves.map(|point| (point, surface(point)));
            let best = if first.1.distance < second.1.distance { first } else { second };
            if best.1.distance >= touch.distance {
                break;
            }
            (at, touch) = best;
        }
        Approach { point: at - touch.normal * touch.distance, normal: touch.normal, distance: touch.distance }
    }
}
