//! Casts are compared with closed forms, and trees with trying everything.

use glam::{DVec3, Mat3, Vec3};
use skidpad_rays::{Heights, Hits, LANES, Mesh, Packet, Solid};

/// Evenly spread in the cube from -1 to 1, by additive recurrence.
fn spread(index: usize) -> Vec3 {
    (2.0 * (DVec3::new(0.819_172_513, 0.671_043_607, 0.549_700_478) * index as f64).fract() - 1.0).as_vec3()
}

fn one(cast: impl Fn(&Packet, &mut Hits), origin: Vec3, direction: Vec3) -> Option<f32> {
    let mut hits = Hits::within([1e3; LANES]);
    cast(&Packet::new([origin; LANES], [direction.normalize(); LANES]), &mut hits);
    hits.get(0).map(|hit| hit.0)
}

#[test]
fn a_capsule_is_hit_on_its_side_and_its_ends_even_from_afar() {
    let post = Mesh::new(vec![(Solid::Capsule { from: Vec3::ZERO, to: Vec3::Z * 2.0, radius: 0.05 }, 0)]);
    let cast = |origin: [f32; 3], direction| one(|packet, hits| post.cast(packet, hits, 0), origin.into(), direction);
    for (origin, direction, expected) in [
        ([-200.0, 0.03, 1.0], Vec3::X, Some(199.96)),
        ([-200.0, 0.0, 2.04], Vec3::X, Some(199.97)),
        ([0.03, 0.0, 50.0], Vec3::NEG_Z, Some(47.96)),
        ([0.0, 0.0, -3.0], Vec3::Z, Some(2.95)),
        ([-200.0, 0.051, 1.0], Vec3::X, None),
        ([-200.0, 0.04, 2.04], Vec3::X, None),
        ([5.0, 0.0, 1.0], Vec3::X, None),
    ] {
        let found = cast(origin, direction);
        assert_eq!(found.is_some(), expected.is_some(), "from {origin:?}");
        assert!(found.zip(expected).is_none_or(|(a, b)| (a - b).abs() < 1e-4), "{found:?} from {origin:?}");
    }
}

#[test]
fn a_tree_finds_what_trying_every_solid_finds() {
    let solid = |index: usize| {
        let (at, a, b) = (spread(index) * 10.0, spread(7 * index + 1), spread(13 * index + 5));
        let capsule = Solid::Capsule { from: at, to: at + a, radius: 0.2 };
        (
            if index.is_multiple_of(5) { capsule } else { Solid::triangle([at, at + 2.0 * a, at + 2.0 * b]) },
            index as u32,
        )
    };
    let (all, each) = (Mesh::new((0..400).map(solid).collect()), (0..400).map(|it| Mesh::new(vec![solid(it)])));
    let (each, mut count) = (Vec::from_iter(each), 0);
    for batch in 0..100 {
        let origins = std::array::from_fn(|lane| spread(batch * 8 + lane + 900) * 12.0);
        let packet = Packet::new(origins, std::array::from_fn(|lane| spread(batch * 31 + lane * 3 + 2).normalize()));
        let [mut by_tree, mut by_trying] = [Hits::within([30.0; LANES]); 2];
        all.cast(&packet, &mut by_tree, 0);
        (0..).zip(&each).for_each(|(owner, mesh)| mesh.cast(&packet, &mut by_trying, owner));
        for lane in 0..LANES {
            let found = by_tree.get(lane).map(|(distance, _, item)| (distance, all.item(item).1));
            assert_eq!(found, by_trying.get(lane).map(|(distance, owner, _)| (distance, owner)));
            count += usize::from(found.is_some());
        }
    }
    assert!(count > 100, "only {count} rays hit");
}

#[test]
fn solids_in_one_place_make_a_tree_too() {
    let mesh = Mesh::new(vec![(Solid::triangle([Vec3::ZERO, Vec3::X, Vec3::Y]), 0); 70_000]);
    assert_eq!(one(|packet, hits| mesh.cast(packet, hits, 0), Vec3::new(0.2, 0.2, 3.0), Vec3::NEG_Z), Some(3.0));
}

#[test]
fn rays_can_be_taken_into_another_frame() {
    let mesh = Mesh::new(vec![(Solid::Capsule { from: Vec3::X * 2.0, to: Vec3::X * 2.0, radius: 0.5 }, 0)]);
    let axes = Mat3::from_cols(Vec3::Y, Vec3::NEG_X, Vec3::Z);
    let cast =
        |packet: &Packet, hits: &mut Hits| mesh.cast(&packet.from_point(Vec3::X * 9.0).along_axes(&axes), hits, 0);
    assert_eq!(one(cast, Vec3::Y * 2.0, Vec3::X), Some(8.5));
}

#[test]
fn no_ray_passes_through_a_sloping_grid_and_one_below_it_is_free() {
    let height = |x: f32, y: f32| 0.3 * x - 0.1 * y;
    let samples = (0..33 * 33).map(|index| height((index % 33) as f32 * 0.5, (index / 33) as f32 * 0.5));
    let grid = Heights::new(samples.collect(), 5, 0.5);
    let cast = |origin, direction| one(|packet, hits| grid.cast(packet, hits, 0), origin, direction);
    for index in 0..2000 {
        // Half of them aim at the cells' very corners.
        let at = spread(index) * 7.0 + 8.0;
        let at = if index % 2 == 0 { at.round() } else { at };
        let target = at.with_z(height(at.x, at.y));
        let origin = target + (spread(index * 3) * 20.0).with_z(9.0);
        let found = cast(origin, target - origin).expect("it is aimed at the grid");
        assert!((found - origin.distance(target)).abs() < 2e-3, "{found} toward {target}");
    }
    assert_eq!(cast(Vec3::new(8.0, 8.0, -5.0), Vec3::X), None);
    assert!(grid.normal(3.3, 15.9).abs_diff_eq(Vec3::new(-0.3, 0.1, 1.0).normalize(), 1e-5));
}
