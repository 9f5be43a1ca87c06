//! How long a city takes to become a world.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::Result;

use super::{Budget, REPEATS, Table};
use crate::project::{Project, output, step};

const HELSINKI: &str = "../shared/samples/osm/Helsinki.osm.pbf";

pub(super) fn import(project: &Project, program: &Path, table: &mut Table) -> Result<()> {
    let map = project.root.join(HELSINKI);
    if !map.exists() {
        table.lines.push(format!("Skipped importing a map, since there is no {HELSINKI}"));
        return Ok(());
    }
    step("Timing the import of Helsinki");
    let mut times = Vec::new();
    for _ in 0..REPEATS {
        let began = Instant::now();
        output(Command::new(program).args(["run", "free", "--duration", "0.01", "--world"]).arg(&map))?;
        times.push(began.elapsed().as_secs_f64());
    }
    times.sort_by(f64::total_cmp);
    table.add("Helsinki, from file to first step", times[times.len() / 2], "s", Budget::AtMost(2.0), "");
    Ok(())
}
