//! Recordings of real runs: made, verified and played.

use crate::{press, ride, until};
use skidpad_drive::recording::{Replay, ShownFrame, begin_mcap, recorded_files, verify};
use skidpad_drive::{Command, Drive, RewindPhase, load_world};
use skidpad_record::{Entry, Recording};
use skidpad_spec::Files;
use std::io::Cursor;

/// Made by release 0.1.0, and never to be made again: every later release must play it.
const VERSION_1: &[u8] = include_bytes!("../data/version-1.mcap");

fn recorded(drive: &Drive) -> Vec<u8> {
    crate::retake(drive, |it| it.recording())
}

fn open(bytes: &[u8]) -> Recording<'_> {
    Recording::open("ride.mcap", bytes).unwrap()
}

fn play(bytes: &[u8]) -> Replay {
    Replay::new(&open(bytes), &skidpad_content::files(), None).unwrap()
}

fn at(replay: &mut Replay, seconds: f64) -> ShownFrame {
    replay.send(&Command::Seek { seconds });
    replay.frame()
}

/// The same recording, with its files and each entry changed at will.
fn edited(bytes: &[u8], change_files: impl Fn(&mut Files), change: impl Fn(&mut Entry)) -> Vec<u8> {
    let recording = open(bytes);
    let mut files = recorded_files(&recording, &skidpad_content::files());
    change_files(&mut files);
    let mut log = begin_mcap(Cursor::new(Vec::new()), &recording.header, &files).unwrap();
    for (tick, mut entry) in recording.entries() {
        change(&mut entry);
        log.write(tick, &entry).unwrap();
    }
    log.finish().unwrap().into_inner()
}

#[test]
fn a_ride_with_a_crash_a_debrief_and_a_pause_verifies_and_plays() {
    let mut drive = ride("free", &[]);
    press(&mut drive, 1.0, 0.0);
    let straight = until(&mut drive, 20, |frame| frame.phone.speed > 14.0);
    press(&mut drive, 1.0, 1.0);
    let crash = until(&mut drive, 5, |frame| frame.rewind.as_ref().is_some_and(|it| it.phase == RewindPhase::Crashed));
    press(&mut drive, 0.0, 0.0);
    let debrief = until(&mut drive, 30, |frame| frame.debrief.as_ref().is_some_and(|it| !it.findings.is_working));
    drive.send(Command::Continue);
    until(&mut drive, 5, |frame| frame.rewind.is_none() && frame.debrief.is_none());
    drive.advance(503).unwrap();
    drive.send(Command::Pause { paused: true });
    drive.advance(60_000).unwrap();

    let bytes = recorded(&drive);
    let (again, difference) = verify(&open(&bytes), &skidpad_content::files(), |_| ()).unwrap();
    assert_eq!((difference, again.report(), again.tick()), (None, drive.report(), drive.tick()));

    let mut replay = play(&bytes);
    let shown = at(&mut replay, straight.time);
    let position = |frame: &skidpad_drive::Frame| glam::DVec3::from(frame.vehicles[0].current[0].position);
    assert!(position(&shown.frame).distance(position(&straight)) < 0.12, "a live pose is up to 8 ms old");
    let ([marked], length) = (&shown.replay.crashes[..], shown.replay.playback.length) else { panic!("one crash") };
    assert!((marked.at - crash.time).abs() < 0.1 && length < crash.time + 12.0, "waiting is left out of {length} s");
    assert_eq!(marked.sentences, debrief.debrief.unwrap().findings.sentences);
    assert!(at(&mut replay, marked.at).frame.vehicles[0].tilt > 0.7);
}

#[test]
fn a_change_of_vehicle_or_world_is_played() {
    for lesson in ["passengers", "skid-recovery"] {
        let mut drive = ride("explore", &[]);
        drive.advance(200).unwrap();
        let before = drive.scene();
        drive.send(Command::StartLesson { name: lesson.into() });
        drive.advance(200).unwrap();
        let (after, live) = (drive.scene(), drive.frame());

        let mut replay = play(&recorded(&drive));
        let mut revisions = Vec::new();
        for (seconds, scene) in [(0.0, before), (9.0, after)] {
            let (shown, own) = (at(&mut replay, seconds), replay.scene());
            assert_eq!(serde_json::json!([own.vehicles, own.props]), serde_json::json!([scene.vehicles, scene.props]));
            assert_eq!((own.landscape, shown.frame.scene, shown.replay.notice), (scene.landscape, own.revision, None));
            revisions.push(own.revision);
        }
        assert_ne!(revisions[0], revisions[1]);
        assert_eq!(replay.frame().frame.props.len(), live.props.len());
    }
}

#[test]
fn verifying_finds_where_a_changed_recording_first_differs() {
    let mut drive = ride("free", &[]);
    drive.advance(1000).unwrap();
    press(&mut drive, 1.0, 0.0);
    drive.advance(1000).unwrap();
    let bytes = recorded(&drive);
    let difference = |bytes: Vec<u8>| verify(&open(&bytes), &skidpad_content::files(), |_| ()).unwrap().1;
    assert_eq!(difference(edited(&bytes, |_| (), |_| ())), None);

    let gentler = |entry: &mut Entry| {
        if let Entry::Command(command) = entry {
            command["input"]["forward"] = 0.0.into();
        }
    };
    let found = difference(edited(&bytes, |_| (), gentler)).unwrap();
    assert!((1.0..1.1).contains(&found.at) && found.what.contains("` was "), "{found:?}");

    let other_digest = |entry: &mut Entry| {
        if let Entry::Report(report) = entry {
            report.digest = "0".into();
        }
    };
    let found = difference(edited(&bytes, |_| (), other_digest)).unwrap();
    assert!(found.at == 2.0 && found.what.starts_with("the digest was 0"), "{found:?}");
}

#[test]
fn a_recording_uses_its_own_copies_of_built_in_files() {
    let mut drive = ride("free", &[]);
    drive.advance(100).unwrap();
    let mut later = skidpad_content::files();
    later.insert("builtin:vehicles/quad.toml", &b"changed beyond reading"[..]);
    assert_eq!(verify(&open(&recorded(&drive)), &later, |_| ()).unwrap().1, None);
}

#[test]
fn a_world_that_is_no_longer_built_the_same_gives_way_to_the_recorded_ground() {
    let mut drive = ride("free", &["world.slope=10 deg", "start.x=100"]);
    drive.advance(100).unwrap();
    for world in ["flat", "gone"] {
        let level = |entry: &mut Entry| {
            if let Entry::Scene(scene) = entry {
                scene.landscape = serde_json::json!({ "world": world });
            }
        };
        let replay = play(&edited(&recorded(&drive), |_| (), level));
        assert!(replay.frame().replay.notice.unwrap().contains("ground"));
        let height = load_world(&replay.scene().landscape, replay.files()).unwrap().top_at(110.3, 5.3).unwrap().z;
        assert!((height - 110.3 * 0.176_327).abs() < 0.02, "{height}");
    }
}

#[test]
fn the_first_version_still_plays() {
    let mut replay = play(VERSION_1);
    assert!(replay.scene().vehicles[0].outline.look.is_some());
    let start = replay.frame();
    assert_eq!((start.replay.crashes.len(), &start.replay.notice), (1, &None));
    assert!((start.frame.phone.speed - 16.0).abs() < 0.01 && start.frame.vehicles[0].tilt < 0.05);
    replay.advance(500);
    assert!((replay.frame().frame.time - 0.5).abs() < 0.01);
    assert!(at(&mut replay, 99.0).frame.vehicles[0].tilt > 0.7);
}

#[test]
fn surfaces_sound_by_their_names_however_a_release_numbers_them() {
    let shifted = edited(
        VERSION_1,
        |_| (),
        |entry| match entry {
            Entry::Scene(scene) => scene.surfaces.rotate_right(4),
            Entry::Still(still) => still.wheels.iter_mut().for_each(|wheel| wheel.surface += 4),
            _ => {}
        },
    );
    let [first, second] = [VERSION_1, &shifted].map(|bytes| at(&mut play(bytes), 0.1).frame.sound);
    assert!(first == second && first.iter().any(|&level| level > 0.0));
}

#[test]
fn a_cut_off_recording_plays_as_far_as_it_goes_and_says_so() {
    let mut drive = ride("free", &[]);
    drive.advance(20_000).unwrap();
    let bytes = recorded(&drive);
    let shown = play(&bytes[..bytes.len() - 300_000]).frame().replay;
    assert!((5.0..15.0).contains(&shown.playback.length) && shown.notice.unwrap().contains("cut off"));
}

#[test]
fn sinkage_feet_and_lamps_are_played_as_they_were() {
    let played_and_live = |set: &[&str], brake| {
        let mut drive = ride("free", set);
        press(&mut drive, brake, 0.0);
        drive.advance(1200).unwrap();
        let bytes = crate::retake(&drive, |it| it.recording());
        let recording = Recording::open("ride.mcap", &bytes).unwrap();
        assert_eq!(verify(&recording, &skidpad_content::files(), |_| ()).unwrap().1, None);
        let mut replay = Replay::new(&recording, &skidpad_content::files(), None).unwrap();
        replay.send(&Command::Seek { seconds: 9.0 });
        (replay.frame().frame.vehicles.remove(0), drive.still())
    };
    let (played, live) = played_and_live(&["world.surface=dry-sand"], 0.0);
    assert!(live.wheels[0].sinkage > 0.005 && (played.wheels[0].sinkage - live.wheels[0].sinkage).abs() < 1e-6);
    let (played, live) = played_and_live(&["vehicle=motorcycle"], 0.0);
    assert!(live.feet[0].distance(played.feet[0].into()) < 1e-5);
    let (played, _) = played_and_live(&["vehicle=sedan", "world.surface=ice", "start.speed=20"], -1.0);
    assert!(played.dash.acting.abs);
}
