//! Each way of going wrong on two wheels, and what the debrief says of it.

use super::{log, most, ridden};
use crate::channel;

const SLICK: &str = "world.surfaces.asphalt.friction=0.5";

#[test]
fn each_fall_is_named_for_what_happened() {
    let cases = [
        (format!("start.speed=20; start.lean=3 deg; {SLICK}"), "time,brake 0,1", "locked the front wheel"),
        (format!("start.speed=20; start.lean=20 deg; {SLICK}"), "time,roll 0,0.35 1,0.35 3,0.9", "A low side"),
        (
            "start.speed=20; start.lean=30 deg; world.surface=wet-asphalt".to_owned(),
            "time,throttle 0,1",
            "spun the rear",
        ),
        ("start.speed=25; start.lean=22 deg".to_owned(), HIGH_SIDE, "A high side"),
        (String::new(), "time,throttle,lean_forward 0,1,-1", "front wheel came up"),
        ("start.speed=25".to_owned(), "time,brake_front 0,0 1,0.82", "over the handlebar"),
        ("start.speed=3.5".to_owned(), "time,steer_torque,speed 0,2,3.5", "leaned further than its turn"),
    ];
    for (set, inputs, words) in cases {
        let mut drive = ridden("motorcycle", &set, inputs);
        drive.advance(8000).unwrap();
        let findings = drive.debrief().unwrap_or_else(|| panic!("{set} {inputs}: it stayed up")).0;
        assert!(findings.cause == "fall" && findings.sentences[0].contains(words), "{set} {inputs}: {findings:?}");
        assert_eq!(channel(&drive, "hold_lost"), 1.0, "{set} {inputs}: the rider is off");
    }
}

/// The rear wheel is locked until the tail is well out, and then let go.
const HIGH_SIDE: &str = "time,brake_rear,clutch 0,1,1 0.8,1,1 0.81,0,1";

#[test]
fn a_high_side_goes_over_the_side_that_was_up() {
    let [roll, slip] = log(
        &mut ridden("motorcycle", "start.speed=25; start.lean=22 deg", HIGH_SIDE),
        ["roll", "wheel.rear.slip_angle"],
        2.5,
    );
    let over = roll.iter().position(|roll| roll.abs() > 1.2).unwrap();
    assert!(roll[over] < 0.0 && most(&slip[..50]) > 0.2, "{roll:?}");
}

#[test]
fn a_wheelie_a_lifted_rear_wheel_and_a_skid_can_each_be_ridden_out() {
    let cases = [
        ("time,throttle,gear,manual 0,1,1,1 0.4,1,1,1 0.41,0,1,1", "wheel.front.fz", 0.0),
        ("time,brake_front 0,0 0.4,0.78 0.9,0.78 0.91,0", "wheel.rear.fz", 0.0),
        ("time,brake_rear,clutch 0,1,1 1,1,1 1.01,0,1", "wheel.rear.spin", 0.0),
    ];
    for (inputs, name, value) in cases {
        let mut drive = ridden("motorcycle", "start.speed=22", inputs);
        let [values] = log(&mut drive, [name], 4.0);
        let seconds = 0.02 * values.iter().filter(|it| (**it - value).abs() < 1e-3).count() as f64;
        assert!(seconds > 0.25 && values[199] > 1.0 && drive.crashes() == 0, "{name}: {seconds} s");
    }
}

#[test]
fn fallen_it_slides_to_rest_as_its_friction_says() {
    let mut drive =
        ridden("motorcycle", &format!("start.speed=30; start.lean=10 deg; {SLICK}"), "time,brake_front 0,1");
    let [x, y, roll] = log(&mut drive, ["x", "y", "roll"], 16.0);
    let speed = |at: usize| libm::hypot(x[at + 5] - x[at], y[at + 5] - y[at]) * 10.0;
    // Bodywork has 0.45 to 0.6 of this ground's 0.5, and the tires up to 1.3 where they touch.
    let friction = (speed(250) - speed(350)) / 2.0 / 9.81;
    assert!((0.2..0.5).contains(&friction) && speed(790) < 0.02 && roll[799].abs() > 1.2, "{friction} {}", speed(790));
}
