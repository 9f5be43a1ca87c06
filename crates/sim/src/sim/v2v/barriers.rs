//! The fixed things that block a radio or an eye. Hundreds of long, level rays a second go through a town, so they have
//! an index of their own, without trees and posts.

use glam::{DVec2, DVec3, Vec3Swizzles};
use skidpad_world::{Shape, World};
use std::collections::BTreeMap;

/// Of a cell, m.
const SIDE: f64 = 16.0;
/// A thing with a larger radius is tried for every ray, m.
const LARGE: f64 = 100.0;
/// The ground is looked at this often, m, and at most so many times on one ray.
const GROUND_STEP: f64 = 10.0;
const MOST_SAMPLES: f64 = 60.0;
/// No radio reaches farther, m.
const FARTHEST: f64 = 20_000.0;

#[derive(Debug, Default)]
pub struct Barriers {
    /// Obstacles' ids.
    cells: BTreeMap<[i32; 2], Vec<u32>>,
    large: Vec<u32>,
    /// The ground is a mesh, which only a ray finds.
    is_mesh: bool,
}

fn cell_of(point: DVec2) -> [i32; 2] {
    (point / SIDE).floor().to_array().map(|it| it as i32)
}

impl Barriers {
    pub fn of(world: &World) -> Self {
        let underfoot = world.cast(world.start().position + DVec3::Z, DVec3::NEG_Z, 3.0).and_then(|hit| hit.obstacle);
        let mut barriers =
            Self { is_mesh: underfoot.is_some_and(|id| world.obstacle(id).is_none()), ..Self::default() };
        for obstacle in (0..).map_while(|id| world.obstacle(id)) {
            if matches!(obstacle.shape, Shape::Capsule { .. })
                || matches!(world.name_of(obstacle.id), Some("post" | "rail" | "curb"))
            {
                continue;
            } else if obstacle.radius > LARGE {
                barriers.large.push(obstacle.id);
                continue;
            }
            let half = match obstacle.shape {
                Shape::Box { rotation, half, .. } => {
                    DVec3::AXES.iter().map(|&axis| (rotation * (axis * half)).xy().abs()).sum()
                }
                _ => DVec2::splat(obstacle.radius),
            };
            let [least, most] = [-half, half].map(|corner| cell_of(obstacle.center.xy() + corner));
            for cell in (least[0]..=most[0]).flat_map(|x| (least[1]..=most[1]).map(move |y| [x, y])) {
                barriers.cells.entry(cell).or_default().push(obstacle.id);
            }
        }
        barriers
    }

    /// How far from `from` the first wall or other bulky thing is, if one is before `to`.
    pub fn first(&self, world: &World, from: DVec3, to: DVec3) -> Option<f64> {
        let (direction, length) = (to - from).normalize_and_length();
        let try_all = |ids: &[u32], nearest: f64| {
            let cast = |nearest: f64, id: &u32| Some(world.obstacle(*id)?.shape.cast(from, direction, nearest)?.0);
            ids.iter().fold(nearest, |nearest, id| cast(nearest, id).unwrap_or(nearest))
        };
        // Amanatides and Woo's walk through the cells.
        let (mut nearest, mut cell, mut gone) = (try_all(&self.large, length), cell_of(from.xy()), 0.0);
        while gone < nearest.min(FARTHEST) {
            nearest = self.cells.get(&cell).map_or(nearest, |ids| try_all(ids, nearest));
            let exits = [0, 1].map(|axis| {
                let edge = SIDE * f64::from(cell[axis] + i32::from(direction[axis] > 0.0));
                if direction[axis] == 0.0 { f64::INFINITY } else { (edge - from[axis]) / direction[axis] }
            });
            let axis = usize::from(exits[1] < exits[0]);
            cell[axis] += if direction[axis] > 0.0 { 1 } else { -1 };
            gone = exits[axis];
        }
        (nearest < length).then_some(nearest)
    }

    pub fn has_ground_between(&self, world: &World, from: DVec3, to: DVec3) -> bool {
        let length = from.distance(to);
        if self.is_mesh {
            return world
                .cast(from, to - from, length)
                .is_some_and(|hit| hit.obstacle.and_then(|id| world.obstacle(id)).is_none());
        }
        let spans = (length / GROUND_STEP).ceil().min(MOST_SAMPLES);
        (1..spans as u32)
            .any(|index| world.field(from.lerp(to, f64::from(index) / spans)).is_some_and(|it| it.distance < 0.0))
    }
}
