//! What the page gets of two wheels: cameras, the lean, and the feet.

use crate::{press, ride, until};
use glam::{DQuat, DVec3};
use skidpad_drive::{CameraMode, Command, Drive, Frame, Setup};

fn motorcycle(speed: f64) -> Drive {
    let setup = crate::setup("free", &[&format!("start.speed={speed}")]);
    crate::start(&Setup { vehicle: Some("motorcycle".to_owned()), person: true, ..setup }, &skidpad_content::files())
}

/// A point of the chassis as the camera sees it: right and up, in halves of the view's height.
fn seen(frame: &Frame, point: DVec3) -> [f64; 2] {
    let (chassis, camera) = (&frame.vehicles[0].current[0], &frame.camera.current);
    let point = DVec3::from(chassis.position) + DQuat::from_array(chassis.rotation) * point;
    let point = DQuat::from_array(camera.rotation).inverse() * (point - DVec3::from(camera.position));
    [point.x, point.y].map(|it| it / -point.z / libm::tan(camera.fov.to_radians() / 2.0))
}

#[test]
fn the_chase_camera_keeps_a_leaning_machine_whole_and_large_at_any_speed() {
    for speed in [15.0, 75.0] {
        let (mut drive, mut most) = (motorcycle(speed), 0.0f64);
        press(&mut drive, 0.3, 1.0);
        until(&mut drive, 6, |frame| {
            let [patch, helmet] = [DVec3::X * -0.7, DVec3::new(0.13, 0.0, 1.55)].map(|point| seen(frame, point));
            let size = libm::hypot(patch[0] - helmet[0], patch[1] - helmet[1]);
            assert!([patch, helmet].as_flattened().iter().all(|it| it.abs() < 0.9), "{speed}: {patch:?} {helmet:?}");
            assert!(size > 0.5, "{speed}: {size}");
            assert!((DQuat::from_array(frame.camera.current.rotation) * DVec3::X).z.abs() < 1e-9);
            most = most.max(frame.vehicles[0].lean);
            frame.time > 5.0
        });
        assert!(most > 0.6, "it leaned only {most} rad to the left");
    }
}

#[test]
fn the_rider_looks_into_a_turn_and_keeps_the_bars_in_view() {
    let mut drive = motorcycle(20.0);
    drive.send(Command::Camera { mode: CameraMode::Rider });
    press(&mut drive, 0.2, -1.0);
    let frame = until(&mut drive, 5, |frame| frame.time > 4.0);
    let look = DQuat::from_array(frame.camera.current.rotation) * DVec3::NEG_Z;
    let left = libm::sin(libm::atan2(look.y, look.x) - frame.phone.heading);
    assert!(frame.vehicles[0].lean < -0.6 && (-0.15..-0.03).contains(&left), "{left}");
    assert!(seen(&frame, DVec3::new(0.6, 0.0, 0.92)).iter().all(|it| it.abs() < 0.8));
}

#[test]
fn feet_stand_on_the_ground_only_at_a_stop_and_only_beside_two_wheels() {
    let mut drive = motorcycle(0.0);
    let standing = until(&mut drive, 2, |frame| frame.time > 1.0).vehicles.remove(0);
    assert!(!standing.feet.is_empty() && standing.feet.iter().all(|foot| foot[2].abs() < 0.03), "{:?}", standing.feet);
    press(&mut drive, 1.0, 0.0);
    assert!(until(&mut drive, 5, |frame| frame.phone.speed > 5.0).vehicles[0].feet.is_empty());
    assert!(ride("free", &[]).frame().vehicles[0].feet.is_empty());
}
