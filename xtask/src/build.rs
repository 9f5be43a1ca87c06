//! Builds the page and the program that embeds it.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};

use crate::project::{Profile, Project, artifact, run, step};
use crate::{setup, wasm};

/// Builds the page into `project.site()`, with its module compiled in `profile`.
pub fn site(project: &Project, profile: Profile) -> Result<()> {
    setup::npm_packages(project)?;
    wasm::generate(project, profile)?;
    let _lock = project.lock("site")?;
    step("Building the page");
    run(&mut project.npm(&["run", "--silent", "build"])?)
}

/// Builds `skidpad` around the site as it stands, and returns its path.
pub fn program(project: &Project, profile: Profile) -> Result<PathBuf> {
    step("Building skidpad");
    let mut build = match profile {
        Profile::Release => project.cargo(&["build", "--package=skidpad", profile.flag()]),
        _ => project.native_build(),
    };
    artifact(build.arg("--bin=skidpad"), "skidpad")
}

pub fn drive(project: &Project, args: &[OsString]) -> Result<ExitCode> {
    site(project, Profile::Web)?;
    // The physics runs in the browser and this program only serves it, so the quicker build is enough.
    let mut skidpad = Command::new(program(project, Profile::Dev)?);
    skidpad.arg("drive").args(args);
    hand_over(&mut skidpad).context("cannot start skidpad")
}

/// Becomes the command, so that a signal to this process reaches the server and leaves nothing running.
#[cfg(unix)]
pub fn hand_over(command: &mut Command) -> std::io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(command))
}

#[cfg(not(unix))]
pub fn hand_over(command: &mut Command) -> std::io::Result<ExitCode> {
    Ok(ExitCode::from(command.status()?.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(1)))
}
