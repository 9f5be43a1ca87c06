//! The project's chores, as `cargo xtask TASK`.
//! Invariant: depends on no Skidpad crate, since `skidpad-host`'s build script runs it to make the site.

mod bench;
mod build;
mod dist;
mod fuzz;
mod project;
mod python;
mod ride;
mod setup;
mod soak;
mod test;
mod wasm;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};

use project::{Profile, Project};

const USAGE: &str = "\
Usage: cargo xtask TASK

  drive [ARGS]   Build everything and run `skidpad drive ARGS`
  test           Run every check and test
  fuzz [ARGS]    Feed damaged files and messages to every reader; see `fuzz --help`
  python         Run only those of Python, with the page as it was last built
  bench [PARTS]  Measure speed, size and memory against their budgets
  soak [ARGS]    Drive and throw every vehicle in every world for 100 simulated hours; see `soak --help`
  dist           Pack the program into an archive in dist/
  site           Build the page into web/dist
  wasm           Build the WebAssembly modules and their types into web/src/generated

Options of `site` and `wasm`:
  --dev          Compile the modules incrementally, without link-time optimization
  --web DIR      Work in DIR, on a copy of web/, and leave the checkout untouched";

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run() -> Result<ExitCode> {
    let mut args = std::env::args_os().skip(1);
    let task = args.next().unwrap_or_default();
    let args: Vec<OsString> = args.collect();
    let mut project = Project::find()?;
    match task.to_str().unwrap_or_default() {
        "drive" => return build::drive(&project, &args),
        "test" if args.is_empty() => test::all(&Project { native: Profile::Test, ..project })?,
        "fuzz" => fuzz::run(project, &args)?,
        "python" if args.is_empty() => test::python(&Project { native: Profile::Test, ..project })?,
        "bench" => bench::run(&project, &args)?,
        "soak" => return soak::run(&project, &args),
        "dist" if args.is_empty() => dist::archive(&project)?,
        "site" => {
            let profile = page_options(&mut project, &args)?;
            build::site(&project, profile)?;
        }
        "wasm" => {
            let profile = page_options(&mut project, &args)?;
            wasm::generate(&project, profile)?;
        }
        "help" | "--help" | "-h" => println!("{USAGE}"),
        _ => {
            eprintln!("{USAGE}");
            return Ok(ExitCode::from(2));
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Reads the options of `site` and `wasm`; returns the module's profile.
fn page_options(project: &mut Project, args: &[OsString]) -> Result<Profile> {
    let mut profile = Profile::Web;
    let mut args = args.iter();
    while let Some(arg) = args.next() {
        if arg == "--dev" {
            // Whoever works on the page runs tests too, so the types come from that build.
            (profile, project.native) = (Profile::Quick, Profile::Test);
        } else if arg == "--web"
            && let Some(dir) = args.next()
        {
            project.work_on_copy(PathBuf::from(dir))?;
        } else {
            bail!("unexpected argument `{}`\n\n{USAGE}", arg.display());
        }
    }
    Ok(profile)
}
