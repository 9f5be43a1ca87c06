use skidpad_world::{Material, Nearby, TriangleMesh};

use super::*;

/// A lawn that rises 1 in 20 eastward, with a level-roofed house in its middle that is open at the sides.
fn lawn_and_house(offset: DVec3) -> Option<Survey> {
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(DVec2::from);
    let lawn = corners.map(|p| (40.0 * p).extend(2.0 * p.x) + offset);
    let roof = corners.map(|p| (15.0 * p).extend(4.0) + offset);
    Some(Survey::Mesh(TriangleMesh {
        positions: [lawn, roof].concat(),
        triangles: vec![[0, 1, 2], [0, 3, 2], [4, 5, 6], [4, 6, 7], [4, 4, 5]],
        materials: vec![Material { name: "Road.001".into(), color: Some([1, 2, 3]) }],
        material_of: vec![u32::MAX, u32::MAX, 0, 0, 0],
    }))
}

#[test]
fn a_mesh_is_ridden_as_its_triangles_and_started_on_open_ground() {
    let world = world("", lawn_and_house(DVec3::new(556_000.0, 5_394_000.0, 0.0)));
    let start = world.start().position;
    assert!(start.truncate().abs().max_element() > 17.0, "{start} is on or under the roof");
    assert_near(start.z, 0.05 * start.x, 1e-9);
    assert_near(world.top_at(3.0, 3.0).unwrap().z, 4.0, 1e-9);
    assert_near(world.ground_below(DVec3::new(3.0, 3.0, 2.0)).unwrap().z, 0.15, 1e-9);
    assert_near(world.top_at(90.0, 0.0).unwrap().z, -2.1, 1e-9);
    assert_eq!(world.surface(world.surface_at(DVec3::new(3.0, 3.0, 4.0))).name, "asphalt");
    assert_eq!(world.surface(world.surface_at(DVec3::new(3.0, 3.0, 0.15))).name, "grass");
    let (mut nearby, p) = (Nearby::default(), DVec3::new(8.0, -8.0, 3.5));
    world.gather(p, 1.0, &mut nearby);
    assert_eq!(nearby.obstacles.len(), 1);
    assert_eq!(nearby.obstacles[0].shape.touch(p), skidpad_world::Touch { distance: 0.5, normal: DVec3::NEG_Z });
    assert_eq!(world.mesh_chunk(0).indices.len(), 12);
}

#[test]
fn a_trail_shows_on_a_coarse_mesh() {
    let world = world("trail = [{ points = [[-30, 25], [30, 25]], surface = 'snow' }]", lawn_and_house(DVec3::ZERO));
    assert_eq!(world.surface(world.surface_at(DVec3::new(0.0, 25.0, 0.0))).name, "snow");
    let chunk = world.mesh_chunk(0);
    let snowy = chunk.positions.chunks(3).zip(chunk.grain.chunks(4)).filter(|(_, grain)| grain[3] > 128);
    let across: Vec<f64> = snowy.map(|(p, _)| (f64::from(p[1]) + chunk.origin[1] - 25.0).abs()).collect();
    assert!(across.len() > 200 && across.iter().all(|&distance| distance < 1.6));
}
