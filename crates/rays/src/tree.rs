//! A tree of boxes over numbered items, split where the children's surface area is least.

use glam::Vec3;

use crate::{Hits, Packet};

const BINS: usize = 12;
/// From this depth on, splits are by count, which bounds the depth.
const UNEVEN_DEPTH: usize = 30;
const MOST_DEPTH: usize = UNEVEN_DEPTH + 34;
/// Boxes are grown by this, against rounding, m.
const MARGIN: f32 = 1e-3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: Vec3::MAX, max: Vec3::MIN };

    #[inline]
    pub fn around(center: Vec3, half: Vec3) -> Self {
        Self { min: center - half, max: center + half }
    }

    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn center(self) -> Vec3 {
        0.5 * (self.min + self.max)
    }

    #[inline]
    fn area(self) -> f32 {
        let size = (self.max - self.min).max(Vec3::ZERO);
        size.x * (size.y + size.z) + size.y * size.z
    }
}

#[derive(Clone, Debug, Default)]
pub struct Tree {
    /// Depth first.
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    bounds: Bounds,
    /// A leaf's first item; otherwise the second child. The first child is the next node.
    link: u32,
    /// A leaf's number of items; otherwise 0.
    count: u16,
    axis: u16,
}

impl Tree {
    /// Puts the items in the order by which `walk` numbers them, with up to `leaf` in one box.
    pub fn new<T>(items: &mut Vec<T>, leaf: usize, bounds: impl Fn(&T) -> Bounds) -> Self {
        let mut entries = Vec::from_iter(items.iter().map(bounds).zip(0..));
        let tree = Self::over(&mut entries, leaf);
        let mut old = Vec::from_iter(items.drain(..).map(Some));
        items.extend(entries.iter().filter_map(|entry| old[entry.1 as usize].take()));
        tree
    }

    fn over(entries: &mut [(Bounds, u32)], leaf: usize) -> Self {
        let mut tree = Self::default();
        if !entries.is_empty() {
            tree.split(entries, 0, 0, leaf.max(1));
        }
        tree
    }

    fn split(&mut self, entries: &mut [(Bounds, u32)], first: usize, depth: usize, leaf: usize) {
        let (mut all, mut centers) = (Bounds::EMPTY, Bounds::EMPTY);
        for (bounds, _) in entries.iter() {
            (all, centers) = (all.with(*bounds), centers.with(Bounds::around(bounds.center(), Vec3::ZERO)));
        }
        let (index, bounds) = (self.nodes.len(), Bounds { min: all.min - MARGIN, max: all.max + MARGIN });
        self.nodes.push(Node { bounds, link: first as u32, count: entries.len() as u16, axis: 0 });
        if entries.len() <= leaf {
            return;
        }
        let axis = (centers.max - centers.min).max_position();
        let uneven = if depth < UNEVEN_DEPTH { part(entries, axis, centers) } else { None };
        let middle = uneven.unwrap_or(entries.len() / 2);
        let (left, right) = entries.split_at_mut(middle);
        self.split(left, first, depth + 1, leaf);
        self.nodes[index] = Node { bounds, link: self.nodes.len() as u32, count: 0, axis: axis as u16 };
        self.split(right, first + middle, depth + 1, leaf);
    }

    /// Around all of it.
    pub fn bounds(&self) -> Option<Bounds> {
        Some(self.nodes.first()?.bounds)
    }

    /// Visits, roughly from near to far, at least every item that a ray meets before its hit so far.
    #[inline]
    pub fn walk(&self, packet: &Packet, hits: &mut Hits, mut visit: impl FnMut(usize, &mut Hits)) {
        let (mut stack, mut top, mut index) = ([0u32; MOST_DEPTH], 0, 0);
        while let Some(node) = self.nodes.get(index) {
            let (enters, leaves) = packet.span(node.bounds.min, node.bounds.max);
            if enters.simd_le(leaves.fast_min(hits.far)).any() {
                let link = node.link as usize;
                if node.count == 0 {
                    let is_falling = packet.is_falling[usize::from(node.axis)];
                    let (near, far) = if is_falling { (link, index + 1) } else { (index + 1, link) };
                    (stack[top], top, index) = (far as u32, top + 1, near);
                    continue;
                }
                for item in link..link + usize::from(node.count) {
                    visit(item, hits);
                }
            }
            if top == 0 {
                return;
            }
            top -= 1;
            index = stack[top] as usize;
        }
    }
}

/// Moves the entries below the best cut to the front, and counts them. None if their centers coincide.
fn part(entries: &mut [(Bounds, u32)], axis: usize, centers: Bounds) -> Option<usize> {
    let (low, scale) = (centers.min[axis], BINS as f32 / (centers.max[axis] - centers.min[axis]));
    let bin_of = |bounds: Bounds| (((bounds.center()[axis] - low) * scale) as usize).min(BINS - 1);
    let mut bins = [(Bounds::EMPTY, 0.0); BINS];
    for (bounds, _) in entries.iter() {
        let bin = &mut bins[bin_of(*bounds)];
        *bin = (bin.0.with(*bounds), bin.1 + 1.0);
    }
    let mut costs = [0.0; BINS];
    let [mut below, mut above] = [(Bounds::EMPTY, 0.0); 2];
    for (cut, back) in (1..BINS).zip((1..BINS).rev()) {
        below = (below.0.with(bins[cut - 1].0), below.1 + bins[cut - 1].1);
        above = (above.0.with(bins[back].0), above.1 + bins[back].1);
        costs[cut] += below.0.area() * below.1;
        costs[back] += above.0.area() * above.1;
    }
    let cut = (1..BINS).min_by(|&a, &b| f32::total_cmp(&costs[a], &costs[b]))?;
    let mut count = 0;
    for index in 0..entries.len() {
        if bin_of(entries[index].0) < cut {
            entries.swap(count, index);
            count += 1;
        }
    }
    (count > 0 && count < entries.len()).then_some(count)
}
