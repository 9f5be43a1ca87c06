//! What stands between two points, for a radio and for an eye.

use super::Barriers;
use crate::Sim;
use glam::{DVec2, DVec3, Vec3Swizzles};
use skidpad_radio::{Path, knife_edge};
use skidpad_road::{User, UserKind};

/// Two hits this near each other are the faces of one wall, m.
const THIN: f64 = 1.0;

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
        let across = (to - from).xy().perp().normalize_or_zero();
        let near = self.users.iter().filter(move |user| across.dot((user.position - from).xy()).abs() < user.size.x);
        near.filter_map(move |user| {
            let share = share_at(user, from, to)?;
            let under = user.position.z - from.lerp(to, share).z;
            (under < 0.0).then_some((under + user.size.z, share))
        })
    }

    /// Between two antennas.
    pub fn radio_path(&self, from: DVec3, to: DVec3) -> Path {
        let (barriers, length) = (self.barriers(), from.distance(to));
        if let Some(entry) = barriers.first(&self.world, from, to) {
            let inside = (length - entry - barriers.first(&self.world, to, from).unwrap_or(length)).max(0.0);
            return Path::Building { walls: 1 + u8::from(inside > THIN), inside };
        } else if barriers.has_ground_between(&self.world, from, to) {
            return Path::Ground;
        }
        let loss = |(height, share): (f64, f64)| knife_edge(height, [share * length, (1.0 - share) * length]);
        Path::Clear(self.roofs_between(from, to).map(loss).fold(0.0, f64::max))
    }

    fn barriers(&self) -> &Barriers {
        self.barriers.get_or_init(|| Barriers::of(&self.world))
    }

    /// Whether the driver of `own` can see `other`, past vehicles, buildings and the ground.
    pub fn can_see(&self, own: &User, other: &User) -> bool {
        let [eye, roof] = [(own, 0.8), (other, 0.9)].map(|(it, share)| it.position + DVec3::Z * share * it.size.z);
        let nose = (other.direction * 0.45 * other.size.x).extend(0.0);
        [roof - nose, roof + nose].into_iter().any(|point| {
            self.roofs_between(eye, point).all(|(height, _)| height < 0.0)
                && self.barriers().first(&self.world, eye, point).is_none()
                && !self.barriers().has_ground_between(&self.world, eye, point)
        })
    }
}
