use crate::meshes::{binary_stl, cuboid};
use crate::{assert_near, assert_refused, files, rig, try_rig, vector, warns};
use glam::{DVec3, dvec3};
use serde_json::Value;

/// Two rockers that mimic each other, steered front wheels, a sliding probe and a mast, with the usual clutter.
const ROVER: &str = include_str!("../data/rover.urdf");

fn changed(from: &str, to: &str) -> String {
    assert!(ROVER.contains(from), "{from}");
    ROVER.replace(from, to)
}

fn jobs(facts: &Value) -> Vec<String> {
    let job = |it: &Value| format!("{} {}", it["name"].as_str().unwrap(), it["job"].as_str().unwrap());
    facts["actuators"].as_array().unwrap().iter().map(job).collect()
}

#[test]
fn links_become_bodies_in_one_frame() {
    let (model, facts) = rig(&[("a.urdf", ROVER.as_bytes())]);
    let outline = model.outline();
    assert!((model.mass - 40.3).abs() < 1e-9, "{}", model.mass);
    // The battery is welded on 0.3 m behind, and its inertial frame is turned a quarter about z.
    assert_eq!(facts["bodies"][0]["name"], "base_link");
    assert_near(vector(&facts["bodies"][0]["center"]), [-0.06, 0.0, 0.35], 1e-9);
    assert_near(vector(&facts["bodies"][0]["inertia"]), [0.4 + 0.02, 1.0 + 0.01 + 0.36, 1.2 + 0.025 + 0.36], 1e-9);
    let hubs = [("fl", 0.3, 0.32), ("rl", -0.3, 0.32), ("fr", 0.3, -0.32), ("rr", -0.3, -0.32)];
    for (wheel, (name, x, y)) in outline.wheels.iter().zip(hubs) {
        assert_eq!(wheel.name, name);
        assert_near(wheel.center.into(), [x, y, 0.12], 1e-6);
        assert_near(wheel.axis.into(), DVec3::Y, 1e-6);
        assert_near(dvec3(wheel.radius, wheel.width, 0.0), [0.12, 0.08, 0.0], 1e-6);
    }
    assert_eq!((outline.wheels.len(), model.skins[0].color), (4, [255, 128, 0]));
    assert_near(model.eye.1, [0.3, 0.0, 0.75], 1e-9);
    assert!(
        warns(&model, "COLLADA") && warns(&model, "`tire.dae`") && model.warnings.len() == 1,
        "{:?}",
        model.warnings
    );
}

#[test]
fn joints_get_their_jobs_and_limits() {
    let (model, facts) = rig(&[("a.urdf", ROVER.as_bytes())]);
    let expected =
        "steer_left steer, fl drive, rl drive, steer_right steer, fr drive, rr drive, probe hold, pan pan, tilt tilt";
    assert_eq!(jobs(&facts).join(", "), expected);
    assert_eq!(
        (&facts["actuators"][1]["speed"], &facts["actuators"][1]["torque"]),
        (&"10 rad/s".into(), &"15 N m".into())
    );
    let joints = model.outline().rigging.joints;
    let named = |name: &str| Vec::from_iter(joints.iter().filter(|joint| joint.name == name));
    assert_eq!(Vec::from_iter(named("rocker_left").iter().map(|it| it.range)), [Some([-0.3, 0.3]), Some([0.3, -0.3])]);
    // The probe's travel begins at 5 cm, so it stands there.
    assert_near(named("probe")[0].at.into(), [0.4, 0.0, 0.35], 1e-9);
    assert_eq!((named("probe")[0].range, named("probe")[0].is_hinge), (Some([0.0, 0.2]), false));
    // The file's tilt is downward, and ours upward.
    assert_eq!(model.mast(), Some([[-2.0, 2.0], [-1.0, 0.5]]));

    let (model, _) = rig(&[("a.urdf", changed("<mimic joint=\"rocker_left\" multiplier=\"-1\"/>", "").as_bytes())]);
    assert!(warns(&model, "differential"));
    assert_eq!(model.outline().rigging.joints.iter().filter(|joint| joint.name == "rocker_left").count(), 2);
    let (_, facts) = rig(&[("a.urdf", changed("<joint name=\"fl\"/><joint name=\"fr\"/>", "").as_bytes())]);
    assert!(!jobs(&facts).contains(&"fl drive".to_owned()) && jobs(&facts).contains(&"rl drive".to_owned()));
}

#[test]
fn a_robot_that_faces_another_way_is_turned() {
    let (straight, _) = rig(&[("a.urdf", ROVER.as_bytes())]);
    for rpy in ["0 0 -1.5707963268", "-1.5707963268 0 0"] {
        let (model, _) = rig(&[("a.urdf", changed("xyz=\"0 0 0.35\"", &format!("rpy=\"{rpy}\"")).as_bytes())]);
        assert!(warns(&model, "axles do not lie along y"));
        model.wheel_drums().zip(straight.wheel_drums()).for_each(|(turned, own)| assert_near(turned.0, own.0, 1e-6));
        assert_near(model.eye.1, straight.eye.1, 1e-6);
    }
}

#[test]
fn a_robot_with_no_masses_is_weighed_by_its_shapes() {
    let (model, facts) = rig(&[("a.urdf", changed("inertial>", "other>").as_bytes())]);
    assert!((facts["bodies"][0]["mass"].as_f64().unwrap() - 500.0 * 0.7 * 0.4 * 0.2).abs() < 1e-6);
    assert!(warns(&model, "no mass is given") && model.wheel_names().count() == 4);
}

#[test]
fn its_toml_is_the_same_vehicle_and_another_file_can_build_on_it() {
    let text = skidpad_rigging::urdf::to_toml(&files(&[("a.urdf", ROVER.as_bytes())]), "a.urdf").unwrap();
    assert_eq!(rig(&[("a.toml", text.as_bytes())]).1, rig(&[("a.urdf", ROVER.as_bytes())]).1);

    let mine =
        b"base = 'robot/a.urdf'\nbody = [{ name = 'base_link', mass = 35 }]\nactuator = [{ name = 'fl', torque = 3 }]";
    let robot = changed("<box size=\"0.7 0.4 0.2\"/>", "<mesh filename=\"package://rover/meshes/hull.stl\"/>");
    let hull = binary_stl(&cuboid(dvec3(0.9, 0.4, 0.2), DVec3::ZERO));
    let (model, facts) = rig(&[("b.toml", mine), ("robot/a.urdf", robot.as_bytes()), ("robot/meshes/hull.stl", &hull)]);
    assert!((model.mass - 50.3).abs() < 1e-9 && facts["actuators"][1]["torque"] == 3);
    assert!((model.skins[0].least[0] + 0.45).abs() < 1e-6);
    let (model, _) = rig(&[("a.urdf", robot.as_bytes())]);
    assert!(warns(&model, "did not find `hull.stl`") && model.skins[0].body == 0);
}

#[test]
fn only_meshes_are_looked_for() {
    let wanted = |path: &str| {
        let robot = format!("<robot><link><mesh filename='{path}'/></link></robot>");
        skidpad_rigging::urdf::wanted(&files(&[("urdf/a.urdf", robot.as_bytes())]), "urdf/a.urdf").concat()
    };
    for path in
        ["package://p/meshes/a.STL", "file:///home/me/p/meshes/a.STL", "..\\meshes\\a.STL", "$(find p)/meshes/a.STL"]
    {
        assert!(wanted(path).contains(&"urdf/../meshes/a.STL".to_owned()), "{path}: {:?}", wanted(path));
    }
    assert!(
        wanted("../notes.txt")
            .iter()
            .chain(&wanted("//host/a.stl"))
            .all(|it| skidpad_import::is_mesh(it) && it.starts_with("urdf/"))
    );
}

#[test]
fn broken_files_are_refused_with_their_line() {
    let cases: [(&str, &str, &[&str]); 11] = [
        ("<link name=\"battery\">", "<link name=\"mast\">", &["a link named `mast` exists already"]),
        ("<joint name=\"tilt\"", "<joint name=\"pan\"", &["a joint named `pan` exists already"]),
        ("<parent link=\"mast\"/>", "<parent link=\"mats\"/>", &["did you mean `mast`"]),
        ("<parent link=\"mast\"/>", "<parent link=\"camera_link\"/>", &["in a circle"]),
        ("<child link=\"battery\"/>", "<child link=\"mast\"/>", &["one parent"]),
        (
            "<link name=\"base_footprint\"/>",
            "<link name=\"base_footprint\"/><link name=\"stray\"/>",
            &["`stray`", "root"],
        ),
        ("type=\"prismatic\"", "type=\"planar\"", &["no `planar` joint"]),
        ("<mass value=\"20\"/>", "<mass value=\"20,5\"/>", &["a.urdf:10", "write a number"]),
        ("<mass value=\"20\"/>", "<mass value=\"${m}\"/>", &["a.urdf:10", "run `xacro"]),
        ("<link name=\"base_footprint\"/>", "<xacro:include filename=\"b\"/>", &["a.urdf:5", "run `xacro"]),
        ("</robot>", "", &["cut off"]),
    ];
    for (from, to, words) in cases {
        assert_refused(&[("a.urdf", changed(from, to).as_bytes())], words);
    }
    assert_refused(&[("a.urdf.xacro", ROVER.as_bytes())], &["run `xacro"]);
    let links = String::from_iter((0..1001).map(|index| format!("<link name='l{index}'/>")));
    assert_refused(&[("a.urdf", format!("<robot>{links}</robot>").as_bytes())], &["1000 links"]);
}

#[test]
fn no_lost_line_makes_it_panic() {
    let lines = Vec::from_iter(ROVER.lines());
    for lost in (0..lines.len()).step_by(3) {
        let damaged = [&lines[..lost], &lines[lost + 1..]].concat().join("\n");
        match try_rig(&[("a.urdf", damaged.as_bytes())]) {
            Ok((model, _)) => assert!(model.mass.is_finite() && model.size.is_finite()),
            Err(error) => assert_eq!(error.file.as_deref(), Some("a.urdf")),
        }
    }
}
