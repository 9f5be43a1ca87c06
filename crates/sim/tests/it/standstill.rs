//! At rest: loads, holding on a slope, and the tilt table.

use crate::rig::*;
use glam::{DQuat, DVec3};
use skidpad_vehicle::Controls;
use std::f64::consts::{FRAC_PI_2, PI};

#[test]
fn an_empty_vehicle_stands_as_its_file_says() {
    for (vehicle, mass, front_share, height) in [("quad", 285.0, 0.51, 0.5), ("utv", 620.0, 0.45, 0.6)] {
        let mut rig = Setup { vehicle, sets: &["rider.mass=0"], ..QUAD }.start();
        let start = rig.motion().position;
        rig.hold(2.0, neutral());
        let loads: Vec<f64> = rig.vehicle().wheels().map(|wheel| wheel.fz).collect();
        let total: f64 = loads.iter().sum();
        assert!((total / (mass * rig.sim.world().gravity()) - 1.0).abs() < 1e-4, "{vehicle} weighs {total}");
        assert!(((loads[0] + loads[1]) / total - front_share).abs() < 1e-3, "{vehicle}: {loads:?}");
        assert!((rig.vehicle().balance().center_of_mass.z - height).abs() < 1e-3);
        assert!(rig.motion().position.distance(start) < 1e-4, "{vehicle} did not start settled");
    }
}

#[test]
fn braked_on_15_degrees_it_neither_drifts_nor_shakes_and_released_it_rolls() {
    for vehicle in VEHICLES {
        for heading in [0.0, PI, FRAC_PI_2] {
            let mut rig = Setup { vehicle, world: "slope = '15 deg'", heading, ..QUAD }.start();
            rig.hold(3.0, braked());
            let (start, mut fastest) = (rig.motion().position, 0.0_f64);
            rig.drive(60.0, |rig| {
                fastest = fastest.max(rig.vehicle().velocity().length());
                Some(braked())
            });
            let drift = rig.motion().position.distance(start);
            println!("{vehicle} at heading {heading:.2}: drift {drift:.1e} m, fastest {fastest:.1e} m/s");
            assert!(drift < 1e-3 && fastest < 1e-3);

            // Across the slope it needs its wheels turned downhill.
            rig.hold(4.0, Controls { steer: if heading == FRAC_PI_2 { 1.0 } else { 0.0 }, ..Controls::default() });
            assert!(rig.motion().position.x < start.x - 0.5, "{vehicle} stayed at heading {heading}");
        }
    }
}

#[test]
fn it_rolls_down_a_slope_as_a_body_with_wheels_should() {
    let world = &format!("slope = '10 deg'\n{LOSSLESS}");
    let mut rig = Setup { world, heading: PI, ..QUAD }.start();
    rig.hold(2.0, neutral());
    let before = rig.motion().speed;
    rig.hold(2.0, neutral());
    let (mass, wheels) = (360.0, 2.0 * (0.55 + 0.68) / (0.307 * 0.307));
    let expected = rig.sim.world().gravity() * libm::sin(10_f64.to_radians()) * mass / (mass + wheels);
    assert!(((rig.motion().speed - before) / 2.0 / expected - 1.0).abs() < 3e-3);
}

/// The angle in degrees at which both left wheels have unloaded, on a table that lowers the right side.
fn tip_angle(vehicle: &str, sets: &[&str], lean: f64) -> f64 {
    let mut rig = Setup { vehicle, sets, world: "[surfaces.asphalt]\nfriction = 3", ..QUAD }.start();
    let mut angle = 0.0_f64;
    while rig.vehicle().wheel(0).fz + rig.vehicle().wheel(2).fz > 0.0 {
        angle += if angle < 20.0 { 0.005 } else { 0.0005 };
        assert!(angle < 60.0);
        rig.sim.set_gravity(DQuat::from_rotation_x(-angle.to_radians()) * DVec3::NEG_Z * G);
        rig.step(Controls { lean, ..braked() });
    }
    let margin = rig.vehicle().balance().margin;
    println!("{vehicle} {sets:?} lean {lean}: tips at {angle:.1} degrees, margin {margin:.3}");
    assert!(margin.abs() < 0.06, "the resultant is not at the polygon's edge");
    angle
}

#[test]
fn a_rider_makes_the_quad_tip_sooner_and_leaning_uphill_wins_some_back() {
    let (empty, upright, leaning) =
        (tip_angle("quad", &["rider.mass=0"], 0.0), tip_angle("quad", &[], 0.0), tip_angle("quad", &[], 1.0));
    assert!((35.0..45.0).contains(&empty));
    assert!(upright < empty - 3.0 && leaning > upright + 1.5);
    assert!(tip_angle("quad", &["passenger.mass=70"], 0.0) < upright - 2.0);
    // Springs and tires give way, so it must tip before a rigid block of its shape would.
    assert!(empty < libm::atan(0.46 / 0.5).to_degrees());
}

#[test]
fn cargo_makes_the_utv_tip_sooner() {
    let occupied = tip_angle("utv", &["passenger.mass=75"], 0.0);
    assert!(occupied < libm::atan(0.64 / 0.6).to_degrees());
    assert!(tip_angle("utv", &["passenger.mass=75", "utv.cargo.mass=225"], 0.0) < occupied - 2.0);
}
