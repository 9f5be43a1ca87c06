//! The IMU against closed forms.

use super::{carrying, listen, named};
use crate::{channel, files, press, ride, setup, start};
use glam::{DQuat, DVec3};
use skidpad_drive::{Command, Drive, Setup};
use skidpad_sensor::{Data, Inertial, Reading};

const EXACT: &str = "kind = 'imu', noise = false";

fn felt(reading: &Reading) -> Inertial {
    let Data::Imu(felt) = reading.data else { panic!("{reading:?}") };
    felt
}

#[test]
fn at_rest_every_vehicle_feels_gravity_from_its_first_reading() {
    let upended = "kind = 'imu', name = 'upended', noise = false, rate = 1000, rotation = ['90 deg', 0, '90 deg']";
    for vehicle in ["quad", "utv", "sedan", "suv", "rover-6", "pedestrian"] {
        let mut drive = carrying(vehicle, &[EXACT, upended], &[], &[("brake", 1.0)]);
        let gravity = drive.stage().world.gravity();
        for reading in listen(&mut drive, 1.0) {
            let (force, is_upright) = (felt(&reading).force, reading.sensor.name == "imu");
            assert!((reading.truth.rotation * force).distance(gravity * DVec3::Z) < 0.05, "{vehicle}: {reading:?}");
            assert!(if is_upright { force.z } else { force.y } > 0.99 * gravity, "{vehicle}: {force}");
        }
    }
}

#[test]
fn in_free_fall_it_feels_nothing() {
    // Off a tower, with no air. The chassis still moves a little against its wheels.
    let world = "air_density = 0\n[[box]]\nat = [0, 0]\nsize = [10, 10, 60]";
    let set = ["start.y=50", "vehicle.sensor.imu={kind='imu', noise=false}"];
    let setup = Setup { vehicle: Some("sedan".into()), world: Some("w.toml".into()), ..setup("free", &set) };
    let mut drive = start(&setup, &files(&[("w.toml", world)]));
    drive.try_send(Command::Place { vehicle: None, at: [0.0, 0.0, 0.0, 20.0] }).unwrap();
    drive.advance(1500).unwrap();
    let falling = listen(&mut drive, 1.0);
    assert!(falling.len() == 100 && falling[99].truth.velocity.z < -15.0, "{:?}", falling.last());
    let most = falling.iter().map(|it| felt(it).force.length()).fold(0.0, f64::max);
    println!("free fall: {most} m/s²");
    assert!(most < 0.02);
}

#[test]
fn a_lever_arm_adds_its_centripetal_part() {
    let at = |name, x| format!("{EXACT}, name = '{name}', position = [{x}, 0, 0.5]");
    let mut drive =
        carrying("sedan", &[&at("a", 0), &at("b", 2)], &["start.speed=8"], &[("speed", 8.0), ("steer", 0.3)]);
    drive.advance(10_000).unwrap();
    let readings = listen(&mut drive, 0.01);
    let [a, b] = [0, 1].map(|index| felt(&readings[index]));
    let wanted = a.rates.cross(a.rates.cross(2.0 * DVec3::X));
    assert!(wanted.x < -0.3 && (b.force - a.force).distance(wanted) < 0.005, "{} for {wanted}", b.force - a.force);
    assert!((a.rates.z - channel(&drive, "imu.gz")).abs() < 1e-4);
}

#[test]
fn it_integrates_to_the_true_velocity_and_attitude_on_any_body() {
    let off_center = "position = [1.1, 0.4, 0.9], rotation = [0.3, -0.5, 2]";
    let rough = "world.roughness=C";
    let cases = [
        ("sedan", "chassis", ""),
        ("sedan", "chassis", "vehicle.model=9dof"),
        ("quad", "chassis", rough),
        ("motorcycle", "fork", ""),
    ];
    for (vehicle, body, set) in cases {
        let sensor = format!("{EXACT}, body = '{body}', {off_center}");
        let set = Vec::from_iter(["start.speed=10", set].into_iter().filter(|it| !it.is_empty()));
        let mut drive = carrying(vehicle, &[&sensor], &set, &[("speed", 13.0), ("steer", 0.08)]);
        let (gravity, readings) = (drive.sim().gravity(), listen(&mut drive, 10.0));
        let (mut velocity, mut rotation) = (readings[0].truth.velocity, readings[0].truth.rotation);
        for Inertial { force, rates } in readings[1..].iter().map(|it| felt(it)) {
            let half = DQuat::from_scaled_axis(rates * 0.005);
            velocity += (rotation * half * force + gravity) * 0.01;
            rotation = rotation * half * half;
        }
        let truth = readings[999].truth;
        let (miss, turn) =
            (velocity.distance(truth.velocity), (rotation.inverse() * truth.rotation).xyz().length() * 2.0);
        println!("{vehicle} {set:?}: {miss:.5} m/s and {turn:.6} rad after 10 s");
        assert!(truth.velocity.distance(readings[0].truth.velocity) > 5.0 && miss < 0.02 && turn < 1e-3);
    }
}

#[test]
fn neither_a_rolling_start_nor_a_rewind_nor_a_jump_gives_a_spike() {
    let sensor = "vehicle.sensor.imu={kind='imu', noise=false, rate=1000, position=[1, 0.5, 1]}";
    let mut drive = ride("free", &["vehicle=sedan", "start.speed=20", sensor]);
    let (mut times, mut most) = (Vec::new(), 0.0_f64);
    // The channels come from the solver's accelerations, which know nothing of the step before.
    let mut watch = |drive: &mut Drive, ticks| {
        for _ in 0..ticks {
            for reading in listen(drive, 0.001) {
                let at_center = DVec3::from(["imu.ax", "imu.ay", "imu.az"].map(|name| channel(drive, name)));
                most = most.max(felt(&reading).force.distance(at_center));
                times.push(reading.time);
            }
        }
    };
    watch(&mut drive, 500);
    press(&mut drive, 0.5, 0.0);
    watch(&mut drive, 2000);
    let jump = Command::Place { vehicle: None, at: [500.0, 0.0, 2.0, 5.0] };
    for command in
        [Command::Rewind { held: true }, Command::Rewind { held: false }, jump, Command::Reset, Command::Retry]
    {
        drive.send(command);
        watch(&mut drive, 500);
    }
    assert!(times.windows(2).any(|pair| pair[1] < pair[0] - 0.3) && times.len() > 4100);
    // Pitching accounts for a little. A jump of 1 cm/s within a step would be 10 m/s².
    println!("at most {most} m/s² from the center's");
    assert!(most < 1.0);
}

#[test]
fn noise_and_bias_have_the_stated_densities() {
    let white = |rate| format!("kind = 'imu', name = 'at{rate}', rate = {rate}, accelerometer_walk = 0, gyro_walk = 0");
    let walking = "kind = 'imu', name = 'walking', accelerometer_noise = 0, gyro_noise = 0";
    let mut drive = carrying("sedan", &[&white(100), &white(250), walking], &["vehicle.model=7dof"], &[("brake", 1.0)]);
    drive.advance(2000).unwrap();
    let readings = listen(&mut drive, 20.0);
    // Of the change from one reading to the next, on one axis.
    let steps = |name: &str, of: fn(Inertial) -> DVec3| {
        let own = named(&readings, name);
        let squares = own.windows(2).map(|pair| of(felt(pair[1])).distance_squared(of(felt(pair[0]))));
        (squares.sum::<f64>() / (3 * own.len() - 3) as f64).sqrt()
    };
    for (name, force, rates) in [
        ("at100", 2.0e-3 * 200_f64.sqrt(), 1.6968e-4 * 200_f64.sqrt()),
        ("at250", 2.0e-3 * 500_f64.sqrt(), 1.6968e-4 * 500_f64.sqrt()),
        ("walking", 3.0e-3 * 0.1, 1.9393e-5 * 0.1),
    ] {
        let ratios = [steps(name, |it| it.force) / force, steps(name, |it| it.rates) / rates];
        assert!(ratios.iter().all(|ratio| (ratio - 1.0).abs() < 0.04), "{name}: {ratios:?}");
    }
}
