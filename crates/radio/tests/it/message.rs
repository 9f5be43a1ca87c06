//! The units and axes of J2735.

use glam::DVec3;
use skidpad_radio::{Body, Bsm, Event, Frame, Status, Transmission};

/// Heading north-west, braking hard in a left turn.
fn turning_left() -> Status {
    Status {
        place: [60.169_856_7, 24.938_379_1, 21.34],
        yaw: 135f64.to_radians(),
        speed: 13.9,
        acceleration: DVec3::new(-4.5, 2.25, 0.4),
        yaw_rate: 9.5f64.to_radians(),
        steering_wheel_angle: Some(45f64.to_radians()),
        transmission: Transmission::Forward,
        is_braking: [true, false],
        has_handbrake_on: false,
        assists: [Some(true), Some(false), None],
        has_fired_airbag: false,
        length: 4.62,
        width: 1.81,
    }
}

#[test]
fn a_message_has_the_standards_units_and_its_axes_point_right_and_down() {
    let bsm = Bsm::new(&turning_left(), 7, 130, 61.25);
    assert_eq!((bsm.msg_cnt, bsm.sec_mark), (2, 1250));
    assert_eq!((bsm.latitude, bsm.longitude, bsm.elevation), (601_698_567, 249_383_791, 213));
    assert_eq!((bsm.speed, bsm.heading, bsm.angle), (695, 25_200, -30));
    assert_eq!((bsm.accel_long, bsm.accel_lat, bsm.accel_vert, bsm.yaw_rate), (-450, -225, -2, -950));
    assert_eq!((bsm.wheel_brakes, bsm.abs, bsm.traction, bsm.scs), (0b01010, 3, 2, 1));
    assert_eq!((bsm.transmission, bsm.length, bsm.width, bsm.events), (2, 462, 181, 0b1000_0100));
    assert!(bsm.has(Event::HardBraking) && !bsm.has(Event::Airbag));
    assert_eq!(Bsm::new(&bsm.status().unwrap(), 7, 130, 61.25), bsm);
}

#[test]
fn figures_saturate_short_of_unavailable_and_headings_wrap() {
    let acceleration = DVec3::new(90.0, -90.0, 90.0);
    let place = [0.0, -180.0, -900.0];
    let wild = Status { place, speed: -500.0, acceleration, steering_wheel_angle: Some(-9.0), ..turning_left() };
    let bsm = Bsm::new(&wild, 0, 0, 0.0);
    assert_eq!((bsm.speed, bsm.accel_long, bsm.accel_lat, bsm.accel_vert, bsm.angle), (8190, 2000, 2000, -126, 126));
    assert_eq!((bsm.longitude, bsm.elevation), (1_800_000_000, -4095));
    let heading = |degrees: f64| Bsm::new(&Status { yaw: degrees.to_radians(), ..wild }, 0, 0, 0.0).heading;
    assert_eq!([90.001, 0.0, -90.0, 180.0, 810.0].map(heading), [0, 7200, 14_400, 21_600, 0]);
    assert_eq!(Bsm::default().status(), None);
}

#[test]
fn frames_that_no_radio_could_send_are_refused() {
    let data = |topic: &str, size| Body::Data { topic: topic.to_owned(), bytes: vec![0; size] };
    let frame = Frame { count: 0, time: 0.0, from: [0.0; 3], power: 20.0, body: data("map", 1400) };
    assert_eq!(frame.check(), Ok(()));
    assert!(Frame { body: data("map", 1401), ..frame.clone() }.check().unwrap_err().contains("1401 bytes"));
    assert!(Frame { body: data("a\nb", 1), ..frame.clone() }.check().is_err());
    assert!(Frame { from: [f64::NAN; 3], ..frame.clone() }.check().is_err());
    assert!(Frame { power: f64::NAN, ..frame }.check().is_err());
}
