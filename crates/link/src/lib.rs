//! The heartbeat and ROS topics over Zenoh.
//!
//! Invariant: nothing here knows of physics.
