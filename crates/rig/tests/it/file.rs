//! A rig's file, and the calibration that is laid over it.

use crate::load;
use skidpad_devices::{Button, Mapping, Travel};
use skidpad_rig::{Rig, Saved, SavedForce};
use skidpad_spec::Files;

#[test]
fn mistakes_are_named_with_their_place() {
    for (text, words) in [
        ("[controls]\nrange = 900", "mine.toml:2:1: controls.range: it runs from 10 to 3600 deg"),
        ("[controls.buttons]\nshiftup = { device = 'a', button = 1 }", "did you mean `shift_up`"),
        ("[controls]\nsteer = { device = 'a', axis = 0, full = 0 }", "controls.steer: `full` must lie"),
        ("[force_feedback]", "add `[controls]`"),
        ("[controls]\n[force_feedback]\ngain = 50", "force_feedback.gain: it is 50"),
        ("[udp]\nsend_to = 'localhost'", "is not HOST:PORT"),
        ("[udp]\nlisten = 70000", "is not HOST:PORT"),
        ("[udp]\nlisen = 7544", "did you mean `listen`"),
        ("real_time = false\n[motion]", "need real time"),
        ("[safety]\ntimeout = '1 h'", "safety.timeout"),
        ("version = 2", "update Skidpad"),
    ] {
        let error = load(text, &[]).unwrap_err().to_string();
        assert!(error.contains(words), "{text}: {error}");
    }
    let error = load("", &["rig.udp.rate=5"]).unwrap_err().to_string();
    assert!(error.starts_with("--set rig.udp.rate=5"), "{error}");
}

#[test]
fn a_calibration_comes_back_over_the_file_and_under_the_command_line() {
    let device = "A \"wheel\"".to_owned();
    let steer = Travel {
        device: device.clone(),
        axis: Some(2),
        button: None,
        rest: 0.1,
        full: 1.0,
        opposite: Some(-1.0),
        dead_zone: 0.0,
    };
    let buttons = [("stop".to_owned(), Button { device, button: 3 })].into();
    let controls = Mapping { range: 18.0, steer: Some(steer), buttons, ..Mapping::default() };
    let saved = Saved { controls, force_feedback: SavedForce { gain: Some(0.8), invert: Some(true) } };
    let mut files = Files::default();
    files.insert("kept.toml", saved.to_toml().into_bytes());
    assert_eq!(Saved::load(&files, "kept.toml").unwrap(), saved);
    assert_eq!(Rig::load(&files, Some("kept.toml"), &[]).unwrap().spec.controls.unwrap(), saved.controls);

    let mut rig =
        load("[controls]\n[force_feedback]\ngain = 0.3", &["rig.controls.range=3", "rig.force_feedback.invert=false"])
            .unwrap();
    saved.apply(&mut rig);
    let (force, controls) = (rig.spec.force_feedback.unwrap(), rig.spec.controls.unwrap());
    assert_eq!(
        (force.gain, force.invert, controls.range, controls.steer),
        (0.8, Some(false), 3.0, saved.controls.steer)
    );
}
