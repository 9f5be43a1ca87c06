//! Stands a map's buildings on the land, with solid walls that let lanes through.

use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};
use skidpad_spec::Result;

use super::lanes::obstructed;
use super::median;
use crate::build::Builder;
use crate::{Building, Footprint, HEADROOM, Shape, SurfaceId};

/// Of a wall, inward from the outline, m.
const THICKNESS: f64 = 0.4;
/// A wall is checked for lanes this often, and keeps this far from them, m.
const STEP: f64 = 1.0;
const ROOM: f64 = 0.7;
const MOST_WALLS: usize = 1_000_000;

impl Builder<'_> {
    pub(super) fn add_buildings(&mut self, footprints: Vec<Footprint>) -> Result<()> {
        let key = self.root.clone();
        self.name_obstacles(Some("building"));
        for footprint in footprints {
            let grounds = Vec::from_iter(footprint.outline.iter().map(|&p| self.world.field.off_road(p).height));
            let bottom = grounds.iter().fold(f64::MAX, |low, &z| low.min(z)) - 1.0;
            let (floor, [from, to]) = (median(grounds), footprint.heights);
            let heights = [if from > 0.0 { floor + from } else { bottom }, floor + to];
            let mut openings = Vec::new();
            for ring in footprint.courtyards.iter().chain([&footprint.outline]) {
                for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                    self.spend(&key, 50.0 * from.distance(to) / STEP)?;
                    self.add_facade([from, to], heights, &mut openings);
                }
            }
            if self.world.obstacles.len() > MOST_WALLS {
                return Err(key.error("", "the map's buildings have over a million walls; crop it"));
            }
            self.world.built.buildings.push(Building { footprint, floor, bottom, openings });
        }
        Ok(())
    }

    fn add_facade(&mut self, [from, to]: [DVec2; 2], [low, high]: [f64; 2], openings: &mut Vec<[DVec3; 2]>) {
        let Some(along) = (to - from).try_normalize() else { return };
        let count = (from.distance(to) / STEP).ceil();
        let at = |step: f64| from.lerp(to, step / count);
        let lane = |step: u32| obstructed(&self.world.roads, at(f64::from(step) + 0.5).extend(low), high, ROOM);
        let lanes = Vec::from_iter((0..count as u32).map(lane));
        let mut first = 0.0;
        for run in lanes.chunk_by(|a, b| a.is_some() == b.is_some()) {
            let ends = [at(first), at(first + run.len() as f64)];
            first += run.len() as f64;
            let lane = run.iter().flatten().copied().reduce(f64::max);
            openings.extend(lane.map(|z| ends.map(|end| end.extend(z))));
            let low = lane.map_or(low, |z| z + HEADROOM);
            if high - low > 0.01 {
                let center = (ends[0].midpoint(ends[1]) + along.perp() * 0.5 * THICKNESS).extend(low.midpoint(high));
                let half = 0.5 * DVec3::new(ends[0].distance(ends[1]), THICKNESS, high - low);
                let rotation = DQuat::from_rotation_z(libm::atan2(along.y, along.x));
                self.add_obstacle(Shape::Box { center, rotation, half }, SurfaceId::ROCK);
            }
        }
    }

    /// Whether a point is inside one of the map's buildings, or nearer to one than `distance`.
    pub(super) fn is_built_on(&self, p: DVec3, distance: f64) -> bool {
        self.world.plots.is_roofed(p.xy()) || self.is_obstructed(p + DVec3::Z * (distance + 0.3), distance)
    }
}
