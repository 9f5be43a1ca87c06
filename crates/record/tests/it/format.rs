use crate::*;

#[test]
fn all_that_is_written_is_read_back() {
    let bytes = written(&header(), &run(30));
    let recording = Recording::open("a.mcap", &bytes).unwrap();
    assert_eq!((&recording.header, &recording.damage, recording.last_tick), (&header(), &None, 30_000));
    assert_eq!(recording.files, [("../mine.toml".to_owned(), b"kind = 'scenario'".to_vec())]);
    assert!(recording.entries().eq(run(30)));
}

#[test]
fn other_tools_find_a_summary_and_a_schema_for_each_topic() {
    let summary = mcap::Summary::read(&written(&header(), &run(30))).unwrap().unwrap();
    let stats = summary.stats.unwrap();
    assert_eq!((stats.message_count, stats.message_end_time), (run(30).len() as u64 + 1, 30_000_000_000));
    assert!(summary.chunk_indexes.len() > 2 && summary.attachment_indexes.len() == 2);
    for channel in summary.channels.values() {
        let schema = String::from_utf8_lossy(&channel.schema.as_ref().unwrap().data);
        match &*channel.topic {
            "/channels" => assert_eq!(schema, "float64 time\nfloat64 speed\nfloat64 wheel_fl_fz\n"),
            _ if channel.message_encoding == "cdr" => assert!(schema.contains("float64")),
            _ => assert!(serde_json::from_str::<serde_json::Value>(&schema).unwrap()["properties"].is_object()),
        }
    }
}

#[test]
fn ticks_survive_a_rate_that_does_not_divide_a_second() {
    let bytes = written(&Header { tick_rate: 360, ..header() }, &run(1));
    assert!(Recording::open("a.mcap", &bytes).unwrap().entries().eq(run(1)));
}

#[test]
fn the_ground_is_found_between_its_samples() {
    let mut ground = Ground::default();
    let Entry::Ground(tile) = run(0).swap_remove(1).1 else { panic!() };
    ground.insert(tile);
    // Sample (x, y) of the tile is x + 32 y centimeters above -1 m.
    assert!((ground.height([2.5, -30.5].into()).unwrap() - (-1.0 + 0.025 + 0.48)).abs() < 1e-9);
    assert_eq!(ground.height([2.5, -0.5].into()), None);
}
