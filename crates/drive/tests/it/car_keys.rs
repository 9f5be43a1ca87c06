//! Cars under a person's keys.

use crate::{channel, files, press, ride, setup, start, until};
use skidpad_drive::{Command, Drive, Input, Setup};

pub fn car(vehicle: &str, set: &[&str]) -> Drive {
    start(&Setup { vehicle: Some(vehicle.to_owned()), person: true, ..setup("free", set) }, &files(&[]))
}

/// The least and the greatest that a channel gets in the next `ticks`.
fn extremes(drive: &mut Drive, name: &str, ticks: u32) -> (f64, f64) {
    (0..ticks / 10).fold((f64::MAX, f64::MIN), |(least, most), _| {
        drive.advance(10).unwrap();
        (least.min(channel(drive, name)), most.max(channel(drive, name)))
    })
}

#[test]
fn a_tap_is_gentle_and_a_long_press_reaches_the_limit_at_any_speed() {
    for speed in ["start.speed=60 km/h", "start.speed=110 km/h", "start.speed=180 km/h"] {
        let mut drive = car("sedan", &[speed, "vehicle.assist.stability=false"]);
        press(&mut drive, 0.0, 1.0);
        drive.advance(100).unwrap();
        press(&mut drive, 0.0, 0.0);
        let (_, tap) = extremes(&mut drive, "lat_acc", 1500);
        assert!((0.15..1.2).contains(&tap) && channel(&drive, "steer").abs() < 1e-6, "{speed}: a tap gave {tap} m/s²");

        press(&mut drive, 0.0, 1.0);
        let (_, most) = extremes(&mut drive, "wheel.fr.grip_used", 2000);
        assert!(most > 0.98 && channel(&drive, "lat_acc") > 7.0, "{speed}: {most} of the grip");
        press(&mut drive, 0.0, 0.0);
        drive.advance(3000).unwrap();
        assert!(channel(&drive, "yaw_rate").abs() < 0.02 && channel(&drive, "speed") > 8.0, "{speed}: it spun");
        assert!(drive.crashes() == 0 && drive.frame().phone.hint.is_none_or(|hint| !hint.contains("lean")));
    }
}

#[test]
fn parked_the_wheel_reaches_its_lock_and_stays_and_back_reverses() {
    let mut drive = car("sedan", &[]);
    press(&mut drive, 0.0, -1.0);
    drive.advance(1000).unwrap();
    press(&mut drive, 0.0, 0.0);
    drive.advance(3000).unwrap();
    assert!(channel(&drive, "steer") < -0.999 && channel(&drive, "speed").abs() < 0.01);

    press(&mut drive, -1.0, 0.0);
    let (fastest, _) = extremes(&mut drive, "speed", 8000);
    assert!((-7.0..-3.0).contains(&fastest) && channel(&drive, "steer").abs() < 1e-6, "{fastest} m/s");
}

#[test]
fn keys_lock_and_spin_the_wheels_unless_an_assist_prevents_it() {
    for is_on in [false, true] {
        let mut drive = car("sedan", &["start.speed=100 km/h", &format!("vehicle.assist.abs={is_on}")]);
        press(&mut drive, -1.0, 0.0);
        drive.advance(1200).unwrap();
        let (_, least_slip) = extremes(&mut drive, "wheel.fl.slip_ratio", 400);
        assert_eq!((least_slip > -0.99, drive.frame().vehicles[0].dash.acting.abs), (is_on, is_on));

        let mut drive = car("sedan", &["world.surface=snow", &format!("vehicle.assist.traction={is_on}")]);
        press(&mut drive, 1.0, 0.0);
        drive.advance(2500).unwrap();
        let vehicle = &drive.frame().vehicles[0];
        assert_eq!((vehicle.wheels[2].slip_speed < 5.0, vehicle.dash.acting.traction), (is_on, is_on));
    }
}

#[test]
fn the_handbrake_swings_the_tail_out_and_that_is_no_crash() {
    let mut drive = car("sedan", &["start.speed=60 km/h", "vehicle.assist.stability=false"]);
    drive.send(Command::Input { input: Input { steer: 1.0, handbrake: 1.0, ..Input::default() } });
    let (widest, _) = extremes(&mut drive, "side_slip", 4000);
    assert!(widest < -0.6 && drive.crashes() == 0, "{widest} rad");
}

#[test]
fn gears_are_shifted_by_hand_and_given_back() {
    for kind in ["vehicle.gearbox.kind=automatic", "vehicle.gearbox.kind=manual"] {
        let mut drive = car("sedan", &[kind]);
        drive.send(Command::ToggleManual);
        press(&mut drive, 1.0, 0.0);
        drive.advance(6000).unwrap();
        let revving = channel(&drive, "engine_speed");
        assert!(channel(&drive, "gear") == 1.0 && revving > 0.9 * drive.stage().model.top_engine_speed(), "{kind}");
        drive.send(Command::Shift { up: true });
        drive.advance(900).unwrap();
        assert!(channel(&drive, "gear") == 2.0 && channel(&drive, "engine_speed") < 0.85 * revving, "{kind}");
        drive.send(Command::ToggleManual);
        until(&mut drive, 10, |frame| frame.vehicles[0].gear == 3 && !frame.vehicles[0].dash.manual);
    }
}

#[test]
fn whoever_touches_the_clutch_can_stall_and_start_again() {
    let mut drive = car("sedan", &["vehicle.gearbox.kind=manual"]);
    drive.send(Command::ToggleManual);
    let mut hold = |input: Input, ticks| {
        drive.send(Command::Input { input });
        drive.advance(ticks).unwrap();
        drive.frame()
    };
    assert!(!hold(Input::default(), 2000).vehicles[0].dash.stalled);
    hold(Input { clutch: 1.0, ..Input::default() }, 300);
    let stalled = hold(Input::default(), 3000);
    assert!(stalled.vehicles[0].dash.stalled && stalled.phone.hint.unwrap().contains("{starter}"));
    assert!(!hold(Input { starter: true, ..Input::default() }, 1500).vehicles[0].dash.stalled);
    // Starting it hands the clutch back to the help.
    assert!(hold(Input { forward: 1.0, ..Input::default() }, 3000).vehicles[0].speed > 4.0);
}

#[test]
fn abilities_decide_what_the_page_shows() {
    let shown = |drive: Drive| {
        let abilities = drive.scene().vehicles[0].abilities;
        (abilities.has_cabin, abilities.can_lean, abilities.can_tip)
    };
    assert_eq!(shown(ride("free", &[])), (false, true, true));
    assert_eq!(shown(car("sedan", &[])), (true, false, false));
    assert_eq!(shown(car("suv", &[])), (true, false, true));
}
