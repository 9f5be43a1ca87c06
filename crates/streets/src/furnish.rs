//! Signs and lamps.

use crate::chain::Chain;
use crate::course::steps;
use crate::form::{CURB, LEFT, RIGHT, SIGNS, Slot};
use crate::junction::Junction;
use crate::{Site, Structure};
use glam::{DVec3, Vec3Swizzles};
use skidpad_road::{Class, Post, Sign, SignKind};
use std::f64::consts::{FRAC_PI_2, PI};

/// Between lamps, which take turns on the two sides of a narrow street, m.
const LAMP_SPACING: f64 = 26.0;
/// Out of town a limit is posted again after this far, m.
const REMINDER: f64 = 2500.0;
/// A bend gets a sign if the road's speed would take more than this sideways, m/s².
const SHARP: f64 = 3.2;

impl Site<'_> {
    /// A place for a post beside a chain, facing that side's traffic, if one is free of all lanes.
    pub(crate) fn post(&self, chain: usize, side: usize, s: f64) -> Option<Post> {
        let chain = &self.chains[chain];
        let s = s.clamp(chain.span[0], chain.span[1]);
        let has_curb = chain.stretch(s).strip(side, Slot::Sidewalk).is_some();
        let (out, lift) = if has_curb { (0.55, CURB) } else { (1.2, 0.0) };
        let at = |more: f64| chain.point(s, SIGNS[side] * (chain.form(s).reach(side) + out + more));
        // Nor may it stand over a road that passes just beneath, or reach up through one above.
        let is_free = |p: &DVec3| self.paving.near(p.xy(), 0.4).all(|slab| !(-5.0..9.0).contains(&(slab.height - p.z)));
        let position = [0.0, 0.8, 1.6].map(at).into_iter().find(is_free)? + DVec3::Z * lift;
        Some(Post { position, heading: chain.course.at(s).heading() + if side == chain.forward { 0.0 } else { PI } })
    }

    pub(crate) fn add_sign(&mut self, chain: usize, side: usize, s: f64, kind: SignKind) {
        self.layout.signs.extend(self.post(chain, side, s).map(|post| Sign { post, kind }));
    }

    pub(crate) fn furnish(&mut self, junctions: &[Junction]) {
        for Junction { arms, moves, .. } in junctions {
            for (index, arm) in arms.iter().enumerate().filter(|(_, arm)| arm.street.class > Class::Service) {
                let (chain, inward) = (arm.tip.chain, |distance: f64| arm.s + arm.tip.sign() * distance);
                let mut comers = moves.iter().filter(|it| it.arms[1] == index).map(|it| arms[it.arms[0]].street);
                let is_news =
                    arms.len() == 1 || comers.any(|it| it.class > Class::Service && it.limit != arm.street.limit);
                if let Some(exit) = arm.exits.first().filter(|_| is_news && self.chains[chain].length() > 35.0) {
                    self.post_limit(chain, exit.side, inward(16.0));
                }
                let is_merging = arm.street.is_roundabout || arm.street.is_open();
                if arm.exits.is_empty() && arms.len() > 2 && !is_merging {
                    self.add_sign(chain, 1 - arm.entries[0].side, inward(0.0), SignKind::NoEntry);
                }
            }
        }
        for index in 0..self.chains.len() {
            for side in [LEFT, RIGHT] {
                if self.chains[index].form(0.0).lanes[side] > 0 {
                    limits(&self.chains[index], side).into_iter().for_each(|s| self.post_limit(index, side, s));
                    bends(&self.chains[index], side)
                        .into_iter()
                        .for_each(|(s, kind)| self.add_sign(index, side, s, kind));
                }
            }
            self.add_own_signs(index);
            self.add_lamps(index);
        }
    }

    fn post_limit(&mut self, chain: usize, side: usize, s: f64) {
        if let Some(limit) = self.chains[chain].street(s).limit {
            let number = limit * if self.sketch.is_in_mph { 3600.0 / 1609.344 } else { 3.6 };
            self.add_sign(chain, side, s, SignKind::SpeedLimit(number.round() as u16));
        }
    }

    /// A sign stands a little before its node, clear of the limit that may change there.
    fn add_own_signs(&mut self, index: usize) {
        for place in 0..self.chains[index].nodes.len() {
            let (s, node) = self.chains[index].nodes[place];
            let Some(text) = &self.sketch.nodes[node].sign else { continue };
            for side in [LEFT, RIGHT] {
                let chain = &self.chains[index];
                let s = s.clamp(chain.span[0], chain.span[1]) - chain.flow(side) * 3.0 * chain.street(s).speed();
                let is_leaving = place == if side == chain.forward { 0 } else { chain.nodes.len() - 1 };
                if chain.form(s).lanes[side] > 0 && !is_leaving {
                    self.add_sign(index, side, s, SignKind::Text(text.clone()));
                }
            }
        }
    }

    fn add_lamps(&mut self, index: usize) {
        let chain = &self.chains[index];
        let count = (chain.length() / LAMP_SPACING).round();
        for number in 0..count as usize {
            // Clear of the signs and signals by a junction's mouth.
            let s = chain.span[0] + chain.length() * (number as f64 + 0.5) / count;
            let (street, form, stretch) = (chain.street(s), chain.form(s), chain.stretch(s));
            let is_at_crossing = chain.crossings.iter().any(|it| (it - s).abs() < 4.5);
            if !street.has_lamps || street.structure == Structure::Tunnel {
                continue;
            }
            let s = if is_at_crossing { s + 7.0 } else { s };
            let has_curb = |side: usize| stretch.strip(side, Slot::Sidewalk).is_some();
            let is_wide = form.reach(LEFT) + form.reach(RIGHT) > 13.0;
            let lit = |&side: &usize| {
                if has_curb(side) == has_curb(1 - side) { is_wide || number % 2 == side } else { has_curb(side) }
            };
            for side in [LEFT, RIGHT].into_iter().filter(lit) {
                let heading = chain.course.at(s).heading() - SIGNS[side] * FRAC_PI_2;
                self.layout.lamps.extend(self.post(index, side, s).map(|post| Post { heading, ..post }));
            }
        }
    }
}

/// Where the limit is posted along a chain, for the traffic on one side: just after each change, and now and then.
fn limits(chain: &Chain, side: usize) -> Vec<f64> {
    let changes = chain.streets.windows(2).filter(|pair| pair[0].1.limit != pair[1].1.limit).map(|pair| pair[1].0);
    let changes = changes.filter(|&s| chain.span[0] + 8.0 < s && s < chain.span[1] - 8.0);
    let stops = Vec::from_iter([chain.span[0]].into_iter().chain(changes).chain([chain.span[1]]));
    let mut places = Vec::from_iter(stops.windows(2).flat_map(|pair| steps(pair[0], pair[1], REMINDER).skip(1)));
    places.pop();
    places.iter().map(|s| s + 0.1 * chain.flow(side)).collect()
}

/// A warning five seconds before each sharp bend of an open road, unless it follows hard on another.
fn bends(chain: &Chain, side: usize) -> Vec<(f64, SignKind)> {
    let (flow, mut signs, mut last) = (chain.flow(side), Vec::new(), f64::MIN);
    let start = chain.span[usize::from(flow < 0.0)];
    for distance in steps(0.0, chain.length(), 10.0) {
        let s = start + flow * distance;
        let (street, curvature) = (chain.street(s), flow * chain.course.curvature(s));
        let lead = 5.0 * street.speed();
        if street.is_open() && !street.is_roundabout && curvature.abs() * street.speed() * street.speed() > SHARP {
            if distance - last > lead + 20.0 && distance > lead + 30.0 {
                signs.push((s - flow * lead, if curvature > 0.0 { SignKind::BendLeft } else { SignKind::BendRight }));
            }
            last = distance;
        }
    }
    signs
}
