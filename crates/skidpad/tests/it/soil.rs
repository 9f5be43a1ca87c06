use crate::Desk;
use serde_json::Value;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

#[test]
fn a_plate_sinks_in_a_users_soil_and_its_constants_read_back() {
    let desk = Desk::new();
    let constants = "n = 0.5\nkc = '10 kN/m^1.5'\nkphi = '400 kN/m^(n+2)'\ncohesion = '1 kPa'\n\
                     friction_angle = '30 deg'\nshear_deformation = '2 cm'";
    desk.write("mine.toml", format!("kind = 'world'\n[surfaces.peat.soil]\n{constants}"));
    let found = desk.json("soil peat --world mine.toml --pressure 100kPa --width 10cm");
    assert!((number(&found["plate"]["sinkage"]) / 0.04 - 1.0).abs() < 1e-6);
    desk.write("again.toml", desk.output("soil peat --world mine.toml"));
    assert_eq!(desk.json("soil peat --world again.toml")["soil"], found["soil"]);

    desk.assert_refuses("soil asphalt", &["rigid", "dry-sand"]);
    desk.assert_refuses("soil grc-1 --tire rover-6 --fz 100 --slip 20", &["20%"]);
    desk.assert_refuses("soil us-snow --pressure 1e9 --width 1", &["does not bear"]);
}

#[test]
fn drawbar_pull_is_the_slope_that_a_rover_climbs_at_the_same_slip() {
    let desk = Desk::new();
    let climb = &desk.json("run slope-climb --vehicle reference-rover --set world.slope=12deg")["metrics"];
    let pull = &desk.json(&format!("run drawbar --set maneuver.slips=[{}] --out a.html", climb["slip"]))["metrics"];
    // tan 12°. The slope also takes 2 % off the load, and moves more of it to the rear.
    assert!((number(&pull["max_pull_ratio"]) / 0.2126 - 1.0).abs() < 0.05, "{pull}");
    assert!(desk.read("a.html").contains("Drawbar pull over weight"));
}

#[test]
fn any_driven_vehicle_is_tested_and_one_that_cannot_climb_is_stuck() {
    let desk = Desk::new();
    let steep = desk.json("run slope-climb --set world.slope=30deg --set maneuver.time=15");
    assert!(steep["cause"] == "stuck" && number(&steep["metrics"]["sinkage"]) > 0.08, "{steep}");
    let quad = desk.json("run drawbar --vehicle quad --set world.surface=dry-sand --set maneuver.slips=[0.1,0.3]");
    assert!((0.1..0.53).contains(&number(&quad["metrics"]["pull_ratio_at_20"])), "{quad}");
    desk.assert_refuses("run slope-climb --vehicle whipple", &["nothing drives"]);
    desk.assert_refuses("run drawbar --set maneuver.slips=[0.5,0.2]", &["rising order"]);
}
