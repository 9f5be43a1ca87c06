//! What `skidpad check` says about a recording.

use super::take::RELEASE;
use serde_json::{Value, json};
use skidpad_record::{Entry, Recording};

pub fn facts(recording: &Recording) -> Value {
    let (mut first_scene, mut report, mut commands, mut crashes) = (None, None, 0, Vec::new());
    for (_, entry) in recording.entries() {
        match entry {
            Entry::Scene(scene) => drop(first_scene.get_or_insert(scene)),
            Entry::Command(_) => commands += 1,
            Entry::Crash(crash) => crashes.push(crash.cause),
            Entry::Report(ending) => report = Some(ending),
            _ => {}
        }
    }
    let (header, scene, report) = (&recording.header, first_scene.as_ref(), report.as_ref());
    let other_release = (header.release != RELEASE).then(|| {
        format!("Skidpad {} made it; it plays here, but only that release is sure to verify it", header.release)
    });
    let own_files = recording.files.iter().map(|(name, _)| name).filter(|name| !skidpad_spec::Files::is_builtin(name));
    json!({
        "kind": "recording",
        "version": header.version,
        "release": header.release,
        "title": scene.map(|scene| &scene.title),
        "vehicle": scene.map(|scene| &scene.vehicle.figure.name),
        "world": scene.map(|scene| &scene.world),
        "duration": header.seconds(recording.last_tick),
        "outcome": report.map(|report| &report.outcome),
        "cause": report.and_then(|report| report.cause.as_ref()),
        "digest": report.map(|report| &report.digest),
        "crashes": crashes,
        "commands": commands,
        "files": Vec::from_iter(own_files),
        "warnings": Vec::from_iter(recording.damage.clone().into_iter().chain(other_release)),
    })
}
