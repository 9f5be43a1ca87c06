//! The format and the report, on a made-up run. Real ones are tested where they are made, in `skidpad-drive`.

mod chart;
mod damage;
mod format;
mod report;

use serde_json::json;
use skidpad_record::*;
use std::io::Cursor;

fn header() -> Header {
    let channels = ["time", "speed", "wheel.fl.fz"].map(|name| Channel { name: name.into(), unit: String::new() });
    let setup = json!({ "scenario": "free" });
    Header {
        is_bag: false,
        version: VERSION,
        release: "0.0.1".into(),
        setup,
        tick_rate: 1000,
        ticks_per_still: 20,
        sample_rate: 50.0,
        channels: channels.into(),
        study: Study::default(),
    }
}

fn scene() -> Scene {
    let figure =
        Figure { name: "cart".into(), bodies: vec![Body { name: "box".into(), parent: None }], ..Figure::default() };
    let eye = Mount { name: "eye".into(), body: 0, at: [0.0; 3] };
    Scene {
        title: "A roll".into(),
        world: "flat".into(),
        landscape: json!({}),
        surfaces: vec![Surface { name: "dirt".into(), color: [180, 140, 90] }],
        others: Vec::new(),
        map: None,
        peers: Vec::new(),
        props: vec![Prop { figure: figure.clone(), has_engine: false }],
        vehicle: Vehicle {
            name: "cart".into(),
            figure,
            weight: 1000.0,
            size: 2.0,
            eye,
            has_four_wheel_drive: false,
            cylinders: 1,
            abilities: Default::default(),
        },
    }
}

const UPRIGHT: Pose = Pose { position: [0.0; 3], rotation: [0.0, 0.0, 0.0, 1.0] };

fn still(time: f64) -> Still {
    let (origin, velocity, down) = ([2.0 * time, 0.0, 0.5], [2.0, 0.0, 0.0], [0.0, 0.0, -1.0]);
    Still { time, origin, velocity, down, bodies: vec![UPRIGHT], margin: 1.0, ..Still::default() }
}

/// A cart that rolls east at 2 m/s and crashes at the end, with every kind of entry.
fn run(seconds: u64) -> Vec<(u64, Entry)> {
    let (heights, surfaces) = ((0..1024).collect(), vec![0; 1024]);
    let tile = Tile {
        corner: [0, -32],
        base: -1.0,
        heights,
        surfaces,
        water: Vec::new(),
        solids: vec![Solid { radius: 0.2, points: vec![[3.0, 30.0, 0.0], [3.0, 30.0, 5.0]] }],
    };
    let prop = PropMotion { origin: [5.0, 1.0, 0.0], bodies: vec![UPRIGHT], ..PropMotion::default() };
    let opening = [
        Entry::Scene(scene().into()),
        Entry::Ground(tile),
        Entry::Prop(prop),
        Entry::Command(json!({ "type": "reset" })),
    ];
    let mut entries = Vec::from_iter(opening.map(|entry| (0, entry)));
    for tick in (0..=seconds * 1000).step_by(20) {
        let time = tick as f64 / 1000.0;
        entries
            .extend([(tick, Entry::Channels(vec![time, 2.0, 0.1 + time])), (tick, Entry::Still(still(time).into()))]);
    }
    let (time, digest, cause) = (seconds as f64, "00ff".to_owned(), "rollover".to_owned());
    let (title, sentences) = ("Rolled".into(), vec!["Too fast.".into()]);
    let ending = [
        Entry::Checkpoint(Checkpoint { digest: digest.clone() }),
        Entry::Crash(Crash { cause: cause.clone(), time }),
        Entry::Findings(Findings { title, sentences, remarks: Vec::new(), speed: 2.0, safer_speed: Some(1.0) }),
        Entry::Report(Report {
            outcome: "failed".into(),
            cause: Some(cause),
            time,
            digest,
            metrics: [("laps".into(), None)].into(),
        }),
    ];
    entries.extend(ending.map(|entry| (seconds * 1000, entry)));
    entries
}

fn written(header: &Header, entries: &[(u64, Entry)]) -> Vec<u8> {
    let files = [("../mine.toml", &b"kind = 'scenario'"[..])];
    let mut log = McapLog::new(Cursor::new(Vec::new()), header, "title = 'A roll'", files).unwrap();
    entries.iter().for_each(|(tick, entry)| log.write(*tick, entry).unwrap());
    log.finish().unwrap().into_inner()
}
