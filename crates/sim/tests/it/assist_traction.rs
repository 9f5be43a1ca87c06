//! Traction control.

use crate::driveline_rig::*;
use crate::rig::*;
use skidpad_vehicle::Controls;

const TRACTION: &[&str] = &["assist.traction=true"];

/// After six seconds of full throttle: the speed, and the mean and greatest slip of the fastest tread after the first.
fn launch(mut rig: Rig, is_steered: bool) -> (f64, f64, f64) {
    let mut slips = Vec::new();
    rig.drive(6.0, |rig| {
        slips.push(rig.vehicle().wheels().map(|wheel| wheel.slip_speed).fold(0.0, f64::max));
        Some(Controls { steer_angle: if is_steered { rig.steer_along_x() } else { Some(0.0) }, ..throttle(1.0) })
    });
    (rig.speed(), mean(&slips[1000..]), range(&slips[1000..]).1)
}

fn cases() -> impl Iterator<Item = (&'static str, &'static str)> {
    let others = [
        ("sedan", "model=14dof"),
        ("sedan", "gearbox.kind=manual"),
        ("sedan", "car.driveline.drive=front"),
        ("suv", "model=14dof"),
    ];
    MODELS.map(|model| ("reference-car", model)).into_iter().chain(others)
}

#[test]
fn it_limits_wheelspin_on_snow_and_loses_no_speed_by_it() {
    for (vehicle, set) in cases().chain([("quad", "name=Quad"), ("utv", "name=UTV")]) {
        for ground in ["snow", "ice"] {
            let [free, held] = [&[][..], TRACTION]
                .map(|sets| launch(car(vehicle, &[&[set], &UNASSISTED, sets], &surface(ground), 0.0), false));
            println!("{vehicle} {set} {ground}: {free:.2?} without, {held:.2?} with");
            assert!(free.1 > 5.0 && held.1 < 2.0 && held.2 < 3.0 && held.0 > 0.98 * free.0);
        }
    }
}

#[test]
fn it_pulls_away_on_split_friction_by_braking_the_wheel_that_spins() {
    for (vehicle, set) in cases() {
        let [free, held] =
            [&[][..], TRACTION].map(|sets| launch(car(vehicle, &[&[set], &UNASSISTED, sets], SPLIT, 0.0), true));
        println!("{vehicle} {set}: {free:.2?} without, {held:.2?} with");
        assert!(held.0 > 1.5 * free.0 && held.1 < 3.0);
    }
}

#[test]
fn on_dry_asphalt_it_costs_next_to_nothing() {
    for (vehicle, set) in cases().skip(3) {
        let [free, held] =
            [&[][..], TRACTION].map(|sets| launch(car(vehicle, &[&[set], &UNASSISTED, sets], "", 0.0), false));
        println!("{vehicle} {set}: {free:.2?} without, {held:.2?} with");
        assert!(held.0 > 0.97 * free.0);
    }
}

#[test]
fn it_holds_the_wheels_of_a_car_that_rolls_back_as_it_pulls_away() {
    let mut rig = car("sedan", &[], "slope = '8 deg'\nsurface = 'wet-asphalt'", 0.0);
    rig.hold(2.0, throttle(0.0));
    assert!(rig.speed() < -2.0);
    rig.hold(0.6, throttle(1.0));
    let slips = rig.trace(3.0, throttle(1.0), |rig| rig.vehicle().wheel(2).slip_speed);
    assert!(range(&slips).1 < 3.0 && rig.speed() > 3.0, "{:?} and {} m/s", range(&slips), rig.speed());
}
