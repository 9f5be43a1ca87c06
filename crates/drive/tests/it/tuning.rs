//! Figures changed on the move.

use crate::{channel, files, press, retake, ride, setup, start};
use skidpad_drive::recording::{tuned_toml, verify};
use skidpad_drive::{Command, Drive};
use skidpad_record::Recording;

#[track_caller]
fn tune(drive: &mut Drive, key: &str, value: &str) {
    drive.send(Command::Tune { key: key.into(), value: value.into() });
    assert_eq!(drive.misfit(), None, "{key}={value}");
}

fn load(drive: &Drive) -> f64 {
    ["fl", "fr", "rl", "rr"].map(|wheel| channel(drive, &format!("wheel.{wheel}.fz"))).iter().sum()
}

#[test]
fn gravity_and_mass_change_the_load_as_they_must_and_a_change_can_be_taken_back() {
    let mut drive = start(&setup("free", &["duration=30"]), &files(&[]));
    let (mass, rider) = (drive.stage().model.mass, 75.0);
    for (key, value, weight) in [
        ("world.gravity", "0.5 g", mass * 0.5 * 9.806_65),
        ("vehicle.rider.mass", "100 kg", (mass - rider + 100.0) * 0.5 * 9.806_65),
        ("world.gravity", "", (mass - rider + 100.0) * 9.81),
    ] {
        tune(&mut drive, key, value);
        drive.advance(5000).unwrap();
        assert!((load(&drive) / weight - 1.0).abs() < 1e-3, "{key}: {} against {weight}", load(&drive));
    }
}

#[test]
fn a_change_to_the_same_figure_changes_nothing_even_in_a_turn() {
    let [mut plain, mut tuned] = [(); 2].map(|()| ride("free", &["vehicle=sedan", "start.speed=15"]));
    for drive in [&mut plain, &mut tuned] {
        press(drive, 0.5, 0.4);
        drive.advance(1500).unwrap();
    }
    tune(&mut tuned, "world.surfaces.asphalt.friction", "1");
    tune(&mut tuned, "vehicle.description", "The same");
    for drive in [&mut plain, &mut tuned] {
        drive.advance(1000).unwrap();
    }
    assert_eq!((plain.digest(), plain.revision()), (tuned.digest(), tuned.revision()));
}

#[test]
fn less_friction_gives_more_slip_and_the_recording_and_the_saved_file_both_have_it() {
    let mut drive = ride("free", &[]);
    let pull = |drive: &mut Drive| {
        press(drive, 1.0, 0.0);
        drive.advance(1500).unwrap();
        channel(drive, "wheel.rl.slip_ratio")
    };
    let gripping = pull(&mut drive);
    tune(&mut drive, "world.surfaces.asphalt.friction", "0.1");
    assert!(pull(&mut drive) > 2.0 * gripping);

    let bytes = retake(&drive, |it| it.recording());
    assert_eq!(verify(&Recording::open("ride.mcap", &bytes).unwrap(), &files(&[]), |_| ()).unwrap().1, None);
    let saved = tuned_toml(drive.setup(), &files(&[]), &drive.frame().changes).unwrap();
    let loaded = start(&setup("saved.toml", &[]), &files(&[("saved.toml", &saved)]));
    assert_eq!(loaded.stage().world.surfaces()[0].friction, 0.1);
}

#[test]
fn what_cannot_be_done_is_refused_by_name_and_changes_nothing() {
    let mut drive = ride("free", &[]);
    let digest = drive.digest();
    for (key, value, why) in [
        ("world.slope", "5 deg", "cannot be changed during a run"),
        ("world.surfaces.asphalt.fricton", "1", "did you mean `friction`"),
        ("world.surfaces.asphalt.friction", "-1", "positive"),
        ("world.surfaces.glue.friction", "2", "no surface can be added"),
        ("vehicle.rider.mass", "3 m", "not a unit of mass"),
    ] {
        drive.send(Command::Tune { key: key.into(), value: value.into() });
        assert!(drive.misfit().unwrap_or_default().contains(why), "{key}: {:?}", drive.misfit());
    }
    assert_eq!((drive.digest(), drive.frame().changes), (digest, Vec::new()));
}

#[test]
fn every_figure_that_the_panel_offers_is_taken_at_its_own_value() {
    for vehicle in ["vehicle=quad", "vehicle=sedan", "world.surface=regolith"] {
        let mut drive = ride("free", &[vehicle]);
        let offered = Vec::from_iter(drive.scene().tuning.into_iter().flat_map(|target| target.properties));
        assert!(offered.len() > 30);
        for property in offered {
            tune(&mut drive, &property.keys[0], &format!("{} {}", property.value, property.unit));
        }
    }
}
