//! Real wheels, pedals and handlebars, and what they are to feel like.

use crate::car_keys::car;
use crate::{channel, files, press, start};
use skidpad_devices::Rest;
use skidpad_drive::{Command, Drive, Levers};

fn hold(drive: &mut Drive, levers: Levers, ticks: u32) {
    drive.send(Command::Levers { levers: Some(levers) });
    drive.advance(ticks).unwrap();
}

/// On a wheel of 900 degrees.
fn wheel(angle: f32) -> Levers {
    Levers { angle: Some(angle), reach: Some(7.85), ..Levers::default() }
}

#[test]
fn a_wheel_and_pedals_act_in_the_very_next_step_and_unshaped() {
    let mut drive = car("sedan", &["start.speed=20"]);
    hold(&mut drive, wheel(0.0), 501);
    let before = drive.feel().torque;
    hold(&mut drive, Levers { throttle: 0.015625, brake_rear: 0.25, ..wheel(0.0078125) }, 1);
    assert_eq!(["throttle", "brake_front", "brake_rear"].map(|name| channel(&drive, name)), [0.015625, 0.25, 0.25]);
    let felt = drive.feel().torque;
    drive.advance(1).unwrap();
    assert!(felt < before - 0.5, "the torsion bar resists at once");
    assert!((felt + channel(&drive, "steer_torque")).abs() < 1e-9, "and as the next step finds it");
    drive.advance(1).unwrap();
    assert!((drive.feel().angle - 0.0078125).abs() < 1e-4);
}

#[test]
fn in_a_left_turn_every_vehicle_pulls_the_wheel_to_the_right() {
    let cars = ["sedan", "suv"].map(|name| (name, "start.speed=15", 0.5));
    let others = [("quad", "start.speed=7", 0.4), ("utv", "start.speed=8", 0.7), ("motorcycle", "start.speed=15", 0.8)];
    for (vehicle, speed, angle) in cars.into_iter().chain(others).chain([("rover-6", "start.speed=0", 1.0)]) {
        let mut drive = car(vehicle, &[speed]);
        let throttle = if vehicle == "rover-6" { 1.0 } else { 0.15 };
        (1..=100).for_each(|step| hold(&mut drive, Levers { throttle, ..wheel(angle * step as f32 / 100.0) }, 5));
        drive.advance(if vehicle == "rover-6" { 5000 } else { 1500 }).unwrap();
        let (feel, yaw_rate) = (drive.feel(), channel(&drive, "yaw_rate"));
        let [torque, _] = feel.device.unwrap();
        println!("{vehicle}: {torque:.2} N m of {:.2}, at {:.2} m/s²", feel.torque, channel(&drive, "lat_acc"));
        assert!(
            feel.rest.is_none() && yaw_rate > 0.005 && (-15.0..-0.2).contains(&torque),
            "{vehicle}: {yaw_rate}, {feel:?}"
        );
    }
}

#[test]
fn a_measured_torque_countersteers_a_motorcycle() {
    let mut drive = car("motorcycle", &["start.speed=25"]);
    hold(&mut drive, Levers { torque: Some(6.0), throttle: 0.2, ..Levers::default() }, 1000);
    assert_eq!((channel(&drive, "steer_torque"), drive.feel().device), (6.0, None));
    assert!(channel(&drive, "roll") > 0.03 && channel(&drive, "yaw_rate") < 0.0, "a push to the left turns it right");
    assert_eq!(drive.feel().angle, channel(&drive, "steering_wheel_angle"));
}

#[test]
fn the_brake_pedal_never_reverses_but_a_paddle_or_a_shifter_does() {
    for vehicle in ["sedan", "quad"] {
        let mut drive = car(vehicle, &[]);
        hold(&mut drive, Levers { brake_front: 1.0, brake_rear: 1.0, ..wheel(0.0) }, 2000);
        assert!(channel(&drive, "speed").abs() < 0.01);
        drive.send(Command::Shift { up: false });
        hold(&mut drive, Levers { throttle: 0.4, ..wheel(0.0) }, 2500);
        assert!(channel(&drive, "speed") < -1.0, "{vehicle}");
        hold(&mut drive, Levers { brake_front: 1.0, brake_rear: 1.0, ..wheel(0.0) }, 2000);
        drive.send(Command::Shift { up: true });
        hold(&mut drive, Levers { throttle: 0.4, ..wheel(0.0) }, 2500);
        assert!(channel(&drive, "speed") > 1.0, "{vehicle}");
    }
    let mut drive = car("sedan", &["start.speed=15"]);
    for gear in [4, 0, 2] {
        hold(&mut drive, Levers { gear: Some(gear), throttle: 0.2, ..wheel(0.0) }, 1500);
        assert_eq!(channel(&drive, "gear"), f64::from(gear));
    }
}

#[test]
fn keys_work_beside_a_wheel_and_the_log_gives_the_same_ride() {
    let mut drive = car("quad", &[]);
    press(&mut drive, 1.0, 0.0);
    hold(&mut drive, wheel(0.0), 6000);
    assert!(channel(&drive, "speed") > 12.0);
    let mut rests = vec![None];
    for tick in 0..5000 {
        hold(&mut drive, wheel((tick as f32 / 300.0).min(2.3)), 1);
        rests.push(drive.feel().rest);
    }
    rests.dedup();
    assert_eq!(rests[..3], [None, Some(Rest::Crash), Some(Rest::Rewind)]);
    drive.send(Command::Pause { paused: true });
    assert_eq!(drive.feel().rest, Some(Rest::Paused));

    let mut again = start(drive.setup(), &files(&[]));
    let log = serde_json::to_string(drive.log()).unwrap();
    for stamped in serde_json::from_str::<Vec<skidpad_drive::Stamped>>(&log).unwrap() {
        again.advance((stamped.tick - again.tick()) as u32).unwrap();
        again.send(stamped.command);
    }
    assert_eq!(again.report().digest, drive.report().digest);
}
