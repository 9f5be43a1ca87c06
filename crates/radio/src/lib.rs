//! Basic Safety Messages, and their way through an 802.11p channel.
//!
//! Invariant: no clock, file, socket or thread.
