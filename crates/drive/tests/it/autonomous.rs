//! The driver that goes by its sensors.

use crate::{channel, files, setup, start};
use skidpad_drive::{Command, Drive, Newcomer, Setup};

/// 600 m of straight street toward +x.
fn on_a_street(more: &str, set: &[&str]) -> Drive {
    let text = format!(
        "kind = 'scenario'\nversion = 1\nvehicle = 'sedan'\nduration = 60\nstart.speed = 10\n{more}\n[world]\n\
         start = {{ at = [20, -1.5], heading = 0, lane = 'driving' }}\n\
         [[world.road]]\npoints = [[0, 0], [600, 0]]\nlimit = '40 km/h'\n"
    );
    let setup = Setup { driver: Some("autonomous".to_owned()), ..setup("street.toml", set) };
    start(&setup, &files(&[("street.toml", &text)]))
}

/// A car with no radio, which stands `left` of the lane's middle at x = 100 m.
fn park(drive: &mut Drive, left: f64) {
    let at = [100.0, channel(drive, "y") + left, 0.0, 0.0];
    let (name, vehicle, set) = ("parked".to_owned(), "sedan".to_owned(), vec!["vehicle.model=7dof".to_owned()]);
    let newcomer = Box::new(Newcomer { name, vehicle, set, at, driver: None, has_radio: false, files: Vec::new() });
    drive.try_send(Command::Spawn { newcomer }).unwrap();
}

const SHORT_SIGHTED: [&str; 2] = ["vehicle.sensor.auto-lidar.kind=lidar", "vehicle.sensor.auto-lidar.range=[0.2, 0.3]"];

#[test]
fn it_stops_for_a_silent_car_by_its_lidar_alone() {
    let mut drive = on_a_street("", &[]);
    park(&mut drive, 0.0);
    drive.advance(16_000).unwrap();
    assert!((1.0..5.0).contains(&channel(&drive, "lead_gap")), "{}", channel(&drive, "lead_gap"));
    assert!(channel(&drive, "speed") < 0.6 && drive.sim().collision_count() == 0);

    let mut blind = on_a_street("", &SHORT_SIGHTED);
    park(&mut blind, 0.0);
    blind.advance(16_000).unwrap();
    assert_eq!(blind.cause(), Some("collision"));
}

#[test]
fn it_steers_past_a_car_that_juts_into_its_lane() {
    let mut drive = on_a_street("", &[]);
    park(&mut drive, -1.5);
    let mut farthest = 0.0_f64;
    for _ in 0..150 {
        drive.advance(100).unwrap();
        farthest = farthest.max(channel(&drive, "lane_offset"));
    }
    assert!((0.6..1.3).contains(&farthest), "{farthest} m");
    assert!(channel(&drive, "x") > 150.0 && channel(&drive, "lane_offset").abs() < 0.3);
    assert_eq!(drive.sim().collision_count(), 0);
}

#[test]
fn it_strays_as_far_as_its_gnss_does() {
    let farthest = |set: &[&str]| {
        let mut drive = on_a_street("", set);
        drive.advance(8_000).unwrap();
        drive.report().metrics["max_lane_offset"]
    };
    let (exact, poor) = (farthest(&[]), farthest(&["vehicle.sensor.auto-gnss.kind=gnss"]));
    assert!(exact < 0.1 && poor > 0.3, "{exact} m with RTK, and {poor} m without");
}

#[test]
fn it_stops_for_someone_who_steps_out() {
    let mut drive = on_a_street("[[hazard]]\nname = 'walker'\nkind = 'step-out'\nwhen = { after = 0 }", &[]);
    drive.advance(u32::MAX).unwrap();
    let report = drive.report();
    assert!(report.cause.is_none() && report.metrics["min_gap"] > 1.0, "{report:?}");
}

#[test]
fn it_says_what_it_cannot_drive() {
    let refusal = |set: &[&str]| {
        let setup = Setup { driver: Some("autonomous".to_owned()), ..setup("free", set) };
        Drive::new(&setup, &files(&[])).err().unwrap().to_string()
    };
    assert!(refusal(&["vehicle=sedan"]).contains("needs roads"));
    assert!(refusal(&["vehicle=motorcycle", "world=town"]).contains("cannot drive"));
}
