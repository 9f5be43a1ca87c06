//! A BMW 320i as CommonRoad and Chrono simulate it. `reference/README.md` has the sources and the license.

macro_rules! traces {
    ($($set:literal $maneuver:literal),*) => {
        [$(($set, $maneuver, include_str!(concat!("../reference/bmw_320i/", $set, "_", $maneuver, ".csv")))),*]
    };
}

/// Each with its set and its maneuver, as a log.
pub static TRACES: [(&str, &str, &str); 8] = traces![
    "chrono_mf" "step", "chrono_mf" "sine",
    "commonroad_mf" "step", "commonroad_mf" "sine", "commonroad_mf" "ramp",
    "chrono_tmeasy" "step", "chrono_tmeasy" "sine", "chrono_tmeasy" "ramp"
];

/// On a set's ramp: the lateral acceleration, m/s², and the loads on the wheels `fl`, `fr`, `rl` and `rr`, N.
pub fn wheel_loads(set: &str) -> Vec<(f64, [f64; 4])> {
    let rows = include_str!("../reference/bmw_320i/wheel_loads.csv").lines();
    let read = |row: &str| {
        let numbers = row.strip_prefix(set)?.split(',').skip(1).map(|cell| cell.parse().ok());
        let [lat_acc, loads @ ..] = <[f64; 5]>::try_from(numbers.collect::<Option<Vec<_>>>()?).ok()?;
        Some((lat_acc, loads))
    };
    rows.filter_map(read).collect()
}

/// CommonRoad's, m.
const WHEELBASE: f64 = 2.578_913;

/// The single-track model's steady yaw rate for each radian at the road wheels, 1/s, at `speed`, m/s.
pub fn yaw_gain(speed: f64) -> f64 {
    // r/δ = v / (l + K v²/g), with K = W_f/C_f − W_r/C_r. This tire's C is in proportion to its load W, so K is 0.
    speed / WHEELBASE
}
