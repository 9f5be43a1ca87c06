//! Everything that is fuzzed.

mod files;
mod messages;
mod recordings;
mod shared;

use crate::{Sample, Target};

const fn target(name: &'static str, slice: u64, samples: fn() -> Vec<Sample>) -> Target {
    Target { name, slice, samples }
}

pub const TARGETS: [Target; 26] = [
    target("vehicle", 20, files::vehicles),
    target("look", 30, files::looks),
    target("prop", 30, files::props),
    target("tire", 100, files::tires),
    target("world", 12, files::worlds),
    target("scenario", 12, files::scenarios),
    target("rig", 100, files::rigs),
    target("study", 100, files::studies),
    target("inputs", 300, files::inputs),
    target("log", 100, files::logs),
    target("tir", 100, files::tirs),
    target("elevation", 200, files::elevations),
    target("mesh", 200, files::meshes),
    target("map", 100, files::maps),
    target("land", 6, files::lands),
    target("urdf", 10, files::urdfs),
    target("progress", 200, files::progress),
    target("link", 100, messages::links),
    target("recording", 20, recordings::samples),
    target("udp", 1000, messages::udp),
    target("cdr", 1000, messages::cdr),
    target("bsm", 1000, messages::bsm),
    target("command", 20, messages::commands),
    target("hub", 100, shared::to_the_hub),
    target("guest", 100, shared::to_a_guest),
    target("visit", 8, shared::to_a_ride),
];

/// For `?`, since readers have errors of their own.
fn why(error: impl ToString) -> String {
    error.to_string()
}

/// The built-in content and one file more.
pub fn holding(name: &str, bytes: &[u8]) -> skidpad_spec::Files {
    let mut files = skidpad_content::files();
    files.insert(name, bytes);
    files
}
