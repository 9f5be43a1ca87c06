//! The road users, the others in a shared world, and a person's own feet or bicycle.

use crate::{Abilities, Frame};
use glam::{DVec3, Vec3};
use skidpad_cue::sound::{Ear, Street, Voice};
use skidpad_road::UserKind;

pub fn hear(frame: &Frame, abilities: &Abilities, ear: &Ear) -> Street {
    let (mut street, own) = (Street::default(), &frame.vehicles[0]);
    for user in frame.traffic.users.iter() {
        let voice = voice_of(user.kind, user.size[0].into());
        if user.is_hit && !matches!(voice, Voice::Engine(_)) {
            continue;
        }
        let point = DVec3::from(frame.traffic.origin) + Vec3::from_slice(&user.current).as_dvec3();
        ear.hear(&mut street, user.id, voice, point, Vec3::from(user.velocity).as_dvec3());
    }
    for peer in frame.peers.iter().filter(|peer| !peer.is_ghost) {
        // By its name, so that it keeps its voice as others come and go.
        let id = peer.name.bytes().fold(0_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
        let (voice, velocity) = (voice_of(peer.kind, peer.length), Vec3::from(peer.velocity).as_dvec3());
        ear.hear(&mut street, id, voice, peer.origin.into(), velocity);
    }
    if (abilities.is_on_foot || abilities.is_pedaled) && own.tilt < 1.0 {
        let voice = if abilities.is_on_foot { Voice::Feet } else { Voice::Bicycle };
        ear.hear(&mut street, 0, voice, frame.camera.focus.into(), own.velocity.into());
    }
    street
}

/// `length` is in meters.
fn voice_of(kind: UserKind, length: f64) -> Voice {
    match kind {
        UserKind::Pedestrian => Voice::Feet,
        UserKind::Bicyclist => Voice::Bicycle,
        _ => Voice::Engine(length),
    }
}
