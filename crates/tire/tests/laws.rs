//! The tire against the points that define its curves, and against closed forms for its lag and its standstill.

use glam::{DVec2, dvec2};
use skidpad_spec::{Document, Files, Kind};
use skidpad_tire::{Carcass, Patch, Tire};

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
    skidpad_tire::load(&Document::from_text(&Files::default(), Kind::Tire, "tire.toml", TIRE).unwrap()).unwrap()
}

fn force(slip: DVec2, load: f64, friction: f64) -> DVec2 {
    tire().tmeasy.steady(-slip * 10.0, 10.0, load, friction).force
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
        let found = force(slip, load, friction);
        assert!(found.distance(expected) < 1e-5 * expected.length(), "{slip} at {load} N gives {found}");
    }
}

#[test]
fn combined_slip_shares_the_grip_and_never_pushes_along_the_sliding() {
    assert!(force(dvec2(-0.3, 0.05), 1000.0, 1.0).y < 0.4 * force(dvec2(0.0, 0.05), 1000.0, 1.0).y);
    for (x, y) in (-20..=20).flat_map(|x| (-20..=20).map(move |y| (x, y))) {
        let slip = dvec2(f64::from(x), f64::from(y)) * 0.04;
        let found = force(slip, 1000.0, 1.0);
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
