//! Two wheels under a person's keys.

use super::{MACHINES, log, most};
use crate::car_keys::car;
use crate::{channel, press, until};
use skidpad_drive::{Command, Input};

#[test]
fn keys_ride_from_rest_to_top_speed_swerve_there_and_stop() {
    for (vehicle, top) in MACHINES.into_iter().zip([70.0, 30.0]) {
        let mut drive = car(vehicle, &[]);
        press(&mut drive, 1.0, 0.0);
        let [pitch] = log(&mut drive, ["pitch"], 20.0);
        assert!(channel(&drive, "speed") > top && most(&pitch) < 0.15, "{vehicle}: {}", channel(&drive, "speed"));
        for side in [1.0, -1.0] {
            press(&mut drive, 1.0, side);
            drive.advance(3000).unwrap();
            assert!(side * channel(&drive, "lat_acc") > 3.0, "{vehicle}: {}", channel(&drive, "lat_acc"));
        }
        press(&mut drive, -1.0, 0.0);
        until(&mut drive, 12, |frame| frame.vehicles[0].speed.abs() < 0.05);
        press(&mut drive, 0.0, 0.0);
        drive.advance(2000).unwrap();
        assert!(drive.crashes() == 0 && channel(&drive, "foot_force") > 0.0, "{vehicle}");
    }
}

#[test]
fn no_way_of_pressing_the_four_keys_brings_it_down_on_level_ground() {
    for (vehicle, surface) in
        [(0, "asphalt"), (0, "wet-asphalt"), (0, "grass"), (1, "asphalt"), (1, "gravel"), (1, "grass")]
    {
        let mut drive = car(MACHINES[vehicle], &[&format!("world.surface={surface}")]);
        for turn in 1..30 {
            let [pedal, side, length] = [0, 1, 2].map(|purpose| skidpad_control::spread(turn * turn, purpose));
            press(&mut drive, (1.5 * pedal + 0.3).round().clamp(-1.0, 1.0), (1.5 * side).round().clamp(-1.0, 1.0));
            drive.advance((1300.0 + 1100.0 * length) as u32).unwrap();
            assert_eq!(
                drive.crashes(),
                0,
                "{vehicle} on {surface}, press {turn}: {:?}",
                drive.debrief().map(|it| it.0)
            );
        }
    }
}

#[test]
fn the_front_brake_alone_can_lock_and_the_fall_is_rewound() {
    let mut drive = car("motorcycle", &["start.speed=20", "world.surface=wet-asphalt"]);
    drive.send(Command::Prefer { metric: true, debriefs: false });
    press(&mut drive, 0.2, 1.0);
    drive.advance(4000).unwrap();
    drive.send(Command::Input { input: Input { brake_front: 1.0, steer: 1.0, ..Input::default() } });
    let frame = until(&mut drive, 5, |frame| frame.rewind.is_some());
    assert_eq!(frame.rewind.unwrap().cause.as_deref(), Some("fall"));
    press(&mut drive, 0.0, 0.0);
    until(&mut drive, 15, |frame| frame.rewind.is_none());
    drive.advance(2000).unwrap();
    assert!(channel(&drive, "speed") > 8.0 && channel(&drive, "roll").abs() < 0.1 && drive.crashes() == 1);

    drive.send(Command::Reset);
    drive.advance(2000).unwrap();
    assert!(channel(&drive, "speed").abs() < 0.01 && channel(&drive, "foot_force") > 0.0 && drive.crashes() == 1);
}

#[test]
fn keys_shift_and_a_pad_can_put_raw_torque_on_the_handlebar() {
    let mut drive = car("motorcycle", &[]);
    drive.send(Command::ToggleManual);
    press(&mut drive, 0.4, 0.0);
    drive.advance(5000).unwrap();
    assert!(channel(&drive, "gear") == 1.0 && channel(&drive, "speed") > 15.0);
    drive.send(Command::Shift { up: true });
    let input = Input { analog: true, raw_steering: true, steer: 0.4, clutch: 1.0, ..Input::default() };
    drive.send(Command::Input { input });
    drive.advance(1000).unwrap();
    assert!(channel(&drive, "gear") == 2.0 && channel(&drive, "clutch") == 1.0);
    assert!(
        channel(&drive, "steer_torque") > 0.0 && channel(&drive, "yaw_rate") < 0.0,
        "a push to the left turns right"
    );
}
