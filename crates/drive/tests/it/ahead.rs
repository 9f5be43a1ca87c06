//! Cruise control, look-ahead and the warnings. `--nocapture` prints the manual's figures.

mod collision;
mod cruise;
mod fuel;
mod rider;

use crate::{files, setup, start};
use skidpad_drive::{Command, Drive, Setup};

/// Between the tests' looks at a run, in ticks and in seconds.
const GLANCE: u32 = 50;
const DT: f64 = 0.05;
/// The quickest of the car's models to simulate.
const CAR: [&str; 2] = ["vehicle=sedan", "vehicle.model=7dof"];
const BIKE: [&str; 2] = ["vehicle=motorcycle", "vehicle.assist.abs=true"];

/// On the plane, `ahead` meters behind a sedan that starts at `speed` and follows the rows of `time,speed`.
fn behind_a_car(set: &[&str], ahead: f64, speed: f64, rows: &str) -> Drive {
    let start_at = format!("start = {{ x = {ahead}, speed = {speed} }}");
    let lead = format!("other=[{{ name = 'lead', vehicle = 'sedan', inputs = 'lead.csv', {start_at} }}]");
    let set = [set, &[&lead, "other.lead.vehicle.model=7dof"]].concat();
    let setup = Setup { duration: Some(600.0), ..setup("free", &set) };
    start(&setup, &files(&[("lead.csv", &format!("time,speed\n{rows}"))]))
}

/// With the careful virtual driver.
fn careful(set: &[&str]) -> Drive {
    start(&Setup { driver: Some("careful".into()), duration: Some(3600.0), ..setup("free", set) }, &files(&[]))
}

/// As a script does. An input without a value is let go.
fn hold(drive: &mut Drive, inputs: &[(&str, Option<f64>)]) {
    let inputs = inputs.iter().map(|&(name, value)| (name.to_owned(), value)).collect();
    drive.send(Command::Hold { vehicle: None, inputs });
    assert_eq!(drive.misfit(), None);
}

/// Lets `seconds` pass, and gives these channels at every glance.
fn trace<const N: usize>(drive: &mut Drive, seconds: f64, names: [&str; N]) -> Vec<[f64; N]> {
    let places = names.map(|name| drive.channels().iter().position(|it| it.name == name).expect(name));
    let glance = |_| {
        drive.advance(GLANCE).unwrap();
        places.map(|place| drive.channels()[place].read(drive.sim()))
    };
    (0..(seconds / DT).round() as usize).map(glance).collect()
}

/// The least and the most.
fn range(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    values.into_iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(least, most), it| (least.min(it), most.max(it)))
}
