//! The LiDAR and the camera on one core, and the LiDAR beside Embree.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::{Budget, Table};
use crate::project::{Project, output, step};
use crate::python::Python;

const OS1: [&str; 3] = ["kind=lidar", "preset=os1-64", "horizontal_samples=2048"];
/// As Embree is given them.
const BEAMS: [&str; 4] =
    ["vertical_angles=['-24.8 deg', '2 deg']", "range=[0, 250]", "position=[0, 0, 1.8]", "noise=false"];
const ACROSS: [&str; 5] =
    ["vehicle=suv", "start.at=[-40, -12]", "start.heading=0.29", "start.speed=8", "controls.speed=8"];

pub(super) fn measure(project: &Project, timer: &Path, python: &Python, table: &mut Table) -> Result<()> {
    step("Timing the LiDAR and the camera");
    let folder = project.scratch("bench")?;
    let time = |run: [&str; 3], sets: &[&str], sensor: &[&str]| -> Result<[f64; 5]> {
        let mut command = Command::new(timer);
        command
            .current_dir(&folder)
            .args(run)
            .args(sets)
            .args(sensor.iter().map(|it| format!("vehicle.sensor.eye.{it}")));
        let timing: Value = serde_json::from_str(&output(&mut command)?)?;
        let numbers = ["factor", "first", "each", "rays", "hit"].map(|key| timing[key].as_f64().unwrap_or(f64::NAN));
        ensure!(numbers[4] > 0.4, "the sensor saw next to nothing: {timing}");
        Ok(numbers)
    };
    let [factor, _, each, ..] = time(["town", "careful", "20"], &[], &OS1)?;
    let note = format!("{:.0} ms a sweep", 1e3 * each);
    table.add("OS1-64 over real time, 2048 columns, town", factor, "", Budget::AtLeast(1.0), &note);
    let [_, first, each, ..] = time(["town", "careful", "20"], &[], &["kind=camera", "rate=2"])?;
    table.add(
        "Camera, 640 x 480, town",
        1.0 / each,
        "1/s",
        Budget::AtLeast(5.0),
        &format!("the first in {first:.2} s"),
    );

    let embree = python.peer("embree", &[&folder])?.as_f64();
    for (title, world) in [("triangles", "{ file = 'hills.obj', up = 'z' }"), ("heights", "{ file = 'hills.asc' }")] {
        let world = format!("world.ground={world}");
        let [_, first, each, rays, hit] =
            time(["free", "-", "10"], &[&ACROSS[..], &[&world]].concat(), &[&OS1[..], &BEAMS].concat())?;
        let note =
            format!("{:.2} million rays/s, {:.0} % hit, the first in {first:.2} s", 1e-6 * rays / each, 100.0 * hit);
        match embree {
            Some(embree) => {
                let note = format!("Embree {:.2}, we {note}", 1e-6 * embree);
                table.add(
                    &format!("LiDAR over Embree, terrain as {title}"),
                    rays / each / embree,
                    "",
                    Budget::AtLeast(0.75),
                    &note,
                );
            }
            None => table.lines.push(format!("LiDAR, terrain as {title}: {note}; Embree is not installed")),
        }
    }
    Ok(())
}
