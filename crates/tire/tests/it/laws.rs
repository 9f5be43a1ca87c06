//! Each law against its closed form, and the built-in car tires against what they claim.

use crate::rig::{self, assert_near, at, rolling, settled, tire};
use libm::{atan, cos, sin, tan};
use skidpad_tire::Operating;

const CAR_TIRES: [&str; 6] = ["linear", "load-dependent", "magic-formula-pure", "magic-formula", "brush", "tmeasy"];

#[test]
fn linear_tires_do_not_saturate_and_only_one_feels_load() {
    for (name, load, cornering, slip, trail) in [
        ("linear", 1000.0, 75e3, 90e3, 0.035),
        ("linear", 8000.0, 75e3, 90e3, 0.035),
        ("load-dependent", 8000.0, 105e3, 180e3, 0.052),
        ("load-dependent", 2000.0, 43_125.0, 45e3, 0.0265),
    ] {
        let found = tire(name).measure(&at(load, -0.4, 0.3));
        assert_near(found.fx, -0.4 * slip, 1e-6, name);
        assert_near(found.fy, -0.3 * cornering, 1e-6, name);
        assert_near(found.mz, 0.3 * cornering * trail, 1e-6, name);
    }
    let tire = tire("linear");
    assert_near(settled(&tire, &rolling(&tire, &at(4000.0, -1.0, 0.0), 20.0)).force.x, -12_000.0, 0.01, "locked");
}

#[test]
fn the_reference_tire_is_its_four_equations() {
    let (tire, w) = (tire("reference-mf"), |u: f64, e: f64| atan(u - e * (u - atan(u))));
    for (fz, kappa, alpha) in [(2926.0, 0.0, 0.02), (500.0, 0.05, -0.1), (9000.0, -1.0, 0.3), (3000.0, 0.3, 0.0)] {
        let fx = 1.1739 * fz * sin(1.6411 * w(kappa * 22.303 / (1.6411 * 1.1739), 0.46403));
        let fy = 1.0489 * fz * sin(1.3507 * w(alpha * -21.92 / (1.3507 * 1.0489), -0.0074722));
        let found = tire.measure(&Operating { camber: 0.1, ..at(fz, kappa, alpha) });
        assert_near(found.fx, fx * cos(1.2568 * w(alpha * 13.276 * cos(atan(-13.778 * kappa)), 0.65225)), 1e-4, "Fx");
        assert_near(found.fy, fy * cos(1.0719 * w(kappa * 7.1433 * cos(atan(9.1916 * alpha)), -0.27572)), 1e-4, "Fy");
        assert_eq!([found.mx, found.my, found.mz], [0.0; 3]);
    }
    assert!(tire.relaxation_lengths(2.0 * 2926.1).max_element() <= 0.05);
    assert_eq!(tire.rolling_radius(0.02), 0.344);
}

#[test]
fn the_brush_is_the_sum_of_its_bristles() {
    let text = "base = 'linear'\n[brush]\nnominal_load = 4000\npeak_friction = [1, 1]\n\
                slip_stiffness = [60e3, 120e3]\ncornering_stiffness = [60e3, 120e3]";
    assert!(rig::read("two.toml", text).unwrap_err().message.contains("one law"));
    let size = "radius = 0.3\nwidth = 0.2\nrim_radius = 0.2\nvertical_stiffness = 2e5\nvertical_damping = 0\n\
                longitudinal_stiffness = 3e5\nlateral_stiffness = 1e5";
    let tire = rig::read("brush.toml", text.replace("base = 'linear'", size)).unwrap();
    let half = (0.3_f64 * 0.02).sqrt();
    for (kappa, alpha) in [(0.0, 0.02), (0.0, -0.1), (0.05, 0.05), (-0.1, 0.08), (0.0, 0.4)] {
        let slip = glam::dvec2(kappa, -tan(alpha)) / (1.0 + kappa);
        let (mut force, mut moment) = (glam::DVec2::ZERO, 0.0);
        for x in (0..2000).map(|bristle| half * ((f64::from(bristle) + 0.5) / 1000.0 - 1.0)) {
            let pressure = 0.75 * 4000.0 / half * (1.0 - x * x / (half * half));
            let shear = (slip * (half - x) * 60e3 / (2.0 * half * half)).clamp_length_max(pressure) * half / 1000.0;
            (force, moment) = (force + shear, moment + x * shear.y);
        }
        let found = tire.measure(&at(4000.0, kappa, alpha));
        assert_near(force.distance(glam::dvec2(found.fx, found.fy)), 0.0, 0.01, "force");
        assert_near(found.mz, moment, 1e-3, "moment");
    }
}

#[test]
fn the_car_tires_are_one_tire() {
    for name in CAR_TIRES {
        let tire = tire(name);
        assert_eq!((tire.nominal_load(), tire.radius, tire.is_flat), (4000.0, 0.328, true));
        assert_near(tire.cornering_stiffness(4000.0), 75e3, 200.0, name);
        let slight = tire.measure(&at(4000.0, 0.0, 1e-4));
        assert_near(-slight.mz / slight.fy, 0.035, 5e-4, name);
        assert_eq!(tire.warnings, [""; 0]);
    }
}

#[test]
fn tires_that_slide_lose_grip_with_load_and_when_locked_and_go_light_before_the_limit() {
    for name in &CAR_TIRES[2..] {
        let tire = tire(name);
        let sweep = |load| Vec::from_iter((1..300).map(|step| tire.measure(&at(load, 0.0, -1e-3 * f64::from(step)))));
        for (load, friction) in [(4000.0, 1.05), (8000.0, 0.93)] {
            let curve = sweep(load);
            let limit = curve.iter().max_by(|a, b| a.fy.total_cmp(&b.fy)).unwrap();
            assert_near(limit.fy / load, friction, 1e-3, name);
            let torque = |at: &skidpad_tire::Forces| 0.02 * at.fy - at.mz;
            let fall = 1.0 - torque(limit) / curve.iter().map(torque).fold(0.0, f64::max);
            println!("{name} at {load} N: the torque falls by {fall:.3}");
            assert!(fall > 0.15, "{name} at {load} N: {fall}");
        }
        let braking = |step: i32| -tire.measure(&at(4000.0, -0.01 * f64::from(step), 0.0)).fx;
        assert_near(braking(100) / (1..100).map(braking).fold(0.0, f64::max), 0.75, 0.05, name);
        let kept = tire.measure(&at(4000.0, -0.5, 0.05)).fy / tire.measure(&at(4000.0, 0.0, 0.05)).fy;
        assert!(if *name == "magic-formula-pure" { kept == 1.0 } else { kept < 0.25 }, "{name}: {kept}");
    }
}
