//! A bounding-box tree over numbered items.

use glam::{DVec3, Vec3};

#[derive(Clone, Debug, Default)]
pub(crate) struct Bvh {
    /// Depth first, so that a walk needs no stack.
    nodes: Vec<Node>,
    /// Neighbors in this list are neighbors in space.
    pub items: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    min: Vec3,
    max: Vec3,
    /// A leaf's first item; otherwise the node that follows this one's subtree.
    link: u32,
    /// A leaf's number of items; otherwise 0.
    count: u32,
}

type Entry = (u32, Vec3, Vec3);

impl Bvh {
    pub fn new(boxes: impl Iterator<Item = (DVec3, DVec3)>) -> Self {
        let outward = |(item, (min, max)): (u32, (DVec3, DVec3))| {
            (item, min.as_vec3().map(f32::next_down), max.as_vec3().map(f32::next_up))
        };
        let mut entries: Vec<Entry> = (0..).zip(boxes).map(outward).collect();
        let mut tree = Self::default();
        if !entries.is_empty() {
            tree.split(&mut entries);
        }
        tree
    }

    fn split(&mut self, entries: &mut [Entry]) {
        const LEAF: usize = 4;
        let (mut min, mut max, mut low, mut high) = (Vec3::MAX, Vec3::MIN, Vec3::MAX, Vec3::MIN);
        for (_, from, to) in entries.iter() {
            (min, max, low, high) = (min.min(*from), max.max(*to), low.min(from + to), high.max(from + to));
        }
        let index = self.nodes.len();
        self.nodes.push(Node { min, max, link: self.items.len() as u32, count: entries.len() as u32 });
        if entries.len() <= LEAF {
            // A total order, so that the tree does not depend on how the library selects.
            entries.sort_unstable_by_key(|entry| entry.0);
            return self.items.extend(entries.iter().map(|entry| entry.0));
        }
        let axis = (high - low).max_position();
        let middle = entries.len() / 2;
        let center = |entry: &Entry| entry.1[axis] + entry.2[axis];
        entries.select_nth_unstable_by(middle, |a, b| center(a).total_cmp(&center(b)).then(a.0.cmp(&b.0)));
        let (left, right) = entries.split_at_mut(middle);
        self.split(left);
        self.split(right);
        self.nodes[index] = Node { min, max, link: self.nodes.len() as u32, count: 0 };
    }

    /// Visits the items in every box that `enters` accepts. `visit` may narrow the `reach` that `enters` is given.
    fn walk(&self, mut reach: f64, enters: impl Fn(DVec3, DVec3, f64) -> bool, mut visit: impl FnMut(u32, f64) -> f64) {
        let mut index = 0;
        while let Some(node) = self.nodes.get(index) {
            index += 1;
            let (link, count) = (node.link as usize, node.count as usize);
            if !enters(node.min.as_dvec3(), node.max.as_dvec3(), reach) {
                index = if count == 0 { link } else { index };
            } else if count > 0 {
                reach = self.items[link..link + count].iter().fold(reach, |reach, &item| visit(item, reach));
            }
        }
    }

    /// Visits at least every item within `radius`. `visit` takes the radius and returns it, or a smaller one.
    pub fn near(&self, center: DVec3, radius: f64, visit: impl FnMut(u32, f64) -> f64) {
        self.walk(
            radius,
            |min, max, radius| center.max(min).min(max).distance_squared(center) <= radius * radius,
            visit,
        );
    }

    /// Visits at least every item that the ray meets. `visit` takes the ray's length and returns it, or a shorter one.
    pub fn along(&self, origin: DVec3, direction: DVec3, length: f64, visit: impl FnMut(u32, f64) -> f64) {
        let inverse = direction.recip().clamp(DVec3::splat(-1e100), DVec3::splat(1e100));
        let enters = |min: DVec3, max: DVec3, length: f64| {
            let (a, b) = ((min - origin) * inverse, (max - origin) * inverse);
            a.min(b).max_element().max(0.0) <= a.max(b).min_element().min(length)
        };
        self.walk(length, enters, visit);
    }
}
