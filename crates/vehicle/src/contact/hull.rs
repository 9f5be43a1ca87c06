//! The spheres and capsules of the hull and the occupants.

use super::search::{HORIZON, Search};
use super::sharp::is_sharp;
use super::{Contact, Core, Owner};
use crate::step::Step;
use glam::DVec3;

/// A capsule's third part, after its two ends.
const LENGTH: u8 = 2;
/// m. Bodywork is not a perfect sphere: rolling it takes its load times this.
const ROLLING_ARM: f64 = 0.015;
/// rad/s. Slower than this, that resistance is viscous.
const SLOW_ROLL: f64 = 0.1;

impl Step<'_> {
    pub(crate) fn touch_hull(&mut self) {
        if self.is_hull_clear() {
            return self.new.clearances.fill(0.0);
        }
        for (index, shape) in self.model.shapes.iter().enumerate().filter(|(_, it)| it.person & self.old.thrown == 0) {
            let kinematics = &self.solver.kinematics;
            let center = kinematics.point(shape.body, shape.from.midpoint(shape.to));
            let spin = kinematics.angular_velocity(shape.body).abs().element_sum();
            let travel = (kinematics.velocity(shape.body, center).length() + spin * shape.half_length) * self.dt;
            // A shape is looked at again only when it may have used up the room that it had.
            let lead = 1.5 * travel + 0.002;
            self.new.clearances[index] -= travel;
            if self.new.clearances[index] > lead {
                continue;
            }

            let [from, to] = [shape.from, shape.to].map(|end| kinematics.point(shape.body, end));
            let parts = [
                (Core::Point(from), from, 0.0),
                (Core::Point(to), to, 0.0),
                (Core::Segment(from, to), center, shape.half_length),
            ];
            let mut search = Search::new(shape.radius + lead);
            let mut room = HORIZON;
            for (part, (core, middle, size)) in (0..).zip(parts).take(if shape.half_length > 0.0 { 3 } else { 1 }) {
                let owner = Owner::Shape(index as u8, part);
                if is_sharp(self.nearby) {
                    search.on_sharp_field(owner, &Core::Point(middle), shape.radius, DVec3::Y, self.world);
                } else if let Some(touch) = self.world.field(middle) {
                    search.offer(owner, None, None, Core::Point(middle).approach_plane(middle, touch));
                    // The field's distance is that to a tangent plane, which curved ground rises above.
                    let gap = touch.distance - shape.radius;
                    room = room.min(gap / (1.0 + self.nearby.curvature * (gap.abs() + shape.radius)));
                }
                search.among_obstacles(owner, &core, (middle, size), shape.radius + HORIZON, self.nearby, self.old);
            }
            self.new.clearances[index] = room.min(search.nearest - shape.radius);
            search.drop_hidden(|deeper, other| deeper == other || other == Owner::Shape(index as u8, LENGTH));
            for contact in search.found.iter().take(4) {
                if self.new.contacts.try_push(*contact).is_ok() {
                    let friction = shape.friction * self.ground_of(contact).1.friction;
                    self.press(shape.body, shape.radius - contact.approach.distance, friction);
                    self.resist_rolling(shape.body, contact);
                }
            }
        }
    }

    /// Whether one look shows that the whole hull stays off the ground within this step.
    #[inline]
    fn is_hull_clear(&self) -> bool {
        let Some((center, half)) = self.model.hull_box.filter(|_| self.nearby.obstacles.is_empty()) else {
            return false;
        };
        let (kinematics, reach) = (&self.solver.kinematics, half.element_sum());
        let center = kinematics.point(0, center);
        let Some(touch) = self.world.field(center) else { return false };
        let depth = (self.new.bodies.rotation.conjugate() * touch.normal).abs().dot(half);
        let closing = kinematics.velocity(0, center).dot(touch.normal).abs()
            + kinematics.angular_velocity(0).abs().element_sum() * reach;
        touch.distance > depth + self.nearby.curvature * half.length_squared() + 1.5 * closing * self.dt + 0.002
    }

    /// Without this, a vehicle on its side would rock forever.
    fn resist_rolling(&mut self, body: usize, contact: &Contact) {
        let load = self.old.force_before(contact).dot(contact.approach.normal).max(0.0);
        let spin = self.solver.kinematics.angular_velocity(body);
        let inertia = self.model.tree.bodies()[body].inertia;
        let most = 0.1 * inertia.x_axis.x.min(inertia.y_axis.y).min(inertia.z_axis.z) / self.dt;
        let damping = (ROLLING_ARM * load / spin.length().max(SLOW_ROLL)).min(most);
        self.solver.push(body, contact.approach.point, DVec3::ZERO, -spin * damping);
    }
}
