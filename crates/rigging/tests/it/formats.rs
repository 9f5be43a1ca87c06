use crate::meshes::{HUBS, Mesh, ascii_stl, binary_stl, cart, gltf, moved, obj, wheel};
use crate::{assert_near, rig, vector, warns};
use glam::{DMat3, DVec3, dvec3};
use serde_json::Value;
use skidpad_vehicle::Model;

/// For the cart. `parts` gives the keys that name a wheel's.
pub fn rigging(mesh: &str, hull: &str, parts: fn(&str, DVec3) -> String) -> String {
    let wheel = |(name, at)| {
        format!(
            "[[body]]\nname = '{name}'\nmass = 3\n{}\n[[wheel]]\nname = '{name}'\nbody = '{name}'\n",
            parts(name, at)
        )
    };
    format!("mesh = {{ {mesh} }}\n[[body]]\nname = 'chassis'\nmass = 30\n{hull}\n{}", HUBS.map(wheel).concat())
}

pub fn by_name(mesh: &str) -> String {
    rigging(mesh, "", |_, _| String::new())
}

fn cart_in(turn: DMat3, origin: DVec3) -> Vec<(&'static str, Mesh)> {
    cart().into_iter().map(|(name, mesh)| (name, moved(&mesh, turn, origin))).collect()
}

#[track_caller]
fn assert_is_the_cart((model, facts): &(Model, Value)) {
    let outline = model.outline();
    assert!((model.mass - 42.0).abs() < 1e-9 && (model.wheelbase - 0.8).abs() < 1e-5);
    assert_near(model.as_one_body().0, [0.05, 0.0, 0.3], 1e-4);
    assert_near(vector(&facts["bodies"][0]["inertia"]), [0.725, 2.6, 3.125], 1e-4);
    for (index, (wheel, (name, hub))) in outline.wheels.iter().zip(HUBS).enumerate() {
        assert_eq!((wheel.name.as_str(), wheel.axis), (name, [0.0, 1.0, 0.0]));
        assert_near(wheel.center.into(), hub, 1e-4);
        assert_near(dvec3(wheel.radius, wheel.width, 0.0), [0.15, 0.1, 0.0], 1e-4);
        assert_near(vector(&facts["bodies"][index + 1]["inertia"]), [0.019375, 0.03375, 0.019375], 1e-3);
    }
    let ends = || model.hull().flat_map(|(from, to, radius)| [from.min(to) - radius, from.max(to) + radius]);
    assert_near(ends().fold(DVec3::MAX, DVec3::min), [-0.45, -0.25, 0.2], 1e-4);
    assert_near(ends().fold(DVec3::MIN, DVec3::max), [0.55, 0.25, 0.4], 1e-4);
    assert_eq!(Vec::from_iter(model.skins.iter().map(|skin| skin.body)), [0, 1, 2, 3, 4]);
}

#[test]
fn the_same_rover_comes_from_every_format_unit_and_axis() {
    // Millimeters, y up and z forward, far from the origin.
    let toward_z = cart_in(DMat3::from_cols(DVec3::Z, DVec3::X, DVec3::Y) * 1000.0, dvec3(700.0, -90.0, 40.0));
    let text = by_name("file = 'a.gltf', scale = '1 mm', forward = 'z'");
    let from_gltf = rig(&[("a.toml", text.as_bytes()), ("a.gltf", &gltf(&toward_z))]);
    assert_is_the_cart(&from_gltf);
    assert_eq!((&from_gltf.0.warnings, from_gltf.0.skins[0].color), (&Vec::new(), [255, 0, 0]));

    let inches = cart_in(DMat3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y) * 0.0254_f64.recip(), DVec3::ZERO);
    for keyword in ["o", "g"] {
        let text = by_name("file = 'models/a.obj', scale = '1 in'");
        assert_is_the_cart(&rig(&[("my/a.toml", text.as_bytes()), ("my/models/a.obj", &obj(&inches, keyword))]));
    }
    assert_is_the_cart(&rig(&[("a.toml", by_name("file = 'a.stl'").as_bytes()), ("a.stl", &ascii_stl(&cart()))]));

    let centimeters = |mesh: &Mesh| binary_stl(&moved(mesh, DMat3::IDENTITY * 100.0, DVec3::ZERO));
    let (hull, one_wheel) = (centimeters(&cart()[0].1), centimeters(&wheel(0.15, 0.1, 180, DVec3::ZERO)));
    let text = rigging("scale = '1 cm'", "parts = ['hull.stl']", |_, at| {
        format!("parts = [{{ file = 'wheel.stl', at = {at} }}]")
    });
    assert_is_the_cart(&rig(&[("a.toml", text.as_bytes()), ("hull.stl", &hull), ("wheel.stl", &one_wheel)]));

    let link = |name: &str, mass: f64, center: &str, [x, y, z]: [f64; 3], file: &str| {
        let mesh =
            format!("<geometry><mesh filename='package://cart/meshes/{file}' scale='0.01 0.01 0.01'/></geometry>");
        format!(
            "<link name='{name}'><visual>{mesh}</visual><collision>{mesh}</collision><inertial><origin xyz='{center}'/>\
             <mass value='{mass}'/><inertia ixx='{x}' iyy='{y}' izz='{z}'/></inertial></link>"
        )
    };
    let wheels = HUBS.map(|(name, DVec3 { x, y, z })| {
        link(name, 3.0, "0 0 0", [0.019375, 0.03375, 0.019375], "wheel.stl")
            + &format!(
                "<joint name='{name}' type='continuous'><parent link='hull'/><child link='{name}'/>\
                 <origin xyz='{x} {y} {z}'/><axis xyz='0 1 0'/></joint>"
            )
    });
    let urdf = format!(
        "<robot name='a'>{}{}</robot>",
        link("hull", 30.0, "0.05 0 0.3", [0.725, 2.6, 3.125], "hull.stl"),
        wheels.concat()
    );
    assert_is_the_cart(&rig(&[
        ("urdf/a.urdf", urdf.as_bytes()),
        ("urdf/../meshes/hull.stl", &hull),
        ("urdf/../meshes/wheel.stl", &one_wheel),
    ]));
}

#[test]
fn axes_that_are_not_stated_are_taken_from_the_wheels_with_a_warning() {
    // As Blender has it: z up, and the front toward -y.
    let nodes = cart_in(DMat3::from_cols(DVec3::NEG_Y, DVec3::X, DVec3::Z), DVec3::ZERO);
    let rigged = rig(&[("a.toml", by_name("file = 'a.obj'").as_bytes()), ("a.obj", &obj(&nodes, "o"))]);
    assert_is_the_cart(&rigged);
    assert!(
        warns(&rigged.0, "took z to be up") && warns(&rigged.0, "took -y to be forward"),
        "{:?}",
        rigged.0.warnings
    );
}

#[test]
fn a_cambered_wheel_of_few_sides_has_its_own_axle_and_center() {
    let mut nodes = cart();
    let camber = DMat3::from_rotation_x(0.1);
    nodes[1].1 = moved(&wheel(0.15, 0.1, 7, DVec3::ZERO), camber, HUBS[0].1);
    let (model, _) = rig(&[("a.toml", by_name("file = 'a.stl'").as_bytes()), ("a.stl", &ascii_stl(&nodes))]);
    let (center, axis, radius, width) = model.wheel_drums().next().unwrap();
    assert_near(axis, camber * DVec3::Y, 1e-6);
    assert_near(center, HUBS[0].1, 1e-4);
    assert_near(dvec3(radius, width, 0.0), [0.15, 0.1, 0.0], 1e-4);
}

#[test]
fn a_node_may_stand_for_a_point() {
    let text = by_name("file = 'a.stl'") + "[[mount]]\nname = 'eye'\nbody = 'chassis'\nat = 'hull'";
    let nodes = cart_in(DMat3::IDENTITY, dvec3(5.0, 1.0, -2.0));
    assert_near(rig(&[("a.toml", text.as_bytes()), ("a.stl", &ascii_stl(&nodes))]).0.eye.1, [0.05, 0.0, 0.3], 1e-4);
    let text = text.replace("'a.stl'", "'a.gltf', up = 'z'");
    assert_near(rig(&[("a.toml", text.as_bytes()), ("a.gltf", &gltf(&nodes))]).0.eye.1, cart()[0].1[0][0], 1e-4);
}

#[test]
fn a_named_tire_keeps_its_size_unless_it_is_to_fit() {
    let with = |tire: &str| {
        let text = format!("tire = {tire}\n{}", by_name("file = 'a.stl'"));
        let (model, _) = rig(&[("a.toml", text.as_bytes()), ("a.stl", &ascii_stl(&cart()))]);
        let (.., radius, width) = model.wheel_drums().last().unwrap();
        (dvec3(radius, width, 0.0), warns(&model, "fit = true"))
    };
    for (tire, size, is_warned) in [
        ("'reference-rover'", [0.25, 0.2, 0.0], true),
        ("{ base = 'reference-rover', fit = true }", [0.15, 0.1, 0.0], false),
        ("{ radius = 0.17 }", [0.17, 0.1, 0.0], false),
    ] {
        assert_near(with(tire).0, size, 1e-4);
        assert_eq!(with(tire).1, is_warned, "{tire}");
    }
}

#[test]
fn a_mesh_can_be_added_to_a_templates_vehicle() {
    let text =
        "base = 'quad'\n[[body]]\nname = 'crate'\nmass = 10\nparts = [{ box = [0.3, 0.4, 0.2], at = [-0.8, 0, 1] }]";
    let (model, _) = rig(&[("a.toml", text.as_bytes())]);
    let outline = model.outline();
    assert_eq!(outline.bodies[model.skins[0].body as usize].name, "crate");
    assert_near(model.skins[0].least.into(), [-0.95, -0.2, 0.9], 1e-9);
    assert!(outline.look.is_some());
}
