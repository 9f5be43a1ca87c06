//! Rectangles seen from above.

use glam::{DVec2, Vec3Swizzles};
use skidpad_road::User;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Outline {
    pub center: DVec2,
    /// Unit.
    pub direction: DVec2,
    /// Of its length and its width, m.
    pub half: DVec2,
}

impl Outline {
    pub fn of(user: &User) -> Self {
        Self { center: user.position.xy(), direction: user.direction, half: 0.5 * user.size.xy() }
    }

    /// From its center along a unit vector, m.
    #[inline]
    pub fn reach(&self, axis: DVec2) -> f64 {
        self.half.x * self.direction.dot(axis).abs() + self.half.y * self.direction.perp_dot(axis).abs()
    }

    /// Two convex shapes are apart exactly if some side's normal separates them.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        let apart = other.center - self.center;
        let axes = [self.direction.perp(), other.direction.perp(), self.direction, other.direction];
        axes.into_iter().all(|axis| apart.dot(axis).abs() < self.reach(axis) + other.reach(axis))
    }

    /// Ahead of its center, and to the left.
    pub fn local(&self, p: DVec2) -> DVec2 {
        DVec2::new(self.direction.dot(p - self.center), self.direction.perp_dot(p - self.center))
    }

    /// Negative inside.
    pub fn distance(&self, p: DVec2) -> f64 {
        let beyond = self.local(p).abs() - self.half;
        beyond.max(DVec2::ZERO).length() + beyond.max_element().min(0.0)
    }
}
