//! Puts shapes together into a rigid model.

use std::f64::consts::TAU;

use earcut::Earcut;
use glam::{DQuat, DVec2, DVec3};
use skidpad_rays::{Mesh, Solid};

use super::{Class, Coat, Pattern};

/// Each stamp splits faces, so a look with very many panels loses the last of them.
const MOST_STAMPED: usize = 50_000;

#[derive(Debug, Default)]
pub struct Model {
    /// The mesh is relative to this point, which is its middle.
    pub center: DVec3,
    /// Its tags are indices into `coats`.
    pub mesh: Mesh,
    pub coats: Vec<Coat>,
    /// The middle of each lamp, relative to `center`, and its coat.
    pub lamps: Vec<(DVec3, u32)>,
}

/// The points `p` with `normal · p <= offset`.
pub type HalfSpace = (DVec3, f64);

#[derive(Default)]
pub struct Builder {
    coats: Vec<Coat>,
    /// Convex, each with its coat.
    pub faces: Vec<(Vec<DVec3>, u32)>,
    pub capsules: Vec<([DVec3; 2], f64, u32)>,
}

/// Indices into all of the corners, of an outline and then of its holes; three to a triangle.
pub fn triangulate(rings: &[Vec<DVec2>]) -> Vec<u32> {
    let (mut holes, mut count, mut indices) = (Vec::new(), 0, Vec::new());
    for ring in rings {
        holes.extend((count > 0).then_some(count));
        count += ring.len() as u32;
    }
    Earcut::new().earcut(rings.iter().flatten().map(DVec2::to_array), &holes, &mut indices);
    indices
}

/// A regular polygon about `center`, whose first corner is at `center + u`.
pub fn ring(center: DVec3, [u, v]: [DVec3; 2], sides: u32) -> Vec<DVec3> {
    let corner = |index: u32| {
        let (sin, cos) = libm::sincos(TAU * f64::from(index) / f64::from(sides));
        center + u * cos + v * sin
    };
    (0..sides).map(corner).collect()
}

/// Each corner of a closed outline with the next one.
pub fn sides<T: Copy>(corners: &[T]) -> impl Iterator<Item = [T; 2]> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// The half-spaces of a convex outline that is drawn out along `axis`.
pub fn prism(outline: &[DVec3], axis: DVec3) -> Vec<HalfSpace> {
    let middle = outline.iter().sum::<DVec3>() / outline.len() as f64;
    let side = |[from, to]: [DVec3; 2]| {
        let normal = (to - from).cross(axis).try_normalize()?;
        let normal = if normal.dot(middle - from) > 0.0 { -normal } else { normal };
        Some((normal, normal.dot(from)))
    };
    sides(outline).filter_map(side).collect()
}

impl Builder {
    pub fn coat(&mut self, coat: Coat) -> u32 {
        self.coats.push(coat);
        self.coats.len() as u32 - 1
    }

    pub fn face(&mut self, corners: &[DVec3], coat: u32) {
        self.faces.push((corners.to_vec(), coat));
    }

    pub fn capsule(&mut self, ends: [DVec3; 2], radius: f64, coat: u32) {
        self.capsules.push((ends, radius, coat));
    }

    /// A roughly flat outline of any shape, and its holes.
    pub fn fill(&mut self, rings: &[Vec<DVec3>], coat: u32) {
        let Some(&first) = rings.first().and_then(|ring| ring.first()) else { return };
        let normal: DVec3 = sides(&rings[0]).map(|[a, b]| (a - first).cross(b - first)).sum();
        let Some((u, v)) = normal.try_normalize().map(|normal| normal.any_orthonormal_pair()) else { return };
        let flat = |ring: &Vec<DVec3>| ring.iter().map(|&p| DVec2::new(u.dot(p - first), v.dot(p - first))).collect();
        let corners = rings.concat();
        for triangle in triangulate(&Vec::from_iter(rings.iter().map(flat))).chunks_exact(3) {
            self.face(&[0, 1, 2].map(|index| corners[triangle[index] as usize]), coat);
        }
    }

    /// A skin over rings with as many corners each, open at both ends.
    pub fn sleeve(&mut self, rings: &[Vec<DVec3>], coat: u32) {
        for pair in rings.windows(2) {
            for ([a, b], [d, c]) in sides(&pair[0]).zip(sides(&pair[1])) {
                self.face(&[a, b, c], coat);
                self.face(&[a, c, d], coat);
            }
        }
    }

    /// The same, closed.
    pub fn loft(&mut self, rings: &[Vec<DVec3>], coat: u32) {
        self.sleeve(rings, coat);
        for end in [rings.first(), rings.last()].into_iter().flatten() {
            self.fill(std::slice::from_ref(end), coat);
        }
    }

    /// Its top's length and width are the shares `taper` of its bottom's.
    pub fn frustum(&mut self, center: DVec3, rotation: DQuat, half: DVec3, taper: [f64; 2], coat: u32) {
        let level = |half: DVec3| {
            let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
            corners.map(|(x, y)| center + rotation * (half * DVec3::new(x, y, 1.0))).to_vec()
        };
        let rings = [level(half.with_z(-half.z)), level(half * DVec3::new(taper[0], taper[1], 1.0))];
        self.sleeve(&rings, coat);
        rings.iter().for_each(|ring| self.face(ring, coat));
    }

    pub fn cuboid(&mut self, center: DVec3, rotation: DQuat, half: DVec3, coat: u32) {
        self.frustum(center, rotation, half, [1.0; 2], coat);
    }

    /// A closed body that is round about a unit `axis`. Each station is a distance along that and a radius.
    pub fn lathe(&mut self, origin: DVec3, axis: DVec3, stations: &[[f64; 2]], sides: u32, coat: u32) {
        let (u, v) = axis.any_orthonormal_pair();
        let circle = |&[along, radius]: &[f64; 2]| ring(origin + axis * along, [u * radius, v * radius], sides);
        let rings = Vec::from_iter(stations.iter().map(circle));
        self.sleeve(&rings, coat);
        for end in [rings.first(), rings.last()].into_iter().flatten() {
            self.face(end, coat);
        }
    }

    /// An ellipsoid of so many `levels` of `sides` corners. `swell` scales the distance of each.
    pub fn ball(
        &mut self,
        center: DVec3,
        half: DVec3,
        [levels, sides]: [u32; 2],
        swell: &mut dyn FnMut() -> f64,
        coat: u32,
    ) {
        let level = |index: u32| {
            let (sin, cos) = libm::sincos(0.5 * TAU * f64::from(index) / f64::from(levels + 1));
            let (turn, is_pole) =
                (DQuat::from_rotation_z(-0.5 * TAU * f64::from(index) / f64::from(sides)), sin < 1e-9);
            let corners = ring(DVec3::Z * cos, [turn * DVec3::X * sin, turn * DVec3::Y * sin], sides);
            corners.into_iter().map(|corner| center + corner * half * if is_pole { 1.0 } else { swell() }).collect()
        };
        self.sleeve(&Vec::from_iter((0..=levels + 1).map(level)), coat);
    }

    /// Gives a new coat, or none to cut it away, to what lies in a convex region of the faces from the `first` on.
    pub fn stamp(&mut self, first: usize, region: &[HalfSpace], coat: Option<u32>) {
        if self.faces.len() > MOST_STAMPED {
            return;
        }
        for (corners, old) in self.faces.split_off(first) {
            let (mut inside, mut pieces) = (corners.clone(), Vec::new());
            for &(normal, offset) in region {
                pieces.push(clipped(&inside, (-normal, -offset)));
                inside = clipped(&inside, (normal, offset));
                if inside.len() < 3 {
                    break;
                }
            }
            if inside.len() < 3 {
                self.faces.push((corners, old));
            } else {
                self.faces.extend(pieces.into_iter().filter(|piece| piece.len() > 2).map(|piece| (piece, old)));
                self.faces.extend(coat.map(|coat| (inside, coat)));
            }
        }
    }

    /// Moves out the faces whose coat `counts`.
    pub fn part_off(&mut self, counts: impl Fn(u32) -> bool) -> Self {
        let (faces, rest) = self.faces.drain(..).partition(|face| counts(face.1));
        self.faces = rest;
        Self { coats: self.coats.clone(), faces, capsules: Vec::new() }
    }

    pub fn finish(self) -> Model {
        let points = self.faces.iter().flat_map(|face| &face.0).chain(self.capsules.iter().flat_map(|it| &it.0));
        let (min, max) = points.fold((DVec3::MAX, DVec3::MIN), |(min, max), &p| (min.min(p), max.max(p)));
        let center = min.midpoint(max);
        let (local, mut solids) = (|point: DVec3| (point - center).as_vec3(), Vec::new());
        // For each coat and side: the sum of its triangles' middles by area, and that area.
        let mut lit = vec![[(DVec3::ZERO, 0.0); 2]; self.coats.len()];
        for (corners, coat) in &self.faces {
            for pair in corners[1..].windows(2) {
                let [a, b, c] = [corners[0], pair[0], pair[1]];
                let (area, middle) = ((b - a).cross(c - a).length(), (a + b + c) / 3.0);
                if area > 1e-9 {
                    solids.push((Solid::triangle([local(a), local(b), local(c)]), *coat));
                    let is_left = self.coats[*coat as usize].class == Class::Vehicle && middle.y > 0.0;
                    let sum = &mut lit[*coat as usize][usize::from(is_left)];
                    *sum = (sum.0 + (middle - center) * area, sum.1 + area);
                }
            }
        }
        for &([from, to], radius, coat) in &self.capsules {
            solids.push((Solid::Capsule { from: local(from), to: local(to), radius: radius as f32 }, coat));
        }
        let mut lamps = Vec::new();
        for ((index, coat), sums) in (0..).zip(&self.coats).zip(lit) {
            if matches!(coat.pattern, Pattern::Lamp(_)) {
                lamps.extend(sums.iter().filter(|sum| sum.1 > 0.0).map(|&(sum, area)| (sum / area, index)));
            }
        }
        Model { center, mesh: Mesh::new(solids), coats: self.coats, lamps }
    }
}

fn clipped(corners: &[DVec3], (normal, offset): HalfSpace) -> Vec<DVec3> {
    let mut kept = Vec::new();
    for [from, to] in sides(corners) {
        let (here, next) = (normal.dot(from) - offset, normal.dot(to) - offset);
        kept.extend((here <= 0.0).then_some(from));
        kept.extend((here * next < 0.0).then(|| from.lerp(to, here / (here - next))));
    }
    kept
}
