//! Samples the ground as it is visited.

use glam::{DVec2, DVec3};
use skidpad_record::{Solid, Tile};
use skidpad_world::{Nearby, Shape, World};
use std::collections::BTreeSet;

/// All ground this near the vehicle is recorded, m.
const REACH: f64 = 48.0;
const MOST_SOLIDS: usize = 256;

#[derive(Default)]
pub struct Survey {
    done: BTreeSet<[i32; 2]>,
}

impl Survey {
    /// The tiles around a point that have not been given before.
    pub fn visit(&mut self, world: &World, at: DVec3) -> Vec<Tile> {
        let [low, high] = [-REACH, REACH].map(|offset| Tile::corner_under(at.truncate() + offset));
        let range = |axis: usize| (low[axis]..=high[axis]).step_by(Tile::SIDE as usize);
        let corners = range(0).flat_map(|x| range(1).map(move |y| [x, y]));
        corners.filter(|&corner| self.done.insert(corner)).map(|corner| tile(world, corner)).collect()
    }
}

/// The point on the ground, or on what stands there, as a recording has it.
pub fn top(world: &World, at: DVec2) -> DVec3 {
    world.top_at(at.x, at.y).unwrap_or(at.extend(0.0))
}

fn tile(world: &World, corner: [i32; 2]) -> Tile {
    let (first, side) = (DVec2::from(corner.map(f64::from)), f64::from(Tile::SIDE));
    let offsets = (0..Tile::SIDE).flat_map(|y| (0..Tile::SIDE).map(move |x| DVec2::new(x.into(), y.into())));
    let points = Vec::from_iter(offsets.map(|offset| top(world, first + offset)));
    let base = points.iter().map(|point| point.z).fold(f64::MAX, f64::min);
    let water = Vec::from_iter(points.iter().map(|&point| (10.0 * world.water_depth(point)).ceil() as u8));

    let mut nearby = Nearby::default();
    world.gather(top(world, first + side / 2.0), side, &mut nearby);
    // A mesh's triangles are the ground itself.
    let solids = nearby.obstacles.iter().filter(|it| !matches!(it.shape, Shape::Triangle(_)));
    let solids = solids.filter(|it| Tile::corner_under(it.center.truncate()) == corner).take(MOST_SOLIDS).map(|it| {
        let (points, radius) = it.shape.corners();
        let points = points.iter().map(|&point| (point - first.extend(base)).as_vec3().into());
        Solid { radius: radius as f32, points: points.collect() }
    });
    Tile {
        corner,
        base,
        heights: points.iter().map(|point| (100.0 * (point.z - base)).round() as u16).collect(),
        surfaces: points.iter().map(|&point| world.surface_at(point).0).collect(),
        water: if water.iter().any(|&depth| depth > 0) { water } else { Vec::new() },
        solids: solids.collect(),
    }
}
