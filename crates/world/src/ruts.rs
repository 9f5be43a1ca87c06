//! What wheels have done to soft soil. It is state, kept beside the `World`, which never changes.
//!
//! Cells lie in tiles, and tiles on shelves. A clone shares all three levels until one is written, so snapshots are
//! cheap. A full shelf forgets the tile that was written longest ago, which bounds the whole.

use glam::DVec2;
use skidpad_spec::Random;
use std::sync::Arc;

/// A cell's side, m.
const CELL: f64 = 0.05;
/// Cells along a tile's side.
const SIDE: i32 = 16;
const SHELVES: usize = 256;
const TILES_ON_A_SHELF: usize = 32;
/// Depths are whole multiples of this, m.
const GRAIN: f64 = 1e-4;

/// Both are m, and zero on untouched ground.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rut {
    /// Of its floor, below the undisturbed ground.
    pub depth: f64,
    /// The sinkage whose pressure the floor has borne, and now bears without giving.
    pub packed: f64,
}

/// A stretch of rut. Points and vectors are east and north, m.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Imprint {
    pub from: DVec2,
    pub to: DVec2,
    /// From the middle of the wheel to its edge.
    pub across: DVec2,
    pub rut: Rut,
    /// It leaves alone what is deeper than this, m.
    pub reach: f64,
}

type Cells = [[u16; 2]; (SIDE * SIDE) as usize];

#[derive(Clone, Debug)]
struct Tile {
    key: [i32; 2],
    /// The count of imprints when it was last written.
    written: u64,
    /// Its cells' part of the digest.
    sum: u64,
    cells: Arc<Cells>,
}

type Shelf = Option<Arc<Vec<Tile>>>;

#[derive(Clone, Debug, Default)]
pub struct Ruts {
    shelves: Option<Arc<[Shelf; SHELVES]>>,
    imprints: u64,
    sum: u64,
}

/// A point's tile, a hash of that, and its cell there.
fn locate(point: DVec2) -> ([i32; 2], u64, usize) {
    let cell = point.to_array().map(|along| (along * (1.0 / CELL)).floor() as i32);
    let (key, [x, y]) = (cell.map(|it| it.div_euclid(SIDE)), cell.map(|it| it.rem_euclid(SIDE)));
    (key, Random::mix(u64::from(key[0] as u32) << 32 | u64::from(key[1] as u32)), (y * SIDE + x) as usize)
}

impl Ruts {
    /// A wheel must look this far beyond its own imprints, m, or it would find them.
    pub const CLEARANCE: f64 = 2.0 * CELL;
    /// What the tiles can come to.
    pub const MOST_BYTES: usize = SHELVES * TILES_ON_A_SHELF * (size_of::<Tile>() + size_of::<Cells>());

    /// Untouched ground.
    pub fn none() -> &'static Self {
        static NONE: Ruts = Ruts { shelves: None, imprints: 0, sum: 0 };
        &NONE
    }

    pub fn at(&self, point: DVec2) -> Rut {
        let (key, hash, cell) = locate(point);
        let shelf = self.shelves.as_ref().and_then(|shelves| shelves[hash as usize % SHELVES].as_ref());
        let tile = shelf.and_then(|shelf| shelf.iter().find(|tile| tile.key == key));
        let [depth, packed] = tile.map_or([0; 2], |tile| tile.cells[cell]).map(|it| f64::from(it) * GRAIN);
        Rut { depth, packed }
    }

    pub fn press(&mut self, imprint: &Imprint) {
        /// Points this far apart miss no cell, at any heading.
        const SPACING: f64 = 0.7 * CELL;
        let grains = |depth: f64| (depth * (1.0 / GRAIN)).round() as u16;
        let (value, reach) = ([grains(imprint.rut.depth), grains(imprint.rut.packed)], grains(imprint.reach));
        if value == [0; 2] {
            return;
        }
        self.imprints += 1;
        let count = |length: f64| ((length / SPACING).ceil() as u32).clamp(1, 64);
        let (rows, columns) = (count(imprint.from.distance(imprint.to)), count(2.0 * imprint.across.length()));
        for row in 1..=rows {
            let middle = imprint.from.lerp(imprint.to, f64::from(row) / f64::from(rows));
            for column in 0..=columns {
                self.write(middle + imprint.across * (f64::from(2 * column) / f64::from(columns) - 1.0), value, reach);
            }
        }
    }

    fn write(&mut self, point: DVec2, value: [u16; 2], reach: u16) {
        let (key, hash, cell) = locate(point);
        let shelves = Arc::make_mut(self.shelves.get_or_insert_with(|| Arc::new([const { None }; SHELVES])));
        let shelf = Arc::make_mut(shelves[hash as usize % SHELVES].get_or_insert_default());
        let place = shelf.iter().position(|tile| tile.key == key).unwrap_or_else(|| {
            let oldest = (0..shelf.len()).min_by_key(|&place| shelf[place].written);
            if let Some(oldest) = oldest.filter(|_| shelf.len() == TILES_ON_A_SHELF) {
                self.sum = self.sum.wrapping_sub(shelf.remove(oldest).sum);
            }
            shelf.push(Tile { key, written: 0, sum: 0, cells: Arc::new([[0; 2]; _]) });
            shelf.len() - 1
        });
        let tile = &mut shelf[place];
        let before = tile.cells[cell];
        tile.written = self.imprints;
        if before != value && before[0] <= reach {
            let part = |[depth, packed]: [u16; 2]| {
                Random::mix(hash ^ (cell as u64) << 32 ^ u64::from(depth) << 16 ^ u64::from(packed))
            };
            let change = part(value).wrapping_sub(part(before));
            (tile.sum, self.sum) = (tile.sum.wrapping_add(change), self.sum.wrapping_add(change));
            Arc::make_mut(&mut tile.cells)[cell] = value;
        }
    }

    /// A hash of every cell, the same on every platform; none for untouched ground.
    pub fn digest(&self) -> Option<u64> {
        (self.imprints > 0).then(|| self.sum ^ Random::mix(self.imprints))
    }

    /// Held in tiles.
    pub fn bytes(&self) -> usize {
        let shelves = self.shelves.iter().flat_map(|shelves| shelves.iter().flatten());
        shelves.map(|shelf| shelf.capacity() * size_of::<Tile>() + shelf.len() * size_of::<Cells>()).sum()
    }
}
