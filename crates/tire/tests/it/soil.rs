//! A wheel in a soil bin, against closed forms.

use crate::rig::{assert_near, read};
use glam::DVec2;
use skidpad_tire::{Earth, Tire};

/// So slippery that only its pressure counts.
const GREASE: Earth = Earth {
    modulus: 8e5,
    n: 1.0,
    cohesion: 0.0,
    friction: 1e-9,
    shear_deformation: 0.01,
    weight: 0.0,
    digging: 0.0,
    skin: DVec2::splat(0.4),
};
const SAND: Earth = Earth { friction: 0.7, weight: 15e3, digging: 0.5, ..GREASE };

fn wheel(more: &str) -> Tire {
    read("wheel.toml", format!("radius = 0.5\nwidth = 0.2\n{more}\n[rigid]")).unwrap()
}

#[test]
fn a_shallow_wheel_sinks_as_the_small_angle_form_says() {
    // With u = θ/θ₁ and the peak at 0.4, the load is k·b·√(2r)·z^(3/2) times the mean of 1 − u² from 0.4 to 1.
    let (load, mean) = (20.0, 1.0 - (1.0 - 0.064) / (3.0 * 0.6));
    let figures = wheel("").on_soil(&GREASE, load, 0.0, 0.0).unwrap();
    assert_near(figures.sinkage / libm::pow(load / (8e5 * 0.2 * mean), 2.0 / 3.0), 1.0, 0.003, "sinkage");
    assert!(figures.drawbar_pull < 0.0 && figures.torque.abs() < 1e-6);
}

#[test]
fn a_locked_wheel_shears_the_soil_or_slides_on_it() {
    // So light that its arc is all but level, and its shear is the whole of its strength.
    let (load, earth) = (0.05, Earth { weight: 0.0, digging: 0.0, ..SAND });
    let friction = |more| -wheel(more).on_soil(&earth, load, -1.0, 0.0).unwrap().torque / (0.5 * load);
    assert_near(friction(""), 0.4, 0.01, "a bare tread");
    assert_near(friction("grousers = { count = 60, height = 0.05 }"), 0.7, 0.01, "grousers");
}

#[test]
fn slip_digs_a_wheel_in_and_grousers_pull() {
    let (bare, toothed) = (wheel(""), wheel("grousers = { count = 40, height = 0.02 }"));
    let at = |tire: &Tire, slip| tire.on_soil(&SAND, 300.0, slip, 0.0).unwrap();
    let sinkages = [0.0, 0.2, 0.4, 0.6, 0.8, 0.95].map(|slip| at(&toothed, slip).sinkage);
    assert!(sinkages.is_sorted() && sinkages[5] > 4.0 * sinkages[0], "{sinkages:?}");
    assert!(at(&toothed, 0.3).drawbar_pull > 1.2 * at(&bare, 0.3).drawbar_pull);
}

#[test]
fn a_wheel_that_goes_sideways_bulldozes_as_rankine_says() {
    let (tire, clay) = (wheel(""), Earth { cohesion: 5e3, weight: 18e3, skin: DVec2::ZERO, ..GREASE });
    let figures = tire.on_soil(&clay, 2000.0, 0.0, 1.57).unwrap();
    // With φ = 0, a strip of depth h holds γ·h²/2 + 2·c·h.
    let strip = |step: i32| {
        let depth = (figures.sinkage - 0.5 + (0.25 - 1e-6 * f64::from(step * step)).max(0.0).sqrt()).max(0.0);
        1e-3 * (0.5 * 18e3 * depth * depth + 2.0 * 5e3 * depth)
    };
    assert_near(
        (-figures.side_force - figures.resistance) / (-500..=500).map(strip).sum::<f64>(),
        1.0,
        0.02,
        "bulldozing",
    );
}

#[test]
fn no_slip_or_slip_angle_gives_power_back() {
    let tire = wheel("grousers = { count = 40, height = 0.02 }");
    for earth in [SAND, Earth { n: 0.2, cohesion: 2e4, ..SAND }, Earth { n: 1.6, modulus: 2e5, ..SAND }] {
        for (slip, angle) in (-20..20).flat_map(|step| [0.0, 0.1, -0.9].map(|it| (0.05 * f64::from(step), it))) {
            let it = tire.on_soil(&earth, 400.0, slip, angle).unwrap();
            let (rolling, forward) = if slip < 0.0 { (1.0 + slip, 1.0) } else { (1.0, 1.0 - slip) };
            let out = forward * (it.drawbar_pull + it.side_force * libm::tan(angle));
            assert!(out < it.torque * rolling / 0.5, "{slip} {angle}: {it:?}");
        }
    }
}
