//! ROS 2's standard messages, in CDR.
//!
//! Invariant: no clock, file, socket or thread.
