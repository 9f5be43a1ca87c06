//! What there is to draw. Geometry is in a vehicle's or a prop's design frame, m.

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub title: String,
    pub world: String,
    /// A setup that names this world, among the recording's files.
    pub landscape: Value,
    pub surfaces: Vec<Surface>,
    pub vehicle: Vehicle,
    /// Those that are not ridden.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub others: Vec<Vehicle>,
    pub props: Vec<Prop>,
    /// In a shared world.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub peers: Vec<super::PeerKit>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub map: Option<Map>,
}

/// The world's roads and its map's buildings from above, east and north, m.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Map {
    /// Whom to credit for them and for the land.
    pub credit: String,
    pub streets: Vec<Street>,
    /// Each is its outline and then its courtyards.
    pub buildings: Vec<Vec<Vec<[f64; 2]>>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Street {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// Of its paving.
    pub width: f64,
    /// Along the middle of that.
    pub points: Vec<[f64; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Surface {
    pub name: String,
    /// sRGB.
    pub color: [u8; 3],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Vehicle {
    /// As in the channel `NAME/speed`.
    #[serde(default)]
    pub name: String,
    pub figure: Figure,
    /// With its occupants, N.
    pub weight: f64,
    /// Its greatest extent.
    pub size: f64,
    pub eye: Mount,
    pub has_four_wheel_drive: bool,
    /// 0 with no engine.
    #[serde(default)]
    pub cylinders: u32,
    /// Which dials and sounds suit it. Its keys are internal.
    #[serde(default)]
    pub abilities: serde_json::Value,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prop {
    pub figure: Figure,
    pub has_engine: bool,
}

/// A `body` anywhere below is an index into `bodies`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub name: String,
    pub bodies: Vec<Body>,
    pub wheels: Vec<Wheel>,
    pub shapes: Vec<Capsule>,
    pub mounts: Vec<Mount>,
    /// With the keys of a look's TOML file; null if it has none.
    pub look: Value,
    /// Its joints, masses and the user's meshes; null if it has none.
    #[serde(default)]
    pub rigging: Value,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    pub name: String,
    pub parent: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wheel {
    pub name: String,
    pub body: u32,
    pub center: [f64; 3],
    pub axis: [f64; 3],
    pub radius: f64,
    pub width: f64,
    pub rim_radius: f64,
    /// Their count and height.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grousers: Option<(u32, f64)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Capsule {
    pub body: u32,
    pub from: [f64; 3],
    pub to: [f64; 3],
    pub radius: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mount {
    pub name: String,
    pub body: u32,
    pub at: [f64; 3],
}
