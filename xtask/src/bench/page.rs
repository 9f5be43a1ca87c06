//! The page: its size, and what it draws.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::Value;

use super::{Budget, Table};
use crate::project::{Project, files_below, output, step};
use crate::setup;

pub(super) fn measure(project: &Project, program: &Path, table: &mut Table) -> Result<()> {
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
        ("lap_stall", "Longest task of the page, on the highway", "ms", Budget::AtMost(100.0)),
        ("lap_growth", "Page's memory added by a second 40 km", "%", Budget::AtMost(3.0)),
        ("rig_delay", "Rig, input to a drawn frame, software WebGL, mean", "ms", Budget::AtMost(100.0)),
        ("real_time_factor_throttled", "Physics over real time, CPU throttled 4 times", "", Budget::AtLeast(0.99)),
    ] {
        if (key.starts_with("helsinki") || key == "lap_growth") && page[key].is_null() {
            eprintln!("Skipped, for want of the map or of Linux: {name}");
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
