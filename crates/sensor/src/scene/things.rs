//! All that stands still, sorted into squares, and each square as one model.

mod buildings;
mod nature;
mod posts;
mod works;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{DQuat, DVec2, DVec3, Vec3, Vec3Swizzles};
use skidpad_spec::Random;
use skidpad_world::{Scenery, SolidLook, SolidShape, TileId, World};

use super::builder::{Builder, Model};
use super::coat::{of_bytes, rgb};
use super::{Class, Coat, Outlook, Pattern, Shelf, quarters, square_of};
pub use works::beside;

/// Of a square with all its details, m. One without them is twice as wide.
const SIDE: f64 = 64.0;
/// The world's tiles of that size.
const LEVEL: u32 = 3;
/// Trees, posts and pieces of road reach this far out of their square, m.
const OVERHANG: f64 = 24.0;
/// The first of a model's key.
const NEAR: u32 = 0;
const FAR: u32 = 1;
const CHUNK: u32 = 2;
const SNOW: Vec3 = rgb(0xf0f4fb);

#[derive(Clone, Copy)]
enum Kind {
    Tree,
    Rock,
    House,
    Solid,
    Barrier,
    Lettering,
    Water,
    Block,
    Work,
}

#[derive(Default)]
struct Bucket {
    /// How far they reach out of the square, m.
    reach: f64,
    /// Each by its place in its own list.
    things: Vec<(Kind, usize)>,
}

pub struct Atlas {
    pub world: Arc<World>,
    pub scenery: Scenery,
    buckets: BTreeMap<[i32; 2], Bucket>,
    /// A circle around each piece of a ground that is a mesh, once that has been seen.
    chunks: Vec<Option<(DVec2, f64)>>,
}

/// From 0 up to 1, and another for each `purpose`. The page chooses traffic's colors by the same rule.
pub fn chance(lot: u32, purpose: u32) -> f32 {
    let bits = (lot ^ purpose.wrapping_add(1).wrapping_mul(0x9e37_79b9)).wrapping_mul(0x85eb_ca6b);
    let bits = (bits ^ bits >> 15).wrapping_mul(0xc2b2_ae35);
    ((bits ^ bits >> 13) >> 8) as f32 / (1 << 24) as f32
}

pub fn pick(colors: &[u32], lot: u32, purpose: u32) -> Vec3 {
    rgb(colors[(chance(lot, purpose) * colors.len() as f32) as usize])
}

/// Chance that belongs to a place.
fn random_at(point: DVec2) -> Random {
    Random::numbered(point.x.to_bits(), point.y.to_bits())
}

/// The middle of some points, and the distance from there to the farthest.
fn circle(points: impl Iterator<Item = DVec2>) -> (DVec2, f64) {
    let (min, max) = points.fold((DVec2::MAX, DVec2::MIN), |(min, max), p| (min.min(p), max.max(p)));
    (min.midpoint(max), 0.5 * min.distance(max))
}

impl Atlas {
    pub fn of(world: &Arc<World>) -> Self {
        let (scenery, mut buckets) = (world.scenery(), BTreeMap::<_, Bucket>::new());
        let mut file = |kind: Kind, circles: &mut dyn Iterator<Item = (DVec2, f64)>| {
            for (index, (center, radius)) in circles.enumerate().filter(|it| it.1.1.is_finite()) {
                let bucket = buckets.entry(square_of(center, SIDE)).or_default();
                bucket.reach = bucket.reach.max(radius);
                bucket.things.push((kind, index));
            }
        };
        let flat = |[x, y, _]: [f64; 3]| DVec2::new(x, y);
        let boxed = |position, size: [f64; 3]| (flat(position), 0.5 * DVec3::from(size).length());
        file(Kind::Tree, &mut scenery.trees.iter().map(|it| (flat(it.position), it.crown.into())));
        file(Kind::Rock, &mut scenery.rocks.iter().map(|it| (flat(it.position), it.scale.into())));
        file(Kind::House, &mut scenery.buildings.iter().map(|it| boxed(it.position, it.size)));
        file(Kind::Solid, &mut scenery.solids.iter().map(|it| boxed(it.position, it.size)));
        file(Kind::Barrier, &mut scenery.barriers.iter().map(|it| circle([it.from, it.to].into_iter().map(flat))));
        file(Kind::Lettering, &mut scenery.letterings.iter().map(|it| (flat(it.position), it.size[0])));
        file(Kind::Water, &mut scenery.water.iter().map(|it| circle(it.outline.iter().map(|&p| p.into()))));
        file(Kind::Block, &mut world.buildings().iter().map(|it| circle(it.footprint.outline.iter().copied())));
        file(Kind::Work, &mut world.roadworks().iter().map(|it| circle([it.from.xy(), it.to.xy()].into_iter())));
        Self { world: Arc::clone(world), chunks: vec![None; scenery.mesh_chunks as usize], scenery, buckets }
    }

    fn is_winter(&self) -> bool {
        self.scenery.season == skidpad_world::Season::Winter
    }

    /// Those that may be in sight.
    pub fn models(&mut self, outlook: &Outlook, shelf: &mut Shelf<Model>) -> Vec<Arc<Model>> {
        let matters = |square: [i32; 2]| {
            let reach = self.buckets.get(&square).map_or(0.0, |bucket| bucket.reach);
            outlook.takes(square, SIDE, reach.max(OVERHANG), outlook.things)
        };
        let large = self.buckets.iter().filter(|it| it.1.reach > OVERHANG && matters(*it.0));
        let mut blocks = BTreeSet::from_iter(large.map(|it| it.0.map(|index| index >> 1)));
        blocks.extend(outlook.squares(2.0 * SIDE, OVERHANG, outlook.things));
        let mut models = Vec::new();
        for block in blocks {
            if outlook.distance(block, 2.0 * SIDE) > outlook.details {
                models.push(shelf.take((FAR, block), || self.model(block, false)));
                continue;
            }
            let squares = quarters(block).into_iter().filter(|&square| matters(square));
            models.extend(squares.map(|square| shelf.take((NEAR, square), || self.model(square, true))));
        }
        for (index, known) in (0..).zip(&mut self.chunks) {
            let mut made = None;
            let (center, radius) = *known.get_or_insert_with(|| {
                let chunk = made.insert(self.world.mesh_chunk(index));
                circle(
                    [chunk.min, chunk.max]
                        .into_iter()
                        .map(|it| (DVec3::from(chunk.origin) + Vec3::from(it).as_dvec3()).xy()),
                )
            });
            if center.distance(outlook.center.xy()) < radius + outlook.ground && (outlook.counts)(center, radius) {
                let make = || nature::chunk(&made.unwrap_or_else(|| self.world.mesh_chunk(index)));
                models.push(shelf.take((CHUNK, [index as i32, 0]), make));
            }
        }
        models
    }

    fn model(&self, square: [i32; 2], is_near: bool) -> Model {
        let (mut out, Self { world, scenery, .. }) = (Builder::default(), self);
        let (parts, side) = if is_near { (vec![square], SIDE) } else { (quarters(square).to_vec(), 2.0 * SIDE) };
        for &(kind, index) in parts.iter().filter_map(|part| self.buckets.get(part)).flat_map(|it| &it.things) {
            match kind {
                Kind::Tree => nature::tree(&mut out, &scenery.trees[index], is_near, self.is_winter()),
                Kind::Rock if !is_near && scenery.rocks[index].scale < 0.6 => {}
                Kind::Rock => nature::rock(&mut out, &scenery.rocks[index], scenery),
                Kind::House => buildings::house(&mut out, &scenery.buildings[index], self.is_winter()),
                Kind::Solid => solid(&mut out, &scenery.solids[index]),
                Kind::Barrier => works::barrier(&mut out, &scenery.barriers[index]),
                Kind::Lettering => posts::lettering(&mut out, &scenery.letterings[index]),
                Kind::Water => nature::water(&mut out, &scenery.water[index]),
                Kind::Block => buildings::block(&mut out, &world.buildings()[index], self.is_winter()),
                Kind::Work => works::roadwork(&mut out, &world.roadworks()[index]),
            }
        }
        for tree in world.forest(TileId { level: LEVEL + u32::from(!is_near), x: square[0], y: square[1] }) {
            nature::tree(&mut out, &tree, is_near, self.is_winter());
        }
        if !world.roads().is_empty() {
            let corner = DVec2::new(square[0].into(), square[1].into()) * side;
            let streets =
                world.streets(corner.into(), (corner + side).into(), if is_near { 0.02 } else { 0.2 }, is_near);
            works::structures(&mut out, &streets);
            posts::posts(&mut out, &streets);
            if is_near {
                works::curbs(&mut out, world, corner, side);
            }
        }
        out.finish()
    }
}

fn solid(out: &mut Builder, look: &SolidLook) {
    let coat = out.coat(Coat::new(Class::Object, of_bytes(look.color)).with(Pattern::Rough));
    let (center, rotation, half) =
        (DVec3::from(look.position), DQuat::from_array(look.rotation), 0.5 * DVec3::from(look.size));
    match look.shape {
        SolidShape::Box => out.cuboid(center, rotation, half, coat),
        SolidShape::Sphere => out.capsule([center; 2], half.x, coat),
        SolidShape::Ramp => {
            let side = |y: f64| {
                [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0)].map(|(x, z)| center + rotation * (half * DVec3::new(x, y, z)))
            };
            out.loft(&[side(-1.0).to_vec(), side(1.0).to_vec()], coat);
        }
    }
}
