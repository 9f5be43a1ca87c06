//! Recordings that are ROS 2 bags too. The Python tests decode their messages.

use skidpad_drive::recording::Retake;
use skidpad_drive::{Command, Drive, Input, Setup};

use crate::Desk;

fn count(bytes: &[u8], text: &str) -> usize {
    bytes.windows(text.len()).filter(|window| *window == text.as_bytes()).count()
}

#[test]
fn a_bag_converts_as_any_recording_and_a_run_without_sensors_is_no_bag() {
    let desk = Desk::new();
    let run = "run free --duration 0.5 --set start.speed=5";
    desk.output(&format!("{run} --out plain.mcap --out plain.csv"));
    desk.output(&format!("{run} --set vehicle.sensor.imu.kind=imu --out bag.mcap"));
    desk.output("replay bag.mcap --verify --out bag.csv");
    assert_eq!(desk.read("bag.csv"), desk.read("plain.csv"));
    assert_eq!(desk.json("check bag.mcap")["digest"], desk.json("check plain.mcap")["digest"]);
    let [plain, bag] = ["plain.mcap", "bag.mcap"].map(|name| std::fs::read(desk.path(name)).unwrap());
    assert!(count(&plain, "jsonschema") > 0 && count(&plain, "base_link") == 0 && count(&bag, "jsonschema") == 0);
    for name in ["plain", "bag"] {
        desk.assert_refuses(&format!("replay {name}.mcap --out other.mcap"), &["copy the file"]);
    }
}

#[test]
fn a_ride_from_the_page_becomes_a_bag() {
    let (desk, files) = (Desk::new(), skidpad_content::files());
    let setup = Setup { scenario: Some("free".into()), person: true, ..Setup::default() };
    let mut drive = Drive::new(&setup, &files).unwrap();
    drive.send(Command::Sensor { vehicle: None, toml: "kind = 'gnss'".into() });
    drive.send(Command::Input { input: Input { forward: 1.0, ..Input::default() } });
    for paused in [false, true, false] {
        drive.send(Command::Pause { paused });
        drive.advance(1000).unwrap();
    }
    let retake = Retake { setup: &setup, files: &files, log: drive.log(), end: drive.tick(), progress: &mut |_| () };
    desk.write("ride.mcap", retake.recording().unwrap());
    desk.output("replay ride.mcap --out bag.mcap");
    assert_eq!(desk.json("replay bag.mcap --verify")["digest"], drive.digest());
    // The frame is named by each fix, of which a pause has none, and by the one fixed transform.
    assert_eq!(count(&std::fs::read(desk.path("bag.mcap")).unwrap(), "gnss_link"), 20 + 1);
}
