//! Faults that were found and mended. Each is set up by hand, since a seed's trial changes with the content.

use super::trial::watch::{Ledger, Watch};
use super::trial::{Kind, Subject, Trial};
use super::{GARAGE, IT};
use crate::{channel, files, setup, start};
use glam::DVec3;
use skidpad_drive::Setup;
use skidpad_vehicle::{Controls, Vehicle};

/// The most that the energy rises in two seconds after a `throw`, as a share of the peak kinetic energy.
fn gain(set: &[&str], throw: impl FnOnce(&mut Vehicle)) -> f64 {
    let (mut sim, mut watch) = (start(&setup("free", set), &files(&[])).sim().clone(), Watch::new(2.0, false));
    sim.set_controls(IT, Controls { gear: 0, ..Controls::default() });
    throw(sim.vehicle_mut(IT));
    let mut ledger = Ledger::open(&sim);
    while !watch.is_over() {
        watch.step(&mut sim).unwrap();
        ledger.follow(&sim, false);
    }
    ledger.gain()
}

#[test]
fn a_tire_as_stiff_as_the_step_allows_gains_nothing_by_bouncing() {
    for speed in [1.0, 2.0, 3.0, 3.9] {
        let gain = gain(&["vehicle=whipple"], |it| it.launch(DVec3::ZERO, DVec3::NEG_Z * speed, DVec3::ZERO));
        assert!(gain < 0.01, "{gain} at {speed} m/s");
    }
}

#[test]
fn nor_does_it_by_landing_on_its_side() {
    for roll_rate in [1.5, 2.0, 2.5, 5.5] {
        let gain = gain(&["vehicle=whipple"], |it| it.launch(DVec3::ZERO, DVec3::Z * 4.0, DVec3::X * roll_rate));
        assert!(gain < 0.01, "{gain} at {roll_rate} rad/s");
    }
}

#[test]
fn nor_by_landing_on_its_nose() {
    // A seed's throws on a plane do not depend on the content.
    let subject = Subject { vehicle: "whipple".into(), model: None, is_reference: true };
    let trial = Trial { seed: 3779, kind: Kind::Throws, subject, world: "flat".into(), changes: Vec::new() };
    assert_eq!(trial.run(&GARAGE, 20.0, false).failure, None);
}

#[test]
fn a_stiff_tire_that_is_too_large_for_its_place_tilts_the_machine_and_does_not_throw_it() {
    let large = ["radius=0.438", "width=0.145"].map(|it| format!("vehicle.wheel.front.tire.{it}"));
    let set = ["vehicle=sharp-1971", "vehicle.body.chassis.mass=302", "start.speed=10", &large[0], &large[1]];
    let drive = start(&setup("free", &set), &files(&[]));
    // The front hub rises by the 0.133 m that its radius has grown, over a wheelbase of 1.4145 m.
    assert!((channel(&drive, "pitch") + libm::asin(0.1332 / 1.4145)).abs() < 0.002, "{}", channel(&drive, "pitch"));
}

#[test]
fn a_simple_car_pays_for_being_lifted_over_rough_ground() {
    for model in ["vehicle.model=7dof", "vehicle.model=8dof", "vehicle.model=9dof"] {
        let gain = gain(&["vehicle=reference-car", model, "world.roughness=H"], |it| it.roll_at(30.0));
        assert!(gain < 0.01, "{gain} with {model}");
    }
}

#[test]
fn nor_is_it_kicked_up_by_a_step() {
    let step = "world.box=[{ at = [24, 0], size = [40, 10, 0.12] }]";
    for speed in [3.0, 6.0] {
        let gain = gain(&["vehicle=reference-car", "vehicle.model=7dof", step], |it| it.roll_at(speed));
        assert!(gain < 0.01, "{gain} at {speed} m/s");
    }
}

#[test]
fn a_simple_car_stays_out_of_the_ground_in_a_dive_and_at_a_steep_face() {
    // Each step is watched for a center of mass under the ground.
    let dive = gain(&["vehicle=sedan", "vehicle.model=7dof"], |it| {
        it.launch(DVec3::ZERO, DVec3::new(40.0, 0.0, -20.0), DVec3::ZERO);
    });
    let mound = "world.mound=[{ at = [20, 0], size = [8, 8, 3] }]";
    let face = gain(&["vehicle=sedan", "vehicle.model=8dof", mound], |it| it.roll_at(35.0));
    assert!(dive < 0.01 && face < 0.01, "{dive} and {face}");
}

/// Straight, and banked by 0.5 rad within 30 m. A car leaps there, which leaves its estimate of speed too high.
const TWISTING: &str = r#"<OpenDRIVE><header revMajor="1" revMinor="6"/><road length="400" id="1" junction="-1">
<planView><geometry s="0" x="0" y="0" hdg="0" length="400"><line/></geometry></planView>
<lateralProfile><superelevation s="0" a="0" b="0" c="0" d="0"/><superelevation s="50" a="0" b="0.0166667" c="0" d="0"/>
<superelevation s="80" a="0.5" b="0" c="0" d="0"/></lateralProfile>
<lanes><laneSection s="0"><center><lane id="0" type="none"/></center>
<right><lane id="-1" type="driving"><width sOffset="0" a="12" b="0" c="0" d="0"/></lane></right>
</laneSection></lanes></road></OpenDRIVE>"#;

#[test]
fn after_a_twisting_bank_the_abs_lets_the_brakes_work_again() {
    let files = files(&[("twist.xodr", TWISTING), ("stop.csv", "time,brake,heading\n0,0,0\n1,0,0\n1.1,0.25,0\n")]);
    let [plain, assisted] = ["vehicle.assist.abs=false", "vehicle.assist.abs=true"].map(|abs| {
        let setup = setup("free", &["vehicle=sedan", abs, "start.at=[35, -6]", "start.speed=25"]);
        let (world, inputs) = (Some("twist.xodr".into()), Some("stop.csv".into()));
        let mut drive = start(&Setup { world, inputs, duration: Some(9.0), ..setup }, &files);
        drive.advance(u32::MAX).unwrap();
        assert!(channel(&drive, "speed").abs() < 0.1, "with {abs} it still goes at {}", channel(&drive, "speed"));
        channel(&drive, "x") - 35.0
    });
    println!("It stops in {plain:.1} m without ABS, and in {assisted:.1} m with it");
    // A wheel in the air rightly costs some braking. Brakes that stayed off took over 150 m.
    assert!(assisted < 1.2 * plain);
}
