use crate::meshes::{Mesh, binary_stl, cuboid, cylinder, moved, sphere};
use crate::{assert_near, rig, vector, warns};
use glam::{DMat3, DVec3, dvec3};
use serde_json::Value;
use skidpad_vehicle::Model;
use std::f64::consts::PI;

const SIZE: DVec3 = dvec3(1.0, 0.5, 0.2);
/// Of that box, for each kg.
const BOX: DVec3 = dvec3(0.29 / 12.0, 1.04 / 12.0, 1.25 / 12.0);

fn weigh(mesh: &Mesh, keys: &str) -> (Model, Value) {
    let text = format!("[[body]]\nname = 'a'\nparts = ['a.stl']\n{keys}");
    rig(&[("a.toml", text.as_bytes()), ("a.stl", &binary_stl(mesh))])
}

#[track_caller]
fn assert_weighs((model, facts): &(Model, Value), mass: f64, per_kg: DVec3, share: f64) {
    assert!((model.mass / mass - 1.0).abs() < share, "{} kg, where {mass} is right", model.mass);
    assert_near(vector(&facts["bodies"][0]["inertia"]), per_kg * mass, share);
}

#[test]
fn meshes_and_plain_shapes_weigh_as_their_closed_forms() {
    let shapes = [
        (cuboid(SIZE, dvec3(3.0, -2.0, 1.0)), "box = [1, 0.5, 0.2]", 0.1, BOX, 1e-5),
        (cylinder(0.2, 0.6, 360), "cylinder = [0.2, 0.6]", PI * 0.024, dvec3(0.04, 0.04, 0.02), 2e-4),
        (sphere(0.3, 64), "sphere = 0.3", PI * 0.036, DVec3::splat(0.036), 2e-3),
    ];
    for (mesh, plain, volume, per_kg, facets) in shapes {
        assert_weighs(&weigh(&mesh, "density = '2.7 g/cm^3'"), 2700.0 * volume, per_kg, facets);
        assert_weighs(&weigh(&mesh, "mass = 7"), 7.0, per_kg, facets);
        let text = format!("body = [{{ name = 'a', density = 50, parts = [{{ {plain} }}] }}]");
        assert_weighs(&rig(&[("a.toml", text.as_bytes())]), 50.0 * volume, per_kg, 1e-12);
    }
}

#[test]
fn a_cavity_is_taken_out_and_inward_faces_do_no_harm() {
    let inward = |mesh: Mesh| Vec::from_iter(mesh.into_iter().map(|[a, b, c]| [a, c, b]));
    assert_weighs(&weigh(&inward(cuboid(SIZE, DVec3::ZERO)), "density = 100"), 10.0, BOX, 1e-5);
    let hollow = [cuboid(SIZE, DVec3::ZERO), inward(cuboid(0.5 * SIZE, DVec3::ZERO))].concat();
    let weighed = weigh(&hollow, "density = 100");
    assert_weighs(&weighed, 8.75, BOX * (31.0 / 32.0) / 0.875, 1e-5);
    assert_eq!(weighed.0.warnings, [""; 0]);
}

#[test]
fn parts_add_by_the_parallel_axis_theorem_and_turn_with_their_tensor() {
    let pair = "body = [{ name = 'a', mass = 4, parts = [{ sphere = 0.1, at = [1, 0.5, 0] }, { sphere = 0.1, at = [1, 0.5, 0], mirror = true }] }]";
    assert_weighs(&rig(&[("a.toml", pair.as_bytes())]), 4.0, dvec3(0.254, 0.004, 0.254), 1e-12);
    let turned = weigh(&moved(&cuboid(SIZE, DVec3::ZERO), DMat3::from_rotation_z(PI / 6.0), DVec3::ZERO), "mass = 1");
    assert_weighs(&turned, 1.0, dvec3(0.75 * BOX.x + 0.25 * BOX.y, 0.25 * BOX.x + 0.75 * BOX.y, BOX.z), 1e-5);
}

#[test]
fn an_open_surface_weighs_as_a_sheet_and_says_so() {
    let is_side = |[a, b, c]: &[DVec3; 3]| a.z != b.z || a.z != c.z;
    let tube = weigh(&cylinder(0.2, 0.6, 360).into_iter().filter(is_side).collect(), "density = 1000");
    assert_weighs(&tube, 2.0 * PI * 0.2 * 0.6 * 2.0, dvec3(0.05, 0.05, 0.04), 2e-4);
    assert!(warns(&tube.0, "`a.stl` is not closed"), "{:?}", tube.0.warnings);

    let mut holed = sphere(0.3, 64);
    holed.drain(8000..8020);
    let holed = weigh(&holed, "density = 1000");
    assert_weighs(&holed, PI * 36.0, DVec3::splat(0.036), 5e-3);
    assert!(warns(&holed.0, "small holes"), "{:?}", holed.0.warnings);
}

#[test]
fn what_is_stated_overrides_what_is_derived() {
    let keys = "density = 9\nmass = 5\ncenter = [0.1, 0, 0.3]\ninertia = [1, 2, 3]\n[[shape]]\nbody = 'a'\nfrom = [0, 0, 0.2]\nradius = 0.2";
    let (model, facts) = weigh(&cuboid(SIZE, dvec3(0.0, 0.0, 0.1)), keys);
    assert_eq!((model.mass, model.hull().count(), &facts["bodies"][0]["derived"][0]), (5.0, 1, &"nothing".into()));
    assert_near(model.as_one_body().0, [0.1, 0.0, 0.3], 1e-6);
    assert_near(model.as_one_body().1, [1.0, 2.0, 3.0], 1e-12);
}
