use super::{CAR, careful, hold, range, trace};
use crate::{channel, files, setup, start};

/// Of gasoline, J/kg and kg/L.
const HEAT: f64 = 43e6;
const DENSITY: f64 = 0.745;

#[test]
fn an_engine_burns_for_its_work_and_its_drag_and_nothing_while_it_is_dragged() {
    let mut drive = start(&setup("free", &[CAR[0], CAR[1], "start.speed=100 km/h"]), &files(&[]));
    hold(&mut drive, &[("speed", Some(100.0 / 3.6))]);
    drive.advance(4000).unwrap();
    let before = channel(&drive, "fuel_used");
    let [rate, torque, spin] = trace(&mut drive, 2.0, ["fuel_rate", "engine_torque", "engine_speed"])[39];
    // The sedan's file has 20 and 23 N m of drag at 1,500 and 2,000 rpm, and 28 at 3,000.
    let rpm = spin * 60.0 / std::f64::consts::TAU;
    let drag = 23.0 + (rpm - 2000.0) * if rpm < 2000.0 { 0.006 } else { 0.005 };
    assert!((rate * HEAT * 0.38 / ((torque + drag) * spin) - 1.0).abs() < 1e-3);
    assert!(((channel(&drive, "fuel_used") - before) / (2.0 * rate) - 1.0).abs() < 0.02);
    println!("{:.2} L/100 km at 100 km/h", 3600.0 * rate / DENSITY);

    hold(&mut drive, &[("speed", None)]);
    assert!(trace(&mut drive, 2.0, ["fuel_rate"])[39][0] < 1e-3 * rate);

    let mut idling = start(&setup("free", &[CAR[0], CAR[1], "controls.gear=0"]), &files(&[]));
    let idle = trace(&mut idling, 2.0, ["fuel_rate"])[39][0];
    println!("{:.2} L/h at idle", 3600.0 * idle / DENSITY);
    assert!(idle > 0.0 && idle < 0.2 * rate);
}

/// From the open road into the first village of `highway`: the time, the fuel, and the glances on the way.
fn into_the_village(set: &[&str]) -> (f64, f64, Vec<[f64; 5]>) {
    let mut drive =
        careful(&[&CAR[..], &["world=highway", "start.at=country-road", "start.speed=77 km/h"], set].concat());
    let mut glances = Vec::new();
    while channel(&drive, "x") > 4200.0 {
        glances.extend(trace(
            &mut drive,
            0.05,
            ["speed", "speed_limit", "coast_prompt", "accelerator_force", "throttle"],
        ));
        assert!(drive.time() < 200.0);
    }
    (drive.time(), channel(&drive, "fuel_used"), glances)
}

#[test]
fn look_ahead_saves_a_greater_share_of_fuel_than_it_costs_in_time() {
    let (time, fuel, glances) = into_the_village(&[]);
    assert!(glances.iter().all(|it| it[2] == 0.0 && it[3] == 0.0));
    let (thrifty_time, thrifty_fuel, glances) = into_the_village(&["vehicle.assist.look_ahead=true"]);
    let (saved, lost) = (1.0 - thrifty_fuel / fuel, thrifty_time / time - 1.0);
    println!("{:.1} % less fuel in {:.1} % more time, over {time:.0} s", 100.0 * saved, 100.0 * lost);
    assert!(saved > 0.03 && lost < 0.02 && saved > 3.0 * lost);
    assert!(glances.iter().any(|it| it[2] == 1.0 && it[3] == 30.0 && it[4] == 0.0));
}

#[test]
fn cruise_control_with_look_ahead_keeps_the_limits_and_coasts_up_to_them() {
    let (_, _, glances) = into_the_village(&["vehicle.assist.look_ahead=true", "controls.cruise=110 km/h"]);
    let (_, over) = range(glances.iter().map(|it| it[0] - it[1]));
    let [end_speed, end_limit, ..] = glances[glances.len() - 1];
    assert!(over < 0.6 && end_limit < 14.0 && end_speed > 0.95 * end_limit, "{over} m/s over, {end_speed} at the end");
    assert!(glances.iter().filter(|it| it[2] == 1.0 && it[4] == 0.0).count() > 100);
}
