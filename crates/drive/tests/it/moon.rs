//! The Moon as a person reaches it.

use super::*;
use skidpad_cue::sound::Params;

fn tune(drive: &mut Drive, key: &str, value: &str) {
    drive.send(Command::Tune { key: key.into(), value: value.into() });
    assert_eq!(drive.frame().misfit, None);
}

fn wind(drive: &Drive) -> f32 {
    Params::unpack(drive.frame().sound.try_into().unwrap()).air_speed
}

#[test]
fn the_world_brings_both_rovers_a_moving_sun_and_no_wind() {
    let mut drive = start(&Setup { world: Some("moon".into()), person: true, ..Setup::default() }, &files(&[]));
    assert_eq!(Vec::from_iter(drive.scene().vehicles.into_iter().map(|it| it.title)), ["Rover 6", "Rover 4"]);
    tune(&mut drive, "world.sun.heading", "0");
    tune(&mut drive, "world.sun.rate", "45 deg/s");
    tune(&mut drive, "world.surfaces.regolith.dust", "0.25");
    press(&mut drive, 1.0, 0.0);
    drive.advance(2000).unwrap();
    let Frame { outdoors, vehicles, time, .. } = drive.frame();
    assert!((libm::atan2(outdoors.sun[1], outdoors.sun[0]).to_degrees() - 45.0 * time).abs() < 1e-9);
    assert_eq!(outdoors.dust[vehicles[0].wheels[0].surface as usize], 0.25);
    assert!(vehicles[0].speed > 0.3 && wind(&drive) == 0.0);
    tune(&mut drive, "world.air_density", "1.2");
    assert!(wind(&drive) > 0.3);
}

#[test]
fn a_survey_of_the_moon_is_known_by_its_coordinates() {
    let Ok(bytes) = std::fs::read("../../../shared/samples/dem/dem_moon.tif") else {
        return eprintln!("skipped: there is no dem_moon.tif");
    };
    let mut files = files(&[]);
    files.insert("dem_moon.tif", bytes.as_slice());
    let open = |set| start(&Setup { world: Some("dem_moon.tif".into()), person: true, ..setup("moon", set) }, &files);
    let mut drive = open(&[]);
    tune(&mut drive, "world.sun.elevation", "3 deg");
    drive.advance(500).unwrap();
    let Frame { outdoors, vehicles, .. } = drive.frame();
    assert_eq!((outdoors.gravity, outdoors.has_air, vehicles.len()), (1.62, false, 2));
    assert!(vehicles[0].wheels.iter().all(|wheel| wheel.sinkage > 0.0));
    assert_eq!(open(&["world.body=earth"]).frame().outdoors.gravity, 9.81);
}
