//! What is seen of peers.

use super::*;
use skidpad_sensor::{Class, Scene};

#[test]
fn a_lidar_sees_a_moving_peer_where_that_is() {
    let mut table = Table::lockstep(setup("free", &[]), 2);
    let lidar =
        ["kind=lidar", "noise=false", "position=[0, 0, 0.6]", "beams=[0]"].map(|it| format!("vehicle.sensor.top.{it}"));
    table.join("seer", "sedan", &[&["start.at=[0, 0]"], &lidar.each_ref().map(String::as_str)[..]].concat());
    table.join("seen", "sedan", &["start.at=[10, 0]", "start.speed=20"]);
    table.pass(0.5);
    let sweep = table.sim(0).reading(AgentId(0), "top").unwrap().sweep(&mut Scene::default()).unwrap();
    let (point, at) = sweep.points.iter().zip(sweep.deskewed()).find(|it| it.0.column == sweep.columns / 2).unwrap();
    let since = table.sim(1).time() - sweep.start - f64::from(point.time);
    let origin = table.vehicle(1).poses()[0].position - table.vehicle(1).velocity() * since;
    // At that height, the sedan's look ends 2.38 m behind its origin.
    assert!(point.class == Class::Vehicle && (origin.x - at.x - 2.38).abs() < 0.03, "{at} for {origin}");
}

#[test]
fn a_thrown_riders_seat_is_empty_to_the_others_and_in_their_recordings() {
    let mut table = Table::lockstep(setup("free", &[]), 2);
    table.join("seer", "quad", &["start.at=[0, -10]"]);
    table.join("seen", "quad", &["start.at=[0, 0]", "start.speed=16"]);
    table.pass(0.1);
    assert!(table.seats[0].drive.frame().peers[0].empty.is_empty());
    table.hold(1, "steer", 1.0);
    table.pass(3.0);
    let (seer, empty) = (&table.seats[0].drive, Vec::from_iter(table.vehicle(1).empty_bodies()));
    assert!(empty.contains(&"rider"));
    assert_eq!(seer.frame().peers[0].empty, empty);

    let bytes = crate::retake(seer, |it| it.recording());
    let recording = skidpad_record::Recording::open("seer.mcap", &bytes).unwrap();
    let mut replay = skidpad_drive::recording::Replay::new(&recording, &files(&[]), None).unwrap();
    replay.send(&Command::Seek { seconds: 99.0 });
    assert_eq!(replay.frame().frame.peers[0].empty, empty);
}
