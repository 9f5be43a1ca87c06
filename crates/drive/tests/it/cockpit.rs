//! The cameras around a car.

use crate::{press, setup, start, until};
use glam::{DQuat, DVec3};
use skidpad_drive::{CameraMode, Command, Drive, Frame, Setup};

fn ride(vehicle: &str, set: &[&str]) -> Drive {
    let setup = Setup { vehicle: Some(vehicle.to_owned()), person: true, ..setup("free", set) };
    start(&setup, &skidpad_content::files())
}

/// A point of the chassis as the camera sees it: right and up, in halves of the view's height.
fn seen(frame: &Frame, point: DVec3) -> [f64; 2] {
    let (chassis, camera) = (&frame.vehicles[0].current[0], &frame.camera.current);
    let point = DVec3::from(chassis.position) + DQuat::from_array(chassis.rotation) * point;
    let point = DQuat::from_array(camera.rotation).inverse() * (point - DVec3::from(camera.position));
    [point.x, point.y].map(|it| it / -point.z / libm::tan(camera.fov.to_radians() / 2.0))
}

#[test]
fn the_look_decides_the_first_camera() {
    assert_eq!(ride("sedan", &[]).frame().camera.mode, CameraMode::Rider);
    assert_eq!(ride("utv", &[]).frame().camera.mode, CameraMode::Chase);
    assert_eq!(ride("utv", &["vehicle.look=suv"]).frame().camera.mode, CameraMode::Rider);
}

#[test]
fn the_dashboard_stays_put_and_the_horizon_level_through_a_hard_turn_and_stop() {
    let mut drive = ride("sedan", &["start.speed=20"]);
    let dials = DVec3::new(0.48, 0.37, 0.89);
    let [x, y] = seen(&drive.frame(), dials);
    for (forward, steer) in [(0.3, 1.0), (-1.0, -1.0)] {
        press(&mut drive, forward, steer);
        let end = drive.time() + 2.0;
        until(&mut drive, 3, |frame| {
            let now = seen(frame, dials);
            assert!((now[0] - x).abs() < 0.08 && (now[1] - y).abs() < 0.04, "{now:?} at {}", frame.time);
            assert!((DQuat::from_array(frame.camera.current.rotation) * DVec3::X).z.abs() < 1e-9);
            frame.time > end
        });
    }
}

#[test]
fn the_chase_camera_holds_the_whole_car_large_and_below_the_horizon_at_any_speed() {
    for speed in ["start.speed=0", "start.speed=200 km/h"] {
        let mut drive = ride("sedan", &[speed]);
        drive.send(Command::Camera { mode: CameraMode::Chase });
        drive.advance(1000).unwrap();
        let frame = drive.frame();
        let ([right, bottom], [_, roof]) = (seen(&frame, DVec3::new(-2.38, -0.91, 0.0)), seen(&frame, DVec3::Z * 1.44));
        assert!(bottom > -0.95 && roof < 0.1 && (0.2..0.45).contains(&right), "{speed}: {right} {bottom} {roof}");
    }
}
