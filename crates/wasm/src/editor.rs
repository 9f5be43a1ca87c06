//! The lesson editor's files and links.

use crate::{Files, Thrown, from_json, throw, to_json};
use skidpad_drive::{OPEN_WORLD, Setup};
use skidpad_editor::{Draft, World, link};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(getter_with_clone)]
pub struct LessonFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// From the JSON of a `Draft`.
#[wasm_bindgen]
pub fn write_lesson(draft: &str) -> Result<LessonFile, Thrown> {
    let draft: Draft = from_json(draft)?;
    Ok(LessonFile { name: draft.file_name(&skidpad_content::files()), bytes: draft.to_toml().into_bytes() })
}

/// The JSON of a `Draft`.
#[wasm_bindgen]
pub fn read_lesson(name: &str, files: &Files) -> Result<String, Thrown> {
    Draft::read(name, &files.0).map(|draft| to_json(&draft)).map_err(throw)
}

/// From the JSON of a `Setup` to that of the editor's `World`.
#[wasm_bindgen]
pub fn world_of_ride(setup: &str, files: &Files) -> Result<String, Thrown> {
    let Setup { scenario, world, set, .. } = from_json(setup)?;
    let world = World::of_ride(scenario.as_deref().unwrap_or(OPEN_WORLD), world.as_deref(), &set, &files.0);
    world.map(|world| to_json(&world)).map_err(throw)
}

/// The text of a link that holds `lesson`, one of `files`, and all the others; none if they are too large.
#[wasm_bindgen]
pub fn pack_link(lesson: &str, files: &Files) -> Option<String> {
    let mut files = Vec::from_iter(files.0.user_files());
    files.sort_by_key(|(name, _)| *name != lesson);
    link::pack(&files)
}

#[wasm_bindgen]
pub fn unpack_link(text: &str) -> Result<Vec<LessonFile>, Thrown> {
    Ok(link::unpack(text).map_err(throw)?.into_iter().map(|(name, bytes)| LessonFile { name, bytes }).collect())
}
