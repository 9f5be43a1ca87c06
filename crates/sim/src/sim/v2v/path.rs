//! What stands between two points, for a radio and for an eye.

use crate::Sim;
use glam::{DVec2, DVec3, Vec3Swizzles};
use skidpad_radio::{Path, knife_edge};
use skidpad_road::{User, UserKind};
use skidpad_world::{Hit, Shape, World};

/// A ray is followed in stretches that begin this long and double, since most that are blocked are blocked soon, m.
const FIRST_STRETCH: f64 = 25.0;
/// Posts and trunks are no thicker, m; and two hits this near each other are the faces of one wall.
const THIN: f64 = 1.0;

/// The ground, a wall or another bulky thing.
fn first_barrier(world: &World, from: DVec3, to: DVec3) -> Option<Hit> {
    let ((direction, length), mut gone, mut stretch) = ((to - from).normalize_and_length(), 0.0, FIRST_STRETCH);
    let is_thin = |id| {
        matches!(world.name_of(id), Some("post" | "rail"))
            || world.obstacle(id).is_some_and(|it| matches!(it.shape, Shape::Capsule { .. }))
    };
    while gone < length {
        match world.cast(from + direction * gone, direction, stretch.min(length - gone)) {
            Some(hit) if hit.obstacle.is_some_and(is_thin) => gone += hit.distance + THIN,
            Some(hit) => return Some(Hit { distance: gone + hit.distance, ..hit }),
            None => (gone, stretch) = (gone + stretch, 2.0 * stretch),
        }
    }
    None
}

/// If a vehicle stands on the line between two points as seen from above, and at neither end: how far along, 0 to 1.
fn share_at(user: &User, from: DVec3, to: DVec3) -> Option<f64> {
    let [start, end] = [from, to].map(|point| {
        let apart = (point - user.position).xy();
        DVec2::new(user.direction.dot(apart), user.direction.perp_dot(apart))
    });
    let [near, far] = [-0.5, 0.5].map(|side| (side * user.size.xy() - start) / (end - start));
    let (enters, leaves) = (near.min(far).max_element(), near.max(far).min_element());
    let is_bulky = !matches!(user.kind, UserKind::Pedestrian | UserKind::Bicyclist | UserKind::Motorcycle);
    (is_bulky && 0.0 < enters && enters < leaves && leaves < 1.0).then(|| enters.midpoint(leaves))
}

impl Sim {
    /// Each vehicle between two points: how far its roof is above the line, m, and how far along it is, 0 to 1.
    fn roofs_between(&self, from: DVec3, to: DVec3) -> impl Iterator<Item = (f64, f64)> {
        self.users.iter().filter_map(move |user| {
            let share = share_at(user, from, to)?;
            let under = user.position.z - from.lerp(to, share).z;
            (under < 0.0).then_some((under + user.size.z, share))
        })
    }

    /// Between two antennas.
    pub fn radio_path(&self, from: DVec3, to: DVec3) -> Path {
        let length = from.distance(to);
        let Some(entry) = first_barrier(&self.world, to, from) else {
            let loss = |(height, share): (f64, f64)| knife_edge(height, [share * length, (1.0 - share) * length]);
            return Path::Clear(self.roofs_between(from, to).map(loss).fold(0.0, f64::max));
        };
        let is_built = |hit: &Hit| hit.obstacle.and_then(|id| self.world.obstacle(id)).is_some();
        match is_built(&entry).then(|| first_barrier(&self.world, from, to)).flatten().filter(is_built) {
            Some(exit) => {
                let inside = (length - entry.distance - exit.distance).max(0.0);
                Path::Building { walls: 1 + u8::from(inside > THIN), inside }
            }
            None => Path::Ground,
        }
    }

    /// Whether the driver of `own` can see `other`, past vehicles, buildings and the ground.
    pub fn can_see(&self, own: &User, other: &User) -> bool {
        let [eye, roof] = [(own, 0.8), (other, 0.9)].map(|(it, share)| it.position + DVec3::Z * share * it.size.z);
        let nose = (other.direction * 0.45 * other.size.x).extend(0.0);
        [roof - nose, roof + nose].into_iter().any(|point| {
            self.roofs_between(eye, point).all(|(height, _)| height < 0.0)
                && first_barrier(&self.world, eye, point).is_none()
        })
    }
}
