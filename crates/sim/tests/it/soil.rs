//! Wheels and hulls in soft soil.

use crate::rig::*;
use glam::{DVec3, Vec3Swizzles, dvec3};
use skidpad_sim::{AgentId, Placement};
use skidpad_vehicle::Controls;

const MOON: &str = "surface = 'regolith'\ngravity = 1.62\nair_density = 0";
const ROVER: Setup = Setup { vehicle: "reference-rover", world: "surface = 'grc-1'", ..QUAD };

/// A rover's throttle is a share of its top speed.
fn going(gear: i8) -> Controls {
    Controls { throttle: 0.5, gear, ..Controls::default() }
}

fn sinkage(rig: &Rig, wheel: usize) -> f64 {
    rig.vehicle().wheel(wheel).sinkage
}

#[test]
fn a_braked_vehicle_stands_on_a_soft_slope() {
    for (vehicle, sets, ground) in [
        ("quad", &[][..], "surface = 'dry-sand'"),
        ("sedan", &[], "surface = 'sandy-loam'"),
        ("sedan", &["model=7dof"], "surface = 'sandy-loam'"),
        ("rover-6", &[], MOON),
        ("rover-6", &[], "surface = 'heavy-clay'"),
    ] {
        let world = &format!("slope = '15 deg'\n{ground}");
        let mut rig = Setup { vehicle, sets, world, heading: 0.7, ..QUAD }.start();
        rig.hold(5.0, braked());
        let before = rig.motion().position;
        rig.hold(5.0, braked());
        let drift = rig.motion().position.distance(before);
        assert!(drift < 1e-5 && sinkage(&rig, 0) > 0.0, "{vehicle} on {ground} drifts {drift} m");
    }
}

#[test]
fn soil_never_gives_energy() {
    // It crosses rock and springy ground, which it must climb out onto.
    let strips = "[surfaces.mat]\nfriction = 0.8\nsoftness = '0.02 mm/N'\n\
                  [[region]]\nsurface = 'rock'\narea = { at = [3, 0], size = [1, 40] }\n\
                  [[region]]\nsurface = 'mat'\narea = { at = [2, 0], size = [1, 40] }";
    let weak = "surface = 'us-snow'\ngravity = 1.62";
    for (vehicle, ground) in
        [("quad", "surface = 'dry-sand'"), ("quad", MOON), ("quad", "surface = 'wet-heavy-clay'"), ("quad", weak)]
    {
        for (drop, spin) in [(0.0, DVec3::ZERO), (0.6, dvec3(0.5, 0.3, 2.0)), (1.0, dvec3(3.0, 1.0, 1.0))] {
            let world = &format!("{ground}\n{strips}");
            let mut rig = Setup { vehicle, sets: &["rider.mass=0"], world, speed: 5.0, ..QUAD }.start();
            rig.launch(DVec3::Z * drop, dvec3(5.0, 1.0, 0.0), spin);
            let (start, mut least, mut gain) = (rig.energy(), f64::INFINITY, 0.0_f64);
            rig.drive(4.0, |rig| {
                (least, gain) = (least.min(rig.energy()), gain.max(rig.energy() - least));
                Some(neutral())
            });
            // What the carcass, the soil's shear and the mat hold for a while is not counted as energy.
            let lost = start - rig.energy();
            println!("{ground:?}, drop {drop}: gained {gain:.1} J at most, lost {lost:.0} J");
            assert!(lost > 100.0 && gain < 0.01 * lost, "{ground}, drop {drop}: {gain} J gained, {lost} J lost");
        }
    }
}

#[test]
fn reversing_mirrors_driving() {
    let [forward, backward] = [1, -1].map(|gear| {
        let mut rig = ROVER.start();
        rig.hold(10.0, going(gear));
        (rig.motion().speed / rig.vehicle().rim_speed(0), sinkage(&rig, if gear > 0 { 0 } else { 2 }))
    });
    assert!((forward.0 / backward.0 - 1.0).abs() < 0.002 && (forward.1 / backward.1 - 1.0).abs() < 0.01);
}

#[test]
fn a_rut_stays_and_eases_the_next_vehicles_way() {
    let torque_after_8_s = |rig: &mut Rig, id: AgentId| {
        for _ in 0..8000 {
            rig.sim.set_controls(id, going(1));
            rig.sim.step().unwrap();
        }
        (rig.sim.vehicle(id).drive_torque(), rig.sim.vehicle(id).wheel(0).sinkage)
    };
    let mut rig = ROVER.start();
    let fresh = torque_after_8_s(&mut rig, AgentId(0));
    assert!(sinkage(&rig, 2) > 1.05 * sinkage(&rig, 0), "the rear wheel deepens the front one's rut");
    rig.hold(8.0, going(1));
    let ruts = rig.sim.ruts();
    assert!(ruts.at(glam::dvec2(1.0, 0.61)).depth > 0.5 * fresh.1 && ruts.at(glam::dvec2(1.0, 0.0)).depth == 0.0);

    let model = rig.vehicle().model().clone();
    let second = rig.sim.add_vehicle("second", model, Placement::default()).unwrap();
    let rutted = torque_after_8_s(&mut rig, second);
    println!("torque and sinkage: {fresh:?} on fresh soil, {rutted:?} in the ruts");
    assert!(rutted.0 < 0.9 * fresh.0 && rutted.1 > 1.1 * fresh.1);
}

#[test]
fn a_snapshot_takes_the_ruts_back() {
    let mut rig = ROVER.start();
    rig.hold(3.0, going(1));
    let (snapshot, ruts) = (rig.sim.snapshot(), rig.sim.ruts().digest());
    let there_and_back = |rig: &mut Rig| {
        rig.hold(2.0, going(1));
        rig.hold(4.0, going(-1));
        rig.sim.digest()
    };
    let first = there_and_back(&mut rig);
    assert_ne!(rig.sim.ruts().digest(), ruts);
    rig.sim.restore(&snapshot);
    assert_eq!((rig.sim.ruts().digest(), there_and_back(&mut rig)), (ruts, first));
}

#[test]
fn a_rover_digs_itself_in_on_a_steep_slope_and_backs_out() {
    let mut rig = Setup { vehicle: "rover-6", world: &format!("slope = '28 deg'\n{MOON}"), ..QUAD }.start();
    let start = sinkage(&rig, 0);
    rig.hold(15.0, Controls { throttle: 0.2, ..going(1) });
    let (stuck, dug) = (rig.motion(), sinkage(&rig, 0));
    assert!(stuck.speed.abs() < 0.01 && dug > 5.0 * start, "{} m/s, {start} m to {dug} m", stuck.speed);
    rig.hold(12.0, Controls { throttle: 0.2, ..going(-1) });
    assert!(rig.motion().position.x < stuck.position.x - 2.0 && sinkage(&rig, 0) < 0.3 * dug);
}

#[test]
fn skid_steering_takes_more_torque_than_steered_wheels_on_the_spot() {
    let [steered, skidding] = [false, true].map(|tank_steering| {
        let mut rig = Setup { vehicle: "rover-6", world: MOON, ..QUAD }.start();
        rig.hold(6.0, Controls { steer: 1.0, tank_steering, ..Controls::default() });
        assert!(rig.motion().yaw > 1.5 && rig.motion().position.xy().length() < 0.4);
        rig.vehicle().monitor().motor_torque
    });
    assert!(skidding > 2.0 * steered, "{skidding} and {steered} N·m");
}

#[test]
fn a_car_in_deep_snow_rests_on_its_hull_and_gets_nowhere() {
    let mut rig = Setup { vehicle: "sedan", world: "surface = 'us-snow'", ..QUAD }.start();
    rig.hold(2.0, braked());
    let (vehicle, weight) = (rig.vehicle(), rig.vehicle().model().mass * 9.81);
    let (on_hull, on_wheels) = (vehicle.hull_force().z, vehicle.wheels().map(|wheel| wheel.force.z).sum::<f64>());
    assert!(on_hull > 0.2 * weight && ((on_hull + on_wheels) / weight - 1.0).abs() < 0.01);
    rig.hold(4.0, Controls { throttle: 0.5, assists_off: true, ..Controls::default() });
    assert!(rig.motion().position.x.abs() < 0.3 && rig.vehicle().rim_speed(2) > 5.0);
}

#[test]
fn a_wheel_finds_a_rock_that_lies_below_the_surface_but_not_one_below_its_rut() {
    for (cover, is_felt) in [(0.02, true), (0.1, false)] {
        let slab = format!("[[box]]\nat = [2, 0.61]\nsize = [1, 0.5, 0.2]\nlift = {}", -0.2 - cover);
        let mut rig = Setup { world: &format!("surface = 'grc-1'\n{slab}"), ..ROVER }.start();
        assert!(rig.drive(20.0, |rig| (rig.vehicle().wheel(0).point.x < 2.2).then(|| going(1))));
        let (left, right) = (sinkage(&rig, 0), sinkage(&rig, 1));
        assert!((left - if is_felt { cover } else { right }).abs() < 0.002 && right > 0.035, "{left} and {right} m");
    }
}

#[test]
fn a_dirt_bike_rounds_a_bend_on_loam() {
    let mut rig = Setup { vehicle: "dirt-bike", world: "surface = 'sandy-loam'", speed: 10.0, ..QUAD }.start();
    for _ in 0..6000 {
        rig.step(Controls { steer: 0.2, ..rig.cruise(10.0) });
    }
    let motion = rig.motion();
    assert!(motion.lat_acc > 0.5 && (libm::tan(-motion.roll) * 9.81 / motion.lat_acc - 1.0).abs() < 0.3, "{motion:?}");
}
