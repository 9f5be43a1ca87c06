//! The frequent messages, which are stored as CDR. Their fields are described, in this order, in `schemas/*.msg`.

use glam::{DVec2, DVec3, Vec3};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// One instant of a vehicle. Points are offsets from `origin`, so that single precision is enough anywhere.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Still {
    pub time: f64,
    pub origin: [f64; 3],
    pub velocity: [f32; 3],
    pub down: [f32; 3],
    pub bodies: Vec<Pose>,
    pub wheels: Vec<Contact>,
    pub center_of_mass: [f32; 3],
    pub force: [f32; 3],
    pub support: Vec<[f32; 3]>,
    /// None or one.
    pub balance_point: Vec<[f32; 3]>,
    pub tip_margin: f32,
    pub margin: f32,
    pub controls: [f32; 6],
    pub engine_speed: f32,
    pub impact: f32,
    /// 0 safe, 1 caution, 2 danger.
    pub level: u8,
    pub gear: i8,
    pub four_wheel_drive: bool,
    pub helmet: bool,
    pub belt: bool,
    pub empty_bodies: Vec<u32>,
    /// In a message of its own, just before, unless it is empty.
    #[serde(skip)]
    pub detail: Detail,
}

/// What only some vehicles have. It is JSON, so it may gain keys.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Detail {
    /// Of each wheel, below the undisturbed ground, m.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sinkage: Vec<f32>,
    /// Where a rider's soles are on the ground, from the still's origin, m.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub feet: Vec<[f32; 3]>,
    /// While they are on: the beam (1 low, 2 high), the left lamp's place in the design frame (m), its leveling and
    /// swivel (rad), and 1 if it is for traffic that keeps left.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lights: Vec<f32>,
    /// Unless it is a clear day: the kind (0 clear, 1 rain, 2 snow, 3 ice, 4 fog), its intensity and the visibility (m);
    /// then with a time of day, that (s) and the unit vector toward the sun.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub weather: Vec<f32>,
    /// Any of `abs`, `traction`, `stability` and `airbag`, and a warning that is heard, such as `curve_alarm`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub acting: Vec<String>,
    /// In a shared world with roads: how far the signals' clock is ahead of the still's, s.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub signal_lead: Option<f64>,
    /// By a peer's name, the names of its bodies whose people have been thrown off.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub empty_peers: BTreeMap<String, Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub position: [f32; 3],
    pub rotation: [f32; 4],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contact {
    pub point: [f32; 3],
    pub force: [f32; 3],
    pub grip_used: f32,
    pub slip_speed: f32,
    pub water_depth: f32,
    pub surface: u8,
    pub touching: bool,
}

/// Where a prop is from now on. With no bodies, it is out of sight.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PropMotion {
    pub origin: [f64; 3],
    pub index: u32,
    pub velocity: [f32; 3],
    pub bodies: Vec<Pose>,
}

/// A square of ground, sampled every meter, row by row from the south-west.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tile {
    /// Of the first sample: east and north, whole multiples of [`Tile::SIDE`], m.
    pub corner: [i32; 2],
    pub base: f64,
    /// Above `base`, cm.
    pub heights: Vec<u16>,
    pub surfaces: Vec<u8>,
    /// Depths, dm; empty if all is dry.
    pub water: Vec<u8>,
    /// Those whose middle lies on this tile.
    pub solids: Vec<Solid>,
}

/// A trunk, a rock or a part of a building: the convex hull of its points, grown by its radius.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Solid {
    pub radius: f32,
    /// From the tile's corner and base, m.
    pub points: Vec<[f32; 3]>,
}

impl Solid {
    pub fn is_trunk(&self) -> bool {
        self.points.len() == 2
    }
}

impl Tile {
    /// Samples along a side.
    pub const SIDE: i32 = 32;
    pub const SAMPLES: usize = (Self::SIDE * Self::SIDE) as usize;

    /// The corner of the tile that a point lies on.
    pub fn corner_under(at: DVec2) -> [i32; 2] {
        at.to_array().map(|at| ((at / f64::from(Self::SIDE)).floor() as i32).saturating_mul(Self::SIDE))
    }

    /// Of its first sample, m.
    pub fn place(&self) -> DVec2 {
        self.corner.map(f64::from).into()
    }
}

impl Still {
    /// Whether the vehicle got to `next` by moving, forward or back in time, rather than by being put there.
    pub fn leads_to(&self, next: &Self) -> bool {
        let speed = Vec3::from(self.velocity).length().max(Vec3::from(next.velocity).length());
        let reach = 0.3 + 1.5 * f64::from(speed) * (next.time - self.time).abs();
        DVec3::from(self.origin).distance(next.origin.into()) < reach
    }
}
