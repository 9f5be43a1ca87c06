//! TMeasy against the points that define its curves, and against closed forms for its lag and its standstill.

use crate::rig;
use glam::{DVec2, dvec2};
use skidpad_tire::{Carcass, Operating, Patch, Tire};

const TIRE: &str = "
radius = 0.3
width = 0.2
rim_radius = 0.15
vertical_stiffness = 50e3
vertical_damping = 100
longitudinal_stiffness = 100e3
lateral_stiffness = 40e3
[tmeasy]
nominal_load = 1000
trail = [0.18, 0.2]
trail_zero_slip = [0.25, 0.3]
trail_end_slip = [0.5, 0.6]
longitudinal = { stiffness = [15e3, 28e3], peak_friction = [1, 0.9], peak_slip = [0.15, 0.16], sliding_friction = [0.8, 0.7], sliding_slip = [0.6, 0.7] }
lateral = { stiffness = [10e3, 16e3], peak_friction = [0.9, 0.8], peak_slip = [0.2, 0.24], sliding_friction = [0.85, 0.75], sliding_slip = [0.7, 0.8] }
";

fn tire() -> Tire {
    rig::read("tire.toml", TIRE).unwrap()
}

fn force(tire: &Tire, slip: DVec2, load: f64, friction: f64) -> DVec2 {
    rig::settled(tire, &Patch { load, friction, ..patch(-slip * 10.0, 10.0) }).force
}

fn patch(slip_velocity: DVec2, rolling_speed: f64) -> Patch {
    Patch {
        load: 1000.0,
        deflection: 0.02,
        slip_velocity,
        rolling_speed,
        camber: 0.0,
        bore_rate: 0.0,
        friction: 1.0,
        mass: dvec2(6.0, 12.0),
    }
}

#[test]
fn pure_slip_passes_through_the_files_points_at_both_loads() {
    for (slip, load, friction, expected) in [
        (dvec2(1e-7, 0.0), 1000.0, 1.0, dvec2(15e-4, 0.0)),
        (dvec2(0.15, 0.0), 1000.0, 1.0, dvec2(1000.0, 0.0)),
        (dvec2(-0.16, 0.0), 2000.0, 1.0, dvec2(-1800.0, 0.0)),
        (dvec2(5.0, 0.0), 2000.0, 1.0, dvec2(1400.0, 0.0)),
        (dvec2(0.0, 1e-7), 2000.0, 0.5, dvec2(0.0, 16e-4)),
        (dvec2(0.0, 0.1), 1000.0, 0.5, dvec2(0.0, 450.0)),
        (dvec2(0.0, -0.45), 1000.0, 1.0, dvec2(0.0, -875.0)),
    ] {
        let found = force(&tire(), slip, load, friction);
        assert!(found.distance(expected) < 1e-5 * expected.length(), "{slip} at {load} N gives {found}");
    }
}

#[test]
fn combined_slip_shares_the_grip_and_never_pushes_along_the_sliding() {
    let tire = tire();
    assert!(force(&tire, dvec2(-0.3, 0.05), 1000.0, 1.0).y < 0.4 * force(&tire, dvec2(0.0, 0.05), 1000.0, 1.0).y);
    for (x, y) in (-8..=8).flat_map(|x| (-8..=8).map(move |y| (x, y))) {
        let slip = dvec2(f64::from(x), f64::from(y)) * 0.1;
        let found = force(&tire, slip, 1000.0, 1.0);
        assert!(found.length() < 1000.001 && found.dot(slip) >= 0.0);
    }
}

#[test]
fn force_builds_over_the_relaxation_length_and_its_moment_aligns_in_either_direction() {
    for rolling_speed in [10.0, -10.0] {
        let (tire, mut carcass, patch) = (tire(), Carcass::default(), patch(dvec2(0.0, -1e-3), rolling_speed));
        let grips: Vec<_> = (0..500).map(|_| carcass.advance(&tire, &patch, 1e-3)).collect();
        // The length is 10e3 N over 40e3 N/m, which takes 25 ms.
        assert!((grips[24].force.y - (1.0 - libm::exp(-1.0))).abs() < 1e-3 && (grips[499].force.y - 1.0).abs() < 1e-3);
        let trail = 0.18 * 2.0 * (0.3_f64 * 0.02).sqrt();
        assert!((grips[499].moment / (-trail * rolling_speed.signum()) - 1.0).abs() < 2e-3);
    }
}

#[test]
fn standing_it_is_a_spring_until_it_slides() {
    let (tire, mut carcass) = (tire(), Carcass::default());
    let mut push = |speed: f64, steps: usize| {
        (0..steps).for_each(|_| _ = carcass.advance(&tire, &patch(dvec2(0.0, speed), 0.0), 1e-3));
        carcass.advance(&tire, &patch(DVec2::ZERO, 0.0), 1e-3).force.y
    };
    assert!((push(0.01, 500) + 40e3 * 0.005).abs() < 0.01);
    assert!(push(-0.01, 500).abs() < 0.01);
    assert!((push(0.1, 3000) + 850.0).abs() < 0.5);
}

#[test]
fn the_reference_tire_has_its_tables_forces_and_radii_and_bores_when_it_leans() {
    let tire = rig::tire("reference-tmeasy");
    for (load, peak_slip, peak, weight) in [(3500.0, 0.18, 3400.0, 0.375), (7000.0, 0.2, 6000.0, 0.75)] {
        rig::assert_near(tire.measure(&rig::at(load, 0.0, libm::atan(peak_slip))).fy, -peak, 0.01, "peak");
        // The radius stops falling at 1.33 times the nominal load, where the weights would have it grow again.
        let deflection = load / 158_294.1;
        let expected = if load == 3500.0 { (1.0 - weight) * deflection } else { deflection / 3.0 };
        rig::assert_near(0.344 - tire.rolling_radius(deflection), expected, 1e-9, "radius");
    }
    // The spin about the normal is ω·sin γ. At the bore radius it slides the tread against the lateral slope.
    let leaning = tire.measure(&Operating { camber: 0.01, ..rig::at(3500.0, 0.0, 0.0) });
    let deflection = 3500.0 / 158_294.1_f64;
    let arm = (2.0 * (0.344 * deflection).sqrt() + 0.195) / 6.0;
    let expected = -62_000.0 * arm * arm * 0.01 / tire.rolling_radius(deflection);
    rig::assert_near(leaning.mz / expected, 1.0, 0.04, "bore moment");
    assert_eq!(leaning.fy, 0.0);
}

#[test]
fn a_damped_carcass_answers_at_once_and_then_lags_longer() {
    let tire = rig::read("tire.toml", format!("lateral_damping = 200\n{TIRE}")).unwrap();
    let (mut carcass, patch) = (Carcass::default(), patch(dvec2(0.0, -1e-3), 10.0));
    // With m = 1e-3 m/s/N, the damper takes m·d/(1 + m·d) of the step, and the lag is (1 + m·d)/(m·c) = 30 ms.
    let expected = |time: f64| 1.0 - libm::exp(-time / 0.03) / 1.2;
    rig::assert_near(rig::hold(&mut carcass, &tire, &patch, 1).force.y, expected(0.001), 5e-3, "at once");
    rig::assert_near(rig::hold(&mut carcass, &tire, &patch, 29).force.y, expected(0.03), 2e-3, "later");
}
