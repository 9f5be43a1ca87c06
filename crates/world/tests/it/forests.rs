//! Trees that are worked out where they are asked for.

use glam::{DVec2, DVec3};
use skidpad_world::{Nearby, Species, TileId, TreeLook, World};

use crate::{assert_near, try_world, world};

fn trees(world: &World, level: u32, [x, y]: [i32; 2]) -> Vec<TreeLook> {
    world.forest(TileId { level, x, y })
}

#[test]
fn the_trees_that_are_drawn_are_those_that_are_hit() {
    let world = world("ground = { size = [40000, 40000] }\nforest = [{ of = 'spruce' }]", None);
    let drawn = trees(&world, 4, [140, -120]);
    assert!(drawn.len() > 200 && drawn.iter().all(|tree| tree.species == Species::Spruce));
    let quarters = [[280, -240], [281, -240], [280, -239], [281, -239]].map(|at| trees(&world, 3, at).len());
    assert_eq!(quarters.iter().sum::<usize>(), drawn.len());

    let (center, mut nearby) = (DVec3::new(140.5 * 128.0, -119.5 * 128.0, 1.0), Nearby::default());
    world.gather(center, 50.0, &mut nearby);
    let apart = |tree: &TreeLook| DVec3::from(tree.position).with_z(1.0).distance(center) - f64::from(tree.radius);
    assert_eq!(nearby.obstacles.len(), drawn.iter().filter(|tree| apart(tree) <= 50.0).count());
    assert!(nearby.obstacles.iter().all(|it| world.obstacle(it.id).unwrap().center == it.center));
    for tree in &drawn {
        let hit = world.cast(DVec3::from(tree.position) + DVec3::new(-1.5, 0.0, 1.0), DVec3::X, 100.0).unwrap();
        assert_near(hit.distance, 1.5 - f64::from(tree.radius), 1e-6);
    }
}

#[test]
fn a_forest_covers_its_share_of_its_area_and_spares_the_start() {
    for cover in [0.2, 0.5, 0.8] {
        let area = "{ at = [1024, 1024], size = [2048, 2048] }";
        let text = format!(
            "ground = {{ size = [5000, 5000] }}\nforest = [{{ cover = {cover}, clumps = 100, area = {area} }}]"
        );
        let world = world(&text, None);
        assert_near(trees(&world, 8, [0, 0]).len() as f64 / (0.92 * 4096.0), cover, 0.07);
        assert!(trees(&world, 8, [-1, 0]).is_empty());
    }
    let world = world("ground = { size = [500, 500] }\nforest = [{}]\nstart = { at = [32, 32] }", None);
    let from_start = |tree: &TreeLook| DVec2::from_slice(&tree.position).distance(DVec2::splat(32.0));
    assert!((5.0..12.0).contains(&trees(&world, 3, [0, 0]).iter().map(from_start).fold(f64::MAX, f64::min)));
}

#[test]
fn a_forest_needs_land() {
    assert!(try_world("forest = [{}]", None).unwrap_err().to_string().contains("use `[[scatter]]`"));
}
