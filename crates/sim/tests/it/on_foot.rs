//! Someone who walks, and someone who pedals.

use crate::rig::{G, QUAD, Rig, Setup, model};
use glam::DVec3;
use skidpad_vehicle::Controls;

fn walker(world: &str) -> Rig {
    Setup { vehicle: "pedestrian", world, ..QUAD }.start()
}

fn hold(rig: &mut Rig, controls: Controls, seconds: u32) {
    (0..1000 * seconds).for_each(|_| rig.step(controls));
}

fn going(throttle: f64, steer: f64) -> Controls {
    Controls { throttle, steer, ..Controls::default() }
}

#[test]
fn legs_stand_walk_turn_and_stop() {
    let mut rig = walker("");
    hold(&mut rig, going(0.0, 0.0), 2);
    assert!(rig.motion().position.distance(DVec3::Z * 0.95) < 1e-3);
    hold(&mut rig, going(0.375, 0.5), 3);
    let motion = rig.motion();
    assert!(
        (motion.velocity.length() - 1.5).abs() < 0.05 && (motion.yaw_rate - 1.1).abs() < 0.01 && motion.tilt < 0.02
    );
    hold(&mut rig, going(1.0, 0.0), 3);
    assert!((rig.motion().speed - 4.0).abs() < 0.05);
    hold(&mut rig, going(0.0, 0.0), 3);
    assert!(rig.motion().velocity.length() < 0.01 && rig.motion().tilt < 0.01);
}

#[test]
fn on_ice_legs_push_no_harder_than_friction() {
    let mut rig = walker("[surfaces.asphalt]\nfriction = 0.1");
    hold(&mut rig, going(1.0, 0.0), 1);
    assert!((rig.motion().speed / (0.9 * 0.1 * G) - 1.0).abs() < 0.02, "{}", rig.motion().speed);
}

#[test]
fn legs_take_a_small_drop_and_not_a_high_one() {
    for (height, stands) in [(0.5, true), (4.0, false)] {
        let mut rig = walker("");
        rig.launch(DVec3::Z * height, DVec3::X, DVec3::ZERO);
        hold(&mut rig, going(0.0, 0.0), 4);
        assert_eq!(rig.motion().tilt < 0.1, stands, "from {height} m: {:?}", rig.motion());
    }
}

#[test]
fn impossible_legs_are_refused() {
    for (name, set, cause) in [
        ("pedestrian", "legs.run=40", "13 m/s"),
        ("pedestrian", "legs.walk=5", "faster than `run`"),
        ("quad", "legs={ walk = 1, run = 2 }", "legs or wheels"),
    ] {
        let error = model(name, &[set]).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_bicycle_sets_off_and_tops_out_where_power_meets_drag() {
    let mut rig = Setup { vehicle: "bicycle", world: "[surfaces.asphalt]\nrolling_resistance = 0", ..QUAD }.start();
    hold(&mut rig, going(1.0, 0.0), 70);
    // P = ½·ρ·CdA·v³.
    let top = libm::cbrt(220.0 / (0.5 * rig.sim.world().air_density() * 0.55));
    let motion = rig.motion();
    assert!((motion.speed / top - 1.0).abs() < 0.02 && motion.tilt < 0.02, "{motion:?}, against {top} m/s");
}
