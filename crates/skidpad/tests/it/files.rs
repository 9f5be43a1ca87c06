//! Files on disk: where people keep them, and how large they may be.

use crate::{Desk, slope};
use skidpad_spec::Limit;

#[test]
fn a_file_over_its_limit_is_refused_by_its_length() {
    let desk = Desk::new();
    let endings = Limit::ALL.into_iter().filter_map(|limit| Some((*limit.endings.first()?, limit)));
    for (ending, limit) in endings.chain([("json", Limit::PROGRESS), ("osm", Limit::OTHER)]) {
        let name = format!("huge.{ending}");
        std::fs::File::create(desk.path(&name)).unwrap().set_len(limit.bytes() + 1).unwrap();
        desk.assert_refuses(&format!("check {name}"), &[&name, &format!("over {} MB", limit.megabytes), limit.what]);
        std::fs::remove_file(desk.path(&name)).unwrap();
    }
}

#[test]
fn folders_may_have_spaces_and_accents_and_paths_backslashes() {
    let desk = Desk::new();
    // Feet, so that the result shows whether the projection was read.
    let projection = r#"PROJCS["State Plane",UNIT["Foot",0.3048]]"#;
    let inputs = "time,throttle\n0,0\n0.2,1\n";
    let digest = |world: &str, inputs: &str| {
        let output = desk.command("run free --json").args(["--world", world, "--inputs", inputs]).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["digest"].clone()
    };
    desk.write("world.toml", "ground.file = 'hill.asc'");
    desk.write("hill.asc", slope());
    desk.write("inputs.csv", inputs);
    let in_meters = digest("world.toml", "inputs.csv");
    desk.write("hill.prj", projection);
    let clean = digest("world.toml", "inputs.csv");
    assert_ne!(clean, in_meters);

    desk.write("Mes essais/été 2/mon monde.toml", "\u{feff}ground.file = '..\\Höhen & Co\\HÜGEL.ASC'\r\n");
    desk.write("Mes essais/Höhen & Co/HÜGEL.ASC", slope().replace('\n', "\r\n"));
    desk.write("Mes essais/Höhen & Co/HÜGEL.PRJ", projection);
    desk.write("Mes essais/entrées.CSV", "\u{feff}Essai 1;\r\nTime [ms];THROTTLE (%)\r\n0;0\r\n;\r\n200;100,0\r\n");
    assert_eq!(digest("Mes essais/été 2/mon monde.toml", "Mes essais/entrées.CSV"), clean);
}
