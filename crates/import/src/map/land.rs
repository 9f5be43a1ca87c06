//! Lays an elevation file under a map.

use glam::DVec2;
use skidpad_world::HeightGrid;

use crate::source::Checked;
use skidpad_world::geodesy::{Site, System, TransverseMercator, wrapped};

/// Of land around the map, m.
const MARGIN: f64 = 600.0;
const MOST_SIDE: f64 = 2048.0;
/// Between columns that are projected exactly.
const STRIDE: usize = 32;

/// An elevation file's content.
#[derive(Clone, Copy, Debug)]
pub struct Elevation<'a> {
    pub grid: &'a HeightGrid,
    pub site: Site,
}

/// The heights around `origin`, to `reach` meters east and north of it, on a grid in the map's own axes.
pub(super) fn resample(
    Elevation { grid, site }: Elevation,
    origin: DVec2,
    reach: DVec2,
    warnings: &mut Vec<String>,
) -> Checked<HeightGrid> {
    let projection = TransverseMercator::about(origin);
    let half = 0.5 * DVec2::new(grid.columns as f64, grid.rows as f64);
    // In cells east and north of the grid's center.
    let within = |system: System, at: DVec2| {
        let apart = system.project(projection.unproject(at)) - site.center;
        if system == System::Degrees { apart.with_x(wrapped(apart.x)) / site.step } else { apart / site.step }
    };
    let gap = |system| {
        ((within(system, DVec2::ZERO).abs() - half) * DVec2::from(grid.cell) - reach).max(DVec2::ZERO).length()
    };
    let zone = ((wrapped(origin.x) + 186.0) / 6.0) as u16;
    let utm = System::Transverse(TransverseMercator::utm(zone, origin.y < 0.0));
    let system = site.system.or((gap(utm) == 0.0).then_some(utm));
    match (site.system, system) {
        (Some(system), _) if gap(system).is_nan() || gap(system) > 0.0 => {
            return Err(format!(
                "the elevation file does not cover this map, which lies at latitude {:.4}, longitude {:.4}, some {:.0} km \
                 from it; get the elevation of that place",
                origin.y,
                origin.x,
                (gap(system) / 1000.0).ceil().min(20_000.0),
            ));
        }
        (Some(_), _) => {}
        (None, Some(_)) => {
            warnings.push(format!("took the elevation file to be in UTM zone {zone}, where it fits the map"))
        }
        (None, None) => warnings.push(
            "the elevation file has no coordinate system that Skidpad knows, so its middle was put under the map's; \
             to place it, convert it with `gdalwarp -t_srs EPSG:4326`"
                .into(),
        ),
    }
    let place = |at: DVec2| system.map_or(at / DVec2::from(grid.cell), |system| within(system, at));
    let corners = [DVec2::ONE, DVec2::NEG_ONE, DVec2::new(1.0, -1.0), DVec2::new(-1.0, 1.0)];
    if corners.iter().any(|corner| place(*corner * reach).abs().cmpgt(half + 1.0).any()) {
        warnings.push("the map reaches beyond the elevation file, whose edge is carried on there".into());
    }

    let size = 2.0 * (reach + MARGIN);
    let cell = grid.cell[0].min(grid.cell[1]).min(30.0).max(size.max_element() / MOST_SIDE);
    let [columns, rows] = (size / cell).to_array().map(|it| it.ceil() as usize + 1);
    let mut heights = Vec::with_capacity(columns * rows);
    for row in 0..rows {
        let exact = |column: usize| {
            place(cell * DVec2::new(column as f64 - 0.5 * (columns - 1) as f64, 0.5 * (rows - 1) as f64 - row as f64))
        };
        for first in (0..columns).step_by(STRIDE) {
            let (from, to) = (exact(first), exact(first + STRIDE));
            let shares = (0..STRIDE.min(columns - first)).map(|index| index as f64 / STRIDE as f64);
            heights.extend(shares.map(|share| sample(grid, from.lerp(to, share)) as f32));
        }
    }
    let mut land = HeightGrid { columns, rows, cell: [cell; 2], heights };
    // Streets need land before the world has any.
    if !land.fill_voids() {
        return Err("the elevation file has only voids under this map; get one that covers it".into());
    }
    Ok(land)
}

/// At a point in the map's axes, m.
pub(super) fn height_at(land: &HeightGrid, at: DVec2) -> f64 {
    sample(land, at / DVec2::from(land.cell))
}

/// Between the four cells around a point, which is given in cells east and north of the center. Voids do not count.
fn sample(grid: &HeightGrid, at: DVec2) -> f64 {
    let last = DVec2::new(grid.columns as f64, grid.rows as f64) - 1.0;
    let place = (0.5 * last + at * DVec2::new(1.0, -1.0)).max(DVec2::ZERO).min(last);
    let corner = place.floor().min(last - 1.0);
    let (share, first) = (place - corner, corner.y as usize * grid.columns + corner.x as usize);
    let (mut sum, mut weights) = (0.0, 0.0);
    for (row, north) in [(0, 1.0 - share.y), (grid.columns, share.y)] {
        for (column, east) in [(0, 1.0 - share.x), (1, share.x)] {
            let height = f64::from(grid.heights[first + row + column]);
            if !height.is_nan() {
                (sum, weights) = (sum + north * east * height, weights + north * east);
            }
        }
    }
    sum / weights
}
