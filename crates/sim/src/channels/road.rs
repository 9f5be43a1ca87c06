//! The channels of a world with roads.

use super::OfAssists;
use crate::{AgentId, Sim};
use skidpad_road::Side;

fn speed_limit(sim: &Sim, id: AgentId) -> f64 {
    let point = sim.roadway(id).horizon.point();
    point.and_then(|it| sim.world().roads().lane(it.lane).limit(it.along)).unwrap_or(0.0)
}

#[rustfmt::skip]
pub const OF_ROADS: &[(&str, &str, &str, OfAssists)] = &[
    ("in_lane", "", "1 while it follows a lane, the way that the lane's traffic goes", |sim, id| f64::from(sim.roadway(id).horizon.way().is_some())),
    ("lane_offset", "m", "From the middle of that lane, left positive; 0 without one", |sim, id| sim.roadway(id).horizon.offset),
    ("speed_limit", "m/s", "What is posted there; 0 if nothing is", speed_limit),
    ("turn_signal", "", "1 left, -1 right, 0 off", |sim, id| sim.roadway(id).signal.map_or(0.0, Side::sign)),
    ("road_users_hit", "", "How many vehicles, bicyclists and pedestrians it has hit or been hit by so far", |sim, id| sim.hits(id).into()),
];
