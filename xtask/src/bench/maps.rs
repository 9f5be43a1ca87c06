//! How long a city takes to become a world.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::{Budget, REPEATS, Table, seconds_for};
use crate::project::{Project, step};

const HELSINKI: &str = "../shared/samples/osm/Helsinki.osm.pbf";

pub(super) fn import(project: &Project, program: &Path, table: &mut Table) -> Result<()> {
    let map = project.root.join(HELSINKI);
    if !map.exists() {
        table.lines.push(format!("Skipped importing a map, since there is no {HELSINKI}"));
        return Ok(());
    }
    step("Timing the import of Helsinki");
    let time =
        seconds_for(Command::new(program).args(["run", "free", "--duration", "0.01", "--world"]).arg(map), REPEATS)?;
    table.add("Helsinki, from file to first step", time, "s", Budget::AtMost(2.0), "");
    Ok(())
}
