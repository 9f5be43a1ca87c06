//! The heartbeat and ROS topics over Zenoh.
//!
//! Invariant: nothing here knows of physics.

#[cfg(feature = "zenoh")]
mod call;
#[cfg(feature = "zenoh")]
mod dock;
#[cfg(feature = "zenoh")]
mod keys;
#[cfg_attr(not(feature = "zenoh"), path = "ros/absent.rs")]
pub mod ros;
#[cfg(feature = "zenoh")]
mod session;

#[cfg(feature = "zenoh")]
pub use {
    call::{Call, CallError},
    dock::{Arrival, Dock, Outlet, Topic},
    session::open,
    zenoh,
};

use std::net::SocketAddr;

/// For a build without Zenoh to say.
pub const NEEDS_NETWORK: &str = "this build of Skidpad has no Zenoh; use a release, or build it with the `network` feature, as `cargo install` does";

/// How a session meets the others. It looks for nobody, and listens nowhere else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Route {
    /// Others connect to it.
    Listen(SocketAddr),
    /// To a router or a listener, at `HOST:PORT`.
    Connect(String),
}
