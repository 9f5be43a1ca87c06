//! Files as Windows tools and spreadsheets save them give what clean ones give, or a message that names the cause.

use crate::{assert_refused, check};
use skidpad_analysis::{Log, Mapping, Table};

/// The same text in each encoding and with each line end.
fn saved(text: &str) -> [(&'static str, Vec<u8>); 5] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let ansi = |letter| match letter {
        '€' => 0x80,
        '’' => 0x92,
        latin => latin as u8,
    };
    [
        ("CRLF", windows[3..].into()),
        ("UTF-8 with a mark", windows.clone().into()),
        ("UTF-16 LE", windows.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16 BE", windows.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("Windows-1252", windows[3..].chars().map(ansi).collect()),
    ]
}

#[test]
fn every_text_format_reads_the_same_in_every_encoding() {
    for (name, text) in [
        ("a.toml", "kind = 'world'\nslope = '5°'\nplace = [{ name = 'Côte d’été €', at = [1, 2] }]\n"),
        ("a.csv", "Essai n° 7\ntime,steer_angle (°)\n0,0\n2.5,20\n"),
        ("a.tir", include_str!("../../../tire/tests/data/plain.tir")),
        ("a.asc", include_str!("../../samples/grid.asc")),
        ("a.obj", include_str!("../../samples/ramp.obj")),
        ("a.stl", include_str!("../../samples/ramp.stl")),
        ("a.gltf", include_str!("../../samples/ramp.gltf")),
        ("a.xodr", include_str!("../../samples/roads.xodr")),
        ("a.osm", include_str!("../../samples/village.osm")),
    ] {
        let clean = check(name, text).unwrap();
        for (form, bytes) in saved(text) {
            assert_eq!(check(name, bytes).as_ref(), Ok(&clean), "{name} in {form}");
        }
    }
}

#[test]
fn a_streets_name_keeps_its_letters() {
    let text = include_str!("../../samples/village.osm").replace("Chips Lane", "l’Été");
    for (form, bytes) in saved(&text) {
        let chart = skidpad_import::read_map("a.osm", &crate::holding("a.osm", &bytes), Default::default()).unwrap();
        assert!(chart.map.layout.roads.iter().any(|road| road.name == "Fish & l’Été"), "{form}");
    }
}

#[test]
fn a_mistake_in_toml_is_traced_to_its_habit() {
    for (line, cause) in [
        (r#"ground.file = "C:\Users\ana\hill.asc""#, "'single quotes'"),
        (r#"ground.file = "maps\hill.asc""#, "'single quotes'"),
        (r#"ground.file = "maps\town.asc""#, "'single quotes'"),
        ("slope = 0,1", "decimals with a point"),
        ("title = “Hill”", "curled the quotes"),
        ("slope =\u{a0}0.1", "no-break"),
        ("kind = 'world'", "each key"),
        ("slope = 0.1\rseed = 2", "line ends"),
        ("```", "no part of the file"),
        ("slope = 5 deg", "need \"quotes\""),
    ] {
        assert_refused("a.toml", format!("kind = 'world'\n{line}\n"), &["a.toml:2", cause]);
    }
}

#[test]
fn inputs_may_have_notes_and_dashes_for_units() {
    let clean = check("a.csv", "time,throttle\n0,0\n1.5,1").unwrap();
    for text in [
        "time,Remarks,throttle\n0,\"start, 2.5 m\",0\n,a note alone,\n1.5,,1",
        "time,throttle,Notes\n0,0\n1.5,1,done",
        "time (ms),throttle\n-,-\n0,0\n1500,1",
        "time;throttle\n0;0\n1,500;1",
    ] {
        assert_eq!(check("a.csv", text).as_ref(), Ok(&clean), "{text}");
    }
}

#[test]
fn a_thousands_separator_in_inputs_does_not_pass_for_a_decimal_mark() {
    for (text, place) in [
        ("time (ms);throttle\n0;0,5\n1.000;0,5\n2.000;1", "a.csv:3"),
        ("time (ms),throttle\n0,0.5\n500,0.5\n\"1,000\",1", "a.csv:4"),
        ("time (ms),throttle\n0,0\n\"1,000.5\",1", "a.csv:3"),
        ("time (ms);throttle\n0;0\n1 000;1", "a.csv:3"),
    ] {
        assert_refused("a.csv", text, &[place, "no thousands separator"]);
    }
}

#[test]
fn a_row_of_dashes_is_not_a_logs_header() {
    let table = Table::parse("a.csv", "time,speed\n-,-\n0,10\n0.5,12.5").unwrap();
    let log = Log::read(&table, &Mapping::default(), &[("time", "s"), ("speed", "m/s")]).unwrap();
    assert_eq!(log.time, [0.0, 0.5]);
    assert!(log.signal("speed").is_some());
}
