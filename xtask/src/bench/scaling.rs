//! Whether ten times the work takes about ten times as long. Each time is a whole `skidpad` command's.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::{Budget, Table, hills, seconds_for};
use crate::project::{Project, step};

/// Ten, with room for the machine's noise.
const MOST: f64 = 12.0;

pub(super) fn measure(project: &Project, program: &Path, table: &mut Table) -> Result<()> {
    step("Timing ten times the work");
    let folder = &project.scratch("bench")?;
    // `arguments` is given 1 and then 10, and writes whatever files it names.
    let mut compare = |what: &str, arguments: &dyn Fn(usize) -> Result<String>| -> Result<()> {
        let time = |size| seconds_for(Command::new(program).args(arguments(size)?.split(' ')).current_dir(folder), 3);
        let (small, large) = (time(1)?, time(10)?);
        let note = format!("{small:.2} s and {large:.2} s");
        table.add(&format!("Ten times {what}"), large / small, "", Budget::AtMost(MOST), &note);
        Ok(())
    };
    let side = |least: f64, size: usize| (least * (size as f64).sqrt()).round() as usize;
    let drive = "run free --vehicle sedan --set start.speed=20 --set controls.speed=20 --duration";

    compare("the simulated cars, 10 and 100", &|size| {
        fs::write(folder.join("fleet.toml"), fleet(10 * size)?)?;
        Ok("run fleet.toml --duration 5".into())
    })?;
    compare("the traffic, 30 and 300 vehicles", &|size| {
        Ok(format!("run town --driver careful --duration 30 --set traffic.vehicles={}", 30 * size))
    })?;
    compare("the terrain, 0.5 and 5 million heights", &|size| {
        hills::write(&folder.join("hills.asc"), side(700.0, size))?;
        Ok("run free --duration 1 --world hills.asc".into())
    })?;
    compare("the map, 400 and 4,000 junctions", &|size| {
        fs::write(folder.join("grid.osm"), streets(side(20.0, size))?)?;
        Ok("run free --duration 1 --world grid.osm".into())
    })?;
    compare("the run, 1 and 10 minutes", &|size| Ok(format!("{drive} {}", 60 * size)))?;
    compare("the recording, written", &|size| Ok(format!("{drive} {} --out {size}.mcap", 60 * size)))?;
    compare("the recording, read and converted", &|size| Ok(format!("replay {size}.mcap --out log.csv")))
}

/// Side by side, as a scenario.
fn fleet(count: usize) -> Result<String> {
    let car = |index: usize| format!("vehicle = 'sedan'\nstart = {{ y = {}, speed = 20 }}", 4 * index);
    let mut text = format!("kind = 'scenario'\nworld = 'flat'\n{}\n", car(0));
    for index in 1..count {
        writeln!(text, "[[other]]\nname = 'car-{index}'\n{}", car(index))?;
    }
    Ok(text)
}

/// So many streets each way, 110 m apart, with a house in each block, as OpenStreetMap XML.
fn streets(count: usize) -> Result<String> {
    let (mut nodes, mut ways) = (String::new(), String::new());
    let (mut last_node, mut last_way) = (0, 0);
    let mut node = |north: f64, east: f64| {
        last_node += 1;
        writeln!(nodes, "<node id='{last_node}' lat='{:.7}' lon='{:.7}'/>", 1e-3 * north, 1e-3 * east)
            .map(|()| last_node)
    };
    let mut way = |ids: Vec<usize>, key: &str, value: &str| {
        last_way += 1;
        let ids = String::from_iter(ids.iter().map(|id| format!("<nd ref='{id}'/>")));
        writeln!(ways, "<way id='{last_way}'>{ids}<tag k='{key}' v='{value}'/></way>")
    };
    let places = || (0..count * count).map(|index| ((index / count) as f64, (index % count) as f64));
    let junctions = places().map(|(north, east)| node(north, east)).collect::<Result<Vec<_>, _>>()?;
    for line in 0..count {
        way(junctions[line * count..][..count].to_vec(), "highway", "residential")?;
        way(junctions[line..].iter().step_by(count).copied().collect(), "highway", "residential")?;
    }
    for (north, east) in places() {
        let corners = [(0.3, 0.3), (0.3, 0.7), (0.7, 0.7), (0.7, 0.3)].map(|(y, x)| node(north + y, east + x));
        let corners = corners.into_iter().collect::<Result<Vec<_>, _>>()?;
        way([&corners[..], &corners[..1]].concat(), "building", "yes")?;
    }
    Ok(format!("<osm version='0.6'>\n{nodes}{ways}</osm>"))
}
