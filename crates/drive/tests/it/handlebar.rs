//! Two tracked controllers as a handlebar, on frames whose geometry is known.

use glam::{DQuat, DVec3};
use skidpad_drive::handlebar::{CalibrationStep, Calibrator, Controller, Handlebar, Mounting, Pair};

fn controller(position: DVec3, rotation: DQuat, trigger: f64) -> Controller {
    Controller { pose: Some((position.to_array(), rotation.to_array())), trigger }
}

/// Two hands, turned by `degrees` about `axis`.
fn hands(axis: DVec3, degrees: f64) -> Pair {
    let turn = DQuat::from_axis_angle(axis, degrees.to_radians());
    [-0.3, 0.3].map(|x| controller(DVec3::new(0.1, -0.4, -0.4) + turn * DVec3::X * x, DQuat::IDENTITY, 0.0))
}

/// A frame with a raked stem, turned in the room by `room`. The right controller is strapped askew to the frame, where a
/// cable pulls its trigger from 0.1 to 0.6, and the left one to the bars.
fn frame(room: DQuat, degrees: f64, throttle: f64, brake: f64) -> Pair {
    let bars = room * DQuat::from_axis_angle(DVec3::new(0.0, 0.9, 0.4).normalize(), degrees.to_radians());
    [
        controller(bars * DVec3::new(-0.3, 0.1, 0.0), bars * DQuat::from_rotation_z(1.4), throttle),
        controller(DVec3::ZERO, room * DQuat::from_scaled_axis(DVec3::new(2.0, -1.0, 0.5)), 0.1 + 0.5 * brake),
    ]
}

fn assert_near(value: f64, expected: f64) {
    assert!((value - expected).abs() < 1e-9, "{value} is not {expected}");
}

#[test]
fn free_hands_steer_as_on_bars_or_on_a_wheel() {
    let mut bars = Handlebar::new(Mounting::Held);
    for axis in [DVec3::Y, DVec3::Z] {
        for (degrees, steer) in [(0.0, 0.0), (20.0, 0.5), (-10.0, -0.25), (75.0, 1.0)] {
            assert_near(bars.read(&hands(axis, degrees)).steer.unwrap(), steer);
        }
    }
    let [left, right] = hands(DVec3::Y, 20.0);
    let grips = bars.read(&[Controller { pose: None, trigger: 0.3 }, Controller { trigger: 0.8, ..right }]);
    assert_eq!((grips.steer, grips.throttle, grips.brake), (None, 0.8, 0.3));
    assert_eq!(bars.read(&[left, left]).steer, None);
}

#[test]
fn a_mounted_pair_steers_by_its_relative_rotation_before_any_calibration() {
    let mut bars = Handlebar::new(Mounting::Mounted);
    let pair = |degrees: f64| {
        let turned = DQuat::from_rotation_y(degrees.to_radians()) * DQuat::from_rotation_z(0.7);
        [DQuat::from_rotation_x(1.0), turned].map(|rotation| controller(DVec3::ZERO, rotation, 0.0))
    };
    assert_near(bars.read(&pair(5.0)).steer.unwrap(), 0.0);
    assert_near(bars.read(&pair(25.0)).steer.unwrap(), 0.5);
}

#[test]
fn calibration_learns_the_stem_the_locks_and_the_levers() {
    let mut calibrator = Calibrator::new(Mounting::Mounted);
    let mut pull = |degrees: f64, throttle: f64, brake: f64| {
        let at = |share: f64| frame(DQuat::IDENTITY, degrees, share * throttle, share * brake);
        let learned = [0.0, 0.5, 1.0, 0.5, 0.0].map(|share| calibrator.watch(&at(share)));
        (calibrator.step, calibrator.was_refused, learned[4])
    };
    assert_eq!(pull(0.0, 1.0, 0.0), (CalibrationStep::Brake, false, None));
    assert_eq!(pull(0.0, 1.0, 0.0), (CalibrationStep::Brake, true, None));
    assert_eq!(pull(0.0, 0.0, 1.0), (CalibrationStep::Left, false, None));
    assert_eq!(pull(1.0, 1.0, 0.0), (CalibrationStep::Left, true, None));
    assert_eq!(pull(30.0, 1.0, 0.0), (CalibrationStep::Right, false, None));
    assert_eq!(pull(30.0, 1.0, 0.0), (CalibrationStep::Right, true, None));
    let mut bars = pull(-24.0, 0.0, 1.0).2.unwrap();
    assert!(bars.is_sound());

    // The whole frame may then be moved.
    for room in [DQuat::IDENTITY, DQuat::from_scaled_axis(DVec3::new(0.3, 2.5, -0.2))] {
        for (degrees, steer) in [(0.0, 0.0), (15.0, 0.5), (-12.0, -0.5), (-40.0, -1.0)] {
            let grips = bars.read(&frame(room, degrees, 0.25, 0.5));
            assert_near(grips.steer.unwrap(), steer);
            assert_near(grips.throttle, 0.25);
            assert_near(grips.brake, 0.5);
        }
    }
}
