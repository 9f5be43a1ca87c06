//! Cars' engines, converters, clutches, gears and half-shafts, against closed forms.

use crate::driveline_rig::*;
use crate::rig::*;
use skidpad_vehicle::Controls;
use std::f64::consts::TAU;

const MANUAL: &[&str] = &["gearbox.kind=manual"];
/// The sedan with 100 N·m at any speed, 20 N·m of drag, and a body that does not pitch.
const PLAIN: &[&str] =
    &["model=7dof", "engine.speeds=[50, 680]", "engine.throttles=[0, 1]", "engine.map=[[-20, -20], [100, 100]]"];
/// The sedan's, from its file.
const RATIOS: [f64; 3] = [4.15 * 3.4, 2.35 * 3.4, 1.55 * 3.4];
const ENGINE_INERTIA: f64 = 0.18;
const EFFICIENCY: f64 = 0.92;

/// Of the sedan, its wheels and its gearbox's output, about the axle, kg·m².
fn inertia(rig: &Rig, radius: f64) -> f64 {
    let model = rig.vehicle().model();
    model.mass * radius * radius + model.braked_wheels().iter().map(|wheel| wheel.inertia).sum::<f64>() + 0.6
}

#[test]
fn acceleration_follows_from_torque_ratio_and_effective_inertia() {
    for (kind, gear) in [(&[][..], 1), (&[], 3), (MANUAL, 2)] {
        let mut rig = car("sedan", &[PLAIN, &UNASSISTED, kind], LOSSLESS, 4.0 * f64::from(gear));
        let (radius, ratio) = (rig.radius(), RATIOS[gear as usize - 1]);
        rig.hold(1.0, in_gear(gear, 1.0));
        let measured = mean(&rig.trace(1.0, in_gear(gear, 1.0), |rig| rig.motion().long_acc));
        let turning = inertia(&rig, radius) + EFFICIENCY * ENGINE_INERTIA * ratio * ratio;
        assert_near(measured, EFFICIENCY * 100.0 * ratio * radius / turning, 0.01);
    }
}

#[test]
fn a_motor_gives_its_torque_then_its_power_and_drags_nothing() {
    for model in MODELS {
        let mut rig = car("reference-car", &[&[model, "motor.torque=600", "motor.power=36 kW"]], "", 10.0);
        let (mass, radius) = (rig.vehicle().model().mass, rig.radius());
        let moving = mass + 4.0 * 1.7 / (radius * radius);
        rig.hold(1.0, throttle(0.0));
        assert_near(rig.speed(), 10.0, 1e-4);
        rig.hold(2.0, throttle(0.5));
        assert_near(rig.motion().long_acc, 300.0 / radius / moving, 0.01);
        rig.hold(8.0, throttle(1.0));
        assert_near(rig.motion().long_acc * moving * rig.speed(), 36e3, 0.02);
    }
}

#[test]
fn a_held_automatic_stalls_its_converter_at_the_capacity_factor() {
    let mut rig = car("sedan", &[PLAIN, &UNASSISTED], "", 0.0);
    rig.hold(3.0, Controls { throttle: 1.0, ..braked() });
    assert_near(rig.vehicle().engine_speed(), 150.0 * RPM * 100.0_f64.sqrt(), 0.005);
    assert_near(rig.vehicle().drive_torque(), 2.0 * 100.0 * RATIOS[0] * EFFICIENCY, 0.005);
    assert!(rig.speed().abs() < 1e-3);
}

#[test]
fn the_engine_follows_its_map_between_rows_and_keeps_between_idle_and_the_limiter() {
    let mut rig = car("sedan", &[], "", 0.0);
    rig.hold(1.0, neutral());
    assert!((750.0..800.0).contains(&(rig.vehicle().engine_speed() / RPM)));
    let revving = Controls { throttle: 0.375, ..neutral() };
    assert!(rig.drive(5.0, |rig| (rig.vehicle().engine_speed() < 3500.0 * RPM).then_some(revving)));
    assert_near(rig.vehicle().engine_torque(), (68.0 + 50.0 + 162.0 + 142.0) / 4.0, 0.005);
    rig.hold(2.0, Controls { throttle: 1.0, ..neutral() });
    assert!((6500.0..6700.0).contains(&(rig.vehicle().engine_speed() / RPM)));
}

#[test]
fn a_tip_in_crosses_the_backlash_and_shuffles_at_the_shafts_frequency() {
    for gear in [1, 2] {
        let mut rig = car("sedan", &[PLAIN, &UNASSISTED], LOSSLESS, 5.0 * f64::from(gear));
        let (radius, ratio) = (rig.radius(), RATIOS[gear as usize - 1]);
        rig.hold(0.5, in_gear(gear, 0.0));
        let read = |rig: &Rig| (rig.vehicle().drive_torque(), rig.vehicle().shaft_twist());
        let trace = rig.trace(1.0, in_gear(gear, 1.0), read);
        let free: Vec<f64> = trace.iter().take(150).filter(|it| it.0 == 0.0).map(|it| it.1).collect();
        assert_near(range(&free).1 - range(&free).0, 2.0_f64.to_radians(), 0.15);

        assert!(range(&trace.iter().map(|it| it.0).collect::<Vec<_>>()).1 > 1.5 * trace[990].0);

        // A smaller step stays on one flank.
        let torques = rig.trace(1.0, in_gear(gear, 0.7), |rig| rig.vehicle().drive_torque());
        let dips: Vec<usize> = (20..980).filter(|&at| range(&torques[at - 20..at + 20]).0 == torques[at]).collect();
        let frequency = 1e3 / (dips[1] - dips[0]) as f64;
        // The tires' carcasses are a spring in series with the shafts.
        let stiffness = 2.0 / (1.0 / 120.0_f64.to_degrees() + 1.0 / (350e3 * radius * radius));
        let (engine, rest) = (EFFICIENCY * ENGINE_INERTIA * ratio * ratio + 0.6, inertia(&rig, radius));
        let expected = (stiffness * (1.0 / engine + 1.0 / rest)).sqrt() / TAU;
        println!("gear {gear}: {frequency:.2} Hz against {expected:.2} Hz");
        assert_near(frequency, expected, 0.06);
        assert!((2.0..6.0).contains(&frequency));
    }
}

#[test]
fn both_gearboxes_run_up_through_the_gears_and_back_to_a_stop() {
    for (vehicle, kind) in [("sedan", &[][..]), ("sedan", MANUAL), ("suv", &[]), ("suv", MANUAL)] {
        let mut rig = car(vehicle, &[&["model=7dof"], kind], "", 0.0);
        let read = |rig: &Rig| (rig.vehicle().gear(), rig.speed(), rig.vehicle().engine_speed());
        let up = rig.trace(25.0, throttle(1.0), read);
        let to_100 = up.iter().position(|it| it.1 > 100.0 * KMH).unwrap() as f64 * 1e-3;
        println!("{vehicle} {kind:?}: 100 km/h after {to_100:.1} s");
        assert!((6.5..10.5).contains(&to_100) && up.is_sorted_by_key(|it| it.0) && rig.vehicle().gear() >= 4);
        assert!(up.iter().all(|it| it.2 < 1.03 * rig.vehicle().model().top_engine_speed()));
        rig.hold(4.0, throttle(0.1));
        assert_eq!(rig.vehicle().gear(), 6);
        let down = rig.trace(25.0, Controls { brake_front: 0.15, brake_rear: 0.15, ..throttle(0.0) }, read);
        assert!(down.is_sorted_by_key(|it| -it.0) && down.iter().all(|it| it.2 > 550.0 * RPM));
        rig.hold(3.0, throttle(0.0));
        assert!(rig.vehicle().gear() == 1 && rig.speed().abs() < 1e-3);
        rig.hold(3.0, Controls { gear: -1, ..throttle(0.3) });
        assert!(rig.vehicle().gear() == -1 && rig.speed() < -3.0);
    }
}

#[test]
fn a_floored_pedal_kicks_down_in_a_shift_that_takes_its_time_unless_the_gear_is_held() {
    let mut rig = car("sedan", &[&["model=7dof"]], "", 90.0 * KMH);
    rig.hold(2.0, throttle(0.15));
    let mut held = rig.clone();
    held.hold(2.0, in_gear(6, 1.0));
    assert_eq!((rig.vehicle().gear(), held.vehicle().gear()), (6, 6));
    let speeds = rig.trace(2.0, throttle(1.0), |rig| rig.vehicle().engine_speed());
    assert_eq!(rig.vehicle().gear(), 3);
    assert!(speeds.windows(50).all(|span| span[49] - span[0] < 40.0));
    // First gear would burst the engine.
    held.hold(3.0, in_gear(1, 0.0));
    assert!(held.vehicle().gear() > 1 && held.vehicle().engine_speed() < 6900.0 * RPM);
}

#[test]
fn a_dropped_clutch_stalls_the_engine_and_the_starter_starts_it() {
    let pedal = |clutch: f64| Controls { manual: true, clutch, ..Controls::default() };
    let mut rig = car("sedan", &[MANUAL], "", 0.0);
    rig.hold(1.0, pedal(1.0));
    assert!(rig.vehicle().is_engine_running());
    rig.hold(2.0, Controls { handbrake: 1.0, ..pedal(0.0) });
    rig.hold(2.0, Controls { throttle: 0.5, ..pedal(1.0) });
    assert!(!rig.vehicle().is_engine_running() && rig.vehicle().engine_speed().abs() < 1e-6);
    let cranking = rig.trace(1.5, Controls { starter: true, ..pedal(1.0) }, |rig| rig.vehicle().is_engine_running());
    assert!((200..1000).contains(&cranking.iter().position(|&runs| runs).unwrap()));
    let began = rig.sim.time();
    rig.drive(4.0, |rig| Some(Controls { throttle: 0.2, ..pedal(1.0 - 0.4 * (rig.sim.time() - began)) }));
    assert!(rig.speed() > 3.0 && rig.vehicle().clutch_slip().abs() < 1e-3);
}

#[test]
fn an_engine_may_begin_stopped_and_the_program_starts_it_on_the_throttle() {
    for vehicle in ["sedan", "quad"] {
        let mut rig = car(vehicle, &[&["engine.running=false"]], "", 0.0);
        rig.hold(1.0, throttle(0.0));
        assert!(!rig.vehicle().is_engine_running() && rig.vehicle().engine_speed() == 0.0);
        rig.hold(4.0, throttle(0.4));
        assert!(rig.speed() > 2.0, "{vehicle}");
    }
}

#[test]
fn cars_stay_put_at_rest_and_start_at_speed_without_a_jolt() {
    for (vehicle, kind) in [("sedan", &[][..]), ("sedan", MANUAL), ("suv", &[])] {
        let mut rig = car(vehicle, &[kind], "", 0.0);
        rig.hold(3.0, throttle(0.0));
        assert!(rig.motion().position.truncate().length() < 2e-3);
        for (speed, controls) in [(8.0, in_gear(2, 0.0)), (14.0, throttle(0.0)), (30.0, throttle(0.15))] {
            let mut rig = car(vehicle, &[&["model=7dof"], kind], "", speed);
            rig.hold(0.15, controls);
            let gear = rig.vehicle().gear();
            let (least, most) = range(&rig.trace(0.8, controls, |rig| rig.motion().long_acc));
            assert!(most - least < 0.15 && rig.vehicle().gear() == gear, "{vehicle} at {speed}: {least} to {most}");
        }
    }
}

#[test]
fn no_energy_is_made_by_shifts_backlash_or_differentials() {
    for (vehicle, kind) in [("sedan", &[][..]), ("sedan", MANUAL), ("suv", &[])] {
        let lossless = &["model=7dof", "gearbox.efficiency=1", "car.driveline.rear.differential=limited_slip"];
        let mut rig = car(vehicle, &[lossless, &UNASSISTED, kind], LOSSLESS, 0.0);
        let (mut balance, mut work, mut lowest) = (rig.energy(), 0.0, f64::MAX);
        for step in 0..20_000 {
            let (pedal, steer) = ([0.7, 0.0, 0.3, 1.0, 0.0][step / 700 % 5], 0.02 * libm::sin(step as f64 * 1e-3));
            let speed = rig.vehicle().engine_speed();
            rig.step(Controls { steer_angle: Some(steer), ..throttle(pedal) });
            work += rig.vehicle().engine_torque() * 0.5 * (speed + rig.vehicle().engine_speed()) * 1e-3;
            balance = rig.energy() - work;
            lowest = lowest.min(balance);
            // The tires' wind-up and the steering's work are not counted.
            assert!(balance < lowest + 150.0, "{vehicle} {kind:?} gained {} J at step {step}", balance - lowest);
        }
        assert!(rig.vehicle().gear() > 2 && work > 3e5 && balance > -0.3 * work);
    }
}

#[test]
fn impossible_drivelines_are_refused_with_the_key_and_the_remedy() {
    for (set, expected) in [
        ("gearbox.kind=cvt", "automatic"),
        ("gearbox.ratios=[1, 2]", "gearbox.ratios: give 1 to 20, from first gear upward"),
        ("gearbox.efficiency=92", "`90 %`"),
        ("gearbox.shift_time=400", "`400 ms`"),
        ("gearbox.converter.torque_ratios=[2, 2, 2, 2, 2, 2, 2]", "would make energy"),
        ("gearbox.converter.capacity_factors=[150, 150, 160, 180, 213, 278, 450]", "`160 rpm`"),
        ("gearbox.converter.lock_up_speeds=[1100, 2800]", "bare speeds are rad/s"),
        ("gearbox.program.up=[1800, 2100, 3500, 5300, 6250]", "bare speeds are rad/s"),
        ("gearbox.program.down=[100]", "give one for each of `throttles`"),
        ("engine.throttles=[0, 10, 25, 50, 75, 100]", "rising from 0 to 1"),
        ("engine.map=[[1], [1], [1], [1], [1], [1]]", "one torque for each of `speeds`"),
        ("engine.torque=[200]", "has a `map` too"),
        ("motor={ torque = 1000, power = 1e5 }", "a motor drives the wheels itself"),
        ("car.driveline.drive=back", "rear"),
        ("car.driveline.backlash=2", "`2 deg`"),
        ("car.driveline.half_shaft_stiffness=1e8", "as good as rigid"),
        ("car.driveline.rear.bias=0.5", "at least 1"),
        ("car.brakes.front_share=70", "`70 %`"),
        ("assist.esp=true", "unknown key"),
    ] {
        let message = model("sedan", &[set]).map(drop).unwrap_err().to_string();
        assert!(message.contains(expected), "{set}: {message}");
    }
}
