//! A platform on six legs.

use crate::Pose;
use crate::guard::{softened, stoppable};
use crate::spec::HexapodSpec;
use glam::DVec3;
use std::f64::consts::{FRAC_PI_3, TAU};

/// A pose that is asked for is shrunk until it needs no more than this share of a leg's reach.
const USED: f64 = 0.95;

#[derive(Clone, Debug)]
pub struct Hexapod {
    /// From the middle of the upper joints at rest, m. Leg 1 has its foot just left of straight ahead, and the others
    /// follow counterclockwise.
    feet: [DVec3; 6],
    tops: [DVec3; 6],
    /// The point whose pose is given, from that middle, m.
    pivot: DVec3,
    /// A leg's length at rest, how far it goes each way from there, m, and how fast, m/s.
    pub resting: f64,
    pub reach: f64,
    speed: f64,
}

impl Hexapod {
    pub fn new(spec: &HexapodSpec) -> Self {
        let joint = |radius: f64, angle: f64, z: f64| {
            let (sin, cos) = libm::sincos(angle);
            DVec3::new(radius * cos, radius * sin, z)
        };
        let [foot, top] = [(spec.base_spacing, spec.base_radius), (spec.top_spacing, spec.top_radius)]
            .map(|(spacing, radius)| libm::asin(0.5 * spacing / radius));
        // The legs of a pair of feet go to different pairs above, which lie between the feet's.
        let at = |leg: usize, turn: f64| {
            TAU / 3.0 * leg.div_ceil(2) as f64 + if leg.is_multiple_of(2) { turn } else { -turn }
        };
        let feet = std::array::from_fn(|leg| joint(spec.base_radius, at(leg, foot), -spec.height));
        let tops = std::array::from_fn(|leg| joint(spec.top_radius, at(leg, FRAC_PI_3 - top), 0.0));
        let (pivot, resting) = (spec.pivot, feet[0].distance(tops[0]));
        Self { feet, tops, pivot, resting, reach: 0.5 * spec.stroke, speed: spec.speed }
    }

    /// How much longer each leg is than at rest, m.
    pub fn extensions(&self, pose: &Pose) -> [f64; 6] {
        let (rotation, pivot) = (pose.rotation(), self.pivot + pose.position);
        std::array::from_fn(|leg| {
            (pivot + rotation * (self.tops[leg] - self.pivot)).distance(self.feet[leg]) - self.resting
        })
    }

    /// As much of a pose as the legs can give, in the same direction.
    pub fn within_reach(&self, pose: Pose) -> Pose {
        let farthest = |share| self.extensions(&pose.times(share)).into_iter().map(f64::abs).fold(0.0, f64::max);
        let most = softened(farthest(1.0), USED * self.reach);
        pose.times(largest_share(|share| farthest(share) <= most, 24))
    }

    /// The share of a step that keeps each leg within its stroke and its speed, and able to stop before its end.
    pub fn allowed_share(&self, from: &Pose, step: &Pose, dt: f64) -> f64 {
        let before = self.extensions(from);
        let most = |room: f64| self.speed.min(stoppable(room, self.speed, dt)) * dt;
        let bounds = before.map(|it| it - most(self.reach + it)..=it + most(self.reach - it));
        let fits = |share| {
            self.extensions(&from.plus(&step.times(share))).iter().zip(&bounds).all(|(it, bounds)| bounds.contains(it))
        };
        largest_share(fits, 10)
    }
}

/// By bisection. A share of 0 is taken to fit.
fn largest_share(fits: impl Fn(f64) -> bool, halvings: u32) -> f64 {
    if fits(1.0) {
        return 1.0;
    }
    let halve = |(low, high): (f64, f64), _| {
        let middle = 0.5 * (low + high);
        if fits(middle) { (middle, high) } else { (low, middle) }
    };
    (0..halvings).fold((0.0, 1.0), halve).0
}
