//! The steering tests, against the closed forms of the linear single-track model.

use super::{near, report};
use crate::{channel, files, setup, start};
use glam::DVec2;
use skidpad_drive::{Drive, Outcome, Report, Setup};
use std::f64::consts::TAU;

/// `reference-car` with no roll, on stiff-sided linear tires without trail or drag, stiffer at the rear: a single-track model.
const CAR: &str = "base = 'reference-car'\nmodel = '7dof'\ncar.front.tire = 'front.toml'\ncar.rear.tire = 'rear.toml'";
/// Of each axle, N/rad.
const STIFFNESS: [f64; 2] = [80e3, 110e3];
/// From the reference's parameters: kg, kg·m², and from the whole car's center of mass to each axle, m.
const MASS: f64 = 1093.295;
const INERTIA: f64 = 1791.6;
const ARMS: [f64; 2] = [1.1717, 1.4072];
const WHEELBASE: f64 = ARMS[0] + ARMS[1];
const UNDERSTEER: f64 = MASS / WHEELBASE * (ARMS[1] / STIFFNESS[0] - ARMS[0] / STIFFNESS[1]);
const SPEED: f64 = 80.0 / 3.6;

fn linear(scenario: &str, set: &[&str]) -> Report {
    let mut drive = start_linear(scenario, set);
    drive.advance(u32::MAX).unwrap();
    drive.report()
}

fn start_linear(scenario: &str, set: &[&str]) -> Drive {
    let tire = |axle: f64| {
        let stiff = "base = 'linear'\nradius = 0.344\nrolling_resistance = 0\nlateral_stiffness = '1600 kN/m'";
        format!("{stiff}\nlinear = {{ cornering_stiffness = {}, trail = 0 }}", 0.5 * axle)
    };
    let files = files(&[("car.toml", CAR), ("front.toml", &tire(STIFFNESS[0])), ("rear.toml", &tire(STIFFNESS[1]))]);
    start(&Setup { vehicle: Some("car.toml".to_owned()), ..setup(scenario, set) }, &files)
}

/// Yaw rate over road-wheel angle is (b₀ + b₁s) / (a₀ + a₁s + s²); these are b₀, b₁, a₀ and a₁.
fn yaw_response() -> [f64; 4] {
    let ([front, rear], [a, b]) = (STIFFNESS, ARMS);
    let b0 = front * rear * WHEELBASE / (MASS * INERTIA * SPEED);
    let a1 = (front + rear) / (MASS * SPEED) + (front * a * a + rear * b * b) / (INERTIA * SPEED);
    [b0, front * a / INERTIA, b0 * (WHEELBASE + UNDERSTEER * SPEED * SPEED) / SPEED, a1]
}

#[test]
fn the_circle_gives_the_single_track_models_gradients() {
    let report = linear("constant-radius", &["maneuver.up_to=2.6"]);
    near(report.metrics["understeer_gradient"], UNDERSTEER, 0.02);
    near(report.metrics["steering_wheel_gradient"], 16.0 * UNDERSTEER, 0.03);
    near(report.metrics["characteristic_speed"], (WHEELBASE / UNDERSTEER).sqrt(), 0.01);
    near(report.metrics["side_slip_gradient"], -MASS * ARMS[0] / (WHEELBASE * STIFFNESS[1]), 0.03);
    assert!(report.warnings.iter().any(|it| it.contains("up_to")), "{:?}", report.warnings);
}

#[test]
fn the_reference_car_is_neutral_either_way() {
    let gradient = |direction| {
        let set = ["vehicle=reference-car", "maneuver.up_to=2.6", "maneuver.rise=0.2", direction];
        report("constant-radius", &set).metrics["understeer_gradient"]
    };
    let left = gradient("maneuver.direction=left");
    assert!(left.abs() < 1e-4 && (gradient("maneuver.direction=right") - left).abs() < 1e-6, "{left}");
}

#[test]
fn the_circle_ends_at_the_front_axles_limit_or_as_a_quad_tips() {
    let mut drive = start(&setup("constant-radius", &["start.speed=12", "maneuver.rise=0.2"]), &files(&[]));
    drive.advance(u32::MAX).unwrap();
    let sedan = drive.report();
    assert!(sedan.outcome == Outcome::Finished && sedan.warnings.iter().all(|it| !it.contains("the run ended")));
    assert!(channel(&drive, "wheel.fr.grip_used") > 0.97 && channel(&drive, "side_slip").abs() < 0.1);
    // It began above the linear range, so a gradient would be made up.
    assert!(!sedan.metrics.contains_key("understeer_gradient") && sedan.warnings[0].contains("`understeer_gradient`"));
    let torque = drive.curves().into_iter().find(|curve| curve.y.unit == "N·m").unwrap();
    assert_eq!(
        torque.series[0].points.last(),
        Some(&[sedan.metrics["max_lat_acc"], sedan.metrics["limit_steer_torque"]])
    );

    let quad = report("constant-radius", &["vehicle=quad", "maneuver.rise=0.3"]);
    assert!(quad.outcome == Outcome::Finished && quad.warnings[0].contains("unloaded"), "{quad:?}");
}

#[test]
fn the_step_gives_the_single_track_models_response() {
    let mut drive = start_linear("step-steer", &[]);
    drive.advance(2000).unwrap();
    // In each millisecond from the robot's cue.
    let steering =
        Vec::from_iter((0..1000).map(|_| drive.advance(1).map(|()| channel(&drive, "steer_angle")).unwrap()));
    drive.advance(u32::MAX).unwrap();
    let metrics = drive.report().metrics;
    let [b0, b1, a0, a1] = yaw_response();
    near(metrics["steady_lat_acc"], 4.0, 0.01);
    near(metrics["yaw_rate_gain"], b0 / a0, 0.01);
    near(metrics["lat_acc_gain"], SPEED * b0 / a0, 0.01);
    let (decay, swing) = (0.5 * a1, (a0 - 0.25 * a1 * a1).sqrt());
    let ideal = |time: f64| {
        let (cos, sin) = (libm::cos(swing * time), libm::sin(swing * time));
        1.0 - libm::exp(-decay * time) * (cos + (decay - a0 * b1 / b0) / swing * sin)
    };
    // The robot's step is not instant, so the closed form is summed over the small steps that make it up.
    let part =
        |at: usize, now: usize| (steering[at] - steering[at - 1]) / steering[999] * ideal((now - at) as f64 * 1e-3);
    let shares = Vec::from_iter((0..1000).map(|now| (1..=now).map(|at| part(at, now)).sum::<f64>()));
    let half = steering.iter().position(|&angle| angle > 0.5 * steering[999]).unwrap();
    let top = (0..1000).max_by(|&a, &b| shares[a].total_cmp(&shares[b])).unwrap();
    let risen = shares.iter().position(|&share| share > 0.9).unwrap();
    near(metrics["yaw_rate_response_time"], (risen - half) as f64 * 1e-3, 0.03);
    near(metrics["yaw_rate_peak_time"], (top - half) as f64 * 1e-3, 0.05);
    assert!((metrics["yaw_rate_overshoot"] - (shares[top] - 1.0)).abs() < 0.01);
}

#[test]
fn the_sweep_gives_the_single_track_models_response() {
    let metrics = linear("sine-sweep", &["maneuver.time=15 s"]).metrics;
    let [b0, b1, a0, a1] = yaw_response();
    let at = |hertz: f64| {
        let omega = TAU * hertz;
        let (above, below) = (DVec2::new(b0, b1 * omega), DVec2::new(a0 - omega * omega, a1 * omega));
        (above.length() / below.length(), below.angle_to(above))
    };
    let frequencies = || (10..400).map(|step| f64::from(step) * 0.01);
    let bandwidth = frequencies().find(|&hertz| at(hertz).0 < at(0.1).0 / 2.0_f64.sqrt()).unwrap();
    near(metrics["yaw_rate_gain"], b0 / a0, 0.01);
    near(metrics["yaw_rate_phase_1hz"], at(1.0).1, 0.04);
    near(metrics["yaw_rate_bandwidth"], bandwidth, 0.04);
    near(metrics["yaw_rate_peak_ratio"], frequencies().map(|hertz| at(hertz).0).fold(0.0, f64::max) / at(0.1).0, 0.015);
}

#[test]
fn the_suv_lifts_two_wheels_in_the_fishhook_and_the_sedan_does_not() {
    let suv = report("fishhook", &["vehicle=suv"]);
    assert!(suv.outcome == Outcome::Failed && suv.metrics["two_wheel_lift"] == 1.0, "{suv:?}");
    near(suv.metrics["steering_amplitude"], 6.5 * suv.metrics["steering_for_0_3_g"], 1e-9);
    near(suv.metrics["entry_speed"], 22.352, 0.005);
    for set in [&[][..], &["vehicle.assist.stability=false"]] {
        let sedan = report("fishhook", set);
        assert!(sedan.outcome == Outcome::Passed && sedan.metrics["lift_height"] == 0.0, "{sedan:?}");
    }
}

#[test]
fn the_turning_circle_is_ackermanns() {
    let metrics = report("parking", &["vehicle.car.steering.ackermann=1", "maneuver.rate=720 deg/s"]).metrics;
    let lock = metrics["turns_lock_to_lock"] * 0.5 * TAU / 16.0;
    // The sedan's wheelbase, and half its track and half a tire's width.
    let outer = DVec2::new(2.8, 2.8 / libm::tan(lock) + 0.78 + 0.1125);
    near(metrics["turning_circle"], 2.0 * outer.length(), 0.04);
    assert!(metrics["mean_parking_torque"] > 0.0 && metrics["mean_parking_torque"] < metrics["parking_torque"]);
}
