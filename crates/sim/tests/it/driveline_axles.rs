//! Where a car's torque goes: driven axles, differentials and brakes.

use crate::driveline_rig::*;
use crate::rig::*;
use skidpad_vehicle::Controls;

const RADIUS: f64 = 0.344;
const WHEEL_INERTIA: f64 = 1.7;

/// The reference car's shafts' torque on each wheel less its brake's, from the tire's force and the wheel's spin-up.
fn torques(rig: &mut Rig, controls: Controls) -> [f64; 4] {
    let trace = rig.trace(0.2, controls, |rig| [0, 1, 2, 3].map(|index| rig.vehicle().wheel(index)));
    [0, 1, 2, 3].map(|index| {
        let forces: Vec<f64> = trace.iter().map(|wheels| wheels[index].fx).collect();
        mean(&forces) * RADIUS + WHEEL_INERTIA * (rig.vehicle().wheel(index).spin - trace[0][index].spin) / 0.2
    })
}

#[test]
fn the_driven_axles_share_the_torque_as_the_file_says() {
    for (drive, share) in [("front", 1.0), ("rear", 0.0), ("all", 0.3)] {
        let sets = ["model=7dof", &format!("car.driveline.drive={drive}"), "car.driveline.front_share=0.3"];
        let mut rig = car("reference-car", &[&sets], "", 5.0);
        rig.hold(0.5, throttle(0.5));
        let expected = [share, share, 1.0 - share, 1.0 - share].map(|share| 450.0 * share);
        let measured = torques(&mut rig, throttle(0.5));
        assert!(measured.iter().zip(expected).all(|(a, b)| (a - b).abs() < 3.0), "{drive}: {measured:?}");
    }
}

#[test]
fn on_split_friction_each_differential_gives_its_own_torque_to_the_wheel_that_grips() {
    let pull = |sets: &[&str]| {
        let mut rig = car("reference-car", &[&["model=7dof", "motor.power=1e6"], sets], SPLIT, 2.0);
        rig.hold(0.4, throttle(0.5));
        let [_, _, on_ice, on_asphalt] = torques(&mut rig, throttle(0.5));
        assert_near(on_ice + on_asphalt, 900.0, 0.01);
        (on_ice, on_asphalt, rig.vehicle().wheel(2).spin - rig.vehicle().wheel(3).spin)
    };
    let (on_ice, on_asphalt, lead) = pull(&[]);
    assert!((on_asphalt - on_ice).abs() < 5.0 && lead > 50.0);
    let (on_ice, on_asphalt, _) = pull(&["car.driveline.rear={ differential = 'limited_slip', bias = 3 }"]);
    assert_near(on_asphalt / on_ice, 3.0, 0.02);
    let (on_ice, on_asphalt, _) =
        pull(&["car.driveline.rear={ differential = 'limited_slip', bias = 1, preload = 200 }"]);
    assert_near(on_asphalt - on_ice, 200.0, 0.02);
    let (on_ice, on_asphalt, lead) = pull(&["car.driveline.rear.differential=locked"]);
    assert!(on_asphalt > 5.0 * on_ice && lead.abs() < 1e-3);
}

#[test]
fn a_center_differential_biases_the_split_toward_the_axle_that_grips() {
    let world = "[[region]]\nsurface = 'ice'\narea = { at = [100, 0], size = [200, 200] }";
    let sets = ["car.driveline.drive=all", "car.driveline.center={ differential = 'limited_slip', bias = 2 }"];
    let mut rig = car("reference-car", &[&["model=7dof"], &sets], world, 0.0);
    rig.hold(0.3, throttle(0.7));
    let [left, right, rear_left, rear_right] = torques(&mut rig, throttle(0.7));
    assert_near((rear_left + rear_right) / (left + right), 2.0 * 0.6 / 0.4, 0.02);
}

#[test]
fn the_brakes_follow_the_pedal_with_their_lag_and_balance() {
    let mut rig = car("reference-car", &[&["model=7dof"]], "", 30.0);
    let pedal = Controls { brake_front: 0.2, brake_rear: 0.2, ..Controls::default() };
    rig.hold(0.02, pedal);
    assert_near(rig.vehicle().brake_torque(0), (1.0 - libm::exp(-1.0)) * 0.2 * 7500.0 * 0.33, 0.02);
    rig.hold(0.5, pedal);
    let [front, _, rear, _] = torques(&mut rig, pedal);
    assert_near(front, -0.2 * 7500.0 * 0.33, 0.01);
    assert_near(rear, -0.2 * 7500.0 * 0.17, 0.01);
}

#[test]
fn the_handbrake_holds_on_a_slope_up_to_its_torque() {
    let slope = 12.0_f64.to_radians();
    let needed = 1093.295 * G * libm::sin(slope) * RADIUS;
    for model in ["model=7dof", "model=14dof"] {
        let [weak, strong] = [0.9, 1.1].map(|share| {
            let mut rig = car("reference-car", &[&[model]], "slope = '12 deg'", 0.0);
            let held = |handbrake: f64| Controls { handbrake, ..Controls::default() };
            rig.hold(3.0, held(1.0));
            rig.hold(2.0, held(share * needed / 1800.0));
            rig.speed()
        });
        assert!(weak < -0.2 && strong.abs() < 0.01, "{model}: {weak} and {strong} m/s");
    }
}
