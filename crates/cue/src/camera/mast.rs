//! The view through a camera on a mast. It shows what that camera sees, so it alone tilts with the vehicle.

use super::{Camera, Shot};
use crate::clearance;
use glam::{DMat3, DQuat, DVec3};
use skidpad_world::World;

/// Half the view's height at a distance of one, before any zoom, and the most that zooming out gives.
const HALF_HEIGHT: f64 = 0.55;
const WIDEST: f64 = 1.0;

impl Camera {
    /// From `eye`, along the x axis of a head that is turned by `world_from_head`.
    pub fn mast_shot(&self, eye: DVec3, world_from_head: DQuat, world: &World) -> Shot {
        let head_from_camera = DQuat::from_mat3(&DMat3::from_cols(DVec3::NEG_Y, DVec3::Z, DVec3::NEG_X));
        let fov = 2.0 * libm::atan((HALF_HEIGHT * self.zoom * self.zoom).min(WIDEST));
        Shot { position: clearance::just_above_ground(world, eye), rotation: world_from_head * head_from_camera, fov }
    }
}
