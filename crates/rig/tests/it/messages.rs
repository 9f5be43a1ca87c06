//! The UDP messages, against bytes written out by hand from `docs/udp.md`.

use crate::load;
use skidpad_rig::udp::{self, Cadence, Kind};
use skidpad_rig::{Controls, Homemade, UdpSpec};

const NAN: f32 = f32::NAN;

#[test]
fn a_message_is_laid_out_as_documented() {
    let bytes = b"SKPD\x01\x04\x02\x00\x04\x03\x02\x01\x00\x00\x80\x3f\x00\x00\x20\xc1";
    assert_eq!(udp::pack(Kind::Overrides, 0x0102_0304, &[1.0, -10.0]), bytes);
    assert_eq!(udp::unpack(Kind::Overrides, bytes, ""), Ok((0x0102_0304, vec![1.0, -10.0])));
    assert!((0..bytes.len()).all(|length| udp::unpack(Kind::Overrides, &bytes[..length], "").is_err()));
    assert!(udp::unpack(Kind::Controls, bytes, "").is_err());

    let signed = |token: &[u8]| udp::unpack(Kind::Overrides, &[bytes, token].concat(), "secret").is_ok();
    assert_eq!([&b"secret"[..], b"", b"secreT", b"secrets"].map(signed), [true, false, false, false]);
}

#[test]
fn home_built_controls_are_scaled_ordered_and_lapse() {
    let mut controls = Homemade::new(&UdpSpec::default(), 0.06);
    let values = [-12.0, NAN, 7.0, 5e5, 10e5, NAN, 2.0, 150.0, 5_f32.to_radians()];
    controls.receive(&udp::pack(Kind::Controls, u32::MAX, &values), 0.0);
    let it = controls.levers(0.05).unwrap();
    assert_eq!((it.torque, it.angle, it.throttle, it.gear), (Some(-12.0), None, 1.0, Some(2)));
    assert_eq!((it.brake_front, it.brake_rear), (0.25, 0.5));
    assert!((it.lean - 0.5).abs() < 1e-6);

    let mut torque_after = |sequence: u32, torque: f32, now: f64| {
        controls.receive(&udp::pack(Kind::Controls, sequence, &[torque]), now);
        controls.levers(now).unwrap().torque
    };
    assert_eq!(torque_after(1, 1.0, 0.01), Some(1.0), "the count wraps");
    assert_eq!(torque_after(0, 2.0, 0.02), Some(1.0), "that one was overtaken");
    assert_eq!(torque_after(0, f32::INFINITY, 1.0), None, "the sender has started again");
    assert_eq!(controls.levers(1.061), None);

    assert!(!controls.take_stop());
    controls.receive(&udp::pack(Kind::Controls, 1, &[[NAN; 12].as_slice(), &[1.0]].concat()), 2.0);
    assert!(controls.take_stop());
    controls.receive(b"hello", 2.0);
    assert_eq!(controls.fault, Some("it does not begin with SKPD"));
}

#[test]
fn a_mock_ups_switches_give_positions_and_its_stalks_one_press_for_each_move() {
    let mut controls = Homemade::new(&UdpSpec::default(), 0.06);
    let mut after = |now: f64, switches: [f32; 6]| {
        let values = [[NAN; 13].as_slice(), &switches].concat();
        controls.receive(&udp::pack(Kind::Controls, (1000.0 * now) as u32, &values), now);
        let levers = controls.levers(now).unwrap();
        (levers.turn_signal, levers.lights, controls.take_pressed().join(" "))
    };
    assert_eq!(after(0.0, [1.0, NAN, NAN, 0.0, 0.0, 0.0]), (None, None, "".into()), "it was held from the first");
    assert_eq!(after(0.01, [0.0, 1.0, 2.0, 1.0, 0.0, 0.0]), (Some(1), Some(2), "cruise".into()));
    assert_eq!(after(0.02, [0.0, -7.0, 99.0, 1.0, 9.0, 0.0]), (Some(-1), Some(3), "".into()));
    assert_eq!(after(0.03, [-1.0, 0.0, 0.0, 4.0, 3.0, 1.0]).2, "shift_down cruise_gap dialog_select detect");
    assert_eq!(after(1.0, [1.0, 0.0, 0.0, 2.0, 1.0, 0.0]).2, "", "they moved in a silence");
}

#[test]
fn listening_beyond_loopback_takes_a_token() {
    let error = Controls::open(&load("udp.listen = '0.0.0.0:7544'", &[]).unwrap()).err().unwrap();
    assert!(error.message.contains("udp.token"), "{error}");
}

#[test]
fn any_rate_comes_out_exactly() {
    for rate in [1000, 200, 60, 333] {
        let mut cadence = Cadence::new(rate.into());
        assert_eq!((0..10_000).filter(|_| cadence.is_due(0.001)).count(), 10 * rate as usize);
    }
}
