//! Keys, cameras and the phone.

use crate::{files, press, ride, setup, start, until};
use glam::{DQuat, DVec3};
use skidpad_drive::{CameraMode, Command, Input, Level, Limit, Setup};

#[test]
fn one_key_brakes_to_a_stop_and_then_reverses() {
    let mut drive = ride("free", &[]);
    press(&mut drive, 1.0, 0.0);
    until(&mut drive, 10, |frame| frame.phone.speed > 10.0);
    press(&mut drive, -1.0, 0.0);
    let stopped = until(&mut drive, 3, |frame| frame.phone.speed < 0.1);
    let reversing = until(&mut drive, 4, |frame| frame.vehicles[0].speed < -1.5);
    assert!(reversing.time > stopped.time + 0.9 && reversing.vehicles[0].gear == -1);
    press(&mut drive, 1.0, 0.0);
    until(&mut drive, 4, |frame| frame.vehicles[0].speed > 2.0);
}

#[test]
fn a_rider_who_presses_nothing_stays_put_on_a_hill() {
    let mut drive = ride("free", &["world.slope=15 deg"]);
    let before = DVec3::from(drive.frame().camera.focus);
    drive.advance(5000).unwrap();
    assert!(before.distance(drive.frame().camera.focus.into()) < 0.1);
}

#[test]
fn at_speed_a_tap_turns_and_a_held_key_warns_before_it_rolls() {
    let mut drive = ride("free", &["start.speed=15"]);
    press(&mut drive, 0.6, 1.0);
    drive.advance(150).unwrap();
    press(&mut drive, 0.6, 0.0);
    drive.advance(1500).unwrap();
    let after_tap = drive.frame();
    assert!(after_tap.phone.heading > 0.02 && after_tap.phone.level == Level::Safe, "{:?}", after_tap.phone);

    press(&mut drive, 0.6, 1.0);
    let warned = until(&mut drive, 5, |frame| frame.phone.level == Level::Danger);
    let rolled = until(&mut drive, 3, |frame| frame.rewind.is_some());
    assert!(warned.phone.limit == Limit::Tip && warned.vehicles[0].tilt < 0.5 && rolled.time > after_tap.time + 2.0);
}

#[test]
fn at_a_jog_a_held_key_takes_a_right_angle_on_all_four_wheels() {
    let mut drive = ride("free", &["start.speed=4"]);
    press(&mut drive, 0.25, 1.0);
    until(&mut drive, 3, |frame| {
        assert!(frame.vehicles[0].tilt < 0.15);
        frame.phone.heading > 1.57
    });
}

#[test]
fn the_throttle_key_alone_does_not_spin_it_on_loose_ground() {
    for surface in ["grass", "gravel", "dirt"] {
        let mut drive =
            ride("free", &[&format!("world.surface={surface}"), "world.slope=2 deg", "start.heading=90 deg"]);
        press(&mut drive, 1.0, 0.0);
        until(&mut drive, 30, |frame| {
            let [east, north, _] = frame.vehicles[0].velocity;
            assert!(
                frame.phone.speed < 2.0 || (libm::atan2(north, east) - frame.phone.heading).abs() < 0.3,
                "on {surface}"
            );
            frame.camera.focus[1] > 60.0
        });
    }
}

#[test]
fn on_ice_the_phone_warns_of_a_skid() {
    let mut drive = ride("free", &["start.speed=8", "world.surface=ice"]);
    press(&mut drive, 0.0, 1.0);
    assert_eq!(until(&mut drive, 3, |frame| frame.phone.level == Level::Danger).phone.limit, Limit::Skid);
}

#[test]
fn every_camera_stays_level_smooth_and_above_ground_through_a_rollover_and_its_rewind() {
    for mode in [CameraMode::Chase, CameraMode::Rider, CameraMode::Orbit] {
        let mut drive = ride("free", &["start.speed=15"]);
        drive.send(Command::Camera { mode });
        drive.send(Command::Prefer { metric: false, debriefs: false });
        press(&mut drive, 0.6, 0.0);
        drive.advance(3000).unwrap();
        press(&mut drive, 0.6, 1.0);
        let mut has_crashed = false;
        until(&mut drive, 15, |frame| {
            let [before, now] = [frame.camera.previous, frame.camera.current].map(|it| DQuat::from_array(it.rotation));
            assert!((now * DVec3::X).z.abs() < 1e-9, "{mode:?} has a tilted horizon");
            assert!(now.angle_between(before) < 0.2, "{mode:?} jumps at {}", frame.time);
            assert!(frame.camera.current.position[2] > 0.3);
            has_crashed |= frame.rewind.is_some();
            has_crashed && frame.rewind.is_none()
        });
    }
}

#[test]
fn the_chase_camera_stays_out_of_a_building() {
    let world = "[[box]]\nat = [-5, 0]\nsize = [6, 10, 6]";
    let setup =
        Setup { world: Some("yard.toml".to_owned()), person: true, ..setup("free", &["start.x=0", "start.y=0"]) };
    let drive = start(&setup, &files(&[("yard.toml", world)]));
    assert!((-2.0..-0.5).contains(&drive.frame().camera.current.position[0]));
}

#[test]
fn hints_come_in_turn_and_go_once_the_control_is_used() {
    let mut drive = ride("free", &[]);
    let hints = |control: &'static str| {
        move |frame: &skidpad_drive::Frame| frame.phone.hint.iter().any(|it| it.contains(control))
    };
    until(&mut drive, 1, hints("{forward}"));
    press(&mut drive, 0.5, 0.0);
    until(&mut drive, 5, hints("{steer}"));
    press(&mut drive, 0.5, 0.2);
    until(&mut drive, 10, hints("{back}"));
    press(&mut drive, -1.0, 0.0);
    until(&mut drive, 1, |frame| frame.phone.hint.is_none());
}

#[test]
fn pause_holds_time_and_wild_commands_do_no_harm() {
    let mut drive = ride("free", &["start.speed=5"]);
    drive.send(Command::Pause { paused: true });
    drive.advance(500).unwrap();
    assert_eq!((drive.tick(), drive.time()), (500, 0.0));
    drive.send(Command::Pause { paused: false });
    drive.send(Command::Input { input: Input { forward: f64::NAN, steer: 1e300, back: -4.0, ..Input::default() } });
    drive.send(Command::Orbit { yaw: f64::INFINITY, pitch: 1e300 });
    drive.send(Command::Zoom { factor: f64::NAN });
    drive.send(Command::StartLesson { name: "none".to_owned() });
    drive.advance(500).unwrap();
    assert!(DQuat::from_array(drive.frame().camera.current.rotation).is_normalized());
}

#[test]
fn the_tilt_table_is_seen_to_tilt_and_comes_down_again() {
    let mut drive = ride("tilt-table", &["tilt.rate=3 deg/s"]);
    drive.send(Command::Prefer { metric: false, debriefs: false });
    let bank = |frame: &skidpad_drive::Frame| (DQuat::from_array(frame.camera.current.rotation) * DVec3::X).z.abs();
    until(&mut drive, 20, |frame| bank(frame) > 0.3);
    until(&mut drive, 20, |frame| frame.phone.messages.iter().any(|message| message.text.contains("lifted at")));
    until(&mut drive, 30, |frame| bank(frame) < 1e-9 && frame.rewind.is_none() && frame.vehicles[0].tilt < 0.1);
}
