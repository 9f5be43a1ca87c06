//! Tests of `skidpad-rig`.

mod screens;

mod file;
mod force;
mod messages;
mod safety;
mod sdl;

use skidpad_rig::Rig;
use skidpad_spec::{Files, Result};

fn load(text: &str, set: &[&str]) -> Result<Rig> {
    let mut files = Files::default();
    files.insert("mine.toml", text.as_bytes());
    Rig::load(&files, Some("mine.toml"), &Vec::from_iter(set.iter().map(ToString::to_string)))
}
