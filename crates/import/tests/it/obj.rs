use glam::DVec3;
use skidpad_import::read_terrain;
use skidpad_world::{TriangleMesh, Up};

use crate::{assert_refused, assert_survives_damage, files, mesh, read};

/// A 4 by 2 m ramp, z up.
const VERTICES: &str = "v 0 0 0\nv 4 0 1\nv 4 2 1\nv 0 2 0\n";

fn area_from_above(mesh: &TriangleMesh) -> f64 {
    let corners = mesh.triangles.iter().map(|triangle| triangle.map(|index| mesh.positions[index as usize]));
    corners.map(|[a, b, c]| 0.5 * (b - a).cross(c - a).z.abs()).sum()
}

#[test]
fn every_form_of_face_gives_the_same_ground() {
    for faces in [
        "f 1 2 3\nf 1 3 4",
        "f 1 2 3 4 # a quad\r\n",
        "vt 0 0\nvn 0 0 1\ng ramp\ns off\nf 1/1/1 2/1/1 3/1/1\nf 1//1 3//1 4//1",
        "f\t-4 -3 \\\n -2 -1",
    ] {
        let mesh = mesh(read("a.obj", format!("\u{feff}{VERTICES}{faces}")));
        assert_eq!((mesh.triangles.len(), area_from_above(&mesh)), (2, 8.0), "{faces}");
    }
}

#[test]
fn a_concave_face_keeps_its_notch() {
    let mesh = mesh(read("a.obj", "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6\n"));
    assert_eq!(area_from_above(&mesh), 3.0);
}

#[test]
fn the_up_axis_is_found_and_can_be_overridden() {
    let y_up = b"v 0 0 0\nv 4 1 0\nv 4 1 -2\nv 0 0 -2\nf 1 2 3 4\n";
    assert_eq!(mesh(read("a.obj", y_up)).positions[2], DVec3::new(4.0, 2.0, 1.0));
    let stated = read_terrain("a.obj", &files(&[("a.obj", y_up)]), Some(Up::Z), 2.0);
    assert!(stated.as_ref().unwrap().warnings.is_empty());
    assert_eq!(mesh(stated).positions[2], DVec3::new(8.0, 2.0, -4.0));
}

#[test]
fn colors_come_from_the_library_if_it_is_there() {
    let text = format!("mtllib my colors.mtl\n{VERTICES}usemtl road\nf 1 2 3\nusemtl grass\nf 1 3 4\n");
    assert_eq!(skidpad_import::companions("m/a.obj", text.as_bytes()), ["m/my colors.mtl"]);
    assert!(read("m/a.obj", &text).unwrap().warnings.iter().any(|warning| warning.contains("my colors.mtl")));
    let files = files(&[("m/a.obj", text.as_bytes()), ("m/my colors.mtl", b"newmtl grass\nKd 0 0.214 1\n")]);
    let mesh = mesh(read_terrain("m/a.obj", &files, None, 1.0));
    let materials = mesh.material_of.iter().map(|&index| &mesh.materials[index as usize]);
    let materials: Vec<_> = materials.map(|material| (material.name.as_str(), material.color)).collect();
    assert_eq!(materials, [("road", None), ("grass", Some([0, 127, 255]))]);
}

#[test]
fn mistakes_are_refused_at_their_line() {
    assert_refused("a.obj", "v 0 0 0\nv 1 nan 0\n", ":2: `nan` is not a coordinate");
    assert_refused("a.obj", "v 0 0 0\nv 1 0", ":2: a vertex needs x, y and z");
    assert_refused("a.obj", format!("{VERTICES}f 1 2 5\n"), ":5: `5` is not one of the 4 vertices");
    assert_refused("a.obj", format!("{VERTICES}f 0 1 2\n"), ":5: `0` is not one");
    assert_refused("a.obj", format!("{VERTICES}f 1 2 3\nf 1 3"), ":6: a face needs three corners");
    assert_refused("a.obj", format!("{VERTICES}f 1 2 3"), "cut off");
    assert_refused("a.obj", VERTICES, "no triangles");
    assert_refused("a.obj", format!("{VERTICES}v 1e300 0 0\nf 1 2 5\n"), "no ground reaches");
    assert_survives_damage("a.obj", format!("{VERTICES}usemtl a\nf 1/1 2/1 3/1 -1/1\n").as_bytes());
}
