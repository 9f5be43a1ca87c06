//! Keeps a camera above the ground and out of buildings.

use glam::DVec3;
use skidpad_world::World;

/// The camera stays this far from ground, water and walls, m.
const GAP: f64 = 0.45;
/// Things narrower than twice this, m, such as trunks, pass through the view without moving the camera.
const THIN: f64 = 0.6;

/// `point`, raised until it is clear of the ground and of water.
pub fn above_ground(world: &World, point: DVec3) -> DVec3 {
    raised(world, point, GAP)
}

/// The same for an eye inside a cabin, which may lie on its roof.
pub fn just_above_ground(world: &World, point: DVec3) -> DVec3 {
    raised(world, point, 0.15)
}

fn raised(world: &World, point: DVec3, gap: f64) -> DVec3 {
    let in_ground = world.field(point).map_or(0.0, |touch| (gap - touch.distance) / touch.normal.z.max(0.3));
    let point = point + DVec3::Z * in_ground.max(0.0);
    point + DVec3::Z * world.water_depth(point - DVec3::Z * gap).max(0.0)
}

/// How far a camera can back away from `focus` along the unit vector `away`, at most `wanted`, m.
pub fn free_distance(world: &World, focus: DVec3, away: DVec3, wanted: f64) -> f64 {
    let reach = |origin: DVec3| world.cast(origin, away, wanted + GAP).map_or(wanted, |hit| hit.distance - GAP);
    let straight = reach(focus);
    if straight >= wanted {
        return wanted;
    }
    let side = away.cross(DVec3::Z).normalize_or_zero() * THIN;
    let is_thin = [side, -side].into_iter().all(|offset| reach(focus + offset) > straight + 1.5 * THIN)
        || [side, -side].into_iter().all(|offset| reach(focus + offset) >= wanted);
    if is_thin { wanted } else { straight.max(GAP) }
}
