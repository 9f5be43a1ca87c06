//! One rigid body, and the force with which it presses on another.

use glam::{DQuat, DVec3};
use skidpad_vehicle::Vehicle;
use skidpad_world::Shape;

/// Of a contact's spring against the masses that it moves, rad/s: two cars crush for about a twentieth of a second.
const FREQUENCY: f64 = 70.0;
/// It gives back a sixth of the closing speed.
const DAMPING_RATIO: f64 = 0.8;
/// A capsule is felt as balls no farther apart than this, m.
const SPACING: f64 = 0.12;

/// Ends and radius, m.
pub type Capsule = (DVec3, DVec3, f64);

/// In world axes, SI.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub mass: f64,
    /// About its own axes.
    pub inertia: DVec3,
    /// Of mass.
    pub center: DVec3,
    pub rotation: DQuat,
    pub velocity: DVec3,
    pub spin: DVec3,
}

#[derive(Clone, Copy, Debug)]
pub struct Overlap {
    /// m.
    pub depth: f64,
    pub point: DVec3,
    /// The way out for the capsules.
    pub normal: DVec3,
}

impl Overlap {
    /// The greatest depth, at the middle of all that presses. With the deepest point alone, two flat faces would rock.
    pub fn of(capsules: impl Iterator<Item = Capsule>, solid: &Shape) -> Option<Self> {
        let (mut deepest, mut weights, mut point, mut normal) = (0.0_f64, 0.0, DVec3::ZERO, DVec3::ZERO);
        for (from, to, radius) in capsules {
            let length = from.distance(to);
            if solid.touch(from.midpoint(to)).distance > 0.5 * length + radius {
                continue;
            }
            let gaps = (length / SPACING).ceil().max(1.0);
            for center in (0..=gaps as u32).map(|ball| from.lerp(to, f64::from(ball) / gaps)) {
                let touch = solid.touch(center);
                let depth = (radius - touch.distance).max(0.0);
                (deepest, weights) = (deepest.max(depth), weights + depth);
                point += (center - touch.normal * touch.distance) * depth;
                normal += touch.normal * depth;
            }
        }
        Some(Self { depth: deepest, normal: normal.try_normalize()?, point: point / weights })
    }
}

impl Body {
    pub fn of(vehicle: &Vehicle) -> Self {
        let (flight, model) = (vehicle.flight(), vehicle.model());
        Self {
            mass: model.mass,
            inertia: model.as_one_body().1,
            center: flight.point,
            rotation: flight.pose.rotation,
            velocity: flight.velocity,
            spin: flight.spin,
        }
    }

    pub fn velocity_at(&self, point: DVec3) -> DVec3 {
        self.velocity + self.spin.cross(point - self.center)
    }

    /// One over the mass that a force along `direction` at `point` feels.
    fn give(&self, point: DVec3, direction: DVec3) -> f64 {
        let lever = self.rotation.conjugate() * (point - self.center).cross(direction);
        1.0 / self.mass + lever.dot(lever / self.inertia)
    }

    /// On this body, whose capsules lie in the other's solid, N. The other gets the opposite, unless it is fixed.
    pub fn force_from(&self, other: Option<&Self>, Overlap { depth, point, normal }: Overlap, friction: f64) -> DVec3 {
        let mass_along = |way| 1.0 / (self.give(point, way) + other.map_or(0.0, |other| other.give(point, way)));
        let velocity = self.velocity_at(point) - other.map_or(DVec3::ZERO, |other| other.velocity_at(point));
        let (parting, damping) = (velocity.dot(normal), 2.0 * DAMPING_RATIO * FREQUENCY);
        let push = mass_along(normal) * (FREQUENCY * FREQUENCY * depth - damping * parting).max(0.0);
        let (way, sliding) = (velocity - normal * parting).normalize_and_length();
        normal * push - way * (mass_along(way) * damping * sliding).min(friction * push)
    }

    /// `impulse` is in N·s.
    pub fn strike(&mut self, point: DVec3, impulse: DVec3) {
        self.velocity += impulse / self.mass;
        self.spin += self.rotation * (self.rotation.conjugate() * (point - self.center).cross(impulse) / self.inertia);
    }

    /// Moves on with its angular momentum unchanged.
    pub fn drift(&mut self, dt: f64) {
        let momentum = self.rotation * (self.inertia * (self.rotation.conjugate() * self.spin));
        self.center += self.velocity * dt;
        self.rotation = (DQuat::from_scaled_axis(self.spin * dt) * self.rotation).normalize();
        self.spin = self.rotation * (self.rotation.conjugate() * momentum / self.inertia);
    }
}
