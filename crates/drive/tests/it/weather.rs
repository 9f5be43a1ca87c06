//! Weather and headlights in whole runs.

use crate::{channel, files, ride, run, setup, start};
use glam::DVec3;
use skidpad_drive::recording::{Replay, verify};
use skidpad_drive::{Beam, Command, Drive, LightSwitch};

const NIGHT: [&str; 3] = ["vehicle=sedan", "world.weather.time=23:00", "duration=100"];

fn at_night(set: &[&str]) -> Drive {
    start(&setup("free", &[&NIGHT, set].concat()), &files(&[]))
}

fn tune(drive: &mut Drive, key: &str, value: &str) {
    drive.send(Command::Tune { key: format!("world.weather.{key}"), value: value.to_owned() });
}

/// To the right and upward, deg.
fn candela(beam: Beam, right: f64, up: f64) -> f64 {
    beam.intensity(DVec3::new(1.0, -libm::tan(right.to_radians()), libm::tan(up.to_radians())))
}

#[test]
fn the_beams_light_the_near_side_and_spare_oncoming_eyes_within_the_european_limits() {
    const ANY: f64 = f64::INFINITY;
    for (name, right, up, least, most) in [
        ("B50L", -3.43, 0.57, 0.0, 350.0),
        ("BR", 2.5, 1.0, 0.0, 1750.0),
        ("HV", 0.0, 0.0, 0.0, 625.0),
        ("75R", 1.15, -0.57, 10_100.0, ANY),
        ("75L", -3.43, -0.57, 0.0, 10_600.0),
        ("50L", -3.43, -0.86, 0.0, 13_200.0),
        ("50R", 1.72, -0.86, 10_100.0, ANY),
        ("50V", 0.0, -0.86, 5100.0, ANY),
        ("25L", -9.0, -1.72, 1700.0, ANY),
        ("25R", 9.0, -1.72, 1700.0, ANY),
    ] {
        let found = candela(Beam::Low, right, up);
        println!("{name}: {found:.0} cd");
        assert!((least..=most).contains(&found), "{name}: {found} cd");
    }
    for (aside, least) in [(0.0, 40_500.0), (2.5, 20_300.0), (5.0, 5100.0)] {
        println!("high beam, {aside} deg left: {:.0} cd", candela(Beam::High, -aside, 0.0));
        assert!(candela(Beam::High, aside, 0.0).min(candela(Beam::High, -aside, 0.0)) > least);
    }
    assert_eq!(Beam::High.intensity(DVec3::NEG_X), 0.0);
}

#[test]
fn illuminance_follows_the_inverse_square_law_and_fog_dims_it_by_allards() {
    let drive = at_night(&["controls.lights=high"]);
    let [x, y, z] = drive.frame().vehicles[0].dash.lights.at.map(f64::from);
    let pose = drive.still().poses[0];
    let (lamps, spot) =
        ([y, -y].map(|y| pose.position + pose.rotation * DVec3::new(x, y, z)), channel(&drive, "x") + 60.0);
    let rays = lamps.map(|lamp| pose.rotation.inverse() * (DVec3::X * spot - lamp));
    let expected: f64 = rays.iter().map(|&ray| Beam::High.intensity(ray) / ray.length_squared()).sum();
    let clear = channel(&drive, "illuminance_60");
    assert!((clear / expected - 1.0).abs() < 0.01 && clear > 20.0, "{clear} lx against {expected}");
    let foggy = channel(&at_night(&["controls.lights=high", "world.weather.visibility=100"]), "illuminance_60");
    assert!((foggy / expected / libm::pow(0.05, rays[0].length() / 100.0) - 1.0).abs() < 0.01, "{foggy} lx");
    let walled = at_night(&["controls.lights=high", "world.box=[{ at = [30, 0], size = [1, 20, 9] }]"]);
    assert!(channel(&walled, "illuminance_20") > 20.0 && channel(&walled, "illuminance_40") == 0.0);
}

#[test]
fn adaptive_lights_follow_the_motion_where_there_is_no_road_and_stay_level_on_a_motorcycle() {
    for (vehicle, turn) in [("sedan", "controls.steer_angle=1.7 deg"), ("motorcycle", "controls.roll=-20 deg")] {
        let [fixed, adaptive] = [false, true].map(|is_on| {
            let (vehicle, lights) = (format!("vehicle={vehicle}"), format!("vehicle.assist.adaptive_lights={is_on}"));
            let mut drive = at_night(&[&vehicle, &lights, turn, "start.speed=18", "controls.speed=18"]);
            drive.advance(5000).unwrap();
            drive
        });
        let [before, after] = [&fixed, &adaptive].map(|drive| channel(drive, "illuminance_40"));
        let radius = channel(&adaptive, "speed") / channel(&adaptive, "yaw_rate");
        println!("{vehicle} on a circle of {radius:.0} m: {before:.1} lx fixed, {after:.1} lx adaptive");
        assert!(after > 2.0 * before, "{vehicle}: {before} and {after} lx");
        // Two seconds ahead on a circle lies at the angle that the vehicle turns through in one.
        let bearing = channel(&adaptive, "yaw_rate") + channel(&adaptive, "side_slip");
        assert!((channel(&adaptive, "light_swivel") - bearing).abs() < 0.01 && channel(&fixed, "light_swivel") == 0.0);
        let leveling = f64::from(adaptive.frame().vehicles[0].dash.lights.leveling);
        assert!(if vehicle == "sedan" {
            leveling == 0.0
        } else {
            (leveling + channel(&adaptive, "roll")).abs() < 0.01
        });
        assert_eq!(channel(&fixed, "x"), channel(&adaptive, "x"));
    }
}

/// A straight of 150 m and a bend of 120 m radius, to the left (1) or the right (-1).
fn bend(side: f64, drive_on: &str) -> String {
    let (y, lane) = (300.0 * side, if drive_on == "left" { 2 } else { -2 });
    format!(
        "kind = 'world'\ndrive_on = '{drive_on}'\nstart = {{ at = [30, {lane}], heading = 0, lane = 'driving' }}\n\
         [[road]]\nclass = 'country'\nlimit = '60 km/h'\n\
         points = [[0, 0, 0], {{ at = [300, 0], height = 0, radius = 120 }}, [300, {y}, 0]]"
    )
}

/// At each quarter second, by the careful driver: the yaw, the swivel and the illuminance 20, 40 and 60 m ahead.
fn through(world: &str, is_adaptive: bool) -> Vec<[f64; 5]> {
    let lights = format!("vehicle.assist.adaptive_lights={is_adaptive}");
    let mut setup = setup("free", &[NIGHT[0], NIGHT[1], NIGHT[2], "start.speed=15", &lights]);
    (setup.world, setup.driver) = (Some("bend.toml".to_owned()), Some("careful".to_owned()));
    let (mut drive, mut rows) = (start(&setup, &files(&[("bend.toml", world)])), Vec::new());
    while channel(&drive, "yaw").abs() < 1.0 {
        assert!(!drive.ended() && channel(&drive, "in_lane") == 1.0);
        drive.advance(250).unwrap();
        let names = ["yaw", "light_swivel", "illuminance_20", "illuminance_40", "illuminance_60"];
        rows.push(names.map(|name| channel(&drive, name)));
    }
    rows
}

#[test]
fn adaptive_lights_put_more_of_a_bend_in_the_beam_and_turn_before_the_car_does() {
    let means = |rows: &[[f64; 5]]| {
        let within = Vec::from_iter(rows.iter().filter(|row| row[0].abs() > 0.1));
        [2, 3, 4].map(|column| within.iter().map(|row| row[column]).sum::<f64>() / within.len() as f64)
    };
    let mut found = Vec::new();
    for side in [1.0, -1.0] {
        let [fixed, adaptive] = [false, true].map(|is_adaptive| through(&bend(side, "right"), is_adaptive));
        let [before, after] = [means(&fixed), means(&adaptive)];
        println!("bend {side}: {before:.1?} lx fixed, {after:.1?} lx adaptive");
        // At 60 m in the left bend the lane is beyond the low beam's cutoff, which a swivel does not raise.
        assert!(after[0] > before[0] && after[1] > 2.0 * before[1]);
        let entering = adaptive.iter().find(|row| side * row[1] > 1.5f64.to_radians()).unwrap();
        assert!(entering[0].abs() < 0.5f64.to_radians(), "{entering:?}");
        assert!((adaptive[12][3] / fixed[12][3] - 1.0).abs() < 0.1, "on the straight they are alike");
        found.push(before[1]);
    }
    // Where traffic keeps left, the beam is mirrored.
    let mirrored = means(&through(&bend(1.0, "left"), false))[1];
    assert!((mirrored / found[1] - 1.0).abs() < 0.1, "{mirrored} against {found:?}");
}

#[test]
fn a_recording_verifies_and_plays_with_the_weather_and_lights_of_each_instant() {
    let mut drive = ride("free", &["vehicle=sedan", "world.weather.time=06:30"]);
    drive.advance(500).unwrap();
    tune(&mut drive, "time", "22:00");
    tune(&mut drive, "kind", "rain");
    drive.advance(500).unwrap();
    let bytes = crate::retake(&drive, |it| it.recording());
    let recording = skidpad_record::Recording::open("night.mcap", &bytes).unwrap();
    assert_eq!(verify(&recording, &files(&[]), |_| ()).unwrap().1, None);
    let mut replay = Replay::new(&recording, &files(&[]), None).unwrap();
    let seen = [0.2, 0.8].map(|seconds| {
        replay.send(&Command::Seek { seconds });
        let frame = replay.frame().frame;
        (frame.outdoors.weather.time, frame.outdoors.weather.kind as u8, frame.vehicles[0].dash.lights)
    });
    assert_eq!((seen[0].0, seen[0].1, seen[0].2.beam), (Some(23_400.0), 0, 0));
    assert_eq!((seen[1].0, seen[1].1, seen[1].2.beam), (Some(79_200.0), 1, 1));
    assert_eq!(seen[1].2.at, drive.frame().vehicles[0].dash.lights.at);
}

#[test]
fn stops_lengthen_as_the_weather_takes_grip() {
    let stop = |kind: &str| {
        let kind = format!("world.weather.kind={kind}");
        let set = ["vehicle=sedan", "start.speed=50 km/h", "controls.brake=1", "duration=60", &kind];
        let mut drive = start(&setup("free", &set), &files(&[]));
        let from = channel(&drive, "x");
        while channel(&drive, "speed") > 0.1 && !drive.ended() {
            drive.advance(50).unwrap();
        }
        (channel(&drive, "x") - from, drive.stage().world.weather().grip())
    };
    let stops = ["clear", "fog", "rain", "snow", "ice"].map(stop);
    println!("{stops:.2?}");
    assert!(stops.windows(2).all(|pair| pair[1].0 > pair[0].0));
    // d = v²/2μg, but for the time that brakes take to bite, and for drag, which counts more the longer it acts.
    assert!(stops.iter().all(|(distance, grip)| (distance * grip / stops[0].0 - 1.0).abs() < 0.3), "{stops:?}");
}

#[test]
fn a_person_changes_the_weather_and_works_the_switch_as_they_drive() {
    let mut drive = ride("free", &["vehicle=sedan"]);
    let seen = |drive: &mut Drive| {
        drive.advance(16).unwrap();
        let frame = drive.frame();
        (frame.vehicles[0].dash.lights.beam, frame.outdoors.darkness, drive.sim().world().surfaces()[0].friction)
    };
    assert_eq!(seen(&mut drive), (0, 0.0, 1.0));
    tune(&mut drive, "time", "22:15");
    tune(&mut drive, "kind", "snow");
    assert_eq!(seen(&mut drive), (1, 1.0, 0.32));
    let beams = [(); 4].map(|()| {
        drive.send(Command::Lights { to: None });
        seen(&mut drive).0
    });
    assert_eq!(beams, [2, 1, 0, 1]);
    drive.send(Command::Lights { to: Some(LightSwitch::High) });
    drive.send(Command::Retry);
    assert_eq!(seen(&mut drive), (2, 1.0, 0.32));
    tune(&mut drive, "time", "teatime");
    assert!(drive.misfit().is_some_and(|why| why.contains("21:30")));
    tune(&mut drive, "kind", "");
    assert_eq!(seen(&mut drive), (2, 1.0, 1.0));
}

#[test]
fn the_time_of_day_changes_nothing_of_the_motion() {
    let digest = |set: &[&str]| {
        run(&setup("free", &[&["vehicle=sedan", "start.speed=9", "duration=1"], set].concat()), &files(&[])).digest
    };
    assert_eq!(digest(&[]), digest(&["world.weather.time=03:00"]));
    assert_ne!(digest(&[]), digest(&["world.weather.kind=ice"]));
}
