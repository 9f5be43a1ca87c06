//! The road users, and a person's own feet or bicycle.

use crate::{Abilities, Frame};
use glam::{DVec3, Vec3};
use skidpad_cue::sound::{Ear, Street, Voice};
use skidpad_road::UserKind;

pub fn hear(frame: &Frame, abilities: &Abilities, ear: &Ear) -> Street {
    let (mut street, own) = (Street::default(), &frame.vehicles[0]);
    for user in frame.traffic.users.iter() {
        let voice = match user.kind {
            UserKind::Pedestrian | UserKind::Bicyclist if user.is_hit => continue,
            UserKind::Pedestrian => Voice::Feet,
            UserKind::Bicyclist => Voice::Bicycle,
            _ => Voice::Engine(user.size[0].into()),
        };
        let point = DVec3::from(frame.traffic.origin) + Vec3::from_slice(&user.current).as_dvec3();
        ear.hear(&mut street, user.id, voice, point, Vec3::from(user.velocity).as_dvec3());
    }
    if (abilities.is_on_foot || abilities.is_pedaled) && own.tilt < 1.0 {
        let voice = if abilities.is_on_foot { Voice::Feet } else { Voice::Bicycle };
        ear.hear(&mut street, 0, voice, frame.camera.focus.into(), own.velocity.into());
    }
    street
}
