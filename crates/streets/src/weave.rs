//! For streets that were drawn one by one: nodes where they meet.

use crate::{Node, Sketch, Street};
use glam::DVec2;
use skidpad_road::{Side, angle_between, toward};
use std::f64::consts::{FRAC_PI_4, TAU};

/// Streets touch if they come this near, m; unless their given heights are this far apart.
const TOUCH: f64 = 1.5;
const STORY: f64 = 4.0;
const MOST_NODES: usize = 20_000;

impl Sketch {
    /// Gives streets a common node wherever they cross on one level, or one touches another.
    pub fn connect(&mut self) -> Result<(), String> {
        self.check()?;
        self.merge_nodes();
        let spans = self.streets.iter().enumerate().flat_map(|(index, street)| {
            street.nodes.windows(2).enumerate().map(move |(place, pair)| (index, place, [pair[0], pair[1]]))
        });
        let spans = Vec::from_iter(spans);
        // The nodes to put into each span, with their shares of its length.
        let mut added = vec![Vec::<(f64, usize)>::new(); spans.len()];
        for (first, &(own, _, ends)) in spans.iter().enumerate() {
            for (second, &(other, _, others)) in spans.iter().enumerate() {
                let ([a, b], [c, d]) =
                    (ends.map(|it| self.nodes[it].position), others.map(|it| self.nodes[it].position));
                let is_apart = (a.min(b) - TOUCH).cmpgt(c.max(d)).any() || (c.min(d) - TOUCH).cmpgt(a.max(b)).any();
                if is_apart || ends.iter().any(|node| others.contains(node)) {
                    continue;
                }
                let (street, levels) = (&self.streets[other], [own, other].map(|it| self.streets[it].level()));
                let mut touches = false;
                for node in others {
                    let (share, p) = (share_nearest([a, b], self.nodes[node].position), self.nodes[node].position);
                    let is_end = [street.nodes.first(), street.nodes.last()].contains(&Some(&node));
                    let is_level = levels[0] == levels[1] || (is_end && levels[0] == 0);
                    let height = self.height(ends, share);
                    if is_level && a.lerp(b, share).distance(p) < TOUCH && agree(height, self.nodes[node].height) {
                        added[first].push((share, node));
                        self.nodes[node].position = a.lerp(b, share);
                        (self.nodes[node].height, touches) = (self.nodes[node].height.or(height), true);
                    }
                }
                let shares = [(c - a).perp_dot(d - c), (c - a).perp_dot(b - a)].map(|it| it / (b - a).perp_dot(d - c));
                touches |= [a, b].iter().any(|&p| c.lerp(d, share_nearest([c, d], p)).distance(p) < TOUCH);
                let crosses = shares.iter().all(|share| (0.0..1.0).contains(share));
                let heights = [self.height(ends, shares[0]), self.height(others, shares[1])];
                if first < second && crosses && !touches && levels[0] == levels[1] && agree(heights[0], heights[1]) {
                    added[first].push((shares[0], self.nodes.len()));
                    added[second].push((shares[1], self.nodes.len()));
                    self.nodes.push(Node { height: heights[0].or(heights[1]), ..Node::at(a.lerp(b, shares[0])) });
                }
                if self.nodes.len() > MOST_NODES {
                    return Err(format!("{}: with it there are too many junctions", street.label));
                }
            }
        }
        for (&(street, place, _), added) in spans.iter().zip(&mut added).rev() {
            added.sort_by(|a, b| a.0.total_cmp(&b.0));
            self.streets[street].nodes.splice(place + 1..place + 1, added.iter().map(|it| it.1));
        }
        // Three streets that cross in one place have made three nodes.
        self.merge_nodes();
        Ok(())
    }

    fn height(&self, ends: [usize; 2], share: f64) -> Option<f64> {
        let (from, to) = self.nodes[ends[0]].height.zip(self.nodes[ends[1]].height)?;
        Some(from + (to - from) * share)
    }

    fn merge_nodes(&mut self) {
        // A street's ends meet whatever is there. The level of any other node is its street's.
        let mut levels = vec![None; self.nodes.len()];
        for street in &self.streets {
            street.nodes.iter().skip(1).rev().skip(1).for_each(|&node| levels[node] = Some(street.level()));
        }
        let mut same = Vec::from_iter(0..self.nodes.len());
        for index in 0..self.nodes.len() {
            let own = self.nodes[index].clone();
            let is_same = |&other: &usize| {
                let node = &self.nodes[other];
                node.position.distance_squared(own.position) < TOUCH * TOUCH
                    && same[other] == other
                    && agree(node.height, own.height)
                    && levels[index].zip(levels[other]).is_none_or(|(a, b)| a == b)
            };
            if let Some(other) = (0..index).find(is_same) {
                let node = &mut self.nodes[other];
                (node.height, node.radius) = (node.height.or(own.height), node.radius.or(own.radius));
                (node.control, node.sign) = (node.control.max(own.control), node.sign.take().or(own.sign));
                node.is_crossing |= own.is_crossing;
                same[index] = other;
            }
        }
        for street in &mut self.streets {
            street.nodes.iter_mut().for_each(|node| *node = same[*node]);
            street.nodes.dedup();
        }
    }

    /// Lays `ring` out as a circle for traffic that keeps to `side`. The streets so far end where they reach it.
    pub fn add_roundabout(&mut self, mut ring: Street, center: DVec2, radius: f64, side: Side) {
        let (mut entries, mut outside) = (Vec::new(), Vec::new());
        for street in std::mem::take(&mut self.streets) {
            if street.level() != ring.level() {
                outside.push(street);
                continue;
            }
            let is_outside = |p: DVec2| p.distance(center) > radius;
            let mut piece =
                Vec::from_iter(street.nodes.first().copied().filter(|&it| is_outside(self.nodes[it].position)));
            for pair in street.nodes.windows(2) {
                let [a, b] = [pair[0], pair[1]].map(|node| self.nodes[node].position);
                let foot = (center - a).dot(b - a) / a.distance_squared(b);
                let half =
                    ((radius * radius - a.lerp(b, foot).distance_squared(center)) / a.distance_squared(b)).sqrt();
                let passes = is_outside(a) && is_outside(b) && half > 0.0 && (0.0..1.0).contains(&foot);
                for (share, is_in) in [(foot - half, true), (foot + half, false)] {
                    if half >= 0.0 && (passes || (is_outside(a) == is_in && is_outside(b) != is_in)) {
                        let node =
                            Node { height: self.height([pair[0], pair[1]], share), ..Node::at(a.lerp(b, share)) };
                        entries
                            .push((-side.sign() * angle_between(DVec2::X, node.position - center), self.nodes.len()));
                        piece.push(self.nodes.len());
                        self.nodes.push(node);
                        if is_in {
                            outside.push(Street { nodes: std::mem::take(&mut piece), ..street.clone() });
                        }
                    }
                }
                piece.extend(is_outside(b).then_some(pair[1]));
            }
            outside.extend((piece.len() > 1).then_some(Street { nodes: piece, ..street }));
        }
        if entries.is_empty() {
            entries.push((0.0, self.nodes.len()));
            self.nodes.push(Node::at(center + DVec2::X * radius));
        }
        // The circle is the rounding of a polygon that touches it at each entry.
        entries.sort_by(|a, b| a.0.total_cmp(&b.0));
        entries.push((entries[0].0 + TAU, entries[0].1));
        ring.nodes = vec![entries[0].1];
        for pair in entries.windows(2) {
            let count = ((pair[1].0 - pair[0].0) / FRAC_PI_4).ceil().max(1.0);
            let step = (pair[1].0 - pair[0].0) / count;
            for index in (0..count as u32).map(f64::from).filter(|_| step * radius > 4.0 * TOUCH) {
                let out = toward(-side.sign() * (pair[0].0 + (index + 0.5) * step));
                ring.nodes.push(self.nodes.len());
                self.nodes.push(Node::at(center + out * radius / libm::cos(0.5 * step)));
            }
            ring.nodes.push(pair[1].1);
        }
        outside.push(Street { is_roundabout: true, radius: Some(radius), lanes: [ring.lanes[0].max(1), 0], ..ring });
        self.streets = outside;
    }
}

fn agree(first: Option<f64>, second: Option<f64>) -> bool {
    first.zip(second).is_none_or(|(first, second)| (first - second).abs() < STORY)
}

fn share_nearest([from, to]: [DVec2; 2], p: DVec2) -> f64 {
    ((p - from).dot(to - from) / from.distance_squared(to).max(1e-12)).clamp(0.0, 1.0)
}
