//! Land for a map that comes with none: a membrane through its roads, which swells into hills away from them.

use glam::{DVec2, Vec3Swizzles};
use skidpad_spec::Result;

use super::{MARGIN, Site, median};
use crate::build::Builder;
use crate::build::survey::fill_voids;
use crate::ground::beds::{Bed, Span};
use crate::ground::grid::Grid;
use crate::noise::{Noise, smooth};
use crate::{Body, HEADROOM, SurfaceId};

/// Hills begin this far from anything mapped, and have their full height this far from it, m.
const HILLS: [f64; 2] = [25.0, 320.0];
const HILL_HEIGHT: f64 = 16.0;

impl Builder<'_> {
    pub(super) fn invent_land(&mut self, site: &Site) -> Result<()> {
        let [min, max] = site.extent;
        let (center, half) = (min.midpoint(max).round(), (0.5 * (max - min) + MARGIN).ceil());
        let cell = (half.max_element() / 150.0).max(10.0);
        let mut near = Grid::from_fn(half + 4.0 * cell, cell, |_| f64::NAN);
        let (columns, rows) = (near.columns, near.rows);

        // Bridges say nothing of the land. Of roads that share a cell, the lowest does.
        let grounded = || site.beds.all.iter().filter(|bed| bed.span != Span::Bridge);
        let any = median(site.beds.all.iter().map(|bed| bed.plane.point.z).collect());
        let lowest = |bed: &Bed| bed.corners.iter().fold(f64::MAX, |low, it| low.min(it.z));
        let usual = if grounded().count() == 0 { any - 6.0 } else { median(grounded().map(lowest).collect()) };
        let level = grounded().filter(|bed| (lowest(bed) - usual).abs() < 0.3).count();
        // A level map's ramps and underpasses are earthworks.
        if 4 * level < 3 * grounded().count() {
            for bed in grounded() {
                let cover = if bed.span == Span::Tunnel { HEADROOM + 6.0 } else { 0.0 };
                let index = near.index(bed.plane.point.xy() - center);
                near.heights[index] = near.heights[index].min((lowest(bed) + cover) as f32);
            }
            let pinned = Vec::from_iter(near.heights.iter().copied().enumerate().filter(|it| !it.1.is_nan()));
            fill_voids(&mut near.heights, columns, rows);
            blur(&mut near.heights, columns);
            // A membrane sags around a lone pin, so what the blur took away is put back, as smoothly.
            let mut missing = vec![f32::NAN; columns * rows];
            pinned.iter().for_each(|&(index, height)| missing[index] = height - near.heights[index]);
            fill_voids(&mut missing, columns, rows);
            blur(&mut missing, columns);
            near.heights.iter_mut().zip(missing).for_each(|(height, missing)| *height += missing);
        } else {
            near.heights.fill(usual as f32);
            for bed in grounded().filter(|bed| bed.span == Span::Tunnel && site.map.buildings.is_empty()) {
                let index = near.index(bed.plane.point.xy() - center);
                for step in [0, 1, columns] {
                    for index in [index - step, index + step] {
                        near.heights[index] = near.heights[index].max((lowest(bed) + HEADROOM + 3.0) as f32);
                    }
                }
            }
        }

        let mut distances = vec![f32::MAX; columns * rows];
        site.beds.all.iter().for_each(|bed| distances[near.index(bed.plane.point.xy() - center)] = 0.0);
        // Whatever a map or a world file puts on the land was meant for level land.
        let buildings = site.map.buildings.iter().map(|it| &it.outline);
        for outline in buildings.chain(site.map.plots.iter().map(|it| &it.outline)) {
            let [low, high] = [DVec2::min, DVec2::max].map(|outer| outline.iter().copied().fold(outline[0], outer));
            let [first, last] = [low, high].map(|corner| near.index(corner - center));
            for row in first / columns..=last / columns {
                distances[row * columns..][first % columns..=last % columns].fill(0.0);
            }
        }
        spread(&mut distances, columns, cell as f32);
        let noise = Noise::new(&mut self.random("invented hills"));
        let is_level = !(self.spec.water.is_empty() && self.spec.pad.is_empty() && self.spec.trail.is_empty());
        for (index, &distance) in distances.iter().enumerate().filter(|_| !is_level) {
            let share = smooth((f64::from(distance) - cell - HILLS[0]) / (HILLS[1] - HILLS[0]));
            let p = near.point(index % columns, index / columns);
            near.heights[index] += (share * HILL_HEIGHT * (0.45 + noise.rolling(p / 420.0, 3))) as f32;
        }

        if self.spec.surface.is_none() && self.spec.body == Body::Earth {
            self.world.cover.base = SurfaceId::GRASS;
        }
        // A town's real skyline is unknown, so it gets no more than low hills.
        let skyline = if site.map.origin.is_some() && !site.map.buildings.is_empty() { 45.0 } else { 170.0 };
        self.world.field.base = self.surround(near, center, Some(skyline))?;
        Ok(())
    }
}

/// Evens out the steps that whole cells leave.
fn blur(heights: &mut [f32], columns: usize) {
    for step in [1, columns, 1, columns] {
        let old = heights.to_vec();
        for index in columns..old.len() - columns {
            if (1..columns - 1).contains(&(index % columns)) {
                heights[index] = 0.5 * old[index] + 0.25 * (old[index - step] + old[index + step]);
            }
        }
    }
}

/// Turns zeros on a grid into the distances to them, by a sweep each way.
fn spread(distances: &mut [f32], columns: usize, cell: f32) {
    for _ in 0..2 {
        for index in 0..distances.len() {
            let column = index % columns;
            let (west, east) = (column > 0, column + 1 < columns);
            for (is_there, back, steps) in
                [(west, 1, 1.0), (true, columns, 1.0), (west, columns + 1, 1.4), (east, columns - 1, 1.4)]
            {
                if is_there && index >= back {
                    distances[index] = distances[index].min(distances[index - back] + steps * cell);
                }
            }
        }
        distances.reverse();
    }
}
