//! Triangles and capsules, each with a tag of its maker's choosing.

use glam::{DVec3, Vec3};
use wide::f32x8;

use crate::packet::{Vectors, cross, dot, minus, splat};
use crate::{Bounds, Hits, Packet, Tree};

/// Triangles overlap by up to this, so that no ray slips between two, m.
const OVERLAP: f32 = 2e-4;

#[derive(Clone, Copy, Debug)]
pub enum Solid {
    /// Two-sided: a corner, and the edges from it to the others.
    Triangle { corner: Vec3, edges: [Vec3; 2], margin: f32 },
    /// Seen only from outside. With both ends alike it is a sphere.
    Capsule { from: Vec3, to: Vec3, radius: f32 },
}

impl Solid {
    pub fn triangle([a, b, c]: [Vec3; 3]) -> Self {
        let edges = [b - a, c - a];
        let longest = edges[0].length_squared().max(edges[1].length_squared()).sqrt();
        Self::Triangle { corner: a, edges, margin: OVERLAP / longest.max(0.01) }
    }

    fn bounds(&self) -> Bounds {
        match *self {
            Self::Triangle { corner, edges: [u, v], .. } => {
                Bounds { min: corner + u.min(v).min(Vec3::ZERO), max: corner + u.max(v).max(Vec3::ZERO) }
            }
            Self::Capsule { from, to, radius } => Bounds { min: from.min(to) - radius, max: from.max(to) + radius },
        }
    }

    /// The distance in double precision and the unit normal toward the ray, for one that hit it at about `distance`.
    #[inline]
    pub fn refine(&self, origin: DVec3, direction: DVec3, distance: f64) -> (f64, DVec3) {
        let (on_surface, normal) = match *self {
            Self::Triangle { corner, edges: [u, v], .. } => {
                (corner.as_dvec3(), u.as_dvec3().cross(v.as_dvec3()).normalize_or(DVec3::Z))
            }
            Self::Capsule { from, to, radius } => {
                let (from, along, point) = (from.as_dvec3(), (to - from).as_dvec3(), origin + direction * distance);
                let share = (point - from).dot(along) / along.length_squared().max(1e-30);
                let core = from + along * share.clamp(0.0, 1.0);
                let normal = (point - core).normalize_or(DVec3::Z);
                (core + normal * f64::from(radius), normal)
            }
        };
        let facing = normal.dot(direction);
        let exact = normal.dot(on_surface - origin) / facing;
        // A ray that only grazes it gains nothing.
        (if facing.abs() > 1e-3 { exact } else { distance }, if facing > 0.0 { -normal } else { normal })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Mesh {
    solids: Vec<(Solid, u32)>,
    tree: Tree,
}

impl Mesh {
    pub fn new(mut solids: Vec<(Solid, u32)>) -> Self {
        let tree = Tree::new(&mut solids, 4, |(solid, _)| solid.bounds());
        Self { solids, tree }
    }

    /// None if it is empty.
    pub fn bounds(&self) -> Option<Bounds> {
        self.tree.bounds()
    }

    /// The solid that a hit names, and its tag.
    #[inline]
    pub fn item(&self, item: u32) -> &(Solid, u32) {
        &self.solids[item as usize]
    }

    pub fn cast(&self, packet: &Packet, hits: &mut Hits, owner: u32) {
        self.tree.walk(packet, hits, |item, hits| {
            let (is_hit, distance) = match self.solids[item].0 {
                Solid::Triangle { corner, edges, margin } => triangle(packet, corner, edges, margin),
                Solid::Capsule { from, to, radius } => capsule(packet, from, to, radius),
            };
            if is_hit.any() {
                hits.offer(packet, is_hit, distance, owner, item as u32);
            }
        });
    }
}

/// By Cramer's rule, as Möller and Trumbore have it.
#[inline(always)]
fn triangle(packet: &Packet, corner: Vec3, [first, second]: [Vec3; 2], margin: f32) -> (f32x8, f32x8) {
    let (face, offset) = (splat(first.cross(second)), minus(splat(corner), packet.origin));
    let (turn, inverse) = (cross(offset, packet.direction), f32x8::ONE / dot(face, packet.direction));
    let (u, v) = (dot(splat(second), turn) * inverse, dot(splat(-first), turn) * inverse);
    let least = f32x8::splat(-margin);
    let is_hit = u.simd_ge(least) & v.simd_ge(least) & (u + v).simd_le(f32x8::splat(1.0 + margin));
    (is_hit, dot(face, offset) * inverse)
}

/// The cylinder says at which point of the axis to try a sphere. Working from the closest approach keeps a thin post
/// exact from far away.
#[inline(never)]
fn capsule(packet: &Packet, from: Vec3, to: Vec3, radius: f32) -> (f32x8, f32x8) {
    let (direction, offset) = (packet.direction, minus(packet.origin, splat(from)));
    let (axis, square) = (splat((to - from).normalize_or(Vec3::Z)), f32x8::splat(radius * radius));
    let less = |a: Vectors, b: Vectors, times: f32x8| minus(a, [b[0] * times, b[1] * times, b[2] * times]);
    // Where a ray enters a ball about the origin, and the square of half its way through.
    let entry = |start: Vectors, way: Vectors| {
        let inverse = f32x8::ONE / dot(way, way).fast_max(f32x8::splat(1e-12));
        let back = dot(start, way) * inverse;
        let closest = less(start, way, back);
        let half = (square - dot(closest, closest)) * inverse;
        (f32x8::ZERO - back - half.fast_max(f32x8::ZERO).sqrt(), half)
    };
    let (height, climb) = (dot(offset, axis), dot(direction, axis));
    let (on_side, half) = entry(less(offset, axis, height), less(direction, axis, climb));
    let reached = height + climb * on_side;
    let along = reached.fast_max(f32x8::ZERO).fast_min(f32x8::splat(from.distance(to)));
    let (on_end, end_half) = entry(less(offset, axis, along), direction);
    let is_side = along.simd_eq(reached);
    (is_side.select(half, end_half).simd_ge(f32x8::ZERO), is_side.select(on_side, on_end))
}
