//! Scenarios of a user's own, and `--set`.

use crate::{channel, files, run, setup, start};
use skidpad_drive::{Drive, Outcome, Setup};
use skidpad_spec::Files;

/// The example in `docs/scenarios.md`, which is its first block of TOML.
fn example() -> Files {
    let manual = include_str!("../../../../docs/scenarios.md");
    files(&[("yard.toml", manual.split("```toml").nth(1).unwrap().split("```").next().unwrap())])
}

fn refusal(setup: &Setup, files: &Files) -> String {
    Drive::new(setup, files).err().expect("it must be refused").to_string()
}

#[test]
fn the_manuals_example_is_passed_failed_and_timed_out() {
    let end = |driver: Option<&str>| {
        let report = run(&Setup { driver: driver.map(str::to_owned), ..setup("yard.toml", &[]) }, &example());
        (report.outcome, report.cause)
    };
    assert_eq!(end(Some("careful")), (Outcome::Passed, None));
    assert_eq!(end(Some("reckless")), (Outcome::Failed, Some("too-fast".to_owned())));
    assert_eq!(end(None), (Outcome::Failed, Some("timeout".to_owned())));
}

#[test]
fn the_manuals_actor_and_prop_are_what_a_rider_hits() {
    let block = |page: &'static str, index| page.split("```toml").nth(index).unwrap().split("```").next().unwrap();
    let moose = block(include_str!("../../../../docs/scenarios.md"), 2);
    let crates = block(include_str!("../../../../docs/props.md"), 1);
    let files = files(&[("moose.toml", moose), ("crates.toml", crates)]);
    let stack = "actor=[{ name = 'a', prop = 'crates.toml', at = [40, 0] }]";
    for (set, words) in [("start.speed=9", "the moose"), (stack, "the crates")] {
        let mut drive = start(&setup("moose.toml", &["controls.speed=9", set]), &files);
        drive.advance(u32::MAX).unwrap();
        assert!(drive.debrief().unwrap().0.sentences[0].contains(words));
    }
}

#[test]
fn events_work_the_controls_and_finish_a_maneuver() {
    let launch = r#"
        controls = { throttle = 1 }
        event = [
            { when = { channel = "speed", above = "36 km/h" }, controls = { throttle = 0, brake = 0.5 } },
            { when = { after = 1, slower_than = 0.1, lasting = "500 ms" }, finish = true },
        ]"#;
    let report = run(&setup("launch.toml", &[]), &files(&[("launch.toml", launch)]));
    assert_eq!(report.outcome, Outcome::Finished);
    assert!((10.0..10.5).contains(&report.metrics["max_speed"]), "{report:?}");
}

#[test]
fn set_reaches_the_start_the_world_the_vehicle_and_lists() {
    let set = ["start.x=30", "start.y=-4 m", "start.heading=90 deg", "start.speed=18 km/h", "world.slope=10 deg"];
    let drive = start(&setup("free", &set), &skidpad_content::files());
    for (name, expected, slack) in
        [("x", 30.0, 0.3), ("y", -4.0, 0.3), ("z", 5.8, 0.3), ("yaw", 1.571, 0.02), ("speed", 5.0, 0.01)]
    {
        assert!((channel(&drive, name) - expected).abs() < slack, "{name} is {}", channel(&drive, name));
    }
    let weight = |set: &[&str]| start(&setup("free", set), &skidpad_content::files()).scene().vehicles[0].weight;
    assert!(weight(&["vehicle.rider.mass=0"]) < weight(&[]) - 500.0);
    assert!(weight(&["vehicle=utv"]) > weight(&[]) + 2000.0);

    let slow =
        Setup { driver: Some("careful".to_owned()), ..setup("yard.toml", &["limit.too-fast.when.faster_than=1"]) };
    assert_eq!(run(&slow, &example()).cause.as_deref(), Some("too-fast"));
}

#[test]
fn a_bad_set_is_refused_with_a_remedy() {
    let cases = [
        ("start.sped=3", "did you mean `speed`"),
        ("strat.speed=3", "did you mean `start`"),
        ("world.slop=0.1", "did you mean `slope`"),
        ("vehicle.nonsense=1", "unknown key"),
        ("world.slope=15", "did you mean `15 deg`"),
        ("start.speed=nan", "finite"),
        ("start.speed=1e9", "may be 150"),
        ("start.x=1e11", "not on this world's ground"),
        ("controls.throtle=1", "did you mean `throttle`"),
        ("controls.lean=3", "-1 to 1"),
        ("vehicle=quod", "did you mean `quad`"),
        ("world=flot", "did you mean `flat`"),
        ("tilt.direction=3", "`left`"),
        ("start=[1]", "a table of keys"),
        ("start.speed", "KEY=VALUE"),
    ];
    for (argument, remedy) in cases {
        let message = refusal(&setup("free", &[argument]), &skidpad_content::files());
        assert!(message.contains(argument) && message.contains(remedy), "{message}");
    }
}

#[test]
fn a_bad_scenario_is_refused_at_its_line() {
    let cases = [
        ("\n[[goal]]\nname = 'a'\nraduis = 3", ":4:", "did you mean `radius`"),
        ("[[goal]]\nname = 'a'\nat = 'beach'", ":3:", "no place `beach`"),
        ("[[goal]]\nname = 'a'\nat = [1]", ":3:", "`[x, y]`"),
        ("[[goal]]\nname = 'a'", ":1:", "asks for nothing"),
        ("[[event]]\nwhen = { channel = 'sped', above = 1 }", ":2:", "did you mean `speed`"),
        ("[[event]]\nwhen = { channel = 'roll', above = '3 m' }", ":2:", "not a unit of angle"),
        ("[[event]]\nwhen = { during = 'b' }", ":2:", "no goal `b`"),
        ("[[event]]\nwhen = { faster_than = 5, slower_than = 2 }", ":2:", "never holds"),
        ("[[event]]\nwhen = {}", ":2:", "say when"),
        ("[controls]\nthrottle = 1\nspeed = 3", ":3:", "same control"),
        ("[driver]\ntrail = 'x'", ":2:", "no trail `x`"),
        ("lessons = ['braking']", ":1:", "[arrow]"),
        ("[[actor]]\nname = 'a'\nat = [9, 0]\nprop = 'mose'", ":4:", "did you mean `moose`"),
        ("[[actor]]\nname = 'a'\nat = [9, 0]\nprop = 'cone'\nroute = [[9, 9]]", ":4:", "cannot follow a route"),
        ("[[actor]]\nname = 'a'\nat = [9, 0]\nprop = 'car'\nspeed = 3", ":1:", "nowhere to go"),
        ("[[event]]\nwhen = { touches = 'truck' }", ":2:", "no actor `truck`"),
        ("[[driver.careful.leg]]\nspeed = 3", ":1:", "`during`"),
        ("[[event]]\nwhen = { thrown = 'pasenger' }", ":2:", "did you mean `passenger`"),
        ("duration = -1", ":1:", "positive"),
        ("world = 'mars'", ":1:", "no built-in world"),
    ];
    for (text, line, remedy) in cases {
        let message = refusal(&Setup { person: true, ..setup("bad.toml", &[]) }, &files(&[("bad.toml", text)]));
        assert!(message.starts_with(&format!("bad.toml{line}")) && message.contains(remedy), "{message}");
    }
}

#[test]
fn a_bad_setup_is_refused() {
    let files = skidpad_content::files();
    assert!(refusal(&Setup { driver: Some("carefull".to_owned()), ..Setup::default() }, &files).contains("`careful`"));
    assert!(refusal(&Setup { duration: Some(f64::NAN), ..Setup::default() }, &files).contains("duration"));
    assert!(refusal(&setup("lak", &[]), &files).contains("did you mean `lake`"));
}
