//! Files, each through its reader and on into what is made of it.

use super::{holding, why};
use crate::{Sample, Verdict};
use skidpad_analysis::{Log, Mapping, Table};
use skidpad_drive::{Drive, Setup};
use skidpad_spec::{Files, Kind};
use skidpad_study::{Record, Study};

type Read = fn(&str, &Files) -> Verdict;

fn sample(name: &str, bytes: &[u8], read: Read) -> Sample {
    let file = name.to_owned();
    Sample::new(name, bytes, move |bytes| read(&file, &holding(&file, bytes)))
}

/// Files by their paths from `samples/`.
macro_rules! samples {
    ($read:expr; $($path:literal),+) => {
        vec![$({
            let name = $path.rsplit('/').next().unwrap_or($path);
            sample(name, include_bytes!(concat!("../../samples/", $path)), $read)
        }),+]
    };
}

/// Copies of the built-in files of a kind whose text passes `is_wanted`.
fn builtins(kind: Kind, is_wanted: fn(&str) -> bool, read: Read) -> Vec<Sample> {
    let files = skidpad_content::files();
    let copy = |name: String| {
        let text = files.text(&files.locate(kind, &name, None).ok()?).ok()?;
        is_wanted(&text).then(|| sample(&format!("{name}.toml"), text.as_bytes(), read))
    };
    files.builtin_names(kind).into_iter().filter_map(copy).collect()
}

fn check(name: &str, files: &Files) -> Verdict {
    skidpad_drive::check(name, files).map(drop).map_err(why)
}

/// A run that diverges says so, which is a refusal too.
fn run(setup: Setup, files: &Files) -> Verdict {
    let mut drive = Drive::new(&setup, files).map_err(why)?;
    drive.advance(60).map_err(why)?;
    _ = (drive.scene(), drive.frame(), drive.report());
    Ok(())
}

fn ride_in(world: &str, files: &Files) -> Verdict {
    run(Setup { world: Some(world.to_owned()), vehicle: Some("reference-car".to_owned()), ..Setup::default() }, files)
}

fn ride_on(vehicle: &str, files: &Files) -> Verdict {
    run(Setup { vehicle: Some(vehicle.to_owned()), ..Setup::default() }, files)
}

pub fn vehicles() -> Vec<Sample> {
    let mut samples = builtins(Kind::Vehicle, |_| true, ride_on);
    samples.extend(samples![ride_on; "sensors.toml"]);
    samples
}

pub fn looks() -> Vec<Sample> {
    builtins(Kind::Look, |text| text.len() < 8000, check)
}

pub fn props() -> Vec<Sample> {
    builtins(Kind::Prop, |_| true, check)
}

pub fn tires() -> Vec<Sample> {
    builtins(Kind::Tire, |_| true, check)
}

pub fn worlds() -> Vec<Sample> {
    samples![ride_in; "land.toml", "things.toml", "streets.toml"]
}

/// Only those on the plane, since another world takes a second to build.
pub fn scenarios() -> Vec<Sample> {
    let play: Read = |name, files| run(Setup { scenario: Some(name.to_owned()), ..Setup::default() }, files);
    let mut samples = builtins(Kind::Scenario, |text| text.contains("[maneuver") && text.contains("\"flat\""), play);
    samples.extend(samples![play; "lesson.toml", "hazards.toml"]);
    samples
}

/// They are only read: no address in them is looked up or sent to.
pub fn rigs() -> Vec<Sample> {
    builtins(Kind::Rig, |_| true, |name, files| skidpad_rig::Rig::load(files, Some(name), &[]).map(drop).map_err(why))
}

pub fn studies() -> Vec<Sample> {
    let mut samples = builtins(
        Kind::Study,
        |_| true,
        |name, files| {
            let study = Study::load(files, name).map_err(why)?;
            _ = (study.order_of(7), Record::begin(&study, "P1", &[]).map_err(why)?.step(&study));
            Ok(())
        },
    );
    let study = Study::load(&skidpad_content::files(), "steering-feel").expect("it is built in");
    let mut record = Record::begin(&study, "P1", &[]).expect("the code is plain");
    record.end_drive(&study, 1, "2026-05-04T10:00:00Z".to_owned()).expect("that drive is due");
    samples.push(Sample::new("record.json", record.to_json(), move |bytes| {
        let record = Record::read("record.json", &skidpad_spec::text_of(bytes), &study).map_err(why)?;
        _ = (record.step(&study), skidpad_study::table(&[record]));
        Ok(())
    }));
    samples
}

pub fn inputs() -> Vec<Sample> {
    samples![check; "inputs.csv"]
}

pub fn logs() -> Vec<Sample> {
    const CHANNELS: [(&str, &str); 5] =
        [("time", "s"), ("speed", "m/s"), ("yaw_rate", "rad/s"), ("steering_wheel_angle", "rad"), ("imu.ay", "m/s²")];
    fn read(text: &str, mapping: &Mapping) -> Verdict {
        Log::read(&Table::parse("log.csv", text).map_err(why)?, mapping, &CHANNELS).map(drop).map_err(why)
    }
    let log: Read = |name, files| read(&files.text(name).map_err(why)?, &Mapping::default());
    let mapped: Read =
        |name, files| read(include_str!("../../samples/log.csv"), &Mapping::open(files, name).map_err(why)?);
    samples![log; "log.csv", "inputs.csv"].into_iter().chain(samples![mapped; "mapping.toml"]).collect()
}

pub fn tirs() -> Vec<Sample> {
    samples![check; "../../tire/tests/data/plain.tir", "../../tire/tests/data/road.tir"]
}

pub fn elevations() -> Vec<Sample> {
    samples![check; "grid.asc", "grid.tif", "../../import/tests/data/lzw_tiles.tif"]
}

pub fn meshes() -> Vec<Sample> {
    samples![check; "ramp.obj", "ramp.gltf", "ramp.glb", "ramp.stl", "ramp-binary.stl"]
}

pub fn maps() -> Vec<Sample> {
    samples![check; "roads.xodr", "village.osm", "village.osm.pbf"]
}

/// Terrain and maps once more, with the world that is built from them.
pub fn lands() -> Vec<Sample> {
    samples![ride_in; "grid.asc", "ramp.obj", "roads.xodr", "village.osm"]
}

pub fn urdfs() -> Vec<Sample> {
    samples![ride_on; "../../rigging/tests/data/rover.urdf"]
}

pub fn progress() -> Vec<Sample> {
    let merge: Read = |name, files| {
        let mut roster = skidpad_progress::Roster::default();
        roster.merge_file(name, files).map_err(why)?;
        _ = roster.table(&Default::default());
        Ok(())
    };
    samples![merge; "progress.json"]
}
