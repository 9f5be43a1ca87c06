//! Keeps what is calibrated in the page for the next start.

use std::path::{Path, PathBuf};

use skidpad_devices::{Mapping, Travel};
use skidpad_rig::{Rig, Saved};

use crate::output::replace_in_folder;
use crate::{Error, Result, files};

pub struct Keeper {
    pub path: Option<PathBuf>,
    saved: Saved,
    /// That for which the force's direction holds.
    steer: Option<Travel>,
    pub problem: Option<String>,
}

impl Keeper {
    /// Lays what was kept over `rig`.
    pub fn open(rig: &mut Rig) -> Result<Self> {
        let path = rig.spec.controls.as_ref().and_then(|_| place(rig));
        let kept = path.as_ref().filter(|path| path.exists()).map(|path| path.to_string_lossy());
        let load = |name: &str| files::load(&mut skidpad_content::files(), |files| Saved::load(files, name));
        let saved = kept.map(|name| load(&name)).transpose()?.unwrap_or_default();
        saved.apply(rig);
        let steer = rig.spec.controls.as_ref().and_then(|mapping| mapping.steer.clone());
        Ok(Self { path, saved, steer, problem: None })
    }

    /// Gives whether the force's direction must be checked again: for another wheel, or with left and right swapped.
    pub fn keep_mapping(&mut self, mapping: Mapping) -> bool {
        let sense = |steer: &Travel| (steer.device.clone(), steer.axis, steer.full > steer.rest);
        let is_other =
            self.steer.as_ref().zip(mapping.steer.as_ref()).is_some_and(|(old, new)| sense(old) != sense(new));
        self.steer = mapping.steer.clone().or(self.steer.take());
        self.change(|saved| saved.controls = mapping);
        is_other
    }

    /// A wheel that was only guessed at is kept along with its direction, so that no other inherits that.
    pub fn keep_direction(&mut self, invert: Option<bool>, mapping: &Mapping) {
        if invert.is_some() && self.steer != mapping.steer {
            self.keep_mapping(mapping.clone());
        }
        self.change(|saved| saved.force_feedback.invert = invert);
    }

    pub fn change(&mut self, change: impl FnOnce(&mut Saved)) {
        let before = self.saved.clone();
        change(&mut self.saved);
        if self.saved != before || self.problem.is_some() {
            self.problem =
                self.write().err().map(|why| format!("the calibration holds only until Skidpad stops: {why}"));
        }
    }

    fn write(&self) -> Result<()> {
        let path = self.path.as_ref().ok_or_else(|| Error::input("this rig has no place to keep it"))?;
        replace_in_folder(path, self.saved.to_toml().as_bytes())
    }
}

/// Beside a rig's file. The built-in rigs share one in the user's own folder, since they share the wheel.
fn place(rig: &Rig) -> Option<PathBuf> {
    match Path::new(&rig.name) {
        file if rig.name.contains(['.', '/', '\\']) => Some(file.with_extension("calibration.toml")),
        _ => Some(files::home()?.join("calibration.toml")),
    }
}
