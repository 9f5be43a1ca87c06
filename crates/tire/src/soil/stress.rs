//! The stresses on a wheel's arc of contact, summed by Gauss-Legendre quadrature.
//!
//! Angles θ run from straight down, positive toward where the wheel goes. The pressure behind its peak mirrors that
//! ahead of it, so each node is a pair of points, one on either side, with one pressure.

use super::Earth;
use crate::Tire;
use crate::math::{Inlined, Pair, atan, both, exp, pair, sin_near, sqrt, vector};
use glam::{DVec2, dvec2};
use std::f64::consts::TAU;

/// Each node's share of the way from the arc's end to the peak, and its weight. They are the five-point rule in the
/// share's square root, which tames the pressure's steep start where n is small.
const NODES: [(f64, f64); 5] = {
    const fn node(x: f64, weight: f64) -> (f64, f64) {
        let root = 0.5 + 0.5 * x;
        (root * root, root * weight)
    }
    let (inner, outer) = (0.538_469_310_105_683_1, 0.906_179_845_938_664);
    let (more, less) = (0.478_628_670_499_366_5, 0.236_926_885_056_189_1);
    [node(-outer, less), node(-inner, more), node(0.0, 128.0 / 225.0), node(inner, more), node(outer, less)]
};
/// As a share of the radius. A wheel that is in deeper has this much of an arc, under the pressure of its depth.
const TALLEST: f64 = 0.9;
/// m. A wheel that only touches has this much.
pub const SHALLOWEST: f64 = 1e-7;
/// A hole fills up as the wheel travels, and by this share of its slip speed as the walls fall in.
const SLUMP: f64 = 0.1;

/// How a wheel lies in the soil, m.
#[derive(Clone, Copy, Debug, Default)]
pub struct Seat {
    /// Of the soil that it meets, above its lowest point.
    pub height: f64,
    /// The sinkage that this soil has already borne.
    pub packed: f64,
    /// The part of its sinkage that was dug, not pressed.
    pub dug: f64,
    /// Of the tire.
    pub deflection: f64,
    /// 0 to 1.
    pub slip: f64,
    /// As a patch's.
    pub camber: f64,
}

#[derive(Clone, Copy)]
struct Node {
    /// θ₁ − θ.
    turned: Pair,
    sin: Pair,
    /// 1 − cos θ.
    versine: Pair,
    /// m².
    area: Pair,
    /// Pa.
    pressure: f64,
}

pub struct Arc {
    /// Of the circle that it is part of, m.
    radius: f64,
    /// θ₁, rad, and its sine.
    pub entry: f64,
    sin_entry: f64,
    versine_entry: f64,
    /// How far the tread moves sideways as it goes in, for each meter of the arc's height.
    slant: f64,
    /// From the entry to the lowest point, m.
    pub length: f64,
    /// What the pressure alone bears upward, and holds back, N.
    pub bearing: f64,
    pub resistance: f64,
    nodes: [Node; NODES.len()],
}

/// The shear on an arc, N.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shear {
    /// Around the rim, positive forward at its lowest point, and to the left.
    pub tread: DVec2,
    /// Away from that point the first of those leans: this much of it lifts, and this much is lost to the pull.
    pub leaning: DVec2,
    /// The most that `tread` could be.
    pub strength: DVec2,
}

#[inline(always)]
fn sum(lanes: Pair) -> f64 {
    vector(lanes).element_sum()
}

impl Arc {
    #[inline]
    pub fn new(tire: &Tire, earth: &Earth, seat: &Seat) -> Self {
        let whole = seat.height.max(SHALLOWEST);
        let (height, pressed) = (whole.min(TALLEST * tire.radius), seat.packed + whole);
        // A flattened tire presses as a larger circle does, through the same entry and lowest point.
        let flatness = if tire.is_rigid { 0.0 } else { seat.deflection.max(0.0) / height };
        let growth = (1.0 + flatness).sqrt() + flatness.sqrt();
        let radius = tire.radius * growth * growth;
        // Half angles keep their digits where the arc is short.
        let halves = pair(height, refill(seat.slip) * seat.dug.min(height)) * (0.5 / radius);
        let tangents = sqrt(halves / (both(1.0) - halves));
        let [entry, exit] = (atan(tangents) * pair(2.0, -2.0)).to_array();
        let peak = (0.4 + 0.15 * seat.slip) * entry;
        let (ends, spans) = (pair(entry, exit), pair(peak - entry, peak - exit));
        let (areas, undug) = (spans.abs() * (radius * tire.width), (1.0 - seat.dug / pressed).max(0.0));
        let nodes = NODES.map(|(share, weight)| {
            let angle = ends + spans * share;
            let half = sin_near(angle * 0.5);
            let versine = half * half * 2.0;
            let pressure = earth.pressure((pressed - radius * vector(versine).x) * undug);
            let sin = half * sqrt(both(4.0) - versine * 2.0);
            Node { turned: both(entry) - angle, sin, versine, area: areas * weight, pressure }
        });
        let (mut bearing, mut resistance) = (both(0.0), both(0.0));
        for node in &nodes {
            let force = node.area * node.pressure;
            (bearing, resistance) = (bearing + force - force * node.versine, resistance + force * node.sin);
        }
        let tangent = vector(tangents).x;
        let sin_entry = 2.0 * tangent / (1.0 + tangent * tangent);
        let (bearing, resistance) = (sum(bearing).max(1e-100), sum(resistance));
        let (versine_entry, slant) = (height / radius, seat.camber * (1.0 + flatness));
        Self { radius, entry, sin_entry, versine_entry, slant, length: radius * entry, bearing, resistance, nodes }
    }

    /// Janosi's K, m. It shrinks with a patch that is too short for it, which would otherwise have no grip.
    #[inline]
    pub fn shear_deformation(&self, earth: &Earth) -> f64 {
        earth.shear_deformation.min(0.5 * self.length)
    }

    /// With its pressures multiplied by `loading`, its rim rolling at one speed and its hub at one velocity, m/s.
    #[inline]
    pub fn shear(&self, tire: &Tire, earth: &Earth, loading: f64, rolling: f64, travel: DVec2) -> Shear {
        let sense = if rolling + travel.x < 0.0 { -1.0 } else { 1.0 };
        let (rolling, forward) = (rolling * sense, travel.x * sense);
        let per_deformation = self.radius / (self.shear_deformation(earth) * rolling.abs() + 1e-100);
        let (count, height) = tire.grousers.map_or((0.0, 0.0), |it| (f64::from(it.count), it.height));
        let bite = (count * height * earth.rupture() / (TAU * tire.radius)).min(1.0);
        // What does not depend on pressure still has to end as the wheel lifts.
        let contact = loading.min(1.0);
        let (cohesion, trapped) = (earth.cohesion * contact, earth.weight * height * earth.friction * contact);

        let [mut along, mut across, mut lift, mut loss] = [both(0.0); 4];
        let mut strength = DVec2::ZERO;
        for node in &self.nodes {
            let pressure = node.pressure * loading;
            let own = cohesion + pressure * earth.friction;
            let most = (earth.skin * pressure).min(DVec2::splat(own)) * (1.0 - bite) + (own + trapped) * bite;
            // The soil's displacement, times the rolling speed over the radius.
            let x = node.turned * rolling - (both(self.sin_entry) - node.sin) * forward;
            let y = node.turned * -travel.y - (both(self.versine_entry) - node.versine) * (self.slant * rolling.abs());
            let size = sqrt(x * x + y * y) + 1e-100;
            let [ahead, behind] = (size * per_deformation).to_array().map(|it| 1.0 - exp(-it));
            let share = pair(ahead, behind) * node.area / size;
            let pull = x * share * most.x;
            (along, across) = (along + pull, across + y * share * most.y);
            (lift, loss) = (lift + pull * node.sin, loss + pull * node.versine);
            strength += most * sum(node.area);
        }
        Shear { tread: dvec2(sum(along) * sense, sum(across)), leaning: dvec2(sum(lift), sum(loss)), strength }
    }
}

/// What the soil beside a wheel holds against it, N: Rankine's passive pressure on the side that is `depth` (m) in.
#[inline]
pub fn bulldozing(tire: &Tire, earth: &Earth, depth: f64) -> f64 {
    let (depth, rupture) = (depth.clamp(0.0, tire.radius), earth.rupture());
    let chord = 2.0 * (depth * (2.0 * tire.radius - depth)).sqrt();
    chord * depth * rupture * (4.0 / 15.0 * earth.weight * depth * rupture + 4.0 / 3.0 * earth.cohesion)
}

/// The most that the soil resists the hub with, along and across, N, and that force against a velocity.
#[inline]
pub fn dragging(resistance: f64, bulldozing: f64, travel: DVec2) -> (DVec2, DVec2) {
    let most = dvec2(resistance, resistance + bulldozing);
    (most, -most * travel / (travel.norm() + 1e-100))
}

/// The depth of the layer that a slipping tread carries away, m.
#[inline]
pub fn scoop(tire: &Tire, earth: &Earth) -> f64 {
    // Any tread drags some soil along beneath it, and one that is all but bare grips as much again.
    let least = 0.04 * tire.radius;
    earth.digging * (least + tire.grouser_height().max(least))
}

/// The speed at which fresh soil takes the place of what was dug, from the hub's and the tread's over the ground, m/s.
#[inline]
pub fn filling(travel: f64, sliding: f64) -> f64 {
    travel + SLUMP * sliding
}

/// The share of what a tread digs out that it heaps up behind itself. That takes much slip.
#[inline]
pub fn refill(slip: f64) -> f64 {
    (slip * slip * slip).min(0.5)
}

/// m. Beyond this, what the tread lifts falls back in ahead of it.
#[inline]
pub fn deepest_dug(tire: &Tire) -> f64 {
    0.7 * tire.radius
}

/// 0 to 1, from the rim's speed and the hub's along the heading.
#[inline]
pub fn slip(rolling: f64, forward: f64) -> f64 {
    ((rolling - forward).abs() / (rolling.abs().max(forward.abs()) + 1e-100)).min(1.0)
}
