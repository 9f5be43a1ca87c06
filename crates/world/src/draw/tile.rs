//! Squares of the field at any level of detail, each a pure function of the world and its arguments.

use glam::{DVec2, DVec3, FloatExt};

use super::light::{Canvas, Light};
use super::paint::{FRINGE, Painter, Site};
use crate::cover::Region;
use crate::{Body, TileDetail, TileId, TileMesh, World};

/// The side of a tile of level 0, m.
pub(super) const TILE_SIZE: f64 = 8.0;

impl World {
    /// Arguments out of range are brought into it.
    pub fn tile(&self, id: TileId, detail: TileDetail) -> TileMesh {
        let side = TILE_SIZE * f64::from(1u32 << id.level.min(20));
        let corner = DVec2::new(id.x.into(), id.y.into()) * side;
        let cells = detail.cells.clamp(1, 128) as usize;
        let spacing = side / cells as f64;
        let mut tile = TileMesh { origin: corner.extend(self.field.height(corner)).into(), ..TileMesh::default() };

        // With one more sample all around, normals can follow the mesh at its own scale and still match across tiles.
        let stride = cells + 3;
        let point = |i: usize| corner + spacing * (DVec2::new((i % stride) as f64, (i / stride) as f64) - 1.0);
        let heights: Vec<f64> = (0..stride * stride).map(|i| self.field.height(point(i))).collect();
        for (row, column) in (1..=cells + 1).flat_map(|row| (1..=cells + 1).map(move |column| (row, column))) {
            let i = row * stride + column;
            let (east, north) = (heights[i + 1] - heights[i - 1], heights[i + stride] - heights[i - stride]);
            tile.add_vertex(point(i).extend(heights[i]), DVec3::new(-east, -north, 2.0 * spacing).normalize());
            if row <= cells && column <= cells {
                let twice = 2.0 * self.field.height(point(i) + 0.5 * spacing);
                for diagonal in [heights[i] + heights[i + stride + 1], heights[i + 1] + heights[i + stride]] {
                    tile.error = tile.error.max(0.5 * (diagonal - twice).abs() as f32);
                }
            }
        }

        (tile.colors, tile.grain) = self.paint_square(corner, side, cells + 1, detail.prop_shadows);
        if detail.texels > 0 {
            tile.texels = detail.texels.clamp(2, 256);
            (tile.color_map, tile.grain_map) =
                self.paint_square(corner, side, tile.texels as usize, detail.prop_shadows);
        }
        tile
    }

    /// The field's heights at `count` by `count` points (at most 1024), row by row from the south-western `corner`, m.
    pub fn heights(&self, corner: [f64; 2], spacing: f64, count: u32) -> Vec<f32> {
        let count = count.min(1024);
        let point = |i: u32| DVec2::from(corner) + spacing * DVec2::new((i % count).into(), (i / count).into());
        (0..count * count).map(|i| self.field.height(point(i)) as f32).collect()
    }

    /// Colors and grain for `count` by `count` samples that reach from edge to edge.
    fn paint_square(&self, corner: DVec2, side: f64, count: usize, prop_shadows: bool) -> (Vec<u8>, Vec<u8>) {
        // The Moon's sun moves, so nothing of its light is baked.
        let is_baked = self.body == Body::Earth;
        let light = self.props.light.get_or_init(|| is_baked.then(|| Light::bake(&self.field.base, self.sun(0.0)))?);
        let spacing = side / (count - 1) as f64;
        let painter = Painter::new(self, spacing);

        // Edges stay crisp although this lattice is coarser, since it holds the distances to them.
        let coarse = (count - 1).div_ceil(if count <= 33 { 1 } else { (1.5 / spacing).clamp(2.0, 5.0) as usize });
        let (stride, step) = (coarse + 1, side / coarse as f64);
        let ground = |i: usize| {
            let at = corner + step * DVec2::new((i % stride) as f64, (i / stride) as f64);
            let base = self.field.land(at);
            (at.extend(base.height + self.field.relief.sample(at).height), base.slope.length())
        };
        let ground: Vec<(DVec3, f64)> = (0..stride * stride).map(ground).collect();
        let site = |&(p, slope): &(DVec3, f64)| {
            let (sun, hollow) = light.as_ref().map_or((1.0, 0.0), |light| light.at(p.truncate()));
            painter.site(p, slope, sun, hollow)
        };
        let sites: Vec<Site> = ground.iter().map(site).collect();
        let fringe = FRINGE + spacing;
        let depths =
            |region: &Region| ground.iter().map(|&(p, slope)| region.depth(p, slope, fringe + 1.5 * step)).collect();
        let is_near = |region: &&Region| {
            let reach = side + fringe + 1.5 * region.ragged;
            region.area.as_ref().is_none_or(|area| area.distance_within(corner + 0.5 * side, reach) < reach)
        };
        let regions = self.cover.regions.iter().filter(is_near).map(|region| (region, depths(region)));
        let regions: Vec<(&Region, Vec<f64>)> =
            regions.filter(|(_, depths): &(_, Vec<f64>)| depths.iter().any(|&depth| depth > -fringe)).collect();

        let within = |i: usize| {
            let place = (i * coarse) as f64 / (count - 1) as f64;
            let first = (place as usize).min(coarse - 1);
            (spacing * i as f64, first, place - first as f64)
        };
        let places: Vec<(f64, usize, f64)> = (0..count).map(within).collect();
        let mut canvas = Canvas { corner, spacing, side: count, samples: Vec::with_capacity(count * count) };
        for &(y, row, v) in &places {
            let (south, north) = (row * stride, (row + 1) * stride);
            let line: Vec<Site> = (0..stride).map(|i| sites[south + i].lerp(&sites[north + i], v)).collect();
            for &(x, i, u) in &places {
                let (at, site) = (corner + DVec2::new(x, y), line[i].lerp(&line[i + 1], u));
                let between = |d: &[f64]| {
                    f64::lerp(
                        f64::lerp(d[south + i], d[south + i + 1], u),
                        f64::lerp(d[north + i], d[north + i + 1], u),
                        v,
                    )
                };
                let regions = regions.iter().map(|(region, depths)| (*region, between(depths)));
                canvas
                    .samples
                    .push((at.extend(site.height), painter.paint(at, &site, (self.cover.base, None), regions)));
            }
        }
        if is_baked {
            canvas.shade(self, prop_shadows);
        }
        let (mut colors, mut grain) = (Vec::with_capacity(4 * count * count), Vec::with_capacity(4 * count * count));
        canvas.samples.iter().for_each(|(_, paint)| paint.write(&mut colors, &mut grain));
        (colors, grain)
    }
}
