//! Elevation models: grids of heights, brought to meters with north in the first row.

pub(crate) mod ascii;
mod chunks;
mod geokeys;
pub(crate) mod geotiff;

use skidpad_spec::Result;
use skidpad_world::{HeightGrid, MAX_GRID_CELLS};

use crate::source::Source;
use skidpad_world::geodesy::Site;

const FOOT: f64 = 0.3048;
const SURVEY_FOOT: f64 = 1200.0 / 3937.0;
/// Values that mark a void in files that forget to say so.
const USUAL_VOIDS: [f32; 6] = [-9999.0, -99999.0, -999999.0, -32767.0, -32768.0, 65535.0];
/// No surveyed ground is farther from its datum, m.
const GREATEST_HEIGHT: f64 = 50_000.0;

/// A grid as its file gives it, north row first, with NaN for the declared voids.
pub(crate) struct Raster {
    columns: usize,
    rows: usize,
    /// Cell size east and north, m.
    cell: [f64; 2],
    values: Vec<f32>,
    /// Height in meters = `values` × `gain` + `offset`.
    gain: f64,
    offset: f64,
    pub site: Site,
}

impl Raster {
    /// Brings heights to meters, with every length multiplied by `scale`.
    pub fn into_grid(self, scale: f64, source: &mut Source) -> Result<HeightGrid> {
        let Self { columns, rows, cell, mut values, gain, offset, .. } = self;
        let cell = cell.map(|size| size * scale);
        if !cell.iter().all(|size| (1e-4..=1e5).contains(size)) {
            let [east, north] = cell;
            return Err(source.error(format!(
                "the cells come out {east:e} by {north:e} m; correct the file's cell size and coordinate system"
            )));
        }
        let mut undeclared = None;
        for (index, value) in values.iter_mut().enumerate() {
            if USUAL_VOIDS.contains(value) || (value.is_finite() && value.abs() > 1e30) {
                undeclared = Some(std::mem::replace(value, f32::NAN));
            }
            let height = (f64::from(*value) * gain + offset) * scale;
            if height.abs() > GREATEST_HEIGHT {
                let (row, column) = (index / columns + 1, index % columns + 1);
                return Err(source.error(format!(
                    "the height in row {row}, column {column} is {value}, which no ground reaches; \
                     if that marks a void, declare it as the no-data value"
                )));
            }
            *value = height as f32;
        }
        if let Some(value) = undeclared {
            source.warn(format!("took the height {value:?} to mark a void, though the file does not say so"));
        }
        if values.iter().all(|height| height.is_nan()) {
            return Err(source.error("every cell is a void; export an area that the survey covers"));
        }
        Ok(HeightGrid { columns: columns as _, rows: rows as _, cell, heights: values })
    }
}

/// Refuses a grid by its header, before any memory is spent on it.
fn check_size(columns: u64, rows: u64, source: &Source) -> Result<(usize, usize)> {
    if columns < 2 || rows < 2 {
        return Err(source.error(format!("the grid is {columns} by {rows} cells; ground needs at least 2 by 2")));
    }
    if columns.saturating_mul(rows) > MAX_GRID_CELLS as u64 {
        let side = MAX_GRID_CELLS.isqrt();
        return Err(source.error(format!(
            "the grid is {columns} by {rows} cells, and the limit is {MAX_GRID_CELLS} ({side} by {side}); \
             crop it, as with `gdal_translate -srcwin 0 0 2000 2000 IN OUT.tif`"
        )));
    }
    Ok((columns as usize, rows as usize))
}

/// The body that longitude and latitude refer to.
#[derive(Clone, Copy)]
struct Ellipsoid {
    /// At the equator, m.
    radius: f64,
    flattening: f64,
}

impl Ellipsoid {
    const WGS84: Self = Self { radius: 6_378_137.0, flattening: 1.0 / 298.257_223_563 };

    /// Meters in one degree east and in one degree north, at a latitude in degrees.
    fn meters_per_degree(self, latitude: f64) -> [f64; 2] {
        // Radii of curvature: N = a / w across the meridian and M = a (1 - e²) / w³ along it, w = √(1 - e² sin² φ).
        let (sin, cos) = libm::sincos(latitude.to_radians());
        let e2 = self.flattening * (2.0 - self.flattening);
        let w = (1.0 - e2 * sin * sin).sqrt();
        [self.radius / w * cos, self.radius * (1.0 - e2) / (w * w * w)].map(f64::to_radians)
    }

    /// Meters on the ground in one "meter" of Web Mercator, which stretches by 1 / cos φ = cosh(y / a).
    fn web_mercator_scale(northing: f64) -> f64 {
        1.0 / libm::cosh(northing / Self::WGS84.radius)
    }
}

/// The foot that a coordinate system's name or description speaks of, in meters.
fn foot_in(description: &str) -> Option<f64> {
    let description = description.to_ascii_lowercase();
    let mentions = |words: &[&str]| words.iter().any(|word| description.contains(word));
    if mentions(&["ftus", "foot_us", "us survey f", "us_survey_f", "ft_us"]) {
        Some(SURVEY_FOOT)
    } else {
        mentions(&["foot", "feet", "(ft)"]).then_some(FOOT)
    }
}
