//! Traffic, as CDR. The fields are described, in this order, in `schemas/Traffic.msg` and `schemas/User.msg`.

use serde::{Deserialize, Serialize};

/// All the road users in sight who are not simulated vehicles.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TrafficMotion {
    pub time: f64,
    pub origin: [f64; 3],
    pub brake_lights: u8,
    pub users: Vec<UserMotion>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct UserMotion {
    pub id: u32,
    pub look: u32,
    pub position: [f32; 3],
    pub travel: f32,
    pub rotation: [i16; 4],
    pub size: [u16; 3],
    pub velocity: [i16; 3],
    pub curvature: i16,
    pub life: u8,
    pub kind: u8,
    pub braking: u8,
    pub signal: i8,
    pub is_hit: bool,
}

impl UserMotion {
    /// The length of its quaternion.
    pub const UNIT: f64 = i16::MAX as f64;
}
