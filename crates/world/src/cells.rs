//! A sparse map from the squares of an endless grid to values, with a look-up fast enough for the physics step.

use glam::DVec2;

use crate::noise::split;

pub(crate) type Cell = [i32; 2];

/// Open addressing with a fixed hash; nothing depends on the order of the slots.
#[derive(Clone, Debug)]
pub(crate) struct Cells<T> {
    /// Indices into `entries`. At most half are taken, and their number is a power of two.
    slots: Vec<u32>,
    entries: Vec<(Cell, T)>,
}

const FREE: u32 = u32::MAX;

impl<T> Default for Cells<T> {
    fn default() -> Self {
        Self { slots: vec![FREE; 2], entries: Vec::new() }
    }
}

impl<T> Cells<T> {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    fn slot(&self, cell: Cell) -> usize {
        let bits = (cell[0] as u32).wrapping_mul(0x9e37_79b1) ^ (cell[1] as u32).wrapping_mul(0x85eb_ca6b);
        let mask = self.slots.len() - 1;
        let mut slot = (bits ^ (bits >> 15)) as usize & mask;
        while self.entries.get(self.slots[slot] as usize).is_some_and(|entry| entry.0 != cell) {
            slot = (slot + 1) & mask;
        }
        slot
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> Option<&T> {
        self.entries.get(self.slots[self.slot(cell)] as usize).map(|entry| &entry.1)
    }

    pub fn entry(&mut self, cell: Cell, make: impl FnOnce() -> T) -> &mut T {
        if 2 * self.entries.len() >= self.slots.len() {
            self.slots = vec![FREE; 2 * self.slots.len()];
            for index in 0..self.entries.len() {
                let slot = self.slot(self.entries[index].0);
                self.slots[slot] = index as u32;
            }
        }
        let slot = self.slot(cell);
        if self.slots[slot] == FREE {
            self.slots[slot] = self.entries.len() as u32;
            self.entries.push((cell, make()));
        }
        &mut self.entries[self.slots[slot] as usize].1
    }

    /// In the order in which they were made.
    pub fn iter(&self) -> impl Iterator<Item = &(Cell, T)> {
        self.entries.iter()
    }
}

#[inline]
pub(crate) fn cell_of(p: DVec2, side: f64) -> Cell {
    [split(p.x / side).0, split(p.y / side).0]
}

/// The squares of the given side that the rectangle overlaps.
pub(crate) fn cells_over(min: DVec2, max: DVec2, side: f64) -> impl Iterator<Item = Cell> {
    let (low, high) = (cell_of(min, side), cell_of(max, side));
    (low[1]..=high[1]).flat_map(move |y| (low[0]..=high[0]).map(move |x| [x, y]))
}
