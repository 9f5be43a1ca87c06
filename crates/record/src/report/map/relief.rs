//! The ground under the path: its colors in the light of a north-western sun, and contour lines.

use super::Window;
use crate::report::words::{number, round_step};
use crate::{Ground, Spot, Surface};
use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{DVec2, DVec3};

const PAPER: DVec3 = DVec3::new(253.0, 246.0, 231.0);
const WATER: DVec3 = DVec3::new(104.0, 170.0, 200.0);
/// Samples across the window, at most.
const MOST_COLUMNS: f64 = 360.0;
/// Keeps a contour off ground that is level at a round height, m.
const NUDGE: f64 = 0.013;
const CONTOURS: f64 = 24.0;

/// Samples of the window, row by row from the north-west. A cell is a column and a row.
struct Grid {
    first: DVec2,
    /// m.
    step: f64,
    size: DVec2,
    spots: Vec<Option<Spot>>,
}

impl Grid {
    fn new(ground: &Ground, window: &Window) -> Self {
        let step = (window.size.max_element() * window.scale / MOST_COLUMNS).ceil();
        let first = DVec2::new(window.north_west.x.floor(), window.north_west.y.ceil());
        let size = (window.size * window.scale / step).floor() + 3.0;
        let mut grid = Self { first, step, size, spots: Vec::new() };
        grid.spots = grid.cells().map(|cell| ground.spot(grid.place(cell))).collect();
        grid
    }

    fn cells(&self) -> impl Iterator<Item = DVec2> {
        (0..self.size.y as u32).flat_map(|y| (0..self.size.x as u32).map(move |x| DVec2::new(x.into(), y.into())))
    }

    fn place(&self, cell: DVec2) -> DVec2 {
        self.first + cell * DVec2::new(1.0, -1.0) * self.step
    }

    fn spot(&self, cell: DVec2) -> Option<Spot> {
        let is_inside = cell.cmpge(DVec2::ZERO).all() && cell.cmplt(self.size).all();
        is_inside.then(|| self.spots[(cell.y * self.size.x + cell.x) as usize])?
    }
}

/// The SVG, and the height between its contour lines if it has any, m.
pub fn render(ground: &Ground, surfaces: &[Surface], window: &Window) -> (String, Option<f64>) {
    let grid = Grid::new(ground, window);
    let pixels: Vec<u8> = grid.cells().flat_map(|cell| pixel(&grid, cell, surfaces)).collect();
    let corner = window.place(grid.place(DVec2::splat(-0.5)));
    let size = grid.size * grid.step / window.scale;
    // Samples a meter apart would show as steps along a trail.
    let blur = 0.35 * grid.step / window.scale;
    let mut svg = format!(
        r#"<image style="filter:blur({blur:.1}px)" x="{}" y="{}" width="{:.1}" height="{:.1}" preserveAspectRatio="none" href="data:image/png;base64,{}"/>"#,
        corner.x,
        corner.y,
        size.x,
        size.y,
        BASE64_STANDARD.encode(png(&pixels, grid.size).unwrap_or_default()),
    );
    let heights = || grid.spots.iter().flatten().map(|spot| spot.height);
    let range = heights().fold(f64::MIN, f64::max) - heights().fold(f64::MAX, f64::min);
    let step = (range > 0.5).then(|| number(round_step((range / CONTOURS).max(0.5))));
    svg.extend(step.map(|step| format!(r#"<path class="contour" d="{}"/>"#, contours(&grid, step, window))));
    (svg, step)
}

fn pixel(grid: &Grid, cell: DVec2, surfaces: &[Surface]) -> [u8; 4] {
    let Some(spot) = grid.spot(cell) else { return [0; 4] };
    let height = |offset: DVec2| grid.spot(cell + offset).map_or(spot.height, |spot| spot.height);
    let fall = |axis: DVec2| height(-axis) - height(axis);
    let normal = DVec3::new(fall(DVec2::X), -fall(DVec2::Y), 2.0 * grid.step).normalize();
    let light = 0.62 + 0.5 * normal.dot(DVec3::new(-0.46, 0.46, 0.76)).max(0.0);
    let own = surfaces.get(usize::from(spot.surface)).map_or(PAPER, |surface| surface.color.map(f64::from).into());
    let wet = (spot.water_depth * 3.0).min(1.0);
    let color = (own.lerp(PAPER, 0.5) * light).lerp(WATER * (1.0 - 0.03 * spot.water_depth.min(6.0)), wet);
    [color.x as u8, color.y as u8, color.z as u8, u8::MAX]
}

fn png(pixels: &[u8], size: DVec2) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.x as u32, size.y as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(pixels)?;
    Ok(bytes)
}

/// Marching squares, on dry ground.
fn contours(grid: &Grid, step: f64, window: &Window) -> String {
    let mut path = String::new();
    for cell in grid.cells() {
        let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|offset| {
            let spot = grid.spot(cell + offset).filter(|spot| spot.water_depth == 0.0)?;
            Some((grid.place(cell + offset), (spot.height + NUDGE) / step))
        });
        let [Some(a), Some(b), Some(c), Some(d)] = corners else { continue };
        let level = [a, b, c, d].iter().map(|corner| corner.1).fold(f64::MIN, f64::max).floor();
        // On a cliff, lines beyond these would only blot the map.
        for level in [level, level - 1.0, level - 2.0] {
            let edges =
                [(a, b), (b, c), (c, d), (d, a)].into_iter().filter(|(from, to)| (from.1 < level) != (to.1 < level));
            let crossings: Vec<_> =
                edges.map(|(from, to)| from.0.lerp(to.0, (level - from.1) / (to.1 - from.1))).collect();
            for pair in crossings.chunks_exact(2) {
                path += &format!("M{} {}", window.point(pair[0]), window.point(pair[1]));
            }
        }
    }
    path
}
