//! A person at a rover's remote control.

use super::{MOON, near, place, wait};
use crate::{channel, press, setup, start, until};
use glam::{DQuat, DVec2, DVec3};
use skidpad_drive::{CameraMode, Command, Drive, GoalState, Input, MarkerKind, Setup};

fn remote(vehicle: &str, set: &[&str]) -> Drive {
    let setup = Setup { vehicle: Some(vehicle.into()), person: true, ..setup("free", &[&[MOON], set].concat()) };
    start(&setup, &skidpad_content::files())
}

#[test]
fn keys_drive_creep_back_and_turn_without_tipping() {
    for name in ["rover-6", "rover-4"] {
        let mut drive = remote(name, &[]);
        let top_speed = drive.frame().monitor.unwrap().top_speed;
        press(&mut drive, 1.0, 0.0);
        wait(&mut drive, 7.0);
        near(&drive, "speed", top_speed, 0.02);
        assert!(top_speed > 2.5 && drive.frame().phone.hint.is_none());
        press(&mut drive, 1.0, 1.0);
        wait(&mut drive, 5.0);
        assert!(channel(&drive, "yaw") > 0.8 && channel(&drive, "side_slip").abs() < 0.1 && drive.crashes() == 0);

        (0..6).for_each(|_| drive.send(Command::Shift { up: false }));
        press(&mut drive, -1.0, 0.0);
        wait(&mut drive, 5.0);
        near(&drive, "speed", -0.05, 0.001);
        drive.send(Command::Remote { tank_steering: Some(true), leveling: None, pace: Some(1.0) });
        drive.send(Command::Reset);
        press(&mut drive, 0.0, -1.0);
        wait(&mut drive, 2.0);
        let monitor = drive.frame().monitor.unwrap();
        assert!(monitor.tank_steering == Some(true) && monitor.pace == 1.0 && monitor.wheels[0].angle.abs() < 1e-3);
        assert!(channel(&drive, "yaw_rate") < -0.2 && monitor.slip > 0.2);
    }
}

#[test]
fn a_click_sends_it_to_the_ground_there_until_a_key_takes_over() {
    let mut drive = remote("rover-6", &["world.slope=5 deg"]);
    let target = DVec3::new(7.0, -2.0, 7.0 * libm::tan(5_f64.to_radians()));
    let click = |drive: &mut Drive, point: DVec3| {
        let camera = drive.frame().camera.current;
        let seen = DQuat::from_array(camera.rotation).inverse() * (point - DVec3::from(camera.position));
        drive.send(Command::Point { right: seen.x / -seen.z, up: seen.y / -seen.z });
        wait(drive, 0.1);
    };
    click(&mut drive, target + DVec3::Z * 30.0);
    assert!(drive.goal().is_none(), "the sky is no goal");
    click(&mut drive, target);
    let marker = &drive.frame().markers[0];
    assert!(marker.kind == MarkerKind::Waypoint && DVec3::from(marker.position).distance(target) < 0.01);
    let reached = until(&mut drive, 20, |frame| frame.monitor.as_ref().unwrap().goal_state == GoalState::Reached);
    assert!(reached.markers.is_empty() && place(&drive).distance(DVec2::new(7.0, -2.0)) < 0.28);

    click(&mut drive, target * 2.0);
    assert_eq!(drive.goal().unwrap().1, GoalState::Driving);
    press(&mut drive, 0.0, 1.0);
    wait(&mut drive, 0.1);
    assert!(drive.goal().is_none());
}

#[test]
fn a_drag_and_the_keys_turn_the_mast_and_the_view_with_it() {
    let mut drive = remote("rover-4", &[]);
    drive.send(Command::Orbit { yaw: 1.0, pitch: 0.0 });
    drive.send(Command::Camera { mode: CameraMode::Rider });
    drive.send(Command::Orbit { yaw: 1.0, pitch: 0.6 });
    wait(&mut drive, 3.0);
    let [pan, tilt] = ["mast_pan", "mast_tilt"].map(|name| channel(&drive, name));
    assert!((0.45..0.55).contains(&pan) && (-0.35..-0.25).contains(&tilt), "{pan} {tilt}");
    let look = DQuat::from_array(drive.frame().camera.current.rotation) * DVec3::NEG_Z;
    assert!((libm::atan2(look.y, look.x) - pan).abs() < 0.005 && (libm::asin(look.z) - tilt).abs() < 0.005);

    drive.send(Command::Input { input: Input { lean: -1.0, lean_forward: 1.0, ..Input::default() } });
    wait(&mut drive, 1.0);
    assert!(channel(&drive, "mast_pan") < pan - 0.8 && channel(&drive, "mast_tilt") > tilt + 0.8);
}

#[test]
fn a_rewind_takes_the_rover_back_and_calls_its_goal_off() {
    let mut drive = remote("rover-6", &[]);
    drive.send(Command::Goal {
        goal: Some(skidpad_drive::Goal { speed: Some(1.0), ..Default::default() }),
        vehicle: None,
    });
    wait(&mut drive, 6.0);
    let (far, energy) = (place(&drive).x, channel(&drive, "energy"));
    drive.send(Command::Rewind { held: true });
    wait(&mut drive, 2.0);
    drive.send(Command::Rewind { held: false });
    wait(&mut drive, 3.0);
    assert!(place(&drive).x < far - 3.0 && channel(&drive, "energy") < energy && drive.goal().is_none());
    near(&drive, "ground_speed", 0.0, 0.005);
}
