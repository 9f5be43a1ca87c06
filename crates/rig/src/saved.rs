//! What was calibrated in the page. Its file is itself a rig's file, so its tables can be copied into one.

use crate::{MOST_GAIN, Rig};
use serde::{Deserialize, Serialize};
use skidpad_devices::Mapping;
use skidpad_spec::{Document, FORMAT_VERSION, Files, Kind, Result};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Saved {
    /// An empty one leaves the rig's own in force.
    pub controls: Mapping,
    pub force_feedback: SavedForce,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SavedForce {
    pub gain: Option<f64>,
    pub invert: Option<bool>,
}

impl Saved {
    pub fn load(files: &Files, name: &str) -> Result<Self> {
        let document = Document::open(files, Kind::Rig, name)?;
        let saved: Self = document.parse()?;
        saved.controls.check().map_err(|(key, why)| document.error(&format!("controls.{key}"), why))?;
        match saved.force_feedback.gain.is_none_or(|gain| (0.0..=MOST_GAIN).contains(&gain)) {
            true => Ok(saved),
            false => Err(document.error("force_feedback.gain", format!("it runs from 0 to {MOST_GAIN}"))),
        }
    }

    pub fn to_toml(&self) -> String {
        let tables = toml::to_string(self).unwrap_or_default();
        format!(
            "# Calibrated in Skidpad's page. Delete this file to start again.\nkind = \"rig\"\nversion = {FORMAT_VERSION}\n\n{tables}"
        )
    }

    /// Over the rig's file, but not over `--set`.
    pub fn apply(&self, rig: &mut Rig) {
        let is_within = |key: &str, table: &str| format!("{key}.").starts_with(&format!("{table}."));
        let is_free = |key: &str| !rig.overridden.iter().any(|it| is_within(it, key) || is_within(key, it));
        if let Some(own) = rig.spec.controls.as_mut().filter(|_| !self.controls.is_empty()) {
            let before = std::mem::replace(own, self.controls.clone());
            macro_rules! keep {
                ($($key:ident)*) => { $(if !is_free(concat!("controls.", stringify!($key))) { own.$key = before.$key; })* };
            }
            keep!(range steer throttle brake brake_front brake_rear clutch handbrake lean lean_forward buttons);
        }
        if let Some(own) = &mut rig.spec.force_feedback {
            own.gain = self.force_feedback.gain.filter(|_| is_free("force_feedback.gain")).unwrap_or(own.gain);
            own.invert = self.force_feedback.invert.filter(|_| is_free("force_feedback.invert")).or(own.invert);
        }
    }
}
