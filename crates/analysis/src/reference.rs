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

/// The TMeasy tire that Chrono was given: a load, N; and at it the lateral force's slope, N, and its peak, N.
pub const TMEASY: [[f64; 3]; 2] = [[3500.0, 62_000.0, 3400.0], [7000.0, 92_000.0, 6000.0]];

/// CommonRoad's Magic Formula without camber and offsets, apart from Skidpad's own: Fx and Fy, N.
pub fn magic_formula(load: f64, kappa: f64, alpha: f64) -> [f64; 2] {
    use libm::{atan, cos, sin};
    let bent = |u: f64, e: f64| atan(u - e * (u - atan(u)));
    let pure = |slip: f64, [c, d, e, k]: [f64; 4]| d * load * sin(c * bent(slip * k / (c * d), e));
    let weight = |other: f64, own: f64, [b1, b2, c, e]: [f64; 4]| cos(c * bent(other * b1 * cos(atan(b2 * own)), e));
    [
        pure(kappa, [1.6411, 1.1739, 0.46403, 22.303]) * weight(alpha, kappa, [13.276, -13.778, 1.2568, 0.65225]),
        pure(alpha, [1.3507, 1.0489, -0.007_472_2, -21.92]) * weight(kappa, alpha, [7.1433, 9.1916, 1.0719, -0.27572]),
    ]
}
