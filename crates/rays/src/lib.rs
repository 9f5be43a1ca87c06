//! Ray queries for whole scenes: height grids, and meshes of triangles and capsules.
//!
//! Rays go eight at a time, in single precision and relative to what they are cast at. Neighbors meet the same boxes, so
//! eight cost little more than one.
//! Invariant: no clock, file, socket or thread; only arithmetic that IEEE 754 defines to the bit.

mod heights;
mod mesh;
mod packet;
mod tree;

pub use heights::Heights;
pub use mesh::{Mesh, Solid};
pub use packet::{Hits, LANES, Packet};
pub use tree::{Bounds, Tree};
