//! The seat of a headset, and each measure against sickness, on and off.

use crate::{channel, files, press, retake, ride, setup, start, until};
use glam::{DQuat, DVec3};
use skidpad_cue::wrap_angle;
use skidpad_drive::recording::{Replay, verify};
use skidpad_drive::{CameraMode, CameraPose, Comfort, Command, Drive, Frame, Input, RewindPhase, Setup, Turning};

const ALL: Comfort = Comfort {
    level_seat: true,
    roll_bars: true,
    vignette: true,
    turning: Turning::Smooth,
    steady_outside: true,
    fade: true,
};
/// Between two samples of the view, s.
const SAMPLE: f64 = 0.008;

fn worn(mut drive: Drive, comfort: Comfort, mode: CameraMode) -> Drive {
    drive.send(Command::Headset { comfort: Some(comfort) });
    drive.send(Command::Camera { mode });
    drive.advance(600).unwrap();
    drive
}

/// A quad that circles to the left, at about 40°/s.
fn circling(comfort: Comfort, mode: CameraMode) -> Drive {
    let mut drive = worn(ride("free", &["start.speed=4"]), comfort, mode);
    drive.send(Command::Input { input: Input { analog: true, forward: 0.2, steer: 0.7, ..Input::default() } });
    drive.advance(1500).unwrap();
    drive
}

fn samples(drive: &mut Drive, count: usize) -> Vec<Frame> {
    (0..count).map(|_| drive.advance(8).map(|()| drive.frame()).unwrap()).collect()
}

/// In degrees, as are the others.
fn tilt(pose: &CameraPose) -> f64 {
    (DQuat::from_array(pose.rotation) * DVec3::Y).angle_between(DVec3::Z).to_degrees()
}

fn heading(pose: &CameraPose) -> f64 {
    let forward = DQuat::from_array(pose.rotation) * DVec3::NEG_Z;
    libm::atan2(forward.y, forward.x).to_degrees()
}

fn between(from: f64, to: f64) -> f64 {
    wrap_angle((to - from).to_radians()).to_degrees()
}

fn fade(frame: &Frame) -> f64 {
    frame.camera.seat.unwrap().fade
}

#[test]
fn every_kind_of_vehicle_has_a_level_seat_on_a_side_slope() {
    for vehicle in ["quad", "utv", "sedan", "motorcycle", "rover-6"] {
        let set = ["world.slope=12 deg", "start.heading=70 deg"];
        let setup = Setup { person: true, vehicle: Some(vehicle.to_owned()), ..setup("free", &set) };
        let mut drive = worn(start(&setup, &files(&[])), ALL, CameraMode::Rider);
        let frame = drive.frame();
        assert!(tilt(&frame.camera.current) < 1e-5, "{vehicle}");
        assert!(between(frame.phone.heading.to_degrees(), heading(&frame.camera.current)).abs() < 1.0, "{vehicle}");
        assert!(fade(&frame) == 0.0 && frame.camera.seat.unwrap().has_roll_bars, "{vehicle}");

        drive.send(Command::Headset { comfort: Some(Comfort { level_seat: false, roll_bars: false, ..ALL }) });
        let frame = &samples(&mut drive, 1)[0];
        assert!((tilt(&frame.camera.current) - frame.vehicles[0].tilt.to_degrees()).abs() < 1e-3, "{vehicle}");
        assert!(!frame.camera.seat.unwrap().has_roll_bars);
    }
}

#[test]
fn the_view_narrows_with_the_turn_rate_and_opens_again() {
    let clear = |drive: &Drive| drive.frame().camera.seat.unwrap().aperture[0].to_degrees();
    let mut drive = circling(ALL, CameraMode::Rider);
    for steer in [0.7, -0.35] {
        drive.send(Command::Input { input: Input { analog: true, forward: 0.2, steer, ..Input::default() } });
        drive.advance(2500).unwrap();
        // The manual's line: 55° at 4°/s, and 22° at 60°/s.
        let rate = channel(&drive, "yaw_rate").abs().to_degrees();
        assert!((clear(&drive) - (55.0 - 33.0 * (rate - 4.0) / 56.0)).abs() < 1.5, "{} at {rate}", clear(&drive));
    }
    press(&mut drive, 0.2, 0.0);
    drive.advance(3500).unwrap();
    assert!(clear(&drive) > 85.0);
    assert!(clear(&circling(Comfort { vignette: false, ..ALL }, CameraMode::Rider)) > 89.9);
}

#[test]
fn a_fast_turn_comes_in_steps_with_nothing_drawn_between_them() {
    for turning in [Turning::Snap, Turning::Blink] {
        let frames = samples(&mut circling(Comfort { turning, ..ALL }, CameraMode::Rider), 400);
        let mut steps = 0;
        for pair in frames.windows(2) {
            let (before, now) = (&pair[0].camera, &pair[1].camera);
            let turned = between(heading(&before.current), heading(&now.current));
            assert!(between(heading(&now.previous), heading(&now.current)).abs() < 1e-6);
            assert!(between(heading(&now.current), pair[1].phone.heading.to_degrees()).abs() < 22.5);
            if turned.abs() > 1e-6 {
                steps += 1;
                assert!((turned - 22.5).abs() < 1e-6, "{turned}");
                assert_eq!([fade(&pair[0]), fade(&pair[1])], [f64::from(turning == Turning::Blink); 2]);
            }
        }
        assert!(steps >= 4, "{steps}");
    }
    let frames = samples(&mut circling(ALL, CameraMode::Rider), 50);
    for pair in frames.windows(2) {
        let rate = between(heading(&pair[0].camera.current), heading(&pair[1].camera.current)) / SAMPLE;
        assert!((25.0..120.0).contains(&rate), "{rate}");
    }
}

#[test]
fn after_a_stepped_turn_the_seat_faces_straight_ahead_again() {
    let mut drive = circling(Comfort { turning: Turning::Snap, ..ALL }, CameraMode::Rider);
    press(&mut drive, 0.2, 0.0);
    drive.advance(2000).unwrap();
    let frame = drive.frame();
    assert!(between(heading(&frame.camera.current), frame.phone.heading.to_degrees()).abs() < 0.5);
}

#[test]
fn the_outside_view_keeps_its_heading_until_it_is_asked_to_step() {
    let mut drive = circling(ALL, CameraMode::Chase);
    for Frame { camera, .. } in samples(&mut drive, 200) {
        assert!(heading(&camera.current).abs() < 0.5 && tilt(&camera.current) < 1e-5);
        let seen = DQuat::from_array(camera.current.rotation).inverse()
            * (DVec3::from(camera.focus) - DVec3::from(camera.current.position));
        assert!(seen.angle_between(DVec3::NEG_Z).to_degrees() < 25.0 && !camera.seat.unwrap().has_roll_bars);
    }
    let before = heading(&drive.frame().camera.current);
    for expected in [0.0, 22.5] {
        drive.send(Command::Orbit { yaw: 0.3, pitch: 0.3 });
        let now = samples(&mut drive, 1)[0].camera.current;
        assert!((between(before, heading(&now)) - expected).abs() < 1e-6 && tilt(&now) < 1e-5);
    }
    let following = circling(Comfort { steady_outside: false, ..ALL }, CameraMode::Chase).frame();
    assert!(between(heading(&following.camera.current), following.phone.heading.to_degrees()).abs() < 5.0);
}

#[test]
fn a_rollover_and_its_rewind_pass_in_the_dark() {
    for fades in [true, false] {
        let mut drive = worn(ride("free", &["start.speed=15"]), Comfort { fade: fades, ..ALL }, CameraMode::Rider);
        press(&mut drive, 0.6, 0.0);
        drive.advance(3000).unwrap();
        press(&mut drive, 0.6, 1.0);
        assert_eq!(fade(&until(&mut drive, 10, |frame| frame.vehicles[0].tilt > 0.3)), 0.0);
        let over = until(&mut drive, 5, |frame| frame.vehicles[0].tilt > 1.9);
        assert!(tilt(&over.camera.current) < 1e-5);
        let is_back = |frame: &Frame| {
            frame.rewind.as_ref().is_some_and(|it| it.phase == RewindPhase::Rewinding && it.seconds > 1.5)
        };
        let back = until(&mut drive, 5, is_back);
        assert_eq!([fade(&over), fade(&back)], [f64::from(fades); 2]);

        // The debrief is seen, and scrubbing it does not darken it.
        until(&mut drive, 10, |frame| frame.debrief.is_some());
        drive.advance(500).unwrap();
        drive.send(Command::Seek { seconds: 0.0 });
        assert!(samples(&mut drive, 20).iter().all(|frame| fade(frame) == 0.0));
        drive.send(Command::Continue);
        let ready = until(&mut drive, 5, |frame| frame.rewind.is_none() && frame.debrief.is_none());
        assert!(ready.camera.mode == CameraMode::Rider && fade(&ready) == 0.0);
    }
}

#[test]
fn a_headset_changes_nothing_in_the_ride_and_comes_off() {
    let (mut plain, mut drive) = (ride("free", &["start.speed=4"]), ride("free", &["start.speed=4"]));
    drive.send(Command::Headset { comfort: Some(ALL) });
    for drive in [&mut plain, &mut drive] {
        press(drive, 0.3, 1.0);
        drive.advance(1000).unwrap();
    }
    drive.send(Command::Headset { comfort: None });
    assert!(plain.report().digest == drive.report().digest && drive.frame().camera.seat.is_none());
}

#[test]
fn a_ride_in_a_headset_verifies_and_can_be_watched_in_one() {
    let bytes = retake(&circling(ALL, CameraMode::Rider), |it| it.recording());
    let recording = skidpad_record::Recording::open("ride.mcap", &bytes).unwrap();
    assert_eq!(verify(&recording, &files(&[]), |_| ()).unwrap().1, None);
    let mut replay = Replay::new(&recording, &files(&[]), None).unwrap();
    replay.send(&Command::Headset { comfort: Some(ALL) });
    replay.send(&Command::Camera { mode: CameraMode::Rider });
    replay.advance(1900);
    let frame = replay.frame().frame;
    assert!(fade(&frame) == 0.0 && tilt(&frame.camera.current) < 1e-5);
    assert!(frame.camera.seat.unwrap().aperture[0].to_degrees() < 50.0);
}
