//! Every tire on a car, and every law on any vehicle.

use super::*;
use skidpad_spec::{Document, Kind};

const LAWS: [&str; 6] = ["linear", "load-dependent", "magic-formula-pure", "magic-formula", "brush", "tmeasy"];

/// It stands still, pulls away, runs straight, turns left, stops, and backs up.
fn drives(mut rig: Rig, name: &str) {
    rig.hold(2.0, braked());
    assert!(rig.motion().velocity.length() < 1e-3, "{name} does not stand still");
    rig.cruise_with(12.0, 14.0, |_, _| steered(0.0));
    let motion = rig.motion();
    assert!(
        (motion.speed - 12.0).abs() < 0.5 && motion.position.y.abs() < 1e-3 * motion.position.x,
        "{name}: {motion:?}"
    );
    let mut rig = rig.corner(12.0, 0.02);
    let kinematic = 12.0 * 0.02 / rig.vehicle().model().wheelbase;
    assert!((0.3..1.5).contains(&(rig.motion().yaw_rate / kinematic)), "{name}: {:?}", rig.motion());
    rig.hold(10.0, braking(0.4));
    assert!(rig.motion().velocity.length() < 1e-2, "{name} does not stop");
    let motion = rig.corner(-2.0, 0.2).motion();
    assert!((motion.speed + 2.0).abs() < 0.3 && motion.yaw_rate < -0.05, "{name}: {motion:?}");
}

#[test]
fn every_law_drives_a_car_in_the_simplest_and_the_fullest_model_and_a_side_by_side() {
    for tire in LAWS.map(|law| format!("tire={law}")) {
        for (vehicle, sets) in
            [("sedan", &[&tire, "model=7dof"][..]), ("sedan", &[&tire]), ("utv", &[&tire, "passenger.mass=75"])]
        {
            drives(Setup { vehicle, sets, ..QUAD }.start(), &format!("{vehicle} {sets:?}"));
        }
    }
}

#[test]
fn every_sample_file_drives_a_car_of_fitting_weight() {
    let Ok(folder) = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/samples/tir")) else {
        return println!("skipped: the samples are absent");
    };
    let paths =
        Vec::from_iter(folder.map(|it| it.unwrap().path()).filter(|it| it.extension().is_some_and(|it| it == "tir")));
    assert!(paths.len() >= 6);
    for (path, model) in paths.iter().flat_map(|path| ["model=8dof", "model=14dof"].map(|model| (path, model))) {
        let mut files = skidpad_content::files();
        files.insert("sample.tir", std::fs::read(path).unwrap());
        let scale = skidpad_tire::find(&files, "sample.tir").unwrap().nominal_load() * 4.0 / (MASS * G);
        let mut doc = Document::find(&files, Kind::Vehicle, "reference-car").unwrap();
        let of_axles = ["unsprung_mass", "wheel_inertia", "spring", "damper", "anti_roll_stiffness"];
        let of_axles = ["front", "rear"].into_iter().flat_map(|end| of_axles.map(|key| format!("car.{end}.{key}")));
        let scaled = |key: &str| scale * doc.get(key).unwrap().as_float().unwrap();
        let mut sets =
            Vec::from_iter(of_axles.chain(["car.sprung.mass".into()]).map(|key| format!("{key}={}", scaled(&key))));
        sets.push(format!("car.sprung.inertia={:?}", [207.0, 1566.0, 1513.0].map(|it| it * scale)));
        sets.extend(
            [("motor.torque", 1800.0), ("motor.power", 110e3), ("car.brakes.torque", 7500.0)]
                .map(|(key, it)| format!("{key}={}", it * scale)),
        );
        sets.iter().map(String::as_str).chain([model, "tire=sample.tir"]).for_each(|set| doc.set(set).unwrap());
        let car = skidpad_vehicle::load(&doc, &files).unwrap_or_else(|error| panic!("{error}"));
        drives(REFERENCE.start_with(car, world("", None)), &format!("{} {model}", path.display()));
    }
}
