//! The maneuvers with a rider on two wheels.

use super::{near, report};
use crate::{files, setup, start};
use skidpad_drive::{Drive, Outcome};

const BIKE: &str = "vehicle=motorcycle";

#[test]
fn the_slalom_is_clean_at_three_spacings() {
    for (spacing, skill) in [(7.0, "very-expert"), (14.0, "novice"), (21.0, "expert")] {
        let set = [format!("maneuver.spacing={spacing}"), format!("vehicle.rider.skill={skill}")];
        let run = report("slalom", &[BIKE, &set[0], &set[1], "maneuver.cones=6"]);
        assert_eq!(run.outcome, Outcome::Passed, "{run:?}");
        near(run.metrics["slalom_frequency"], run.metrics["mean_speed"] / (2.0 * spacing), 0.02);
    }
}

#[test]
fn the_slalom_and_the_sine_sweep_find_the_same_response() {
    // At 10 m/s, cones 14 m apart make 0.357 Hz.
    let slalom = report("slalom", &[BIKE, "start.speed=10"]).metrics;
    let mut drive = start(&setup("sine-sweep", &[BIKE, "start.speed=10", "maneuver.to=1.5"]), &files(&[]));
    drive.advance(u32::MAX).unwrap();
    for (curve, name) in drive.curves().iter().zip(["roll_torque_gain", "roll_torque_phase"]) {
        let swept = curve.series[0].points.iter().find(|it| it[0] > slalom["slalom_frequency"]).unwrap();
        near(slalom[name], swept[1], 0.15);
    }
}

#[test]
fn the_machines_response_does_not_depend_on_who_rides() {
    let [novice, best] = ["novice", "very-expert"].map(|skill| {
        let skill = format!("vehicle.rider.skill={skill}");
        let held = "controls.lean=0.0001";
        report("sine-sweep", &[BIKE, &skill, held, "maneuver.from=0.3", "maneuver.to=2", "maneuver.time=15"]).metrics
    });
    near(novice["roll_torque_gain_1hz"], best["roll_torque_gain_1hz"], 0.1);
}

#[test]
fn a_lane_change_is_clean_either_way_and_on_every_track() {
    let index = |set: &[&str]| {
        let run = report("lane-change", set);
        assert_eq!(run.outcome, Outcome::Passed, "{run:?}");
        run.metrics["lane_change_roll_index"]
    };
    let usual = index(&[BIKE, "start.speed=14"]);
    near(index(&[BIKE, "start.speed=14", "maneuver.direction=right"]), usual, 0.01);
    index(&[BIKE, "maneuver.gap=14"]);
    index(&[BIKE, "maneuver.track=iso-3888-1"]);
    index(&["vehicle=dirt-bike"]);
}

#[test]
fn on_a_circle_it_leans_more_than_thin_tires_would() {
    let run = report("constant-radius", &[BIKE, "maneuver.radius=30", "start.speed=11", "maneuver.rise=0.5"]);
    assert_eq!(run.outcome, Outcome::Finished);
    near(run.metrics["steady_lat_acc"], 11.0 * 11.0 / 30.0, 0.03);
    assert!((0.1..0.25).contains(&run.metrics["lean_excess"]), "{run:?}");
    // The same turn, asked for as a step.
    let step = report("step-steer", &[BIKE, "start.speed=11", "maneuver.lat_acc=4.03", "maneuver.hold=8"]);
    assert!((step.metrics["acceleration_index"] - run.metrics["acceleration_index"]).abs() < 0.15, "{step:?}");
}

#[test]
fn the_straight_maneuvers_are_ridden_and_the_rest_are_refused() {
    let launch = report("launch", &[BIKE, "vehicle.assist.traction=true"]);
    // A magazine's rider took 2.9 s in 2001.
    assert!(
        launch.outcome == Outcome::Finished && (2.7..4.0).contains(&launch.metrics["time_to_100_kmh"]),
        "{launch:?}"
    );
    assert_eq!(report("launch", &[BIKE]).outcome, Outcome::Finished);
    assert_eq!(report("ride", &[BIKE, "maneuver.time=3"]).outcome, Outcome::Finished);
    assert_eq!(report("tip-in", &[BIKE]).outcome, Outcome::Finished);
    for (scenario, set, remedy) in [
        ("fishhook", [BIKE, "start.speed=20"], "not for a two-wheeler"),
        ("parking", [BIKE, "start.speed=0"], "not for a two-wheeler"),
        ("slalom", [BIKE, "maneuver.preview=1"], "vehicle.rider.skill"),
        ("step-steer", [BIKE, "maneuver.amplitude=0.1"], "maneuver.lat_acc"),
        ("lane-change", ["maneuver.track=iso-3888-2", "maneuver.gap=14"], "`single`"),
        ("corner-exit", ["vehicle=sedan", "start.lean=0"], "for a two-wheeler"),
    ] {
        let message = Drive::new(&setup(scenario, &set), &files(&[])).err().expect(scenario).to_string();
        assert!(message.contains(remedy), "{message}");
    }
}
