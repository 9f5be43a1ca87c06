//! Measures speed, size and memory, and prints each figure beside its budget.

mod highway;
mod maps;
mod optics;
mod rig;
mod shared;
mod traffic;

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, bail, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::Value;

use crate::project::{Profile, Project, artifact, files_below, output, step};
use crate::python::Python;
use crate::ride::{
    CAR, CAR_ON_FULL_TIRE, COLLAPSE, FULL_TIRE, LAKE, MOTORCYCLE, ROUGH, Ride, SEDAN, SIMPLE_CAR, SOIL, TOWN, TREK,
};
use crate::test::column;
use crate::{build, setup};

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

const PARTS: [&str; 9] = ["steps", "python", "traffic", "maps", "sensors", "rig", "shared", "memory", "page"];

/// The parts that are named, or else all.
pub fn run(project: &Project, named: &[OsString]) -> Result<()> {
    if let Some(unknown) = named.iter().find(|name| !PARTS.iter().any(|part| *name == part)) {
        bail!("the benchmark has no part `{}`; use any of {}", unknown.display(), PARTS.join(", "));
    }
    build::site(project, Profile::Web)?;
    let python = Python::set_up(project)?;
    // Every build asks for this much, so that all share their dependencies' features.
    let release = || {
        let mut cargo = project.cargo(&["build", "--release", "--bin=skidpad", "--example=step_time"]);
        python.extend(cargo.args(["skidpad", "skidpad-traffic", "skidpad-python"].map(|it| format!("--package={it}"))));
        cargo
    };
    let example = |name: &str| artifact(release().arg(format!("--example={name}")), name);
    let (program, timer) = (&artifact(&mut release(), "skidpad")?, &example("step_time")?);

    let mut misses = 0;
    for part in PARTS.into_iter().filter(|part| named.is_empty() || named.iter().any(|name| name == part)) {
        let table = &mut Table::default();
        match part {
            "steps" => steps(project, timer, table)?,
            "python" => python.build(&mut release()).and_then(|()| calls(project, timer, &python, table))?,
            "traffic" => traffic::measure(&example("traffic_time")?, table)?,
            "maps" => maps::import(project, program, table)?,
            "sensors" => optics::measure(project, &example("sensor_time")?, &python, table)?,
            "rig" => rig::measure(&example("rig_time")?, table)?,
            "shared" => shared::measure(program, table)?,
            "memory" => memory(project, program, timer, table)?,
            _ => page(project, program, table)?,
        }
        table.lines.iter().for_each(|line| println!("{}", line.trim_end()));
        misses += table.misses;
    }
    ensure!(misses == 0, "{misses} of the budgets were missed");
    Ok(())
}

fn steps(project: &Project, timer: &Path, table: &mut Table) -> Result<()> {
    // A step stands for 1000 µs, so that is the budget for keeping up with the clock.
    for (ride, limits) in [
        (LAKE, [8.0, 16.0]),
        (ROUGH, [8.0, 16.0]),
        (SOIL, [25.0, 50.0]),
        (COLLAPSE, [1000.0; 2]),
        (SEDAN, [1000.0; 2]),
        (TOWN, [1000.0; 2]),
    ] {
        step(&format!("Timing the {}", ride.title));
        let native = ride.timed_by(&mut Command::new(timer), project, REPEATS)?;
        let wasm = ride.in_wasm(project, REPEATS)?;
        ensure!(native.digest == wasm.digest, "the {} differs natively and in WebAssembly", ride.title);
        for (host, timing, limit) in [("native", native, limits[0]), ("WebAssembly", wasm, limits[1])] {
            let name = format!("Step, {host}, {}", ride.title);
            table.add(&name, timing.step_time, "µs", Budget::AtMost(limit), &format!("digest {}", timing.digest));
        }
    }

    step("Timing the reference car and the motorcycle");
    let time = |ride: Ride| ride.timed_by(&mut Command::new(timer), project, REPEATS).map(|timing| timing.step_time);
    let whole = time(CAR)?;
    table.add(&format!("Step, native, {}", CAR.title), whole, "µs", Budget::AtMost(4.0), "");
    table.add(&format!("Step, native, {}", SIMPLE_CAR.title), time(SIMPLE_CAR)?, "µs", Budget::AtMost(1.5), "");
    table.add(&format!("Step, native, {}", MOTORCYCLE.title), time(MOTORCYCLE)?, "µs", Budget::AtMost(6.0), "");
    if project.root.join(FULL_TIRE).exists() {
        table.add(
            "Added by a full Magic Formula 6.1 file",
            time(CAR_ON_FULL_TIRE)? - whole,
            "µs",
            Budget::AtMost(2.5),
            "",
        );
    } else {
        table.lines.push(format!("Skipped Magic Formula 6.1, since there is no {FULL_TIRE}"));
    }
    Ok(())
}

fn calls(project: &Project, timer: &Path, python: &Python, table: &mut Table) -> Result<()> {
    step("Timing steps from Python");
    // The car's steps are the quickest, so a call weighs most there.
    for ride in [SIMPLE_CAR, ROUGH] {
        let native = ride.timed_by(&mut Command::new(timer), project, REPEATS)?;
        let called = ride.timed_by(&mut python.command(&["python/bench/step_time.py"]), project, REPEATS)?;
        ensure!(native.digest == called.digest, "the {} differs natively and from Python", ride.title);
        let (name, added) = (format!("Python, 10 ms calls, {}", ride.title), called.step_time / native.step_time - 1.0);
        table.add(&name, 100.0 * added, "%", Budget::AtMost(20.0), "over the native step");
    }
    Ok(())
}

fn memory(project: &Project, program: &Path, timer: &Path, table: &mut Table) -> Result<()> {
    step("Measuring memory");
    let log = project.scratch("bench")?.join("log.csv");
    match peak_memory(&mut ROUGH.command(project, program, &log))? {
        Some(bytes) => table.add("Peak memory, headless run with a log", bytes / 1e6, "MB", Budget::AtMost(100.0), ""),
        None => table.lines.push("Peak memory is measured on Linux only".into()),
    }
    let trek =
        |seconds: &str| peak_memory(TREK.command(project, program, &log).args(["--rate", "1", "--duration", seconds]));
    if let Some((half, whole)) = trek("510")?.zip(trek("1020")?) {
        let log = fs::read_to_string(&log)?;
        let far = column(&log, "x")?.into_iter().zip(column(&log, "y")?).any(|(x, y)| x * x + y * y > 1e8);
        ensure!(far, "the quad did not make its {}", TREK.title);
        table.add(&format!("Peak memory, {}", TREK.title), whole / 1e6, "MB", Budget::AtMost(100.0), "");
        table.add("Added by the second 5 km", (whole - half) / 1e6, "MB", Budget::AtMost(1.0), "");
    }
    highway::measure(project, program, timer, table)
}

fn page(project: &Project, program: &Path, table: &mut Table) -> Result<()> {
    let browser = setup::browser(project)?;
    table.add("First load, gzipped", gzipped_size(&project.site())? / 1e6, "MB", Budget::AtMost(3.0), "");

    step("Measuring in the browser");
    let mut node = Command::new("node");
    node.arg(project.web.join("bench").join("page.mjs")).env("SKIDPAD_BIN", program).env("SKIDPAD_BROWSER", browser);
    let page: Value = serde_json::from_str(&output(&mut node)?)?;
    for (key, name, unit, budget) in [
        ("triangles", "Triangles, top tier", "", Budget::AtMost(1e6)),
        ("draw_calls", "Draw calls, top tier", "", Budget::AtMost(200.0)),
        ("low_tier_fps", "Frames, lowest tier, software WebGL, 960 x 540", "1/s", Budget::AtLeast(12.0)),
        ("cockpit_triangles", "Triangles, top tier, cockpit", "", Budget::AtMost(1e6)),
        ("cockpit_draw_calls", "Draw calls, top tier, cockpit", "", Budget::AtMost(200.0)),
        ("cockpit_fps", "Frames, lowest tier, cockpit", "1/s", Budget::AtLeast(12.0)),
        ("moon_triangles", "Triangles, top tier, Moon", "", Budget::AtMost(1e6)),
        ("moon_draw_calls", "Draw calls, top tier, Moon", "", Budget::AtMost(200.0)),
        ("moon_fps", "Frames, lowest tier, Moon", "1/s", Budget::AtLeast(12.0)),
        ("town_triangles", "Triangles, top tier, town with traffic", "", Budget::AtMost(1e6)),
        ("town_draw_calls", "Draw calls, top tier, town with traffic", "", Budget::AtMost(200.0)),
        ("town_fps", "Frames, lowest tier, town with traffic", "1/s", Budget::AtLeast(12.0)),
        ("helsinki_triangles", "Triangles, top tier, Helsinki with traffic", "", Budget::AtMost(1e6)),
        ("helsinki_draw_calls", "Draw calls, top tier, Helsinki with traffic", "", Budget::AtMost(200.0)),
        ("helsinki_fps", "Frames, lowest tier, Helsinki with traffic", "1/s", Budget::AtLeast(12.0)),
        ("rig_delay", "Rig, input to a drawn frame, software WebGL, mean", "ms", Budget::AtMost(100.0)),
        ("real_time_factor_throttled", "Physics over real time, CPU throttled 4 times", "", Budget::AtLeast(0.99)),
    ] {
        if key.starts_with("helsinki") && page[key].is_null() {
            eprintln!("Skipped for want of the map: {name}");
            continue;
        }
        let drawn = |view| format!("drawn {} pixels wide", page[format!("{view}_width")]);
        let note = &key.strip_suffix("_fps").map(drawn).unwrap_or_default();
        table.add(name, page[key].as_f64().with_context(|| format!("page.mjs gave no {key}"))?, unit, budget, note);
    }
    Ok(())
}

/// Every file of the site, which is at least what a first visit downloads, in bytes.
fn gzipped_size(site: &Path) -> Result<f64> {
    let mut total = 0;
    for file in files_below(site)? {
        let mut packed = GzEncoder::new(Vec::new(), Compression::default());
        packed.write_all(&fs::read(site.join(file))?)?;
        total += packed.finish()?.len();
    }
    Ok(total as f64)
}

/// The command's resident high-water mark in bytes. `wait4` would be simpler, but counts this process's own peak too.
fn peak_memory(command: &mut Command) -> Result<Option<f64>> {
    let mut child = command.stdout(Stdio::null()).spawn()?;
    let mut peak = None;
    loop {
        thread::sleep(Duration::from_millis(1));
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
        peak = kibibytes.and_then(|number| number.parse::<f64>().ok()).map(|number| number * 1024.0).or(peak);
        if let Some(status) = child.try_wait()? {
            ensure!(status.success(), "the headless run failed ({status})");
            return Ok(peak);
        }
    }
}
