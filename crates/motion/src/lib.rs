//! Motion cues: washout filters, and the platforms that they move.
//!
//! Invariant: no clock, file, socket or thread.
