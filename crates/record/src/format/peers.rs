//! The others in a shared world, as CDR. The fields are described, in this order, in `schemas/Peers.msg` and
//! `schemas/Peer.msg`.

use super::{Pose, Vehicle};
use serde::{Deserialize, Deserializer, Serialize};

/// A vehicle that some of them have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PeerKit {
    pub kit: u32,
    pub vehicle: Vehicle,
    /// The left headlight, in the design frame, m.
    pub lamp: [f32; 3],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PeerMotion {
    pub origin: [f64; 3],
    #[serde(deserialize_with = "text")]
    pub name: String,
    pub kit: u32,
    pub jumps: u32,
    pub velocity: [f32; 3],
    pub headroom: f32,
    pub controls: [f32; 3],
    pub slip: f32,
    pub bodies: Vec<Pose>,
    pub beam: u8,
    pub helmet: bool,
    pub is_ghost: bool,
}

/// `cdr` fills whatever length a text claims before it reads any. A list of bytes is laid out alike, and grows as it is read.
fn text<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    let mut bytes = Vec::<u8>::deserialize(from)?;
    // The zero that ends it.
    bytes.pop();
    String::from_utf8(bytes).map_err(serde::de::Error::custom)
}
