//! Ground made of a user's triangles.

use glam::DVec3;

use crate::bvh::Bvh;
use crate::{Shape, SurfaceId};

#[derive(Clone, Debug, Default)]
pub(crate) struct Mesh {
    pub positions: Vec<DVec3>,
    pub triangles: Vec<Triangle>,
    pub tree: Bvh,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Triangle {
    pub corners: [u32; 3],
    pub surface: SurfaceId,
    /// Its material's own color, which is drawn in place of the surface's.
    pub color: Option<[u8; 3]>,
}

impl Mesh {
    pub fn corners(&self, index: u32) -> [DVec3; 3] {
        self.triangles[index as usize].corners.map(|corner| self.positions[corner as usize])
    }

    pub fn shape(&self, index: u32) -> Shape {
        Shape::Triangle(self.corners(index))
    }

    pub fn nearest(&self, p: DVec3, within: f64) -> Option<u32> {
        let mut nearest = None;
        self.tree.near(p, within, |index, radius| {
            let distance = self.shape(index).touch(p).distance;
            if distance < radius {
                nearest = Some(index);
            }
            distance.min(radius)
        });
        nearest
    }
}

/// The rise over run of a triangle.
pub(crate) fn steepness([a, b, c]: [DVec3; 3]) -> f64 {
    let normal = (b - a).cross(c - a);
    (normal.truncate().length() / normal.z.abs()).min(1e3)
}
