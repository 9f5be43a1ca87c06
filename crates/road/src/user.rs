//! Someone on the road, as the others see them.

use crate::Side;
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum UserId {
    /// A simulated vehicle or person, by its place in the simulation.
    Agent(usize),
    /// One of the traffic's.
    Traffic(usize),
    /// A scenario's actor, or anything else that stands or moves in the way.
    Prop(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum UserKind {
    Car,
    Van,
    Truck,
    Bus,
    Motorcycle,
    Bicyclist,
    Pedestrian,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct User {
    pub id: UserId,
    pub kind: UserKind,
    /// The middle of its outline, on the ground.
    pub position: DVec3,
    /// The way that it faces, seen from above; unit.
    pub direction: DVec2,
    /// Along that, m/s and m/s².
    pub speed: f64,
    pub acceleration: f64,
    /// Length, width and height, m.
    pub size: DVec3,
    pub signal: Option<Side>,
}
