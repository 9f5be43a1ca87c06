//! ABS, by its stops.

use crate::driveline_rig::*;
use crate::rig::*;
use skidpad_sim::AgentId;
use skidpad_vehicle::Controls;

const ABS: &[&str] = &["assist.abs=true"];

#[derive(Debug, Default)]
struct Stop {
    distance: f64,
    /// The time for which any wheel was near locking above a walk, s.
    locked: f64,
    /// The greatest of each, in m, rad and m/s.
    aside: f64,
    side_slip: f64,
    speed_error: f64,
}

/// With the pedal floored, until it stands.
fn stop(rig: &mut Rig, steer: impl Fn(&Rig) -> Option<f64>) -> Stop {
    let mut stop = Stop::default();
    assert!(rig.drive(60.0, |rig| {
        let motion = rig.motion();
        stop.distance += motion.velocity.length() * 1e-3;
        stop.aside = stop.aside.max(motion.position.y.abs());
        if motion.speed.abs() > 2.0 && rig.sim.steps() > 0 {
            let is_locked = |index| rig.vehicle().braked_wheel_speed(index) * 0.33 / motion.speed < 0.3;
            stop.locked += 1e-3 * f64::from((0..3).any(is_locked));
            stop.side_slip = stop.side_slip.max(motion.side_slip.abs());
            stop.speed_error = stop.speed_error.max((rig.sim.reference_speed(AgentId(0)) - motion.speed).abs());
        }
        (motion.velocity.length() > 0.05).then(|| Controls { steer_angle: steer(rig), ..braked() })
    }));
    stop
}

fn straight(_: &Rig) -> Option<f64> {
    Some(0.0)
}

#[test]
fn on_wet_asphalt_it_stops_a_tenth_shorter_than_locked_wheels() {
    for model in MODELS {
        for speed in [40.0, 80.0, 130.0] {
            let start = |sets: &[&str]| car("reference-car", &[&[model], sets], &surface("wet-asphalt"), speed * KMH);
            let (locked, assisted) = (stop(&mut start(&[]), straight), stop(&mut start(ABS), straight));
            println!("{model} {speed} km/h: {:.1} m locked; {assisted:.2?}", locked.distance);
            assert!(assisted.distance < 0.9 * locked.distance && assisted.locked < 0.15 && assisted.aside < 0.2);
        }
    }
}

#[test]
fn it_still_steers_where_locked_wheels_go_straight_on() {
    for model in MODELS {
        for speed in [60.0, 100.0] {
            let start = |sets: &[&str]| car("reference-car", &[&[model], sets], &surface("wet-asphalt"), speed * KMH);
            let swerve = |rig: &Rig| Some((0.3 * (rig.sim.time() - 0.3)).clamp(0.0, 0.06));
            let (locked, assisted) = (stop(&mut start(&[]), swerve), stop(&mut start(ABS), swerve));
            println!("{model} {speed} km/h: {:.1} m aside locked; {assisted:.2?}", locked.aside);
            assert!(assisted.aside > 1.5 && assisted.aside > 10.0 * locked.aside && assisted.side_slip < 0.15);
        }
    }
}

#[test]
fn on_any_surface_and_vehicle_it_uses_most_of_the_grip_then_holds() {
    for vehicle in ["reference-car", "sedan", "suv", "quad", "utv"] {
        for (ground, slope, speed) in
            [("asphalt", 0, 25.0), ("snow", 0, 15.0), ("snow", -6, 12.0), ("ice", 0, 12.0), ("wet-asphalt", 0, -8.0)]
        {
            let world = format!("{}\nslope = '{slope} deg'", surface(ground));
            let speed = if vehicle == "quad" { 0.7 * speed } else { speed };
            let locked = stop(&mut car(vehicle, &[&UNASSISTED], &world, speed), straight);
            let mut rig = car(vehicle, &[&UNASSISTED, ABS], &world, speed);
            let assisted = stop(&mut rig, straight);
            println!("{vehicle} {ground} {slope}: {:.1} m locked; {assisted:.2?}", locked.distance);
            assert!(
                assisted.distance < 1.02 * locked.distance + 1.0 && assisted.locked < 0.4 && assisted.speed_error < 1.0
            );
            rig.hold(2.0, braked());
            let place = rig.motion().position;
            rig.hold(1.0, braked());
            assert!(rig.motion().position.distance(place) < 5e-3 && !rig.assisting().abs);
        }
    }
}

#[test]
fn on_split_friction_a_driver_can_keep_the_lane_where_locked_wheels_spin() {
    for (vehicle, model) in
        MODELS.map(|model| ("reference-car", model)).into_iter().chain([("sedan", MODELS[3]), ("suv", MODELS[3])])
    {
        let start = |sets: &[&str], world: &str| car(vehicle, &[&[model], &UNASSISTED, sets], world, 80.0 * KMH);
        let locked = stop(&mut start(&[], SPLIT), Rig::steer_along_x);
        let assisted = stop(&mut start(ABS, SPLIT), Rig::steer_along_x);
        println!("{vehicle} {model}: {:.1} rad locked; {assisted:.2?}", locked.side_slip);
        // On ice alone it would take over 160 m.
        assert!(
            locked.side_slip > 0.5 && assisted.side_slip < 0.1 && assisted.aside < 1.0 && assisted.distance < 110.0
        );
    }
}

#[test]
fn it_finds_the_new_grip_when_the_surface_changes() {
    let world = "[[region]]\nsurface = 'ice'\narea = { at = [25, 0], size = [20, 50] }";
    for vehicle in ["reference-car", "sedan"] {
        let [dry, patched] = ["", world].map(|world| stop(&mut car(vehicle, &[ABS], world, 30.0), straight));
        println!("{vehicle}: {:.1} m dry; {patched:.2?}", dry.distance);
        assert!(patched.distance < dry.distance + 23.0 && patched.locked < 0.15);
    }
}

#[test]
fn after_a_spin_it_finds_the_speed_again_and_stops() {
    for (vehicle, turning) in [("reference-car", 1.2), ("sedan", 2.0), ("suv", 2.5)] {
        let [locked, assisted] = [&[][..], ABS].map(|sets| {
            let mut rig = car(vehicle, &[&["model=7dof"], &UNASSISTED, sets], &surface("wet-asphalt"), 30.0);
            rig.hold(turning, Controls { handbrake: 1.0, steer_angle: Some(0.2), ..Controls::default() });
            assert!(rig.motion().yaw > 0.8);
            stop(&mut rig, straight).distance
        });
        println!("{vehicle}: {locked:.1} m locked, {assisted:.1} m with ABS");
        // Sliding sideways, locked wheels stop best. A reference speed that stayed wrong would not brake at all.
        assert!(assisted < 1.5 * locked);
    }
}

#[test]
fn it_brakes_at_once_after_all_four_wheels_have_spun() {
    for vehicle in ["quad", "suv"] {
        let mut rig = car(vehicle, &[ABS, &["assist.traction=true"]], &surface("snow"), 0.0);
        rig.hold(6.0, Controls { four_wheel_drive: true, ..throttle(1.0) });
        let before = rig.speed();
        rig.hold(2.0, Controls { four_wheel_drive: true, ..braked() });
        println!("{vehicle}: from {before:.1} to {:.1} m/s", rig.speed());
        assert!(before - rig.speed() > 4.0 && rig.vehicle().wheel(0).slip_ratio > -0.3);
    }
}
