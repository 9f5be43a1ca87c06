//! A thousand vehicles on one core.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{Budget, Table};
use crate::project::{output, step};

pub(super) fn measure(timer: &Path, table: &mut Table) -> Result<()> {
    step("Timing traffic");
    let timing: Value = serde_json::from_str(&output(&mut Command::new(timer))?)?;
    let number = |key: &str| timing[key].as_f64().with_context(|| format!("traffic_time gave no {key}"));
    ensure!(number("vehicles")? == 1000.0, "only {} of the 1,000 vehicles were on the roads", timing["vehicles"]);
    let note = format!("set up in {:.2} s, digest {}", number("setup")?, timing["digest"].as_str().unwrap_or_default());
    table.add("Traffic over real time, 1,000 vehicles", number("factor")?, "", Budget::AtLeast(20.0), &note);
    Ok(())
}
