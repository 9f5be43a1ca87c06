//! ROS 2's standard messages, in CDR.
//!
//! Invariant: no clock, file, socket or thread, and nothing of physics.

mod definition;
mod messages;
mod order;

pub use definition::definition;
pub use messages::*;
pub use order::Order;

/// `text` in the letters that a part of a topic's name may have.
pub fn token(text: &str) -> String {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let joined = Vec::from_iter(words).join("_");
    if joined.starts_with(|c: char| c.is_ascii_alphabetic()) { joined } else { format!("v{joined}") }
}
