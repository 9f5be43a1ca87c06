//! Inputs files, as people and spreadsheets write them.

use skidpad_control::{Demand, Inputs};

fn at(text: &str, time: f64) -> Demand {
    let mut demand = Demand::default();
    Inputs::parse("in.csv", text).unwrap_or_else(|error| panic!("{error}")).apply(time, &mut demand);
    demand
}

#[test]
fn values_are_interpolated_and_switches_are_held() {
    let text = "time,throttle,gear,four_wheel_drive\n1,0.2,1,0\n3,0.6,-1,1";
    let read = |time| {
        let controls = at(text, time).controls;
        (controls.throttle, controls.gear, controls.four_wheel_drive)
    };
    assert_eq!(
        [read(0.0), read(2.0), read(3.0), read(9.0)],
        [(0.2, 1, false), (0.4, 1, false), (0.6, -1, true), (0.6, -1, true)]
    );
}

#[test]
fn a_repeated_time_is_a_step_and_an_empty_cell_is_skipped() {
    let text = "time,steer,lean\n0,0,0\n1,0,\n1,1,\n2,1,1";
    assert_eq!((at(text, 0.999).controls.steer, at(text, 1.0).controls.steer), (0.0, 1.0));
    assert_eq!(at(text, 1.0).controls.lean, 0.5);
}

#[test]
fn the_harder_of_brake_and_a_single_brake_counts() {
    let controls = at("time,brake_front,brake\n0,0.9,0.4", 0.0).controls;
    assert_eq!((controls.brake_front, controls.brake_rear), (0.9, 0.4));
}

#[test]
fn spreadsheet_forms_all_read_the_same() {
    let forms = [
        "time,brake_front,speed\n0,0,0\n2,0.5,10\n",
        "\u{feff}Time;Brake Front;SPEED\r\n0;0;0\r\n2;0,5;10,0\r\n;;\r\n",
        "sep=;\nRun 7, wet;;\n\ntime (ms);brake-front [%];speed (km/h)\n0;0;0\n\n2000;50;36",
        "\"time\",\"brake_front\",\"speed\",\n\"0\",\"0\",\"0\",\n\"2\",\"0,5\",\"10\",",
        "# a comment\r\ttime\tbrake_front\tspeed\r\ts\t-\tkm/h\r\t0\t0%\t0\r# another\r\t2e0\t50 %\t36",
        "speed / m/s, brake_front (0-1), time / s\n0, 0, 0\n36 km/h, .5, +2",
    ];
    for text in forms {
        let demand = at(text, 1.0);
        assert_eq!(demand.controls.brake_front, 0.25, "{text:?}");
        assert!((demand.speed.unwrap() - 5.0).abs() < 1e-12, "{text:?}");
    }
}

#[test]
fn bad_files_are_refused_at_their_line_with_a_remedy() {
    let cases = [
        ("", 1, "`time` column"),
        ("throttle\n1", 1, "`time` column"),
        ("time,throttle\n", 1, "no values"),
        ("title\ntime,throtle\n0,1", 2, "did you mean `throttle`"),
        ("time,steer,steer\n0,1,1", 1, "two `steer`"),
        ("time,steer,steer_angle\n0,1,1", 1, "same control"),
        ("time,speed (kg)\n0,1", 1, "km/h"),
        ("time,throttle\n0,NaN", 2, "not a finite number"),
        ("time,throttle\n0,inf", 2, "not a finite number"),
        ("time,throttle\n0,1\n#REF!,1", 3, "not a number"),
        ("time,throttle\n0,80", 2, "0 to 1"),
        ("time,steer_angle\n0,15", 2, "deg"),
        ("time,gear\n0,0.5", 2, "reverse"),
        ("time,throttle\n2,1\n\n1,1", 4, "goes back"),
        ("time,throttle\n,1", 2, "needs a time"),
        ("time,throttle\n1766646000,1", 2, "over a day"),
        ("time,throttle\n0,0,5", 2, "decimals with a point"),
        ("time,throttle,steer\n0,1,0\n1,0.", 3, "cut off"),
    ];
    for (text, line, remedy) in cases {
        let error = Inputs::parse("in.csv", text).expect_err(text);
        assert!(error.line == Some(line) && error.message.contains(remedy), "{text:?}: {error}");
    }
}

#[test]
fn a_clutch_column_or_a_gear_above_first_means_shifting_by_hand() {
    for (text, manual, auto_clutch) in [
        ("time,gear\n0,1\n1,R", false, false),
        ("time,gear\n0,1\n1,3", true, true),
        ("time,gear,clutch\n0,1,1", true, false),
        ("time,gear,manual\n0,1,on", true, true),
        ("time,gear,manual\n0,1,off\n1,2,on", false, true),
    ] {
        let controls = at(text, 0.5).controls;
        assert_eq!((controls.manual, controls.auto_clutch, controls.gear), (manual, auto_clutch, 1), "{text}");
    }
}
