use serde_json::Value;

use crate::Desk;

/// Into a left turn, held from 1 to 4 s, then to the right while slowing.
const INPUTS: &str = "time,speed,steering_wheel_angle\n0,20,0\n0.5,20,0\n1,20,0.6\n4,20,0.6\n5,19,-0.4\n6,18,-0.4";
const HANDLING: [&str; 4] = ["yaw_rate", "lat_acc", "side_slip", "roll"];

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("in.csv", INPUTS);
    desk.output("run free --vehicle sedan --set start.speed=20 --inputs in.csv --out own.csv");
    desk
}

fn percent(result: &Value, channel: &str) -> f64 {
    result["errors"][channel]["rms_percent"].as_f64().unwrap_or_else(|| panic!("no {channel} in {result}"))
}

/// The same run as a German logger with SAE signs would have it: from mid-corner on, at an uneven rate, with gaps.
fn write_measured(desk: &Desk) {
    let [time, speed, wheel, yaw_rate, lat_acc] =
        ["time", "speed", "steering_wheel_angle", "yaw_rate", "lat_acc"].map(|name| desk.channel("own.csv", name));
    let rows = (300..time.len()).filter(|row| row % 3 == 0 || row % 7 == 0).map(|row| {
        let lat_acc = if row % 5 == 0 { String::new() } else { format!("{:.4}", lat_acc[row] / 9.80665) };
        let (time, speed) = (51_000.0 + 1e3 * time[row], 3.6 * speed[row]);
        format!(
            "{time:.0};{speed:.2};{:.2};{:.3};{lat_acc};ok\r\n",
            -wheel[row].to_degrees(),
            yaw_rate[row].to_degrees()
        )
    });
    let rows = rows.collect::<String>().replace('.', ",");
    desk.write("log.csv", format!("Messung 12\r\nt;K1;K2;K3;K4;Status\r\nms;km/h;°;°/s;g;\r\n{rows}"));
}

#[test]
fn its_own_log_is_followed_from_its_start_and_from_mid_corner() {
    let desk = desk();
    for (window, limit) in [("", 0.2), ("--from 3", 1.0)] {
        let result = desk.json(&format!("compare own.csv --vehicle sedan {window}"));
        assert!(HANDLING.iter().all(|channel| percent(&result, channel) < limit), "{result}");
    }
    let other = desk.json("compare own.csv --vehicle suv");
    assert!(percent(&other, "yaw_rate") > 5.0 && percent(&other, "speed") < 2.0, "{other}");
}

#[test]
fn a_measured_log_is_mapped_and_its_wrong_sign_is_found() {
    let desk = desk();
    write_measured(&desk);
    desk.assert_refuses("compare log.csv", &["speed", "--map", "`K1`"]);
    let flags = "--map speed=K1 --map yaw_rate=K3 --map lat_acc=K4";
    desk.assert_refuses(&format!("compare log.csv {flags}"), &["steering", "`K2`"]);
    let wrong = desk.json(&format!("compare log.csv {flags} --map steering_wheel_angle=K2 --out map.toml"));
    assert!(wrong["warnings"][0].as_str().unwrap().contains("--map \"steering_wheel_angle=-K2 [°]\""), "{wrong}");
    assert_eq!(desk.json("check map.toml")["kind"], "mapping");

    let result =
        desk.json("compare log.csv --mapping map.toml --map steering_wheel_angle=-K2 --out a.html --out a.csv");
    assert!(percent(&result, "yaw_rate") < 1.5 && percent(&result, "lat_acc") < 1.5, "{result}");
    assert!(result["warnings"] == serde_json::json!([]) && result["start"]["side_slip"].as_f64().unwrap() < -0.005);
    assert!((desk.channel("a.csv", "model.yaw_rate")[0] / desk.channel("a.csv", "log.yaw_rate")[0] - 1.0).abs() < 0.01);
    assert!(desk.read("a.html").contains(r#"aria-label="yaw_rate""#));
    desk.assert_refuses("compare log.csv --mapping map.toml --out log.csv", &["reads that file"]);
    desk.assert_refuses("compare log.csv --mapping map.toml --from 9", &["no time is left"]);
}
