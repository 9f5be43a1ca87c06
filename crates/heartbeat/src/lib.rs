//! A shared world's messages, and the hub's rules.
//!
//! Invariant: time and messages are arguments; no clock, file, socket or thread.
