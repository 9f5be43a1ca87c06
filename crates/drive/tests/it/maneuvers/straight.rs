//! The tests that go straight ahead.

use super::{near, report};
use crate::{channel, files, setup, start};
use skidpad_drive::Outcome;

#[test]
fn a_launch_at_constant_torque_has_the_closed_forms_times() {
    let metrics = report("launch", &["vehicle=reference-car", "vehicle.model=7dof", "maneuver.throttle=0.4"]).metrics;
    // The motor's torque at the wheels' radius, on the mass and the four wheels' inertia.
    let push = 0.4 * 1800.0 / 0.344 / (1093.3 + 4.0 * 1.7 / (0.344 * 0.344));
    near(metrics["time_to_50_kmh"], 50.0 / 3.6 / push, 0.03);
    near(metrics["max_long_acc"], push, 0.1);
    near(metrics["speed_at_400_m"] * metrics["time_to_400_m"], 800.0, 0.1);
    assert_eq!(metrics["wheelspin_time"], 0.0);
}

#[test]
fn a_quad_has_no_time_to_100_and_says_so() {
    let report = report("launch", &["vehicle=quad"]);
    assert!(report.outcome == Outcome::Finished && report.metrics.contains_key("time_to_400_m"));
    assert_eq!(report.warnings, ["`time_to_100_kmh` is left out: the vehicle does not go that fast"]);
}

#[test]
fn a_gentle_stop_has_the_closed_forms_figures_and_a_locked_one_counts_its_time() {
    let stop = |brake| report("braking", &["vehicle=reference-car", "start.speed=20", brake]).metrics;
    let gentle = stop("controls.brake=0.2");
    let deceleration = 0.2 * 7500.0 / 0.344 / (1093.3 + 4.0 * 1.7 / (0.344 * 0.344));
    near(gentle["mean_deceleration"], deceleration, 0.03);
    near(gentle["stopping_time"], 20.0 / gentle["mean_deceleration"], 0.01);
    near(gentle["distance"], 200.0 / gentle["mean_deceleration"], 0.02);
    assert!(gentle["locked_time"] == 0.0 && gentle["lateral_deviation"] < 1e-3);
    let locked = stop("controls.brake=1");
    assert!(locked["locked_time"] > 0.8 * locked["stopping_time"], "{locked:?}");
}

#[test]
fn shuffle_is_slower_in_a_lower_gear() {
    let frequency = |set: &[&str]| report("tip-in", set).metrics["shuffle_frequency"];
    let (second, third) = (frequency(&[]), frequency(&["maneuver.gear=3", "start.speed=60 km/h"]));
    assert!(2.0 < second && second < third && third < 12.0, "{second} and {third} Hz");
}

#[test]
fn a_road_one_class_rougher_shakes_twice_as_hard() {
    let ride = |class| report("ride", &["vehicle=reference-car", "maneuver.time=5 s", class]).metrics;
    let (smooth, rough) = (ride("world.roughness=A"), ride("world.roughness=B"));
    for name in ["weighted_rms_acc", "vibration_dose", "rms_wheel_load", "rms_travel"] {
        near(rough[name], 2.0 * smooth[name], 0.02);
    }
    // For a Gaussian signal the mean fourth power is three times the squared mean square.
    near(rough["vibration_dose"], rough["weighted_rms_acc"] * libm::pow(3.0 * 5.0, 0.25), 0.1);
}

#[test]
fn a_model_without_a_suspension_has_no_ride() {
    let report = report("ride", &["vehicle.model=7dof", "maneuver.time=1 s"]);
    assert!(!report.metrics.contains_key("weighted_rms_acc") && report.warnings[0].contains("14dof"), "{report:?}");
}

#[test]
fn a_run_can_start_in_a_turn() {
    let set = [
        "vehicle=sedan",
        "start.speed=20",
        "start.yaw_rate=0.2",
        "start.side_slip=-0.5 deg",
        "start.steer_angle=2 deg",
    ];
    let drive = start(&setup("free", &set), &files(&[]));
    near(channel(&drive, "yaw_rate"), 0.2, 0.02);
    near(channel(&drive, "side_slip"), -0.5_f64.to_radians(), 0.1);
    near(channel(&drive, "steer_angle"), 2.0_f64.to_radians(), 0.02);
}
