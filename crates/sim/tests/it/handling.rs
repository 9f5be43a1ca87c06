//! Braking, turning, sliding and rolling over.

use crate::rig::*;
use glam::DVec3;
use skidpad_vehicle::{Controls, Motion};
use std::f64::consts::FRAC_PI_2;

fn braking_distance(setup: &Setup) -> (f64, f64) {
    let mut rig = setup.start();
    let start = rig.motion().position;
    assert!(rig.drive(60.0, |rig| (rig.motion().speed > 0.0).then(braked)));
    assert!(rig.motion().tilt < 0.3, "it went over its nose");
    let world = rig.sim.world();
    let friction = rig.vehicle().model().highest_friction() * world.surface(world.surface_at(start)).friction;
    (rig.motion().position.distance(start), setup.speed * setup.speed / (2.0 * friction * world.gravity()))
}

#[test]
fn braking_distance_is_what_grip_allows_at_any_heading() {
    for vehicle in VEHICLES {
        for (surface, speed) in [("asphalt", 8.0), ("asphalt", 20.0), ("gravel", 15.0), ("ice", 10.0)] {
            let world =
                &format!("surface = '{surface}'\nair_density = 0\n[surfaces.{surface}]\nrolling_resistance = 0");
            let (distance, least) = braking_distance(&Setup { vehicle, world, speed, ..QUAD });
            println!("{vehicle} on {surface} from {speed} m/s: {distance:.2} m, {:.3} of the least", distance / least);
            assert!((1.0..1.5).contains(&(distance / least)));
            for heading in [0.7, FRAC_PI_2, -2.9] {
                let turned = braking_distance(&Setup { vehicle, world, speed, heading, ..QUAD }).0;
                assert!((turned / distance - 1.0).abs() < 1e-3, "{turned} m at heading {heading}");
            }
        }
    }
}

#[test]
fn mirrored_inputs_give_a_mirrored_path() {
    // The side-by-side is symmetric only with both seats filled and its steering wheel between them.
    for (vehicle, sets) in
        [("quad", &[][..]), ("utv", &["passenger.mass=75", "utv.steering.column=[[0.3, 0, 1.1], [0.7, 0, 0.8]]"])]
    {
        let [left, right] = [1.0, -1.0].map(|side| {
            let mut rig = Setup { vehicle, sets, world: "surface = 'gravel'", speed: 5.0, ..QUAD }.start();
            rig.drive(12.0, |rig| {
                let time = rig.sim.time();
                let steer = side * (0.1 + 0.3 * libm::sin(1.3 * time));
                let brake_rear = if time > 10.0 { 0.6 } else { 0.0 };
                Some(Controls {
                    steer,
                    lean: steer,
                    throttle: 0.25,
                    brake_rear,
                    four_wheel_drive: time > 5.0,
                    ..Controls::default()
                })
            });
            rig.motion()
        });
        assert!(left.position.y.abs() > 5.0);
        assert!(
            left.position.distance(right.position.with_y(-right.position.y)) < 1e-4,
            "{} {}",
            left.position,
            right.position
        );
        assert!((left.yaw + right.yaw).abs() < 1e-5);
    }
}

#[test]
fn halving_the_step_hardly_changes_a_steady_turn() {
    for vehicle in VEHICLES {
        let [usual, fine] = [1e-3, 5e-4].map(|step| {
            let mut rig = Setup { vehicle, speed: 8.0, step, ..QUAD }.start();
            rig.drive(15.0, |rig| Some(Controls { steer: 0.2, ..rig.cruise(8.0) }));
            rig.motion()
        });
        println!("{vehicle}: yaw rate {} and {} rad/s", usual.yaw_rate, fine.yaw_rate);
        assert!(usual.yaw_rate > 0.2 && (usual.yaw_rate / fine.yaw_rate - 1.0).abs() < 3e-3);
        // In a steady turn the centripetal acceleration is v·r, the body rolls outward, and the yaw has not wrapped.
        assert!((usual.lat_acc / (usual.speed * usual.yaw_rate) - 1.0).abs() < 0.01);
        assert!(usual.roll > 0.0 && usual.yaw > 3.2);
    }
}

#[test]
fn with_an_open_differential_a_slow_turn_follows_the_geometry_and_a_locked_axle_runs_wider() {
    let curvature = |vehicle, sets, wheelbase: f64| {
        let mut rig = Setup { vehicle, sets, world: LOSSLESS, speed: 1.5, ..QUAD }.start();
        rig.hold(2.0, Controls { steer_angle: Some(0.1), ..neutral() });
        rig.motion().yaw_rate / rig.motion().speed * wheelbase / libm::tan(0.1)
    };
    let (open, locked) = (curvature("utv", &["utv.differential_lock_torque=0"], 2.05), curvature("quad", &[], 1.27));
    println!("curvature as a share of the geometric: {open:.3} open, {locked:.3} locked");
    assert!((open - 1.0).abs() < 0.03 && locked < 0.85);
}

#[test]
fn one_turn_rolls_the_quad_on_asphalt_and_slides_it_on_ice() {
    let [asphalt, ice] = ["surface = 'asphalt'", "surface = 'ice'"].map(|world| {
        let mut rig = Setup { world, speed: 11.0, ..QUAD }.start();
        let (mut tilt, mut slip, mut margin) = (0.0_f64, 0.0_f64, 1.0_f64);
        rig.drive(4.0, |rig| {
            (tilt, slip) = (tilt.max(rig.motion().tilt), slip.max(rig.vehicle().wheel(1).slip_angle.abs()));
            margin = margin.min(if tilt < 0.5 { rig.vehicle().balance().margin } else { 1.0 });
            Some(Controls { steer: 0.6, throttle: 0.3, ..Controls::default() })
        });
        (tilt, slip, margin)
    });
    println!("tilt, slip angle and least margin: {asphalt:?} on asphalt, {ice:?} on ice");
    assert!(asphalt.0 > FRAC_PI_2 && asphalt.2 < 0.0);
    assert!(ice.0 < 0.1 && ice.1 > 0.2 && ice.2 > 0.5);
}

#[test]
fn steering_into_a_skid_recovers_it() {
    for surface in ["snow", "ice"] {
        let world = &format!("surface = '{surface}'");
        let mut skidding = Setup { world, speed: 10.0, ..QUAD }.start();
        let flick = Controls { steer: 0.25, brake_rear: 1.0, ..Controls::default() };
        assert!(skidding.drive(5.0, |rig| (rig.motion().side_slip > -0.1).then_some(flick)));
        let [held, caught] = [false, true].map(|is_caught| {
            let (mut rig, mut worst) = (skidding.clone(), 0.0_f64);
            rig.drive(4.0, |rig| {
                let Motion { side_slip, yaw_rate, velocity, .. } = rig.motion();
                worst = worst.max(if velocity.length() > 2.0 { side_slip.abs() } else { 0.0 });
                Some(Controls { steer: if is_caught { 2.5 * side_slip - 0.5 * yaw_rate } else { 0.25 }, ..neutral() })
            });
            (worst, rig.motion().side_slip.abs())
        });
        println!("worst and last side slip on {surface}: {held:?} held, {caught:?} caught");
        assert!(held.0 > 1.0 && caught.0 < 0.7 && caught.1 < 0.05);
    }
}

#[test]
fn the_arrows_balance_and_their_resultant_is_weight_and_inertia() {
    let mut rig = Setup { world: "air_density = 0", speed: 7.0, ..QUAD }.start();
    rig.drive(10.0, |rig| Some(Controls { steer: 0.25, ..rig.cruise(7.0) }));
    let (balance, motion) = (rig.vehicle().balance(), rig.motion());
    let expected = (rig.sim.gravity() - motion.acceleration) * 360.0;
    assert!(balance.force.distance(expected) < 0.01 * expected.length());
    // The resultant meets the ground h·a/g outside the center of mass.
    let outward =
        (balance.point.unwrap() - balance.center_of_mass).dot(motion.rotation * DVec3::NEG_Y * DVec3::ONE.with_z(0.0));
    assert!((outward / (balance.center_of_mass.z * motion.lat_acc / G) - 1.0).abs() < 0.03);
}

#[test]
fn the_handlebar_pulls_toward_straight_ahead() {
    let mut rig = Setup { speed: 8.0, ..QUAD }.start();
    rig.drive(3.0, |rig| Some(Controls { steer: 0.2, ..rig.cruise(8.0) }));
    assert!(rig.vehicle().steer_torque() > 2.0);
    rig.drive(3.0, |rig| Some(Controls { steer_torque: Some(0.0), ..rig.cruise(8.0) }));
    assert!(rig.vehicle().steer_angle().abs() < 0.01 && rig.motion().yaw_rate.abs() < 0.03);
}
