//! Peak memory, and whether it grows in a long run.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Result, ensure};

use super::{Budget, Table};
use crate::project::{Project, step};
use crate::ride::{HIGHWAY, ROUGH, TREK};
use crate::test::column;

pub(super) fn measure(project: &Project, program: &Path, table: &mut Table) -> Result<()> {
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
    let peak =
        |seconds| peak_memory(HIGHWAY.command(project, program, &log).args(["--rate", "1", "--duration", seconds]));
    if let Some((first, whole)) = peak("60")?.zip(peak("2400")?) {
        let distance: f64 = column(&fs::read_to_string(&log)?, "speed")?.iter().sum();
        ensure!(distance > 40e3, "the sedan drove only {distance:.0} m of the highway");
        table.add("Peak memory, 40 km of highway", whole / 1e6, "MB", Budget::AtMost(100.0), "");
        // Two runs that are alike differ by up to 1 MB.
        table.add("Added after the first minute", (whole - first) / 1e6, "MB", Budget::AtMost(2.0), "");
    }
    Ok(())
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
