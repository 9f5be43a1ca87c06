use crate::Desk;
use serde_json::Value;

fn pair(root: &Value) -> [f64; 2] {
    [0, 1].map(|part| root[part].as_f64().unwrap_or_else(|| panic!("{root} is no root")))
}

/// Over the root's size, or 1/s if that is more.
fn error(found: [f64; 2], [re, im]: [f64; 2]) -> f64 {
    let square = |a: f64, b: f64| a * a + b * b;
    (square(found[0] - re, found[1] - im) / square(re, im).max(1.0)).sqrt()
}

#[test]
fn other_bicycles_have_the_roots_of_the_benchmarks_formulas() {
    // Weave, capsize and castering, from the formulas in the appendix of Meijaard and others (2007).
    #[rustfmt::skip]
    let cases = [
        ("c=0.04 lam=0.25 w=1.1", 4, [0.1347, 5.1445, 0.0443, -7.2990]),
        ("mB=20 zB=-0.55 IBxx=1.5 IBxz=0.3", 7, [-2.5757, 10.3493, 0.1749, -15.5443]),
        ("g=1.62 IFyy=0.4 mH=2", 3, [-1.1604, 4.3091, 0.0833, -6.5388]),
    ];
    for (sets, speed, [re, im, capsize, castering]) in cases {
        let sets: String = sets.split(' ').map(|set| format!(" --set vehicle.whipple.{set}")).collect();
        let modes = &Desk::new().json(&format!("modes whipple --speeds {speed}{sets}"))[0]["modes"];
        for (name, expected) in [("weave", [re, im]), ("capsize", [capsize, 0.0]), ("castering", [castering, 0.0])] {
            assert!(error(pair(&modes[name]), expected) < 0.02, "{sets}: {name} of {modes} is not {expected:?}");
        }
    }
}

#[test]
fn a_bicycle_that_is_pushed_counter_steers_and_rings_at_its_weave_root() {
    let desk = Desk::new();
    desk.write("push.csv", "time,steer_torque\n0,1\n0.1,1\n0.101,0\n6,0\n");
    desk.output("run free --vehicle whipple --set start.speed=5 --inputs push.csv --out log.csv --rate 1000");
    let roll = desk.channel("log.csv", "roll");
    assert!(roll[300] > 0.0, "a torque to the left leans it to the right");

    // Taking out the capsize mode, which is a plain decay, leaves the weave alone.
    let weave = Vec::from_iter(roll[1000..].windows(101).map(|it| it[100] - it[0] * 0.968_229));
    let peaks =
        Vec::from_iter((1..weave.len() - 1).filter(|&it| weave[it - 1] < weave[it] && weave[it] >= weave[it + 1]));
    let period = 1e-3 * (peaks[1] - peaks[0]) as f64;
    let root = [libm::log(weave[peaks[1]] / weave[peaks[0]]) / period, std::f64::consts::TAU / period];
    assert!(error(root, [-0.77534, 4.46487]) < 0.02, "{root:?}");
}

#[test]
fn a_cars_yaw_mode_is_the_single_track_models() {
    let tire = "--set vehicle.tire=linear --set vehicle.tire.lateral_stiffness=3e7 --set vehicle.tire.linear.trail=0";
    let found = Desk::new().json(&format!("modes reference-car --speeds 40 --set vehicle.model=7dof {tire}"));
    let (mass, inertia, front, rear, stiffness, speed) = (1093.3, 1791.6, 1.1717, 1.4072, 150e3, 40.0);
    let damping = stiffness * (2.0 / mass + (front * front + rear * rear) / inertia) / speed;
    let square = stiffness * stiffness * (front + rear) * (front + rear) / (mass * inertia * speed * speed)
        + stiffness * (rear - front) / inertia;
    let expected = [-0.5 * damping, f64::sqrt(square - 0.25 * damping * damping)];
    assert!(error(pair(&found[0]["modes"]["yaw"]), expected) < 0.02, "{} is not {expected:?}", found[0]["modes"]);
}

#[test]
fn a_whole_car_with_its_driveline_is_stable_and_bounces_near_its_ride_frequency() {
    let found = &Desk::new().json("modes sedan --speeds 25")[0];
    assert!(found["eigenvalues"].as_array().unwrap().iter().all(|root| pair(root)[0] < 1e-3), "{found}");
    let [re, im] = pair(&found["modes"]["bounce"]);
    assert!((1.2..1.6).contains(&((re * re + im * im).sqrt() / std::f64::consts::TAU)), "{found}");
}

#[test]
fn it_takes_units_and_ranges_draws_and_says_what_it_cannot_do() {
    let desk = Desk::new();
    let found = desk.json("modes sharp-1971 --speeds 2:2.2:0.1,36km/h --out modes.html");
    let speeds = Vec::from_iter(found.as_array().unwrap().iter().map(|it| it["speed"].as_f64().unwrap()));
    assert_eq!(speeds, [2.0, 2.1, 2.2, 10.0]);
    // At 2 m/s Sharp's least damped quick root is the rear's sway, and not the steering's wobble.
    assert!(found[0]["eigenvalues"].as_array().unwrap().iter().any(|it| error(pair(it), [-3.4925, 41.2284]) < 0.005));
    assert!(desk.read("modes.html").contains("wobble"));
    desk.assert_refuses("modes whipple --speeds 0", &["above zero"]);
    desk.assert_refuses("modes quad --speeds 60", &["no steady running", "speeds that it can hold"]);
    desk.assert_refuses("modes whipple --speeds 5 --set vehicle.whipple.zB=0.9", &["zB", "points down"]);
}
