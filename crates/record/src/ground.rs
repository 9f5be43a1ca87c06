//! The recorded ground, put together from its tiles.

use crate::{Solid, Tile};
use glam::{DVec2, DVec3, Vec3};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default)]
pub struct Ground {
    tiles: BTreeMap<[i32; 2], Tile>,
}

/// One sample.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    /// m.
    pub height: f64,
    pub water_depth: f64,
    pub surface: u8,
}

impl Ground {
    pub fn insert(&mut self, tile: Tile) {
        self.tiles.insert(tile.corner, tile);
    }

    pub fn tiles(&self) -> impl ExactSizeIterator<Item = &Tile> {
        self.tiles.values()
    }

    /// Each with its points in the world.
    pub fn solids(&self) -> impl Iterator<Item = (&Solid, Vec<DVec3>)> {
        self.tiles().flat_map(|tile| {
            let place = |&point: &[f32; 3]| tile.place().extend(tile.base) + Vec3::from(point).as_dvec3();
            tile.solids.iter().map(move |solid| (solid, solid.points.iter().map(place).collect()))
        })
    }

    /// The nearest sample.
    pub fn spot(&self, at: DVec2) -> Option<Spot> {
        let corner = Tile::corner_under(at.round());
        let within = at.round() - DVec2::from(corner.map(f64::from));
        let (tile, index) = (self.tiles.get(&corner)?, (within.y * f64::from(Tile::SIDE) + within.x) as usize);
        Some(Spot {
            height: tile.base + f64::from(*tile.heights.get(index)?) / 100.0,
            water_depth: tile.water.get(index).map_or(0.0, |&depth| f64::from(depth) / 10.0),
            surface: tile.surfaces[index],
        })
    }

    /// Between the four samples around a point.
    pub fn height(&self, at: DVec2) -> Option<f64> {
        let (corner, share) = (at.floor(), at - at.floor());
        let height = |x, y| Some(self.spot(corner + DVec2::new(x, y))?.height);
        let row = |y| Some(height(0.0, y)? * (1.0 - share.x) + height(1.0, y)? * share.x);
        Some(row(0.0)? * (1.0 - share.y) + row(1.0)? * share.y)
    }
}
