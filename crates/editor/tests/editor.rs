//! What the editor writes rides, reopens unchanged, and survives a link.

use proptest::prelude::*;
use skidpad_drive::{Drive, Outcome, Setup};
use skidpad_editor::*;
use skidpad_spec::{Files, Result};

fn holding(text: &str) -> Files {
    let mut files = skidpad_content::files();
    files.insert("yard.toml", text.as_bytes());
    files
}

fn reopen(text: &str) -> Result<Draft> {
    Draft::read("yard.toml", &holding(text))
}

fn mph(amount: f64) -> Speed {
    Speed { amount, unit: SpeedUnit::Mph }
}

/// Straight east for 70 m, with one of everything.
fn yard() -> Draft {
    let goal = |x, stop| Goal { at: [x, 0.0], radius: 4.0, stop, message: "Good".into() };
    let cone = Hazard { prop: "cone".into(), at: [20.0, 8.1], heading: 33.0, is_untouchable: true, crossing: None };
    let crossing = Crossing { to: [90.0, -9.9], speed: Speed { amount: 7.0, unit: SpeedUnit::Kmh }, within: 30.0 };
    let moose = Hazard {
        prop: "moose".into(),
        at: [90.0, 12.0],
        heading: 270.0,
        is_untouchable: false,
        crossing: Some(crossing),
    };
    Draft {
        title: "Around the yard".into(),
        vehicle: "quad".into(),
        is_timed: true,
        sender: "Coach".into(),
        start_message: "Go".into(),
        start: Some(Start { at: [0.0, 0.0], heading: 0.0 }),
        goals: vec![goal(25.0, None), goal(70.0, Some(1.0))],
        hazards: vec![cone, moose],
        zones: vec![SlowZone {
            at: [45.0, 0.0],
            radius: 10.0,
            limit: mph(15.0),
            warning: "Under {limit} here".into(),
            message: "Slow down".into(),
        }],
        ..Draft::default()
    }
}

fn ride(draft: &Draft, driver: &str) -> (Outcome, Option<String>) {
    let setup = Setup { scenario: Some("yard.toml".into()), driver: Some(driver.into()), ..Setup::default() };
    let mut drive = Drive::new(&setup, &holding(&draft.to_toml())).unwrap();
    drive.advance(u32::MAX).unwrap();
    (drive.report().outcome, drive.report().cause)
}

#[test]
fn a_slow_zone_passes_the_careful_and_fails_the_reckless() {
    assert_eq!(ride(&yard(), "careful"), (Outcome::Passed, None));
    assert_eq!(ride(&yard(), "reckless"), (Outcome::Failed, Some("too-fast".into())));
}

#[test]
fn a_cone_in_the_way_counts_only_if_it_is_untouchable() {
    let mut draft = yard();
    draft.hazards[0].at = [20.0, 0.0];
    assert_eq!(ride(&draft, "careful"), (Outcome::Failed, Some("collision".into())));
    draft.hazards[0].is_untouchable = false;
    assert_eq!(ride(&draft, "careful").0, Outcome::Passed);
}

#[test]
fn a_moose_crosses_only_when_the_rider_is_near() {
    let north_after = |rider_at| {
        let draft = Draft { start: Some(Start { at: [rider_at, 0.0], heading: 0.0 }), ..yard() };
        let mut drive =
            Drive::new(&Setup { scenario: Some("yard.toml".into()), ..Setup::default() }, &holding(&draft.to_toml()))
                .unwrap();
        drive.advance(1500).unwrap();
        drive.frame().props[1].current[0].position[1]
    };
    assert!((north_after(55.0) - 12.0).abs() < 0.01 && north_after(65.0) < 10.5);
}

#[test]
fn a_slow_zone_is_announced_with_its_limit() {
    let setup = Setup { scenario: Some("yard.toml".into()), person: true, ..Setup::default() };
    let draft = Draft { start: Some(Start { at: [10.0, 0.0], heading: 0.0 }), ..yard() };
    let mut drive = Drive::new(&setup, &holding(&draft.to_toml())).unwrap();
    drive.advance(100).unwrap();
    let said = drive.frame().phone.messages.pop().unwrap().text.replace('\u{A0}', " ");
    assert!(["Under 15 mph here", "Under 24 km/h here"].contains(&said.as_str()), "{said}");
}

#[test]
fn drafts_reopen_finished_or_not() {
    for draft in [yard(), Draft::default(), Draft { start: None, goals: vec![], ..yard() }] {
        assert_eq!(reopen(&draft.to_toml()).unwrap(), draft);
    }
}

#[test]
fn a_file_changed_by_hand_opens_only_if_nothing_is_lost() {
    let text = yard().to_toml();
    let changed = |from: &str, to: &str| {
        assert!(text.contains(from), "{from} is not in {text}");
        reopen(&text.replacen(from, to, 1))
    };
    assert_eq!(changed("\"4 m\"", "\"10 ft\"").unwrap().goals[0].radius, 3.048);
    assert_eq!(changed("checkpoint-1", "gate").unwrap(), yard());
    for (from, to, key) in [
        ("timed = true", "duration = 60", "duration"),
        ("timed = true", "ends_on_crash = false", "ends_on_crash"),
        ("[25.0, 0.0]", "\"lake-shore\"", "goal"),
        ("[70.0, 0.0]", "[70.0, 0.0, 5.0]", "goal.stop-2"),
        ("\"15 mph\"", "\"15 mph\", lasting = 2", "limit.slow-zone-1.when.lasting"),
        ("near = [90.0, 1.05]", "near = [0, 0]", "actor.moose-2.when.near.0"),
    ] {
        let error = changed(from, to).unwrap_err();
        assert_eq!((error.key.as_deref(), error.line.is_some()), (Some(key), true), "{error}");
    }
}

#[test]
fn a_lesson_is_never_named_as_a_built_in_one() {
    let name = |title: &str| Draft { title: title.into(), ..yard() }.file_name(&skidpad_content::files());
    let names = ["Around the yard!", "Lake", "../..", "Озеро 2"].map(name);
    assert_eq!(names, ["around-the-yard.toml", "lake-custom.toml", "lesson.toml", "озеро-2.toml"]);
}

#[test]
fn a_lesson_takes_the_world_of_the_ride() {
    let world = |chosen, set: &[&str]| {
        let set = Vec::from_iter(set.iter().map(|argument| argument.to_string()));
        let world = World::of_ride("explore", chosen, &set, &skidpad_content::files()).unwrap();
        assert_eq!(reopen(&Draft { world: world.clone(), ..yard() }.to_toml()).unwrap().world, world);
        format!("{}: {}", world.name, world.value)
    };
    assert_eq!(world(None, &["start.speed=3"]), r#"valley: "valley""#);
    assert_eq!(world(Some("C:\\maps\\farm.tif"), &[]), r#"farm.tif: "farm.tif""#);
    assert_eq!(world(Some("flat"), &["world.slope=5 deg"]), r#"flat: { base = "flat", slope = "5 deg" }"#);
    assert_eq!(world(Some("a.obj"), &["world.ground.up=z"]), r#"a.obj: { ground = { file = "a.obj", up = "z" } }"#);
}

#[test]
fn a_link_carries_its_files_or_says_that_it_is_damaged() {
    let text = yard().to_toml();
    let link = link::pack(&[("yard.toml", text.as_bytes()), ("farm.asc", &[7; 5000])]).unwrap();
    let files = [("yard.toml".to_owned(), text.into_bytes()), ("farm.asc".to_owned(), vec![7; 5000])];
    assert_eq!(link::unpack(&link).unwrap(), files);
    assert_eq!(link::unpack(&format!("{}%20{}).", &link[..70], &link[70..])).unwrap(), files);
    for end in 0..link.len() {
        assert!(link::unpack(&link[..end]).unwrap_err().message.contains("damaged or cut off"));
        let mistyped =
            format!("{}{}{}", &link[..end], if &link[end..=end] == "A" { "B" } else { "A" }, &link[end + 1..]);
        assert!(link::unpack(&mistyped).map_or(true, |unpacked| unpacked == files));
    }
    assert!(link::unpack("2-abc").unwrap_err().message.contains("update Skidpad"));
}

/// As the first release wrote it. Links that were handed out must go on working.
#[test]
fn a_link_of_version_1_opens() {
    assert_eq!(
        link::unpack("1-eNpjY2BgSNQryc_N4QGySjJLclIVbBWUHJW4AEerBYw").unwrap(),
        [("a.toml".to_owned(), b"title = \"A\"\n".to_vec())]
    );
}

#[test]
fn rough_terrain_is_too_large_for_a_link() {
    let heights =
        Vec::from_iter((0..20_000u32).flat_map(|i| i.wrapping_mul(i).wrapping_mul(2_654_435_761).to_be_bytes()));
    assert_eq!(link::pack(&[("farm.tif", &heights)]), None);
}

proptest! {
    #[test]
    fn any_words_and_places_reopen(words in "(\\PC|[\"'\\\\\n\r\t\0#=\\[])*", x in -99_999..99_999, heading in 0..360i32) {
        let mut draft = Draft { title: words.clone(), passed_message: words.clone(), ..yard() };
        draft.zones[0].message = words;
        draft.hazards[1].at = [f64::from(x) / 10.0, 0.1];
        draft.hazards[1].heading = heading.into();
        prop_assert_eq!(reopen(&draft.to_toml()).unwrap(), draft);
    }
}
