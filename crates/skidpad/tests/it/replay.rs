//! Recordings and reports: `run --out` and `replay`.

use std::fs;

use skidpad_record::{Entry, McapLog, Recording};

use crate::{Desk, slope};

const SWERVE: &str = "time,steer\n0,0\n1,0\n1.2,1\n4,1\n";
const ROLL: &str = "run free --inputs swerve.csv --set start.speed=16";

#[test]
fn a_recording_verifies_and_converts_to_the_logs_of_its_run() {
    let desk = Desk::new();
    desk.write("swerve.csv", SWERVE);
    let report = desk.json(&format!("{ROLL} --rate 30 --out a.mcap --out a.csv --out a.html"));
    assert_eq!(report, desk.json(ROLL), "recording must not change the run");
    fs::remove_file(desk.path("swerve.csv")).unwrap();

    let verified = desk.json("replay a.mcap --verify --out b.csv --out b.HTML");
    assert!(verified["verified"] == true && verified["digest"] == report["digest"], "{verified}");
    assert!(desk.read("a.csv") == desk.read("b.csv") && desk.read("a.html") == desk.read("b.HTML"));
    assert!(desk.read("a.html").contains(r#"<p class="sentence">"#));
    let facts = desk.json("check a.mcap");
    assert!(facts["kind"] == "recording" && facts["crashes"][0] == "rollover" && facts["files"][0] == "swerve.csv");
}

#[test]
fn a_recording_carries_its_terrain_and_writes_none_of_its_files() {
    let (desk, other) = (Desk::new(), Desk::new());
    desk.write("maps/slope.asc", slope());
    desk.output("run free --world maps/slope.asc --duration 0.5 --out a.mcap");
    other.write("a.mcap", fs::read(desk.path("a.mcap")).unwrap());
    other.write("maps/slope.asc", "another file of that name");
    assert!(other.output("replay a.mcap --verify --out a.html").starts_with("verified"));
    assert_eq!(other.names(), ["a.html", "a.mcap", "maps"]);
    assert_eq!(other.read("maps/slope.asc"), "another file of that name");
}

#[test]
fn a_recording_that_differs_fails_with_the_place() {
    let desk = Desk::new();
    desk.output("run free --duration 1 --set start.speed=5 --out a.mcap");
    let bytes = fs::read(desk.path("a.mcap")).unwrap();
    let recording = Recording::open("a.mcap", &bytes).unwrap();
    let mut log = McapLog::new(fs::File::create(desk.path("b.mcap")).unwrap(), &recording.header, "", []).unwrap();
    for (tick, mut entry) in recording.entries() {
        if let (500, Entry::Channels(values)) = (tick, &mut entry) {
            values[1] += 1e-9;
        }
        log.write(tick, &entry).unwrap();
    }
    log.finish().unwrap();

    let output = desk.command("replay b.mcap --verify --json").output().unwrap();
    let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(
        output.status.code() == Some(1) && result["verified"] == false && result["difference"]["at"] == 0.5,
        "{result}"
    );
    assert!(String::from_utf8_lossy(&output.stderr).contains("first differs at 0.500 s: `x` was"));
}

#[test]
fn a_bad_recording_is_refused_or_used_as_far_as_it_goes() {
    let desk = Desk::new();
    desk.output("run free --duration 10 --out whole.mcap");
    let bytes = fs::read(desk.path("whole.mcap")).unwrap();
    desk.write("cut.mcap", &bytes[..bytes.len() - 400_000]);
    desk.write("stump.mcap", &bytes[..5000]);
    desk.write("text.mcap", "time,speed\n");
    desk.write("named.csv", &bytes);

    let output = desk.command("replay cut.mcap --out cut.csv").output().unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("cut off after"));
    assert!((200..900).contains(&desk.channel("cut.csv", "time").len()));
    assert!(desk.json("check cut.mcap")["warnings"][0].as_str().unwrap().contains("cut off"));
    desk.assert_refuses("replay cut.mcap --verify", &["cut.mcap", "cut off after"]);
    desk.assert_refuses("replay stump.mcap", &["stump.mcap", "cut off before"]);
    desk.assert_refuses("check text.mcap", &["text.mcap", "not an MCAP"]);
    desk.assert_refuses("replay whole.mcp", &["did you mean `whole.mcap`?"]);
    desk.assert_refuses("replay whole.mcap --out whole.mcap", &[".csv or .html"]);
    desk.assert_refuses("replay named.csv --out named.csv", &["another name"]);
}

#[test]
fn a_translation_reaches_the_report() {
    let desk = Desk::new();
    desk.write("de.toml", desk.output("show text").replace("\"Top speed\"", "\"Höchsttempo\""));
    desk.output("run free --duration 0.1 --text de.toml --out a.html --out a.mcap");
    desk.output("replay a.mcap --out b.html");
    desk.output("run free --duration 0.1 --out english.mcap");
    desk.output("replay english.mcap --text de.toml --out c.html");
    assert!(["a.html", "b.html", "c.html"].iter().all(|name| desk.read(name).contains("Höchsttempo")));
}
