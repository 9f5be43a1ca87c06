//! Headings and waypoints, from files, commands and virtual drivers.

use super::{MOON, near, place, rover, wait};
use crate::{channel, files, run, setup};
use glam::DVec2;
use skidpad_drive::{Command, Drive, Goal, GoalState, Outcome, Setup};

const WALL: &str = "box = [{ at = [2.6, 0], size = [1, 30, 2] }]\nsurfaces.rock.friction = 0.3";

fn state(drive: &Drive) -> GoalState {
    drive.goal().unwrap().1
}

#[test]
fn a_waypoint_is_reached_from_any_side_by_any_steering() {
    let cases = [
        ("rover-6", 0, [9.0, 4.0]),
        ("rover-6", 1, [-4.0, 5.0]),
        ("rover-4", 0, [-6.0, -1.0]),
        ("rover-4", 1, [0.3, -1.0]),
    ];
    for (name, tank, [x, y]) in cases {
        let inputs = format!("time,tank_steering,waypoint_x,waypoint_y;0,{tank},{x},{y}");
        let mut drive = rover(name, "", &[MOON, "world.slope=6 deg"], &inputs);
        wait(&mut drive, 18.0);
        let report = drive.report();
        assert!(state(&drive) == GoalState::Reached && report.metrics["waypoint_distance"] < 0.27, "{name} {report:?}");
        assert!(place(&drive).distance(DVec2::new(x, y)) < 0.27 && report.warnings.is_empty());
        near(&drive, "ground_speed", 0.0, 0.005);
    }
}

#[test]
fn a_heading_is_held_across_a_slope_forward_and_backward() {
    for (speed, heading) in [(0.8, 1.5), (-0.8, -2.0), (0.05, 0.2), (0.0, 3.0)] {
        let controls = [format!("controls.speed={speed}"), format!("controls.heading={heading}")];
        let mut drive = rover("rover-6", "", &[MOON, "world.slope=10 deg", &controls[0], &controls[1]], "");
        wait(&mut drive, if speed == 0.05 { 70.0 } else { 14.0 });
        near(&drive, "heading", heading, 0.04);
        near(&drive, "speed", speed, 0.02 * speed.abs() + 0.001);
    }
}

#[test]
fn a_vehicle_that_cannot_turn_on_the_spot_goes_around() {
    let mut drive = rover("quad", "", &[], "time,waypoint_x,waypoint_y;0,-0.5,2.5");
    wait(&mut drive, 25.0);
    assert!(state(&drive) == GoalState::Reached && channel(&drive, "speed").abs() < 0.05, "{:?}", drive.report());
}

#[test]
fn a_goal_behind_a_wall_is_given_up_and_reported() {
    let mut drive = rover("rover-6", WALL, &[MOON], "time,speed,waypoint_x,waypoint_y;0,0.6,8,0");
    wait(&mut drive, 6.0);
    assert!(drive.report().warnings[0].contains("still under way"));
    wait(&mut drive, 9.0);
    let report = drive.report();
    assert_eq!((report.outcome, report.cause.as_deref()), (Outcome::Failed, Some("unreachable")));
    assert!(report.warnings[0].contains("x = 8.0 m"), "{report:?}");
    near(&drive, "wheel_speed", 0.0, 1e-6);
}

#[test]
fn a_command_sets_and_takes_back_the_goal_of_any_vehicle() {
    let other = "other=[{ name = 'b', vehicle = 'rover-4', start = { y = 6 } }]";
    let mut drive = rover("rover-6", "", &[MOON, other], "");
    let order = |goal, vehicle: Option<&str>| Command::Goal { goal, vehicle: vehicle.map(str::to_owned) };
    drive.send(order(Some(Goal { speed: Some(0.4), ..Goal::default() }), None));
    drive.send(order(Some(Goal { waypoint: Some([4.0, 7.0]), ..Goal::default() }), Some("b")));
    wait(&mut drive, 9.0);
    near(&drive, "speed", 0.4, 0.005);
    near(&drive, "b/x", 4.0, 0.27);
    for (bad, words) in [
        (order(None, Some("c")), "no vehicle `c`"),
        (order(Some(Goal { speed: Some(f64::NAN), ..Goal::default() }), None), "finite"),
    ] {
        drive.send(bad);
        assert!(drive.misfit().unwrap().contains(words));
    }
    drive.send(order(None, None));
    wait(&mut drive, 2.0);
    assert!(drive.goal().is_none() && channel(&drive, "ground_speed") < 0.005);
}

#[test]
fn the_careful_driver_finishes_a_course_on_the_moon_or_says_that_it_cannot() {
    let course = "vehicle = 'rover-6'\ngoal = [{ name = 'a', at = [-6, 3], radius = 1 }, { name = 'b', at = [8, 0], radius = 1, stop = 1 }]";
    let careful = Setup { driver: Some("careful".into()), ..setup("course.toml", &[]) };
    let report = |world: &str| {
        let world = format!("base = 'flat'\ngravity = 1.62\nstart.at = [0, 0]\n{world}");
        run(
            &Setup { world: Some("w.toml".into()), ..careful.clone() },
            &files(&[("course.toml", course), ("w.toml", &world)]),
        )
    };
    let (open, walled) = (report(""), report(WALL));
    assert!(open.outcome == Outcome::Passed && open.time < 45.0, "{open:?}");
    assert!(walled.cause.as_deref() == Some("unreachable") && walled.time < 60.0, "{walled:?}");
}
