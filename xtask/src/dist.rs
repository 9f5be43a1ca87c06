//! Packs the program for this system, with its manual, into one archive.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::process::Command;

use anyhow::Result;

use crate::build;
use crate::project::{Profile, Project, copy_tree, run, step};

pub fn archive(project: &Project) -> Result<()> {
    build::site(project, Profile::Web)?;
    let program = build::program(project, Profile::Release)?;

    step("Packing");
    let name = format!("skidpad-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let staging = project.scratch("dist")?;
    let folder = staging.join(&name);
    fs::create_dir(&folder)?;
    fs::copy(program, folder.join(format!("skidpad{EXE_SUFFIX}")))?;
    for path in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"] {
        fs::copy(project.root.join(path), folder.join(path))?;
    }
    // Under their own paths, so that the manual's links hold. The second has CommonRoad's license.
    for path in ["docs", "crates/analysis/reference"] {
        copy_tree(&project.root.join(path), &folder.join(path), &[])?;
    }

    // Windows 10 and later have a `tar` too, which writes a zip file when the name asks for one.
    let file = format!("{name}.{}", if cfg!(windows) { "zip" } else { "tar.gz" });
    run(Command::new("tar").args(["-caf", &file, &name]).current_dir(&staging))?;
    let dist = project.root.join("dist");
    fs::create_dir_all(&dist)?;
    fs::copy(staging.join(&file), dist.join(&file))?;
    println!("{}", dist.join(file).display());
    Ok(())
}
