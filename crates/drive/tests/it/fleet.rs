//! Several vehicles in one run.

use crate::{channel, files, press, retake, ride, setup, start};
use skidpad_drive::recording::{LogChoice, Replay, verify};
use skidpad_drive::{Command, Drive};
use skidpad_record::Recording;

const OTHERS: &str = r#"other=[
    { name = "truck", vehicle = "utv", start = { y = 6 } },
    { name = "twin", vehicle = "utv", start = { y = -6, heading = "90 deg" } },
]"#;

fn refusal(set: &[&str]) -> String {
    Drive::new(&setup("free", set), &files(&[])).err().unwrap().to_string()
}

#[test]
fn one_file_is_placed_twice_and_each_copy_has_its_own_figures_and_inputs() {
    let files = files(&[("go.csv", "time,throttle\n0,0.5\n")]);
    let set = [OTHERS, "other.truck.inputs=go.csv", "other.twin.vehicle.passenger.mass=0"];
    let mut drive = start(&setup("free", &set), &files);
    drive.advance(3000).unwrap();
    let mut alone = start(
        &skidpad_drive::Setup { inputs: Some("go.csv".into()), ..setup("free", &["vehicle=utv", "start.y=6"]) },
        &files,
    );
    alone.advance(3000).unwrap();
    assert!(channel(&alone, "x") > 3.0);
    assert_eq!(channel(&drive, "truck/x"), channel(&alone, "x"));
    assert!(channel(&drive, "speed").abs() < 0.01 && channel(&drive, "twin/speed").abs() < 0.01);
    assert!((channel(&drive, "twin/yaw") - 90f64.to_radians()).abs() < 0.01);
}

#[test]
fn a_person_switches_and_the_recording_has_every_vehicle() {
    let mut drive = ride("free", &[OTHERS]);
    drive.send(Command::Switch { to: Some("truck".into()) });
    press(&mut drive, 1.0, 0.0);
    drive.advance(2000).unwrap();
    assert!(channel(&drive, "truck/speed") > 2.0 && channel(&drive, "speed").abs() < 0.01);
    let names = |drive: &Drive| Vec::from_iter(drive.scene().vehicles.into_iter().map(|it| it.name));
    assert_eq!(names(&drive), ["truck", "quad", "twin"]);
    assert!((drive.frame().camera.focus[1] - 6.0).abs() < 0.5);

    drive.send(Command::Switch { to: Some("trock".into()) });
    assert!(drive.misfit().unwrap().contains("did you mean `truck`"), "{:?}", drive.misfit());
    drive.send(Command::Switch { to: None });
    drive.advance(1000).unwrap();
    assert_eq!((names(&drive)[0].as_str(), channel(&drive, "truck/throttle")), ("twin", 0.0));
    assert!(channel(&drive, "twin/speed") > 0.5);

    let bytes = retake(&drive, |it| it.recording());
    let recording = Recording::open("ride.mcap", &bytes).unwrap();
    assert_eq!(verify(&recording, &files(&[]), |_| ()).unwrap().1, None);
    let mut replay = Replay::new(&recording, &files(&[]), None).unwrap();
    replay.send(&Command::Seek { seconds: 99.0 });
    let (played, live) = (replay.frame().frame.vehicles, drive.still());
    assert_eq!((played.len(), replay.scene().vehicles.len()), (3, 3));
    assert!(live.others[1].poses[0].position.distance(played[2].current[0].position.into()) < 1e-3);
}

#[test]
fn names_are_checked() {
    assert!(refusal(&[OTHERS, "other.twin.name=truck"]).contains("named `truck` already"));
    assert!(refusal(&[OTHERS, "other.twin.name=a/b"]).contains("without /"));
    assert!(refusal(&[OTHERS, "other.twin.vehicle=qaud"]).contains("did you mean `quad`"));
    assert!(refusal(&[OTHERS, "other.twin.start.at=nowhere"]).contains("start.at"));
}

#[test]
fn a_log_has_the_chosen_channels_and_its_means_are_those_of_every_step() {
    let mut drive = ride("free", &[OTHERS]);
    press(&mut drive, 1.0, 0.0);
    drive.advance(500).unwrap();
    let log = |average, rate| {
        let channels = ["long_acc", "*/speed", "wheel.f*.fz"].map(String::from).into();
        String::from_utf8(retake(&drive, |it| it.csv(&LogChoice { channels, average }, rate))).unwrap()
    };
    let column = |log: &str, index| {
        Vec::from_iter(log.lines().skip(1).map(|row| row.split(',').nth(index).unwrap().parse::<f64>().unwrap()))
    };
    let (steps, sampled, averaged) = (log(false, 1000.0), log(false, 10.0), log(true, 10.0));
    assert_eq!(averaged.lines().next(), Some("time,long_acc,speed,truck/speed,twin/speed,wheel.fl.fz,wheel.fr.fz"));
    assert_eq!(column(&averaged, 0), [0.0, 0.1, 0.2, 0.3, 0.4, 0.5]);
    let (steps, sampled, averaged) = (column(&steps, 1), column(&sampled, 1), column(&averaged, 1));
    for (row, interval) in (1..).zip(steps[1..].chunks(100)) {
        assert_eq!(sampled[row], interval[99]);
        assert!((averaged[row] - interval.iter().sum::<f64>() / 100.0).abs() < 1e-12);
    }
    assert!((averaged[4] - sampled[4]).abs() > 0.01);
}

#[test]
fn two_that_collide_in_empty_space_keep_their_momentum_and_gain_no_energy() {
    for speed in [1.0, 12.0] {
        let other = r#"other=[{ name = "car", vehicle = "sedan", start = { x = 5, y = 0.3 } }]"#;
        let set = [other, "vehicle=reference-car", &format!("start.speed={speed}"), "ends_on_crash=false"];
        let mut drive = start(&setup("free", &set), &files(&[]));
        // The springs lift both off the ground.
        for key in ["world.gravity", "world.air_density"] {
            drive.send(Command::Tune { key: key.into(), value: "0".into() });
        }
        drive.send(Command::Tune { key: "world.surfaces.asphalt.friction".into(), value: "0.01".into() });
        let masses = [0, 1].map(|index| drive.stage().fleet[index].model.mass);
        drive.advance(1200).unwrap();
        let [own, its] = [0, 1].map(|index| drive.sim().vehicle(skidpad_sim::AgentId(index)).velocity().x);
        assert!(its > 0.3 * speed && its > own, "{own} and {its} from {speed}");
        let momentum = (masses[0] * own + masses[1] * its) / (masses[0] * speed);
        let energy = (masses[0] * own * own + masses[1] * its * its) / (masses[0] * speed * speed);
        assert!((momentum - 1.0).abs() < 0.03 && energy < 1.0, "{momentum} and {energy} from {speed}");
    }
}

#[test]
fn a_heading_that_wraps_is_averaged_the_short_way_round() {
    let mut drive = ride("free", &["vehicle=rover-6", "start.heading=150 deg"]);
    press(&mut drive, 0.0, 1.0);
    drive.advance(4000).unwrap();
    let choice = LogChoice { channels: vec!["heading".into(), "yaw".into()], average: true };
    let log = String::from_utf8(retake(&drive, |it| it.csv(&choice, 1.0))).unwrap();
    assert!(channel(&drive, "yaw") > 3.5);
    for row in log.lines().skip(1) {
        let [_, heading, yaw] = Vec::from_iter(row.split(',').map(|it| it.parse::<f64>().unwrap()))[..] else {
            panic!()
        };
        assert!(libm::sin(0.5 * (heading - yaw)).abs() < 1e-9 && heading.abs() <= std::f64::consts::PI, "{row}");
    }
}

#[test]
fn a_step_close_ahead_leaves_the_start_at_the_origin_and_one_under_it_warns() {
    let with_step =
        |x| start(&setup("free", &[&format!("world.box=[{{ at = [{x}, 0], size = [10, 6, 0.4] }}]")]), &files(&[]));
    let (near, under) = (with_step(6.5), with_step(0.0));
    assert!(channel(&near, "x").abs() < 0.3 && near.warnings().is_empty());
    assert!(under.warnings()[0].contains("the origin is not clear"));
}
