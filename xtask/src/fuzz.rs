//! The fuzzer's long run.

use std::ffi::OsString;
use std::process::Command;

use anyhow::Result;

use crate::project::{Profile, Project, artifact};

/// In the tests' profile, which checks every sum for overflow and shares their build.
pub fn run(project: Project, args: &[OsString]) -> Result<()> {
    let project = Project { native: Profile::Test, ..project };
    let fuzzer = artifact(project.native_build().arg("--bin=skidpad-fuzz"), "skidpad-fuzz")?;
    crate::project::run(Command::new(fuzzer).args(args))
}
