//! Height grids for the benchmark to ride on.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::Result;

/// The hills of `python/bench/mujoco_time.py`, in `count` samples a side, as an ESRI ASCII grid.
#[expect(clippy::disallowed_methods, reason = "no digest is compared between machines here")]
pub(super) fn write(path: &Path, count: usize) -> Result<()> {
    /// m.
    const CELL: f64 = 0.256;
    let half = 0.5 * CELL * (count - 1) as f64;
    let mut text = format!("ncols {count}\nnrows {count}\nxllcenter {}\nyllcenter {}\ncellsize {CELL}", -half, -half);
    for (row, column) in (0..count).flat_map(|row| (0..count).map(move |column| (row, column))) {
        let (x, y) = (column as f64 * CELL - half, half - row as f64 * CELL);
        let height = 0.6 * (0.5 + 0.45 * (x / 5.0).sin() * (y / 7.0).cos() + 0.05 * (1.3 * x + 0.9 * y).sin());
        write!(text, "{}{height:.5}", if column == 0 { '\n' } else { ' ' })?;
    }
    Ok(fs::write(path, text)?)
}
