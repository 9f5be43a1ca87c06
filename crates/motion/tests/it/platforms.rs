use crate::{DT, G, hold, pushed, ramped_in};
use glam::DVec3;
use skidpad_motion::{Message, Sample};
use std::f64::consts::TAU;

/// With both circles of radius 1 and each pair in one point, a leg spans 60 degrees, whose chord is 1.
#[test]
fn legs_have_the_lengths_of_the_geometry() {
    let rig = "hexapod = { base_radius = 1, top_radius = 1, base_spacing = 0, top_spacing = 0, height = 1, stroke = 0.5 }\n\
               head = [0, 0, 0]\nwashout.translation = { scale = 1, return_frequency = 0 }\nwashout.rotation.order = 1";
    let mut cueing = ramped_in(rig);
    hold(&mut cueing, &Sample { rates: DVec3::Z * 0.2, ..pushed(0.0, 0.0, 0.625) }, 25.0, |_| 0.0);
    for (leg, length) in cueing.legs().unwrap().into_iter().enumerate() {
        // Raised by 0.1 m, and turned by 0.1 rad.
        let span = TAU / 6.0 + if leg % 2 == 0 { 0.1 } else { -0.1 };
        assert!((length - libm::hypot(2.0 * libm::sin(0.5 * span), 1.1)).abs() < 1e-6, "{leg}: {length}");
    }
}

#[test]
fn with_the_nose_up_the_front_legs_are_longer() {
    let mut cueing = ramped_in("");
    let rest = cueing.legs().unwrap()[0];
    hold(&mut cueing, &pushed(2.0, 0.0, 0.0), 20.0, |_| 0.0);
    let legs = cueing.legs().unwrap();
    assert!(legs[0] > rest && legs[2] < rest, "{legs:?}");
    assert!((0..3).all(|leg| (legs[leg] - legs[5 - leg]).abs() < 1e-9), "{legs:?}");
}

/// Four equal lags in a row: 1 − e^(−τ)(1 + τ + τ²/2 + τ³/6).
#[test]
fn the_mock_up_is_a_gain_between_two_low_passes() {
    let rig = "platform = 'mock-up'\nmock_up = { input_frequency = 5, output_frequency = 5, damping = 1, \
               gains.roll = { roll = 0.25, lat_acc = 0.01 } }";
    let lean = Sample { roll: -0.4, ..pushed(0.0, 4.0, 0.0) };
    for (index, roll) in hold(&mut ramped_in(rig), &lean, 3.0, |it| it.pose().angles.x).into_iter().enumerate() {
        let tau = 5.0 * (index as f64 + 0.5) * DT;
        let share = 1.0 - libm::exp(-tau) * (1.0 + tau + tau * tau / 2.0 + tau * tau * tau / 6.0);
        assert!((roll + 0.06 * share).abs() < 1e-6, "{index}: {roll}");
    }
}

#[test]
fn the_chair_turns_with_a_leaning_vehicle_and_turns_back_at_once_from_its_end() {
    let mut cueing = ramped_in("platform = 'yaw-chair'\nyaw_chair.return_frequency = 0");
    let (sin, cos) = libm::sincos(-0.5);
    let turn = |rate: f64| Sample { roll: -0.5, rates: DVec3::new(0.0, sin, cos) * rate, ..pushed(0.0, 0.0, 0.0) };
    let angles = hold(&mut cueing, &turn(0.5), 20.0, |it| it.pose().angles.z);
    assert!((angles[1999] - 1.0).abs() < 1e-3 && (angles[19_999] - TAU / 2.0).abs() < 1e-6);
    let angles = hold(&mut cueing, &turn(-0.5), 1.0, |it| it.pose().angles.z);
    assert!((angles[999] - (TAU / 2.0 - 0.5)).abs() < 1e-3);
}

#[test]
fn the_shaker_passes_its_band_and_the_engine() {
    let amplitude = |hertz: f64, engine_speed: f64| {
        let mut cueing = ramped_in("platform = 'fixed'\nshaker = {}");
        let shake = |step: u32| {
            let z = 2.5 * libm::sin(TAU * hertz * f64::from(step) * DT);
            cueing.step(Some(&Sample { engine_speed, engine_throttle: 1.0, ..pushed(0.0, 0.0, z) }), DT);
            cueing.shake().abs()
        };
        Vec::from_iter((0..3000).map(shake))[1000..].iter().copied().fold(0.0, f64::max)
    };
    for hertz in [1.0, 27.0] {
        let gain = hertz * hertz / (hertz * hertz + 64.0) / (1.0 + libm::pow(hertz / 80.0, 4.0)).sqrt();
        assert!((amplitude(hertz, 0.0) / (0.5 * gain) - 1.0).abs() < 0.01, "{hertz}");
    }
    assert!((amplitude(0.0, 600.0) - 0.2).abs() < 1e-3);
}

#[test]
fn messages_come_at_their_rate_and_hold_every_shake() {
    let mut cueing = ramped_in("rate = 60\nshaker = {}");
    (0..2).for_each(|_| _ = cueing.take_messages());
    let (mut poses, mut shakes) = (0, 0);
    for _ in 0..10_000 {
        cueing.step(Some(&pushed(0.0, 0.0, G)), DT);
        for message in cueing.take_messages() {
            match message {
                Message::Pose(_) => poses += 1,
                Message::Shaker(samples) => shakes += samples.len(),
                _ => {}
            }
        }
    }
    assert_eq!((poses, shakes), (600, 10_000));
}
