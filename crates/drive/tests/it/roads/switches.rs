//! The turn signal, the light switch and the gears, from files, scripts and real levers.

use super::{CAR, careful, crossroads, on, person};
use crate::{channel, files, setup, start};
use skidpad_drive::{Command, Drive, Levers, Setup};

fn hold(drive: &mut Drive, name: &str, value: Option<f64>) -> Result<(), String> {
    drive.try_send(Command::Hold { vehicle: None, inputs: vec![(name.to_owned(), value)] })
}

/// How far north the vehicle's systems expect it to be, 100 m past the crossroads.
fn expected_north(drive: &Drive) -> f64 {
    drive.sim().roadway(Default::default()).horizon.ahead(drive.stage().world.roads(), 140.0).unwrap().position.y
}

#[test]
fn a_held_turn_signal_tells_the_vehicles_systems_the_way_until_it_is_let_go() {
    let mut drive = on(&crossroads("stop"), "start.x = -40\ncontrols.turn_signal = 'left'", &[], |_| ());
    drive.advance(200).unwrap();
    assert!(channel(&drive, "turn_signal") == 1.0 && expected_north(&drive) > 80.0);
    hold(&mut drive, "turn_signal", Some(-1.0)).unwrap();
    drive.advance(200).unwrap();
    assert!(channel(&drive, "turn_signal") == -1.0 && expected_north(&drive) < -80.0);
    assert!(hold(&mut drive, "turn_signal", Some(2.0)).unwrap_err().contains("1 (left)"));

    let mut drive = on(&crossroads("stop"), "", &[], careful);
    for (lever, shown) in [(Some(1.0), 1.0), (None, 0.0)] {
        hold(&mut drive, "turn_signal", lever).unwrap();
        drive.advance(100).unwrap();
        assert_eq!(channel(&drive, "turn_signal"), shown);
    }
}

#[test]
fn a_mock_ups_switches_are_where_its_levers_are_and_the_keys_work_without_them() {
    let mut drive = on(&crossroads("stop"), "", &[], person);
    let mut after = |command| {
        drive.send(command);
        drive.advance(100).unwrap();
        ["turn_signal", "lights"].map(|name| channel(&drive, name))
    };
    let levers =
        |turn_signal, lights| Command::Levers { levers: Some(Levers { turn_signal, lights, ..Levers::default() }) };
    assert_eq!(after(levers(Some(-1), Some(2))), [-1.0, 2.0]);
    assert_eq!(after(levers(Some(1), Some(0))), [1.0, 0.0]);
    assert_eq!(after(levers(None, None)), [0.0, 0.0]);
    assert_eq!(after(Command::Signal { left: false }), [-1.0, 0.0]);
}

#[test]
fn a_gear_that_the_vehicle_lacks_is_named() {
    let files = files(&[("in.csv", "time,gear\n0,2\n1,9\n2,3\n")]);
    let by_file = Setup { inputs: Some("in.csv".into()), ..setup("free", &CAR) };
    for setup in [by_file, setup("free", &[CAR[0], "controls.gear=9"])] {
        assert_eq!(start(&setup, &files).warnings(), ["`Sedan` has no gear 9, so it takes its highest, which is 6"]);
    }
    let mut drive = start(&setup("free", &[CAR[0], "controls.gear=6"]), &files);
    assert!(drive.warnings().is_empty() && hold(&mut drive, "gear", Some(6.0)).is_ok());
    assert!(hold(&mut drive, "gear", Some(7.0)).unwrap_err().contains("highest is 6"));
}
