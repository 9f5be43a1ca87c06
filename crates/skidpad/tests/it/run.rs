//! `run`.

use crate::Desk;

const THROTTLE: &str = "time,throttle,steer\n0,0.5,0\n2,0.5,0.2\n";

#[test]
fn a_run_gives_its_report_and_a_log_with_the_public_channels() {
    let desk = Desk::new();
    desk.write("inputs.csv", THROTTLE);
    let report = desk.json("run free --inputs inputs.csv --out a.csv --out b.csv");
    assert!(report["outcome"] == "finished" && report["cause"].is_null() && report["metrics"].is_object());
    assert!(u64::from_str_radix(report["digest"].as_str().unwrap(), 16).is_ok());
    assert_eq!(report["time"], 2.0);
    assert_eq!(desk.read("a.csv"), desk.read("b.csv"));

    let body = "x y z roll pitch yaw speed yaw_rate long_acc lat_acc side_slip steer_angle steer_torque";
    let imu = ["ax", "ay", "az", "gx", "gy", "gz"].map(|axis| format!("imu.{axis}"));
    let wheels = ["fl", "fr", "rl", "rr"].into_iter().flat_map(|wheel| {
        ["fx", "fy", "fz", "spin", "slip_ratio", "slip_angle"].map(|quantity| format!("wheel.{wheel}.{quantity}"))
    });
    for name in body.split(' ').map(String::from).chain(imu).chain(wheels) {
        assert!(desk.channel("a.csv", &name).iter().all(|value| value.is_finite()), "{name}");
    }
    assert!(desk.channel("a.csv", "time").into_iter().eq((0..=200).map(|row| f64::from(row) / 100.0)));
    let last = |name| desk.channel("a.csv", name)[200];
    assert!(last("x") > 1.0 && last("y") > 0.0 && last("yaw") > 0.0, "it should go forward and left");
}

#[test]
fn logging_does_not_change_the_result() {
    let desk = Desk::new();
    desk.write("inputs.csv", THROTTLE);
    let run = "run free --inputs inputs.csv --duration 1.1s";
    assert_eq!(desk.json(run), desk.json(&format!("{run} --rate 3 --out log.csv")));
    assert_eq!(desk.channel("log.csv", "time"), [0.0, 0.333, 0.667, 1.0, 1.1]);
}

#[test]
fn overrides_take_units() {
    let desk = Desk::new();
    desk.output("run free --duration 0.1 --set start.speed=36km/h --set start.heading=90deg --out log.csv");
    assert!((desk.channel("log.csv", "speed")[0] - 10.0).abs() < 0.01);
    assert!((desk.channel("log.csv", "yaw")[0] - std::f64::consts::FRAC_PI_2).abs() < 0.001);
}

#[test]
fn a_failed_lesson_is_work_done() {
    let report = Desk::new().json("run lake --driver reckless");
    assert!(report["outcome"] == "failed" && report["cause"].is_string(), "{report}");
}

#[test]
fn bad_input_is_refused_and_harms_no_file() {
    let desk = Desk::new();
    desk.write("inputs.csv", THROTTLE);
    desk.write("nan.csv", "time,throttle\n0,0\n1,NaN\n");
    desk.write("log.csv", "an earlier log");
    for (arguments, words) in [
        ("fre", &["did you mean `free`?"][..]),
        ("free --vehicle missing.toml", &["missing.toml", "no such file"]),
        ("free --set start.sped=1", &["start.sped", "did you mean `speed`?"]),
        ("free --set world.slope=15", &["did you mean `15 deg`?"]),
        ("free --set vehicle.rider.mass=-80", &["vehicle.rider.mass", "-80"]),
        ("free --inputs nan.csv", &["nan.csv:3"]),
        ("free --duration -1", &["duration"]),
        ("free --duration nan", &["duration"]),
        ("free --rate 0", &["rate"]),
        ("free --driver careful --inputs inputs.csv", &["--driver", "--inputs"]),
        ("free --out log.xlsx", &["log.xlsx", ".csv"]),
        ("free --out nowhere/log.csv", &["nowhere/log.csv", "folder"]),
        ("free --inputs inputs.csv --out ./inputs.csv", &["inputs.csv", "another name"]),
    ] {
        desk.assert_refuses(&format!("run --out log.csv {arguments}"), words);
    }
    assert_eq!(desk.names(), ["inputs.csv", "log.csv", "nan.csv"]);
    assert_eq!([desk.read("log.csv"), desk.read("inputs.csv")], ["an earlier log", THROTTLE]);
}
