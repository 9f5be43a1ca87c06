use crate::Desk;

#[test]
fn every_limit_is_met() {
    let desk = Desk::new();
    let result = desk.json("validate --out a.html --plots .");
    let checks = result["checks"].as_array().unwrap();
    assert!(
        result["passed"] == true
            && checks.iter().all(|it| it["error"].as_f64().unwrap() <= it["limit"].as_f64().unwrap())
    );
    for (reference, least) in [("chrono_mf", 8), ("commonroad_mf", 14), ("chrono_tmeasy", 17), ("single_track", 4)] {
        assert!(checks.iter().filter(|check| check["reference"] == reference).count() >= least, "{reference}");
    }
    assert!(desk.read("a.html").contains("limits met") && desk.read("validation-chrono-mf.svg").contains("Skidpad"));
}

/// The steering goes light as the front tires near their limit, unless they are linear and have none.
#[test]
fn steering_torque_falls_toward_the_limit_only_with_tires_that_saturate() {
    let tires = "linear,load-dependent,magic-formula,brush,tmeasy";
    let steering = "--set vehicle.car.steering.model=simple --set vehicle.car.steering.trail=20mm";
    let rows =
        Desk::new().json(&format!("sweep constant-radius --vehicle sedan {steering} --vary vehicle.tire={tires}"));
    for (index, tire) in tires.split(',').enumerate() {
        let [last, peak] =
            ["limit_steer_torque", "max_steer_torque"].map(|it| rows[index]["metrics"][it].as_f64().unwrap());
        assert!(if index < 2 { last > 0.98 * peak } else { last <= 0.9 * peak }, "{tire}: {last} of {peak} N·m");
    }
}
