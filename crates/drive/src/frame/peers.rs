//! The others in a shared world.

use crate::PeerStill;
use glam::DVec3;
use serde::Serialize;
use skidpad_road::UserKind;
use skidpad_vehicle::Pose;
use skidpad_world::World;
use ts_rs::TS;

/// The ground is looked for under those within this range, m.
const NEAR: f64 = 80.0;

#[derive(Clone, Debug, Serialize, TS)]
pub struct PeerFrame {
    /// No other has it. Show it as text, never as HTML.
    pub name: String,
    /// One of `Scene::peers`.
    pub kit: u32,
    /// Its center of mass, in the `current` poses.
    pub origin: [f64; 3],
    /// Seven numbers for each body, or seven for them all: a position from `origin`, and a rotation (xyzw).
    pub previous: Vec<f32>,
    pub current: Vec<f32>,
    pub velocity: [f32; 3],
    /// The heights of its top and of the ground, from `origin`, m.
    pub headroom: f32,
    pub ground: f32,
    /// Of that ground, as in `WheelFrame`.
    pub surface: u32,
    pub water_depth: f32,
    /// As in `ControlsFrame`.
    pub throttle: f32,
    pub brake: f32,
    pub steer: f32,
    /// The fastest that a tire slides, m/s.
    pub slip: f32,
    /// 0 off, 1 low, 2 high.
    pub beam: u8,
    pub helmet: bool,
    /// Nobody can hit it: its time stands still or runs back, or it has fallen silent.
    pub is_ghost: bool,
    /// As in `VehicleFrame`.
    pub empty: Vec<String>,
    /// These give it its voice. The length is in meters.
    #[serde(skip)]
    pub(crate) kind: UserKind,
    #[serde(skip)]
    pub(crate) length: f64,
}

impl PeerFrame {
    /// As seen `from` a point.
    pub(crate) fn of(before: &[PeerStill], now: &PeerStill, world: &World, from: DVec3) -> Self {
        let &PeerStill { kit, kind, position, headroom, slip, beam, helmet, is_ghost, .. } = now;
        // A tenth of a millimeter is enough, and keeps the JSON short.
        let numbers = |pose: &Pose| (pose.position - position).to_array().into_iter().chain(pose.rotation.to_array());
        let pack =
            |poses: &[Pose]| poses.iter().flat_map(numbers).map(|it| ((it * 1e4).round() / 1e4) as f32).collect();
        let ground = (position.distance(from) < NEAR).then(|| world.ground_below(position)).flatten();
        let [throttle, brake, steer] = now.controls;
        Self {
            name: now.name.clone(),
            kit,
            origin: position.into(),
            previous: pack(&now.poses_as(now.counterpart(before).unwrap_or(now))),
            current: pack(&now.poses),
            velocity: now.velocity.as_vec3().into(),
            headroom,
            ground: ground.map_or(0.0, |ground| (ground.z - position.z) as f32),
            surface: ground.map_or(0, |ground| world.surface_at(ground).0.into()),
            water_depth: ground.map_or(0.0, |ground| world.water_depth(ground) as f32),
            throttle,
            brake,
            steer,
            slip,
            beam,
            helmet,
            is_ghost,
            empty: now.empty.clone(),
            kind,
            length: now.mounts.size,
        }
    }
}
