//! One piece of a body: a node's triangles or a plain shape, in its place.

use crate::geometry::Triangle;
use crate::mass::{Closure, Mass};
use glam::{DMat3, DVec2, DVec3, dvec2, dvec3};
use skidpad_import::Assembly;
use std::f64::consts::{PI, TAU};

/// Around a cylinder or a sphere.
const SIDES: usize = 48;

/// sRGB.
pub type Color = [u8; 3];

/// About its own origin, m. A cylinder lies along z.
#[derive(Clone, Copy, Debug)]
pub enum Primitive {
    Box(DVec3),
    Cylinder { radius: f64, length: f64 },
    Sphere(f64),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Use {
    #[default]
    Both,
    /// It is only drawn.
    Look,
    /// It collides and weighs, and is not drawn.
    Hull,
}

#[derive(Default)]
pub struct Solid {
    /// For messages.
    pub name: String,
    pub triangles: Vec<Triangle>,
    /// Of each triangle.
    pub colors: Vec<Option<Color>>,
    pub used: Use,
    pub friction: Option<f64>,
    /// A plain shape's, at 1 kg/m³.
    exact: Option<Mass>,
}

impl Solid {
    /// A node's own triangles, each corner at `place` × its own + `at`.
    pub fn of_node(assembly: &Assembly, node: usize, place: DMat3, at: DVec3) -> Self {
        let mesh = &assembly.mesh;
        let indices = || assembly.nodes[node].runs.iter().cloned().flatten();
        let color = |index: usize| mesh.materials.get(*mesh.material_of.get(index)? as usize)?.color;
        let triangles = indices().map(|index| assembly.corners(index)).collect();
        let name = assembly.nodes[node].name.clone();
        Self { name, triangles, colors: indices().map(color).collect(), ..Self::default() }.placed(place, at)
    }

    pub fn of_primitive(primitive: Primitive, turn: DMat3, at: DVec3) -> Self {
        let (name, triangles, volume, spread) = match primitive {
            Primitive::Box(size) => ("box", box_faces(size), size.element_product(), size * size / 12.0),
            Primitive::Cylinder { radius, length } => {
                let profile =
                    [(0.0, -0.5), (1.0, -0.5), (1.0, 0.5), (0.0, 0.5)].map(|(r, z)| dvec2(r * radius, z * length));
                let spread = DVec3::splat(radius * radius / 4.0).with_z(length * length / 12.0);
                ("cylinder", lathe(&profile), PI * radius * radius * length, spread)
            }
            Primitive::Sphere(radius) => {
                let ring = |step: usize| DVec2::from_angle(PI * (step as f64 / 16.0 - 0.5)) * radius;
                let volume = 4.0 / 3.0 * PI * radius * radius * radius;
                ("sphere", lathe(&Vec::from_iter((0..=16).map(ring))), volume, DVec3::splat(radius * radius / 5.0))
            }
        };
        let exact = Mass { mass: volume, center: DVec3::ZERO, spread: DMat3::from_diagonal(spread * volume) };
        let (colors, exact) = (vec![None; triangles.len()], Some(exact.placed(turn, at)));
        Self { name: name.to_owned(), triangles, colors, exact, ..Self::default() }.placed(turn, at)
    }

    fn placed(mut self, place: DMat3, at: DVec3) -> Self {
        let is_mirrored = place.determinant() < 0.0;
        for triangle in &mut self.triangles {
            let [a, b, c] = triangle.map(|corner| place * corner + at);
            *triangle = if is_mirrored { [a, c, b] } else { [a, b, c] };
        }
        self
    }

    pub fn corners(&self) -> &[DVec3] {
        self.triangles.as_flattened()
    }

    /// At 1 kg/m³.
    pub fn mass(&self) -> (Mass, Closure) {
        self.exact.map_or_else(|| Mass::of_mesh(&self.triangles), |mass| (mass, Closure::Closed))
    }
}

/// Those that give a body its mass and a wheel its size: the ones that collide, or all if none does.
pub fn substance(solids: &[Solid]) -> Vec<&Solid> {
    let is_hollow = solids.iter().all(|solid| solid.used == Use::Look);
    solids.iter().filter(|solid| is_hollow || solid.used != Use::Look).collect()
}

fn box_faces(size: DVec3) -> Vec<Triangle> {
    let mut triangles = Vec::new();
    for (axis, side) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
        let [out, u, v] = [0, 1, 2].map(|next| 0.5 * size * DVec3::AXES[(axis + next) % 3]);
        let [a, b, c, d] = [u + v, v - u, -u - v, u - v].map(|corner| side * out + corner);
        triangles.extend(if side > 0.0 { [[a, b, c], [a, c, d]] } else { [[a, c, b], [a, d, c]] });
    }
    triangles
}

/// Turns a profile of radii and heights, from the axis at the bottom to the axis at the top, about z.
fn lathe(profile: &[DVec2]) -> Vec<Triangle> {
    let point = |ring: usize, side: usize| {
        let out = DVec2::from_angle(TAU * (side % SIDES) as f64 / SIDES as f64) * profile[ring].x;
        dvec3(out.x, out.y, profile[ring].y)
    };
    let mut triangles = Vec::new();
    for (ring, side) in (1..profile.len()).flat_map(|ring| (0..SIDES).map(move |side| (ring, side))) {
        let [a, b, c, d] = [point(ring - 1, side), point(ring - 1, side + 1), point(ring, side + 1), point(ring, side)];
        triangles.extend((ring > 1).then_some([a, b, c]));
        triangles.extend((ring + 1 < profile.len()).then_some([a, c, d]));
    }
    triangles
}
