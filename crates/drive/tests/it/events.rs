//! Events that change the weather, the light or a vehicle along the way.

use crate::{channel, files, press, retake, run, setup, start};
use skidpad_drive::recording::verify;
use skidpad_drive::{Command, Drive, Setup};
use skidpad_record::Recording;

const DUSK: &str = "event=[
    { when = { after = 1 }, set = ['world.weather.kind=fog', 'world.weather.visibility=60 m'] },
    { when = { after = 2 }, set = ['world.weather.time=23:00', 'vehicle.rider.mass=100 kg'] }]";

fn person(set: &[&str]) -> Drive {
    start(&Setup { person: true, ..setup("free", set) }, &files(&[]))
}

/// How far one sees, whether it is night, and the vehicle's mass.
fn conditions(drive: &Drive) -> (f64, bool, f64) {
    let weather = drive.frame().outdoors.weather;
    (weather.visibility, weather.is_dark(), drive.stage().model.mass)
}

#[test]
fn they_add_up_and_a_rewind_or_a_retry_takes_them_back() {
    let mut drive = person(&[DUSK]);
    let (clear, _, mass) = conditions(&drive);
    press(&mut drive, 0.3, 0.0);
    drive.advance(1500).unwrap();
    assert_eq!(conditions(&drive), (60.0, false, mass));
    drive.advance(1000).unwrap();
    let (visibility, is_dark, laden) = conditions(&drive);
    assert!(visibility == 60.0 && is_dark && (laden - mass - 25.0).abs() < 1e-9);
    assert!(drive.frame().changes.is_empty(), "they are not the person's own");

    drive.send(Command::Rewind { held: true });
    drive.advance(500).unwrap();
    assert!((1.0..2.0).contains(&drive.time()) && conditions(&drive) == (60.0, false, mass), "{}", drive.time());
    drive.send(Command::Rewind { held: false });
    drive.advance(1500).unwrap();
    assert_eq!(conditions(&drive), (60.0, true, laden));

    drive.send(Command::Tune { key: "world.weather.visibility".into(), value: "300 m".into() });
    assert_eq!(conditions(&drive), (300.0, true, laden));
    drive.send(Command::Tune { key: "world.weather.visibility".into(), value: String::new() });
    drive.send(Command::Retry);
    assert_eq!(conditions(&drive), (clear, false, mass));

    drive.advance(1200).unwrap();
    let bytes = retake(&drive, |it| it.recording());
    assert_eq!(verify(&Recording::open("ride.mcap", &bytes).unwrap(), &files(&[]), |_| ()).unwrap().1, None);
}

#[test]
fn a_headless_run_meets_the_change_at_the_same_step_as_one_that_is_tuned_by_hand() {
    let braking = ["vehicle=sedan", "start.speed=20", "controls.brake=1", "duration=4"];
    let ice = "event=[{ when = { after = 0.498 }, set = ['world.surfaces.asphalt.friction=0.2'] }]";
    let mut cued = start(&setup("free", &[&braking[..], &[ice]].concat()), &files(&[]));
    let mut tuned = start(&setup("free", &braking), &files(&[]));
    tuned.advance(500).unwrap();
    tuned.send(Command::Tune { key: "world.surfaces.asphalt.friction".into(), value: "0.2".into() });
    for drive in [&mut cued, &mut tuned] {
        drive.advance(u32::MAX).unwrap();
    }
    assert_eq!(cued.digest(), tuned.digest());
    assert!(channel(&cued, "speed") > 5.0, "on dry asphalt it would have stopped");
}

#[test]
fn a_mistake_in_one_is_found_at_its_line_before_the_run() {
    let event =
        |set: &str| format!("kind = 'scenario'\nvehicle = 'sedan'\n[[event]]\nwhen.after = 99\nset = ['{set}']\n");
    let choice = "[choice]\nquestion = 'Why?'\noption = [{ name = 'so', text = 'So' }]";
    let hub = "kind = 'scenario'\nlessons = ['fog.toml']";
    for (scenario, text, why) in [
        ("fog.toml", event("world.weather.kind=fogg"), "did you mean `fog`"),
        ("fog.toml", event("world.weather.kind"), "write KEY=VALUE"),
        ("fog.toml", event("world.slope=5 deg"), "cannot be changed during a run"),
        ("fog.toml", event("vehicle.model=7dof"), "not its model"),
        ("fog.toml", event("world.gravity=5") + choice, "`[choice]`"),
        ("hub.toml", event("world.gravity=5") + "[arrow]\nat = [20, 0]", "another scenario offers"),
    ] {
        let files = files(&[("fog.toml", &text), ("hub.toml", hub)]);
        let error = Drive::new(&Setup { person: true, ..setup(scenario, &[]) }, &files).err().unwrap().to_string();
        assert!(error.starts_with("fog.toml:5") && error.contains(why), "{error}");
    }
}

#[test]
fn one_that_comes_before_the_event_that_it_builds_on_is_reported() {
    let events = "event=[
        { when.after = 0.2, set = ['world.weather.bank=[{ at = [0, 0], radius = 50, visibility = 20 }]'] },
        { when.after = 0.1, set = ['world.weather.bank.0.radius=80'] }]";
    let report = run(&setup("free", &[events, "duration=0.15"]), &files(&[]));
    assert!(report.warnings[0].starts_with("an event's `set` was not made"), "{report:?}");
}
