//! Tires to test, and a way to roll them.

use glam::{DVec2, dvec2};
use skidpad_spec::{Files, Kind, Result};
use skidpad_tire::{Carcass, Grip, Operating, Patch, Tire};
use std::path::Path;

/// Our own files: one of version 6.1 in SI, and a PAC2002 one without combined slip.
pub const ROAD: &str = include_str!("../data/road.tir");
pub const PLAIN: &str = include_str!("../data/plain.tir");

fn read_all(folder: &str) -> Vec<(String, Vec<u8>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder);
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|it| (it.file_name().into_string().unwrap(), std::fs::read(it.path()).unwrap())).collect()
}

/// The built-in tires, our own files, and the samples if they are there.
pub fn files() -> Files {
    let builtins = read_all("content/tires").into_iter();
    let mut files =
        Files::with_builtins(builtins.map(|(name, bytes)| (&*format!("tires/{name}").leak(), &*bytes.leak())));
    read_all("../shared/samples/tir").into_iter().for_each(|(name, bytes)| files.insert(name, bytes));
    files.insert("road.tir", ROAD.as_bytes());
    files.insert("plain.tir", PLAIN.as_bytes());
    files
}

pub fn tire(name: &str) -> Tire {
    skidpad_tire::find(&files(), name).unwrap()
}

pub fn every_tire() -> Vec<(String, Tire)> {
    let files = files();
    let tirs = files.user_files().map(|(name, _)| name.to_owned()).filter(|name| name.ends_with(".tir"));
    let names = files.builtin_names(Kind::Tire).into_iter().chain(tirs);
    names.map(|name| (name.clone(), skidpad_tire::find(&files, &name).unwrap())).collect()
}

pub fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<Tire> {
    let mut files = files();
    files.insert(name, bytes.as_ref());
    skidpad_tire::find(&files, name)
}

pub fn at(fz: f64, kappa: f64, alpha: f64) -> Operating {
    Operating { fz, kappa, alpha, ..Operating::default() }
}

/// Upright on dry asphalt, on a wheel that suits the tire.
pub fn patch(tire: &Tire, load: f64, slip_velocity: DVec2, rolling_speed: f64) -> Patch {
    let deflection = (load / tire.vertical_stiffness).min(tire.most_deflection());
    let mass = dvec2(0.003, 0.008) * tire.nominal_load();
    Patch { load, deflection, slip_velocity, rolling_speed, camber: 0.0, bore_rate: 0.0, friction: 1.0, mass }
}

/// What the rig does at `at`, with the hub moving at `speed`.
pub fn rolling(tire: &Tire, at: &Operating, speed: f64) -> Patch {
    let sliding = dvec2(-at.kappa, libm::tan(at.alpha)) * speed.abs();
    let upright = patch(tire, at.fz, sliding, speed - sliding.x);
    let camber = libm::sin(at.camber);
    Patch { camber, bore_rate: upright.rolling_speed / tire.rolling_radius(upright.deflection) * camber, ..upright }
}

pub fn hold(carcass: &mut Carcass, tire: &Tire, patch: &Patch, steps: usize) -> Grip {
    (0..steps).fold(Grip::default(), |_, _| carcass.advance(tire, patch, 1e-3))
}

pub fn settled(tire: &Tire, patch: &Patch) -> Grip {
    hold(&mut Carcass::default(), tire, patch, 1500)
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64, what: impl std::fmt::Display) {
    assert!((found - expected).abs() <= tolerance, "{what}: {found}, not {expected}");
}
