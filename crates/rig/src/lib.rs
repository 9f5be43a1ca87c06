//! A simulator rig's file and devices: wheels, motion platforms and telemetry.
//!
//! Invariant: nothing here knows of physics, and every output goes to rest when its source falls silent.
