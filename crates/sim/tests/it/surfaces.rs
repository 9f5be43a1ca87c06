//! A surface's friction along and across, its restitution and its softness.

use crate::rig::*;
use glam::DVec3;
use std::f64::consts::{FRAC_PI_2, PI};

fn on(keys: &str) -> String {
    format!("{LOSSLESS}\n{keys}")
}

#[test]
fn a_sliding_vehicle_meets_the_friction_of_its_direction() {
    for (heading, friction) in [(0.0, 0.3), (FRAC_PI_2, 0.1), (PI, 0.3)] {
        let world = &on("friction = 0.3\nfriction_across = 0.1");
        let mut rig = Setup { vehicle: "reference-rover", world, heading, ..QUAD }.start();
        rig.launch(DVec3::ZERO, DVec3::X * 6.0, DVec3::ZERO);
        rig.hold(1.0, braked());
        let before = rig.motion().velocity.x;
        rig.hold(0.5, braked());
        let found = (before - rig.motion().velocity.x) / (0.5 * 9.81);
        assert!((found / friction - 1.0).abs() < 0.03, "heading {heading}: {found}");
    }
}

/// The speed at which a rover without springs comes back from a drop, over that at which it struck.
fn rebound(keys: &str, height: f64) -> f64 {
    let mut rig = Setup { vehicle: "rover-6", world: &on(keys), ..QUAD }.start();
    rig.launch(DVec3::Z * height, DVec3::ZERO, DVec3::ZERO);
    let (mut down, mut up) = (0.0_f64, 0.0_f64);
    rig.drive(0.8, |rig| {
        (down, up) = (down.min(rig.motion().velocity.z), up.max(rig.motion().velocity.z));
        Some(braked())
    });
    -up / down
}

#[test]
fn a_blow_comes_back_by_the_restitution_above_its_threshold() {
    for restitution in [0.2, 0.6, 0.9] {
        let found = rebound(&format!("restitution = {restitution}"), 0.3);
        assert!((found - restitution).abs() < 0.04, "{found} for {restitution}");
    }
    assert!((rebound("restitution = 0.9\nbounce_speed = 3", 0.3) - rebound("", 0.3)).abs() < 1e-9);
}

#[test]
fn soft_ground_gives_in_proportion_to_load() {
    for (vehicle, sets) in [("quad", &[][..]), ("rover-6", &[]), ("sedan", &["model=9dof"])] {
        let [hard, soft] = ["", "softness = '10 mm/kN'"].map(|keys| {
            let mut rig = Setup { vehicle, sets, world: &on(keys), ..QUAD }.start();
            rig.hold(3.0, braked());
            rig
        });
        let lowered = hard.motion().position.z - soft.motion().position.z;
        let loads = Vec::from_iter(soft.vehicle().wheels().map(|wheel| wheel.fz));
        assert!(soft.vehicle().wheels().all(|wheel| (wheel.sinkage / (1e-5 * wheel.fz) - 1.0).abs() < 0.01));
        assert!((lowered * loads.len() as f64 / (1e-5 * loads.iter().sum::<f64>()) - 1.0).abs() < 0.1, "{vehicle}");
    }
}

/// A hull and nothing else.
fn ball(keys: &str, heading: f64) -> Rig {
    let text = "name = 'Ball'\n\
                body = [{ name = 'chassis', mass = 50, center = [0, 0, 0.2], inertia = [1e5, 1e5, 1e5] }]\n\
                shape = [{ name = 'ball', body = 'chassis', from = [0, 0, 0.2], to = [0, 0, 0.2], radius = 0.2, friction = 1 }]";
    let files = skidpad_content::files();
    let doc = skidpad_spec::Document::from_text(&files, skidpad_spec::Kind::Vehicle, "ball.toml", text).unwrap();
    let model = skidpad_vehicle::load(&doc, &files).unwrap_or_else(|error| panic!("{error}"));
    Setup { heading, ..QUAD }.start_with(model, world(&on(keys), None))
}

#[test]
fn a_hull_feels_them_too() {
    let depth = |keys| 0.2 - ball(keys, 0.0).motion().position.z;
    assert!((depth("softness = '20 mm/kN'") / (2e-5 * 50.0 * 9.81) - 1.0).abs() < 0.02);
    // A shallow sphere on soil with n = 1 bears π·r·k·z².
    let soil = "soil = { like = 'grc-1', kphi = '2000 kN/m^3' }";
    assert!((depth(soil) / (50.0 * 9.81 / (PI * 0.2 * 2e6)).sqrt() - 1.0).abs() < 0.15, "{}", depth(soil));

    for (heading, friction) in [(0.0, 0.5), (FRAC_PI_2, 0.2)] {
        let mut rig = ball("friction = 0.5\nfriction_across = 0.2", heading);
        rig.launch(DVec3::ZERO, DVec3::X * 4.0, DVec3::ZERO);
        rig.hold(0.5, neutral());
        assert!(((4.0 - rig.motion().velocity.x) / (0.5 * 9.81 * friction) - 1.0).abs() < 0.02);
    }
    let mut rig = ball("restitution = 0.7", 0.0);
    rig.launch(DVec3::Z, DVec3::ZERO, DVec3::ZERO);
    rig.hold(0.5, neutral());
    rig.drive(1.0, |rig| (rig.motion().velocity.z > 0.0).then(neutral));
    assert!((rig.motion().position.z - 0.2 - 0.49).abs() < 0.01, "{}", rig.motion().position.z);
}
