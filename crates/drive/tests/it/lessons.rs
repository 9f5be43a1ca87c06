//! Every lesson, ridden by both virtual drivers.

use crate::{run, setup, start};
use skidpad_drive::{Drive, Outcome, Report, Setup};
use std::collections::BTreeSet;

fn driven(lesson: &str, driver: &str, seed: u32, set: &[&str]) -> Setup {
    Setup { driver: Some(driver.to_owned()), seed, ..setup(lesson, set) }
}

fn report(lesson: &str, driver: &str, seed: u32, set: &[&str]) -> Report {
    run(&driven(lesson, driver, seed, set), &skidpad_content::files())
}

/// The careful driver earns the badge over 20 seeds; the reckless one fails with `cause`, and is told `words`.
fn check(lesson: &str, cause: &str, words: &str) {
    let files = skidpad_content::files();
    let (mut drive, mut digests) = (start(&driven(lesson, "reckless", 0, &[]), &files), BTreeSet::new());
    // Building the valley takes about as long as a ride.
    let world = drive.sim().world().clone();
    for seed in 0..20 {
        let mut drive = Drive::within(Some(world.clone()), &driven(lesson, "careful", seed, &[]), &files).unwrap();
        drive.advance(u32::MAX).unwrap();
        let report = drive.report();
        assert_eq!((report.outcome, report.metrics.get("stars")), (Outcome::Passed, Some(&3.0)), "{seed}: {report:?}");
        assert!(digests.insert(report.digest), "seed {seed} changed nothing");
    }
    drive.advance(u32::MAX).unwrap();
    let (report, (findings, _)) = (drive.report(), drive.debrief().unwrap());
    assert_eq!((report.outcome, report.cause.as_deref()), (Outcome::Failed, Some(cause)));
    assert!(findings.sentences[0].contains(words) && findings.sentences.len() == 2, "{findings:?}");
}

macro_rules! lessons {
    ($($test:ident: $cause:literal, $words:literal;)*) => {
        $(#[test]
        fn $test() {
            check(&stringify!($test).replace('_', "-"), $cause, $words);
        })*

        #[test]
        fn those_are_all_that_the_valley_offers() {
            let scene = start(&Setup { person: true, ..Setup::default() }, &skidpad_content::files()).scene();
            let mut offered = Vec::from_iter(scene.lessons.iter().map(|lesson| lesson.name.replace('-', "_")));
            offered.sort();
            assert_eq!(offered, [$(stringify!($test)),*]);
        }
    };
}

lessons! {
    hill_climb: "rollover", "turned sideways";
    house_jump: "hit-house", "flew into the cabin";
    lake: "water", "downhill";
    mountain_pass: "rollover", "side slope";
    passengers: "passenger-thrown", "Hard throttle";
    pavement: "rollover", "on pavement";
    quick_stop: "hit-cones", "began braking";
    race: "rollover", "turned too hard";
    road_crossing: "hit-by-traffic", "path of a car";
    side_hill: "rollover", "side slope";
    skid_recovery: "skid", "staying on the throttle";
    truck_bed: "rammed-cab", "the truck";
    wildlife: "hit-moose", "the moose";
}

#[test]
fn careful_laps_the_race_faster_than_full_throttle_with_its_rewinds() {
    let [careful, reckless] = ["careful", "reckless"].map(|driver| report("race", driver, 0, &[]));
    assert!(careful.metrics["lap_time"] < reckless.metrics["lap_time"], "{careful:?} {reckless:?}");
    assert!(reckless.metrics["max_speed"] > careful.metrics["max_speed"] && reckless.metrics["crashes"] > 0.0);
    assert!(reckless.metrics["lap_time"] > reckless.time + reckless.metrics["crashes"], "the rewinds are counted");
}

#[test]
fn an_unsafe_choice_costs_the_badge_even_when_nothing_comes_of_it() {
    let gentle = ["driver.careful.option=take", "driver.careful.controls.throttle=0.2"];
    for (lesson, set) in
        [("passengers", &gentle[..]), ("house-jump", &["gear.helmet=false"]), ("house-jump", &["gear.passenger=true"])]
    {
        let report = report(lesson, "careful", 0, set);
        assert_eq!((report.outcome, report.metrics.get("stars")), (Outcome::Passed, Some(&2.0)), "{set:?}: {report:?}");
    }
}

#[test]
fn a_wheel_off_the_ramps_fails_whether_the_quad_tips_or_hangs() {
    // The ramps' middle is at y = -158.
    for (y, cause) in [(-157.85, None), (-157.6, Some("fell-off")), (-157.2, Some("fell-off"))] {
        let set = ["driver.reckless.speed=2.5", "duration=20", &format!("driver.route=[[-50,{y}],[-71,{y}]]")];
        assert_eq!(report("truck-bed", "reckless", 0, &set).cause.as_deref(), cause, "{y}");
    }
}

#[test]
fn the_house_jumps_ramp_rolls_a_quad_that_takes_it_with_one_side() {
    let set = ["driver.reckless.speed=7", "driver.route=[[55,-158.7],[118,-158.7]]"];
    assert_eq!(report("house-jump", "reckless", 0, &set).cause.as_deref(), Some("rollover"));
}

#[test]
fn sharp_braking_or_turning_throws_the_friend_in_the_bed_and_gentle_does_not() {
    let limits =
        "limit=[{ name = 'loose', when.thrown = 'bed_passenger' }, { name = 'belted', when.thrown = 'passenger' }]";
    let aboard = ["vehicle=utv", "vehicle.bed_passenger.mass=60", "vehicle.passenger.mass=65", "start.speed=9", limits];
    for (control, cause) in
        [("brake=0.1", None), ("brake=1", Some("loose")), ("steer=0.05", None), ("steer=0.5", Some("loose"))]
    {
        let control = format!("controls.{control}");
        let set = [&aboard[..], &["duration=3", &control]].concat();
        assert_eq!(run(&setup("free", &set), &skidpad_content::files()).cause.as_deref(), cause, "{control}");
    }
}
