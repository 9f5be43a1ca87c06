//! The engine, the transmission and the brakes.

use crate::rig::*;
use skidpad_vehicle::Controls;

const RPM: f64 = std::f64::consts::TAU / 60.0;

fn throttle(throttle: f64) -> Controls {
    Controls { throttle, ..Controls::default() }
}

#[test]
fn it_idles_in_place_then_pulls_at_its_shift_speed_until_it_is_geared_out() {
    for (vehicle, idle, shift, geared) in
        [("quad", 1400.0, 6100.0, 7200.0 / 8.2 * 0.307), ("utv", 1250.0, 6400.0, 7400.0 / 9.4 * 0.333)]
    {
        let mut rig = Setup { vehicle, ..QUAD }.start();
        rig.hold(2.0, throttle(0.0));
        assert!((rig.vehicle().engine_speed() / RPM - idle).abs() < 1.0 && rig.motion().speed.abs() < 1e-4);
        assert!(rig.drive(10.0, |rig| (rig.motion().speed < 15.0).then(|| throttle(1.0))));
        println!(
            "{vehicle}: 15 m/s after {:.1} s at {:.0} rpm",
            rig.sim.time() - 2.0,
            rig.vehicle().engine_speed() / RPM
        );
        assert!((rig.vehicle().engine_speed() / RPM / shift - 1.0).abs() < 0.1);
        rig.hold(40.0, throttle(1.0));
        let speed = rig.motion().speed;
        println!("{vehicle}: top speed {:.0} km/h", speed * 3.6);
        // The limiter allows 3 % more, and the tires slip by a few percent.
        assert!((0.93..1.03).contains(&(speed / (geared * RPM))));
    }
}

#[test]
fn the_engine_brakes_with_the_power_of_its_drag_and_not_in_neutral() {
    let sets = &["engine.drag=[6, 6, 6, 6, 6, 6]"];
    let [in_gear, free] = [throttle(0.0), neutral()].map(|controls| {
        let mut rig = Setup { sets, world: LOSSLESS, speed: 8.0, ..QUAD }.start();
        let (energy, mut turned) = (rig.energy(), 0.0);
        rig.drive(3.0, |rig| {
            turned += rig.vehicle().engine_speed() * 1e-3;
            Some(controls)
        });
        ((energy - rig.energy()) / (6.0 * turned), rig.motion().speed)
    });
    assert!((1.0..1.05).contains(&in_gear.0) && in_gear.1 < 6.5, "{in_gear:?}");
    assert!((free.1 - 8.0).abs() < 0.005);
}

#[test]
fn coasting_slows_by_the_rolling_resistance_of_each_surface() {
    for surface in ["asphalt", "grass", "sand"] {
        let mut rig = Setup { world: &format!("surface = '{surface}'\nair_density = 0"), speed: 8.0, ..QUAD }.start();
        rig.hold(1.0, neutral());
        let before = rig.motion().speed;
        rig.hold(1.0, neutral());
        let world = rig.sim.world();
        let resistance = world.surface(world.surface_at(rig.motion().position)).rolling_resistance;
        let expected = resistance * world.gravity() * 360.0 / (360.0 + 2.0 * (0.55 + 0.68) / (0.307 * 0.307));
        assert!(((before - rig.motion().speed) / expected - 1.0).abs() < 0.01, "{surface}");
    }
}

#[test]
fn reverse_goes_in_only_near_rest() {
    let mut rig = Setup { speed: 8.0, ..QUAD }.start();
    let reverse = Controls { gear: -1, ..throttle(0.4) };
    rig.hold(0.5, reverse);
    assert!(rig.vehicle().gear() == 0 && rig.motion().speed > 7.0);
    rig.hold(2.0, braked());
    rig.hold(3.0, reverse);
    assert!(rig.vehicle().gear() == -1 && rig.motion().speed < -2.0);
}

#[test]
fn four_wheel_drive_climbs_a_slippery_slope_that_two_wheel_drive_cannot() {
    for vehicle in VEHICLES {
        let [two, four] = [false, true].map(|four_wheel_drive| {
            let mut rig = Setup { vehicle, world: "slope = '11 deg'\nsurface = 'snow'", ..QUAD }.start();
            rig.hold(5.0, Controls { four_wheel_drive, ..throttle(0.6) });
            rig.motion().position.x
        });
        assert!(two < 0.2 && four > 1.0, "{vehicle} climbed {two} and {four} m");
    }
}

#[test]
fn each_brake_locks_its_own_wheels() {
    for (controls, locked, rolling) in
        [(Controls { brake_front: 1.0, ..neutral() }, 0, 2), (Controls { brake_rear: 1.0, ..neutral() }, 2, 0)]
    {
        let mut rig = Setup { world: "surface = 'gravel'", speed: 10.0, ..QUAD }.start();
        rig.hold(0.6, controls);
        let [locked, rolling] = [locked, rolling].map(|index| rig.vehicle().wheel(index));
        assert!((locked.slip_ratio + 1.0).abs() < 0.01 && rolling.slip_ratio.abs() < 0.05, "{locked:?} {rolling:?}");
    }
}

#[test]
fn leaning_forward_loads_the_front_axle() {
    let [back, forward] = [-1.0, 1.0].map(|lean_forward| {
        let mut rig = QUAD.start();
        rig.hold(3.0, Controls { lean_forward, ..neutral() });
        (rig.vehicle().wheel(0).fz * 2.0, rig.vehicle().balance().center_of_mass.x - rig.vehicle().wheel(2).point.x)
    });
    assert!(forward.0 - back.0 > 120.0);
    assert!((forward.0 / (360.0 * G * forward.1 / 1.27) - 1.0).abs() < 0.01);
}
