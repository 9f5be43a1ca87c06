//! Builds and runs the soak, which is `crates/drive/examples/soak`.

use std::ffi::OsString;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};

use crate::build::hand_over;
use crate::project::{Profile, Project, artifact, step};

pub fn run(project: &Project, args: &[OsString]) -> Result<ExitCode> {
    step("Building the soak");
    let mut build = project.cargo(&["build", "--package=skidpad-drive", "--example=soak", Profile::Release.flag()]);
    hand_over(Command::new(artifact(&mut build, "soak")?).args(args)).context("cannot start the soak")
}
