//! Where someone on foot starts, in place of the middle of a lane.

use glam::{DVec2, DVec3, Vec3Swizzles};
use skidpad_road::{CrossingId, StripKind};
use skidpad_sim::Placement;
use skidpad_world::World;

/// From the curb, m.
const BACK: f64 = 1.4;
/// A crossing is sought this far away, m, and one with a signal counts as this much farther.
const REACH: f64 = 300.0;
const SIGNAL: f64 = 150.0;

/// Facing the nearest crossing, or else on the nearest sidewalk. A start that is not on a lane stays as it is.
pub fn off_the_lanes(world: &World, start: Placement) -> Placement {
    let (roads, (sin, cos)) = (world.roads(), libm::sincos(start.heading));
    let lane = roads.lane_at(start.position, DVec2::new(cos, sin), StripKind::Driving);
    let is_on_it = |it: skidpad_road::Station| it.position.xy().distance(start.position.xy()) < 0.5 * it.width;
    if !lane.is_some_and(|point| is_on_it(roads.lane(point.lane).at(point.along))) {
        return start;
    }
    let curbs = roads.crossings.iter().enumerate().flat_map(|(index, crossing)| {
        let [right, left] = roads.ends_of(CrossingId(index));
        [(right, left), (left, right)].map(|(near, far)| {
            let across = (far - near).xy().normalize_or(DVec2::X);
            let detour = near.distance(start.position) + if crossing.signal.is_some() { SIGNAL } else { 0.0 };
            (detour, near - across.extend(0.0) * BACK, across)
        })
    });
    let curb = curbs.filter(|it| it.0 < REACH).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, at, facing)| (at, facing));
    let sidewalk = || {
        let point = roads.nearest_lane(start.position.xy(), |lane| lane.kind == StripKind::Sidewalk)?;
        let station = roads.lane(point.lane).at(point.along);
        (station.position.distance(start.position) < REACH).then_some((station.position, station.direction))
    };
    let Some((at, facing)) = curb.or_else(sidewalk) else { return start };
    let position = world.ground_below(at + DVec3::Z).unwrap_or(at);
    Placement { position, heading: libm::atan2(facing.y, facing.x), ..start }
}
