//! The manual's rigged example and a URDF rover, from files on disk.

use crate::Desk;

const MANUAL: &str = include_str!("../../../../docs/rigging.md");
const EXAMPLE: &str = include_str!("../../../../docs/examples/scout.toml");
const ROVER: &str = include_str!("../../../rigging/tests/data/rover.urdf");

fn with_scout() -> Desk {
    let desk = Desk::new();
    desk.write("my/scout.toml", EXAMPLE);
    desk.write("my/scout.obj", include_str!("../../../../docs/examples/scout.obj"));
    desk.write("my/scout.mtl", include_str!("../../../../docs/examples/scout.mtl"));
    desk.write("go.csv", "time,speed,steer\n0,0.8,0\n3,0.8,0\n3.1,0.8,0.5\n5,0.8,0.5\n");
    desk
}

/// It holds the speed that `go.csv` asks for, straight on, and then turns left.
#[track_caller]
fn assert_drives(desk: &Desk, vehicle: &str) {
    desk.output(&format!("run free --vehicle {vehicle} --inputs go.csv --out log.csv --out log.mcap"));
    let [speed, yaw] = ["speed", "yaw"].map(|name| desk.channel("log.csv", name));
    assert!((speed[290] - 0.8).abs() < 0.02 && yaw[290].abs() < 0.02, "{} m/s, {} rad", speed[290], yaw[290]);
    assert!(yaw[499] > 0.3, "it turned by {} rad", yaw[499]);
}

#[test]
fn the_manuals_example_checks_drives_and_verifies_without_its_files() {
    assert!(MANUAL.contains(EXAMPLE));
    let desk = with_scout();
    let model = desk.json("check my/scout.obj");
    let hull = &model["nodes"][0];
    assert_eq!((&hull["name"], &hull["size"]), (&"hull".into(), &serde_json::json!([680.0, 180.0, 380.0])));
    let facts = desk.json("check my/scout.toml");
    assert_eq!(facts["warnings"], serde_json::json!([]));
    assert!((facts["wheel_sizes"][0]["radius"].as_f64().unwrap() - 0.12).abs() < 1e-3, "{facts}");
    assert!(desk.output("check my/scout.toml").contains("rocker_left: mass "));
    assert_drives(&desk, "my/scout.toml");

    std::fs::remove_dir_all(desk.path("my")).unwrap();
    assert_eq!(desk.json("replay log.mcap --verify")["verified"], true);
}

#[test]
fn a_urdf_rover_drives_from_its_package_and_prints_as_toml() {
    let desk = with_scout();
    let mesh = "<mesh filename=\"package://rover/meshes/scout.obj\" scale=\"0.0005 0.0005 0.0005\"/>";
    desk.write("rover/urdf/rover.urdf", ROVER.replace("<sphere radius=\"0.03\"/>", mesh));
    std::fs::rename(desk.path("my"), desk.path("rover/meshes")).unwrap();
    assert_drives(&desk, "rover/urdf/rover.urdf");
    let files = ["../../rover/meshes/scout.mtl", "../../rover/meshes/scout.obj", "rover.urdf"];
    let files = files.map(|path| format!("rover/urdf/{path}"));
    assert_eq!(desk.json("check log.mcap")["files"].as_array().unwrap()[1..], files);
    assert_eq!(desk.json("replay log.mcap --verify")["verified"], true);

    desk.write("rover/urdf/rover.toml", desk.output("show rover/urdf/rover.urdf"));
    let digest = |vehicle: &str| {
        desk.json(&format!("run free --duration 1 --inputs go.csv --vehicle rover/urdf/{vehicle}"))["digest"].clone()
    };
    assert_eq!(digest("rover.toml"), digest("rover.urdf"));
    assert_ne!(digest("rover.urdf --set vehicle.actuator.fl.torque=0.1"), digest("rover.urdf"));
    desk.write("a.urdf.xacro", ROVER);
    desk.assert_refuses("run free --vehicle a.urdf.xacro", &["a.urdf.xacro", "run `xacro"]);
}

#[test]
fn one_file_is_placed_many_times() {
    let desk = with_scout();
    desk.write("my/rover.urdf", ROVER);
    let other = |name: &str, vehicle: &str, y: i32| {
        format!("[[other]]\nname = '{name}'\nvehicle = '{vehicle}'\nstart = {{ y = {y} }}\ninputs = '../go.csv'\n")
    };
    let others = [other("b", "scout.toml", 10), other("c", "rover.urdf", 20), other("d", "rover.urdf", 30)].concat();
    desk.write("my/herd.toml", format!("kind = 'scenario'\nvehicle = 'scout.toml'\n{others}"));
    desk.output(
        "run my/herd.toml --inputs go.csv --duration 2 --set other.d.vehicle.body.base_link.mass=50 --out log.csv",
    );
    let last = |name: &str| *desk.channel("log.csv", name).last().unwrap();
    assert!(last("x") > 1.0 && (last("b/x") - last("x")).abs() < 1e-3 && (last("b/y") - last("y") - 10.0).abs() < 1e-3);
    let load = |name: &str| {
        ["fl", "fr", "rl", "rr"].map(|wheel| last(&format!("{name}/wheel.{wheel}.fz"))).iter().sum::<f64>()
    };
    assert!(
        (load("c") / 9.81 - 40.3).abs() < 0.5 && (load("d") / 9.81 - 65.3).abs() < 0.5,
        "{} {}",
        load("c"),
        load("d")
    );
}
