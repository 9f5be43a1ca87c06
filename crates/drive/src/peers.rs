//! The others in a shared world as they are seen: in a still, in a scene, and in a recording.

use crate::blend::blend;
use crate::{Abilities, Mounts, SceneVehicle};
use glam::{DVec3, Vec3};
use serde::Serialize;
use skidpad_control::Headlights;
use skidpad_record::{Detail, PeerKit, PeerMotion};
use skidpad_road::UserKind;
use skidpad_sim::{Peer, Sim};
use skidpad_vehicle::{Model, Outline, Pose};
use std::sync::Arc;
use ts_rs::TS;

/// One that is farther away has one pose for all of its bodies, m.
const FAR: f64 = 120.0;
/// From the eyes to the top of a helmet, m.
const BROW: f64 = 0.2;
/// So many vehicles stay in the scene after the last peer who had one has gone, since a new scene takes a while.
const SPARE_KITS: usize = 24;

#[derive(Clone, Debug)]
pub struct PeerStill {
    pub name: String,
    /// As [`ScenePeer::kit`].
    pub kit: u32,
    /// It changes when the peer is put somewhere.
    pub jumps: u32,
    pub kind: UserKind,
    pub mounts: Mounts,
    /// The main body's center of mass, its velocity, and how far above that its top is.
    pub position: DVec3,
    pub velocity: DVec3,
    pub headroom: f32,
    /// One for each body, or one for them all.
    pub poses: Vec<Pose>,
    /// Throttle, brake and steer.
    pub controls: [f32; 3],
    /// Of its tires, m/s.
    pub slip: f32,
    pub beam: u8,
    pub helmet: bool,
    pub is_ghost: bool,
    /// The names of the bodies whose people have been thrown off.
    pub empty: Vec<String>,
}

/// A vehicle that some of the peers have, or had.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ScenePeer {
    /// What `PeerFrame::kit` calls it.
    pub kit: u32,
    pub outline: Outline,
    pub abilities: Abilities,
    /// The left headlight in the design frame, m.
    pub lamp: [f32; 3],
}

fn kit_of(peer: &Peer) -> u32 {
    peer.state().kit as u32
}

impl PeerStill {
    /// By name.
    pub(crate) fn all(sim: &Sim, from: DVec3) -> Vec<Self> {
        let still = |peer: &Peer| {
            let (state, model, position, mut poses) = (peer.state(), peer.model(), peer.position(), peer.poses());
            if position.distance(from) > FAR {
                poses.truncate(1);
            }
            let head = model.eye.1.z + BROW - model.as_one_body().0.z;
            Self {
                name: peer.name().to_owned(),
                kit: kit_of(peer),
                jumps: state.jumps,
                kind: state.kind,
                mounts: Mounts::of(model),
                position,
                velocity: peer.velocity(),
                headroom: (model.size.z - f64::from(state.height)).max(head).clamp(0.0, 10.0) as f32,
                poses,
                controls: [state.dash.throttle, state.dash.brake, state.dash.steer].map(|it| it.clamp(-1.0, 1.0)),
                slip: state.dash.slip.clamp(0.0, 100.0),
                beam: state.dash.lights.min(2),
                helmet: state.dash.helmet,
                is_ghost: !peer.is_solid(),
                empty: model.empty_bodies(state.dash.thrown).map(|body| model.body_names()[body].clone()).collect(),
            }
        };
        sim.peers().iter().map(still).collect()
    }

    /// The same peer among `others`, unless it has jumped or changed its vehicle.
    pub(crate) fn counterpart<'a>(&self, others: &'a [Self]) -> Option<&'a Self> {
        let other = &others[others.binary_search_by(|it| it.name.cmp(&self.name)).ok()?];
        ((other.kit, other.jumps) == (self.kit, self.jumps)).then_some(other)
    }

    /// Its poses as `other` has them, which is the same peer from nearer or farther away.
    pub(crate) fn poses_as(&self, other: &Self) -> Vec<Pose> {
        if self.poses.len() == other.poses.len() { other.poses.clone() } else { vec![other.poses[0]; self.poses.len()] }
    }

    /// Moves it `share` of the way to where it is among `next`.
    pub(crate) fn blend(&mut self, next: &[Self], share: f64) {
        let Some(to) = self.counterpart(next) else { return };
        let poses = self.poses_as(to);
        blend(&mut self.poses, &poses, share);
        self.position = self.position.lerp(to.position, share);
    }

    pub(crate) fn record(&self) -> PeerMotion {
        let &Self { kit, jumps, headroom, controls, slip, beam, helmet, is_ghost, .. } = self;
        let (name, origin, velocity) = (self.name.clone(), self.position.into(), self.velocity.as_vec3().into());
        let bodies = crate::recording::pack_poses(&self.poses, self.position);
        PeerMotion { origin, name, kit, jumps, velocity, headroom, controls, slip, bodies, beam, helmet, is_ghost }
    }

    pub(crate) fn replay(motion: &PeerMotion, detail: &Detail, kits: &[PeerKit]) -> Option<Self> {
        use crate::replay::convert;
        let &PeerMotion { kit, jumps, headroom, controls, slip, beam, helmet, is_ghost, .. } = motion;
        let vehicle = &kits.iter().find(|it| it.kit == kit)?.vehicle;
        let kind = match convert::abilities(vehicle) {
            Abilities { is_on_foot: true, .. } => UserKind::Pedestrian,
            Abilities { is_pedaled: true, .. } => UserKind::Bicyclist,
            _ => UserKind::Car,
        };
        let (name, mounts, position) = (motion.name.clone(), convert::mounts(vehicle), motion.origin.into());
        let (velocity, poses) = (Vec3::from(motion.velocity).as_dvec3(), convert::poses(&motion.bodies, position));
        Some(Self {
            name,
            kit,
            jumps,
            kind,
            mounts,
            position,
            velocity,
            headroom,
            poses,
            controls,
            slip,
            beam,
            helmet,
            is_ghost,
            empty: detail.empty_peers.get(&motion.name).cloned().unwrap_or_default(),
        })
    }
}

/// The peers' vehicles that the scene lists.
#[derive(Clone, Default)]
pub(crate) struct Kits {
    models: Vec<(u32, Arc<Model>)>,
    /// It grows with each change.
    pub revision: u32,
}

impl Kits {
    pub fn notice(&mut self, peers: &[Peer]) {
        for peer in peers {
            if self.models.iter().all(|(kit, _)| *kit != kit_of(peer)) {
                if self.models.len() > peers.len() + SPARE_KITS {
                    self.models.retain(|(kit, _)| peers.iter().any(|peer| kit_of(peer) == *kit));
                }
                self.models.push((kit_of(peer), peer.model().clone()));
                self.revision += 1;
            }
        }
    }

    pub fn scene(&self) -> Vec<ScenePeer> {
        let peer = |(kit, model): &(u32, Arc<Model>)| ScenePeer {
            kit: *kit,
            outline: model.outline(),
            abilities: Abilities::of(model),
            lamp: lamp(model),
        };
        self.models.iter().map(peer).collect()
    }

    /// `gravity` is in m/s².
    pub fn record(&self, gravity: f64) -> Vec<PeerKit> {
        let kit = |(kit, model): &(u32, Arc<Model>)| {
            let vehicle = SceneVehicle {
                name: String::new(),
                outline: model.outline(),
                weight: model.mass * gravity,
                has_four_wheel_drive: model.has_four_wheel_drive,
                title: String::new(),
                abilities: Abilities::of(model),
                warnings: Vec::new(),
            };
            PeerKit { kit: *kit, vehicle: crate::recording::pack_vehicle(&vehicle, model), lamp: lamp(model) }
        };
        self.models.iter().map(kit).collect()
    }
}

fn lamp(model: &Model) -> [f32; 3] {
    if Headlights::are_on_board(model) { Headlights::mount(model).as_vec3().into() } else { [0.0; 3] }
}
