//! Stability control, and all the assists together.

use crate::driveline_rig::*;
use crate::rig::*;
use skidpad_control::SpeedHold;
use skidpad_sim::Assisting;
use skidpad_vehicle::Controls;
use std::f64::consts::TAU;

const STABILITY: &[&str] = &["assist.stability=true"];
const ALL: &[&str] = &["assist.abs=true", "assist.traction=true", "assist.stability=true"];

/// Coasts through one period of a 0.7 Hz sine that dwells for half a second at its second peak.
/// Returns the greatest side slip (rad), the yaw rate 1 s after the steering over its peak, and the first swerve (m).
fn sine_with_dwell(mut rig: Rig, amplitude: f64) -> (f64, f64, f64) {
    let (period, mut side_slip, mut peak, mut swerve) = (1.0 / 0.7, 0.0_f64, 0.0_f64, 0.0);
    rig.drive(period + 1.5, |rig| {
        let (time, motion) = (rig.sim.time(), rig.motion());
        let phase = time.min(0.75 * period).max(time - 0.5).min(period) / period;
        (side_slip, peak) = (side_slip.max(motion.side_slip.abs()), peak.min(motion.yaw_rate));
        swerve = if time < 1.07 { motion.position.y } else { swerve };
        Some(Controls { steer_angle: Some(amplitude * libm::sin(TAU * phase)), ..Controls::default() })
    });
    (side_slip, rig.motion().yaw_rate / peak, swerve)
}

#[test]
fn it_saves_a_swerve_that_spins_without_it() {
    for vehicle in ["reference-car", "sedan"] {
        for model in MODELS {
            for (ground, speed, amplitude) in
                [("asphalt", 80.0, 0.15), ("wet-asphalt", 80.0, 0.1), ("wet-asphalt", 100.0, 0.2), ("snow", 70.0, 0.07)]
            {
                let [free, held] = [&[][..], STABILITY].map(|sets| {
                    let rig = car(vehicle, &[&[model], &UNASSISTED, sets], &surface(ground), speed * KMH);
                    sine_with_dwell(rig, amplitude)
                });
                println!("{vehicle} {model} {ground} {speed}: {free:.2?} without, {held:.2?} with");
                assert!(
                    free.0 > 0.25 && free.1 > 0.35 && held.0 < 0.17 && held.1.abs() < 0.2 && held.2 > 0.85 * free.2
                );
            }
        }
    }
}

#[test]
fn it_keeps_the_tail_in_when_the_throttle_is_floored_in_a_turn() {
    for vehicle in ["reference-car", "sedan"] {
        let [free, held] = [&[][..], STABILITY].map(|sets| {
            let mut rig = car(vehicle, &[&UNASSISTED, sets], &surface("snow"), 12.0);
            rig.hold(1.5, Controls { steer_angle: Some(0.04), ..throttle(0.05) });
            let floored = Controls { steer_angle: Some(0.04), ..throttle(1.0) };
            -range(&rig.trace(4.0, floored, |rig| rig.motion().side_slip)).0
        });
        println!("{vehicle}: {free:.2} rad without, {held:.2} with");
        assert!(free > 0.5 && held < 0.17);
    }
}

#[test]
fn nothing_acts_in_steady_cornering_below_the_limit() {
    for vehicle in ["reference-car", "sedan", "suv"] {
        for (model, speed) in MODELS.into_iter().zip([10.0, 40.0, 16.0, 22.0]) {
            let (mut rig, mut hold) = (car(vehicle, &[&[model], ALL], "", speed), SpeedHold::default());
            let rate = 0.6 * 2.7 / (speed * speed) + 0.002;
            assert!(rig.drive(30.0, |rig| {
                let steering = Controls { steer_angle: Some(rate * rig.sim.time()), ..Controls::default() };
                (rig.assisting() == Assisting::default()).then(|| rig.holding(&mut hold, speed, steering))
            }));
            println!("{vehicle} {model} at {speed} m/s: first acts at {:.2} g", rig.motion().lat_acc / G);
            assert!(rig.motion().lat_acc > 0.7 * G);
        }
    }
}

#[test]
fn nothing_acts_in_brisk_ordinary_driving() {
    for vehicle in ["reference-car", "sedan", "suv"] {
        for world in ["", "roughness = 'B'\nslope = '5 deg'"] {
            let (mut rig, mut hold) = (car(vehicle, &[ALL], world, 0.0), SpeedHold::default());
            rig.drive(34.0, |rig| {
                let time = rig.sim.time();
                assert_eq!(rig.assisting(), Assisting::default(), "{vehicle} after {time} s on {world:?}");
                // Up to 100 km/h and back to rest, weaving at 0.35 g, and nearly at full lock while slow. Braking makes
                // the neutral reference car oversteer, so that less steering gives as much.
                let weave = if time < 19.0 { 3.5 } else { 2.0 };
                let amplitude = (weave * rig.vehicle().model().wheelbase / (rig.speed() * rig.speed())).min(0.5);
                let steer_angle = Some(amplitude * libm::sin(0.4 * TAU * time));
                let target = (1.8 * time).min(28.0).min(2.0 * (33.0 - time)).max(0.0);
                Some(rig.holding(&mut hold, target, Controls { steer_angle, ..Controls::default() }))
            });
        }
    }
}

#[test]
fn a_banked_turn_is_not_taken_for_a_slide() {
    for vehicle in ["reference-car", "sedan"] {
        let (mut rig, mut hold) = (car(vehicle, &[ALL], "", 25.0), SpeedHold::default());
        for step in 0..9000 {
            // Turning gravity is the same as banking the road: into 15 degrees within 4 s, and out again.
            let time = f64::from(step) * 1e-3;
            let bank = 15.0_f64.to_radians() * (0.25 * time).min(1.0).min(0.25 * (9.0 - time));
            let left = (rig.motion().rotation * glam::DVec3::Y).with_z(0.0);
            rig.sim.set_gravity((left * libm::sin(bank) - glam::DVec3::Z * libm::cos(bank)) * G);
            let steering = Controls { steer_angle: Some(0.075 * bank), ..Controls::default() };
            rig.step(rig.holding(&mut hold, 25.0, steering));
            assert_eq!(rig.assisting(), Assisting::default(), "{vehicle} after {time} s");
        }
    }
}

#[test]
fn a_snapshot_holds_the_assists_and_the_gearbox() {
    let controls = |step: u64| {
        let (steer, pedal) = ([0.0, 0.3, -0.3][step as usize / 600 % 3], f64::from(step % 3000 < 2000));
        Controls { steer, brake_front: 1.0 - pedal, brake_rear: 1.0 - pedal, ..throttle(pedal) }
    };
    let mut rig = car("sedan", &[], &surface("snow"), 20.0);
    let (mut twin, mut seen) = (rig.clone(), [false; 3]);
    for _ in 0..20 {
        twin.hold(0.2, braked());
        twin.sim.restore(&rig.sim.snapshot());
        for _ in 0..300 {
            let controls = controls(rig.sim.steps());
            rig.step(controls);
            twin.step(controls);
            assert_eq!(rig.sim.digest(), twin.sim.digest());
            let Assisting { abs, traction, stability, .. } = rig.assisting();
            seen = [seen[0] || abs, seen[1] || traction, seen[2] || stability];
        }
    }
    assert_eq!(seen, [true; 3]);
}
