//! Fills in a vehicle description from the user's meshes, and makes one from URDF.
//! Invariant: what comes out is the general description, in which whatever the user stated stands as it was.

mod axes;
mod describe;
mod geometry;
mod hull;
mod keys;
mod mass;
mod parts;
mod shelf;
mod skin;
mod solid;
pub mod urdf;
mod wheel;

#[cfg(feature = "schema")]
pub mod schema;

use skidpad_spec::{Document, Files, Result};
use skidpad_vehicle::{Gear, Model};

/// What was derived for a vehicle, under the keys that `skidpad check` prints.
pub type Facts = serde_json::Map<String, serde_json::Value>;

/// The same files, among which a URDF file may stand wherever a vehicle's TOML file does.
pub fn with_urdf(files: &Files) -> Files {
    files
        .converting(|files, name| urdf::is_urdf(name, files.get(name)?).then(|| urdf::to_toml(files, name)).transpose())
}

/// Loads any vehicle, rigged or not.
pub fn load(doc: &Document, files: &Files) -> Result<Model> {
    load_with(doc, files, Gear::default())
}

pub fn load_with(doc: &Document, files: &Files, gear: Gear) -> Result<Model> {
    derive(doc, files, gear).map(|(model, _)| model)
}

/// Loads any vehicle, and says what came from its parts.
pub fn derive(doc: &Document, files: &Files, gear: Gear) -> Result<(Model, Facts)> {
    let Some(rigged) = describe::rig(doc, files)? else {
        return Ok((skidpad_vehicle::load_with(doc, files, gear)?, Facts::new()));
    };
    let mut model = skidpad_vehicle::load_with(&rigged.document, files, gear)?;
    let outline = model.outline();
    // A template's bodies come before the file's own.
    let first = (outline.bodies.len() - rigged.bodies) as u32;
    model.skins = rigged.skins;
    model.skins.iter_mut().for_each(|skin| skin.body += first);
    model.warnings.extend(rigged.warnings);
    Ok((model, rigged.facts))
}
