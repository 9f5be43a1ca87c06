//! Every check and test, as CI runs them.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::project::{Profile, Project, output, run, side_by_side, step};
use crate::python::Python;
use crate::ride::{COLLAPSE, MOTORCYCLE, ROUGH, Ride, SEDAN, SIMPLE_CAR, SOIL, TOWN};
use crate::{build, setup};

pub fn all(project: &Project) -> Result<()> {
    setup::rust_linters(project)?;
    setup::npm_packages(project)?;
    step("rustfmt");
    run(&mut project.cargo(&["fmt", "--all", "--check"]))?;
    step("Biome");
    run(&mut project.npm(&["run", "--silent", "lint"])?)?;

    // Installing mostly waits for the network.
    let install = || {
        let (browser, python) = (setup::browser(project)?, Python::set_up(project)?);
        setup::firefox();
        anyhow::Ok((browser, python))
    };
    let (tools, site) = side_by_side(install, || build::site(project, Profile::Web));
    let (browser, python) = site.and(tools)?;

    // From here on a failure stops nothing, so that one run shows them all.
    step("Rust tests");
    let rust = run(&mut project.cargo(&["test", "--workspace", "--no-fail-fast"]));
    let program = build::program(project, Profile::Test)?;
    python.build(&mut project.native_build())?;
    // These tests keep one core busy at most.
    let tests = || [same_digest(project, &program), python.test(&program)];
    let ([digests, scripts], lints) = side_by_side(tests, || lint(project, &python));
    step("Browser tests");
    let mut npm = project.npm(&["test", "--silent"])?;
    let pages = run(python.lend(&mut npm).env("SKIDPAD_BIN", program).env("SKIDPAD_BROWSER", browser));

    let failures = [rust, digests, scripts, pages].into_iter().chain(lints).filter_map(Result::err);
    let failures = Vec::from_iter(failures.map(|error| format!("{error:#}")));
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    step("All passed");
    Ok(())
}

fn lint(project: &Project, python: &Python) -> [Result<()>; 3] {
    step("Clippy");
    let mut clippy = project.cargo(&["clippy", "--quiet", "--workspace", "--lib", "--bins", "--tests", "--examples"]);
    let rust = run(python.extend(&mut clippy).args(["--", "--deny=warnings"]));
    step("tsc");
    [rust, project.npm(&["run", "--silent", "check"]).and_then(|mut tsc| run(&mut tsc)), python.lint()]
}

pub fn python(project: &Project) -> Result<()> {
    let python = Python::set_up(project)?;
    python.lint()?;
    if !project.site().exists() {
        build::site(project, Profile::Quick)?;
    }
    let program = build::program(project, Profile::Test)?;
    python.build(&mut project.native_build())?;
    python.test(&program)
}

/// A rough minute with a rollover, a pile of loose pieces, two cars, a town's traffic, a rover on soil and a motorcycle agree on both targets.
fn same_digest(project: &Project, program: &Path) -> Result<()> {
    step("One digest, natively and in WebAssembly");
    let log = project.scratch("digest")?.join("log.csv");
    for ride in [SEDAN, SIMPLE_CAR, SOIL, MOTORCYCLE, TOWN] {
        on_both(&ride, project, program, &log)?;
    }
    let collapse = on_both(&COLLAPSE, project, program, &log)?;
    ensure!(collapse["cause"] == "collision", "the quad missed the cabin: {collapse}");
    let report = on_both(&ROUGH, project, program, &log)?;
    ensure!(report["time"].as_f64().is_some_and(|time| time >= 60.0), "the ride did not last a minute: {report}");

    let log = fs::read_to_string(log)?;
    let (roll, speed) = (column(&log, "roll")?, column(&log, "speed")?);
    let remedy = format!("adjust {} to the present valley", ROUGH.scenario);
    let moving = speed.iter().filter(|speed| speed.abs() > 1.0).count();
    ensure!(2 * moving > speed.len(), "the quad stood still for most of the ride; {remedy}");
    ensure!(roll.iter().any(|roll| roll.abs() > std::f64::consts::FRAC_PI_2), "the quad never rolled over; {remedy}");

    Ok(())
}

/// The native run's report.
fn on_both(ride: &Ride, project: &Project, program: &Path, log: &Path) -> Result<Value> {
    let report: Value = serde_json::from_str(&output(&mut ride.command(project, program, log))?)?;
    let (native, wasm) = (&report["digest"], ride.in_wasm(project, 1)?.digest);
    ensure!(*native == wasm, "the {} gives {native} natively and {wasm:?} in WebAssembly", ride.title);
    eprintln!("The {} gives {wasm} on both", ride.title);
    Ok(report)
}

pub fn column(log: &str, name: &str) -> Result<Vec<f64>> {
    let mut rows = log.lines().map(|line| line.split(','));
    let index = rows.next().and_then(|mut header| header.position(|field| field == name));
    let values = index.and_then(|index| rows.map(|mut row| row.nth(index)?.parse().ok()).collect());
    values.with_context(|| format!("the log has no numbers for `{name}`"))
}
