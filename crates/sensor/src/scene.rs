//! What rays can meet. The world is made into pieces around each sensor as they are needed, and forgotten behind it.
//!
//! Invariant: each piece is a pure function of the world and its place, so no reading depends on what came before.

mod builder;
mod coat;
mod exposure;
mod figure;
mod glyphs;
mod ground;
mod plan;
mod stage;
mod things;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};
use skidpad_world::World;

use builder::Model;
pub use coat::Class;
pub(crate) use coat::{Board, Coat, Facade, Lamp, Pattern, Sign, Style, of_bytes, rgb};
pub(crate) use exposure::Outline;
pub use exposure::{Exposure, Glimpse, Lamps, Showing};
pub use figure::Figure;
pub(crate) use glyphs::{edge, ink, segment, stripes};
pub(crate) use ground::{Tile, class_of};
pub(crate) use plan::Paint;
use plan::Plan;
pub(crate) use stage::{Hit, Met, Piece, Rays, Stage};
use things::Atlas;
pub(crate) use things::{chance, pick};

/// What has not served any of this many stagings is forgotten.
const MEMORY: u64 = 64;

/// A cache, which any number of sensors can share. A clone is empty.
#[derive(Default)]
pub struct Scene {
    atlas: Option<Atlas>,
    tiles: Shelf<Tile>,
    models: Shelf<Model>,
    plans: Shelf<Plan>,
}

impl Clone for Scene {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// A level of detail, and a square's place among those of its size.
type Key = (u32, [i32; 2]);

struct Shelf<T> {
    stagings: u64,
    /// Each with the last staging that it served.
    items: BTreeMap<Key, (Arc<T>, u64)>,
}

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self { stagings: 0, items: BTreeMap::new() }
    }
}

impl<T> Shelf<T> {
    fn take(&mut self, key: Key, make: impl FnOnce() -> T) -> Arc<T> {
        let (item, used) = self.items.entry(key).or_insert_with(|| (Arc::new(make()), 0));
        *used = self.stagings;
        Arc::clone(item)
    }

    fn tidy(&mut self) {
        self.stagings += 1;
        self.items.retain(|_, (_, used)| *used + MEMORY >= self.stagings);
    }
}

/// What a sensor may see from one place.
pub(crate) struct Outlook<'a> {
    pub center: DVec3,
    /// How far there must be ground, things, all details of things, and paint on the ground, m.
    pub ground: f64,
    pub things: f64,
    pub details: f64,
    pub paint: f64,
    /// Whether anything within a circle on the map, by its center and radius, can matter.
    pub counts: &'a dyn Fn(DVec2, f64) -> bool,
    pub sees_self: bool,
}

impl Outlook<'_> {
    /// From the center to a square, m.
    fn distance(&self, [x, y]: [i32; 2], side: f64) -> f64 {
        let corner = DVec2::new(x.into(), y.into()) * side - self.center.xy();
        corner.max(-corner - side).max(DVec2::ZERO).length()
    }

    /// Whether a square matters, with what sticks out of it by `margin`.
    fn takes(&self, square: [i32; 2], side: f64, margin: f64, reach: f64) -> bool {
        let middle = (DVec2::new(square[0].into(), square[1].into()) + 0.5) * side;
        self.distance(square, side) <= reach + margin && (self.counts)(middle, 0.71 * side + margin)
    }

    /// The squares that matter.
    fn squares(&self, side: f64, margin: f64, reach: f64) -> Vec<[i32; 2]> {
        let [min, max] = [-1.0, 1.0].map(|sign| square_of(self.center.xy() + sign * (reach + margin), side));
        let all = (min[1]..=max[1]).flat_map(|y| (min[0]..=max[0]).map(move |x| [x, y]));
        all.filter(|&square| self.takes(square, side, margin, reach)).collect()
    }
}

fn square_of(point: DVec2, side: f64) -> [i32; 2] {
    // No world is this large, and the limit leaves room to count a square's parts.
    (point / side).floor().to_array().map(|it| it.clamp(-1e6, 1e6) as i32)
}

fn quarters([x, y]: [i32; 2]) -> [[i32; 2]; 4] {
    [[2 * x, 2 * y], [2 * x + 1, 2 * y], [2 * x, 2 * y + 1], [2 * x + 1, 2 * y + 1]]
}

impl Scene {
    /// How many pieces of the world it holds.
    pub fn pieces(&self) -> usize {
        self.tiles.items.len() + self.models.items.len() + self.plans.items.len()
    }

    /// All that a sensor may see between two times.
    pub(crate) fn stage(
        &mut self,
        world: &Arc<World>,
        exposure: &Exposure,
        times: [f64; 2],
        outlook: &Outlook,
    ) -> Stage {
        if self.atlas.as_ref().is_some_and(|atlas| !Arc::ptr_eq(&atlas.world, world)) {
            *self = Self::default();
        }
        let atlas = self.atlas.get_or_insert_with(|| Atlas::of(world));
        let tiles = ground::tiles(world, outlook, &mut self.tiles);
        let models = atlas.models(outlook, &mut self.models);
        let squares = outlook.squares(plan::SIDE, 0.0, outlook.paint).into_iter();
        let plans = squares.map(|square| (square, self.plans.take((0, square), || Plan::of(atlas, square))));
        let stage = Stage::new(world, outlook, tiles, models, exposure.tracks(times), plans.collect());
        self.tiles.tidy();
        self.models.tidy();
        self.plans.tidy();
        stage.in_season(atlas.scenery.season)
    }
}
