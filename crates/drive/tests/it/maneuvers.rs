mod cones;
mod handling;
mod input;
mod straight;
mod two_wheels;

use crate::{channel, files, run, setup, start};
use skidpad_drive::{Outcome, Report, Setup};

/// Also checks that every metric is finite and in the table.
fn report(scenario: &str, set: &[&str]) -> Report {
    let report = run(&setup(scenario, set), &skidpad_content::files());
    for (name, value) in &report.metrics {
        assert!(value.is_finite() && skidpad_drive::metric(name).is_some(), "{name} is {value}");
    }
    report
}

#[track_caller]
fn near(value: f64, expected: f64, share: f64) {
    assert!((value / expected - 1.0).abs() < share, "{value} for {expected}");
}

fn metric(scenario: &str, set: &[&str], name: &str) -> f64 {
    let report = run(&setup(scenario, set), &skidpad_content::files());
    assert_eq!((report.outcome, &report.cause), (Outcome::Finished, &None), "{set:?}");
    report.metrics[name]
}

fn with_inputs(set: &[&str]) -> Setup {
    Setup { inputs: Some("in.csv".to_owned()), ..setup("free", set) }
}

#[test]
fn free_lasts_ten_seconds_or_until_its_inputs_end_or_as_asked() {
    let files = files(&[("in.csv", "time,throttle\n0,0\n2.5,0.5")]);
    assert_eq!(run(&setup("free", &[]), &files).time, 10.0);
    assert_eq!(run(&with_inputs(&[]), &files).time, 2.5);
    assert_eq!(run(&Setup { duration: Some(0.75), ..with_inputs(&[]) }, &files).time, 0.75);
}

#[test]
fn free_goes_on_through_a_rollover() {
    let report = run(&with_inputs(&["start.speed=15"]), &files(&[("in.csv", "time,steer\n0,0\n0.5,1\n6,1")]));
    assert_eq!((report.outcome, report.cause.as_deref(), report.time), (Outcome::Finished, Some("rollover"), 6.0));
}

#[test]
fn the_speed_column_is_held_uphill_downhill_and_in_reverse() {
    for (speed, slope) in [(8.0, 0), (1.0, 0), (4.0, 12), (4.0, -12), (-2.0, 0), (0.0, 12)] {
        let files = files(&[("in.csv", &format!("time,speed\n0,{speed}\n15,{speed}"))]);
        let mut drive = start(&with_inputs(&[&format!("world.slope={slope} deg")]), &files);
        drive.advance(10_000).unwrap();
        while !drive.ended() {
            drive.advance(100).unwrap();
            let held = channel(&drive, "speed");
            assert!((held - speed).abs() < 0.05, "{held} m/s for {speed} on {slope} degrees");
        }
    }
}

#[test]
fn braking_distance_follows_speed_and_surface_and_not_heading() {
    let distance = |set: &[&str]| metric("braking", set, "distance");
    let usual = distance(&["start.speed=36 km/h"]);
    assert!((distance(&["start.heading=130 deg", "start.x=-40", "start.y=7"]) / usual - 1.0).abs() < 1e-3);
    assert!((3.6..4.4).contains(&(distance(&["start.speed=20"]) / usual)));
    assert!(distance(&["world.surface=snow"]) > 2.0 * usual);
}

#[test]
fn the_tilt_table_is_symmetric_and_rewards_leaning_uphill() {
    let angle = |set: &[&str]| metric("tilt-table", &[set, &["tilt.rate=2 deg/s"]].concat(), "tip_angle").to_degrees();
    let left = angle(&[]);
    assert!((angle(&["tilt.direction=right", "start.heading=1"]) - left).abs() < 0.1);
    assert!(angle(&["controls.lean=-1"]) > left + 1.0);
    assert!(angle(&["tilt.direction=back"]) > left && angle(&["tilt.direction=forward"]) > left);
}
