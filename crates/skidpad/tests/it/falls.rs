//! `skidpad falls`.

use crate::Desk;

#[test]
fn the_airbag_fires_in_time_in_falls_and_never_in_hard_rides() {
    let desk = Desk::new();
    let study = desk.json("falls --each 3 --out falls.csv --out falls.html");
    let count = |name: &str| study[name].as_f64().unwrap();
    assert!(count("falls") >= 18.0 && count("rides") >= 18.0, "{study}");
    assert!(count("in_time") >= 0.9 * count("falls") && count("false_alarms") == 0.0, "{study}");
    assert_eq!(desk.read("falls.csv").lines().count(), 46);
    assert!(desk.read("falls.html").contains("Risk before the landing"));
}

#[test]
fn a_bad_threshold_shows_as_false_alarms_or_as_misses() {
    let desk = Desk::new();
    let study =
        |threshold: f64| desk.json(&format!("falls --each 1 --set vehicle.assist.airbag_threshold={threshold}"));
    assert!(study(0.3)["false_alarms"].as_u64() >= Some(3));
    assert!(study(10.0)["misses"].as_u64() >= Some(3));
    desk.assert_refuses("falls --vehicle sedan", &["sedan", "two-wheeler"]);
    desk.assert_refuses("falls --each 0", &["--each 0", "1 to 1000"]);
    desk.assert_refuses("falls --set vehicle.assist.airbag_treshold=1", &["did you mean"]);
}
