//! The spheres and capsules of the hull and the occupants.

use super::search::{HORIZON, Search};
use super::sharp::is_sharp;
use super::{Approach, Contact, Core, Owner, earth};
use crate::model::Shape;
use crate::step::Step;
use glam::DVec3;
use skidpad_multibody::Row;
use skidpad_world::Surface;
use std::f64::consts::FRAC_PI_4;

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
                    let surface = self.ground_of(contact).1;
                    self.press(shape.body, shape.radius - contact.approach.distance, shape.friction * surface.friction);
                    if !surface.is_plain() {
                        self.lay_hull(shape, contact, surface);
                    }
                    self.resist_rolling(shape.body, contact);
                }
            }
        }
    }

    /// Makes the newest hard contact one with ground that is not plain.
    #[inline(never)]
    fn lay_hull(&mut self, shape: &Shape, contact: &Contact, surface: &Surface) {
        let (kinematics, Approach { point, normal, distance }) = (&self.solver.kinematics, contact.approach);
        let closing = (contact.velocity_among(self.nearby) - kinematics.velocity(shape.body, point)).dot(normal);
        let tilt = kinematics.direction(shape.body, (shape.to - shape.from).normalize_or_zero()).dot(normal).abs();
        let (depth, dt) = (shape.radius - distance, self.dt);
        self.adapt(surface, self.new.bodies.rotation * DVec3::X);
        if surface.bounces(closing) && depth + closing * dt > 0.0 && self.old.force_before(contact) == DVec3::ZERO {
            return self.rebound(surface.restitution * closing);
        }
        // Soil bears up to the pressure of its depth, on the imprint of a round end and of what lies in beside it.
        let wetted = depth.clamp(1e-9, shape.radius);
        let width = 2.0 * (wetted * (2.0 * shape.radius - wetted)).sqrt();
        let soil = earth(surface, width, self.gravity.length()).filter(|_| contact.obstacle.is_none());
        let (Some(earth), Some(hard)) = (soil, self.hard.last_mut()) else { return };
        let area = width * (FRAC_PI_4 * width + shape.half_length.min(0.5 * depth.max(0.0) / (tilt + 1e-9)));
        let mean_depth = (depth - 0.45 * wetted).max(0.0);
        let pressure = earth.pressure(mean_depth);
        // It gives no faster than a damped spring would, or a weight that is let go would sink far past its balance.
        let viscosity = 2.0 * (self.model.mass * pressure * area / (mean_depth + 1e-3)).sqrt();
        hard.normal = Row { bounds: (0.0, (pressure * area + viscosity * closing.max(0.0)) * dt), ..Row::default() };
        // It slides on the soil or shears it, and plows what lies ahead.
        let sliding = hard.friction.min(earth.friction + earth.cohesion / (pressure + 1e-9));
        hard.friction = sliding + (mean_depth * width / area).min(1.0);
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
