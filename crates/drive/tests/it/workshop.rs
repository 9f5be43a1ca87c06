//! Switching parts on the move, going to places, and sampling for plots.

use crate::car_keys::car;
use crate::{channel, files, press, ride, start, until};
use skidpad_drive::recording::{Replay, verify};
use skidpad_drive::{Command, Drive, GivenFile, Part, Setup};
use skidpad_record::Recording;

fn fit(part: Part, option: &str) -> Command {
    Command::Fit { part, option: option.to_owned(), files: Vec::new() }
}

fn give(name: &str, text: &str) -> Command {
    Command::Fit {
        part: Part::Tire,
        option: name.into(),
        files: vec![GivenFile { name: name.into(), bytes: text.into() }],
    }
}

fn chosen(drive: &Drive, part: Part) -> String {
    drive.scene().fittings.into_iter().find(|fitting| fitting.part == part).unwrap().chosen
}

/// In a steady turn of about 0.4 g.
fn turning() -> Drive {
    let mut drive = car("sedan", &["start.speed=80 km/h"]);
    let input = skidpad_drive::Input { analog: true, forward: 0.2, steer: 0.45, ..Default::default() };
    drive.send(Command::Input { input });
    drive.advance(3000).unwrap();
    drive
}

#[test]
fn every_offered_part_goes_on_in_a_turn_and_the_car_carries_on() {
    for fitting in turning().scene().fittings {
        let mut drive = turning();
        for option in fitting.options {
            let state = |drive: &Drive| ["x", "y", "yaw", "speed", "yaw_rate", "time"].map(|it| channel(drive, it));
            let (before, turn) = (state(&drive), channel(&drive, "lat_acc"));
            drive.send(fit(fitting.part, &option));
            assert_eq!((drive.frame().misfit, chosen(&drive, fitting.part)), (None, option.clone()));
            let after = state(&drive);
            assert!(
                before.iter().zip(after).all(|(old, new)| (old - new).abs() < 0.03),
                "{option}: {before:?}, {after:?}"
            );
            drive.advance(300).unwrap();
            let now = channel(&drive, "lat_acc");
            assert!(turn > 2.5 && (now / turn - 1.0).abs() < 0.3, "{option}: from {turn} to {now} m/s²");
        }
        assert_eq!(drive.crashes(), 0);
    }
}

#[test]
fn a_bad_choice_says_why_and_leaves_the_drive_as_it_was() {
    let (mut drive, mut twin) = (turning(), turning());
    for (command, why) in [
        (fit(Part::Model, "15dof"), "14dof"),
        (fit(Part::Tire, "brsh"), "brush"),
        (fit(Part::Tire, "absent.tir"), "absent.tir"),
        (give("notes.tir", "Buy milk"), "notes.tir"),
        (give("huge.tir", &" ".repeat(2 << 20)), "too much"),
        (give("bad.toml", "kind = 'tire'\nbase = 'brush'\nradius = -1"), "bad.toml"),
    ] {
        drive.send(command);
        let misfit = drive.frame().misfit.unwrap();
        assert!(misfit.contains(why), "{misfit}");
    }
    drive.advance(500).and(twin.advance(500)).unwrap();
    assert_eq!((drive.report(), drive.revision()), (twin.report(), twin.revision()));
    assert_eq!(drive.scene().fittings[1].options, twin.scene().fittings[1].options);
    drive.send(fit(Part::Model, "8dof"));
    assert_eq!(drive.frame().misfit, None);
}

#[test]
fn a_drive_with_switches_and_a_tire_file_verifies_and_plays() {
    let mut drive = turning();
    let own = give("my \"tire\".toml", "kind = 'tire'\nbase = 'brush'\nwidth = 0.3");
    for command in [
        fit(Part::Model, "7dof"),
        own,
        fit(Part::Gearbox, "manual"),
        Command::Shift { up: false },
        fit(Part::Tire, "no"),
    ] {
        drive.send(command);
        drive.advance(333).unwrap();
    }
    drive.send(Command::Rewind { held: true });
    drive.advance(2000).unwrap();

    let bytes = crate::retake(&drive, |it| it.recording());
    let recording = Recording::open("drive.mcap", &bytes).unwrap();
    let (again, difference) = verify(&recording, &files(&[]), |_| ()).unwrap();
    assert_eq!((difference, again.report()), (None, drive.report()));

    let mut replay = Replay::new(&recording, &files(&[]), None).unwrap();
    replay.advance(3900);
    let played = &replay.scene().vehicles[0];
    assert_eq!((played.outline.wheels[0].width, played.abilities), (0.3, drive.scene().vehicles[0].abilities));
}

#[test]
fn a_tire_file_s_warnings_come_and_go_with_it() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/samples/tir/Sedan_Pac02Tire.tir");
    let Ok(bytes) = std::fs::read(path) else { return eprintln!("skipped: there is no {path}") };
    let mut drive = turning();
    let files = vec![GivenFile { name: "sedan.tir".into(), bytes }];
    drive.send(Command::Fit { part: Part::Tire, option: "sedan.tir".into(), files });
    assert!(drive.warnings().iter().any(|it| it.contains("sedan.tir")), "{:?}", drive.frame().misfit);
    drive.send(fit(Part::Tire, ""));
    assert!(drive.warnings().is_empty() && drive.scene().fittings[1].options.contains(&"sedan.tir".to_owned()));
}

#[test]
fn a_lesson_keeps_its_own_vehicle() {
    let mut drive = ride("explore", &[]);
    drive.send(Command::StartLesson { name: "lake".into() });
    drive.send(fit(Part::Tire, "utv"));
    assert!(drive.frame().misfit.unwrap().contains("lesson"));
}

#[test]
fn samples_come_100_a_second_through_a_pause_a_switch_and_a_rewind() {
    let mut drive = turning();
    assert!(drive.take_samples().is_empty());
    drive.set_sampling(true);
    let width = drive.channels().len();
    let mut times_after = |command: Command, ticks: u32| {
        drive.send(command);
        (0..ticks / 7).for_each(|_| drive.advance(7).unwrap());
        Vec::from_iter(drive.take_samples().chunks(width).map(|row| (row[0] * 1000.0).round() as u32))
    };
    let steps = |from: u32, to: u32| Vec::from_iter((from..=to).step_by(10));
    assert_eq!(times_after(Command::NextCamera, 700), steps(3010, 3700));
    assert!(times_after(Command::Pause { paused: true }, 700).is_empty());
    assert!(times_after(fit(Part::Model, "9dof"), 700).is_empty());
    assert_eq!(times_after(Command::Pause { paused: false }, 1400), steps(3710, 5100));
    assert!(times_after(Command::Rewind { held: true }, 350).is_empty());
    let again = times_after(Command::Rewind { held: false }, 1400);
    assert!((4300..4500).contains(&again[0]) && again == steps(again[0], again[again.len() - 1]), "{again:?}");
}

#[test]
fn the_proving_ground_has_places_to_go_and_cones_that_stay_down_until_they_are_stood_up() {
    let setup = Setup { world: Some("proving-ground".into()), person: true, ..Setup::default() };
    let mut drive = start(&setup, &files(&[]));
    let scene = drive.scene();
    assert!(scene.vehicles[0].abilities.has_cabin && scene.can_tidy && scene.places.len() > 5);
    for place in &scene.places {
        drive.send(Command::GoTo { place: place.name.clone() });
        drive.advance(300).unwrap();
        let wanted = drive.stage().world.place(&place.name).unwrap().position;
        assert!(wanted.distance(drive.still().position) < 1.0 && drive.crashes() == 0, "{}", place.name);
    }

    let fallen = |drive: &Drive| {
        let props = drive.sim().props();
        (0..props.cast().len()).filter(|&id| props.is_loose(skidpad_props::PropId(id))).count()
    };
    drive.send(Command::GoTo { place: "slalom".into() });
    press(&mut drive, 0.6, 0.0);
    until(&mut drive, 30, |frame| frame.props.iter().any(|prop| prop.velocity != [0.0; 3]));
    drive.send(fit(Part::Model, "8dof"));
    drive.advance(500).unwrap();
    assert!(fallen(&drive) > 0 && drive.crashes() == 0);
    drive.send(Command::Tidy);
    assert_eq!(fallen(&drive), 0);
}

#[test]
fn the_menu_s_names_are_translated() {
    let text =
        "kind = 'text'\n[lessons]\n'Proving ground' = 'Prüfgelände'\n'Skid pad' = 'Kreisbahn'\nSedan = 'Limousine'";
    let setup = Setup { text: Some("de.toml".into()), person: true, ..crate::setup("proving-ground", &[]) };
    let drive = start(&setup, &files(&[("de.toml", text)]));
    let (catalog, scene) = (drive.catalog(), drive.scene());
    for (entries, title) in
        [(catalog.worlds, "Prüfgelände"), (catalog.vehicles, "Limousine"), (scene.places, "Kreisbahn")]
    {
        assert!(entries.iter().any(|entry| entry.title == title), "{title}");
    }
}
