//! A lap of `highway`: what a step on a road costs, and whether memory grows with the distance.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use super::{Budget, REPEATS, Table, peak_memory};
use crate::project::{Project, step};
use crate::ride::Ride;
use crate::test::column;

const LAP: Ride = Ride {
    title: "sedan on the highway",
    scenario: "free",
    controls: "careful",
    sets: &["vehicle=sedan", "world=highway"],
};

pub fn measure(project: &Project, program: &Path, timer: &Path, table: &mut Table) -> Result<()> {
    step("Driving a lap of the highway");
    let minute = Ride { sets: &["vehicle=sedan", "world=highway", "duration=60"], ..LAP };
    let (native, wasm) = (minute.timed_by(&mut Command::new(timer), project, REPEATS)?, minute.in_wasm(project, 1)?);
    ensure!(native.digest == wasm.digest, "the {} differs natively and in WebAssembly", LAP.title);
    table.add(&format!("Step, native, {}", LAP.title), native.step_time, "µs", Budget::AtMost(10.0), "");

    let log = project.scratch("bench")?.join("highway.csv");
    let peak = |seconds| peak_memory(LAP.command(project, program, &log).args(["--rate", "1", "--duration", seconds]));
    if let Some((first, whole)) = peak("60")?.zip(peak("2400")?) {
        let distance: f64 = column(&fs::read_to_string(&log)?, "speed")?.iter().sum();
        ensure!(distance > 40e3, "the sedan drove only {distance:.0} m of the highway");
        table.add("Peak memory, 40 km of highway", whole / 1e6, "MB", Budget::AtMost(100.0), "");
        // Two runs that are alike differ by up to 1 MB.
        table.add("Added after the first minute", (whole - first) / 1e6, "MB", Budget::AtMost(2.0), "");
    }
    Ok(())
}
