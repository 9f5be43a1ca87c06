//! What a step costs: of every vehicle and of the hardest rides, on both targets, and beside other simulators.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::{Budget, REPEATS, Table, hills};
use crate::project::{Project, files_below, step};
use crate::python::Python;
use crate::ride::{
    CAR, CAR_ON_FULL_TIRE, COLLAPSE, FULL_TIRE, HIGHWAY, LAKE, MOTORCYCLE, ROLLING_CAR, ROUGH, Ride, SEDAN, SIMPLE_CAR,
    SOIL, TOWN, Timing,
};

/// µs. A step stands for this long, so it is the budget for keeping up with the clock.
const REAL_TIME: f64 = 1000.0;

fn native(ride: Ride, project: &Project, timer: &Path) -> Result<Timing> {
    ride.timed_by(&mut Command::new(timer), project, REPEATS)
}

/// With the budgets natively and in WebAssembly, µs. Gives the native time.
fn on_both(ride: Ride, limits: [f64; 2], project: &Project, timer: &Path, table: &mut Table) -> Result<f64> {
    let (native, wasm) = (native(ride, project, timer)?, ride.in_wasm(project, REPEATS)?);
    ensure!(native.digest == wasm.digest, "the {} differs natively and in WebAssembly", ride.title);
    for (host, timing, limit) in [("native", &native, limits[0]), ("WebAssembly", &wasm, limits[1])] {
        let name = format!("Step, {host}, {}", ride.title);
        table.add(&name, timing.step_time, "µs", Budget::AtMost(limit), &format!("digest {}", timing.digest));
    }
    Ok(native.step_time)
}

pub(super) fn rides(project: &Project, timer: &Path, table: &mut Table) -> Result<()> {
    step("Timing rides");
    let whole = on_both(CAR, [4.0, REAL_TIME], project, timer, table)?;
    for (ride, limits) in [
        (SIMPLE_CAR, [1.5, REAL_TIME]),
        (ROLLING_CAR, [0.75, REAL_TIME]),
        (MOTORCYCLE, [6.0, REAL_TIME]),
        (LAKE, [8.0, 16.0]),
        (ROUGH, [8.0, 16.0]),
        (SOIL, [25.0, 50.0]),
        (COLLAPSE, [REAL_TIME; 2]),
        (SEDAN, [REAL_TIME; 2]),
        (HIGHWAY, [10.0, REAL_TIME]),
        (TOWN, [REAL_TIME; 2]),
    ] {
        on_both(ride, limits, project, timer, table)?;
    }
    if project.root.join(FULL_TIRE).exists() {
        let added = native(CAR_ON_FULL_TIRE, project, timer)?.step_time - whole;
        table.add("Added by a full Magic Formula 6.1 file", added, "µs", Budget::AtMost(2.5), "");
    } else {
        table.lines.push(format!("Skipped Magic Formula 6.1, since there is no {FULL_TIRE}"));
    }
    Ok(())
}

/// Each weaves over `flat`.
pub(super) fn vehicles(project: &Project, timer: &Path, table: &mut Table) -> Result<()> {
    step("Timing every vehicle");
    for file in files_below(&project.root.join("content").join("vehicles"))? {
        let title = file.file_stem().and_then(|it| it.to_str()).context("a vehicle's name is not text")?;
        // Rovers and walkers are slower than that, and some two-wheelers have no engine.
        let speed = if title.contains("rover") || title == "pedestrian" { 0 } else { 6 };
        let sets = [format!("vehicle={title}"), format!("start.speed={speed}")];
        let ride = Ride { title, controls: "xtask/rides/weave.csv", sets: &sets.each_ref().map(String::as_str), ..CAR };
        on_both(ride, [REAL_TIME; 2], project, timer, table)?;
    }
    Ok(())
}

pub(super) fn peers(project: &Project, timer: &Path, python: &Python, table: &mut Table) -> Result<()> {
    step("Timing MuJoCo and Chrono");
    let grid = project.scratch("bench")?.join("hills.asc");
    hills::write(&grid, 501)?;
    let world = format!("world={{ ground.file = '{}' }}", grid.display());
    let on_hills = Ride {
        title: "quad on the same hills",
        controls: "xtask/rides/circle.csv",
        sets: &["vehicle=quad", &world, "start.speed=8", "start.x=0", "start.y=-25", "start.heading=0"],
        ..CAR
    };
    let (mujoco, chrono) = (("MuJoCo", python.peer("mujoco", &[])?), ("Chrono", python.peer("chrono", &[])?));
    for ((name, peer), ground, ride, least) in [
        (&mujoco, "plane", CAR, 2.5),
        (&chrono, "plane", CAR, 1.0),
        (&mujoco, "hills", on_hills, 4.0),
        (&mujoco, "hills", ROUGH, 1.0),
    ] {
        let own = native(ride, project, timer)?.step_time;
        match peer[ground].as_f64() {
            Some(theirs) => {
                let note = format!("{own:.2} µs against {theirs:.1}");
                table.add(&format!("Over {name}, {}", ride.title), theirs / own, "", Budget::AtLeast(least), &note);
            }
            None => table.lines.push(format!("The {} takes {own:.2} µs; {name} is not installed", ride.title)),
        }
    }
    Ok(())
}

pub(super) fn calls(project: &Project, timer: &Path, python: &Python, table: &mut Table) -> Result<()> {
    step("Timing steps from Python");
    // The car's steps are the quickest, so a call weighs most there.
    for ride in [SIMPLE_CAR, ROUGH] {
        let native = native(ride, project, timer)?;
        let called = ride.timed_by(&mut python.command(&["python/bench/step_time.py"]), project, REPEATS)?;
        ensure!(native.digest == called.digest, "the {} differs natively and from Python", ride.title);
        let (name, added) = (format!("Python, 10 ms calls, {}", ride.title), called.step_time / native.step_time - 1.0);
        table.add(&name, 100.0 * added, "%", Budget::AtMost(20.0), "over the native step");
    }
    Ok(())
}
