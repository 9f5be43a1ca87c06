//! Vehicles, props and people, as rigid parts that follow their bodies.

mod look;
mod person;
mod traffic;

use std::sync::Arc;

use glam::{DQuat, DVec3};
use skidpad_vehicle::Pose;

use super::builder::{Builder, Model};
use super::exposure::{Glimpse, Mover, Outline, Showing};
use person::Limb;

#[derive(Debug, Default)]
pub struct Figure {
    parts: Vec<Part>,
    limbs: Vec<Limb>,
    /// Of a box around it, in the design frame.
    corners: [DVec3; 2],
}

#[derive(Debug)]
struct Part {
    body: usize,
    model: Arc<Model>,
    is_window: bool,
}

impl Figure {
    fn add(&mut self, body: usize, shapes: Builder, is_window: bool) {
        let model = shapes.finish();
        let Some(bounds) = model.mesh.bounds() else { return };
        let [min, max] = [bounds.min, bounds.max].map(|corner| model.center + corner.as_dvec3());
        self.corners =
            if self.parts.is_empty() { [min, max] } else { [min.min(self.corners[0]), max.max(self.corners[1])] };
        self.parts.push(Part { body, model: Arc::new(model), is_window });
    }
}

impl Glimpse {
    pub fn add(&mut self, figure: &Figure, showing: &Showing) {
        let Showing { id, poses, empty, speed, lamps, is_own } = *showing;
        let Some(&first) = poses.first() else { return };
        let pose_of = |body: usize| poses.get(body).copied().unwrap_or(first);
        let mut add = |number: usize, model: &Arc<Model>, pose: Pose, is_window| {
            let pose = Pose { position: pose.point(model.center), ..pose };
            self.movers.push(Mover {
                id: id << 24 | number as u64,
                model: Arc::clone(model),
                pose,
                lamps,
                is_own,
                is_window,
            });
        };
        for (number, part) in figure.parts.iter().enumerate().filter(|it| !empty.contains(&it.1.body)) {
            add(number, &part.model, pose_of(part.body), part.is_window);
        }
        for (number, limb) in figure.limbs.iter().enumerate().filter(|it| !empty.contains(&it.1.root.0)) {
            let joints = limb.joints(&pose_of, self.time, speed);
            for (bone, model) in limb.bones.iter().enumerate() {
                let way = (joints[bone + 1] - joints[bone]).normalize_or(DVec3::NEG_Z);
                let pose = Pose { position: joints[bone], rotation: DQuat::from_rotation_arc(DVec3::NEG_Z, way) };
                add(figure.parts.len() + 2 * number + bone, model, pose, false);
            }
        }
        self.outlines.push(Outline { pose: first, corners: figure.corners, beam: lamps.beam });
    }
}
