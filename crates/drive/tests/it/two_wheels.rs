//! Motorcycles under their virtual rider.

mod falls;
mod keys;
mod trails;

use crate::{channel, files, setup, start};
use skidpad_drive::{Drive, Setup};

const MACHINES: [&str; 2] = ["motorcycle", "dirt-bike"];
const SKILLS: [&str; 3] = ["novice", "expert", "very-expert"];

/// On `flat`. `set` is split at semicolons, and the rows of `inputs` at spaces.
fn ridden(vehicle: &str, set: &str, inputs: &str) -> Drive {
    let set = Vec::from_iter(set.split("; ").filter(|it| !it.is_empty()));
    let (vehicle, name) = (Some(vehicle.to_owned()), Some("inputs.csv".to_owned()));
    let setup = Setup { vehicle, inputs: name, duration: Some(100.0), ..setup("free", &set) };
    start(&setup, &files(&[("inputs.csv", &inputs.replace(' ', "\n"))]))
}

/// The channels every 20 ms for the next `seconds`.
fn log<const N: usize>(drive: &mut Drive, names: [&str; N], seconds: f64) -> [Vec<f64>; N] {
    let channels = names.map(|name| drive.channels().iter().find(|it| it.name == name).unwrap().clone());
    let mut columns = names.map(|_| Vec::new());
    for _ in 0..(seconds * 50.0).round() as u32 {
        drive.advance(20).unwrap();
        columns.iter_mut().zip(&channels).for_each(|(column, channel)| column.push(channel.read(drive.sim())));
    }
    columns
}

fn most(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |most, value| value.abs().max(most))
}

#[test]
fn asked_for_a_lean_the_rider_counter_steers_into_it_at_any_speed_and_sooner_with_skill() {
    for (vehicle, speed, lean) in
        [(0, 2.0, 0.05), (0, 8.0, 0.5), (0, 25.0, 0.5), (0, 70.0, 0.4), (1, 4.0, 0.2), (1, 20.0, 0.4)]
    {
        let halfway = SKILLS.map(|skill| {
            let set = format!("start.speed={speed}; vehicle.rider.skill={skill}");
            let mut drive = ridden(MACHINES[vehicle], &set, &format!("time,roll,speed 0,{lean},{speed}"));
            let [roll, torque, feet] = log(&mut drive, ["roll", "steer_torque", "foot_force"], 5.0);
            assert!(torque[3] > 0.0, "{set}: a push to the left leans it to the right");
            assert!((roll[249] / lean - 1.0).abs() < 0.1 && most(&roll) < 1.25 * lean, "{set}: {}", roll[249]);
            assert!(most(&feet) == 0.0 && channel(&drive, "yaw_rate") < 0.0, "{set}");
            roll.iter().position(|&roll| roll > 0.5 * lean).unwrap()
        });
        assert!(speed < 5.0 || halfway[0] > halfway[1] && halfway[1] > halfway[2], "{speed} m/s: {halfway:?}");
    }
}

#[test]
fn full_steer_leans_as_far_as_each_rider_dares_and_a_little_more_than_a_thin_tire_would() {
    for (skill, dared) in SKILLS.into_iter().zip([30.0, 45.0, 50.0]) {
        let mut drive =
            ridden("motorcycle", &format!("start.speed=25; vehicle.rider.skill={skill}"), "time,steer,speed 0,1,25");
        let [torque] = log(&mut drive, ["steer_torque"], 6.0);
        let (roll, lat_acc) = (channel(&drive, "roll"), channel(&drive, "lat_acc"));
        assert!((-roll.to_degrees() - dared).abs() < 4.0, "{skill}: {roll}");
        assert!((1.10..1.25).contains(&(-roll / libm::atan(lat_acc / 9.81))), "{skill}: {roll} at {lat_acc}");
        assert!(most(&torque) <= 160.0 && channel(&drive, "hold_lost") < 0.01, "a leaned turn throws nobody");
    }
}

#[test]
fn the_rider_learns_other_machines() {
    let heavy =
        "vehicle.motorcycle.frame.mass=330; vehicle.motorcycle.steering.rake=32 deg; vehicle.motorcycle.wheelbase=1.7";
    let light =
        "vehicle.motorcycle.frame.mass=70; vehicle.motorcycle.steering.damping=1; vehicle.motorcycle.trunk.mass=50";
    for (vehicle, set) in [("motorcycle", heavy), ("motorcycle", light), ("whipple", ""), ("sharp-1971", "")] {
        for speed in [4, 15] {
            let mut drive = ridden(vehicle, &format!("start.speed={speed}; {set}"), "time,roll 0,-0.15");
            drive.advance(4000).unwrap();
            let roll = channel(&drive, "roll");
            assert!((roll + 0.15).abs() < 0.02, "{vehicle} at {speed} m/s, {set}: {roll}");
        }
    }
}

#[test]
fn it_starts_settled_in_its_lean_and_survives_a_bump_there() {
    let set = "start.speed=20; start.lean=-30 deg; world.bump=[{ at = [40, 10], size = [0.5, 30, 0.03] }]";
    let mut drive = ridden("motorcycle", set, "time,speed 0,20");
    let [roll] = log(&mut drive, ["roll"], 1.5);
    assert!(roll.iter().all(|roll| (roll.to_degrees() + 30.0).abs() < 0.5), "{roll:?}");
    let [roll, load] = log(&mut drive, ["roll", "wheel.front.fz"], 4.0);
    assert!(load.iter().any(|load_now| (load_now - load[0]).abs() > 500.0), "it missed the bump");
    assert!(most(&roll) < 0.6 && (roll[199].to_degrees() + 30.0).abs() < 1.0 && drive.crashes() == 0);
}

#[test]
fn a_lean_that_cannot_be_started_in_is_refused() {
    let cases = [
        ("motorcycle", "start.lean=30 deg", "more `start.speed`"),
        ("motorcycle", "start.lean=30", "`30 deg`"),
        ("quad", "start.lean=0.1", "only a two-wheeler"),
        ("quad", "vehicle.rider.skill=novice", "two wheels in line"),
        ("motorcycle", "vehicle.rider.skill=pro", "very-expert"),
        ("motorcycle", "vehicle.rider.mass=80", "motorcycle.trunk.mass"),
    ];
    for (vehicle, set, words) in cases {
        let setup = Setup { vehicle: Some(vehicle.to_owned()), ..setup("free", &[set]) };
        let error = Drive::new(&setup, &files(&[])).err().unwrap().to_string();
        assert!(error.contains(words), "{set}: {error}");
    }
}

#[test]
fn at_rest_the_legs_carry_what_the_tires_do_not_even_across_a_slope() {
    for vehicle in MACHINES {
        for set in ["", "world.slope=15 deg; start.heading=90 deg"] {
            let mut drive = ridden(vehicle, set, "time,brake,lean 0,0.5,1");
            drive.advance(4000).unwrap();
            let ridden = drive.sim().vehicle(Default::default());
            let (tires, feet) = (ridden.wheels().map(|wheel| wheel.force.z).sum::<f64>(), ridden.foot_force().z);
            assert!(
                feet > 35.0 && ((tires + feet) / (ridden.model().mass * 9.80665) - 1.0).abs() < 1e-3,
                "{vehicle} {set}"
            );
            assert!(channel(&drive, "roll").abs() < 0.05 && channel(&drive, "speed").abs() < 1e-3, "{vehicle} {set}");
        }
    }
}

#[test]
fn it_pulls_away_stops_in_a_turn_turns_round_at_a_crawl_and_is_paddled_back() {
    let inputs = "time,speed,steer 0,0,0 4,8,0 5,8,1 7,8,1 10,0,1 12,0,1 13,1,1 19,1,1 20,0,0 21,-0.7,0";
    for (vehicle, skill) in [(0, 0), (0, 1), (1, 1), (1, 2)] {
        let mut drive = ridden(MACHINES[vehicle], &format!("vehicle.rider.skill={}", SKILLS[skill]), inputs);
        let [speed, roll, yaw, feet] = log(&mut drive, ["speed", "roll", "yaw", "foot_force"], 24.0);
        assert!(most(&feet[100..400]) == 0.0 && speed[590].abs() < 0.02 && feet[590] > 0.0, "{vehicle} {skill}");
        assert!(yaw[950] - yaw[600] > 1.5 && most(&roll[550..]) < 0.2, "{vehicle} {skill}");
        assert!(speed[1199] < -0.3 && channel(&drive, "gear") == 0.0 && drive.crashes() == 0, "{vehicle} {skill}");
    }
}

#[test]
fn sitting_forward_loads_the_front_wheel_by_the_trunks_moment() {
    let mut drive = ridden("dirt-bike", "start.speed=8", "time,speed,lean_forward 0,8,-1 4,8,-1 4.1,8,1");
    let [load] = log(&mut drive, ["wheel.front.fz"], 8.0);
    let expected = 48.0 * 9.81 * 0.3 / 1.48;
    assert!(((load[399] - load[199]) / expected - 1.0).abs() < 0.25, "{}", load[399] - load[199]);
}

#[test]
fn a_snapshot_holds_the_rider() {
    let mut drive = ridden("motorcycle", "", "time,throttle,steer 0,0.1,0.5");
    drive.advance(500).unwrap();
    let (mut sim, snapshot) = (drive.sim().clone(), drive.sim().snapshot());
    let [first, second] = [(); 2].map(|()| {
        sim.restore(&snapshot);
        (0..2000).for_each(|_| sim.step().unwrap());
        sim.digest()
    });
    assert_eq!(first, second);
}
