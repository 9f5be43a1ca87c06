//! The `speed` input on cars.

use crate::driveline_rig::*;
use crate::rig::*;
use skidpad_control::SpeedHold;
use skidpad_vehicle::Controls;

/// The greatest error (m/s) and the number of shifts while it follows `target`, which is of time.
fn follow(rig: &mut Rig, seconds: f64, target: impl Fn(f64) -> f64) -> (f64, usize) {
    let (mut hold, mut error, mut gears) = (SpeedHold::default(), 0.0_f64, Vec::new());
    rig.drive(seconds, |rig| {
        let target = target(rig.sim.time());
        error = error.max((rig.speed() - target).abs());
        gears.push(rig.vehicle().gear());
        Some(rig.holding(&mut hold, target, Controls { steer_angle: Some(0.0), ..Controls::default() }))
    });
    gears.dedup();
    (error, gears.len() - 1)
}

#[test]
fn it_keeps_the_reference_car_at_80_through_a_ramp_steer() {
    for model in MODELS {
        let mut rig = car("reference-car", &[&[model]], "", 80.0 * KMH);
        let (mut hold, mut error) = (SpeedHold::default(), 0.0_f64);
        assert!(rig.drive(15.0, |rig| {
            error = error.max((rig.speed() - 80.0 * KMH).abs());
            let steering = Controls { steer_angle: Some(0.005 * rig.sim.time()), ..Controls::default() };
            (rig.motion().lat_acc < 0.7 * G).then(|| rig.holding(&mut hold, 80.0 * KMH, steering))
        }));
        println!("{model}: within {error:.3} m/s");
        assert!(error < 0.05);
    }
}

#[test]
fn geared_cars_hold_any_speed_from_the_start_without_hunting() {
    for sets in [["model=7dof", "gearbox.kind=automatic"], ["model=7dof", "gearbox.kind=manual"]] {
        for speed in [5.0, 20.0, 40.0, 65.0, 80.0, 140.0].map(|speed| speed * KMH) {
            let (error, shifts) = follow(&mut car("sedan", &[&sets], "", speed), 4.0, |_| speed);
            assert!(error < 0.05 && shifts == 0, "{sets:?} at {speed} m/s: {error} m/s and {shifts} shifts");
            for slope in [-4, 5] {
                let mut rig = car("sedan", &[&sets], &format!("slope = '{slope} deg'"), speed);
                let (at_first, _) = follow(&mut rig, 10.0, |_| speed);
                let (error, shifts) = follow(&mut rig, 5.0, |_| speed);
                assert!(
                    at_first < 0.8 && error < 0.1 && shifts == 0,
                    "{sets:?} at {speed} m/s on {slope} deg: {at_first} {error} {shifts}"
                );
            }
        }
    }
}

#[test]
fn it_follows_a_changing_target_to_a_stop_and_into_reverse() {
    let ramps = |time: f64| (1.5 * time).min(21.0).min(80.0 - 3.0 * time).max(0.0) - (time - 28.0).clamp(0.0, 3.0);
    for (vehicle, kind, most) in [
        ("reference-car", None, 0.3),
        ("sedan", None, 0.7),
        ("suv", None, 0.7),
        ("sedan", Some("gearbox.kind=manual"), 1.2),
    ] {
        let mut rig = car(vehicle, &[&["model=7dof"], kind.as_slice()], "", 0.0);
        let (error, _) = follow(&mut rig, 35.0, ramps);
        println!("{vehicle} {kind:?}: within {error:.2} m/s, ends {}", rig.speed());
        assert!(error < most && (rig.speed() + 3.0).abs() < 0.05);
    }
}
