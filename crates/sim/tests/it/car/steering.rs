//! The simple model against its formula, and the advanced one on the four criteria of Reich and others.

use super::*;
use std::f64::consts::TAU;

const RATIO: f64 = 15.5;
const UNASSISTED: &str = "car.steering.assist.share=[0, 0, 0, 0, 0]";
const FREE: Option<f64> = Some(0.0);

fn at_wheel(angle: f64) -> Controls {
    Controls { steering_wheel_angle: Some(angle), ..Controls::default() }
}

/// In a steady turn at about `lat_acc`: the steering wheel's angle, and the car.
fn turning(sets: &[&str], speed: f64, lat_acc: f64) -> (f64, Rig) {
    let (mut rig, mut angle) = (Setup { sets, speed, ..SEDAN }.start(), 0.0);
    rig.cruise_with(speed, 8.0, |rig, _| {
        // It only ever winds on, so that friction opposes the hands.
        angle += (lat_acc - rig.motion().lat_acc).max(0.0) * RATIO * (2.8 / (speed * speed) + 0.002) * STEP;
        at_wheel(angle)
    });
    assert_near(rig.motion().lat_acc, lat_acc, 0.02, "lateral acceleration");
    (angle, rig)
}

#[test]
fn the_simple_model_is_the_aligning_moments_and_the_side_forces_on_the_trail() {
    for model in MODELS {
        let sets = [model, "tire=linear", "car.steering.model=simple", "car.steering.trail=20 mm"];
        let (_, rig) = turning(&sets, CRUISE, 3.0);
        // The front axle carries 52 % of 1560 kg, on 35 mm of pneumatic trail.
        assert_near(rig.vehicle().steer_torque(), 0.52 * 1560.0 * rig.motion().lat_acc * 0.055 / RATIO, 0.05, model);
    }
}

#[test]
fn that_torque_alone_holds_the_same_turn() {
    for model in MODELS {
        let sets = &[model, "tire=magic-formula", "car.steering.trail=20 mm"];
        let mut rig = Setup { sets, speed: CRUISE, ..REFERENCE }.start().corner(CRUISE, 0.01);
        let (steer_torque, yaw_rate) = (Some(rig.vehicle().steer_torque()), rig.motion().yaw_rate);
        rig.cruise_with(CRUISE, 6.0, |_, _| Controls { steer_torque, ..Controls::default() });
        assert_near(rig.motion().yaw_rate, yaw_rate, 0.06, model);
    }
}

#[test]
fn parking_is_heavy_without_assist_light_with_it_and_lighter_when_rolling() {
    let torque = |sets: &[&str], speed: f64| {
        let (mut rig, mut peak) = (Setup { sets, speed, ..SEDAN }.start(), 0.0_f64);
        rig.drive(3.0, |rig| {
            peak = peak.max(rig.vehicle().steer_torque());
            Some(Controls { gear: 0, ..at_wheel(1.5 * rig.sim.time()) })
        });
        peak
    };
    for model in ["model=9dof", "model=14dof"] {
        let [assisted, bare, rolling] =
            [torque(&[model], 0.0), torque(&[model, UNASSISTED], 0.0), torque(&[model, UNASSISTED], 2.0)];
        println!("{model} parking: {assisted:.1} N·m; unassisted {bare:.1}; unassisted at 2 m/s {rolling:.1}");
        // Rough bounds for twisting a tire on the spot: Gough's μ·Fz^1.5/(3·√p) at 240 kPa, and all the load
        // sliding at the tread's edge.
        let load = 0.26 * 1560.0 * G;
        let (least, most) = (load * (load / 240e3).sqrt() / 3.0, load * 0.5 * 0.225);
        assert!((least..most).contains(&(0.5 * bare * RATIO)));
        assert!((2.5..6.0).contains(&assisted) && rolling < 0.4 * bare);
    }
}

#[test]
fn in_a_steady_turn_the_wheel_grows_heavier_with_speed_and_with_acceleration() {
    let torque = |speed: f64, lat_acc: f64| turning(&[], speed / 3.6, lat_acc).1.vehicle().steer_torque();
    let by_speed = [30.0, 60.0, 100.0, 160.0].map(|speed| torque(speed, 3.0));
    let by_acceleration = [1.0, 2.0, 4.0].map(|lat_acc| torque(100.0, lat_acc));
    println!(
        "at 3 m/s² and 30, 60, 100, 160 km/h: {by_speed:.2?}; at 100 km/h and 1, 2, 4 m/s²: {by_acceleration:.2?}"
    );
    assert!(by_speed.is_sorted() && by_speed[3] > 1.3 * by_speed[0] && by_speed[0] > 1.5 && by_speed[3] < 7.0);
    assert!(by_acceleration.is_sorted() && by_acceleration[2] > 1.4 * by_acceleration[0]);
}

#[test]
fn an_angle_at_the_road_wheels_takes_the_same_torque_and_twist_as_one_at_the_wheel() {
    let (angle, by_wheel) = turning(&[], CRUISE, 4.0);
    let by_rack = Setup { speed: CRUISE, ..SEDAN }.start().corner(CRUISE, by_wheel.vehicle().steer_angle());
    assert_near(by_rack.vehicle().steer_torque(), by_wheel.vehicle().steer_torque(), 0.03, "torque");
    assert_near(by_rack.vehicle().steering_wheel_angle(), angle, 0.005, "angle");
    let twist = (angle - RATIO * by_wheel.vehicle().steer_angle()).to_degrees();
    assert_near(2.0 * twist, by_wheel.vehicle().steer_torque() - 0.15, 0.01, "torsion bar");
}

#[test]
fn in_a_lane_change_the_torque_is_smooth_and_leads_the_car() {
    let mut log = Vec::new();
    let mut rig = Setup { speed: CRUISE, ..SEDAN }.start();
    rig.cruise_with(CRUISE, 5.0, |rig, time| {
        log.push((time, rig.vehicle().steer_torque(), rig.motion().lat_acc));
        let phase = TAU * (time / 3.0).min(1.0);
        at_wheel(0.6 * libm::sin(phase) * libm::sin(0.5 * phase))
    });
    let crossing = |value: fn(&(f64, f64, f64)) -> f64| log[500..].iter().find(|it| value(it) < 0.0).unwrap().0;
    let (torque_turns, car_turns) = (crossing(|it| it.1), crossing(|it| it.2));
    let peak = log.iter().map(|it| it.1.abs()).fold(0.0, f64::max);
    let travel: f64 = log.windows(2).map(|pair| (pair[1].1 - pair[0].1).abs()).sum();
    println!(
        "lane change: {:.1} m, peak {peak:.2} N·m, torque reverses at {torque_turns:.3} s, car at {car_turns:.3} s",
        rig.motion().position.y
    );
    assert!((2.5..6.0).contains(&rig.motion().position.y) && (2.0..6.0).contains(&peak));
    assert!(torque_turns < car_turns && car_turns - torque_turns < 0.4);
    // One swing each way is four peaks' worth of change. Chatter would be far more.
    assert!(travel < 6.0 * peak, "{travel}");
}

#[test]
fn let_go_in_a_turn_it_returns_to_straight_without_weaving() {
    // Without the understeer of its bushings, the car does weave for a few swings at the highest of these speeds.
    for (model, speed) in [("model=9dof", 80.0), ("model=14dof", 30.0), ("model=14dof", 80.0), ("model=14dof", 140.0)] {
        let speed = speed / 3.6;
        let (angle, mut rig) = turning(&[model], speed, 4.0);
        let (mut overshoot, mut late) = (0.0_f64, 0.0_f64);
        rig.cruise_with(speed, 6.0, |rig, time| {
            overshoot = overshoot.max(-rig.vehicle().steering_wheel_angle() / angle);
            late = late.max(if time > 3.0 { rig.motion().lat_acc.abs() } else { 0.0 });
            Controls { steer_torque: FREE, ..Controls::default() }
        });
        println!(
            "{model} let go at {:.0} km/h: overshoot {:.0} %, {late:.2} m/s² left after 3 s",
            speed * 3.6,
            100.0 * overshoot
        );
        assert!(overshoot < 0.5 && late < 0.4);
    }
}
