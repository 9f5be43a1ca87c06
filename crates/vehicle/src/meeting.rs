//! Contact between two vehicles. Each is its hull and its wheels as they stand in the design pose, on its chassis.

use crate::Vehicle;
use glam::DVec3;

/// Of the contact's spring against the two masses, rad/s. The force is explicit, so it must be slow beside the step.
const FREQUENCY: f64 = 200.0;
const DAMPING_RATIO: f64 = 0.3;
const FRICTION: f64 = 0.4;

/// Ends and radius, m.
type Capsule = (DVec3, DVec3, f64);

impl Vehicle {
    /// Where it presses hardest into `other`, and the force on it there, N, in world axes. `other` gets the opposite.
    pub fn meets(&self, other: &Self) -> Option<(DVec3, DVec3)> {
        if self.position().distance(other.position()) > self.model.reach + other.model.reach {
            return None;
        }
        let is_near = |&(from, to, radius): &Capsule| {
            nearest(from, to, other.position()).distance(other.position()) < radius + other.model.reach
        };
        let pairs = self.capsules().filter(is_near).flat_map(|own| other.capsules().map(move |its| overlap(own, its)));
        let (depth, point, normal) = pairs.filter(|it| it.0 > 0.0).max_by(|a, b| a.0.total_cmp(&b.0))?;
        let [own, its] = [self, other].map(|it| it.flight()).map(|it| it.velocity + it.spin.cross(point - it.point));
        let (velocity, masses) = (own - its, [self, other].map(|it| it.model.tree.bodies()[0].mass));
        let mass = masses[0] * masses[1] / (masses[0] + masses[1]);
        let (damping, parting) = (2.0 * DAMPING_RATIO * mass * FREQUENCY, velocity.dot(normal));
        let push = (mass * FREQUENCY * FREQUENCY * depth - damping * parting).max(0.0);
        Some((point, push * normal - (damping * (velocity - parting * normal)).clamp_length_max(FRICTION * push)))
    }

    /// What [`Self::shove`] last set.
    pub fn shoved(&self) -> [DVec3; 2] {
        self.state().shove
    }

    /// Its hull and its wheels in the world: ends and radius, m.
    pub fn capsules(&self) -> impl Iterator<Item = Capsule> {
        let (rotation, model) = (self.rotation(), &self.model);
        let origin = self.position() - rotation * model.tree.bodies()[0].center;
        let wheels = model.wheel_drums().map(|(center, _, radius, width)| {
            let thickness = (0.5 * width).clamp(0.2 * radius, radius);
            let along = DVec3::X * (radius - thickness);
            (center - along, center + along, thickness)
        });
        model
            .hull()
            .chain(wheels)
            .map(move |(from, to, radius)| (origin + rotation * from, origin + rotation * to, radius))
    }
}

/// How deep two capsules lie in each other, where, and the way out for the first.
fn overlap((a, b, own_radius): Capsule, (c, d, its_radius): Capsule) -> (f64, DVec3, DVec3) {
    // The two lines come closest at a + s·u. Parallel ones have no one such place, and the middle serves.
    let (u, v, w) = (b - a, d - c, c - a);
    let square = u.cross(v).length_squared();
    let s =
        if square > 1e-6 * u.length_squared() * v.length_squared() { w.cross(v).dot(u.cross(v)) / square } else { 0.5 };
    let its = nearest(c, d, a + u * s.clamp(0.0, 1.0));
    let own = nearest(a, b, its);
    let (normal, distance) = (own - its).normalize_and_length();
    let depth = own_radius + its_radius - distance;
    (depth, its + normal * (its_radius - 0.5 * depth), normal)
}

fn nearest(from: DVec3, to: DVec3, point: DVec3) -> DVec3 {
    from.lerp(to, ((point - from).dot(to - from) / (from.distance_squared(to) + 1e-30)).clamp(0.0, 1.0))
}
