use crate::meshes::{Mesh, binary_stl, cuboid, cylinder, moved, sphere};
use crate::rig;
use base64::Engine;
use glam::{DMat3, DVec3, dvec3};
use skidpad_vehicle::Model;

/// The mesh must stand on the ground, around the origin.
fn fitted(mesh: &Mesh) -> Model {
    rig(&[("a.toml", b"body = [{ name = 'a', mass = 9, parts = ['a.stl'] }]"), ("a.stl", &binary_stl(mesh))]).0
}

/// Negative within the hull.
fn distance(model: &Model, point: DVec3) -> f64 {
    let to = |(from, to, radius): (DVec3, DVec3, f64)| {
        let share = (point - from).dot(to - from) / from.distance_squared(to).max(1e-18);
        point.distance(from.lerp(to, share.clamp(0.0, 1.0))) - radius
    };
    model.hull().map(to).fold(f64::INFINITY, f64::min)
}

/// How far the hull and the mesh reach in a direction.
fn reaches(model: &Model, mesh: &Mesh, way: DVec3) -> [f64; 2] {
    let of_hull = model.hull().map(|(from, to, radius)| from.dot(way).max(to.dot(way)) + radius);
    [of_hull.fold(f64::MIN, f64::max), mesh.as_flattened().iter().map(|it| it.dot(way)).fold(f64::MIN, f64::max)]
}

#[test]
fn a_hull_keeps_the_outer_sizes_and_stays_within_them() {
    let block = |turn| moved(&cuboid(dvec3(1.0, 0.6, 0.3), DVec3::ZERO), turn, 0.15 * DVec3::Z);
    let drum = moved(&cylinder(0.5, 0.3, 64), DMat3::IDENTITY, 0.15 * DVec3::Z);
    for mesh in [block(DMat3::IDENTITY), block(DMat3::from_rotation_z(0.5)), drum] {
        let model = fitted(&mesh);
        let [hull, own] = reaches(&model, &mesh, DVec3::NEG_Z);
        assert!((hull - own).abs() < 1e-6, "the ground clearance is off by {}", hull - own);
        for index in (0..27).filter(|index| *index != 13) {
            let way = (dvec3((index % 3) as f64, (index / 3 % 3) as f64, (index / 9) as f64) - 1.0).normalize();
            let [hull, own] = reaches(&model, &mesh, way);
            assert!((-0.04..0.01).contains(&(hull - own)), "toward {way} the hull reaches {hull}, and the mesh {own}");
        }
        let middles = mesh.iter().map(|[a, b, c]| distance(&model, (a + b + c) / 3.0));
        assert!(middles.fold(0.0, f64::max) < 0.05);
    }
}

#[test]
fn a_ball_is_one_sphere_and_a_rod_has_its_radius() {
    let ball = fitted(&moved(&sphere(0.3, 32), DMat3::IDENTITY, 0.3 * DVec3::Z));
    let [(from, to, radius)] = Vec::from_iter(ball.hull())[..] else { panic!("{:?}", Vec::from_iter(ball.hull())) };
    assert!(from.distance(to) < 0.01 && (radius - 0.3).abs() < 0.003, "{from} {to} {radius}");
    let rod = fitted(&moved(&cylinder(0.03, 1.0, 32), DMat3::IDENTITY, 0.5 * DVec3::Z));
    let [(from, to, radius)] = Vec::from_iter(rod.hull())[..] else { panic!("{:?}", Vec::from_iter(rod.hull())) };
    assert!((from.distance(to) - 0.94).abs() < 0.002 && (radius - 0.03).abs() < 0.001, "{from} {to} {radius}");
}

#[test]
fn the_room_under_an_arch_stays_free() {
    let leg = |y| cuboid(dvec3(0.6, 0.1, 0.5), dvec3(0.0, y, 0.25));
    let model = fitted(&[leg(0.45), leg(-0.45), cuboid(dvec3(0.6, 1.0, 0.1), 0.55 * DVec3::Z)].concat());
    for (point, free) in [(dvec3(0.0, 0.0, 0.2), 0.25), (dvec3(0.0, 0.25, 0.1), 0.12), (dvec3(0.0, -0.25, 0.1), 0.12)] {
        assert!(distance(&model, point) > free, "{point} is only {} from the hull", distance(&model, point));
    }
    for point in [dvec3(0.25, 0.45, 0.0), dvec3(-0.25, -0.45, 0.0), dvec3(0.0, 0.0, 0.6)] {
        assert!(distance(&model, point) < 0.06, "{point} is {} from the hull", distance(&model, point));
    }
}

#[test]
fn a_dense_mesh_is_thinned_for_drawing_and_keeps_its_shape() {
    let model = fitted(&moved(&sphere(0.5, 170), DMat3::IDENTITY, 0.5 * DVec3::Z));
    let skin = &model.skins[0];
    let bytes = base64::engine::general_purpose::STANDARD.decode(&skin.corners).unwrap();
    let steps = Vec::from_iter(bytes.chunks(2).map(|it| f64::from(u16::from_le_bytes([it[0], it[1]]))));
    let corners = Vec::from_iter(
        steps.chunks(3).map(|it| DVec3::from(skin.least) + DVec3::from_slice(it) * skin.step - 0.5 * DVec3::Z),
    );
    assert!((30_000..=80_000).contains(&(corners.len() / 3)), "{} triangles", corners.len() / 3);
    assert!(corners.iter().all(|corner| (corner.length() - 0.5).abs() < 1e-4));
    let volume: f64 = corners.chunks(3).map(|it| it[0].dot(it[1].cross(it[2])) / 6.0).sum();
    assert!((volume / std::f64::consts::FRAC_PI_6 - 1.0).abs() < 0.002, "{volume}");
}
