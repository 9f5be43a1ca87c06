//! A vehicle's joints and masses, for the overlay, and the user's meshes on its bodies.

use crate::Model;
use serde::{Deserialize, Serialize};
use skidpad_multibody::JointKind;
use ts_rs::TS;

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct Rigging {
    pub joints: Vec<OutlineJoint>,
    /// For each body: its center of mass, m, and its mass, kg.
    pub masses: Vec<[f64; 4]>,
    pub skins: Vec<Skin>,
}

/// The first joint by which a coordinate moves a body.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct OutlineJoint {
    /// The coordinate's.
    pub name: String,
    pub body: u32,
    pub is_hinge: bool,
    pub at: [f64; 3],
    pub axis: [f64; 3],
    /// How far the joint has turned or slid at the coordinate's two limits, rad or m.
    pub range: Option<[f64; 2]>,
}

/// Triangles of one color on one body.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Skin {
    pub body: u32,
    /// sRGB.
    pub color: [u8; 3],
    /// Base64 of little-endian `u16`s, nine to a triangle. A corner lies at `least` + `step` × its three.
    pub corners: String,
    pub least: [f64; 3],
    pub step: f64,
}

impl Rigging {
    pub(super) fn of(model: &Model) -> Self {
        let mut joints = Vec::new();
        for (index, body) in model.tree.bodies().iter().enumerate() {
            let is_first =
                |number: usize, coordinate| body.joints[..number].iter().all(|it| it.coordinate != coordinate);
            for (_, joint) in body.joints.iter().enumerate().filter(|(number, it)| is_first(*number, it.coordinate)) {
                let limit = model.limits.iter().find(|(coordinate, _)| *coordinate == joint.coordinate);
                joints.push(OutlineJoint {
                    name: model.coordinate_names[joint.coordinate].clone(),
                    body: index as u32,
                    is_hinge: joint.kind == JointKind::Hinge,
                    at: joint.at.into(),
                    axis: joint.axis.into(),
                    range: limit.map(|(_, limit)| limit.range.map(|end| joint.curve.at(end)[0])),
                });
            }
        }
        let masses = model.tree.bodies().iter().map(|body| body.center.extend(body.mass).into()).collect();
        Self { joints, masses, skins: model.skins.clone() }
    }

    /// Whether it can be drawn on a vehicle with this many bodies.
    pub fn fits(&self, bodies: usize) -> bool {
        let is_base64 = |text: &str| {
            text.len().is_multiple_of(24)
                && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(&byte))
        };
        self.masses.len() <= bodies
            && self.joints.iter().all(|joint| (joint.body as usize) < bodies)
            && self.skins.iter().all(|skin| (skin.body as usize) < bodies && is_base64(&skin.corners))
    }
}
