//! Contact with ground that curves sharply, such as a cliff or a ditch in a fine height grid.
//!
//! The field gives the distance to its tangent plane straight below a point, which does not see a wall to one side.
//! So here the part's own surface is probed, in several directions.

use super::Owner;
use super::core::{Approach, Core};
use super::search::Search;
use glam::DVec3;
use skidpad_world::{Nearby, World};

/// 1/m. On ground that curves less, a wheel or a shape touches in one place, and one look finds it.
const SHARP: f64 = 1.5;
/// m. The probes reach this far out from the part.
const FEELER: f64 = 0.12;
const MOST_PASSES: usize = 6;

#[inline]
pub fn is_sharp(nearby: &Nearby) -> bool {
    nearby.curvature > SHARP
}

impl Search {
    /// Offers every place where the field comes near the part that has `radius` around `core`. `left` is a unit vector.
    pub fn on_sharp_field(&mut self, owner: Owner, core: &Core, radius: f64, left: DVec3, world: &World) {
        let probe = |normal: DVec3, reach: f64| {
            let point = core.lowest(normal) - normal * reach;
            let touch = world.field(point)?;
            Some(Approach {
                point: point - touch.normal * touch.distance,
                normal: touch.normal,
                distance: touch.distance + reach,
            })
        };
        let ahead = left.cross(DVec3::Z).normalize_or(DVec3::X);
        let sideways = [ahead, -ahead, DVec3::Z.cross(ahead), ahead.cross(DVec3::Z)];
        let directions = sideways.into_iter().flat_map(|side| [side, (side + DVec3::Z).normalize()]);
        self.nearest = self.nearest.min(radius + 0.5 * FEELER);
        for mut direction in directions.chain([DVec3::Z]) {
            let is_near = probe(direction, radius + FEELER).is_some_and(|far| far.distance < radius + FEELER);
            let Some(mut best) = is_near.then(|| probe(direction, radius)).flatten() else { continue };
            // The deepest point is the one that faces the ground's normal. Turn toward that, by less if it overshoots.
            let mut share = 1.0;
            for _ in 0..MOST_PASSES {
                if direction.dot(best.normal) > 1.0 - 1e-6 {
                    break;
                }
                let turned = direction.lerp(best.normal, share).normalize_or(best.normal);
                match probe(turned, radius).filter(|next| next.distance < best.distance) {
                    Some(next) => (direction, best) = (turned, next),
                    None => share *= 0.5,
                }
            }
            let is_known =
                |other: &super::Contact| other.owner == owner && other.approach.normal.dot(best.normal) > 0.999;
            if !self.found.iter().any(is_known) {
                self.offer(owner, None, None, best);
            }
        }
    }
}
