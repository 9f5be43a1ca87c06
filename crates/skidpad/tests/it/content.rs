//! `list`, `show` and `check`.

use crate::{Desk, slope};

#[test]
fn everything_listed_can_be_shown_saved_and_checked() {
    let desk = Desk::new();
    let (items, text) = (desk.json("list"), desk.output("list"));
    for item in items.as_array().unwrap() {
        let [kind, name, description] = ["kind", "name", "description"].map(|key| item[key].as_str().unwrap());
        assert!(!description.is_empty() && text.contains(description), "{kind} {name} needs a description");
        desk.write("mine.toml", desk.output(&format!("show {kind}/{name}")));
        assert_eq!(desk.json("check mine.toml")["kind"], kind, "{name}");
    }
    for name in ["quad", "utv", "flat", "valley", "free", "tilt-table", "braking", "lake"] {
        assert!(items.as_array().unwrap().iter().any(|item| item["name"] == name), "{name} is not listed");
    }
}

#[test]
fn a_saved_vehicle_drives_as_the_built_in_one_does() {
    let desk = Desk::new();
    desk.write("garage/mine.toml", desk.output("show quad"));
    assert_eq!(desk.json("run braking --vehicle garage/mine.toml"), desk.json("run braking --vehicle quad"));
}

#[test]
fn check_gives_a_grids_facts() {
    let desk = Desk::new();
    desk.write("slope.asc", slope());
    let facts = desk.json("check slope.asc");
    assert_eq!(facts["kind"], "elevation");
    let numbers = ["columns", "rows", "min", "max", "width", "depth"].map(|key| facts[key].as_f64().unwrap());
    assert_eq!(numbers, [11.0, 11.0, 7.0, 9.5, 110.0, 110.0]);
    assert!(desk.output("check slope.asc").starts_with("slope.asc: elevation"));
}

#[test]
fn bad_names_and_files_get_a_place_and_a_remedy() {
    let desk = Desk::new();
    desk.write("cut.asc", &slope()[..200]);
    desk.write("typo.toml", "kind = \"world\"\nslop = 0.1\n");
    desk.write("folder/file", "");
    std::fs::File::create(desk.path("huge.tif")).unwrap().set_len(600 << 20).unwrap();
    desk.assert_refuses("show qaud", &["did you mean `quad`?"]);
    desk.assert_refuses("check cut.acs", &["cut.acs", "did you mean `cut.asc`?"]);
    desk.assert_refuses("check cut.asc --json", &["cut.asc:7", "cut off"]);
    desk.assert_refuses("check typo.toml", &["typo.toml:2", "did you mean `slope`?"]);
    desk.assert_refuses("check ./folder", &["a folder"]);
    desk.assert_refuses("check huge.tif", &["huge.tif", "512 MB"]);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Desk::new().command("show valley").stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn check_reads_progress_and_translations() {
    let desk = Desk::new();
    desk.write(
        "class.json",
        r#"{"kind": "progress", "version": 1, "riders": [{"id": "a", "name": "Ana", "visits": []}]}"#,
    );
    desk.write("cut.json", r#"{"kind": "progress", "vers"#);
    desk.write("words.toml", desk.output("show text"));
    assert_eq!(desk.json("check class.json")["kind"], "progress");
    desk.assert_refuses("check cut.json", &["cut.json", "cut off"]);
    let words = desk.json("check words.toml");
    assert!(words["kind"] == "text" && words["warnings"] == serde_json::json!([]), "{words}");
}
