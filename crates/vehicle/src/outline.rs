//! What the page needs to draw any vehicle. All geometry is in the design frame, in meters.

mod rigging;

use crate::Model;
use crate::look::{Look, Tread};
pub use rigging::{Rigging, Skin};
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Outline {
    pub name: String,
    /// In the order of a frame's poses.
    pub bodies: Vec<OutlineBody>,
    pub wheels: Vec<OutlineWheel>,
    pub shapes: Vec<OutlineShape>,
    pub mounts: Vec<OutlineMount>,
    pub look: Option<Look>,
    pub rigging: Rigging,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct OutlineBody {
    pub name: String,
    pub parent: Option<u32>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct OutlineWheel {
    pub name: String,
    pub body: u32,
    pub center: [f64; 3],
    pub axis: [f64; 3],
    pub radius: f64,
    pub width: f64,
    pub rim_radius: f64,
    /// How many, and their height, m.
    pub grousers: Option<(u32, f64)>,
}

/// A capsule; a sphere where its ends meet.
#[derive(Clone, Debug, Serialize, TS)]
pub struct OutlineShape {
    pub body: u32,
    pub from: [f64; 3],
    pub to: [f64; 3],
    pub radius: f64,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct OutlineMount {
    pub name: String,
    pub body: u32,
    pub at: [f64; 3],
}

impl Model {
    /// Whether its look has a cabin to be seen from.
    pub fn has_cockpit(&self) -> bool {
        self.look.as_ref().is_some_and(|look| look.cockpit.is_some())
    }

    /// Whether its look has smooth tires.
    pub fn has_road_tread(&self) -> bool {
        self.look.as_ref().and_then(|look| look.wheels.as_ref()).is_some_and(|it| matches!(it.tread, Tread::Road))
    }

    pub fn outline(&self) -> Outline {
        let bodies = self.body_names.iter().zip(self.tree.bodies()).enumerate();
        let wheels = self.wheels.iter().map(|wheel| OutlineWheel {
            name: wheel.name.clone(),
            body: wheel.body as u32,
            center: wheel.center.into(),
            axis: wheel.axis.into(),
            radius: wheel.tire.radius,
            width: wheel.tire.width,
            rim_radius: wheel.tire.rim_radius,
            grousers: wheel.tire.grousers.map(|it| (it.count, it.height)),
        });
        let shapes = self.shapes.iter().map(|shape| OutlineShape {
            body: shape.body as u32,
            from: shape.from.into(),
            to: shape.to.into(),
            radius: shape.radius,
        });
        let mounts = self.mounts.iter().map(|(name, body, at)| OutlineMount {
            name: name.clone(),
            body: *body as u32,
            at: (*at).into(),
        });
        Outline {
            name: self.name.clone(),
            bodies: bodies
                .map(|(index, (name, body))| OutlineBody {
                    name: name.clone(),
                    parent: (index > 0).then_some(body.parent as u32),
                })
                .collect(),
            wheels: wheels.collect(),
            shapes: shapes.collect(),
            mounts: mounts.collect(),
            look: self.look.clone(),
            rigging: Rigging::of(self),
        }
    }
}
