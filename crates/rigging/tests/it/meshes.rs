//! Shapes, and writers for each format.

use base64::Engine;
use glam::{DMat3, DVec2, DVec3, dvec2, dvec3};
use serde_json::json;
use std::f64::consts::{PI, TAU};

pub type Mesh = Vec<[DVec3; 3]>;

pub fn moved(mesh: &Mesh, turn: DMat3, at: DVec3) -> Mesh {
    mesh.iter().map(|triangle| triangle.map(|corner| turn * corner + at)).collect()
}

/// Turns radii and heights about z.
pub fn lathe(profile: &[DVec2], sides: usize) -> Mesh {
    let at = |ring: usize, side: usize| {
        (DVec2::from_angle(TAU * ((side % sides) as f64 + 0.5) / sides as f64) * profile[ring].x)
            .extend(profile[ring].y)
    };
    let quads = (1..profile.len()).flat_map(|ring| (0..sides).map(move |side| (ring, side)));
    let quads =
        quads.map(|(ring, side)| [at(ring - 1, side), at(ring - 1, side + 1), at(ring, side + 1), at(ring, side)]);
    quads.flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).filter(|[a, b, c]| a != b && b != c).collect()
}

pub fn cylinder(radius: f64, length: f64, sides: usize) -> Mesh {
    lathe(&[(0.0, -0.5), (1.0, -0.5), (1.0, 0.5), (0.0, 0.5)].map(|(r, z)| dvec2(r * radius, z * length)), sides)
}

pub fn cuboid(size: DVec3, at: DVec3) -> Mesh {
    moved(&cylinder(0.5_f64.sqrt(), 1.0, 4), DMat3::from_diagonal(size), at)
}

pub fn sphere(radius: f64, rings: usize) -> Mesh {
    let profile = (0..=rings).map(|ring| DVec2::from_angle(PI * (ring as f64 / rings as f64 - 0.5)) * radius);
    lathe(&Vec::from_iter(profile), 2 * rings)
}

/// With its axle along y.
pub fn wheel(radius: f64, width: f64, sides: usize, at: DVec3) -> Mesh {
    moved(&cylinder(radius, width, sides), DMat3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y), at)
}

pub const HUBS: [(&str, DVec3); 4] = [
    ("fl", dvec3(0.4, 0.35, 0.15)),
    ("fr", dvec3(0.4, -0.35, 0.15)),
    ("rl", dvec3(-0.4, 0.35, 0.15)),
    ("rr", dvec3(-0.4, -0.35, 0.15)),
];

/// A box on four wheels, in the design frame.
pub fn cart() -> Vec<(&'static str, Mesh)> {
    let wheels = HUBS.map(|(name, at)| (name, wheel(0.15, 0.1, 180, at)));
    [("hull", cuboid(dvec3(1.0, 0.5, 0.2), dvec3(0.05, 0.0, 0.3)))].into_iter().chain(wheels).collect()
}

pub fn obj(nodes: &[(&str, Mesh)], keyword: &str) -> Vec<u8> {
    let face = |it: &[DVec3; 3]| it.map(|it| format!("v {} {} {}\n", it.x, it.y, it.z)).concat() + "f -3 -2 -1\n";
    let node = |(name, mesh): &(&str, Mesh)| format!("{keyword} {name}\n{}", String::from_iter(mesh.iter().map(face)));
    String::from_iter(nodes.iter().map(node)).into_bytes()
}

pub fn ascii_stl(nodes: &[(&str, Mesh)]) -> Vec<u8> {
    let facet = |it: &[DVec3; 3]| {
        let corners = it.map(|it| format!("  vertex {:e} {:e} {:e}\n", it.x, it.y, it.z)).concat();
        format!("facet normal 0 0 0\n outer loop\n{corners} endloop\nendfacet\n")
    };
    let node = |(name, mesh): &(&str, Mesh)| {
        format!("solid {name}\n{}endsolid {name}\n", String::from_iter(mesh.iter().map(facet)))
    };
    String::from_iter(nodes.iter().map(node)).into_bytes()
}

fn floats(corners: &[DVec3]) -> Vec<u8> {
    corners.iter().flat_map(|corner| corner.as_vec3().to_array()).flat_map(f32::to_le_bytes).collect()
}

/// It begins with `solid`, as SolidWorks' do.
pub fn binary_stl(mesh: &Mesh) -> Vec<u8> {
    let header = [format!("{:80}", "solid part").as_bytes(), &(mesh.len() as u32).to_le_bytes()].concat();
    header.into_iter().chain(mesh.iter().flat_map(|it| [vec![0; 12], floats(it), vec![0; 2]].concat())).collect()
}

/// All other nodes are children of the first, and each has its origin at its first corner.
pub fn gltf(nodes: &[(&str, Mesh)]) -> Vec<u8> {
    let mut file = json!({ "asset": { "version": "2.0" }, "materials": [{ "pbrMetallicRoughness": { "baseColorFactor": [1, 0, 0, 1] } }] });
    let mut push = |list: &str, item| match file[list].as_array_mut() {
        Some(list) => list.push(item),
        None => file[list] = json!([item]),
    };
    for (index, (name, mesh)) in nodes.iter().enumerate() {
        let (origin, parent) = (mesh[0][0], if index == 0 { DVec3::ZERO } else { nodes[0].1[0][0] });
        let bytes = floats(moved(mesh, DMat3::IDENTITY, -origin).as_flattened());
        let uri = format!("data:;base64,{}", base64::engine::general_purpose::STANDARD.encode(&bytes));
        let children = Vec::from_iter((1..nodes.len()).filter(|_| index == 0));
        push("buffers", json!({ "uri": uri, "byteLength": bytes.len() }));
        push("bufferViews", json!({ "buffer": index, "byteLength": bytes.len() }));
        push(
            "accessors",
            json!({ "bufferView": index, "componentType": 5126, "count": 3 * mesh.len(), "type": "VEC3" }),
        );
        push("meshes", json!({ "primitives": [{ "attributes": { "POSITION": index }, "material": index }] }));
        push(
            "nodes",
            json!({ "name": name, "mesh": index, "translation": (origin - parent).to_array(), "children": children }),
        );
    }
    file.to_string().into_bytes()
}
