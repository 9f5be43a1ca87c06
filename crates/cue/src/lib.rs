//! What a person senses of a run: the view and the sound.
//!
//! Invariant: cues only read. Nothing here can change the physics, and nothing here knows of devices.

mod camera;
mod clearance;
pub mod comfort;
pub mod handlebar;
pub mod sound;

pub use camera::{Camera, CameraMode, Shot, Subject};

/// The share of the way to its target that a first-order lag of `time_constant` covers in `seconds`.
pub fn lag(seconds: f64, time_constant: f64) -> f64 {
    seconds / (seconds + time_constant)
}

/// How far a body (x forward, y left, z up) leans sideways from the unit vector `up`, rad, left positive.
pub fn lean(world_from_body: glam::DQuat, up: glam::DVec3) -> f64 {
    let up = world_from_body.inverse() * up;
    libm::atan2(-up.y, up.z)
}

/// The same direction as `angle`, between -π and π.
pub fn wrap_angle(angle: f64) -> f64 {
    angle - std::f64::consts::TAU * (angle / std::f64::consts::TAU).round()
}
