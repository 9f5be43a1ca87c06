//! Rolls, slides, drops and tumbles, with nothing that could add energy.

use super::watch::{Ledger, Verdict, Watch};
use super::{happens, of_any_size, pick, spots};
use glam::{DVec2, DVec3, dvec3};
use skidpad_drive::Drive;
use skidpad_sim::{AgentId, STEP, Sim};
use skidpad_spec::Random;
use skidpad_vehicle::{Controls, Limbs, Vehicle};
use std::f64::consts::TAU;

const IT: AgentId = AgentId(0);
/// So many throws start from one spot, and each lasts this long, s.
const THROWS: usize = 3;
const FLIGHT: f64 = 5.0;
/// For the gearbox to go into neutral, s.
const SHIFT: f64 = 0.2;
/// The fastest throw along the ground, m/s, the highest, m, and the fastest tumble, rad/s.
const FASTEST: f64 = 50.0;
const HIGHEST: f64 = 15.0;
const TUMBLE: f64 = 10.0;
/// m/s. A 7-, 8- or 9-DOF car is lifted onto any step that it reaches, and any slower it could not pay for one of 0.4 m.
const CLIMBING: f64 = 3.0;

pub fn throw_about(drive: &Drive, random: &mut Random, watch: &mut Watch) -> Verdict {
    while !watch.is_over() {
        let spot = spots::any(&drive.stage().world, random);
        let mut settled = drive.stage().place(spot, 0).map_err(|error| error.to_string())?;
        settled.set_controls(IT, Controls { gear: 0, brake_front: 1.0, brake_rear: 1.0, ..Controls::default() });
        (0..(SHIFT / STEP) as u32).try_for_each(|_| settled.step()).map_err(|fault| fault.to_string())?;
        for _ in 0..THROWS {
            let mut sim = settled.clone();
            let controls = at_rest(sim.vehicle(IT), random);
            sim.set_controls(IT, controls);
            let gravity = sim.gravity().length();
            throw(sim.vehicle_mut(IT), gravity, random);
            follow(&mut sim, watch)?;
        }
    }
    Ok(())
}

/// In neutral, with the hands still or off, and perhaps braked.
fn at_rest(vehicle: &Vehicle, random: &mut Random) -> Controls {
    let [brake_front, brake_rear] = pick(random, &[[0.0; 2], [0.0; 2], [0.0; 2], [0.0, 1.0], [1.0; 2]]);
    let steer_torque = (vehicle.model().is_single_track() || happens(random, 0.5)).then_some(0.0);
    Controls { gear: 0, brake_front, brake_rear, steer_torque, leveling: false, ..Controls::default() }
}

fn throw(vehicle: &mut Vehicle, gravity: f64, random: &mut Random) {
    let model = vehicle.model().clone();
    let is_simple = model.car().is_some_and(|car| car.model != "14dof");
    // Legs go on working unless their owner is knocked off them.
    let slowest = model.legs().map_or(if is_simple { CLIMBING } else { 1.0 }, |legs| legs.run + 3.0);
    let speed = of_any_size(random, slowest, FASTEST).max(of_any_size(random, slowest, FASTEST));
    if happens(random, 0.4) {
        return vehicle.roll_at(speed * pick(random, &[1.0, 1.0, 1.0, -1.0]));
    }
    let along = vehicle.rotation() * (DVec2::from_angle(random.between(0.0, TAU)) * speed).extend(0.0);
    let spin = dvec3(random.normal(), random.normal(), random.normal()).normalize() * of_any_size(random, 0.1, TUMBLE);
    if is_simple {
        // It never leaves the road.
        return vehicle.launch(DVec3::ZERO, along, spin.project_onto(vehicle.rotation() * DVec3::Z));
    }
    // It is tossed and not lifted, since there may be a branch or a roof above it.
    let rise = (2.0 * gravity * of_any_size(random, 0.1, HIGHEST)).sqrt() * pick(random, &[1.0, 1.0, 1.0, -1.0]);
    let share = if model.is_on_foot() { 1.0 } else { pick(random, &[0.0, 1.0, 1.0]) };
    vehicle.launch(DVec3::ZERO, along * share + DVec3::Z * rise, spin);
}

fn follow(sim: &mut Sim, watch: &mut Watch) -> Verdict {
    let mut ledger = Ledger::open(sim);
    for _ in 0..(FLIGHT / STEP) as u32 {
        if watch.is_over() {
            break;
        }
        // A two-wheeler's rider would put a foot down, and push.
        sim.vehicle_mut(IT).set_limbs(Limbs::default());
        watch.step(sim)?;
        ledger.follow(sim, watch.is_traced);
    }
    watch.judge(&ledger)
}
