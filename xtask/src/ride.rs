//! The rides that the benchmark and the digest test share: the quad on `valley`, cars and a motorcycle on `flat`, and a car in `town`.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::project::{Project, output};

#[derive(Clone, Copy)]
pub struct Ride<'a> {
    pub title: &'a str,
    /// A built-in name, or a file from the project's root.
    pub scenario: &'static str,
    /// A virtual driver, or an inputs file from the project's root.
    pub controls: &'static str,
    /// As for `--set`.
    pub sets: &'a [&'a str],
}

pub const LAKE: Ride = Ride { title: "careful ride to the lake", scenario: "lake", controls: "careful", sets: &[] };
pub const ROUGH: Ride =
    Ride { title: "rough ride", scenario: "xtask/rides/rough.toml", controls: "xtask/rides/rough.csv", sets: &[] };
pub const COLLAPSE: Ride =
    Ride { title: "cabin's collapse", scenario: "xtask/rides/collapse.toml", controls: "reckless", sets: &[] };
pub const CAR: Ride = Ride {
    title: "14-DOF reference car",
    scenario: "xtask/rides/car.toml",
    controls: "xtask/rides/car.csv",
    sets: &[],
};
pub const SIMPLE_CAR: Ride = Ride { title: "7-DOF reference car", sets: &["vehicle.model=7dof"], ..CAR };
pub const ROLLING_CAR: Ride =
    Ride { title: "8-DOF car on TMeasy", sets: &["vehicle.model=8dof", "vehicle.tire=reference-tmeasy"], ..CAR };
pub const SEDAN: Ride = Ride { title: "sedan on a rough road", sets: &["vehicle=sedan", "world.roughness=B"], ..CAR };
pub const SOIL: Ride = Ride {
    title: "rover-6 on soft soil",
    scenario: "xtask/rides/soil.toml",
    controls: "xtask/rides/soil.csv",
    sets: &[],
};
pub const TREK: Ride = Ride {
    title: "10 km of ruts",
    scenario: "free",
    controls: "xtask/rides/trek.csv",
    sets: &["vehicle=quad", "world.surface=dry-sand", "start.heading=0.4"],
};
pub const MOTORCYCLE: Ride = Ride {
    title: "ridden motorcycle",
    controls: "xtask/rides/motorcycle.csv",
    sets: &["vehicle=motorcycle", "start.speed=0"],
    ..CAR
};
pub const TOWN: Ride = Ride {
    title: "rainy drive through town",
    scenario: "town",
    controls: "careful",
    sets: &["duration=20", "world.weather.kind=rain"],
};
pub const HIGHWAY: Ride = Ride {
    title: "sedan on the highway",
    scenario: "free",
    controls: "careful",
    sets: &["vehicle=sedan", "world=highway", "duration=60"],
};
/// A file with every group of coefficients, from the samples that may lie beside the checkout.
pub const FULL_TIRE: &str = "../shared/samples/tir/MagicFormula61_Parameters.tir";
pub const CAR_ON_FULL_TIRE: Ride = Ride {
    title: "same on Magic Formula 6.1",
    sets: &["vehicle.tire=../shared/samples/tir/MagicFormula61_Parameters.tir"],
    ..CAR
};

/// Physics steps in a simulated second.
const STEP_RATE: f64 = 1000.0;

pub struct Timing {
    /// The median over the repeats, µs.
    pub step_time: f64,
    pub digest: String,
}

impl Ride<'_> {
    pub fn in_wasm(&self, project: &Project, repeats: u32) -> Result<Timing> {
        self.timed_by(Command::new("node").arg(project.web.join("bench").join("ride.mjs")), project, repeats)
    }

    pub fn timed_by(&self, timer: &mut Command, project: &Project, repeats: u32) -> Result<Timing> {
        let lines = output(
            timer.args([self.scenario, self.controls, &repeats.to_string()]).args(self.sets).current_dir(&project.root),
        )?;
        let timing = |line| {
            let run: Value = serde_json::from_str(line).ok()?;
            let step_time = 1e6 * run["elapsed"].as_f64()? / (run["time"].as_f64()? * STEP_RATE);
            Some(Timing { step_time, digest: run["digest"].as_str()?.to_owned() })
        };
        let timings = lines.lines().map(timing).collect::<Option<Vec<_>>>();
        let mut timings =
            timings.filter(|all| !all.is_empty()).with_context(|| format!("unexpected timings: {lines}"))?;
        ensure!(timings.iter().all(|run| run.digest == timings[0].digest), "repeats of the {} differ", self.title);
        timings.sort_by(|a, b| a.step_time.total_cmp(&b.step_time));
        Ok(timings.swap_remove(timings.len() / 2))
    }

    /// `skidpad run` for this ride, with its log.
    pub fn command(&self, project: &Project, program: &Path, log: &Path) -> Command {
        let flag = if self.controls.ends_with(".csv") { "--inputs" } else { "--driver" };
        let mut command = Command::new(program);
        command.args(["run", self.scenario, flag, self.controls, "--json", "--out"]).arg(log);
        command.args(self.sets.iter().flat_map(|set| ["--set", set])).current_dir(&project.root);
        command
    }
}
