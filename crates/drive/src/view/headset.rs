//! The view while a headset is worn.

use super::View;
use crate::{CameraMode, Command, Still};
use glam::{DQuat, DVec3};
use skidpad_cue::comfort::Seat;
use skidpad_cue::{Shot, Subject};

impl View {
    /// Gives whether nothing is left for the camera to do.
    pub(super) fn obey_in_headset(&mut self, command: &Command) -> bool {
        match (command, &mut self.seat) {
            (&Command::Headset { comfort: Some(comfort) }, Some(seat)) => seat.comfort = comfort,
            (&Command::Headset { comfort }, _) => {
                self.seat = comfort.map(Seat::new);
                self.cut(self.ends()[1].0.clone());
            }
            (&Command::Orbit { yaw, .. }, Some(seat)) => seat.orbit(yaw),
            // Inside and outside are all that a rider needs.
            (Command::NextCamera, Some(_)) => {
                let is_inside = self.camera.mode() == CameraMode::Rider;
                self.obey(&Command::Camera { mode: if is_inside { CameraMode::Chase } else { CameraMode::Rider } });
            }
            _ => return false,
        }
        true
    }

    /// None without a headset.
    pub(super) fn seat_shot(&mut self, still: &Still, mut subject: Subject, seconds: f64) -> Option<Shot> {
        let is_on_the_mast = self.is_through_the_mast();
        let seat = self.seat.as_mut()?;
        if is_on_the_mast {
            // The seat pans with the mast, and leaves tilting to the neck.
            let left = subject.rotation.inverse() * still.poses[self.mounts.eye.0].rotation * DVec3::Y;
            subject.rotation *= DQuat::from_rotation_z(libm::atan2(-left.x, left.y));
        }
        let shot = seat.shoot(self.camera.mode(), &subject, &self.world, still.time, seconds);
        if seat.has_stepped() {
            // The page draws between two shots, which would make a step a quick turn.
            for (before, earlier) in &mut self.samples {
                *earlier = Shot { position: shot.position + before.position - still.position, ..shot };
            }
        }
        Some(shot)
    }
}
