//! Progress is counted once, survives any merging, and opens in every later release.

use proptest::prelude::*;
use serde_json::{Value, json};
use skidpad_progress::{ClassTable, Count, MOST_BYTES, Merged, Roster, Stamp, TableOptions, check};
use skidpad_spec::{Files, Result};

/// As the first release wrote it. Never change this file; give a new format a sample of its own.
const VERSION_1: &str = include_str!("version-1.json");

fn holding(bytes: impl AsRef<[u8]>) -> Files {
    let mut files = Files::default();
    files.insert("rider.json", bytes.as_ref());
    files
}

fn merge(roster: &mut Roster, bytes: impl AsRef<[u8]>) -> Result<Merged> {
    roster.merge_file("rider.json", &holding(bytes))
}

fn opened(texts: &[&str]) -> Roster {
    let mut roster = Roster::default();
    texts.iter().for_each(|text| drop(merge(&mut roster, text).unwrap()));
    roster
}

fn record(roster: &mut Roster, rider: &str, visit: &str, lesson: &str, event: Value) {
    let entry = json!({ "id": 1, "lesson": lesson, "title": lesson.to_uppercase(), "event": event });
    roster.record(Stamp { rider, visit, date: "2026-06-01" }, &serde_json::from_value(entry).unwrap()).unwrap();
}

fn began() -> Value {
    json!({ "type": "began" })
}

fn crashed(cause: &str) -> Value {
    json!({ "type": "crashed", "cause": cause })
}

fn ended(outcome: &str, stars: u32, time: f64) -> Value {
    json!({ "type": "ended", "outcome": outcome, "stars": stars, "time": time, "risks": ["no-helmet"] })
}

fn export(roster: &Roster, id: &str) -> String {
    roster.write(&[id.to_owned()], true).unwrap()
}

fn table(roster: &Roster) -> ClassTable {
    roster.table(&TableOptions { unnamed: "Rider".into(), ..TableOptions::default() })
}

fn pairs(counts: &[Count]) -> Vec<(&str, u32)> {
    counts.iter().map(|count| (count.name.as_str(), count.times)).collect()
}

fn csv(roster: &Roster) -> String {
    let words = json!({
        "rider": "Rider", "lesson": "Lesson", "attempts": "Attempts", "passes": "Passes", "best_stars": "Stars",
        "badge": "Badge", "best_time": "Time", "crashes": "Crashes", "last_ride": "Last",
        "causes": { "water": "Crash: Water" }, "risks": {},
    });
    table(roster).csv(&serde_json::from_value(words).unwrap())
}

#[test]
fn version_1_opens() {
    let table = table(&opened(&[VERSION_1]));
    let (zoe, lake) = (&table.riders[0], &table.riders[0].lessons["lake"]);
    assert_eq!(
        (&*zoe.name, zoe.badges, zoe.attempts, zoe.last_ride.as_deref()),
        ("Zoë Ayapan", 1, 6, Some("2026-05-11"))
    );
    assert_eq!((lake.attempts, lake.passes, lake.best_stars, lake.best_time), (5, 3, 3, Some(71.52)));
    assert_eq!(pairs(&table.crashes), [("water", 2), ("collision", 1), ("skid", 1)]);
    assert_eq!((pairs(&table.risks), pairs(&zoe.free_crashes)), (vec![("no-helmet", 1)], vec![("rollover", 4)]));
    assert_eq!(check("rider.json", &holding(VERSION_1)).unwrap()["riders"], json!(["Zoë Ayapan"]));
}

#[test]
fn it_opens_as_windows_saves_it() {
    let utf16: Vec<u8> = format!("\u{FEFF}{VERSION_1}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [utf16, format!("\u{FEFF}{}", VERSION_1.replace('\n', "\r\n")).into_bytes()] {
        let mut roster = Roster::default();
        merge(&mut roster, bytes).unwrap();
        assert_eq!(roster, opened(&[VERSION_1]));
    }
}

#[test]
fn only_a_pass_earns_stars_and_a_time() {
    let mut roster = Roster::default();
    let events = [began(), crashed("water"), ended("failed", 3, 5.0), began(), ended("passed", 2, 61.0), began()];
    for event in events.into_iter().chain([ended("passed", 1, 58.204)]) {
        record(&mut roster, "a", "v", "lake", event);
    }
    record(&mut roster, "a", "v", "", crashed("rollover"));
    let table = table(&roster);
    let lake = &table.riders[0].lessons["lake"];
    assert_eq!(
        (lake.attempts, lake.passes, lake.best_stars, lake.best_time, lake.has_badge),
        (3, 2, 2, Some(58.2), false)
    );
    assert_eq!((table.lessons.len(), table.lessons[0].tried, table.lessons[0].passed), (1, 1, 1));
    assert_eq!((pairs(&table.crashes), &*table.riders[0].name), (vec![("water", 1)], "Rider"));
}

#[test]
fn a_rider_carried_between_two_machines_is_counted_once() {
    let mut school = Roster::default();
    record(&mut school, "a", "monday", "lake", began());
    let early = export(&school, "a");
    record(&mut school, "a", "monday", "lake", began());
    let mut home = opened(&[&early]);
    record(&mut home, "a", "tuesday", "lake", began());
    home.rename("a", " Ana\n Lee ").unwrap();

    let mut class = opened(&[&export(&home, "a"), &export(&school, "a")]);
    assert!(!merge(&mut class, &early).unwrap().is_new);
    assert_eq!(Vec::from_iter(table(&class).riders.iter().map(|r| (&*r.name, r.attempts))), [("Ana Lee", 3)]);
}

#[test]
fn namesakes_stay_apart_unless_joined() {
    let mut roster = Roster::default();
    for (id, name) in [("a", "Sam"), ("b", "sam"), ("c", ""), ("d", "")] {
        roster.rename(id, name).unwrap();
        record(&mut roster, id, id, "lake", began());
    }
    let rows = |join_namesakes| {
        let table = roster.table(&TableOptions { unnamed: "Rider".into(), join_namesakes, lessons: vec![] });
        assert_eq!(table.namesakes, ["Sam"]);
        Vec::from_iter(table.riders.into_iter().map(|rider| format!("{} {}", rider.name, rider.attempts)))
    };
    assert_eq!(rows(false), ["Sam 1", "sam (2) 1", "Rider 1", "Rider (2) 1"]);
    assert_eq!(rows(true), ["sam 2", "Rider 1", "Rider (2) 1"]);
}

#[test]
fn a_bad_file_is_refused_with_its_cause_and_changes_nothing() {
    let changed = |from: &str, to: &str| VERSION_1.replacen(from, to, 1).into_bytes();
    let cases: [(Vec<u8>, &str); 16] = [
        (vec![], "empty"),
        (VERSION_1[..400].into(), "cut off"),
        (b"\x89PNG\r\n\x1a\n\0\0".into(), "not a progress file"),
        (b"kind = \"scenario\"".into(), "not a progress file"),
        (b"{\"outcome\": \"passed\"}".into(), "not a progress file"),
        (vec![b' '; MOST_BYTES + 1], "over 10 MB"),
        (format!("{{\"a\":{}", "[".repeat(9999)).into(), "damaged"),
        (br#"{"kind": "progress", "version": 2, "people": 1}"#.into(), "update Skidpad"),
        (br#"{"kind": "progress", "version": 1, "riders": []}"#.into(), "no rider"),
        (changed("\"attempts\": 3", "\"attempts\": -3"), "lessons.lake.attempts"),
        (changed("\"passes\": 1", "\"passes\": 9"), "more passes than attempts"),
        (changed("\"best_stars\": 1", "\"best_stars\": 4"), "more than three stars"),
        (changed("71.52", "-1"), "impossible time"),
        (changed("2026-05-04", "05/04/2026"), "not a date"),
        (changed("\"risks\"", "\"rusks\""), "rusks"),
        (changed("\"skid\"", "\"water\""), "`water` comes twice"),
    ];
    for (bytes, cause) in cases {
        let mut roster = Roster::default();
        let error = merge(&mut roster, bytes).unwrap_err().to_string();
        assert!(error.starts_with("rider.json") && error.contains(cause), "{error}, and not {cause}");
        assert_eq!(roster, Roster::default());
    }
}

#[test]
fn the_csv_has_a_row_for_each_rider_and_lesson() {
    let expected = "\u{FEFF}Rider,Last,Lesson,Attempts,Passes,Stars,Badge,Time,Crashes,Crash: Water,collision,skid,no-helmet\r\n\
        Zoë Ayapan,2026-05-11,Around the yard,1,0,0,0,,1,0,1,0,0\r\n\
        Zoë Ayapan,2026-05-11,The lake,5,3,3,1,71.52,3,2,0,1,1\r\n";
    assert_eq!(csv(&opened(&[VERSION_1])), expected);
}

#[test]
fn no_name_becomes_a_formula() {
    let cases = [
        ("<b>=1+1", "<b>=1+1"),
        ("=1+1", "'=1+1"),
        ("\t@SUM(A1)", "'@SUM(A1)"),
        ("-2+3", "'-2+3"),
        ("a;=1+1", "a;'=1+1"),
        ("Lee, \"Jo\"", "\"Lee, \"\"Jo\"\"\""),
        ("Mary-Ann", "Mary-Ann"),
    ];
    for (name, cell) in cases {
        let mut roster = Roster::default();
        roster.rename("a", name).unwrap();
        record(&mut roster, "a", "v", "+x", crashed("=y"));
        let csv = csv(&roster);
        assert!(csv.ends_with(&format!(",'=y\r\n{cell},2026-06-01,'+X,1,0,0,0,,1,1\r\n")), "{csv}");
    }
}

proptest! {
    /// Three machines ride, and export after every event.
    #[test]
    fn exports_merge_in_any_order_to_all_that_was_ridden(
        steps in prop::collection::vec((0..3usize, 0..4u32, any::<u32>()), 1..30),
    ) {
        let (mut machines, mut truth, mut exports) = (vec![Roster::default(); 3], Roster::default(), Vec::new());
        for (machine, kind, order) in steps {
            let event = [began(), crashed("skid"), ended("passed", order % 4, f64::from(order % 99)), ended("failed", 0, 1.0)];
            for roster in [&mut machines[machine], &mut truth] {
                record(roster, "a", &format!("visit-{machine}"), "lake", event[kind as usize].clone());
            }
            exports.push((order, export(&machines[machine], "a")));
            merge(&mut machines[order as usize % 3], &exports[order as usize % exports.len()].1).unwrap();
        }
        exports.sort();
        prop_assert_eq!(opened(&Vec::from_iter(exports.iter().chain(&exports).map(|(_, text)| text.as_str()))), truth);
    }

    #[test]
    fn a_file_with_one_wrong_byte_is_refused_or_opens_again(index in 0..VERSION_1.len(), byte: u8) {
        let (mut bytes, mut roster) = (Vec::from(VERSION_1), Roster::default());
        bytes[index] = byte;
        if let Ok(merged) = merge(&mut roster, bytes) {
            prop_assert_eq!(opened(&[&export(&roster, &merged.riders[0])]), roster);
        }
    }
}
