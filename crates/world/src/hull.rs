//! The few convex, faceted shapes that all rocks are turned and scaled from.

use skidpad_spec::Random;
use std::sync::LazyLock;

use glam::DVec3;

use crate::Touch;
use crate::noise;
use crate::shape::{away_from, nearest_on_triangle};

#[derive(Debug)]
pub struct Hull {
    pub(crate) vertices: Vec<DVec3>,
    pub(crate) faces: Vec<Face>,
    pub(crate) radius: f64,
}

#[derive(Debug)]
pub(crate) struct Face {
    pub corners: [u8; 3],
    normal: DVec3,
    offset: f64,
}

pub(crate) static ROCKS: LazyLock<[Hull; 6]> = LazyLock::new(|| {
    let proportions = [[0.85, 0.7], [0.7, 0.6], [0.9, 0.55], [0.75, 0.8], [0.65, 0.7], [0.95, 0.65]];
    let mut random = noise::named(1, "rock shapes");
    proportions.map(|[width, height]| Hull::boulder(DVec3::new(1.0, width, height), &mut random))
});

impl Hull {
    /// Points scattered evenly over an ellipsoid, all of which therefore lie on their own hull.
    fn boulder(half: DVec3, random: &mut Random) -> Self {
        const COUNT: u8 = 16;
        const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
        let vertices: Vec<DVec3> = (0..COUNT)
            .map(|i| {
                let z = 0.94 - 1.88 * (f64::from(i) + random.between(0.2, 0.8)) / f64::from(COUNT);
                let (sin, cos) = libm::sincos(GOLDEN_ANGLE * f64::from(i) + random.between(-0.3, 0.3));
                let ring = (1.0 - z * z).sqrt();
                DVec3::new(ring * cos, ring * sin, z) * half
            })
            .collect();
        let mut faces = Vec::new();
        for i in 0..COUNT {
            for j in i + 1..COUNT {
                for k in (i + 1..COUNT).filter(|&k| k != j) {
                    let [a, b, c] = [i, j, k].map(|index| vertices[usize::from(index)]);
                    let normal = (b - a).cross(c - a).normalize();
                    if vertices.iter().all(|&vertex| normal.dot(vertex - a) < 1e-12) {
                        faces.push(Face { corners: [i, j, k], normal, offset: normal.dot(a) });
                    }
                }
            }
        }
        Self { vertices, faces, radius: half.max_element() }
    }

    pub(crate) fn touch(&self, p: DVec3) -> Touch {
        let above = |face: &Face| face.normal.dot(p) - face.offset;
        let nearest = |face: &Face| {
            let [a, b, c] = face.corners.map(|index| self.vertices[usize::from(index)]);
            nearest_on_triangle(a, b, c, p)
        };
        let (mut front, mut height) = (&self.faces[0], f64::NEG_INFINITY);
        for face in &self.faces {
            if above(face) > height {
                (front, height) = (face, above(face));
            }
        }
        let on_plane = Touch { distance: height, normal: front.normal };
        if height <= 0.0 {
            return on_plane;
        }
        let (mut best, on_face) = nearest(front);
        if on_face {
            return on_plane;
        }
        // The nearest point is on an edge of a face that looks toward `p`.
        for face in self.faces.iter().filter(|&face| above(face) > 0.0 && !std::ptr::eq(face, front)) {
            let point = nearest(face).0;
            if point.distance_squared(p) < best.distance_squared(p) {
                best = point;
            }
        }
        away_from(best, p, 0.0, front.normal)
    }
}
