use crate::{read, read_with};
use skidpad_analysis::{Log, Mapping};
use skidpad_spec::Files;

#[track_caller]
fn assert_has(log: &Log, channel: &str, expected: &[[f64; 2]]) {
    let trace = log.trace(channel).unwrap_or_else(|| panic!("no {channel} in {log:?}"));
    let is_near = |(a, b): (&f64, &f64)| (a - b).abs() < 1e-6;
    let are_near = trace.0.as_flattened().iter().zip(expected.as_flattened()).all(is_near);
    assert!(are_near && trace.0.len() == expected.len(), "{channel}: {trace:?}");
}

#[test]
fn one_log_reads_the_same_however_it_is_written() {
    let files = [
        "time,speed\n0,10\n0.5,12.5\n1.25,15",
        "time_s,speed_kmh\r\n100,36\r\n100.5,45\r\n101.25,54\r\n",
        "\u{feff}Zeit [ms];Geschwindigkeit [km/h];Notiz\n1.000,0;36,0;a, b\n1.500,0;45,0;\n2.250,0;54,0;x",
        "Test 7\nDriver,Kim\nRate,2\n\n\"Time\",\"GPS Speed\",\"Lap\"\n\"s\",\"km/h\",\"\"\n\n0,36,1\n0.5,45,1\n1.25,54,1",
        "# t v\n0 10\n# a remark\n5e-1   12.5\n1.25 15",
        "Timestamp\tv / m/s\n2024-03-01T23:59:59.50Z\t10\n2024-03-02T00:00:00.00Z\t12.5\n2024-03-02T00:00:00.75Z\t15",
        "time,speed\n1700000001.25,15\n1700000000.5,12.5\n1700000000,10",
        "time,speed,lat_acc\n0,36 km/h,\n0.2,,1\n0.5,45 km/h,NaN\n0.7,#N/A,2\n1.25,54 km/h,3\n1.3,5",
        "time,speed,\n\"0,0\",\"10,0\",\ntime,speed,\n\"0,5\",\"12,5\",\n\"1,25\",\"15,0\",",
    ];
    for text in files {
        let log = read(text, &[]).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_has(&log, "speed", &[[0.0, 10.0], [0.5, 12.5], [1.25, 15.0]]);
    }
}

#[test]
fn a_mapping_gives_columns_units_signs_and_offsets_and_is_written_back() {
    let text = "c0,c1,c2 (V),speed,c4\n0,180,2.5,1,1\n20,90,3.5,1,2";
    let mut files = Files::default();
    let file = "kind = 'mapping'\nversion = 1\n[channels]\ntime = 'c0 [ms]'\nspeed = 'none'\nyaw_rate = 'c4'\n\
                imu.ay = { column = 'c2', unit = 'g', scale = 2, offset = -5 }";
    files.insert("a.toml", file.as_bytes());
    let mut mapping = Mapping::open(&files, "a.toml").unwrap();
    mapping.set("yaw_rate=-C1 [deg/s]").unwrap();
    let first = read_with(text, &mapping).unwrap();
    files.insert("b.toml", first.mapping.toml().into_bytes());
    for log in [first, read_with(text, &Mapping::open(&files, "b.toml").unwrap()).unwrap()] {
        assert_has(&log, "yaw_rate", &[[0.0, -180_f64.to_radians()], [0.02, -90_f64.to_radians()]]);
        assert_has(&log, "imu.ay", &[[0.0, 0.0], [0.02, 2.0 * 9.80665]]);
        assert!(log.signal("speed").is_none());
    }
}

#[test]
fn guesses_are_said_and_look_alikes_are_left_alone() {
    let header = "Lap time,Time,Wheel speed FL,Engine speed,Vehicle speed,Yaw (deg/s),Steering angle";
    let log = read(&format!("{header}\n9,0,1,2,90,9,30\n8,0.1,1,2,90,9,30"), &[]).unwrap();
    assert_has(&log, "speed", &[[0.0, 25.0], [0.1, 25.0]]);
    assert_has(&log, "yaw_rate", &[[0.0, 9_f64.to_radians()], [0.1, 9_f64.to_radians()]]);
    assert!(log.signal("steering_wheel_angle").is_some() && log.signal("steer_angle").is_none());
    let said = log.guesses.join("\n");
    assert!(said.contains("`Vehicle speed [km/h]` is taken for `speed`") && said.contains("states no unit"), "{said}");

    let log = read("time,speed,yaw_rate,steer_deg\n0,25,0.16,1.2\n1,25,0.16,1.2", &[]).unwrap();
    assert!(log.signal("steer_angle").is_some() && log.signal("steering_wheel_angle").is_none());
}

#[test]
fn what_cannot_be_read_is_refused_with_its_place_and_a_remedy() {
    let good = "time,v (V),w\n0,1,2\n1,1,2";
    let cases: [(&str, &[&str], &[&str]); 9] = [
        ("", &[], &["no table"]),
        ("0,1\n1,2", &[], &["header"]),
        ("a,b\n0,1\n1,2", &[], &["--map time=COLUMN", "`a`"]),
        ("time,v\n0,1\n2,1\n1,1", &[], &["log.csv:4", "goes back"]),
        ("time,v\n0,0,1,5\n0,5,1,5", &[], &["decimal commas"]),
        (good, &["sped=w"], &["did you mean `speed`"]),
        (good, &["speed=x"], &["no column `x`", "`w`"]),
        (good, &["speed=v"], &["`V`", "km/h"]),
        (good, &["speed=w [furlongs]"], &["`furlongs` is no unit"]),
    ];
    for (text, flags, words) in cases {
        let message = read(text, flags).unwrap_err().to_string();
        assert!(words.iter().all(|word| message.contains(word)), "{text} {flags:?}: {message}");
    }
}

#[test]
fn words_among_the_numbers_are_gaps_with_a_warning() {
    let log = read("time,speed\n0,1\n1,oops\n2,3\n3,4\nMean,2", &[]).unwrap();
    assert_has(&log, "speed", &[[0.0, 1.0], [2.0, 3.0], [3.0, 4.0]]);
    assert!(log.warnings.iter().any(|warning| warning.starts_with("log.csv:3: `oops`")), "{:?}", log.warnings);
}
