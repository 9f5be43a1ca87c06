//! Where a vehicle is set down.

use super::{happens, pick};
use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};
use skidpad_sim::Placement;
use skidpad_spec::Random;
use skidpad_world::{Bounds, Nearby, World};
use std::f64::consts::TAU;

/// How far off something to run into may be, m.
const SIGHT: f64 = 25.0;

/// At rest: at a named place, on a lane or a trail, before a prop or anywhere at all, and often facing something solid.
pub fn any(world: &World, random: &mut Random) -> Placement {
    let (position, mut heading) = loop {
        if let Some(spot) = one_kind(world, random) {
            break spot;
        }
    };
    let mut nearby = Nearby::default();
    world.gather(position, SIGHT, &mut nearby);
    if !nearby.obstacles.is_empty() && happens(random, 0.4) {
        heading = (pick(random, &nearby.obstacles).center - position).xy().to_angle();
    }
    Placement { position, heading, ..Placement::default() }
}

/// None if the world has no spot of the kind that is drawn.
fn one_kind(world: &World, random: &mut Random) -> Option<(DVec3, f64)> {
    let heading = random.between(0.0, TAU);
    match random.below(6) {
        0 => one_of(world.places().collect::<Vec<_>>().iter(), random).map(|(_, it)| (it.position, it.heading)),
        1 | 2 if !world.roads().is_empty() => {
            let (_, lane) = one_of(world.roads().lanes(), random)?;
            let station = lane.at(random.between(0.0, lane.length));
            Some((station.position, station.heading() + random.between(-0.3, 0.3)))
        }
        1 => {
            let pair = one_of(one_of(world.trails().iter(), random)?.points.windows(2), random)?;
            Some((world.top_at(pair[0].x, pair[0].y)?, (pair[1] - pair[0]).xy().to_angle()))
        }
        3 => {
            let prop = one_of(world.fixtures().iter(), random)?.1.position.xy();
            let at = prop - DVec2::from_angle(heading) * random.between(8.0, SIGHT);
            Some((world.top_at(at.x, at.y)?, heading))
        }
        _ => {
            let Bounds { min, max } = world.bounds().unwrap_or(Bounds { min: [-1e3; 3], max: [1e3; 3] });
            let at = dvec2(random.between(min[0], max[0]), random.between(min[1], max[1]));
            Some((world.top_at(at.x, at.y)?, heading))
        }
    }
}

fn one_of<T>(mut choices: impl ExactSizeIterator<Item = T>, random: &mut Random) -> Option<T> {
    choices.nth(random.below(choices.len()))
}
