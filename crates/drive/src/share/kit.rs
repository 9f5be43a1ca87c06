//! A vehicle, packed so that any client can make its model: its TOML as it stands now, and the files that this names.

use crate::stage::Member;
use serde::{Deserialize, Serialize};
use skidpad_heartbeat::{Bytes, Kit, MOST_BYTES};
use skidpad_road::UserKind;
use skidpad_spec::{Document, Error, Files, Kind, Result};
use skidpad_vehicle::{Gear, Model};
use toml::Value;

#[derive(Serialize, Deserialize)]
struct Packed {
    toml: String,
    gear: Gear,
    files: Vec<(String, Bytes)>,
}

pub fn pack(member: &Member, files: &Files) -> Kit {
    let (mut source, model) = ((*member.source).clone(), &member.model);
    let gear = Gear { belt: model.belt != Some(false), passenger: model.pillion == Some(true), ..Gear::default() };
    let mut names = Vec::new();
    name_in_full(&mut source, files, &mut names);
    let mut packed = Packed { toml: toml::to_string(&source).unwrap_or_default(), gear, files: Vec::new() };
    let mut room = MOST_BYTES / 2;
    while let Some(name) = names.pop() {
        let is_new = packed.files.iter().all(|(known, _)| known != name);
        if let Some(bytes) = files.get(name).ok().filter(|bytes| is_new && bytes.len() <= room) {
            // A file may name others, as a mesh does its materials.
            let (text, others) = (String::from_utf8_lossy(bytes), files.user_files().map(|(name, _)| name));
            names.extend(
                others.filter(|other| other.rsplit(['/', '\\']).next().is_some_and(|last| text.contains(last))),
            );
            room -= bytes.len();
            packed.files.push((name.to_owned(), Bytes(bytes.to_vec())));
        }
    }
    Kit::new(&model.name, postcard::to_allocvec(&packed).unwrap_or_default())
}

/// One that does not load is seen as the built-in vehicle of its `kind`.
pub fn unpack(kit: &Kit, kind: Option<UserKind>, files: &Files) -> Option<Model> {
    let packed = postcard::from_bytes::<Packed>(&kit.bytes.0).ok();
    packed.and_then(|packed| packed.load(files).ok()).or_else(|| {
        let name = match kind? {
            UserKind::Pedestrian => "pedestrian",
            UserKind::Bicyclist => "bicycle",
            UserKind::Motorcycle => "motorcycle",
            _ => "sedan",
        };
        skidpad_rigging::load_with(&Document::find(files, Kind::Vehicle, name).ok()?, files, Gear::default()).ok()
    })
}

impl Packed {
    fn load(&self, own: &Files) -> Result<Model> {
        let mut files = own.clone();
        self.files.iter().for_each(|(name, bytes)| files.insert(name, &bytes.0[..]));
        let table = self.toml.parse().map_err(|_| Error::new("this is not TOML"))?;
        skidpad_rigging::load_with(&Document::of_table(table), &files, self.gear)
    }
}

/// A path counts from the file that it is written in, which the others do not have. Adds each to `names`.
fn name_in_full<'a>(value: &mut Value, files: &'a Files, names: &mut Vec<&'a str>) {
    match value {
        Value::String(text) if text.contains('.') => {
            let path = text.replace('\\', "/");
            let path = path.strip_prefix("./").unwrap_or(&path);
            let is_it =
                |name: &str| name.strip_suffix(path).is_some_and(|it| it.is_empty() || it.ends_with(['/', '\\']));
            if let Some((name, _)) = files.user_files().find(|&(name, _)| is_it(name) || name == text) {
                name.clone_into(text);
                names.push(name);
            }
        }
        Value::Array(items) => items.iter_mut().for_each(|item| name_in_full(item, files, names)),
        Value::Table(table) => table.iter_mut().for_each(|(_, item)| name_in_full(item, files, names)),
        _ => {}
    }
}
