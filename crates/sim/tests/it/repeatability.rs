//! Snapshots, faults and violent driving.

use crate::rig::*;
use glam::DVec3;
use skidpad_sim::channels;
use skidpad_vehicle::Controls;

pub const ROCKY: &str =
    "surface = 'dirt'\nslope = '8 deg'\n[[rock]]\nat = [12, 0.4]\nheight = 0.25\n[[rock]]\nat = [20, -1]\nheight = 0.5";

/// Full travel on every control, changing a few times a second.
pub fn violent(seed: u64, steps: u64) -> Controls {
    let draw = |purpose: u64| {
        let key = [seed, purpose, steps / (300 + 170 * purpose)].map(u64::to_le_bytes);
        (xxhash_rust::xxh3::xxh3_64(key.as_flattened()) >> 11) as f64 / (1_u64 << 53) as f64
    };
    Controls {
        steer: if steps < 3500 { 0.0 } else { 3.0 * draw(1) - 1.5 },
        throttle: 3.0 * draw(2),
        brake_front: 6.0 * draw(3) - 5.0,
        brake_rear: 6.0 * draw(4) - 5.0,
        lean: 2.0 * draw(5) - 1.0,
        lean_forward: 2.0 * draw(6) - 1.0,
        gear: if draw(7) < 0.1 { -1 } else { 1 },
        four_wheel_drive: draw(8) < 0.5,
        ..Controls::default()
    }
}

#[test]
fn a_restored_snapshot_continues_identically_through_rollovers() {
    let mut rolled = 0;
    for (seed, vehicle) in (0..6).zip(VEHICLES.into_iter().cycle()) {
        let mut rig = Setup { vehicle, world: ROCKY, ..QUAD }.start();
        let (mut twin, table, mut tilt) = (rig.clone(), channels(&rig.sim), 0.0_f64);
        for _ in 0..20 {
            // The twin has been elsewhere meanwhile, so whatever a snapshot lacks would differ.
            twin.hold(0.2, violent(99, 5000));
            twin.sim.restore(&rig.sim.snapshot());
            for _ in 0..1000 {
                let controls = violent(seed, rig.sim.steps());
                rig.step(controls);
                twin.step(controls);
                assert_eq!(rig.sim.digest(), twin.sim.digest());
                tilt = tilt.max(rig.motion().tilt);
            }
            assert_eq!(rig.vehicle().state(), twin.vehicle().state());
            assert!(table.iter().all(|channel| channel.read(&rig.sim).is_finite()));
        }
        rolled += usize::from(tilt > 1.6);
    }
    assert!(rolled >= 2, "only {rolled} rides rolled over");
}

#[test]
fn a_step_that_diverges_keeps_the_last_good_state_and_names_a_part() {
    let mut rig = Setup { speed: 5.0, ..QUAD }.start();
    rig.hold(0.1, neutral());
    let before = (rig.sim.digest(), rig.motion());
    rig.sim.set_gravity(DVec3::NAN);
    let fault = rig.sim.step().unwrap_err();
    assert_eq!((fault.part.as_str(), fault.time), ("chassis", 0.1));
    assert_eq!((rig.sim.digest(), rig.motion()), before);
}

#[test]
fn the_imu_reads_g_at_rest_and_nothing_in_free_fall() {
    let mut rig = Setup { world: "air_density = 0", ..QUAD }.start();
    let az = channels(&rig.sim).into_iter().find(|channel| channel.name == "imu.az").unwrap();
    assert!((az.read(&rig.sim) - rig.sim.world().gravity()).abs() < 1e-3);
    rig.launch(DVec3::Z * 50.0, DVec3::ZERO, DVec3::ZERO);
    rig.hold(1.5, neutral());
    assert!(az.read(&rig.sim).abs() < 1e-3);
}
