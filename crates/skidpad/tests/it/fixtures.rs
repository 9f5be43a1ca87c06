//! The frozen files of `tests/fixtures`, which every later release must open.

mod recordings;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use skidpad_drive::Setup;
use skidpad_host::{Lab, files};
use skidpad_progress::Roster;
use skidpad_rig::{Rig, Saved};
use skidpad_spec::{Files, Kind, Text};

use crate::Desk;

fn folder(version: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/version-{version}"))
}

/// With a copy of each fixture of a version.
fn desk(version: u32) -> Desk {
    let desk = Desk::new();
    for entry in fs::read_dir(folder(version)).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), desk.0.path().join(entry.file_name())).unwrap();
    }
    desk
}

/// The built-in content, and one file of version 1.
fn holding(name: &str) -> Files {
    let mut files = skidpad_content::files();
    files.insert(name, fs::read(folder(1).join(name)).unwrap());
    files
}

/// All that `wanted` has is in `found`, whose objects may have gained keys.
#[track_caller]
fn assert_within(wanted: &Value, found: &Value, place: &str) {
    match (wanted, found) {
        (Value::Object(wanted), Value::Object(_)) => {
            wanted.iter().for_each(|(key, value)| assert_within(value, &found[key], &format!("{place}.{key}")));
        }
        (Value::Array(wanted), Value::Array(found)) if wanted.len() == found.len() => {
            wanted.iter().zip(found).for_each(|(wanted, found)| assert_within(wanted, found, place));
        }
        (Value::Number(wanted), Value::Number(found)) => {
            let [wanted, found] = [wanted, found].map(|number| number.as_f64().unwrap());
            assert!((wanted - found).abs() <= 1e-6 * wanted.abs(), "{place} is {found}, and should be {wanted}");
        }
        _ => assert_eq!(wanted, found, "{place}"),
    }
}

/// The figures are those that the files state, and none that the physics works out.
#[test]
fn version_1_is_checked_without_a_warning() {
    let (desk, corners) = (desk(1), ["fl", "fr", "rl", "rr"]);
    for (name, facts) in [
        ("vehicle.toml", json!({ "mass": 285 + 75, "wheelbase": 1.27, "wheels": corners, "four_wheel_drive": true })),
        ("vehicle-car.toml", json!({ "mass": 1560, "wheelbase": 2.8, "model": "14dof", "steering": "advanced" })),
        ("vehicle-motorcycle.toml", json!({ "mass": 250.65, "wheelbase": 1.41, "wheels": ["front", "rear"] })),
        ("vehicle-rover.toml", json!({ "mass": 194, "wheelbase": 1.7, "wheels": corners })),
        (
            "tire.toml",
            json!({ "nominal_load": 900, "radius": 0.315, "vertical_stiffness": 35e3, "cornering_stiffness": 5600 }),
        ),
        ("look.toml", json!({ "kind": "look" })),
        ("prop.toml", json!({ "pieces": 2, "can_come_loose": true })),
        (
            "world.toml",
            json!({ "start": [-30, -40, 5], "heading": 90_f64.to_radians(), "places": ["gate"], "trails": ["lane"] }),
        ),
        ("scenario.toml", json!({ "title": "Across the yard", "vehicle": "Quad", "goals": ["corner"] })),
        ("inputs.csv", json!({ "rows": 3, "duration": 3, "controls": ["throttle", "steer"] })),
        ("rig.toml", json!({ "kind": "rig" })),
        ("study.toml", json!({ "conditions": 2, "balanced_every": 2 })),
        ("mapping.toml", json!({ "channels": ["time", "speed", "steering_wheel_angle", "imu.ay"] })),
        ("text.toml", json!({ "phrases": 3 })),
        ("progress.json", json!({ "riders": ["Zoë"], "lessons": ["lake"], "attempts": 3 })),
    ] {
        let found = desk.json(&format!("check {name}"));
        assert_within(&facts, &found, name);
        assert_eq!(found["warnings"], json!([]), "{name}");
    }
}

#[test]
fn the_scenario_of_version_1_is_ridden_in_its_world() {
    let scenario = Some(folder(1).join("scenario.toml").display().to_string());
    let (mut drive, _) = files::start(&Setup { scenario, driver: Some("careful".into()), ..Setup::default() }).unwrap();
    let channel = |name: &str| drive.channels().iter().find(|it| it.name == name).unwrap().read(drive.sim());
    assert!((channel("speed") - 12.5).abs() < 0.01 && (channel("y") + 45.0).abs() < 0.01);
    assert!((channel("parked/y") + 52.0).abs() < 0.01 && drive.last_tick() == 20_000);

    let world = &drive.stage().world;
    let [hill, pond] = [(70.0, 50.0), (10.0, -45.0)].map(|(x, y)| world.top_at(x, y).unwrap());
    assert!((hill.z - 9.0).abs() < 0.1 && world.water_depth(pond) > 1.0 && world.gravity() == 9.8);
    assert_eq!(world.surfaces()[usize::from(world.surface_at(hill).0)].name, "lawn");
    assert!(drive.scene().props.iter().any(|prop| prop.outline.name == "Crates"));
    drive.advance(100).unwrap();
}

#[test]
fn the_rig_of_version_1_takes_its_calibration() {
    let mut rig = Rig::load(&holding("rig.toml"), Some("rig.toml"), &[]).unwrap();
    let (spec, force) = (&rig.spec, rig.spec.force_feedback.as_ref().unwrap());
    let figures = [force.gain, force.strength, spec.safety.timeout, spec.telemetry.rate, spec.udp.max_torque];
    assert_within(&json!([0.4, 8, 0.05, 60, 6]), &json!(figures), "rig");
    assert!(!spec.safety.armed && spec.hil.as_ref().unwrap().lockstep && spec.has_telemetry());
    assert_eq!(spec.motion.as_ref().unwrap().hexapod.stroke, 0.3);

    Saved::load(&holding("rig.calibration.toml"), "rig.calibration.toml").unwrap().apply(&mut rig);
    let force = rig.spec.force_feedback.unwrap();
    assert_eq!((force.gain, force.invert), (0.7, Some(true)));
    let throttle = json!({ "device": "Pedals", "axis": 2, "rest": 1, "full": -0.9, "dead_zone": 0.02 });
    let controls = json!({ "range": 9.42, "throttle": throttle, "buttons": { "rewind": { "button": 4 } } });
    assert_within(&controls, &json!(rig.spec.controls), "controls");
}

fn open_study(desk: &Desk, record: &str) -> skidpad_host::Result<Lab> {
    desk.write("results/participant-P1/record.json", record);
    Lab::open(&desk.path("study.toml").to_string_lossy(), &desk.path("results"))
}

#[test]
fn a_study_goes_on_from_its_record_of_version_1() {
    let desk = desk(1);
    assert_eq!(open_study(&desk, &desk.read("study-record.json")).unwrap().settle(), [""; 0]);
    let table = desk.read("results/results.csv");
    let [names, cells] = [0, 1].map(|row| table.lines().nth(row).unwrap().split(','));
    let wanted = json!({
        "condition": "dry", "vehicle": "quad", "ended": "2026-12-31T07:39:22Z", "outcome": "finished", "time": "1",
        "recording": "participant-P1/1-dry.mcap", "max_tilt": "0.001246696884351825",
        "answer.feel.grip": "3", "answer.feel.twice": "6", "answer.notes.free": "'=fine",
    });
    assert_within(&wanted, &Value::from_iter(names.zip(cells)), "results");
}

#[test]
fn a_drive_that_another_release_left_unrecorded_is_not_simulated_by_this_one() {
    let desk = desk(1);
    let mut record: Value = serde_json::from_str(&desk.read("study-record.json")).unwrap();
    record["drives"][0]["outcome"].take();
    desk.write("results/participant-P1/1-dry.json", r#"{ "release": "0.0.1", "tick": 1000, "commands": [] }"#);
    let troubles = open_study(&desk, &record.to_string()).unwrap().settle();
    assert!(troubles.len() == 1 && troubles[0].contains("Skidpad 0.0.1 took this drive"), "{troubles:?}");
    assert!(desk.path("results/participant-P1/1-dry.json").exists());
}

#[test]
fn progress_words_and_a_link_of_version_1_lose_nothing() {
    let (files, mut roster) = (holding("progress.json"), Roster::default());
    let riders = roster.merge_file("progress.json", &files).unwrap().riders;
    let [mut stored, written] =
        [files.text("progress.json").unwrap().into_owned(), roster.write(&riders, false).unwrap()]
            .map(|text| serde_json::from_str::<Value>(&text).unwrap());
    assert_within(&stored["riders"].take(), &written["riders"], "riders");

    let text = Text::load(&holding("text.toml"), Some("text.toml")).unwrap();
    assert_eq!(text.get("page.menu.resume"), Some("Fortsätt"));
    assert_eq!(text.translate("Stop on the shore"), "Stanna på stranden");

    let desk = desk(1);
    let [(name, lesson)] = &skidpad_editor::link::unpack(&desk.read("lesson-link.txt")).unwrap()[..] else { panic!() };
    desk.write(name, lesson);
    assert_within(&json!({ "title": "Hop", "goals": ["there"] }), &desk.json("check yard.toml"), name);
}

/// A refusal names the version that is read, so raising that without adding a fixture fails here.
#[test]
fn a_newer_version_is_refused_and_the_present_one_has_a_fixture() {
    let others = ["mapping.toml", "text.toml", "rig.calibration.toml", "progress.json", "study-record.json"];
    let others = others.into_iter().chain(["lesson-link.txt", "recording-lesson.mcap.gz"]).map(str::to_owned);
    for name in Kind::ALL.map(|kind| format!("{}.toml", kind.name())).into_iter().chain(others) {
        let present =
            (1..).take_while(|&version| folder(version).is_dir()).filter(|&it| folder(it).join(&name).exists());
        let present = present.last().unwrap_or_else(|| panic!("there is no fixture {name}"));
        let (desk, newer) = (desk(present), present + 1);
        let raised = |form: &str| {
            let [from, to] = [present, newer].map(|version| form.replace('N', &version.to_string()));
            desk.read(&name).replacen(&from, &to, 1)
        };
        let check = |name: &str, bytes: Vec<u8>| {
            desk.write(name, bytes);
            let output = desk.command(&format!("check {name}")).output().unwrap();
            assert_eq!(output.status.code(), Some(2), "{name}");
            String::from_utf8(output.stderr).unwrap()
        };
        let refusal = match name.as_str() {
            "study-record.json" => open_study(&desk, &raised("\"version\": N")).err().unwrap().to_string(),
            "lesson-link.txt" => skidpad_editor::link::unpack(&raised("N-")).unwrap_err().to_string(),
            "progress.json" => check(&name, raised("\"version\": N").into()),
            "recording-lesson.mcap.gz" => check("newer.mcap", recordings::as_version(&desk.path(&name), newer)),
            _ => check(&name, raised("\nversion = N").into()),
        };
        let wanted = format!("has format {newer} and this Skidpad reads {present}; update Skidpad");
        assert!(refusal.contains(&wanted), "{name}: {refusal}");
    }
}
