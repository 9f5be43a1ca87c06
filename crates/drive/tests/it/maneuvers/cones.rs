//! The cone courses, and the virtual drivers in a car.

use super::{near, report};
use crate::{channel, files, press, ride, setup, start, until};
use skidpad_drive::{Command, LessonState, Outcome, Setup};

#[test]
fn the_driver_gets_a_car_and_a_quad_through_both_courses() {
    for (scenario, set) in [
        ("lane-change", &["vehicle=sedan", "maneuver.direction=right", "start.heading=2", "start.y=30"][..]),
        ("lane-change", &["vehicle=quad", "maneuver.track=iso-3888-2"]),
        ("slalom", &["vehicle=suv", "maneuver.cones=4"]),
    ] {
        let report = report(scenario, set);
        assert!(report.outcome == Outcome::Passed && report.metrics["max_line_error"] < 0.12, "{set:?}: {report:?}");
    }
}

#[test]
fn the_cones_stand_as_iso_3888_says() {
    let drive = start(&setup("lane-change", &["maneuver.track=iso-3888-2"]), &files(&[]));
    let props = drive.sim().props();
    let cones = Vec::from_iter(props.cast().iter().filter_map(|actor| actor.home).map(|home| home.position));
    // The sedan is 1.82 m wide, and a cone 0.3 m.
    let width = |first: usize| cones[first + 1].y - cones[first].y - 0.3;
    near(width(0), 1.1 * 1.82 + 0.25, 0.01);
    near(width(10), 1.82 + 1.0, 0.01);
    near(width(20), 3.0, 1e-9);
    near(cones[10].y - cones[1].y + 0.3, 1.0, 1e-9);
    near(cones[29].x - cones[0].x, 61.0, 1e-9);
}

#[test]
fn stability_control_saves_a_lane_change_that_spins_without_it() {
    let moose = |stability| report("lane-change", &["maneuver.track=iso-3888-2", "start.speed=80 km/h", stability]);
    assert_eq!(moose("vehicle.assist.stability=false").cause.as_deref(), Some("spin"));
    let saved = moose("vehicle.assist.stability=true");
    assert!(saved.cause.as_deref() != Some("spin") && saved.metrics["max_side_slip"] < 0.15, "{saved:?}");

    // At the usual speed the line can be held, and what spins the car is rear tires with little grip.
    let worn = |stability| {
        report(
            "lane-change",
            &[
                "maneuver.track=iso-3888-2",
                "vehicle.car.rear.tire.magic_formula.lmuy=0.6",
                "start.speed=54 km/h",
                stability,
            ],
        )
    };
    assert_eq!(worn("vehicle.assist.stability=false").cause.as_deref(), Some("spin"));
    assert_eq!(worn("vehicle.assist.stability=true").outcome, skidpad_drive::Outcome::Passed);
}

#[test]
fn driving_straight_on_hits_cones_or_misses_the_lane() {
    let slalom = report("slalom", &["controls.steer=0", "maneuver.cones=3"]);
    assert_eq!((slalom.cause.as_deref(), slalom.metrics["cones_hit"]), (Some("hit-cones"), 3.0));
    let lanes = report("lane-change", &["controls.steer=0"]);
    assert_eq!((lanes.cause.as_deref(), lanes.metrics["cones_hit"]), (Some("off-course"), 0.0));
}

#[test]
fn a_rider_takes_a_cone_course_over_too() {
    let mut drive = ride("lane-change", &["vehicle=motorcycle", "maneuver.gap=21"]);
    press(&mut drive, 0.2, 0.0);
    // Nobody steers, so the motorcycle misses the side lane.
    until(&mut drive, 20, |frame| frame.lesson.as_ref().is_some_and(|it| it.state == LessonState::Failed));
    assert!(crate::channel(&drive, "y").abs() < 0.5);
}

#[test]
fn a_person_watches_takes_over_and_tries_again() {
    let mut drive = ride("slalom", &["maneuver.cones=3"]);
    let state = |frame: &skidpad_drive::Frame| frame.lesson.as_ref().map(|lesson| lesson.state);
    drive.advance(500).unwrap();
    press(&mut drive, 0.3, 0.0);
    until(&mut drive, 20, |frame| state(frame) == Some(LessonState::Failed));

    press(&mut drive, 0.0, 0.0);
    drive.send(Command::Retry);
    drive.advance(5000).unwrap();
    drive.send(Command::Rewind { held: true });
    drive.advance(600).unwrap();
    drive.send(Command::Rewind { held: false });
    let frame = until(&mut drive, 20, |frame| state(frame) == Some(LessonState::Passed));
    let text = &frame.phone.messages.last().unwrap().text;
    assert!(text.starts_with("Clean") && !text.contains(['{', '–']), "{text}");
    // The log went back with the time.
    near(drive.report().metrics["course_time"], report("slalom", &["maneuver.cones=3"]).metrics["course_time"], 1e-6);
}

#[test]
fn both_virtual_drivers_lap_the_handling_loop_in_a_car() {
    for (driver, cornering, most_time) in [("careful", 3.44, 130), ("reckless", 5.89, 100)] {
        let set = ["start.at=handling-loop", "driver.trail=handling-loop"];
        let setup = Setup { driver: Some(driver.to_owned()), duration: Some(300.0), ..setup("proving-ground", &set) };
        let mut drive = start(&setup, &files(&[]));
        for _ in 0..most_time * 10 {
            drive.advance(100).unwrap();
            let (sim, time) = (drive.sim(), drive.time());
            let mut surfaces = sim.vehicle(Default::default()).wheels().filter_map(|wheel| wheel.surface);
            assert!(surfaces.all(|it| sim.world().surface(it).friction > 0.8), "{driver} is off the track at {time} s");
            assert!(channel(&drive, "lat_acc").abs() < 1.3 * cornering, "{driver} at {time} s");
        }
        assert!(drive.report().metrics["distance"] > 1900.0 && drive.crashes() == 0, "{:?}", drive.report());
    }
}
