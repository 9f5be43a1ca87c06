//! One geometry, evaluated exactly and slowly, by its own length.

use super::{Curve, Geometry};
use crate::cubic::cubic;
use crate::toward;
use glam::DVec2;
use std::ops::{Add, Mul};

/// The most that one geometry may turn, rad.
const MOST_TURN: f64 = 200.0;
/// The steps of a cubic's table of lengths.
const STEPS: usize = 32;

pub struct Trace {
    start: DVec2,
    /// The unit vector of the start's heading.
    ahead: DVec2,
    shape: Shape,
}

enum Shape {
    /// The curvature is `first + rate·s`. `points` lie `step` apart.
    Spiral { first: f64, rate: f64, step: f64, points: Vec<DVec2> },
    /// `lengths` are those up to each `step` of the parameter. `stretch` is the true length over the stated one.
    Cubic { u: [f64; 4], v: [f64; 4], step: f64, lengths: Vec<f64>, stretch: f64 },
}

impl Trace {
    pub fn new(geometry: &Geometry) -> Result<Self, &'static str> {
        let Geometry { start, heading, length, curve } = *geometry;
        let shape = match curve {
            Curve::Line => spiral([0.0; 2], length)?,
            Curve::Arc(curvature) => spiral([curvature; 2], length)?,
            Curve::Spiral(curvatures) => spiral(curvatures, length)?,
            // u never outruns the length, so the table reaches far enough.
            Curve::Poly3(v) => tabled([0.0, 1.0, 0.0, 0.0], v, length, None)?,
            Curve::ParamPoly3 { u, v, end } => tabled(u, v, end, Some(length))?,
        };
        Ok(Self { start, ahead: toward(heading), shape })
    }

    /// The position `s` meters on, with its first two derivatives.
    pub fn at(&self, s: f64) -> [DVec2; 3] {
        let local = match self.shape {
            Shape::Spiral { first, rate, step, ref points } => {
                let direction = |s: f64| toward(s * (first + 0.5 * rate * s));
                let index = ((s / step) as usize).min(points.len() - 1);
                let position = points[index] + integral(direction, index as f64 * step, s);
                [position, direction(s), direction(s).perp() * (first + rate * s)]
            }
            Shape::Cubic { u, v, step, ref lengths, stretch } => {
                let p = parameter(u, v, step, lengths, s * stretch);
                let velocity = velocity(u, v, p);
                let bend = DVec2::new(2.0 * u[2] + 6.0 * u[3] * p, 2.0 * v[2] + 6.0 * v[3] * p);
                // Where the parameter stands still, the curve leaves along its second derivative.
                let direction = velocity.try_normalize().unwrap_or(bend.normalize_or(DVec2::X));
                let curvature = (direction.perp_dot(bend) / velocity.length_squared().max(1e-12)).clamp(-10.0, 10.0);
                let position = DVec2::new(cubic(u, p)[0], cubic(v, p)[0]);
                [position, direction * stretch, direction.perp() * curvature * stretch * stretch]
            }
        };
        let [position, first, second] = local.map(|vector| self.ahead.rotate(vector));
        [self.start + position, first, second]
    }
}

fn spiral([first, last]: [f64; 2], length: f64) -> Result<Shape, &'static str> {
    let turn = (first.abs() + last.abs()) * length;
    if !(..=2.0 * MOST_TURN).contains(&turn) {
        return Err("winds round more than 30 times; check its curvature");
    }
    let count = (2.0 * turn) as usize + 1;
    let (rate, step, mut points) = ((last - first) / length, length / count as f64, vec![DVec2::ZERO]);
    for index in 1..count {
        let direction = |s: f64| toward(s * (first + 0.5 * rate * s));
        points.push(points[index - 1] + integral(direction, (index - 1) as f64 * step, index as f64 * step));
    }
    Ok(Shape::Spiral { first, rate, step, points })
}

fn tabled(u: [f64; 4], v: [f64; 4], end: f64, stated: Option<f64>) -> Result<Shape, &'static str> {
    let (step, lengths) = (end / STEPS as f64, lengths(u, v, end));
    let stretch = stated.map_or(1.0, |stated| lengths[STEPS] / stated);
    if !(0.5..=2.0).contains(&stretch) || !lengths[STEPS].is_finite() {
        return Err("is not nearly as long as it says; check its `length`, its coefficients and their range");
    }
    Ok(Shape::Cubic { u, v, step, lengths, stretch })
}

fn velocity(u: [f64; 4], v: [f64; 4], p: f64) -> DVec2 {
    DVec2::new(cubic(u, p)[1], cubic(v, p)[1])
}

fn lengths(u: [f64; 4], v: [f64; 4], end: f64) -> Vec<f64> {
    let (step, mut lengths) = (end / STEPS as f64, vec![0.0]);
    for index in 0..STEPS {
        let piece = integral(|p| velocity(u, v, p).length(), index as f64 * step, (index + 1) as f64 * step);
        lengths.push(lengths[index] + piece);
    }
    lengths
}

pub fn length_of(u: [f64; 4], v: [f64; 4], end: f64) -> f64 {
    lengths(u, v, end)[STEPS]
}

/// Where the curve has come `length` meters.
fn parameter(u: [f64; 4], v: [f64; 4], step: f64, lengths: &[f64], length: f64) -> f64 {
    let index = lengths.partition_point(|&it| it <= length).clamp(1, STEPS) - 1;
    let (from, rest) = (index as f64 * step, length - lengths[index]);
    let speed = |p: f64| velocity(u, v, p).length();
    let mut p = from + step * rest / (lengths[index + 1] - lengths[index]).max(1e-12);
    for _ in 0..8 {
        let excess = integral(speed, from, p) - rest;
        if excess.abs() < 1e-10 {
            break;
        }
        p = (p - excess / speed(p).max(1e-9)).min(from + step).max(from);
    }
    p
}

/// Gauss-Legendre, with five points.
fn integral<T: Add<Output = T> + Mul<f64, Output = T>>(function: impl Fn(f64) -> T, from: f64, to: f64) -> T {
    let (middle, half) = (from.midpoint(to), 0.5 * (to - from));
    let pair = |node: f64, weight: f64| (function(middle - half * node) + function(middle + half * node)) * weight;
    let inner = pair(0.538_469_310_105_683_1, 0.478_628_670_499_366_5);
    let outer = pair(0.906_179_845_938_664, 0.236_926_885_056_189_1);
    (function(middle) * (128.0 / 225.0) + inner + outer) * half
}
