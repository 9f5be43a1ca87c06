//! A line over the ground for a driver or a moving prop to follow.

use crate::World;
use glam::{DVec2, DVec3};
use skidpad_road::angle_between;

/// Between points, m, on all but very long routes.
const SPACING: f64 = 1.0;
const MOST_POINTS: f64 = 100_000.0;

/// Evenly spaced points; there are at least two.
#[derive(Clone, Debug)]
pub struct Route {
    points: Vec<DVec3>,
    /// Horizontal, m.
    spacing: f64,
}

impl Route {
    /// The line through `corners`, with each point's height taken from `drape`. None if it has no length.
    pub fn through(corners: &[DVec3], drape: impl Fn(DVec3) -> DVec3) -> Option<Self> {
        let legs = || corners.windows(2).map(|leg| (leg[0], leg[1], (leg[1] - leg[0]).truncate().length()));
        let length: f64 = legs().map(|(_, _, length)| length).sum();
        if length < 0.1 {
            return None;
        }
        let count = (length / SPACING).ceil().min(MOST_POINTS);
        let spacing = length / count;
        let (mut points, mut along) = (Vec::new(), 0.0);
        for (from, to, length) in legs() {
            while along < length && (points.len() as f64) < count {
                points.push(drape(from.lerp(to, along / length)));
                along += spacing;
            }
            along -= length;
        }
        points.push(drape(*corners.last()?));
        Some(Self { points, spacing })
    }

    /// The line through `corners`, laid on the world's ground.
    pub fn over(world: &World, corners: &[DVec3]) -> Option<Self> {
        let drape =
            |point: DVec3| world.ground_below(point + DVec3::Z * 2.0).or_else(|| world.top_at(point.x, point.y));
        Self::through(corners, |point| drape(point).unwrap_or(point))
    }

    pub fn points(&self) -> &[DVec3] {
        &self.points
    }

    /// m.
    pub fn length(&self) -> f64 {
        (self.points.len() - 1) as f64 * self.spacing
    }

    /// The point `along` meters from the start. Beyond its ends the route goes straight on.
    pub fn at(&self, along: f64) -> DVec3 {
        let index = ((along / self.spacing) as usize).min(self.points.len() - 2);
        self.points[index].lerp(self.points[index + 1], along / self.spacing - index as f64)
    }

    /// How far along the route `point` lies, looking only between `from` and `to` so that crossings do not confuse.
    pub fn locate(&self, point: DVec2, from: f64, to: f64) -> f64 {
        let index_of = |along: f64| ((along / self.spacing) as usize).min(self.points.len() - 2);
        let project = |index: usize| {
            let (start, end) = (self.points[index].truncate(), self.points[index + 1].truncate());
            let share = ((point - start).dot(end - start) / start.distance_squared(end).max(1e-9)).clamp(0.0, 1.0);
            (start.lerp(end, share).distance_squared(point), (index as f64 + share) * self.spacing)
        };
        (index_of(from)..=index_of(to)).map(project).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(from, |(_, along)| along)
    }

    /// The size of the curvature over a few vehicle lengths, 1/m.
    pub fn curvature(&self, along: f64) -> f64 {
        self.curvature_over(along, 4.0)
    }

    /// The same from `reach` meters behind to as far ahead, in which the corners between its points even out.
    pub fn curvature_over(&self, along: f64, reach: f64) -> f64 {
        let [behind, here, ahead] = [-reach, 0.0, reach].map(|offset| self.at(along + offset).truncate());
        angle_between(here - behind, ahead - here).abs() / reach
    }

    /// Rise over run, positive uphill.
    pub fn grade(&self, along: f64) -> f64 {
        (self.at(along + 2.0).z - self.at(along - 2.0).z) / 4.0
    }
}
