//! The hull against walls, trees and props, in the frame's plane.

use super::road::ROAD;
use super::{Frame, Planar};
use crate::step::Step;
use glam::{DVec2, DVec3, Vec3Swizzles};

/// 1/s. A hull that is pressed in comes back out at this pace, and no faster than the speed after it, m/s.
const RECOVERY: (f64, f64) = (20.0, 1.0);

impl Step<'_> {
    /// Adds to the frame's accelerations `sliding`: forward and leftward in m/s², and in yaw in rad/s².
    #[inline]
    pub(super) fn meet_walls(&mut self, car: &Planar, frame: &Frame, sliding: &mut DVec3) {
        if self.nearby.obstacles.is_empty() {
            return self.new.clearances.fill(0.0);
        }
        self.solver.kinematics.update(&self.model.tree, &self.new.bodies);
        self.touch_hull();
        let (dt, frame_from_world) = (self.dt, frame.axes.transpose());
        let per_mass = DVec3::new(car.mass, car.mass, car.yaw_inertia).recip();
        for hard in self.hard.iter() {
            let contact = &mut self.new.contacts[hard.contact];
            let normal = frame_from_world * contact.approach.normal;
            if contact.obstacle.is_none() || normal.z.abs() > ROAD {
                continue;
            }
            let arm = (frame_from_world * (contact.approach.point - frame.origin)).xy();
            let relative = frame.velocity - (frame_from_world * contact.velocity_among(self.nearby)).xy();
            // The force along a direction that brings the point's next velocity to a target, within bounds.
            let mut push = |along: DVec2, target: f64, least: f64, most: f64| {
                let row = along.extend(arm.perp_dot(along));
                let next = row.dot(relative.extend(frame.yaw_rate) + *sliding * dt);
                let force = ((target - next) / (dt * row.dot(row * per_mass))).max(least).min(most);
                *sliding += row * per_mass * force;
                force
            };
            let outward = normal.xy().normalize();
            let target = if hard.depth > 0.0 { (RECOVERY.0 * hard.depth).min(RECOVERY.1) } else { hard.depth / dt };
            let pressed = push(outward, target, 0.0, f64::INFINITY);
            let rubbed = push(outward.perp(), 0.0, -hard.friction * pressed, hard.friction * pressed);
            contact.hard_force = frame.axes * (outward * pressed + outward.perp() * rubbed).extend(0.0);
        }
        self.hard.clear();
    }
}
