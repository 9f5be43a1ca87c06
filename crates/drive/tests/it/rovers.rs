//! The rovers' mechanics: motors, steering, the rocker-bogie and the legs.

mod goals;
mod moon;
mod remote;

use crate::{channel, files, setup};
use glam::{DVec2, DVec3};
use skidpad_drive::{Drive, Setup};

const MOON: &str = "world.gravity=1.62";
const ROCK: &str = "world.surface=rock";
const SIX: [&str; 6] = ["fl", "fr", "ml", "mr", "rl", "rr"];
const FOUR: [&str; 4] = ["fl", "fr", "rl", "rr"];

/// `inputs` has `;` between its rows, and `world` is laid over `flat`.
fn try_rover(vehicle: &str, world: &str, set: &[&str], inputs: &str) -> skidpad_spec::Result<Drive> {
    let (world, csv) = (format!("base = 'flat'\nstart.at = [0, 0]\n{world}"), inputs.replace(';', "\n"));
    let setup = Setup {
        vehicle: Some(if vehicle.contains('\n') { "own.toml" } else { vehicle }.into()),
        world: Some("ground.toml".into()),
        inputs: (!inputs.is_empty()).then(|| "inputs.csv".into()),
        duration: Some(600.0),
        ..setup("free", set)
    };
    Drive::new(&setup, &files(&[("own.toml", vehicle), ("ground.toml", &world), ("inputs.csv", &csv)]))
}

fn rover(vehicle: &str, world: &str, set: &[&str], inputs: &str) -> Drive {
    try_rover(vehicle, world, set, inputs).unwrap_or_else(|error| panic!("{error}"))
}

fn wait(drive: &mut Drive, seconds: f64) {
    drive.advance((seconds * 1000.0) as u32).unwrap();
}

fn place(drive: &Drive) -> DVec2 {
    DVec2::new(channel(drive, "x"), channel(drive, "y"))
}

#[track_caller]
fn near(drive: &Drive, name: &str, expected: f64, within: f64) {
    let value = channel(drive, name);
    assert!((value - expected).abs() <= within, "{name} is {value}, not {expected} within {within}");
}

/// Where a body's point is, and the body's pitch about the chassis' lateral axis.
fn body(drive: &Drive, name: &str, point: DVec3) -> (DVec3, f64) {
    let index = drive.stage().model.outline().bodies.iter().position(|body| body.name == name).unwrap();
    let pose = drive.still().poses[index];
    let up = pose.rotation.inverse() * DVec3::Z;
    (pose.position + pose.rotation * point, libm::atan2(-up.x, up.z))
}

/// The heights of the six hubs after creeping at a step as tall as a wheel.
fn hubs_after_the_step(friction: f64, gravity: f64, seconds: f64) -> Vec<f64> {
    let world = format!("box = [{{ at = [6.2, 0], size = [10, 6, 0.4] }}]\nsurfaces.rock.friction = {friction}");
    let mut drive = rover("rover-6", &world, &[ROCK, &format!("world.gravity={gravity}")], "time,speed;0,0.05");
    wait(&mut drive, seconds);
    let wheels = drive.stage().model.outline().wheels;
    assert!(wheels.len() == 6 && wheels.iter().all(|wheel| wheel.radius == 0.2) && drive.crashes() == 0);
    wheels.iter().map(|it| body(&drive, &format!("wheel.{}", it.name), it.center.into()).0.z).collect()
}

#[test]
fn six_wheels_climb_a_step_of_their_own_height_with_grip_and_not_without() {
    for gravity in [9.81, 1.62] {
        let climbed = hubs_after_the_step(0.8, gravity, 65.0);
        assert!(climbed.iter().all(|height| (height - 0.6).abs() < 0.01), "{gravity}: {climbed:?}");
    }
    let stuck = hubs_after_the_step(0.3, 9.81, 30.0);
    assert!(stuck.iter().all(|height| (height - 0.2).abs() < 0.01), "{stuck:?}");
}

#[test]
fn the_body_pitches_by_the_mean_of_its_rockers_and_no_wheel_lifts() {
    let block = "box = [{ at = [1.9, 0.72], size = [1.2, 0.5, 0.25] }]";
    let (mut drive, mut most) = (rover("rover-6", block, &[ROCK], "time,speed;0,0.2"), 0.0_f64);
    wait(&mut drive, 5.5);
    // The left front wheel alone is up, and the bogie's pivot rises by 0.46 of 0.9 of that.
    assert!(SIX.iter().all(|name| channel(&drive, &format!("wheel.{name}.fz")) > 150.0));
    for _ in 0..60 {
        let [left, right] = ["rocker.left", "rocker.right"].map(|name| body(&drive, name, DVec3::ZERO).1);
        near(&drive, "pitch", 0.5 * (left + right), 0.002);
        near(&drive, "joint.rocker", 0.5 * (left - right), 1e-9);
        most = most.max((left - right).abs());
        wait(&mut drive, 0.2);
    }
    assert!(most > 0.08, "the rockers differed by only {most} rad");
}

#[test]
fn the_legs_level_the_body_as_far_as_they_reach_and_share_the_load() {
    for (gravity, heading) in [(1.62, 0.0), (1.62, 1.571), (9.81, 0.8)] {
        let set = ["world.slope=14 deg", &format!("world.gravity={gravity}"), &format!("start.heading={heading}")];
        let mut drive = rover("rover-4", "", &set, "time,speed,leveling;0,0.3,1;5,0.3,0");
        wait(&mut drive, 5.0);
        ["roll", "pitch"].iter().for_each(|name| near(&drive, name, 0.0, 0.004));
        wait(&mut drive, 4.0);
        let tilt = drive.frame().vehicles[0].tilt.to_degrees();
        assert!((14.0..17.0).contains(&tilt), "switched off, it tilts by {tilt}°");
    }
    let mut steep = rover("rover-4", "", &["world.slope=28 deg", MOON], "");
    wait(&mut steep, 4.0);
    // Arms of 0.6 m, on pivots 0.25 m from the middle, use 0.54 rad of their swing.
    let most = libm::atan2(0.6 * libm::sin(0.54), 0.25 + 0.6 * libm::cos(0.54));
    near(&steep, "pitch", most - 28_f64.to_radians(), 0.01);

    let block = "box = [{ at = [2.4, 0.7], size = [2, 0.5, 0.12] }]";
    let mut twisted = rover("rover-4", block, &[MOON], "time,speed;0,0.3;4,0.3;4,0");
    wait(&mut twisted, 10.0);
    FOUR.iter().for_each(|name| near(&twisted, &format!("wheel.{name}.fz"), 194.0 * 1.62 / 4.0, 4.0));
    ["roll", "pitch"].iter().for_each(|name| near(&twisted, name, 0.0, 0.004));
}

#[test]
fn they_start_settled_and_hold_still_on_a_slope_under_any_gravity() {
    for (name, gravity) in [("rover-6", 1.62), ("rover-6", 9.81), ("rover-4", 0.3), ("reference-rover", 24.8)] {
        let set = ["world.slope=20 deg", "start.heading=0.6", ROCK, &format!("world.gravity={gravity}")];
        let mut drive = rover(name, "", &set, "");
        assert!(channel(&drive, "ground_speed") < 0.001);
        let first = place(&drive);
        wait(&mut drive, 6.0);
        let rest = place(&drive);
        wait(&mut drive, 6.0);
        let moved = [rest.distance(first), rest.distance(place(&drive))];
        assert!(moved[0] < 0.02 && moved[1] < 2e-4, "{name} under {gravity} moved by {moved:?} m");
    }
}

#[test]
fn a_motor_keeps_to_its_speed_and_its_torque_and_its_work_is_counted() {
    let lossless = "surfaces.asphalt.rolling_resistance = 0";
    let (slope, weight) = (0.2_f64, 202.0 * 9.81);
    let set = ["world.slope=0.2", "world.gravity=9.81"];
    let mut drive = rover("rover-6", lossless, &set, "time,throttle;0,1");
    wait(&mut drive, 3.0);
    let (energy, height) = (channel(&drive, "energy"), channel(&drive, "z"));
    wait(&mut drive, 2.0);
    near(&drive, "wheel.ml.spin", 4.0 * std::f64::consts::PI, 1e-4);
    near(&drive, "motor_torque", weight * libm::sin(slope) * 0.2 / 6.0, 0.2);
    // What does not lift it is lost in slip.
    let lifting = weight * (channel(&drive, "z") - height) / (1.0 - channel(&drive, "slip"));
    near(&drive, "energy", energy + lifting, 0.01 * lifting);

    // With 8 N·m on each wheel, the rest of the slope's pull rolls it back.
    let weak = SIX.map(|name| format!("vehicle.actuator.spin.{name}.torque=8 N m"));
    let set = Vec::from_iter(weak.iter().map(String::as_str).chain(set));
    let mut drive = rover("rover-6", lossless, &set, "time,throttle;0,1");
    wait(&mut drive, 1.5);
    near(&drive, "motor_torque", 8.0, 1e-9);
    let acceleration = (6.0 * 8.0 / 0.2 - weight * libm::sin(slope)) / (202.0 + 6.0 * 0.18 / 0.04);
    near(&drive, "long_acc", acceleration * libm::cos(slope), 0.02);
}

#[test]
fn steered_wheels_roll_around_one_center_and_a_tank_skids() {
    for name in ["rover-6", "rover-4", "reference-rover"] {
        let mut drive = rover(name, "", &[MOON], "time,speed,steer_angle;0,0.3,0.5");
        wait(&mut drive, 4.0);
        let curvature = libm::tan(0.5) / drive.stage().model.wheelbase;
        near(&drive, "yaw_rate", 0.3 * curvature, 0.003);
        FOUR.iter().for_each(|wheel| near(&drive, &format!("wheel.{wheel}.slip_angle"), 0.0, 0.01));

        let [steered, tank] = [0, 1].map(|tank| {
            let mut drive = rover(name, "", &[MOON], &format!("time,steer,tank_steering;0,-1,{tank}"));
            wait(&mut drive, 6.0);
            assert!(place(&drive).length() < 0.2 && channel(&drive, "yaw") < -0.4, "{name} {tank}");
            ["slip", "motor_torque", "joint.steer.fl"].map(|name| channel(&drive, name).abs())
        });
        assert!(steered[0] < 0.02 && tank[0] > 0.2 && tank[1] > 5.0 * steered[1], "{name}: {steered:?} {tank:?}");
        assert!(steered[2] > 0.8 && tank[2] < 1e-3);
    }
}

#[test]
fn the_mast_moves_at_its_motors_speeds_and_stops_at_its_limits() {
    let mut drive = rover("rover-6", "", &[], "time,mast_pan (deg),mast_tilt (deg);0,120,-200");
    wait(&mut drive, 1.0);
    near(&drive, "mast_pan", 90_f64.to_radians(), 0.02);
    near(&drive, "mast_tilt", -60_f64.to_radians(), 0.02);
    wait(&mut drive, 1.0);
    near(&drive, "mast_pan", 120_f64.to_radians(), 1e-4);
    near(&drive, "mast_tilt", -1.3, 1e-4);
}

fn from_the_manual() -> &'static str {
    let manual = include_str!("../../../../docs/rovers.md");
    manual.split("```toml\n").filter_map(|it| it.split("```").next()).find(|it| it.contains("actuator = [")).unwrap()
}

#[test]
fn the_manuals_six_wheeler_drives_turns_and_finds_a_waypoint() {
    let mut drive = rover(from_the_manual(), "", &[], "time,throttle,steer;0,1,0;3,1,0;3,0,1");
    assert!(drive.stage().model.outline().wheels.len() == 6 && drive.warnings().is_empty(), "{:?}", drive.warnings());
    wait(&mut drive, 3.0);
    near(&drive, "speed", std::f64::consts::TAU * 0.2, 0.03);
    wait(&mut drive, 4.0);
    assert!(channel(&drive, "yaw") > 1.0);

    let mut drive = rover(from_the_manual(), "", &[MOON], "time,waypoint_x,waypoint_y;0,-3,4");
    wait(&mut drive, 20.0);
    assert!(place(&drive).distance(DVec2::new(-3.0, 4.0)) < 0.3, "{}", place(&drive));
}

#[test]
fn an_actuator_that_cannot_do_its_job_is_refused() {
    let refused = |vehicle: &str, set: &str, inputs: &str, words: &str| {
        let error = try_rover(vehicle, "", &[set], inputs).err().unwrap().to_string();
        assert!(error.contains(words), "{error}");
    };
    refused("rover-6", "vehicle.actuator.pan.job=drive", "", "a wheel's axle");
    refused("rover-6", "vehicle.actuator.tilt.job=steer", "", "an upright hinge that carries a wheel");
    refused("rover-6", "vehicle.actuator.pan.job=level", "", "raises and lowers a wheel");
    refused("rover-6", "vehicle.actuator.spin.fl.job=level", "", "needs a `limit`");
    refused("rover-6", "vehicle.actuator.pan.name=tilt", "", "exists already");
    refused("rover-6", "vehicle.actuator.pan.name=pam", "", "no coordinate `pam`");
    refused("rover-6", "vehicle.actuator.pan.speed=0", "", "must be positive");
    let on_the_quad =
        |name, job| format!("vehicle.actuator=[{{ name = '{name}', job = '{job}', speed = 1, torque = 1 }}]");
    refused("quad", &on_the_quad("spin.fl", "drive"), "", "has an `engine`");
    refused("quad", &on_the_quad("steer", "steer"), "", "a `servo` steers");
    refused("rover-6", MOON, "time,waypoint_x;0,1", "`waypoint_y`");
    refused("rover-6", MOON, "time,heading,steer;0,1,0", "the same control");
    refused("rover-6", "controls.waypoint_y=3", "", "`waypoint_x`");
}
