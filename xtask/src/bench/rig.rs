//! A rig's delays. They mean something only on an idle machine.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use super::{Budget, Table};
use crate::project::{output, step};

pub(super) fn measure(timer: &Path, table: &mut Table) -> Result<()> {
    step("Timing a rig");
    let timing: Value = serde_json::from_str(&output(&mut Command::new(timer))?)?;
    let time =
        |key: &str| timing.pointer(key).and_then(Value::as_f64).with_context(|| format!("rig_time gave no {key}"));
    for (key, name, limit) in [("torque", "input to steering torque", 2.0), ("lateness", "tick lateness", 1.0)] {
        let note = format!("99th percentile; median {:.2}", time(&format!("/{key}/median"))?);
        table.add(&format!("Rig, {name}"), time(&format!("/{key}/p99"))?, "ms", Budget::AtMost(limit), &note);
    }
    let (median, worst) = (time("/frame/median")?, time("/frame/p99")?);
    table.lines.push(format!("Rig, input to a frame's arrival: median {median:.1} ms, 99th percentile {worst:.1}"));
    for key in ["page", "physics", "input"] {
        table.add(
            &format!("Rig, {key} stopped to zero torque"),
            time(&format!("/{key}"))?,
            "ms",
            Budget::AtMost(100.0),
            "",
        );
    }
    Ok(())
}
