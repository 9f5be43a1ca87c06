//! A rig: a run on a native thread that keeps to the clock, between real controls and real outputs.
//!
//! | Thread | Does |
//! |---|---|
//! | The caller's | Reads the controls and steps the run, 1,000 times a second. It waits for no other |
//! | Outputs | Works the wheel and the platform, and brings them to rest when the physics or the page is silent |
//! | Listener, speaker | Read the pages' messages and write the frames' JSON |

mod clock;
mod headless;
mod hil;
mod keeper;
mod listener;
mod logbook;
mod pages;
mod physics;
mod sense;
mod speaker;
mod station;
mod telemeter;

pub use headless::Headless;
pub use skidpad_rig::Rig;
pub use station::Station;

use std::sync::{Mutex, MutexGuard, PoisonError};

use serde_json::{Value, json};
use skidpad_drive::Setup;
use skidpad_spec::{Document, Files, Kind};

use crate::{Result, files};

/// The rig that `reference` names, with the `rig.` overrides that this takes out of `setup`. None without either.
pub fn load(reference: Option<&str>, setup: &mut Setup) -> Result<Option<Rig>> {
    let overrides = Rig::take_overrides(&mut setup.set);
    if reference.is_none() && overrides.is_empty() {
        return Ok(None);
    }
    Ok(Some(files::load(&mut skidpad_content::files(), |files| Rig::load(files, reference, &overrides))?))
}

/// What `skidpad check --json` prints, if `reference` is a rig.
pub fn check(reference: &str) -> Result<Option<Value>> {
    let mut files = skidpad_content::files();
    if !files::load(&mut files, |files| is_rig(files, reference)).unwrap_or(false) {
        return Ok(None);
    }
    let rig = files::load(&mut files, |files| Rig::load(files, Some(reference), &[]))?;
    let parts = rig.document.value().as_table().into_iter().flat_map(|table| table.keys());
    let parts = Vec::from_iter(parts.filter(|key| *key != "description"));
    Ok(Some(json!({ "kind": "rig", "parts": parts, "warnings": rig.warnings() })))
}

fn is_rig(files: &Files, reference: &str) -> skidpad_spec::Result<bool> {
    const TELLTALES: [&str; 8] = ["force_feedback", "hil", "udp", "motion", "screens", "screen", "outsim", "outgauge"];
    let is_builtin = |name: &str| files.builtin_names(Kind::Rig).iter().any(|it| it == name);
    if is_builtin(reference) || !reference.to_ascii_lowercase().ends_with(".toml") {
        return Ok(is_builtin(reference));
    }
    if let Some(kind) = Document::kind_of(files, reference)? {
        return Ok(kind == Kind::Rig);
    }
    let own = Document::open(files, Kind::Rig, reference)?;
    Ok(TELLTALES.iter().any(|key| own.get(key).is_some()))
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
