//! A road's reference line, seen from above.
//!
//! Every kind of curve is turned into quintics in its own length, which match position, direction and curvature at
//! their ends. One polynomial then answers every question, with no trigonometry and no ripple in the curvature.

mod trace;

use glam::DVec2;
use trace::Trace;

/// A span is halved until it strays less than this from its curve, m.
const TOLERANCE: f64 = 2e-7;
/// m.
const LONGEST_SPAN: f64 = 16.0;
/// Halving stops here, as at a cusp, m.
const SHORTEST_SPAN: f64 = 0.02;

/// In the frame of its start: u ahead and v to the left. Curvature is in 1/m, positive to the left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Curve {
    Line,
    Arc(f64),
    /// The curvature at its start and at its end.
    Spiral([f64; 2]),
    /// v as a cubic in u, for as long as the geometry's length lasts.
    Poly3([f64; 4]),
    /// Cubics in a parameter that runs from 0 to `end`.
    ParamPoly3 {
        u: [f64; 4],
        v: [f64; 4],
        end: f64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Geometry {
    pub start: DVec2,
    /// rad, counterclockwise from +x.
    pub heading: f64,
    /// m.
    pub length: f64,
    pub curve: Curve,
}

impl Geometry {
    /// The cubic Bézier curve of four points.
    pub fn bezier([a, b, c, d]: [DVec2; 4]) -> Self {
        let terms = [DVec2::ZERO, 3.0 * (b - a), 3.0 * (a - 2.0 * b + c), d - a + 3.0 * (b - c)];
        let (u, v) = (terms.map(|term| term.x), terms.map(|term| term.y));
        Self {
            start: a,
            heading: 0.0,
            length: trace::length_of(u, v, 1.0),
            curve: Curve::ParamPoly3 { u, v, end: 1.0 },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlanPoint {
    pub position: DVec2,
    /// Unit, toward rising `s`.
    pub direction: DVec2,
    /// 1/m, positive to the left.
    pub curvature: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Span {
    pub s: f64,
    pub length: f64,
    /// In rising powers of the distance past `s`.
    terms: [DVec2; 6],
}

/// It has at least one span.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(crate) spans: Vec<Span>,
}

impl Plan {
    /// The longest that a road may be, m.
    pub const LONGEST: f64 = 1e6;

    /// Each geometry takes up its `length` of `s`, from 0 on.
    pub fn new(geometries: &[Geometry]) -> Result<Self, String> {
        let (mut spans, mut s) = (Vec::new(), 0.0);
        for (number, geometry) in (1..).zip(geometries) {
            let fault = |what: &str| format!("its geometry {number} {what}");
            if !(0.0..=Self::LONGEST - s).contains(&geometry.length) {
                return Err(fault(&format!("is {} m long; a road has 0 to 1000 km", geometry.length)));
            }
            if geometry.length > 1e-6 {
                let trace = Trace::new(geometry).map_err(fault)?;
                let pieces = (geometry.length / LONGEST_SPAN).ceil();
                let knot = |index: usize| geometry.length * index as f64 / pieces;
                (0..pieces as usize).for_each(|index| fit(&trace, s, [knot(index), knot(index + 1)], &mut spans));
            }
            s += geometry.length;
        }
        if spans.is_empty() {
            return Err("it has no length".into());
        }
        if !spans.iter().all(|span| span.terms.iter().all(|term| term.is_finite())) {
            return Err("its geometry holds a number that is not finite".into());
        }
        Ok(Self { spans })
    }

    /// m.
    pub fn length(&self) -> f64 {
        self.spans.last().map_or(0.0, |span| span.s + span.length)
    }

    pub(crate) fn shift(&mut self, by: DVec2) {
        self.spans.iter_mut().for_each(|span| span.terms[0] += by);
    }

    /// Beyond its ends it gives the ends.
    pub fn at(&self, s: f64) -> PlanPoint {
        let span = &self.spans[self.spans.partition_point(|span| span.s <= s).saturating_sub(1)];
        span.point((s - span.s).clamp(0.0, span.length))
    }
}

fn fit(trace: &Trace, first_s: f64, [from, to]: [f64; 2], spans: &mut Vec<Span>) {
    let span = Span::between(first_s + from, to - from, trace.at(from), trace.at(to));
    let strays = |share: f64| {
        let distance = share * span.length;
        span.motion(distance)[0].distance(trace.at(from + distance)[0]) > TOLERANCE
    };
    if span.length > 2.0 * SHORTEST_SPAN && (strays(0.3) || strays(0.6)) {
        fit(trace, first_s, [from, from.midpoint(to)], spans);
        fit(trace, first_s, [from.midpoint(to), to], spans);
    } else {
        spans.push(span);
    }
}

impl Span {
    /// Each end is a position with its first two derivatives.
    fn between(s: f64, length: f64, [p0, v0, a0]: [DVec2; 3], [p1, v1, a1]: [DVec2; 3]) -> Self {
        let h = length;
        // What a parabola from the start leaves over at the end.
        let (p, v, a) = (p1 - p0 - h * (v0 + 0.5 * h * a0), h * (v1 - v0 - h * a0), h * h * (a1 - a0));
        let cube = h * h * h;
        let third = (10.0 * p - 4.0 * v + 0.5 * a) / cube;
        let fourth = (7.0 * v - 15.0 * p - a) / (cube * h);
        let fifth = (6.0 * p - 3.0 * v + 0.5 * a) / (cube * h * h);
        Self { s, length, terms: [p0, v0, 0.5 * a0, third, fourth, fifth] }
    }

    #[inline]
    fn motion(&self, x: f64) -> [DVec2; 3] {
        let [a, b, c, d, e, f] = self.terms;
        [
            a + x * (b + x * (c + x * (d + x * (e + x * f)))),
            b + x * (2.0 * c + x * (3.0 * d + x * (4.0 * e + x * 5.0 * f))),
            2.0 * c + x * (6.0 * d + x * (12.0 * e + x * 20.0 * f)),
        ]
    }

    #[inline]
    pub fn point(&self, distance: f64) -> PlanPoint {
        let [position, velocity, acceleration] = self.motion(distance);
        let per_length = 1.0 / velocity.length().max(1e-9);
        let direction = velocity * per_length;
        PlanPoint { position, direction, curvature: direction.perp_dot(acceleration) * per_length * per_length }
    }

    /// The distance past its start of its point nearest to `p`, by Newton's method.
    #[inline]
    pub fn nearest(&self, p: DVec2) -> f64 {
        let mut x = (p - self.terms[0]).dot(self.terms[1]).clamp(0.0, self.length);
        for _ in 0..12 {
            let [position, velocity, acceleration] = self.motion(x);
            let apart = p - position;
            // Near the center of the bend every point is as near as the next.
            let stiffness = (velocity.length_squared() - apart.dot(acceleration)).max(0.1);
            let last = x;
            x = (last + apart.dot(velocity) / stiffness).clamp(0.0, self.length);
            if (x - last).abs() < 1e-6 {
                break;
            }
        }
        x
    }
}
