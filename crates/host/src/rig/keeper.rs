//! Keeps what is calibrated in the page for the next start.

use std::io::Write;
use std::path::{Path, PathBuf};

use skidpad_rig::{Rig, Saved};

use crate::output::{Output, cannot_write};
use crate::{Error, Result, files};

pub struct Keeper {
    pub path: Option<PathBuf>,
    saved: Saved,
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
        Ok(Self { path, saved, problem: None })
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
        _ = path.parent().map(std::fs::create_dir_all);
        let (output, mut file) = Output::create(path)?;
        file.write_all(self.saved.to_toml().as_bytes()).map_err(|error| cannot_write(path, error))?;
        drop(file);
        output.commit()
    }
}

/// Beside a rig's file. The built-in rigs share one in the user's own folder, since they share the wheel.
fn place(rig: &Rig) -> Option<PathBuf> {
    match Path::new(&rig.name) {
        file if rig.name.contains(['.', '/', '\\']) => Some(file.with_extension("calibration.toml")),
        _ => Some(files::home()?.join("calibration.toml")),
    }
}
