//! Where agents start that do not say: each slot is a place of its own near the scenario's start.

use crate::run::Run;
use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};
use skidpad_road::{Lane, StripKind};
use skidpad_sim::Placement;
use skidpad_world::{Nearby, World};

/// Between slots in a lane, and from its ends, m.
const LANE_SPACING: f64 = 16.0;
/// A start is on the roads if it is this near to a lane, and a sidewalk serves if it is this near to a slot, m.
const BY_THE_ROAD: f64 = 20.0;
/// Off the roads, slots stand in rows of so many, this far apart ahead and sideways, m.
const ABREAST: i32 = 9;
const GRID: DVec2 = DVec2::new(9.0, 4.0);
const MOST_ROWS: i32 = 400;
/// Nothing else is this near to a slot's middle, m, and its ground is no steeper than this.
const ROOM: f64 = 2.5;
const STEEPEST: f64 = 0.25;

/// None if the vehicle is to stay at the start: that is slot 0, and serves for any that there is no room for.
pub fn find(run: &Run, slot: u32) -> Option<Placement> {
    let (world, start) = (&*run.stage.world, run.state.referee.course().start);
    let nearest = |point: DVec3, kind| {
        let lane = world.roads().nearest_lane(point.xy(), |lane: &Lane| lane.kind == kind)?;
        Some(world.roads().lane(lane.lane).at(lane.along)).filter(|it| it.position.distance(point) < BY_THE_ROAD)
    };
    let is_on_roads = !world.roads().is_empty() && nearest(start.position, StripKind::Driving).is_some();
    let place = match (slot as usize).checked_sub(1) {
        None => None,
        Some(index) if is_on_roads => in_a_lane(world, start, index),
        Some(index) => {
            grid(start).filter_map(|point| clear_ground(run, point)).nth(index).map(|it| (it, start.heading))
        }
    };
    let (point, heading) = place.unwrap_or((start.position, start.heading));
    let is_walker = is_on_roads && run.stage.model.is_on_foot();
    let sidewalk = is_walker.then(|| nearest(point, StripKind::Sidewalk)).flatten().map(|it| (it.position, heading));
    sidewalk.or(place).map(|(position, heading)| Placement { position, heading, ..start })
}

fn in_a_lane(world: &World, start: Placement, index: usize) -> Option<(DVec3, f64)> {
    let lanes = world.roads().lanes().filter(|(_, lane)| lane.is_open_road());
    let stations = lanes.flat_map(|(_, lane)| {
        (0..(lane.length / LANE_SPACING) as u32).map(|number| lane.at((f64::from(number) + 0.5) * LANE_SPACING))
    });
    let mut places =
        Vec::from_iter(stations.map(|it| (it.position.distance(start.position), it.position, it.heading())));
    places.retain(|place| place.0 > 0.75 * LANE_SPACING);
    places.sort_by(|a, b| a.0.total_cmp(&b.0));
    places.get(index).map(|&(_, position, heading)| (position, heading))
}

/// Outward from the start, which is left out, and row by row backward.
fn grid(start: Placement) -> impl Iterator<Item = DVec3> {
    (1..ABREAST * MOST_ROWS).map(move |number| {
        let (row, file) = (number / ABREAST, number % ABREAST);
        let side = if file % 2 == 0 { -file / 2 } else { (file + 1) / 2 };
        start.position
            + DQuat::from_rotation_z(start.heading) * (GRID * DVec2::new((-row).into(), side.into())).extend(0.0)
    })
}

fn clear_ground(run: &Run, point: DVec3) -> Option<DVec3> {
    let (world, venue) = (&*run.stage.world, &run.stage.venue);
    let (ground, mut nearby) = (world.top_at(point.x, point.y)?, Nearby::default());
    world.gather(ground + DVec3::Z * ROOM, 0.9 * ROOM, &mut nearby);
    let rise = |way: DVec2| world.top_at(point.x + way.x, point.y + way.y).map_or(0.0, |it| (it.z - ground.z).abs());
    // Lessons' props are left out, since not every agent has them.
    let mut props = venue.props.cast()[..venue.shared_props.unwrap_or(0)].iter();
    let is_clear = nearby.obstacles.is_empty()
        && world.contains(ground)
        && world.water_depth(ground) <= 0.0
        && [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].into_iter().all(|way| rise(way * ROOM) < STEEPEST * ROOM)
        && props.all(|it| it.home.is_none_or(|home| home.position.distance(ground) > it.prop.reach + ROOM));
    is_clear.then_some(ground)
}
