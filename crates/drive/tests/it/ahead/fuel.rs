use super::{CAR, hold, trace};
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
