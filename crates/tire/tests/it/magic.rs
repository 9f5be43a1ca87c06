//! The Magic Formula on our own files, and changes to them from TOML.

use crate::rig::{self, ROAD, assert_near, at, rolling, settled, tire};
use libm::{atan, exp, sin};
use skidpad_spec::{Document, Kind};
use skidpad_tire::{Operating, Side, Tire};

fn formula(slip: f64, slope: f64, c: f64, d: f64, e: f64) -> f64 {
    let x = slip * slope / (c * d);
    d * sin(c * atan(x - e * (x - atan(x))))
}

fn changed(toml: &str) -> skidpad_spec::Result<Tire> {
    rig::read("mine.toml", format!("file = 'road.tir'\n{toml}"))
}

#[test]
fn pure_slip_follows_the_formula_at_another_load() {
    let (tire, fz, dfz) = (tire("road.tir"), 6000.0, 0.5);
    let fx = formula(-0.079, fz * 20.0 * exp(0.2 * dfz), 1.6, 1.05 * fz, 0.25 * 1.2) + 0.01 * fz;
    let fy = formula(0.062, -80e3 * sin(2.0 * atan(0.75)), 1.3, 0.95 * fz, -0.7 * 0.9) + 0.015 * fz;
    assert_near(tire.measure(&at(fz, -0.08, 0.0)).fx, fx, 1e-4, "Fx");
    assert_near(tire.measure(&at(fz, 0.0, 0.06)).fy, fy, 1e-4, "Fy");
    let my = -0.32 * 4000.0 * (0.009 + 0.001 * 1.5) * libm::pow(1.5, 0.9);
    assert_near(tire.measure(&Operating { speed: Some(30.0), ..at(fz, 0.0, 0.0) }).my, my, 1e-6, "My");
    assert_near(tire.relaxation_lengths(fz).y, 76_800.0 / (125e3 * 1.1), 1e-9, "relaxation");
    assert_near(tire.rolling_radius(0.03), 0.32 - 0.02 * (0.25 * atan(12.0) + 0.075), 1e-9, "rolling radius");
}

#[test]
fn the_friction_ellipse_leaves_pure_slip_exact_and_shares_the_grip() {
    let tire = tire("plain.tir");
    assert_near(tire.measure(&at(4000.0, 0.07, 0.0)).fx, formula(0.072, 1e5, 1.5, 4800.0, 0.0), 1e-4, "Fx");
    assert_near(tire.measure(&at(4000.0, 0.0, 0.07)).fy, formula(0.073, -6e4, 1.4, -3600.0, 0.0) + 80.0, 1e-4, "Fy");
    for (kappa, alpha) in (-10..=10).flat_map(|x| (-10..=10).map(move |y| (0.03 * f64::from(x), 0.03 * f64::from(y)))) {
        let found = tire.measure(&at(4000.0, kappa, alpha));
        let used = libm::hypot(found.fx / 4800.0, found.fy / 3600.0);
        assert!(used < 1.03 && (used > 0.8 || libm::hypot(kappa, alpha) < 0.1), "{used} at {kappa}, {alpha}");
    }
}

#[test]
fn camber_thrust_points_to_the_lean_even_at_a_motorcycles_angles() {
    let tire = tire("road.tir").mounted(Side::Center, [15.0; 2], 0.6);
    let thrust =
        |camber, speed| settled(&tire, &rolling(&tire, &Operating { camber, ..at(4000.0, 0.0, 0.0) }, speed)).force.y;
    assert_near(thrust(0.01, 20.0), -0.9 * 4000.0 * 0.01, 0.01, "the camber stiffness");
    assert_near(thrust(0.8, 20.0) / (-0.9 * 4000.0 * 0.8), 0.97, 0.03, "at 46 degrees");
    assert_near(thrust(0.8, -20.0), thrust(0.8, 20.0), 1e-6, "backward");
}

#[test]
fn a_file_that_counts_slip_the_other_way_still_resists_it() {
    let tire = rig::read("other.tir", ROAD.replace("PKY1 = -20", "PKY1 = 20")).unwrap();
    let point = at(4000.0, 0.0, 0.05);
    assert!(tire.measure(&point).fy > 2000.0 && tire.warnings.iter().any(|it| it.contains("positive")));
    let grip = settled(&tire, &rolling(&tire, &point, 20.0));
    assert!(grip.force.y < -2000.0 && grip.moment > 20.0, "{grip:?}");
}

#[test]
fn toml_and_set_reach_a_files_pressure_size_and_coefficients() {
    let (files, point) = (rig::files(), at(4000.0, 0.02, 0.05));
    let expected = rig::read("edited.tir", ROAD.replace("LMUY = 1", "LMUY = 0.8")).unwrap();
    let expected = expected.measure(&Operating { pressure: Some(2.5e5), ..point });
    let mut vehicle = Document::from_text(&files, Kind::Vehicle, "car.toml", "tire = 'road.tir'").unwrap();
    for change in ["tire.pressure=2.5 bar", "tire.width=250 mm", "tire.magic_formula.lmuy=0.8"] {
        vehicle.set(change).unwrap();
    }
    let from_toml = changed("pressure = '250 kPa'\nwidth = 0.25\nmagic_formula = { LMUY = 0.8 }").unwrap();
    for tire in [from_toml, skidpad_tire::open(&vehicle, &files, "tire").unwrap()] {
        assert_eq!((tire.measure(&point), tire.width), (expected, 0.25));
        assert_near(tire.cornering_stiffness(4000.0), 64e3 * 1.125, 1e-6, "cornering stiffness");
        assert_near(tire.vertical_stiffness, 2e5 * 1.2, 1e-6, "vertical stiffness");
    }
    vehicle.set("tire.presure=2").unwrap();
    let error = skidpad_tire::open(&vehicle, &files, "tire").unwrap_err().to_string();
    assert!(error.contains("--set tire.presure=2") && error.contains("`pressure`"), "{error}");
}

#[test]
fn mistakes_in_toml_are_placed_and_named() {
    for (toml, words) in [
        ("[magic_formula]\npkyy1 = 1", "mine.toml:3:1: magic_formula.pkyy1: unknown key; did you mean `pky1`"),
        ("[magic_formula]\nlmuy = 0", "magic_formula.lmuy: it is 0; it must be positive"),
        ("[magic_formula]\nversion = 7", "`7` is not known"),
        ("rim_radius = 0.4", "rim_radius: it must be less than"),
        ("rolling_radius_weight = [0.5, 2]", "from 0 to 1"),
    ] {
        let error = changed(toml).unwrap_err().to_string();
        assert!(error.starts_with("mine.toml:") && error.contains(words), "{error}");
    }
    assert!(changed("pressure = 2.2").unwrap_err().message.contains("`2.2 bar`"));
    assert!(changed("pressure = '0.3 bar'").unwrap().warnings.iter().any(|it| it.contains("outside its range")));
    assert!(rig::read("soft.toml", "base = 'brush'\npressure = '2 bar'").unwrap_err().message.contains("only a Magic"));
    assert!(rig::read("based.toml", "base = 'road.tir'").unwrap_err().message.contains("the key `file`"));
    assert!(rig::read("bare.toml", "pressure = '2 bar'").unwrap_err().message.contains("names none"));
    assert_eq!(rig::read("far.toml", "file = 'absent.tir'").unwrap_err().needs(), Some("absent.tir"));
}
