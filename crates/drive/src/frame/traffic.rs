//! The road users in sight who are not simulated: traffic, and those that a scenario stages.

use crate::TrafficStill;
use glam::DVec3;
use serde::Serialize;
use skidpad_road::{Side, UserKind};
use skidpad_sim::{BrakeLights, Passerby};
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, TS)]
pub struct TrafficFrame {
    /// The users' positions are from here, so that single precision is enough anywhere.
    pub origin: [f64; 3],
    /// How the scenario has them show the strength of braking.
    #[ts(type = "'plain' | 'intensity' | 'shape'")]
    pub brake_lights: BrakeLights,
    pub users: Vec<UserFrame>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct UserFrame {
    /// The same from frame to frame.
    pub id: u32,
    #[ts(type = "'car' | 'van' | 'truck' | 'bus' | 'motorcycle' | 'bicyclist' | 'pedestrian'")]
    pub kind: UserKind,
    /// A random number from which to choose its model and colors.
    pub look: u32,
    /// Length, width and height, m.
    pub size: [f32; 3],
    /// The ground under its middle, its rotation (xyzw), and how far it has come, m.
    pub previous: [f32; 8],
    pub current: [f32; 8],
    pub velocity: [f32; 3],
    /// Of its path, 1/m, positive to the left.
    pub curvature: f32,
    /// 0 with its brake lights off, and up to 1 for the hardest braking.
    pub brake: f32,
    /// 1 left, -1 right, 0 off.
    pub signal: i8,
    pub is_hit: bool,
}

impl TrafficFrame {
    pub(crate) fn of(before: &TrafficStill, now: &TrafficStill, origin: DVec3) -> Self {
        let place = |user: &Passerby| {
            let ([x, y, z], [i, j, k, w]) = ((user.pose.position - origin).to_array(), user.pose.rotation.to_array());
            [x, y, z, i, j, k, w, user.travel].map(|number| number as f32)
        };
        let frame = |user: &Passerby| UserFrame {
            id: crate::passersby::number(user.id),
            kind: user.kind,
            look: user.look,
            size: user.size.as_vec3().into(),
            previous: place(before.counterpart(user).unwrap_or(user)),
            current: place(user),
            velocity: user.velocity.as_vec3().into(),
            curvature: user.curvature as f32,
            brake: user.brake_light() as f32,
            signal: user.signal.map_or(0.0, Side::sign) as i8,
            is_hit: user.is_hit,
        };
        Self { origin: origin.into(), brake_lights: now.brake_lights, users: now.users.iter().map(frame).collect() }
    }
}
