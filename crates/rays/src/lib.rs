//! Ray queries for whole scenes: height grids, meshes and solids.
//!
//! Invariant: no clock, file, socket or thread.
