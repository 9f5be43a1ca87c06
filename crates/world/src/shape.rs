//! Convex shapes, with exact signed distances and ray hits.

use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};

use crate::{Hull, SurfaceId};

/// How a point lies to a surface. The nearest point of the surface is `p - normal * distance`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    /// m, negative inside.
    pub distance: f64,
    /// Unit, outward.
    pub normal: DVec3,
}

/// A thing that can be hit, and does not give way.
#[derive(Clone, Copy, Debug)]
pub struct Obstacle {
    pub id: u32,
    pub shape: Shape,
    /// `None`: ask `World::surface_at`.
    pub surface: Option<SurfaceId>,
    /// Center of a bounding sphere.
    pub center: DVec3,
    /// Radius of that sphere, m.
    pub radius: f64,
    /// m/s; zero for all of a world's own.
    pub velocity: DVec3,
}

/// A convex shape in world coordinates. Each `rotation` is world from shape.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Sphere {
        center: DVec3,
        radius: f64,
    },
    Capsule {
        from: DVec3,
        to: DVec3,
        radius: f64,
    },
    Box {
        center: DVec3,
        rotation: DQuat,
        half: DVec3,
    },
    /// A ramp or a roof: the box `half` with its top drawn together into a ridge along y, at x = `ridge`.
    Wedge {
        center: DVec3,
        rotation: DQuat,
        half: DVec3,
        ridge: f64,
    },
    Rock {
        center: DVec3,
        rotation: DQuat,
        scale: f64,
        hull: &'static Hull,
    },
    /// Two-sided, so it has no inside.
    Triangle([DVec3; 3]),
}

impl Shape {
    pub fn touch(&self, p: DVec3) -> Touch {
        let local = |center: DVec3, rotation: DQuat| rotation.conjugate() * (p - center);
        let turned = |touch: Touch, rotation: DQuat| Touch { normal: rotation * touch.normal, ..touch };
        match *self {
            Shape::Sphere { center, radius } => away_from(center, p, radius, DVec3::Z),
            Shape::Capsule { from, to, radius } => away_from(nearest_on_segment(from, to, p), p, radius, DVec3::X),
            Shape::Box { center, rotation, half } => turned(touch_box(half, local(center, rotation)), rotation),
            Shape::Wedge { center, rotation, half, ridge } => {
                turned(touch_wedge(half, ridge, local(center, rotation)), rotation)
            }
            Shape::Rock { center, rotation, scale, hull } => {
                let touch = hull.touch(local(center, rotation) / scale);
                Touch { distance: touch.distance * scale, normal: rotation * touch.normal }
            }
            Shape::Triangle([a, b, c]) => {
                let (nearest, on_face) = nearest_on_triangle(a, b, c, p);
                let face = (b - a).cross(c - a);
                // Over the face, its own normal is exact however close the point is.
                if on_face || nearest == p {
                    let normal = face.normalize_or(DVec3::Z);
                    let side = normal.dot(p - a);
                    let flip = side < 0.0 || (side == 0.0 && normal.z < 0.0);
                    return Touch { distance: side.abs(), normal: if flip { -normal } else { normal } };
                }
                away_from(nearest, p, 0.0, DVec3::Z)
            }
        }
    }

    /// The distance along the unit `direction` to the shape, and its normal there. From inside, the distance is 0.
    pub fn cast(&self, origin: DVec3, direction: DVec3, max_distance: f64) -> Option<(f64, DVec3)> {
        if let Shape::Triangle(corners) = *self {
            return cast_triangle(corners, origin, direction).filter(|hit| hit.0 <= max_distance);
        }
        // A convex shape lies wholly behind the tangent plane at its nearest point, so the ray may jump to that plane.
        let mut travel = 0.0;
        let mut normal = -direction;
        for _ in 0..64 {
            let touch = self.touch(origin + direction * travel);
            if touch.distance < 1e-9 {
                let is_curved = matches!(self, Shape::Sphere { .. } | Shape::Capsule { .. });
                return Some((travel, if is_curved { touch.normal } else { normal }));
            }
            let closing = -touch.normal.dot(direction);
            travel += touch.distance / closing;
            if closing <= 0.0 || travel > max_distance {
                return None;
            }
            normal = touch.normal;
        }
        None
    }

    /// The same shape, turned by `turn` about the origin and then moved by `shift`.
    pub fn placed(mut self, turn: DQuat, shift: DVec3) -> Self {
        let place = |point: &mut DVec3| *point = turn * *point + shift;
        match &mut self {
            Shape::Sphere { center, .. } => place(center),
            Shape::Capsule { from, to, .. } => [from, to].into_iter().for_each(place),
            Shape::Triangle(corners) => corners.iter_mut().for_each(place),
            Shape::Box { center, rotation, .. }
            | Shape::Wedge { center, rotation, .. }
            | Shape::Rock { center, rotation, .. } => {
                place(center);
                *rotation = turn * *rotation;
            }
        }
        self
    }

    /// The shape is the convex hull of these points, grown by this radius.
    pub fn corners(&self) -> (Vec<DVec3>, f64) {
        let square = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        let base = |half: DVec3| square.map(|(x, y)| half * DVec3::new(x, y, -1.0));
        let (center, rotation, local): (_, _, Vec<DVec3>) = match *self {
            Shape::Sphere { center, radius } => return (vec![center], radius),
            Shape::Capsule { from, to, radius } => return (vec![from, to], radius),
            Shape::Triangle(corners) => return (corners.into(), 0.0),
            Shape::Box { center, rotation, half } => (center, rotation, [base(half), base(-half)].concat()),
            Shape::Wedge { center, rotation, half, ridge } => {
                let top = [half.y, -half.y].map(|y| DVec3::new(ridge, y, half.z));
                (center, rotation, base(half).into_iter().chain(top).collect())
            }
            Shape::Rock { center, rotation, scale, hull } => {
                (center, rotation, hull.vertices.iter().map(|vertex| vertex * scale).collect())
            }
        };
        (local.into_iter().map(|point| center + rotation * point).collect(), 0.0)
    }

    /// The least and greatest corners of a box around the shape.
    pub fn bounds(&self) -> (DVec3, DVec3) {
        let around = |center: DVec3, half: DVec3| (center - half, center + half);
        match *self {
            Shape::Sphere { center, radius } => around(center, DVec3::splat(radius)),
            Shape::Capsule { from, to, radius } => (from.min(to) - radius, from.max(to) + radius),
            Shape::Box { center, rotation, half } | Shape::Wedge { center, rotation, half, .. } => {
                let reach = |axis: DVec3| (rotation * (axis * half)).abs();
                around(center, reach(DVec3::X) + reach(DVec3::Y) + reach(DVec3::Z))
            }
            Shape::Rock { center, scale, hull, .. } => around(center, DVec3::splat(scale * hull.radius)),
            Shape::Triangle([a, b, c]) => (a.min(b).min(c), a.max(b).max(c)),
        }
    }
}

impl Obstacle {
    pub fn new(id: u32, shape: Shape, surface: Option<SurfaceId>) -> Self {
        let (center, radius) = match shape {
            Shape::Sphere { center, radius } => (center, radius),
            Shape::Capsule { from, to, radius } => (from.midpoint(to), 0.5 * from.distance(to) + radius),
            Shape::Box { center, half, .. } | Shape::Wedge { center, half, .. } => (center, half.length()),
            Shape::Rock { center, scale, hull, .. } => (center, scale * hull.radius),
            Shape::Triangle(corners) => {
                let (min, max) = shape.bounds();
                let center = min.midpoint(max);
                (center, corners.iter().map(|corner| corner.distance(center)).fold(0.0, f64::max))
            }
        };
        Self { id, shape, surface, center, radius, velocity: DVec3::ZERO }
    }
}

pub(crate) fn away_from(core: DVec3, p: DVec3, radius: f64, fallback: DVec3) -> Touch {
    let length = p.distance(core);
    Touch { distance: length - radius, normal: if length > 1e-12 { (p - core) / length } else { fallback } }
}

fn nearest_on_segment(from: DVec3, to: DVec3, p: DVec3) -> DVec3 {
    let along = to - from;
    from + along * ((p - from).dot(along) / along.length_squared().max(1e-30)).clamp(0.0, 1.0)
}

fn touch_box(half: DVec3, p: DVec3) -> Touch {
    let beyond = p.abs() - half;
    let most = beyond.max_element();
    if most > 1e-12 {
        let outside = beyond.max(DVec3::ZERO);
        let distance = outside.length();
        return Touch { distance, normal: outside * p.signum() / distance };
    }
    let axis = match most {
        _ if most == beyond.z => DVec3::Z,
        _ if most == beyond.x => DVec3::X,
        _ => DVec3::Y,
    };
    Touch { distance: most, normal: axis * p.signum() }
}

/// The distance to the cross-section in x and z, combined with that to the two ends in y.
fn touch_wedge(half: DVec3, ridge: f64, p: DVec3) -> Touch {
    let corners = [DVec2::new(-half.x, -half.z), DVec2::new(half.x, -half.z), DVec2::new(ridge, half.z)];
    let (mut section, mut outward) = (f64::NEG_INFINITY, DVec2::Y);
    let mut gap = DVec2::MAX;
    for i in 0..3 {
        let (edge, offset) = (corners[(i + 1) % 3] - corners[i], p.xz() - corners[i]);
        let normal = -edge.perp().normalize();
        if normal.dot(offset) > section {
            (section, outward) = (normal.dot(offset), normal);
        }
        let to_edge = offset - edge * (offset.dot(edge) / edge.length_squared()).clamp(0.0, 1.0);
        if to_edge.length_squared() < gap.length_squared() {
            gap = to_edge;
        }
    }
    if section > 0.0 && gap.length() > section + 1e-12 {
        (section, outward) = (gap.length(), gap.normalize());
    }
    let across = Touch { distance: section, normal: DVec3::new(outward.x, 0.0, outward.y) };
    let end = Touch { distance: p.y.abs() - half.y, normal: DVec3::Y * p.y.signum() };
    if across.distance > 0.0 && end.distance > 0.0 {
        return away_from(DVec3::ZERO, across.normal * across.distance + end.normal * end.distance, 0.0, across.normal);
    }
    if across.distance > end.distance { across } else { end }
}

/// The nearest point, and whether it is inside the face. The cases are the triangle's seven Voronoi regions.
pub(crate) fn nearest_on_triangle(a: DVec3, b: DVec3, c: DVec3, p: DVec3) -> (DVec3, bool) {
    let (ab, ac) = (b - a, c - a);
    let (d1, d2) = (ab.dot(p - a), ac.dot(p - a));
    if d1 <= 0.0 && d2 <= 0.0 {
        return (a, false);
    }
    let (d3, d4) = (ab.dot(p - b), ac.dot(p - b));
    if d3 >= 0.0 && d4 <= d3 {
        return (b, false);
    }
    let (d5, d6) = (ab.dot(p - c), ac.dot(p - c));
    if d6 >= 0.0 && d5 <= d6 {
        return (c, false);
    }
    let (weight_a, weight_b, weight_c) = (d3 * d6 - d5 * d4, d5 * d2 - d1 * d6, d1 * d4 - d3 * d2);
    if weight_c <= 0.0 && d1 >= 0.0 && d3 <= 0.0 {
        return (nearest_on_segment(a, b, p), false);
    }
    if weight_b <= 0.0 && d2 >= 0.0 && d6 <= 0.0 {
        return (nearest_on_segment(a, c, p), false);
    }
    let total = weight_a + weight_b + weight_c;
    if total <= 0.0 || (weight_a <= 0.0 && d4 >= d3 && d5 >= d6) {
        return (nearest_on_segment(b, c, p), false);
    }
    (a + (ab * weight_b + ac * weight_c) / total, true)
}

fn cast_triangle([a, b, c]: [DVec3; 3], origin: DVec3, direction: DVec3) -> Option<(f64, DVec3)> {
    // The margin keeps a ray from slipping between two triangles that share an edge.
    const MARGIN: f64 = 1e-9;
    let (ab, ac, offset) = (b - a, c - a, origin - a);
    let face = ab.cross(ac);
    let facing = -face.dot(direction);
    let turn = offset.cross(direction);
    let (u, v, distance) = (ac.dot(turn) / facing, -ab.dot(turn) / facing, offset.dot(face) / facing);
    let is_hit = u >= -MARGIN && v >= -MARGIN && u + v <= 1.0 + MARGIN && distance >= -MARGIN;
    is_hit.then(|| (distance.max(0.0), face.normalize() * facing.signum()))
}
