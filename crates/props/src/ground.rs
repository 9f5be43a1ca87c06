//! The world as Rapier's fixed colliders, added in tiles as loose things come near.

use glam::{DVec2, DVec3};
use rapier3d_f64::prelude::{ColliderBuilder, TriMeshFlags};
use skidpad_world::{Nearby, Shape, World};
use std::collections::BTreeSet;

/// A tile's side, m, which is also its count of cells along that side.
const SIDE: u32 = 8;
/// Obstacles are sought in cubes of the same side; this is the radius around one, m.
const AROUND: f64 = 7.0;
/// m.
const STORY: f64 = 2.5;

#[derive(Clone, Default)]
pub struct Ground {
    tiles: BTreeSet<[i64; 3]>,
    cubes: BTreeSet<[i64; 3]>,
    obstacles: BTreeSet<u32>,
}

impl Ground {
    /// Hands `add` whatever is still missing within `reach` of `point`.
    pub fn cover(&mut self, world: &World, point: DVec3, reach: f64, mut add: impl FnMut(ColliderBuilder)) {
        let [least, most] = [-reach, reach].map(|offset| ((point + offset) / f64::from(SIDE)).floor().as_i64vec3());
        for (x, y) in (least.x..=most.x).flat_map(|x| (least.y..=most.y).map(move |y| (x, y))) {
            let corner = DVec2::new(x as f64, y as f64) * f64::from(SIDE);
            // Where bridges and tunnels may give the ground several levels, it is taken from the top of each story.
            let story = if world.roads().is_empty() { 0.0 } else { (point.z / STORY).ceil() };
            if self.tiles.insert([x, y, story as i64]) {
                tile(world, corner.extend(story * STORY)).into_iter().for_each(&mut add);
            }
            for z in (least.z..=most.z).filter(|&z| self.cubes.insert([x, y, z])) {
                let mut nearby = Nearby::default();
                world.gather(corner.extend(z as f64 * f64::from(SIDE)) + 0.5 * f64::from(SIDE), AROUND, &mut nearby);
                let new = nearby.obstacles.iter().filter(|obstacle| self.obstacles.insert(obstacle.id));
                new.filter_map(|obstacle| collider(&obstacle.shape)).for_each(&mut add);
            }
        }
    }
}

fn tile(world: &World, corner: DVec3) -> Option<ColliderBuilder> {
    let point = |index: u32| {
        let at = corner + DVec3::new(f64::from(index % (SIDE + 1)), f64::from(index / (SIDE + 1)), 0.0);
        world.field(at).map(|touch| at.with_z(at.z - touch.distance / touch.normal.z))
    };
    let points = (0..(SIDE + 1) * (SIDE + 1)).map(point).collect::<Option<_>>()?;
    let cells = (0..SIDE * SIDE).map(|cell| cell + cell / SIDE);
    let triangles = cells.flat_map(|at| [[at, at + 1, at + SIDE + 2], [at, at + SIDE + 2, at + SIDE + 1]]);
    ColliderBuilder::trimesh_with_flags(points, triangles.collect(), TriMeshFlags::FIX_INTERNAL_EDGES).ok()
}

/// In the shape's own coordinates.
pub fn collider(shape: &Shape) -> Option<ColliderBuilder> {
    if let Shape::Box { center, rotation, half } = *shape {
        let pose = rapier3d_f64::math::Pose::from_parts(center, rotation);
        return Some(ColliderBuilder::cuboid(half.x, half.y, half.z).position(pose));
    }
    let (corners, radius) = shape.corners();
    match corners[..] {
        [center] => Some(ColliderBuilder::ball(radius).translation(center)),
        [from, to] if from == to => Some(ColliderBuilder::ball(radius).translation(from)),
        [from, to] => Some(ColliderBuilder::capsule_from_endpoints(from, to, radius)),
        [a, b, c] => Some(ColliderBuilder::triangle(a, b, c)),
        _ => ColliderBuilder::convex_hull(&corners),
    }
}
