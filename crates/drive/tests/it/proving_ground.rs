//! Cars on the proving ground.

use super::*;

const CONES: usize = 37;

/// The sedan at a place, holding 15 m/s straight ahead.
fn cruising(scenario: &str, place: &str, set: &[&str]) -> Drive {
    let at = format!("start.at={place}");
    let setup = Setup {
        world: Some("proving-ground".to_owned()),
        vehicle: Some("sedan".to_owned()),
        inputs: Some("cruise.csv".to_owned()),
        ..setup(scenario, &[&[&at, "start.speed=15"], set].concat())
    };
    start(&setup, &files(&[("cruise.csv", "time,speed\n0,15\n100,15")]))
}

#[test]
fn the_worlds_cones_stand_in_any_scenario_fly_when_hit_and_stand_again_once_left_behind() {
    let cones = |drive: &Drive| {
        let seen = drive.sim().props().seen_from(Default::default(), 1e4);
        Vec::from_iter(seen.take(CONES).map(|(_, poses, _)| poses[0].position))
    };
    let mut drive = cruising("free", "slalom", &["start.behind=-135"]);
    let homes = cones(&drive);
    assert_eq!(homes.len(), CONES);
    assert!(homes[..11].windows(2).all(|pair| (pair[0].distance(pair[1]) - 18.0).abs() < 1e-9));
    drive.advance(2000).unwrap();
    assert!(cones(&drive)[0].distance(homes[0]) > 2.0 && cones(&drive)[11..] == homes[11..]);
    drive.advance(14_000).unwrap();
    assert_eq!(cones(&drive)[0], homes[0]);
}

#[test]
fn a_wrong_prop_is_named_in_its_world() {
    let files = files(&[("yard.toml", "kind = 'world'\nprop = [{ prop = 'cnoe', at = [9, 0] }]")]);
    let error = Drive::new(&Setup { world: Some("yard.toml".to_owned()), ..Setup::default() }, &files).err().unwrap();
    assert!(error.to_string().contains("yard.toml:2") && error.message.contains("`cone`"), "{error}");
}

#[test]
fn a_simple_and_a_full_model_both_feel_the_one_sided_bumps() {
    for model in ["7dof", "14dof"] {
        let mut drive = cruising("proving-ground", "bumps", &["start.behind=-238", &format!("vehicle.model={model}")]);
        let mut most: f64 = 0.0;
        for _ in 0..100 {
            drive.advance(10).unwrap();
            most = most.max(channel(&drive, "roll"));
        }
        assert!(most > 0.002, "{model}: the left wheels' bump rolled it by {most} rad");
    }
}

#[test]
fn a_virtual_driver_laps_the_loop_on_the_asphalt() {
    let set = ["start.at=handling-loop", "driver.trail=handling-loop", "vehicle.model=7dof"];
    let setup = Setup { driver: Some("careful".to_owned()), duration: Some(150.0), ..setup("proving-ground", &set) };
    let (mut drive, world) = (start(&setup, &files(&[])), skidpad_drive::load_world(&setup, &files(&[])).unwrap());
    let line = &world.trail("handling-loop").unwrap().points;
    for _ in 0..300 {
        drive.advance(500).unwrap();
        let at = glam::dvec2(channel(&drive, "x"), channel(&drive, "y"));
        assert!(line.iter().any(|point| point.truncate().distance(at) < 4.5), "it left the road at {at}");
    }
    assert!(drive.report().metrics["distance"] > 1900.0);
}
