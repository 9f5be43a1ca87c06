//! Finds what one part of the vehicle touches.

use super::core::{Approach, Core};
use super::{Contact, Owner};
use crate::state::State;
use arrayvec::ArrayVec;
use glam::DVec3;
use skidpad_world::{Nearby, Obstacle, SurfaceId, World};

/// m. No part looks farther than this for something to touch.
pub const HORIZON: f64 = 0.5;
/// m. A core this near to a surface is about to cross it, and keeps the side that it came from.
const CROSSING: f64 = 0.005;
const MOST_FOUND: usize = 12;

/// The obstacles near the vehicle. They depend only on the cubic meter that it is in, so a snapshot needs none of it.
#[derive(Debug)]
pub struct Surroundings {
    cell: DVec3,
    /// The world's, then the props.
    pub nearby: Nearby,
    of_the_world: usize,
}

impl Default for Surroundings {
    fn default() -> Self {
        Self {
            cell: DVec3::NAN,
            nearby: Nearby { obstacles: Vec::with_capacity(256), curvature: 0.0 },
            of_the_world: 0,
        }
    }
}

impl Clone for Surroundings {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Surroundings {
    pub fn follow(&mut self, world: &World, center: DVec3, reach: f64, props: &[Obstacle]) {
        // Vehicles often stand on round numbers, so the cells' walls avoid them.
        const OFFSET: f64 = 0.137;
        const HALF_DIAGONAL: f64 = 0.87;
        // This spares most steps three calls of `floor`.
        let place = center - OFFSET;
        if !(place.cmpge(self.cell).all() && place.cmplt(self.cell + 1.0).all()) {
            let cell = place.floor();
            self.cell = cell;
            world.gather(cell + (0.5 + OFFSET), reach + HALF_DIAGONAL + HORIZON, &mut self.nearby);
            self.of_the_world = self.nearby.obstacles.len();
        }
        self.nearby.obstacles.truncate(self.of_the_world);
        self.nearby.obstacles.extend_from_slice(props);
    }
}

/// The contacts of one wheel or shape.
pub struct Search {
    /// Approaches nearer than this are contacts, m.
    range: f64,
    /// The least distance to anything, m, or a bound below it.
    pub nearest: f64,
    pub found: ArrayVec<Contact, MOST_FOUND>,
}

impl Search {
    #[inline]
    pub fn new(range: f64) -> Self {
        Self { range, nearest: f64::INFINITY, found: ArrayVec::new() }
    }

    #[inline]
    pub fn offer(&mut self, owner: Owner, obstacle: Option<u32>, surface: Option<SurfaceId>, approach: Approach) {
        self.nearest = self.nearest.min(approach.distance);
        if approach.distance >= self.range {
            return;
        }
        let place = self.found.partition_point(|other| other.approach.distance <= approach.distance);
        if place < MOST_FOUND {
            self.found.truncate(MOST_FOUND - 1);
            self.found.insert(place, Contact::new(owner, obstacle, surface, approach));
        }
    }

    /// Offers each obstacle that comes within `look` of the core, which lies within `size` of `center`.
    #[inline]
    pub fn among_obstacles(
        &mut self,
        owner: Owner,
        core: &Core,
        (center, size): (DVec3, f64),
        look: f64,
        nearby: &Nearby,
        old: &State,
    ) {
        // A thin wall's nearest face flips once the core is past its middle, so hold on to the plane of entry.
        let mut held = ArrayVec::<(Option<u32>, DVec3), 4>::new();
        for contact in old.contacts_of(owner).filter(|contact| contact.obstacle.is_some()) {
            // A prop may have moved on, or broken loose.
            let is_fixed = |it: &Obstacle| Some(it.id) == contact.obstacle && it.velocity == DVec3::ZERO;
            if !nearby.obstacles.iter().any(is_fixed) {
                continue;
            }
            if let Some(approach) = crossing(core, contact.approach)
                && held.try_push((contact.obstacle, approach.normal)).is_ok()
            {
                self.offer(owner, contact.obstacle, contact.surface, approach);
            }
        }
        for obstacle in &nearby.obstacles {
            let (id, apart) = (Some(obstacle.id), obstacle.radius + size + look);
            if obstacle.center.distance_squared(center) > apart * apart || held.iter().any(|&(held, _)| held == id) {
                continue;
            }
            let approach = core.approach(center, self.range, |point| obstacle.shape.touch(point));
            let is_far_side = held.iter().any(|(_, normal)| normal.dot(approach.normal) < -0.3);
            // A capsule's ends have contacts of their own.
            let is_an_end = matches!(*core, Core::Segment(from, to) if {
                let on_core = approach.point + approach.normal * approach.distance;
                on_core.distance_squared(from).min(on_core.distance_squared(to)) < 1e-6
            });
            if !is_far_side && !is_an_end {
                self.offer(owner, id, obstacle.surface, approach);
            }
        }
    }

    /// Drops each contact that lies on or under a deeper one's plane, such as the seam between two level triangles.
    #[inline]
    pub fn drop_hidden(&mut self, may_hide: impl Fn(Owner, Owner) -> bool) {
        self.drop_buried(|deeper, other| if may_hide(deeper.owner, other.owner) { 0.0 } else { f64::INFINITY });
    }

    /// The same, where `cover` says how far under the deeper one's plane the other must lie, m.
    #[inline]
    pub fn drop_buried(&mut self, cover: impl Fn(&Contact, &Contact) -> f64) {
        let mut index = 1;
        while let Some(contact) = self.found.get(index) {
            let hides = |deeper: &Contact| {
                let Approach { point, normal, .. } = deeper.approach;
                (contact.approach.point - point).dot(normal) < 1e-4 - cover(deeper, contact)
            };
            if self.found[..index].iter().any(hides) {
                self.found.remove(index);
            } else {
                index += 1;
            }
        }
    }
}

/// The approach to the plane of the last step's contact, if the core is about to cross that.
#[inline]
fn crossing(core: &Core, Approach { point, normal, distance: before }: Approach) -> Option<Approach> {
    let deepest = if matches!(core, Core::Segment(..)) { core.nearest(point) } else { core.lowest(normal) };
    let distance = (deepest - point).dot(normal);
    // A wheel that lies against a rock may reach through the plane of one face far from the rock itself.
    let is_there = || before < CROSSING || (core.nearest(point) - point).dot(normal) < CROSSING;
    (distance < CROSSING && is_there()).then(|| Approach { point: deepest - normal * distance, normal, distance })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wheel_crosses_a_plane_only_where_it_touched() {
        let tilted = DVec3::new(0.0, 0.28, 0.96);
        let wheel = |height| Core::Disc { center: DVec3::Z * height, axis: tilted, radius: 0.3 };
        let before = Approach { point: DVec3::ZERO, normal: DVec3::Z, distance: 0.04 };
        // Its rim is 0.084 m lower than its hub.
        assert_eq!(crossing(&wheel(0.04), before), None);
        assert!((crossing(&wheel(0.001), before).unwrap().distance + 0.083).abs() < 1e-12);
        assert!(crossing(&wheel(0.04), Approach { distance: -0.04, ..before }).is_some());
    }
}
