//! Every check and test, as CI runs them.

use anyhow::Result;

use crate::project::{Profile, Project, run, step};
use crate::{build, setup};

pub fn all(project: &Project) -> Result<()> {
    setup::rust_linters(project)?;
    setup::npm_packages(project)?;
    let browser = setup::browser(project)?;

    step("rustfmt");
    run(&mut project.cargo(&["fmt", "--all", "--check"]))?;
    step("Biome");
    run(&mut project.npm(&["run", "--silent", "lint"])?)?;

    build::site(project, Profile::Release)?;
    step("tsc");
    run(&mut project.npm(&["run", "--silent", "check"])?)?;
    step("Clippy");
    run(&mut project.cargo(&["clippy", "--workspace", "--all-targets", "--", "--deny=warnings"]))?;

    step("Rust tests");
    run(&mut project.cargo(&["test", "--workspace", "--no-fail-fast"]))?;

    let program = build::program(project, Profile::Dev)?;
    step("Browser tests");
    run(project.npm(&["test", "--silent"])?.env("SKIDPAD_BIN", program).env("SKIDPAD_BROWSER", browser))?;
    step("All passed");
    Ok(())
}
