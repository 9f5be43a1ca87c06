//! A user's mesh in compact pieces, flat-shaded as it is hit, and split finely where a trail or region must show on it.

use std::collections::VecDeque;

use glam::{DVec3, Vec3Swizzles};

use super::paint::{FRINGE, Painter};
use crate::cover::{Cover, Region};
use crate::ground::mesh::steepness;
use crate::{TileMesh, World};

/// Of the mesh's own triangles in one piece.
pub(super) const TRIANGLES: usize = 32_768;
/// Splitting stops at this many triangles in one piece,
const MOST_SPLIT: usize = 3 * TRIANGLES;
/// or at edges this short, m.
const FINEST: f64 = 0.7;

impl World {
    /// One of `Scenery::mesh_chunks` pieces; any other index gives an empty one.
    pub fn mesh_chunk(&self, index: u32) -> TileMesh {
        let mut chunk = TileMesh::default();
        let Some(items) = self.mesh.tree.items.chunks(TRIANGLES).nth(index as usize) else { return chunk };
        chunk.origin = self.mesh.corners(items[0])[0].into();
        let painter = Painter::new(self, 0.5 * FINEST);
        // First in, first out, so that the limit leaves all of the piece equally fine.
        let mut queue: VecDeque<_> = items.iter().map(|&item| (item, self.mesh.corners(item))).collect();
        while let Some((item, mut corners)) = queue.pop_front() {
            let slope = steepness(corners);
            if chunk.indices.len() / 3 + queue.len() < MOST_SPLIT && self.is_crossed(corners, slope) {
                let length = |i: usize| corners[i].distance_squared(corners[(i + 1) % 3]);
                let longest = (0..3).max_by(|&a, &b| length(a).total_cmp(&length(b))).unwrap_or(0);
                corners.rotate_left(longest);
                let [a, b, c] = corners;
                queue.extend([(item, [a, a.midpoint(b), c]), (item, [a.midpoint(b), b, c])]);
                continue;
            }
            let triangle = self.mesh.triangles[item as usize];
            let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or(DVec3::Z);
            for p in corners {
                chunk.indices.push(chunk.indices.len() as u32);
                chunk.add_vertex(p, normal);
                let regions = self.cover.regions.iter().map(|region| (region, region.depth(p, slope, FRINGE)));
                let site = painter.site(p, slope, 1.0, 0.0);
                let paint = painter.paint(p.xy(), &site, (triangle.surface, triangle.color), regions);
                paint.write(&mut chunk.colors, &mut chunk.grain);
            }
        }
        chunk
    }

    /// Whether the triangle is coarse and the edge of a trail or a region may cross it.
    fn is_crossed(&self, corners: [DVec3; 3], slope: f64) -> bool {
        let center = corners.iter().sum::<DVec3>() / 3.0;
        let radius = corners.iter().map(|corner| corner.distance(center)).fold(0.0, f64::max);
        let has_edge = |region: &&Region| region.area.is_some() || region.heights != Region::ANY;
        let trails = &self.cover.trails;
        let by_region = || {
            self.cover.regions.iter().filter(has_edge).any(|region| region.depth(center, slope, radius).abs() < radius)
        };
        let by_trail = || match radius < Cover::VERGE {
            true => self.cover.beside(center.xy()).any(|b| (b.distance - 0.5 * trails[b.trail].width).abs() < radius),
            false => trails.iter().any(|trail| {
                trail.points.iter().step_by(4).any(|p| p.xy().distance(center.xy()) < radius + 0.5 * trail.width + 2.0)
            }),
        };
        radius > 0.6 * FINEST && (by_region() || by_trail())
    }
}
