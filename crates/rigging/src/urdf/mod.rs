//! URDF into a vehicle's TOML. Links that are fixed to each other become one body, and their geometry its parts.

mod bodies;
mod jobs;
mod link;
mod paths;
mod robot;
mod wheels;
mod write;
mod xml;

use crate::shelf::Shelf;
use glam::DMat3;
pub use paths::wanted;
use skidpad_spec::{Files, Result};

/// By its name, or else by how it begins.
pub fn is_urdf(name: &str, bytes: &[u8]) -> bool {
    let ending = name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
    let head = &bytes[..bytes.len().min(16 << 10)];
    let is_xml = head.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(head).trim_ascii_start().starts_with(b"<");
    matches!(ending.as_str(), "urdf" | "xacro") || is_xml && head.windows(6).any(|word| word == b"<robot")
}

/// The vehicle that a URDF file describes. Its paths are from that file's folder.
pub fn to_toml(files: &Files, name: &str) -> Result<String> {
    let mut notes = Vec::new();
    let mut robot = xml::read(files, name, robot::read)?;
    paths::find_meshes(&mut robot, files, name, &mut notes);
    let shelf = &mut Shelf::new(files);
    let mut bodies = bodies::join(&robot, DMat3::IDENTITY);
    let mut candidates = wheels::candidates(&robot, &bodies, shelf)?;
    let turn = wheels::facing(&candidates, &bodies, &mut notes);
    if turn != DMat3::IDENTITY {
        bodies = bodies::join(&robot, turn);
        candidates = wheels::candidates(&robot, &bodies, shelf)?;
    }
    let wheels = wheels::choose(candidates, &mut bodies, &mut notes);
    bodies::give_mass(&mut bodies, &wheels, shelf, &mut notes)?;
    bodies::stand_in(&mut bodies, &wheels);
    let fittings = jobs::assign(&robot, &mut bodies, &wheels, &mut notes);
    Ok(write::vehicle(&robot, &bodies, &wheels, &fittings, &notes))
}
