//! Measures speed, size and memory, and prints each figure beside its budget.

mod hills;
mod maps;
mod memory;
mod optics;
mod page;
mod rig;
mod scaling;
mod shared;
mod steps;
mod traffic;

use std::ffi::OsString;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, bail, ensure};

use crate::build;
use crate::project::{Profile, Project, artifact, output};
use crate::python::Python;

const REPEATS: u32 = 5;

enum Budget {
    AtMost(f64),
    AtLeast(f64),
}

#[derive(Default)]
struct Table {
    lines: Vec<String>,
    misses: usize,
}

impl Table {
    fn add(&mut self, name: &str, value: f64, unit: &str, budget: Budget, note: &str) {
        let (is_met, budget) = match budget {
            Budget::AtMost(limit) => (value <= limit, format!("<= {limit}")),
            Budget::AtLeast(limit) => (value >= limit, format!(">= {limit}")),
        };
        self.misses += usize::from(!is_met);
        let verdict = if is_met { "ok" } else { "MISSED" };
        let decimals = if value.fract() == 0.0 { 0 } else { 2 };
        self.lines.push(format!("{name:<48}{value:>9.decimals$} {unit:<4} {budget:<11} {verdict:<7}{note}"));
    }
}

const PARTS: [&str; 12] = [
    "rides", "vehicles", "peers", "scaling", "python", "traffic", "maps", "sensors", "rig", "shared", "memory", "page",
];

/// The parts that are named, or else all.
pub fn run(project: &Project, named: &[OsString]) -> Result<()> {
    if let Some(unknown) = named.iter().find(|name| !PARTS.iter().any(|part| *name == part)) {
        bail!("the benchmark has no part `{}`; use any of {}", unknown.display(), PARTS.join(", "));
    }
    build::site(project, Profile::Web)?;
    let python = Python::set_up(project)?;
    // Every build asks for this much, so that all share their dependencies' features.
    let release = || {
        let mut cargo = project.cargo(&["build", "--release", "--workspace", "--bin=skidpad", "--example=step_time"]);
        // That one's tests would switch on the schemas in every crate.
        python.extend(cargo.arg("--exclude=skidpad-formats"));
        cargo
    };
    let example = |name: &str| artifact(release().arg(format!("--example={name}")), name);
    let (program, timer) = (&artifact(&mut release(), "skidpad")?, &example("step_time")?);

    let mut misses = 0;
    for part in PARTS.into_iter().filter(|part| named.is_empty() || named.iter().any(|name| name == part)) {
        let table = &mut Table::default();
        match part {
            "rides" => steps::rides(project, timer, table)?,
            "vehicles" => steps::vehicles(project, timer, table)?,
            "peers" => steps::peers(project, timer, &python, table)?,
            "scaling" => scaling::measure(project, program, table)?,
            "python" => python.build(&mut release()).and_then(|()| steps::calls(project, timer, &python, table))?,
            "traffic" => traffic::measure(&example("traffic_time")?, table)?,
            "maps" => maps::import(project, program, table)?,
            "sensors" => optics::measure(project, &example("sensor_time")?, &python, table)?,
            "rig" => rig::measure(&example("rig_time")?, table)?,
            "shared" => shared::measure(program, table)?,
            "memory" => memory::measure(project, program, table)?,
            _ => page::measure(project, program, table)?,
        }
        table.lines.iter().for_each(|line| println!("{}", line.trim_end()));
        misses += table.misses;
    }
    ensure!(misses == 0, "{misses} of the budgets were missed");
    Ok(())
}

/// The median wall time of a command.
fn seconds_for(command: &mut Command, repeats: u32) -> Result<f64> {
    let mut time = |_| {
        let began = Instant::now();
        output(command).map(|_| began.elapsed().as_secs_f64())
    };
    let mut times = (0..repeats).map(&mut time).collect::<Result<Vec<_>>>()?;
    times.sort_by(f64::total_cmp);
    Ok(times[times.len() / 2])
}
