//! Public survey files and meshes, against the facts in their README. They are not ours to include.

use std::path::Path;

use skidpad_import::{Facts, inspect};

use crate::{assert_near, files};

fn facts(name: &str) -> Option<Facts> {
    let path = Path::new("../../../shared/samples").join(name);
    let Ok(bytes) = std::fs::read(&path) else {
        eprintln!("skipped: there is no {}", path.display());
        return None;
    };
    Some(inspect(name, &files(&[(name, &bytes)])).unwrap().facts)
}

#[test]
fn elevation_models_give_their_facts() {
    let bay = ([129, 129], [65.358, 318.441, 166.421], [68, 57], 0, [3148.0, 3977.0]);
    for (name, (size, heights, highest, holes, extent)) in [
        ("dem_squared.tif", bay),
        ("dem_squared_deflate_tiled.tif", bay),
        ("dem_moon.tif", ([33, 33], [-212.296, -205.440, -207.451], [22, 3], 0, [80.08, 80.08])),
        ("elevation1.tif", ([24, 37], [10.0, 98.0, 40.692], [31, 18], 96, [587.2, 1140.8])),
        ("bijou_5m.asc", ([105, 77], [1673.068, 1729.865, 1709.865], [60, 0], 0, [523.8, 384.1])),
        ("DEM-kootenai_37x50_1x1.asc", ([50, 37], [537.360, 543.810, 539.846], [3, 28], 0, [50.0, 37.0])),
    ] {
        let Some(facts) = facts(&format!("dem/{name}")) else { continue };
        let Facts::Elevation { columns, rows, min, max, mean, width, depth, voids, peak, .. } = facts else {
            panic!("{name} is not elevation");
        };
        assert_eq!(([columns, rows], peak, voids), (size, highest, holes), "{name}");
        assert_near([min, max, mean], heights, 0.0006);
        assert_near([width, depth], extent, 0.5);
    }
}

#[test]
fn meshes_give_their_facts() {
    let bump = [[-32.0, -32.0, 0.0], [32.0, 32.0, 2.88235]];
    for (name, count, axis, corners) in [
        ("bump.obj", 7938, 'z', bump),
        ("bump_YUP.obj", 7938, 'y', bump),
        ("multilayer-terrain-collision.obj", 22797, 'z', [[-100.0, -100.0, -10.0], [200.0, 100.0, 15.991]]),
        ("truck_town.glb", 13316, 'y', [[-87.188, -16.610, -6.096], [32.321, 77.139, 12.396]]),
    ] {
        let Some(facts) = facts(&format!("mesh/{name}")) else { continue };
        let Facts::Mesh { triangles, up, bounds, .. } = facts else { panic!("{name} is not a mesh") };
        assert_eq!((triangles, up), (count, axis), "{name}");
        assert_near(bounds[0], corners[0], 0.0006);
        assert_near(bounds[1], corners[1], 0.0006);
    }
}
