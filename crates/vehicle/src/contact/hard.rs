//! Hard contact, of the hull or of a rim through a flattened tire: an implicit spring and damper, with friction.

use super::{Contact, Hard, Owner};
use crate::step::Step;
use skidpad_multibody::Row;
use skidpad_world::{Surface, SurfaceId};

/// N/m.
const STIFFNESS: f64 = 1e7;
/// Against the whole vehicle's mass. Frames and bodywork give little back.
const DAMPING_RATIO: f64 = 0.8;
/// m/s. What is dented deeper than the spring would bear yields, and comes back no faster than this.
const FASTEST_RECOVERY: f64 = 2.0;

impl<'a> Step<'a> {
    #[inline(always)]
    pub(super) fn ground_of(&self, contact: &Contact) -> (SurfaceId, &'a Surface) {
        let id = contact.surface.unwrap_or_else(|| self.world.surface_at(contact.approach.point));
        (id, self.world.surface(id))
    }

    /// Makes the newest contact a hard one.
    pub(super) fn press(&mut self, body: usize, depth: f64, friction: f64) {
        self.hard.push(Hard { contact: self.new.contacts.len() - 1, body, depth, friction, row: 0 });
    }

    pub(crate) fn add_contact_rows(&mut self) {
        // F = k·(δ + dt·δ′) + c·δ′, at the new velocity.
        let damping = 2.0 * DAMPING_RATIO * (STIFFNESS * self.model.mass).sqrt() + STIFFNESS * self.dt;
        let (tree, state) = (&self.model.tree, &self.new.bodies);
        for hard in self.hard.iter_mut() {
            let contact = &self.new.contacts[hard.contact];
            let (at, normal) = ((hard.body, contact.approach.point), contact.approach.normal);
            let guess = self.old.force_before(contact) * self.dt;
            let moving = contact.velocity_among(self.nearby);
            // Across a gap the row only catches what would get through within the step.
            let target = if hard.depth > 0.0 {
                (STIFFNESS * hard.depth / damping).min(FASTEST_RECOVERY)
            } else {
                hard.depth / self.dt
            };
            let row = Row {
                target: target + moving.dot(normal),
                softness: 1.0 / (damping * self.dt),
                bounds: (0.0, f64::INFINITY),
                impulse: guess.dot(normal),
            };
            hard.row = self.solver.add_point_row(tree, state, at, normal, row);
            for tangent in <[_; 2]>::from(normal.any_orthonormal_pair()) {
                self.solver.add_point_row(
                    tree,
                    state,
                    at,
                    tangent,
                    Row { target: moving.dot(tangent), impulse: guess.dot(tangent), ..Row::default() },
                );
            }
            self.solver.bind_friction(hard.row, hard.friction);
        }
    }

    pub(crate) fn read_contact_rows(&mut self) {
        for hard in self.hard.iter() {
            let contact = &mut self.new.contacts[hard.contact];
            let normal = contact.approach.normal;
            let (first, second) = normal.any_orthonormal_pair();
            let [pressed, along, across] = [0, 1, 2].map(|offset| self.solver.impulse(hard.row + offset) / self.dt);
            contact.hard_force = normal * pressed + first * along + second * across;
            if let Owner::Wheel(wheel) = contact.owner {
                self.new.wheels[usize::from(wheel)].force += contact.hard_force;
            }
        }
    }
}
