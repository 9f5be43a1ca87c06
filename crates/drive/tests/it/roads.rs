//! The virtual driver on roads, navigation, and experiments.

mod dialog;
mod driver;
mod hazards;
mod navigation;
mod switches;

use crate::{files, setup, start};
use skidpad_drive::{Drive, Setup};

/// The quickest of the car's models to simulate.
const CAR: [&str; 2] = ["vehicle=sedan", "vehicle.model=7dof"];

/// Two lanes each way run east for 3 km. The start is in the outer one.
const AVENUE: &str = r#"
[[road]]
class = "avenue"
points = [[0, 0], [3000, 0]]
lanes = 2
lane_width = 3.5
limit = "72 km/h"
bike_lanes = false
parking = false
median = 0
[start]
at = [100, -5.25]
heading = 0
"#;

/// Main Street runs east across North Road, and the start is 200 m before that.
fn crossroads(control: &str) -> String {
    let road =
        |title, points| format!("[[road]]\ntitle = '{title}'\npoints = {points}\nlane_width = 3.2\nparking = false\n");
    let main = road("Main Street", format!("[[-300, 0], {{ at = [0, 0], control = '{control}' }}, [300, 0]]"));
    main + &road("North Road", "[[0, -300], [0, 0], [0, 300]]".into()) + "[start]\nat = [-200, -1.6]\nheading = 0\n"
}

fn try_on(world: &str, scenario: &str, set: &[&str], change: fn(&mut Setup)) -> skidpad_spec::Result<Drive> {
    let mut setup = Setup { world: Some("roads.toml".into()), ..setup("drive.toml", &[&CAR, set].concat()) };
    change(&mut setup);
    let (world, scenario) = (format!("kind = 'world'\n{world}"), format!("kind = 'scenario'\n{scenario}"));
    Drive::new(&setup, &files(&[("roads.toml", &world), ("drive.toml", &scenario)]))
}

fn on(world: &str, scenario: &str, set: &[&str], change: fn(&mut Setup)) -> Drive {
    try_on(world, scenario, set, change).unwrap_or_else(|error| panic!("{error}"))
}

fn careful(setup: &mut Setup) {
    (setup.driver, setup.duration) = (Some("careful".into()), Some(200.0));
}

fn person(setup: &mut Setup) {
    setup.person = true;
}

/// Looks at the run ten times a second until `is_done`, and fails after `seconds`.
#[track_caller]
fn watch(drive: &mut Drive, seconds: u32, mut is_done: impl FnMut(&Drive) -> bool) {
    for _ in 0..10 * seconds {
        drive.advance(100).unwrap();
        if is_done(drive) {
            return;
        }
    }
    panic!("it did not happen in {seconds} s: {:?}", drive.report());
}

/// None where the samples are not beside the checkout.
fn on_sample(name: &str, set: &[&str], seconds: f64) -> Option<Drive> {
    let path = format!("../../../shared/samples/{name}");
    let bytes = std::fs::read(&path).inspect_err(|_| eprintln!("skipped: there is no {path}")).ok()?;
    let mut files = files(&[]);
    files.insert(name, &*bytes);
    let (world, driver) = (Some(name.to_owned()), Some("careful".to_owned()));
    Some(start(&Setup { world, driver, duration: Some(seconds), ..setup("free", set) }, &files))
}
