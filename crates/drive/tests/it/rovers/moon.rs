//! The two ways to get stuck on the Moon.

use super::{place, wait};
use crate::{channel, setup, start};
use skidpad_drive::{Drive, Setup};

fn from(at: &str, vehicle: &str) -> Drive {
    let setup = setup("free", &[&format!("start.at={at}"), "controls.speed=0.8"]);
    let (vehicle, world, duration) = (Some(vehicle.into()), Some("moon".into()), Some(100.0));
    start(&Setup { vehicle, world, duration, ..setup }, &skidpad_content::files())
}

/// How far it gets in this long, m.
fn headway(drive: &mut Drive, seconds: f64) -> f64 {
    let before = place(drive);
    wait(drive, seconds);
    assert!(drive.crashes() == 0 && channel(drive, "wheel_speed") > 0.79);
    place(drive).distance(before)
}

#[test]
fn a_rover_high_centers_on_a_mound() {
    for name in ["rover-6", "rover-4"] {
        let mut drive = from("mounds", name);
        let [approach, then] = [20.0, 5.0].map(|seconds| headway(&mut drive, seconds));
        let on_its_belly = channel(&drive, "impact") / drive.stage().weight();
        assert!(approach > 4.0 && then < 0.1 && on_its_belly > 0.4, "{name}: {approach} m, {then} m, {on_its_belly}");
    }
}

#[test]
fn a_rover_digs_itself_in_on_the_steep_slope() {
    let mut drive = from("steep-slope", "rover-6");
    wait(&mut drive, 3.0);
    let rolling = channel(&drive, "sinkage");
    let [approach, then] = [37.0, 5.0].map(|seconds| headway(&mut drive, seconds));
    let [slip, sinkage] = ["slip", "sinkage"].map(|name| channel(&drive, name));
    assert!(
        approach > 3.0 && then < 0.1 && slip > 0.9 && sinkage > 2.5 * rolling,
        "{approach} {then} {slip} {rolling} {sinkage}"
    );
}
