//! Squares of the field at any level of detail, each a pure function of the world and its arguments.

use glam::{DVec2, DVec3};

use super::light::{Canvas, Light};
use super::paint::{Painter, Spot};
use crate::{TileDetail, TileId, TileMesh, World};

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

    /// Colors and grain for `count` by `count` samples that reach from edge to edge.
    fn paint_square(&self, corner: DVec2, side: f64, count: usize, prop_shadows: bool) -> (Vec<u8>, Vec<u8>) {
        let light = self.props.light.get_or_init(|| Light::bake(&self.field.base, self.props.sun));
        let spacing = side / (count - 1) as f64;
        let painter = Painter::new(self, spacing);
        let sample = |i: usize| {
            let at = corner + spacing * DVec2::new((i % count) as f64, (i / count) as f64);
            let base = self.field.base.sample(at);
            let p = at.extend(base.height + self.field.relief.sample(at).height);
            let (sun, hollow) = light.as_ref().map_or((1.0, 0.0), |light| light.at(at));
            let mut paint =
                painter.paint(Spot { p, slope: base.slope.length(), hollow, under: (self.cover.base, None) });
            paint.sun = sun;
            (p, paint)
        };
        let mut canvas = Canvas { corner, spacing, side: count, samples: (0..count * count).map(sample).collect() };
        canvas.shade(self, prop_shadows);
        let (mut colors, mut grain) = (Vec::with_capacity(4 * count * count), Vec::with_capacity(4 * count * count));
        canvas.samples.iter().for_each(|(_, paint)| paint.write(&mut colors, &mut grain));
        (colors, grain)
    }
}
