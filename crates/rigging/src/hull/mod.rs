//! Fits spheres and capsules to solids. Of many that lie within them, it takes one after another the one that brings
//! the hull nearest to their surface, so that ground clearance and the outer sizes are kept.

mod convex;

use crate::geometry::Bounds;
use crate::solid::{Solid, Use};
use glam::DVec3;

/// The least radius that a vehicle takes, m.
const THINNEST: f64 = 0.01;
/// Of the vehicle's size: a surface this near the hull needs no more shapes.
const NEAR_ENOUGH: f64 = 0.02;
/// Only the largest solids are looked at.
const MOST_SOLIDS: usize = 64;
const PROBES: usize = 100;

#[derive(Clone, Copy, Debug)]
pub struct Capsule {
    pub from: DVec3,
    pub to: DVec3,
    pub radius: f64,
}

impl Capsule {
    /// How far a point lies outside it.
    fn gap(&self, point: DVec3) -> f64 {
        let along = self.to - self.from;
        let share = ((point - self.from).dot(along) / along.length_squared().max(1e-18)).clamp(0.0, 1.0);
        (point.distance(self.from + along * share) - self.radius).max(0.0)
    }
}

pub struct Fitted {
    pub body: usize,
    pub capsule: Capsule,
    pub friction: Option<f64>,
}

/// A point of the surface, and how far it lies outside the hull so far.
struct Probe {
    point: DVec3,
    weight: f64,
    gap: f64,
}

/// A convex piece that is to be filled.
struct Target {
    body: usize,
    friction: Option<f64>,
    lowest: DVec3,
    probes: Vec<Probe>,
    capsules: Vec<Capsule>,
    /// What its best capsule gained when that was last worked out. It can only fall.
    promise: f64,
}

impl Target {
    fn new(body: usize, solid: &Solid, piece: &convex::Piece, size: f64) -> Self {
        let spread = piece.points.iter().step_by(piece.points.len().div_ceil(PROBES));
        let middle = piece.tips.iter().sum::<DVec3>() / piece.tips.len() as f64;
        let extent = piece.size().length();
        // Corners strike first, and the underside most often.
        let probe = |point: DVec3, weight: f64| {
            let weight = weight * extent * if point.z < middle.z { 2.0 } else { 1.0 };
            Probe { point, weight, gap: 0.25 * size }
        };
        let probes = spread.map(|it| probe(*it, 1.0)).chain(piece.tips.iter().map(|it| probe(*it, 3.0))).collect();
        let (friction, lowest) = (solid.friction, piece.lowest);
        Self { body, friction, lowest, probes, capsules: piece.capsules(), promise: f64::INFINITY }
    }

    /// The capsule that takes most off the squared gaps, of those that reach down to `height`, and how much.
    fn best(&self, height: f64) -> Option<(f64, Capsule)> {
        let gain = |capsule: &Capsule| {
            let gains = self.probes.iter().map(|it| {
                let gap = capsule.gap(it.point).min(it.gap);
                it.weight * (it.gap * it.gap - gap * gap)
            });
            (gains.sum::<f64>(), *capsule)
        };
        let low_enough = self.capsules.iter().filter(|it| it.from.z.min(it.to.z) - it.radius <= height);
        // The thickest come first, and win a tie that only rounding would decide.
        low_enough.map(gain).reduce(|best, it| if it.0 > best.0 * (1.0 + 1e-4) { it } else { best })
    }

    fn widest_gap(&self) -> f64 {
        self.probes.iter().map(|probe| probe.gap).fold(0.0, f64::max)
    }
}

/// At most `most` shapes for solids and their bodies, and the widest gap that is left, m. `size` is the vehicle's, m.
pub fn fit(mut solids: Vec<(usize, &Solid)>, most: usize, size: f64) -> (Vec<Fitted>, f64) {
    solids.retain(|(_, solid)| solid.used != Use::Look);
    let mut sizes = Vec::from_iter(solids.iter().map(|it| Bounds::of(it.1.corners().iter().copied()).size().length()));
    let mut targets = Vec::new();
    for _ in 0..solids.len().min(MOST_SOLIDS) {
        let largest = first_highest(&sizes);
        let (body, solid) = solids[largest];
        targets.extend(convex::pieces(solid).iter().map(|piece| Target::new(body, solid, piece, size)));
        sizes[largest] = f64::MIN;
    }
    let mut fitted = Vec::new();
    let mut take = |targets: &mut [Target], index: usize, capsule: Capsule| {
        let Target { body, friction, .. } = targets[index];
        for probe in targets.iter_mut().filter(|target| target.body == body).flat_map(|target| &mut target.probes) {
            probe.gap = probe.gap.min(capsule.gap(probe.point));
        }
        fitted.push(Fitted { body, capsule, friction });
        most - fitted.len()
    };

    // However small, what hangs lowest is what the vehicle drags or stands on, such as its casters.
    let (floor, mut left) = (targets.iter().map(|it| it.lowest.z).fold(f64::INFINITY, f64::min), most);
    for index in 0..targets.len() {
        let height = targets[index].lowest.z;
        if left > most / 2 && height < floor + 0.003 * size {
            let best = [0.004, 0.02].into_iter().find_map(|share| targets[index].best(height + share * size));
            left = best.map_or(left, |(_, capsule)| take(&mut targets, index, capsule));
        }
    }
    while left > 0 && !targets.is_empty() {
        let promises = Vec::from_iter(targets.iter().map(|target| target.promise));
        let index = first_highest(&promises);
        if promises[index] <= 0.0 {
            break;
        }
        let target = &mut targets[index];
        let best = (target.widest_gap() > NEAR_ENOUGH * size).then(|| target.best(f64::INFINITY)).flatten();
        target.promise = best.map(|(gain, _)| gain).filter(|gain| *gain > 1e-5 * size * size * size).unwrap_or(0.0);
        if let Some((_, capsule)) = best.filter(|_| target.promise >= promises[index]) {
            left = take(&mut targets, index, capsule);
        }
    }
    (fitted, targets.iter().map(Target::widest_gap).fold(0.0, f64::max))
}

fn first_highest(values: &[f64]) -> usize {
    (0..values.len()).fold(0, |best, index| if values[index] > values[best] { index } else { best })
}
