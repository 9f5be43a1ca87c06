//! A slice of `cargo xtask soak`, the proof that its checks can fail, and what it has found.

mod findings;
#[path = "../../examples/soak/trial/mod.rs"]
mod trial;

use glam::DVec3;
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng, TestRunner};
use skidpad_sim::{AgentId, Sim};
use std::sync::LazyLock;
use trial::watch::{Ledger, MOST_GAIN, Watch};
use trial::{Garage, Kind, Trial, variety};

static GARAGE: LazyLock<Garage> = LazyLock::new(Garage::new);
const IT: AgentId = AgentId(0);

#[test]
fn every_vehicle_survives_a_moment_in_every_world() {
    let trials = (0..GARAGE.pairs.len() as u64).map(|seed| Trial::numbered(&GARAGE, seed));
    let failures = trials.filter_map(|trial| {
        let outcome = trial.run(&GARAGE, 1.5, false);
        assert!(outcome.failure.is_some() || outcome.seconds >= 1.5 && outcome.gain <= MOST_GAIN, "{trial}");
        Some(format!("{trial}: {}\n  cargo xtask soak --only {}\n", outcome.failure?, trial.seed))
    });
    let failures: String = failures.collect();
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn random_valid_vehicles_gain_no_energy_and_survive_any_controls() {
    let subjects = Vec::from_iter(GARAGE.pairs.iter().filter(|(_, world)| world == "flat").map(|it| it.0.clone()));
    let factors = prop::collection::vec((any::<prop::sample::Index>(), 1.0 / variety::SPREAD..variety::SPREAD), 1..16);
    let config = ProptestConfig { cases: 32, max_shrink_iters: 64, failure_persistence: None, ..Default::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::XorShift));
    let result = runner.run(&(prop::sample::select(subjects), factors, 0..1000_u64), |(subject, factors, seed)| {
        let figures = variety::figures(&GARAGE, &subject);
        let changes = factors.iter().map(|(index, factor)| variety::change(index.get(&figures), *factor));
        let changes = variety::valid(&GARAGE, &subject, changes);
        prop_assume!(!changes.is_empty());
        for kind in [Kind::Throws, Kind::Controls] {
            let trial = Trial { seed, kind, subject: subject.clone(), world: "flat".into(), changes: changes.clone() };
            prop_assert_eq!(trial.run(&GARAGE, 3.0, false).failure, None, "{}", trial);
        }
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}

fn standing(vehicle: &str) -> Sim {
    let setup = crate::setup("free", &[&format!("vehicle={vehicle}"), "world.air_density=0"]);
    crate::start(&setup, &GARAGE.files).sim().clone()
}

#[test]
fn the_checks_notice_a_vehicle_that_is_buried_flung_or_not_finite() {
    let (up, zero) = (DVec3::Z, DVec3::ZERO);
    for (offset, velocity, complaint) in
        [(-0.7 * up, zero, "under the ground"), (zero, 200.0 * up, "flung"), (zero, DVec3::NAN, "not finite")]
    {
        let (mut sim, watch) = (standing("quad"), Watch::new(1.0, false));
        assert_eq!(watch.look(&sim), Ok(()));
        sim.vehicle_mut(IT).launch(offset, velocity, zero);
        assert!(watch.look(&sim).is_err_and(|why| why.contains(complaint)), "{complaint}");
    }
}

#[test]
fn the_checks_notice_a_bad_frame_and_a_panic() {
    let (mut frame, watch) = (crate::ride("free", &[]).frame(), Watch::new(1.0, false));
    assert_eq!(watch.read_frame(&frame), Ok(()));
    frame.time = f64::NAN;
    assert_eq!(watch.read_frame(&frame), Err("the frame's `time` is not finite".to_owned()));

    let lost = Trial { world: "nowhere".into(), ..Trial::numbered(&GARAGE, 0) };
    assert!(lost.run(&GARAGE, trial::LENGTH, false).failure.is_some_and(|why| why.contains("panicked")));
}

#[test]
fn the_ledger_notices_a_gain_of_two_percent_and_none_in_free_flight() {
    for (boost, is_sound) in [(1.0, true), (1.01, false)] {
        let (mut sim, mut watch) = (standing("reference-car"), Watch::new(1.0, false));
        sim.vehicle_mut(IT).launch(DVec3::Z * 10.0, DVec3::X * 40.0, DVec3::ZERO);
        let mut ledger = Ledger::open(&sim);
        sim.vehicle_mut(IT).launch(DVec3::ZERO, DVec3::X * (40.0 * boost), DVec3::ZERO);
        while !watch.is_over() {
            watch.step(&mut sim).unwrap();
            ledger.follow(&sim, false);
        }
        assert_eq!(watch.judge(&ledger).is_ok(), is_sound, "{}", ledger.gain());
    }
}
