//! Rigs from small models that are made here.

mod formats;
mod hull;
mod masses;
mod meshes;
mod refusals;
mod urdf;

use glam::DVec3;
use serde_json::Value;
use skidpad_spec::{Document, Files, Kind, Result};
use skidpad_vehicle::Model;

type Named<'a> = (&'a str, &'a [u8]);

fn files(named: &[Named]) -> Files {
    let mut files = skidpad_rigging::with_urdf(&skidpad_content::files());
    named.iter().for_each(|&(name, bytes)| files.insert(name, bytes));
    files
}

/// The vehicle of the first file, and what was derived.
fn try_rig(named: &[Named]) -> Result<(Model, Value)> {
    let files = files(named);
    let (model, facts) =
        skidpad_rigging::derive(&Document::open(&files, Kind::Vehicle, named[0].0)?, &files, Default::default())?;
    Ok((model, facts.into()))
}

#[track_caller]
fn rig(named: &[Named]) -> (Model, Value) {
    try_rig(named).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn assert_refused(named: &[Named], words: &[&str]) {
    let message = try_rig(named).map(drop).expect_err(words[0]).to_string();
    assert!(words.iter().all(|words| message.contains(words)), "expected {words:?} in: {message}");
}

fn vector(value: &Value) -> DVec3 {
    DVec3::from([0, 1, 2].map(|axis| value[axis].as_f64().unwrap()))
}

/// Each component is within `share` of the largest one expected.
#[track_caller]
fn assert_near(found: DVec3, expected: impl Into<DVec3>, share: f64) {
    let expected = expected.into();
    assert!(found.abs_diff_eq(expected, share * expected.abs().max_element()), "found {found}, expected {expected}");
}

fn warns(model: &Model, words: &str) -> bool {
    model.warnings.iter().any(|warning| warning.contains(words))
}
