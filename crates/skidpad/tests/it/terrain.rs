//! Terrain files can be ridden.

use std::path::Path;

use crate::{Desk, slope};

/// From its automatic start, the quad pulls away, and stays upright and on its wheels.
fn assert_can_be_ridden(desk: &Desk, file: &str) {
    desk.write("inputs.csv", "time,throttle\n0,0\n1,0\n1.1,0.4\n4,0.4\n");
    // The distance below is the Earth's. A lunar file would bring its own gravity.
    desk.output(&format!("run free --world {file} --set world.body=earth --inputs inputs.csv --out log.csv"));
    let channel = |name: &str| desk.channel("log.csv", name);
    let moved = |axis, row: usize| channel(axis)[row] - channel(axis)[0];
    let distance = |row| (moved("x", row) * moved("x", row) + moved("y", row) * moved("y", row)).sqrt();
    assert!(distance(100) < 0.5, "{file}: it rolls {} m from its start unasked", distance(100));
    assert!(distance(400) > 3.0, "{file}: it moves only {} m", distance(400));

    let loads = ["fl", "fr", "rl", "rr"].map(|wheel| channel(&format!("wheel.{wheel}.fz")));
    let airborne = (0..=400).filter(|&row| loads.iter().all(|load| load[row] <= 0.0)).count();
    assert!(airborne < 20, "{file}: off the ground in {airborne} of 401 samples");
    assert!(channel("roll").iter().chain(&channel("pitch")).all(|angle| angle.abs() < 0.6), "{file}: it tips");
}

#[test]
fn a_grid_and_a_mesh_of_our_own_can_be_ridden() {
    let desk = Desk::new();
    desk.write("slope.asc", slope());
    desk.write("yard.obj", "v -50 3 -50\nv 50 4 -50\nv 50 4 50\nv -50 3 50\nf 1 2 3 4\n");
    assert_can_be_ridden(&desk, "slope.asc");
    assert_can_be_ridden(&desk, "yard.obj");
    assert!(desk.channel("log.csv", "z").iter().all(|z| (3.0..5.0).contains(z)), "it should stay on top of the mesh");
}

#[test]
fn every_sample_can_be_ridden() {
    for folder in ["dem", "mesh"].map(|name| Path::new("../../../shared/samples").join(name)) {
        let Ok(samples) = folder.read_dir() else {
            eprintln!("skipped: there is no {}", folder.display());
            continue;
        };
        for sample in samples.map(Result::unwrap) {
            let (desk, name) = (Desk::new(), sample.file_name().into_string().unwrap());
            desk.write(&name, std::fs::read(sample.path()).unwrap());
            assert_can_be_ridden(&desk, &name);
        }
    }
}
