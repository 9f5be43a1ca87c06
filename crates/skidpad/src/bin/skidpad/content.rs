//! `skidpad check`, `list`, `show` and `schema`.

use serde_json::json;
use skidpad_host::{Error, Result, files};
use skidpad_spec::{Document, Files, Kind, suggest};

use crate::print;

/// Where two kinds share a name, the earlier one is meant.
const KINDS: [Kind; 8] =
    [Kind::Vehicle, Kind::World, Kind::Scenario, Kind::Prop, Kind::Tire, Kind::Look, Kind::Rig, Kind::Study];

pub fn check(file: &str, json: bool) -> Result<()> {
    let is_progress = file.to_ascii_lowercase().ends_with(".json");
    if is_progress {
        files::read_within(file, skidpad_spec::Limit::PROGRESS)?;
    }
    let check = if is_progress { skidpad_progress::check } else { skidpad_drive::check };
    let other = || files::load(&mut skidpad_content::files(), |files| check(file, files));
    let found = skidpad_host::rig::check(file)?.or(skidpad_host::Lab::check(file)?).map_or_else(other, Ok);
    let found = found.or_else(|error| skidpad_host::check_log(file)?.ok_or(Error::from(error)))?;
    print::warnings(found["warnings"].as_array().into_iter().flatten().filter_map(|warning| warning.as_str()));
    if json {
        return print::result(&found.to_string());
    }
    let facts = found.as_object().into_iter().flatten().filter(|(key, _)| !matches!(key.as_str(), "kind" | "warnings"));
    print::result(&format!("{file}: {}{}", print::plain(&found["kind"]), print::table(facts)))
}

pub fn list(json: bool) -> Result<()> {
    let files = skidpad_content::files();
    let mut items = Vec::new();
    for (kind, name) in builtins(&files) {
        let document = Document::find(&files, kind, &name)?;
        let description = document.get("description").and_then(|text| text.as_str()).unwrap_or_default().to_owned();
        items.push((kind, name, description));
    }
    if json {
        let items =
            items.iter().map(|(kind, name, text)| json!({ "kind": kind.name(), "name": name, "description": text }));
        return print::result(&json!(items.collect::<Vec<_>>()).to_string());
    }
    let width = items.iter().map(|(_, name, _)| name.len()).max().unwrap_or(0);
    let mut text = String::new();
    for group in items.chunk_by(|a, b| a.0 == b.0) {
        text += &group[0].0.folder().replace('/', "\n");
        text.extend(group.iter().map(|(_, name, description)| format!("  {name:width$}  {description}\n")));
    }
    print::result(&text)
}

pub fn show(wanted: &str) -> Result<()> {
    let files = skidpad_content::files();
    if wanted == "text" {
        return print::result(&skidpad_drive::translation_template(&files)?);
    }
    if [".urdf", ".xacro", ".xml"].iter().any(|ending| wanted.to_ascii_lowercase().ends_with(ending)) {
        return print::result(&files::urdf_as_toml(wanted)?);
    }
    let builtins = builtins(&files);
    let is_wanted = |(kind, name): &&(Kind, String)| match wanted.split_once('/') {
        Some((prefix, wanted)) => wanted == name && (prefix == kind.name() || format!("{prefix}/") == kind.folder()),
        None => wanted == name,
    };
    let Some((kind, name)) = builtins.iter().find(is_wanted) else {
        let spell = |(kind, name): &(Kind, String)| match wanted.contains('/') {
            true => format!("{}/{name}", kind.name()),
            false => name.clone(),
        };
        let names: std::collections::BTreeSet<_> = builtins.iter().map(spell).collect();
        return Err(Error::input(format!("nothing built in is named `{wanted}`; {}", suggest(wanted, names))));
    };
    print::result(&files.text(&files.locate(*kind, name, None)?)?)
}

pub fn schema(kind: &str) -> Result<()> {
    skidpad_formats::SCHEMAS.iter().filter(|(name, _)| *name == kind).try_for_each(|(_, schema)| print::result(schema))
}

fn builtins(files: &Files) -> Vec<(Kind, String)> {
    KINDS.iter().flat_map(|&kind| files.builtin_names(kind).into_iter().map(move |name| (kind, name))).collect()
}
