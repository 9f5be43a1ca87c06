use super::{BIKE, CAR, behind_a_car, hold, trace};
use crate::{channel, files, retake, ride};
use skidpad_drive::recording::{Replay, verify};
use skidpad_drive::{Command, CruiseButton, Drive};
use skidpad_record::Recording;

/// At 72 km/h, by a driver who does not react.
fn toward(set: &[&str], ahead: f64, speed: f64, rows: &str) -> Drive {
    let mut drive = behind_a_car(&[set, &["start.speed=20.1"]].concat(), ahead, speed, rows);
    hold(&mut drive, &[("speed", Some(20.1))]);
    drive
}

/// The three cases of the US test for cars, with the time to collision by which it wants a warning.
#[test]
fn the_alarm_comes_before_the_times_of_the_us_test() {
    let cases =
        [(150.0, 0.0, "0,0\n", 2.1), (34.5, 20.1, "0,20.1\n2,20.1\n8.83,0\n", 2.4), (100.0, 8.9, "0,8.9\n", 2.0)];
    for (vehicle, (ahead, speed, rows, latest)) in [CAR, BIKE].into_iter().flat_map(|it| cases.map(|case| (it, case))) {
        let mut drive = toward(&vehicle, ahead, speed, rows);
        let rows = trace(&mut drive, 9.0, ["time", "collision_warning", "lead_gap"]);
        let hit = rows.iter().find(|it| it[2] <= 0.5).unwrap()[0];
        let [caution, alarm] = [1.0, 2.0].map(|level| hit - rows.iter().find(|it| it[1] == level).unwrap()[0]);
        println!("{}, lead at {speed} m/s: caution {caution:.2} s and alarm {alarm:.2} s before the hit", vehicle[0]);
        assert!(alarm >= latest && caution > alarm && caution < 5.0);
    }
}

#[test]
fn it_comes_earlier_on_a_slippery_road() {
    let gap_at_warning = |surface: &str| {
        let mut drive = toward(&[CAR[0], CAR[1], surface], 190.0, 0.0, "0,0\n");
        trace(&mut drive, 7.0, ["collision_warning", "lead_gap"]).iter().find(|it| it[0] > 0.0).unwrap()[1]
    };
    for (surface, grip) in [("world.surface=asphalt", 1.0), ("world.surface=wet-asphalt", 0.7)] {
        // A second's travel, the braking at 3 m/s² on a dry road, and a meter to spare.
        let (gap, expected) = (gap_at_warning(surface), 20.1 + 20.1 * 20.1 / (6.0 * grip) + 1.0);
        assert!((gap - expected).abs() < 2.0, "{surface}: {gap} m, not {expected}");
    }
}

#[test]
fn each_sense_can_be_switched_off_alone() {
    const SENSES: [&str; 5] = ["sight", "sound", "throttle", "handle", "glove"];
    for off in SENSES {
        let mut drive = toward(&[CAR[0], CAR[1], &format!("vehicle.assist.warn.{off}=false")], 85.0, 0.0, "0,0\n");
        let felt = trace(&mut drive, 1.0, ["haptic_throttle", "haptic_handle", "haptic_glove"]);
        let frame = drive.frame();
        let alert = skidpad_cue::sound::Params::unpack(frame.sound[..].try_into().unwrap()).alert;
        let is_seen = frame.vehicles[0].dash.ahead.unwrap().warning.unwrap().is_seen;
        let [throttle, handle, glove] = [0, 1, 2].map(|index| felt.iter().any(|it| it[index] > 0.0));
        assert_eq!([is_seen, alert.kind == 3.0, throttle, handle, glove], SENSES.map(|sense| sense != off));
    }
    let mut drive = toward(&[CAR[0], CAR[1], "vehicle.assist.collision_warning=false"], 85.0, 0.0, "0,0\n");
    drive.advance(2000).unwrap();
    assert!(channel(&drive, "collision_warning") == 0.0 && channel(&drive, "time_to_collision") < 2.5);
}

#[test]
fn a_recording_verifies_and_sounds_the_warning() {
    let mut drive =
        ride("free", &[CAR[0], "start.speed=20", "other=[{ name = 'it', vehicle = 'suv', start = { x = 55 } }]"]);
    drive.send(Command::Cruise { button: CruiseButton::Toggle });
    drive.advance(300).unwrap();
    let bytes = retake(&drive, |it| it.recording());
    let recording = Recording::open("ride.mcap", &bytes).unwrap();
    assert_eq!(verify(&recording, &files(&[]), |_| ()).unwrap().1, None);
    let mut replay = Replay::new(&recording, &files(&[]), None).unwrap();
    replay.send(&Command::Seek { seconds: 0.2 });
    assert_eq!(replay.frame().frame.vehicles[0].dash.ahead.and_then(|it| it.heard()), Some("collision_alarm"));
}
