//! Whole runs, driven as a host drives them.

mod ahead;
mod autonomous;
mod car_keys;
mod channels;
mod check;
mod cockpit;
mod course;
mod crowd;
mod debrief;
mod events;
mod fleet;
mod handlebar;
mod headset;
mod lake;
mod lessons;
mod levers;
mod maneuvers;
mod moon;
mod proving_ground;
mod recording;
mod rewind;
mod rider_assists;
mod riding;
mod road_surface;
mod roads;
mod rovers;
mod saddle;
mod scenarios;
mod sensors;
mod shared;
mod soak;
mod tuning;
mod two_wheels;
mod v2v;
mod visit;
mod weather;
mod workshop;

use skidpad_drive::recording::Retake;
use skidpad_drive::{Command, Drive, Frame, Input, Report, Setup};
use skidpad_spec::Files;

fn files(texts: &[(&str, &str)]) -> Files {
    let mut files = skidpad_content::files();
    texts.iter().for_each(|(name, text)| files.insert(*name, text.as_bytes()));
    files
}

fn setup(scenario: &str, set: &[&str]) -> Setup {
    Setup {
        scenario: Some(scenario.to_owned()),
        set: set.iter().map(|&it| it.to_owned()).collect(),
        ..Setup::default()
    }
}

fn start(setup: &Setup, files: &Files) -> Drive {
    Drive::new(setup, files).unwrap_or_else(|error| panic!("{error}"))
}

fn run(setup: &Setup, files: &Files) -> Report {
    let mut drive = start(setup, files);
    drive.advance(u32::MAX).unwrap();
    drive.report()
}

fn ride(scenario: &str, set: &[&str]) -> Drive {
    start(&Setup { person: true, ..setup(scenario, set) }, &skidpad_content::files())
}

/// A file of a ride that used built-in content alone.
fn retake(drive: &Drive, write: impl FnOnce(Retake) -> skidpad_spec::Result<Vec<u8>>) -> Vec<u8> {
    let (setup, log, end) = (drive.setup(), drive.log(), drive.tick());
    write(Retake { setup, files: &files(&[]), log, end, progress: &mut |_| () }).unwrap()
}

fn channel(drive: &Drive, name: &str) -> f64 {
    drive.channels().iter().find(|channel| channel.name == name).unwrap().read(drive.sim())
}

/// Holds `forward` (negative: `back`) and `steer`.
fn press(drive: &mut Drive, forward: f64, steer: f64) {
    let input = Input { forward: forward.max(0.0), back: (-forward).max(0.0), steer, ..Input::default() };
    drive.send(Command::Input { input });
}

/// The first frame that `is_it`, within `seconds`.
#[track_caller]
fn until(drive: &mut Drive, seconds: u32, mut is_it: impl FnMut(&Frame) -> bool) -> Frame {
    for _ in 0..seconds * 125 {
        drive.advance(8).unwrap();
        let frame = drive.frame();
        if is_it(&frame) {
            return frame;
        }
    }
    panic!("it did not happen in {seconds} s; the last frame had {:#?}", drive.frame().phone);
}
