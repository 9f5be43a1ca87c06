//! Traffic around a person: what is seen, heard, hit, rewound and recorded of it. And a person who walks or pedals.

use crate::{channel, files, press, ride, run, setup, start, until};
use glam::{DVec3, Vec3};
use skidpad_drive::recording::{Replay, verify};
use skidpad_drive::{Command, Drive, Frame, Input, Outcome, RewindPhase, Setup, UserFrame};
use skidpad_record::Recording;
use skidpad_road::UserKind;
use skidpad_sound::Params;
use skidpad_vehicle::Pose;

const BUSY: [&str; 3] = ["traffic.vehicles=150", "traffic.pedestrians=60", "traffic.bicyclists=10"];

fn place(frame: &Frame, user: &UserFrame) -> DVec3 {
    DVec3::from(frame.traffic.origin) + Vec3::from_slice(&user.current).as_dvec3()
}

fn find(frame: &Frame, id: u32) -> Option<&UserFrame> {
    frame.traffic.users.iter().find(|user| user.id == id)
}

/// Sets the ridden vehicle down ahead of a car that waits, heading for it at 12 m/s.
fn head_for_a_car(drive: &mut Drive) {
    let users = drive.sim().passersby(|user| user.kind == UserKind::Car && user.speed < 0.1);
    let Pose { position, rotation } = users.iter().find(|it| it.curvature.abs() < 1e-4).expect("no car waits").pose;
    let ahead = rotation * DVec3::X;
    let at = position + ahead * 9.0;
    let at = [at.x, at.y, libm::atan2(-ahead.y, -ahead.x), 12.0];
    drive.send(Command::Place { vehicle: None, at });
}

#[test]
fn the_seed_decides_the_traffic_and_a_world_without_roads_says_that_it_has_none() {
    let digest =
        |seed, set: &[&str]| run(&Setup { seed, duration: Some(1.0), ..setup("town", set) }, &files(&[])).digest;
    let digests = [digest(1, &BUSY), digest(1, &BUSY), digest(2, &BUSY)];
    assert!(digests[0] == digests[1] && digests[0] != digests[2]);
    let warnings = ride("free", &BUSY).scene().warnings;
    assert!(warnings.iter().any(|it| it.contains("no roads")), "{warnings:?}");
}

#[test]
fn traffic_moves_evenly_between_its_steps_and_is_heard() {
    let mut drive = ride("town", &BUSY);
    drive.advance(4000).unwrap();
    let (mut before, mut moving) = (drive.frame(), 0);
    for _ in 0..50 {
        drive.advance(8).unwrap();
        let frame = drive.frame();
        for (now, was) in frame.traffic.users.iter().filter_map(|user| Some((user, find(&before, user.id)?))) {
            let speed = place(&frame, now).distance(place(&before, was)) / 0.008;
            let stated = f64::from(Vec3::from(now.velocity).length());
            assert!(
                now.kind == UserKind::Pedestrian || (speed - stated).abs() < 0.5 + 0.2 * stated,
                "{speed} m/s: {now:?}"
            );
            moving += usize::from(speed > 3.0);
        }
        before = frame;
    }
    assert!(moving > 500, "{moving}");
    let street = Params::unpack(before.sound.try_into().unwrap()).street;
    assert!(street.vehicles.iter().any(|it| it.placed.level > 0.02 && it.speed > 1.0), "{street:?}");
}

#[test]
fn a_collision_is_explained_rewound_and_recorded() {
    let mut drive = ride("town", &BUSY);
    drive.advance(10_000).unwrap();
    head_for_a_car(&mut drive);
    press(&mut drive, 0.3, 0.0);
    let crash = until(&mut drive, 3, |frame| frame.traffic.users.iter().any(|user| user.is_hit));
    let hit = crash.traffic.users.iter().find(|user| user.is_hit).unwrap();
    assert_eq!(channel(&drive, "road_users_hit"), 1.0);
    press(&mut drive, 0.0, 0.0);
    let debrief = until(&mut drive, 6, |frame| frame.debrief.is_some());
    let findings = &debrief.debrief.as_ref().unwrap().findings;
    assert!(findings.cause == "collision" && findings.sentences[0].starts_with("You hit a car"), "{findings:?}");
    assert!(!find(&debrief, hit.id).unwrap().is_hit, "the slow replay begins before the blow");

    drive.send(Command::Continue);
    let again = until(&mut drive, 10, |frame| frame.rewind.as_ref().is_some_and(|it| it.phase == RewindPhase::Ready));
    assert!(again.traffic.users.iter().all(|user| !user.is_hit) && channel(&drive, "road_users_hit") == 0.0);

    let bytes = crate::retake(&drive, |it| it.recording());
    let recording = Recording::open("ride.mcap", &bytes).unwrap();
    assert_eq!(verify(&recording, &files(&[]), |_| ()).unwrap().1, None);
    let mut replay = Replay::new(&recording, &files(&[]), None).unwrap();
    replay.send(&Command::Seek { seconds: crash.time });
    let shown = replay.frame().frame;
    let near = crash.traffic.users.iter().filter(|user| Vec3::from_slice(&user.current).length() < 140.0);
    for user in near {
        let apart = place(&shown, find(&shown, user.id).unwrap()).distance(place(&crash, user));
        assert!(apart < 0.1, "{apart} m off: {user:?}");
    }
}

#[test]
fn a_vehicle_that_is_set_down_in_traffic_is_given_room() {
    let mut drive = ride("town", &["traffic.vehicles=400", "traffic.pedestrians=0"]);
    for place in ["square", "center", "roundabout", "quay", "ring"] {
        drive.send(Command::GoTo { place: place.to_owned() });
        drive.advance(1000).unwrap();
        assert_eq!(drive.crashes(), 0, "at {place}");
    }
}

#[test]
fn someone_on_foot_starts_off_the_lanes_and_can_be_driven_over_a_crossing() {
    let mut drive =
        start(&Setup { person: true, vehicle: Some("pedestrian".into()), ..setup("town", &BUSY) }, &files(&[]));
    let feet = drive.sim().users()[0];
    let roads = drive.sim().world().roads();
    let lane = roads.lane_at(feet.position, feet.direction, skidpad_road::StripKind::Sidewalk).unwrap();
    let middle = roads.lane(lane.lane).at(lane.along);
    assert!(feet.kind == UserKind::Pedestrian && middle.position.distance(feet.position) < 0.5 * middle.width);

    for (input, speed) in
        [(Input { forward: 1.0, ..Input::default() }, 1.5), (Input { back: 1.0, ..Input::default() }, -0.9)]
    {
        drive.send(Command::Input { input });
        drive.advance(1200).unwrap();
        assert!((channel(&drive, "speed") - speed).abs() < 0.05, "{} m/s", channel(&drive, "speed"));
    }
    let report = run(
        &Setup {
            driver: Some("careful".into()),
            ..setup("crosswalk", &["traffic.vehicles=0", "traffic.bicyclists=0"])
        },
        &files(&[]),
    );
    assert_eq!(report.outcome, Outcome::Passed, "{report:?}");
}

#[test]
fn a_bicycle_sets_off_turns_and_stops_by_keys() {
    let mut drive = start(&Setup { person: true, vehicle: Some("bicycle".into()), ..setup("free", &[]) }, &files(&[]));
    assert_eq!(drive.sim().users()[0].kind, UserKind::Bicyclist);
    for (forward, steer, seconds) in
        [(1.0, 0.0, 8), (1.0, 1.0, 3), (1.0, -1.0, 3), (0.0, 0.0, 2), (-1.0, 0.0, 3), (0.0, 0.0, 2), (1.0, 1.0, 6)]
    {
        press(&mut drive, forward, steer);
        drive.advance(1000 * seconds).unwrap();
        let [speed, yaw_rate] = ["speed", "yaw_rate"].map(|name| channel(&drive, name));
        assert_eq!(drive.crashes(), 0, "at {} s", drive.time());
        assert!(
            if forward > 0.0 {
                speed > 2.0 && yaw_rate * steer >= 0.3 * steer.abs()
            } else {
                forward == 0.0 || speed < 0.3
            },
            "{speed} m/s and {yaw_rate} rad/s at {} s",
            drive.time()
        );
    }
}
