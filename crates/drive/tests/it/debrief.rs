//! What a rider is told after a crash, and whether it is true.

use crate::{files, press, ride, run, setup, start, until};
use skidpad_drive::{CameraMode, Command, Drive, Findings, Outcome, Setup};

const MPH: f64 = 0.44704;

/// The debrief of a headless run on `flat`, with these `--set` arguments.
fn findings(set: &[&str]) -> Findings {
    let mut drive = start(&setup("free", set), &skidpad_content::files());
    drive.advance(u32::MAX).unwrap();
    drive.debrief().unwrap_or_else(|| panic!("{set:?} did not crash")).0
}

fn rolled() -> Drive {
    let mut drive = ride("free", &["start.speed=15"]);
    press(&mut drive, 0.6, 0.0);
    drive.advance(4000).unwrap();
    press(&mut drive, 0.6, 1.0);
    until(&mut drive, 20, |frame| frame.debrief.is_some());
    drive
}

#[test]
fn the_cause_follows_from_the_physics() {
    let wall = "world.wall=[{ from = [30, -20], to = [30, 20], height = 2 }]";
    let cases: [(&[&str], &str); 6] = [
        (&["start.speed=12", "controls.steer=0.3", "controls.throttle=0.5"], "turned too hard"),
        (
            &["start.speed=6", "controls.steer=0.3", "world.slope=20 deg", "start.heading=-90 deg"],
            "this 20° side slope",
        ),
        (
            &["world.slope=34 deg", "start.heading=90 deg", "controls.brake=1", "world.surfaces.asphalt.friction=2"],
            "34°",
        ),
        (
            &["world.slope=35 deg", "controls.throttle=1", "controls.lean_forward=-1", "gear.passenger=true"],
            "over backward",
        ),
        (&["start.speed=12", "controls.speed=12", wall], "hit a wall at 27 mph, without braking"),
        (&["start.speed=22", "controls.brake=0.25", wall], "began braking at 49 mph"),
    ];
    for (set, words) in cases {
        let findings = findings(set);
        assert!(findings.sentences[0].contains(words), "{set:?}: {findings:?}");
    }
}

#[test]
fn a_named_speed_does_hold_in_a_run_of_its_own() {
    // A bend of 12 m radius on pavement, after a straight.
    let arc = (0..=12)
        .map(|step| f64::from(step) * 0.15)
        .map(|at| [60.0 + 12.0 * libm::sin(at), 12.0 - 12.0 * libm::cos(at)]);
    let text = format!(
        "goal = [{{ name = 'out', at = [70, 21], radius = 6 }}]\n[driver]\nroute = {:?}\nreckless = {{ speed = 10, cornering = 99 }}",
        Vec::from_iter(arc.chain([[66.0, 40.0]]))
    );
    let files = files(&[("bend.toml", &text)]);
    let reckless = |set: &[&str]| Setup { driver: Some("reckless".to_owned()), ..setup("bend.toml", set) };
    let mut drive = start(&reckless(&[]), &files);
    drive.advance(u32::MAX).unwrap();
    let before = drive.report();
    let (findings, _) = drive.debrief().unwrap();
    assert_eq!(drive.report(), before, "working it out leaves the run alone");

    let safer = findings.safer_speed.unwrap();
    assert!(findings.sentences[1].contains(&format!("{:.0} mph", safer / MPH)), "{findings:?}");
    // At the limit of about 0.5 g, the bend takes √(0.5·g·r) = 7.7 m/s.
    assert!((5.5..8.5).contains(&safer), "{findings:?}");
    assert_eq!(
        run(&reckless(&[&format!("driver.reckless.speed={safer}")]), &files).outcome,
        Outcome::Passed,
        "{findings:?}"
    );
}

#[test]
fn no_speed_is_named_where_none_would_have_helped() {
    let wall = "world.wall=[{ from = [30, -20], to = [30, 20], height = 2 }]";
    let findings = findings(&["start.speed=12", "controls.speed=12", wall]);
    assert!(findings.safer_speed.is_none() && !findings.sentences[1].contains("mph"), "{findings:?}");
}

#[test]
fn helmet_belt_and_passenger_are_remarked_on() {
    let turn = ["start.speed=16", "controls.steer=0.5", "controls.throttle=1", "world.surfaces.asphalt.friction=1.5"];
    let cases: [(&[&str], &str); 5] = [
        (&[], "wore your helmet"),
        (&["gear.helmet=false"], "no helmet"),
        (&["gear.passenger=true"], "top-heavy"),
        (&["vehicle=utv"], "belt kept you"),
        (&["vehicle=utv", "gear.belt=false"], "belt would have kept"),
    ];
    for (set, words) in cases {
        let remarks = findings(&[&turn, set].concat()).remarks;
        assert!(remarks.iter().any(|remark| remark.contains(words)), "{set:?}: {remarks:?}");
    }
}

#[test]
fn the_replay_is_slow_and_can_be_scrubbed_while_the_ride_waits() {
    let mut drive = rolled();
    let (waiting_at, first) = (drive.time(), drive.frame());
    drive.advance(2000).unwrap();
    let later = drive.frame();
    assert_eq!((drive.time(), later.camera.mode), (waiting_at, CameraMode::Orbit));
    assert!((0.5..1.0).contains(&(later.time - first.time)));

    let debrief = later.debrief.unwrap();
    drive.send(Command::Play { rate: 0.0 });
    let mut tilt_at = |seconds: f64| {
        drive.send(Command::Seek { seconds });
        drive.advance(50).unwrap();
        drive.frame().vehicles[0].tilt
    };
    assert!(tilt_at(debrief.crash_at) > 1.0 && tilt_at(-5.0) < 0.2);
    assert!(debrief.trace[0][1] > debrief.trace[debrief.trace.len() * 2 / 3][1], "the margin shrinks toward the crash");

    drive.send(Command::Prefer { metric: true, debriefs: true });
    let done = until(&mut drive, 10, |frame| frame.debrief.as_ref().is_some_and(|it| !it.findings.is_working));
    assert!(done.debrief.unwrap().findings.sentences.iter().all(|sentence| sentence.contains("km/h")));
    drive.send(Command::Continue);
    let resumed = until(&mut drive, 2, |frame| frame.rewind.is_none() && frame.debrief.is_none());
    assert!(resumed.camera.mode == CameraMode::Chase && resumed.vehicles[0].empty.is_empty());
}
