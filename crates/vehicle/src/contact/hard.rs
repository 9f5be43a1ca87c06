//! Hard contact, of the hull or of a rim through a flattened tire: an implicit spring and damper, with friction.

use super::{Contact, Hard, Owner};
use crate::step::Step;
use glam::DVec3;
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
        let (contact, normal) = (self.new.contacts.len() - 1, self.spring_row(STIFFNESS, depth));
        let tangents = self.new.contacts[contact].approach.normal.any_orthonormal_pair().into();
        self.hard.push(Hard { contact, body, depth, friction, normal, tangents, across: 1.0, row: 0 });
    }

    fn spring_row(&self, stiffness: f64, depth: f64) -> Row {
        // F = k·(δ + dt·δ′) + c·δ′, at the new velocity.
        let damping = 2.0 * DAMPING_RATIO * (stiffness * self.model.mass).sqrt() + stiffness * self.dt;
        // Across a gap the row only catches what would get through within the step.
        let target = if depth > 0.0 { (stiffness * depth / damping).min(FASTEST_RECOVERY) } else { depth / self.dt };
        Row { target, softness: 1.0 / (damping * self.dt), bounds: (0.0, f64::INFINITY), impulse: 0.0 }
    }

    /// Gives the newest hard contact a surface's softness, and its friction across a `heading`.
    pub(super) fn adapt(&mut self, surface: &Surface, heading: DVec3) {
        let Some(mut hard) = self.hard.pop() else { return };
        let normal = self.new.contacts[hard.contact].approach.normal;
        let along = heading.reject_from_normalized(normal).normalize_or(hard.tangents[0]);
        hard.normal = self.spring_row(STIFFNESS / (1.0 + STIFFNESS * surface.softness), hard.depth);
        hard.across = surface.friction_across / surface.friction;
        hard.tangents = [along, normal.cross(along) * hard.across];
        self.hard.push(hard);
    }

    /// Makes the newest hard contact a blow, from which it leaves at this `speed`, m/s.
    pub(super) fn rebound(&mut self, speed: f64) {
        if let Some(hard) = self.hard.last_mut() {
            (hard.normal.target, hard.normal.softness) = (speed, 0.0);
        }
    }

    pub(crate) fn add_contact_rows(&mut self) {
        let (tree, state) = (&self.model.tree, &self.new.bodies);
        for hard in self.hard.iter_mut() {
            let contact = &self.new.contacts[hard.contact];
            let (at, normal) = ((hard.body, contact.approach.point), contact.approach.normal);
            let guess = self.old.force_before(contact) * self.dt;
            let moving = contact.velocity_among(self.nearby);
            let row =
                Row { target: hard.normal.target + moving.dot(normal), impulse: guess.dot(normal), ..hard.normal };
            hard.row = self.solver.add_point_row(tree, state, at, normal, row);
            for (tangent, length) in hard.tangents.into_iter().zip([1.0, hard.across]) {
                let impulse = guess.dot(tangent) / (length * length);
                let row = Row { target: moving.dot(tangent), impulse, ..Row::default() };
                self.solver.add_point_row(tree, state, at, tangent, row);
            }
            self.solver.bind_friction(hard.row, hard.friction);
        }
    }

    pub(crate) fn read_contact_rows(&mut self) {
        for hard in self.hard.iter() {
            let contact = &mut self.new.contacts[hard.contact];
            let normal = contact.approach.normal;
            let [first, second] = hard.tangents;
            let [pressed, along, across] = [0, 1, 2].map(|offset| self.solver.impulse(hard.row + offset) / self.dt);
            contact.hard_force = normal * pressed + first * along + second * across;
            if let Owner::Wheel(wheel) = contact.owner {
                self.new.wheels[usize::from(wheel)].force += contact.hard_force;
            }
        }
    }
}
