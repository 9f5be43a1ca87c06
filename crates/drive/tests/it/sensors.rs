//! Sensors on a vehicle: their files, their clock, and what becomes of them in a rewind.

mod imu;
mod place;
mod sight;

use crate::{files, press, ride, setup, start};
use skidpad_drive::{Command, Drive, Setup};
use skidpad_sensor::{Data, Reading};
use std::sync::Arc;

/// `free` with this vehicle, whose sensors are inline tables, and these inputs held.
fn carrying(vehicle: &str, sensors: &[&str], set: &[&str], inputs: &[(&str, f64)]) -> Drive {
    let sensors = Vec::from_iter(sensors.iter().map(|keys| format!("{{ {keys} }}"))).join(", ");
    let file = format!("base = '{vehicle}'\nsensor = [{sensors}]");
    let setup = Setup { vehicle: Some("mine.toml".into()), duration: Some(1e4), ..setup("free", set) };
    let mut drive = start(&setup, &files(&[("mine.toml", &file)]));
    let inputs = inputs.iter().map(|&(name, value)| (name.to_owned(), Some(value))).collect();
    drive.try_send(Command::Hold { vehicle: None, inputs }).unwrap();
    drive
}

fn listen(drive: &mut Drive, seconds: f64) -> Vec<Arc<Reading>> {
    drive.listen(true);
    drive.advance((seconds * 1e3).round() as u32).unwrap();
    drive.take_readings().into_iter().map(|(_, reading)| reading).collect()
}

fn named<'a>(readings: &'a [Arc<Reading>], name: &str) -> Vec<&'a Reading> {
    readings.iter().map(|it| &**it).filter(|it| it.sensor.name == name).collect()
}

fn add(drive: &mut Drive, toml: &str) -> Result<(), String> {
    drive.try_send(Command::Sensor { vehicle: None, toml: toml.replace("; ", "\n") })
}

#[test]
fn sixty_seconds_give_every_reading_once_and_change_nothing() {
    let sensors = [
        "kind = 'imu', rate = 100",
        "kind = 'lidar', rate = '20 Hz'",
        "kind = 'gnss', rate = 10",
        "kind = 'camera', rate = 30",
        "kind = 'odometry', rate = 7",
    ];
    let inputs = [("speed", 5.0), ("steer", 0.1)];
    let (mut drive, mut bare) = (carrying("quad", &sensors, &[], &inputs), carrying("quad", &[], &[], &inputs));
    let readings = listen(&mut drive, 60.0);
    for (name, count) in [("imu", 6000), ("lidar", 1200), ("gnss", 600), ("camera", 1800), ("odometry", 420)] {
        let own = named(&readings, name);
        assert!(own.iter().map(|it| it.count).eq(1..=count), "{name} has {}", own.len());
        let is_on_time = |it: &&Reading| (-1e-9..1e-3).contains(&(it.time - 60.0 * it.count as f64 / count as f64));
        assert!(own.iter().all(is_on_time), "{name}");
    }
    assert!(readings.is_sorted_by_key(|it| it.time));
    bare.advance(60_000).unwrap();
    assert_eq!(drive.digest(), bare.digest());
}

#[test]
fn noise_goes_by_seed_vehicle_and_name_alone() {
    let heard = |seed, sensors: &[&str]| {
        let scenario = "vehicle = 'quad'\n[[other]]\nname = 'twin'\nvehicle = 'quad'\nstart = { y = 10 }";
        let mut drive = start(&Setup { seed, ..setup("two.toml", &[]) }, &files(&[("two.toml", scenario)]));
        for (vehicle, name) in sensors.iter().map(|it| it.split_once('/').unwrap()) {
            let toml = format!("kind = 'gnss'\nname = '{name}'");
            drive.try_send(Command::Sensor { vehicle: Some(vehicle.into()), toml }).unwrap();
        }
        let error = |it: &Arc<Reading>| match it.data {
            Data::Gnss(fix) => fix.position - it.truth.position,
            _ => unreachable!(),
        };
        Vec::from_iter(listen(&mut drive, 0.1).iter().map(error))
    };
    let (alone, among) = (heard(1, &["quad/a"])[0], heard(1, &["quad/b", "quad/a", "twin/a"]));
    assert_eq!(among[1], alone);
    for other in [among[0], among[2], heard(2, &["quad/a"])[0]] {
        assert!(other.distance(alone) > 0.01);
    }
}

#[test]
fn a_snapshot_gives_the_same_readings_again() {
    let sensors = ["kind = 'imu'", "kind = 'gnss'", "kind = 'odometry'", "kind = 'lidar', horizontal_samples = 90"];
    let mut drive = carrying("sedan", &sensors, &["start.speed=10"], &[("steer", 0.1)]);
    drive.advance(1234).unwrap();
    let mut sim = drive.sim().clone();
    let snapshot = sim.rough_snapshot();
    let mut go_on = || {
        sim.restore(&snapshot);
        let mut told = Vec::new();
        for _ in 0..200 {
            sim.step().unwrap();
            for reading in Vec::from_iter(sim.fresh_readings().cloned()) {
                told.push(format!("{:?} {:?}", reading.data, sim.sweep(&reading).map(|it| it.ranges())));
            }
        }
        told
    };
    let first = go_on();
    assert_eq!(first.len(), 20 + 2 + 10 + 2);
    assert!(first == go_on());
}

#[test]
fn an_added_sensor_stays_through_a_rewind_a_retry_and_another_model() {
    let mut drive = ride("free", &["vehicle=sedan"]);
    press(&mut drive, 0.5, 0.0);
    drive.advance(500).unwrap();
    add(&mut drive, "kind = 'imu'").unwrap();
    assert_eq!(listen(&mut drive, 0.1).len(), 10);
    drive.send(Command::Rewind { held: true });
    assert!(listen(&mut drive, 0.4).is_empty() && drive.time() < 0.5);
    let tune = Command::Tune { key: "vehicle.model".into(), value: "7dof".into() };
    for command in [Command::Rewind { held: false }, Command::Retry, tune] {
        drive.try_send(command).unwrap();
        // Time waits a moment after a rewind.
        listen(&mut drive, 0.5);
        assert_eq!(listen(&mut drive, 0.1).len(), 10);
    }
}

#[test]
fn sensors_come_from_scenarios_and_arguments_and_can_be_tuned() {
    let scenario = "[vehicle]\nbase = 'quad'\n[[vehicle.sensor]]\nkind = 'imu'\nname = 'nose'";
    let listed = setup("s.toml", &["vehicle.sensor.nose.rate=50", "vehicle.sensor.roof.kind=gnss"]);
    let bare = setup("free", &["vehicle.sensor.nose={kind='imu', rate=50}", "vehicle.sensor.roof.kind=gnss"]);
    for setup in [listed, bare] {
        let mut drive = start(&setup, &files(&[("s.toml", scenario)]));
        let counts = |drive: &mut Drive| {
            let readings = listen(drive, 1.0);
            ["nose", "roof"].map(|name| named(&readings, name).len())
        };
        assert_eq!(counts(&mut drive), [50, 10]);
        drive.try_send(Command::Tune { key: "vehicle.sensor.nose.rate".into(), value: "200".into() }).unwrap();
        assert_eq!(counts(&mut drive), [200, 10]);
    }
}

#[test]
fn a_wrong_sensor_is_refused_with_its_key_and_a_remedy() {
    for (keys, words) in [
        ("kind = 'radar'", "`lidar`"),
        ("name = 'a'", "`kind` is missing"),
        ("kind = 'imu'; postion = [0, 0, 1]", "did you mean `position`"),
        ("kind = 'imu'; range = 3", "unknown key"),
        ("kind = 'imu'; rate = 2000", "runs from 0.1 to 1000"),
        ("kind = 'imu'; gyro_noise = -1", "negative"),
        ("kind = 'imu'; preset = 'imu38'", "did you mean `imu381`"),
        ("kind = 'lidar'; preset = 'os1'", "os1-64"),
        ("kind = 'imu'; body = 'chasis'", "did you mean `chassis`"),
        ("kind = 'imu'; position = [0, 0, 1500]", "meters"),
        ("kind = 'imu'; rotation = [0, 0, 90]", "90 deg"),
        ("kind = 'imu'; name = 'a/b'", "cannot name a sensor"),
        ("kind = 'odometry'; rotation = [0, 0, 1]", "leave this out"),
        ("kind = 'imu'; name = 'first_one'", "already"),
    ] {
        let file = format!(
            "base = 'quad'\n[[sensor]]\nkind = 'gnss'\nname = 'first-one'\n[[sensor]]\n{}",
            keys.replace("; ", "\n")
        );
        let setup = Setup { vehicle: Some("mine.toml".into()), ..setup("free", &[]) };
        let error = Drive::new(&setup, &files(&[("mine.toml", &file)])).err().unwrap();
        assert!(error.to_string().contains(words) && error.line >= Some(5), "{error}");
        let added = add(&mut carrying("quad", &["kind = 'gnss', name = 'first-one'"], &[], &[]), keys).unwrap_err();
        assert!(added.contains(words), "{added}");
    }
    assert!(add(&mut carrying("pedestrian", &[], &[], &[]), "kind = 'odometry'").unwrap_err().contains("wheels"));
}
