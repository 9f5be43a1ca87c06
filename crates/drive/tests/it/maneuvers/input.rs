//! Maneuvers that are asked for wrongly, or cut short.

use crate::{files, setup, start};
use skidpad_drive::{Drive, Setup};

#[test]
fn a_bad_maneuver_is_refused_with_a_remedy() {
    for (scenario, argument, remedy) in [
        ("free", "maneuver.radius=30", "no maneuver"),
        ("slalom", "maneuver.kind=slalon", "did you mean `slalom`"),
        ("slalom", "maneuver.cones=5000", "3 to 40"),
        ("slalom", "maneuver.spacing=2", "7 to 100 m"),
        ("constant-radius", "maneuver.raduis=30", "did you mean `radius`"),
        ("constant-radius", "maneuver.radius=2", "to 2000 m"),
        ("step-steer", "maneuver.lat_acc=3 g", "at most"),
        ("step-steer", "maneuver.amplitude=900 deg", "turns"),
        ("step-steer", "start.speed=0", "forward"),
        ("sine-sweep", "maneuver.to=0.1", "0.2 to 10 Hz"),
        ("lane-change", "maneuver.track=moose", "iso-3888-2"),
        ("tip-in", "maneuver.gear=9", "1 to"),
        ("tip-in", "maneuver.from=0.8", "give less"),
        ("ride", "arrow.at=[9, 0]", "remove the arrow"),
        ("ride", "plot.0.x=sped", "did you mean `speed`"),
        ("free", "start.yaw_rate=20", "add the unit"),
    ] {
        let message = Drive::new(&setup(scenario, &[argument]), &files(&[])).err().expect(argument).to_string();
        assert!(message.contains(argument) && message.contains(remedy), "{message}");
    }
}

#[test]
fn a_maneuver_that_is_cut_short_fails_and_makes_nothing_up() {
    for (scenario, main) in [
        ("constant-radius", "understeer_gradient"),
        ("step-steer", "yaw_rate_gain"),
        ("sine-sweep", "yaw_rate_gain"),
        ("lane-change", "exit_speed"),
        ("fishhook", "two_wheel_lift"),
        ("launch", "time_to_400_m"),
        ("braking", "stopping_time"),
        ("parking", "parking_torque"),
        ("tip-in", "shuffle_frequency"),
        ("ride", "weighted_rms_acc"),
    ] {
        let set = ["vehicle=reference-car", if scenario == "braking" { "start.speed=25" } else { "start.speed=10" }];
        let mut drive = start(&Setup { duration: Some(2.1), ..setup(scenario, &set) }, &files(&[]));
        for ticks in [0, 4, 2100] {
            drive.advance(ticks).unwrap();
            let report = drive.report();
            let is_explained = report.warnings.iter().any(|warning| warning.contains(main));
            assert!(is_explained && !report.metrics.contains_key(main), "{scenario}: {report:?}");
            assert_eq!(report.cause.as_deref(), Some("timeout"));
        }
    }
}

#[test]
fn the_manual_names_every_metric() {
    let manual = [
        include_str!("../../../../../docs/driver-assistance.md"),
        include_str!("../../../../../docs/maneuvers.md"),
        include_str!("../../../../../docs/scenarios.md"),
        include_str!("../../../../../docs/soil.md"),
        include_str!("../../../../../docs/experiments.md"),
        include_str!("../../../../../docs/v2v.md"),
    ];
    for metric in skidpad_drive::METRICS {
        assert!(manual.iter().any(|page| page.contains(&format!("`{}`", metric.name))), "{}", metric.name);
    }
}

#[test]
fn a_step_that_an_inputs_file_overrides_has_no_gains_and_says_why() {
    let setup = Setup { inputs: Some("own.csv".into()), ..setup("step-steer", &[]) };
    let mut drive = Drive::new(&setup, &files(&[("own.csv", "time,steer_angle\n0,0\n0.5,0.005\n9,0.005")])).unwrap();
    drive.advance(u32::MAX).unwrap();
    let report = drive.report();
    assert!(!report.metrics.contains_key("yaw_rate_gain") && !report.metrics.contains_key("steering_amplitude"));
    assert!(report.warnings.iter().any(|it| it.contains("in the robot's place")), "{report:?}");
}
