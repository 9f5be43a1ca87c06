//! The wheel's force, with time as an argument.

use crate::load;
use skidpad_devices::{Direction, Feel, Rest};
use skidpad_rig::{Mixer, Silences, Tick};

fn mixer(keys: &str) -> Mixer {
    Mixer::new(&load(&format!("[controls]\n[force_feedback]\n{keys}"), &[]).unwrap().spec)
}

/// After `seconds` with this torque from the model, and the wheel held at `angle`. The lock is at 4 rad.
fn level(mixer: &mut Mixer, torque: f64, angle: f64, seconds: u32) -> f64 {
    let tick =
        Tick { feel: Feel { device: Some([torque, 4.0]), ..Feel::default() }, wheel: Some(angle), ..Tick::default() };
    (0..1000 * seconds).fold(0.0, |_, _| mixer.step(&tick, Silences::default(), 0.001).force)
}

#[test]
fn the_level_is_the_torque_by_the_gain_within_the_limit() {
    let close = |a: f64, b: f64| assert!((a - b).abs() < 1e-9, "{a} is not {b}");
    let wheel = &mut mixer("invert = false\ngain = 0.8\nstrength = 8\nlimit = 0.7");
    close(level(wheel, -3.0, 1.0, 2), -0.3);
    assert_eq!(wheel.force().unwrap().clipping, 0.0);
    close(level(wheel, 30.0, 1.0, 2), 0.7);
    assert!((wheel.force().unwrap().clipping - 0.632).abs() < 0.01, "one time constant of clipping");
    close(level(wheel, f64::NAN, 1.0, 1), 0.0);

    close(level(&mut mixer("invert = true"), 2.0, 0.0, 2), -0.2);
    close(level(&mut mixer(""), 100.0, 0.0, 2), 0.2);
}

#[test]
fn beyond_the_lock_it_pushes_back_whatever_the_gain() {
    let wheel = &mut mixer("invert = false\ngain = 0");
    let levels = [3.9, 4.085, -4.5].map(|angle| (level(wheel, 1.0, angle, 2) * 1e6).round() / 1e6);
    assert_eq!(levels, [0.0, -0.5, 1.0]);
    assert!(level(&mut mixer("invert = false\nsoft_lock = false"), 0.0, 4.5, 2).abs() < 1e-9);
}

/// A free wheel of 0.04 kg·m², whose motor gives `strength` to the left at SDL's full level, in a paused ride.
fn check(strength: f64, friction: f64, rest: Rest) -> (Direction, f64) {
    let (mut mixer, mut angle, mut speed, mut farthest) = (mixer(""), 0.0_f64, 0.0_f64, 0.0_f64);
    for step in 0..3000 {
        let tick = Tick { feel: Feel { rest: Some(rest), ..Feel::default() }, wheel: Some(angle), ..Tick::default() };
        let level = mixer.step(&tick, Silences::default(), 0.001).force;
        if step == 0 {
            mixer.check_direction();
        }
        speed += level * strength / 0.04 * 0.001;
        speed -= speed.clamp(-friction / 40.0, friction / 40.0);
        angle += speed * 0.001;
        farthest = if level == 0.0 { farthest } else { farthest.max(angle.abs()) };
    }
    (mixer.force().unwrap().direction, farthest)
}

#[test]
fn two_nudges_find_the_direction_of_weak_and_strong_wheels() {
    for (strength, friction) in [(2.2, 0.3), (5.0, 0.1), (25.0, 0.05)] {
        let (direction, farthest) = check(strength, friction, Rest::Paused);
        assert_eq!(direction, Direction::Normal);
        assert!(farthest < 0.6, "{strength} N m turned it by {farthest} rad");
        assert_eq!(check(-strength, friction, Rest::Paused).0, Direction::Inverted);
    }
    assert_eq!(check(5.0, 10.0, Rest::Paused).0, Direction::Failed, "someone holds it");
    assert_eq!(check(5.0, 0.1, Rest::Fault), (Direction::Unchecked, 0.0));
}
