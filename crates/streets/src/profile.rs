//! Heights and banking. The roads follow the land as closely as their grades and speeds allow.

mod net;

use crate::chain::{Chain, Tip};
use crate::course::steps;
use crate::paving::Paving;
use crate::spline::through;
use crate::trim::{Hub, mean};
use crate::{Sketch, Structure};
use glam::{DMat2, DVec2, DVec3, FloatExt, Vec3Swizzles};
use net::Net;

/// From a road up to the one that passes over it, and up to the land over a tunnel, m.
const HEADROOM: f64 = 6.8;
const COVER: f64 = 8.0;
/// Banking takes this share of the sideways acceleration at a road's speed, up to the steepest, rad.
const BANKING: f64 = 0.35;
const STEEPEST_BANK: f64 = 0.07;

/// A junction's surface.
#[derive(Clone, Copy, Default)]
pub struct Plane {
    pub origin: DVec3,
    pub gradient: DVec2,
}

impl Plane {
    pub fn lift(&self, p: DVec2) -> DVec3 {
        p.extend(self.origin.z + self.gradient.dot(p - self.origin.xy()))
    }

    /// By least squares, and level where the points say nothing.
    fn through(points: &[DVec3]) -> Self {
        let origin = points.iter().sum::<DVec3>() / points.len() as f64;
        let (mut spread, mut rise) = (DMat2::IDENTITY, DVec2::ZERO);
        for offset in points.iter().map(|&point| point - origin) {
            spread += DMat2::from_cols(offset.xy() * offset.x, offset.xy() * offset.y);
            rise += offset.xy() * offset.z;
        }
        Self { origin, gradient: (spread.inverse() * rise).clamp_length_max(0.2) }
    }
}

/// A chain's vertices in the net, which follow one another.
struct Knots {
    first: usize,
    places: Vec<f64>,
}

impl Knots {
    /// Closer together where the road is slower, since smoothing reaches over a number of them.
    fn along(chain: &Chain, first: usize) -> Self {
        let (mut places, mut s) = (vec![0.0], 0.0);
        while s < chain.length() {
            let speed = chain.street(chain.span[0] + s).speed();
            s += (0.04 * speed * speed).clamp(5.0, 35.0);
            places.push(s);
        }
        Self { first, places: places.iter().map(|it| chain.span[0] + it * chain.length() / s).collect() }
    }

    fn end(&self, end: usize) -> usize {
        self.first + end * (self.places.len() - 1)
    }

    /// The two around `s`, and so many more on either side.
    fn around(&self, s: f64, more: usize) -> std::ops::Range<usize> {
        let after = self.places.partition_point(|&it| it < s);
        self.first + after.saturating_sub(1 + more)..self.first + (after + 1 + more).min(self.places.len())
    }
}

pub fn grade(sketch: &Sketch, chains: &mut [Chain], hubs: &mut [Hub], land: &dyn Fn(DVec2) -> f64) {
    let land = |p: DVec2| Some(land(p)).filter(|height| height.is_finite()).unwrap_or(0.0);
    let mut net = Net::default();
    let knots = Vec::from_iter(chains.iter().map(|chain| add_chain(&mut net, sketch, chain, &land)));
    let mouth = |tip: &Tip| chains[tip.chain].course.at(chains[tip.chain].span[tip.end]).position;
    for hub in hubs.iter() {
        let street = |tip: &Tip| chains[tip.chain].street(chains[tip.chain].span[tip.end]);
        let given = hub.nodes.iter().find_map(|&node| sketch.nodes[node].height);
        if let [tip] = hub.tips[..] {
            net.end_at(knots[tip.chain].end(tip.end), given);
            continue;
        }
        let center = mean(hub.tips.iter().map(mouth));
        let vertex = net.add(land(center), given, hub.tips.iter().all(|tip| street(tip).level() != 0));
        for tip in &hub.tips {
            net.join(vertex, knots[tip.chain].end(tip.end), mouth(tip).distance(center).max(1.0), street(tip).grade());
        }
    }
    net.follow_land();
    separate(&mut net, chains, &knots);
    net.smooth(4);

    // Junctions that are only a few meters apart must agree on the surface between them.
    let mut planes = vec![[Plane::default(); 2]; chains.len()];
    let mut is_dead_end = vec![[false; 2]; chains.len()];
    hubs.iter()
        .filter(|hub| hub.tips.len() == 1)
        .for_each(|hub| is_dead_end[hub.tips[0].chain][hub.tips[0].end] = true);
    for round in 0..6 {
        for hub in hubs.iter_mut() {
            let mut points = Vec::new();
            for tip in &hub.tips {
                let (chain, knots) = (&chains[tip.chain], &knots[tip.chain]);
                points.push(mouth(tip).extend(net.heights[knots.end(tip.end)]));
                if round > 0 && chain.length() < 12.0 {
                    // Across it too, or its outer lanes would twist. A dead end has nothing to say.
                    let weight =
                        if is_dead_end[tip.chain][1 - tip.end] { 0 } else { (16.0 / chain.length().max(1.0)) as usize };
                    for left in [-5.0, 5.0] {
                        let edge = chain.course.at(chain.span[tip.end]).beside(left).position;
                        points.extend(std::iter::repeat_n(planes[tip.chain][1 - tip.end].lift(edge), weight));
                    }
                } else if hub.tips.len() <= 2 {
                    let next = if tip.end == 0 { 1 } else { knots.places.len() - 2 };
                    let inward = chain.course.at(knots.places[next]).position.extend(net.heights[knots.first + next]);
                    points.push(points[points.len() - 1].lerp(inward, 0.5));
                }
            }
            hub.plane = Plane::through(&points);
            hub.tips.iter().for_each(|tip| planes[tip.chain][tip.end] = hub.plane);
        }
    }
    for ((chain, knots), planes) in chains.iter_mut().zip(&knots).zip(planes) {
        let heights = &net.heights[knots.first..=knots.end(1)];
        let mouths = [0, 1].map(|end| chain.course.at(chain.span[end]));
        let slope = |end: usize| planes[end].gradient.dot(mouths[end].direction);
        let ends = [0, 1].map(|end| [planes[end].lift(mouths[end].position).z, slope(end)]);
        let reach = 4.0 * chain.length() / (heights.len() - 1) as f64;
        let knots = meeting(knots.places.iter().zip(heights).map(|(&s, &height)| [s, height]).collect(), ends, reach);
        chain.elevation = through(&knots, ends.map(|end| end[1]));
        bank(chain, [0, 1].map(|end| libm::atan(planes[end].gradient.dot(mouths[end].direction.perp()))));
    }
}

fn add_chain(net: &mut Net, sketch: &Sketch, chain: &Chain, land: &dyn Fn(DVec2) -> f64) -> Knots {
    let knots = Knots::along(chain, net.heights.len());
    for (index, &s) in knots.places.iter().enumerate() {
        let after = chain.nodes.partition_point(|it| it.0 < s).clamp(1, chain.nodes.len() - 1);
        let [(from, first), (to, second)] =
            [after - 1, after].map(|it| (chain.nodes[it].0, sketch.nodes[chain.nodes[it].1].height));
        let near = 0.5 * (knots.places[index.max(1)] - knots.places[index.max(1) - 1]) + 1e-6;
        let given = match (first, second) {
            (Some(first), Some(second)) => Some(first + (second - first) * (s - from) / (to - from).max(1e-6)),
            _ => first.filter(|_| s - from <= near).or(second.filter(|_| to - s <= near)),
        };
        let street = chain.street(s);
        let vertex = net.add(land(chain.course.at(s).position), given, street.level() != 0);
        if street.structure == Structure::Tunnel {
            net.bury(vertex, COVER);
        }
        if index > 0 {
            net.join(vertex - 1, vertex, s - knots.places[index - 1], street.grade());
        }
    }
    net.straighten(knots.first..knots.end(1) + 1);
    knots
}

/// Lifts bridges over the roads that they cross, and sinks tunnels under them.
fn separate(net: &mut Net, chains: &[Chain], knots: &[Knots]) {
    let mut levels = Vec::from_iter(chains.iter().flat_map(|chain| chain.streets.iter().map(|it| it.1.level())));
    levels.retain(|&level| level != 0);
    levels.sort_by_key(|&level| (level.unsigned_abs(), level));
    levels.dedup();
    let paving = if levels.is_empty() { return } else { Paving::of(chains) };
    for level in levels {
        let (sign, mut bounds) = (f64::from(level.signum()), Vec::new());
        for (chain, own) in chains.iter().zip(knots).filter(|it| it.0.streets.iter().any(|it| it.1.level() == level)) {
            for s in steps(chain.span[0], chain.span[1], 2.5).filter(|&s| chain.street(s).level() == level) {
                for (other, there) in paving.near(chain.course.at(s).position, -0.5).filter_map(|slab| slab.owner) {
                    let is_itself = std::ptr::eq(chain, &chains[other]) && (there - s).abs() < 40.0;
                    let beneath = i32::from(chains[other].street(there).level()) * i32::from(level.signum());
                    if !is_itself && (0..i32::from(level).abs()).contains(&beneath) {
                        let top =
                            knots[other].around(there, 0).map(|it| sign * net.heights[it]).fold(f64::MIN, f64::max);
                        bounds.extend(own.around(s, 2).map(|vertex| (vertex, sign * (top + HEADROOM))));
                    }
                }
            }
        }
        net.push(&bounds, sign);
    }
}

/// Bends `[s, value]` knots, within `reach` of their ends, to meet a `[value, slope]` at each.
fn meeting(mut knots: Vec<[f64; 2]>, ends: [[f64; 2]; 2], reach: f64) -> Vec<[f64; 2]> {
    let last = knots.len() - 1;
    let reach = reach.min(knots[last][0] - knots[0][0]);
    let misfits = [(0, 1, ends[0]), (last, last - 1, ends[1])].map(|(end, next, [value, slope])| {
        let ([s, own], [next_s, next]) = (knots[end], knots[next]);
        [s, value - own, slope - (next - own) / (next_s - s)]
    });
    for [s, value] in &mut knots {
        for [end, rise, slope] in misfits {
            let rest = (1.0 - (*s - end).abs() / reach).max(0.0);
            *value += rise * rest.smoothstep(0.0, 1.0) + slope * (*s - end) * rest * rest;
        }
    }
    knots
}

/// `ends` are the junctions' own slopes across the chain, rad.
fn bank(chain: &mut Chain, ends: [f64; 2]) {
    let wanted = |s: f64| {
        let street = chain.street(s);
        let is_banked = street.is_open() && !street.is_roundabout && street.sidewalks == [false; 2];
        let sideways = street.speed() * street.speed() * chain.course.curvature(s) / 9.81;
        [s, if is_banked { (-BANKING * sideways).clamp(-STEEPEST_BANK, STEEPEST_BANK) } else { 0.0 }]
    };
    let mut knots = Vec::from_iter(steps(chain.span[0], chain.span[1], 12.0).map(wanted));
    for _ in 0..4 {
        let old = knots.clone();
        for (knot, three) in knots.iter_mut().skip(1).zip(old.windows(3)) {
            knot[1] = 0.25 * (three[0][1] + 2.0 * three[1][1] + three[2][1]);
        }
    }
    let reach = 2.5 * chain.street(chain.span[0]).speed().max(chain.street(chain.span[1]).speed());
    chain.bank = through(&meeting(knots, ends.map(|bank| [bank, 0.0]), reach), [0.0; 2]);
}
