//! Virtual drivers on two wheels.

use crate::{channel, files, setup, start};
use skidpad_drive::{Outcome, Setup};

fn driven(scenario: &str, vehicle: &str, driver: &str, set: &[&str]) -> Setup {
    Setup { driver: Some(driver.to_owned()), vehicle: Some(vehicle.to_owned()), ..setup(scenario, set) }
}

#[test]
fn both_drivers_lap_the_handling_loop_on_the_asphalt() {
    for (driver, seconds) in [("careful", 150), ("reckless", 115)] {
        let setup =
            driven("proving-ground", "motorcycle", driver, &["start.at=handling-loop", "driver.trail=handling-loop"]);
        let setup = Setup { duration: Some(200.0), ..setup };
        let mut drive = start(&setup, &files(&[]));
        let line = drive.sim().world().trail("handling-loop").unwrap().points.clone();
        for _ in 0..2 * seconds {
            drive.advance(500).unwrap();
            let at = glam::dvec2(channel(&drive, "x"), channel(&drive, "y"));
            assert!(line.iter().any(|point| point.truncate().distance(at) < 4.5), "{driver} left the road at {at}");
        }
        assert!(drive.report().metrics["distance"] > 1900.0 && drive.crashes() == 0, "{driver}");
    }
}

#[test]
fn the_dirt_bike_rides_the_valleys_lessons() {
    for lesson in ["lake", "race"] {
        let report = crate::run(&driven(lesson, "dirt-bike", "careful", &[]), &files(&[]));
        assert_eq!((report.outcome, report.metrics["stars"]), (Outcome::Passed, 3.0), "{lesson}: {report:?}");
    }
}

#[test]
fn even_the_reckless_driver_turns_onto_a_trail_within_the_grip_of_loose_ground() {
    for (vehicle, trail) in [("dirt-bike", "driver.trail=forest"), ("motorcycle", "driver.trail=road")] {
        let report = crate::run(
            &Setup { duration: Some(15.0), ..driven("explore", vehicle, "reckless", &[trail]) },
            &files(&[]),
        );
        assert!(report.cause.is_none() && report.metrics["distance"] > 50.0, "{vehicle}: {report:?}");
    }
}

#[test]
fn the_dirt_bike_lands_a_jump() {
    let ramp = "start.speed=13; world.surface=dirt; world.bump=[{ at = [20, 0], size = [9, 10, 0.5] }]";
    let mut drive = super::ridden("dirt-bike", ramp, "time,speed,steer 0,13,0.02");
    let [front, rear] = super::log(&mut drive, ["wheel.front.fz", "wheel.rear.fz"], 6.0);
    let aloft = 0.02 * front.iter().zip(&rear).filter(|(front, rear)| *front + *rear == 0.0).count() as f64;
    assert!(aloft > 0.35 && drive.crashes() == 0 && channel(&drive, "roll").abs() < 0.1, "{aloft} s");
}
