//! Patches of the map, each known by its signed distance.

use glam::DVec2;
pub(crate) use skidpad_road::toward;
use skidpad_road::{angle_between, signed_area};

#[derive(Clone, Debug)]
pub(crate) struct Area {
    points: Vec<DVec2>,
    /// A polygon, rather than a point or a line.
    is_filled: bool,
    /// Everything within this distance of the points, line or polygon belongs to the area.
    radius: f64,
    pub min: DVec2,
    pub max: DVec2,
    runs: Vec<Run>,
}

/// A few consecutive edges and the box around them, which lets most of a long outline be skipped.
#[derive(Clone, Debug)]
struct Run {
    min: DVec2,
    max: DVec2,
    edges: Vec<Edge>,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    from: DVec2,
    to: DVec2,
    /// Its dot product with an offset from `from` is the share of the way along the edge.
    gauge: DVec2,
}

fn box_around(points: impl Iterator<Item = DVec2>) -> (DVec2, DVec2) {
    points.fold((DVec2::MAX, DVec2::MIN), |(min, max), p| (min.min(p), max.max(p)))
}

impl Area {
    pub fn new(points: Vec<DVec2>, is_filled: bool, radius: f64) -> Self {
        let edge = |i: usize| {
            let (from, to) = (points[i], points[(i + 1) % points.len()]);
            Edge { from, to, gauge: (to - from) / (from.distance_squared(to) + 1e-30) }
        };
        let edges: Vec<Edge> = (0..(points.len() - usize::from(!is_filled)).max(1)).map(edge).collect();
        let run = |edges: &[Edge]| {
            let (min, max) = box_around(edges.iter().flat_map(|edge| [edge.from, edge.to]));
            Run { min, max, edges: edges.to_vec() }
        };
        let runs = edges.chunks(edges.len().isqrt().max(9)).map(run).collect();
        let (min, max) = box_around(points.iter().copied());
        Self { points, is_filled, radius, min: min - radius, max: max + radius, runs }
    }

    pub fn rectangle(center: DVec2, size: DVec2, heading: f64, radius: f64) -> Self {
        let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
        let corner = |corner| center + toward(heading).rotate(DVec2::from(corner) * size);
        Self::new(corners.map(corner).into(), true, radius)
    }

    pub fn grown(&self, by: f64) -> Self {
        Self::new(self.points.clone(), self.is_filled, self.radius + by)
    }

    pub fn points(&self) -> &[DVec2] {
        &self.points
    }

    pub fn center(&self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    /// How many edges a distance has to look at.
    pub fn cost(&self) -> usize {
        self.points.len()
    }

    /// Whether there is anything inside.
    pub fn has_extent(&self) -> bool {
        self.radius > 0.0 || (self.is_filled && signed_area(&self.points) != 0.0)
    }

    /// Negative inside.
    pub fn distance(&self, p: DVec2) -> f64 {
        self.search(p, f64::INFINITY)
    }

    /// As `distance`, except that beyond `limit` from the edge, on either side, it only promises to be no nearer.
    #[inline]
    pub fn distance_within(&self, p: DVec2, limit: f64) -> f64 {
        let outside_box = (self.min - p).max(p - self.max).max_element();
        // The margin keeps rounding from bringing a far point just within the limit.
        if outside_box >= limit { outside_box } else { self.search(p, limit + self.radius + 1e-9) }
    }

    #[inline]
    pub fn contains(&self, p: DVec2) -> bool {
        self.distance_within(p, 1e-6) < 0.0
    }

    /// The distance, which is 0 inside, and the direction in which it grows; none from `limit` on.
    #[inline]
    pub fn outside(&self, p: DVec2, limit: f64) -> Option<(f64, DVec2)> {
        if (self.min - p).max(p - self.max).max_element() >= limit {
            return None;
        }
        let mut away = DVec2::ZERO;
        let distance = self.search_with(p, limit + self.radius + 1e-9, |offset| away = offset);
        (distance < limit).then(|| (distance.max(0.0), away.normalize_or_zero()))
    }

    fn search(&self, p: DVec2, limit: f64) -> f64 {
        self.search_with(p, limit, |_| ())
    }

    /// `nearer` is given the point's offset from each edge that is the nearest so far.
    #[inline(always)]
    fn search_with(&self, p: DVec2, limit: f64, mut nearer: impl FnMut(DVec2)) -> f64 {
        let (mut least, mut is_inside) = (limit * limit, false);
        for run in &self.runs {
            if p.max(run.min).min(run.max).distance_squared(p) < least {
                for edge in &run.edges {
                    let offset = p - edge.from;
                    let along = offset.dot(edge.gauge).clamp(0.0, 1.0);
                    let offset = offset - (edge.to - edge.from) * along;
                    if offset.length_squared() < least {
                        least = offset.length_squared();
                        nearer(offset);
                    }
                }
            }
            if self.is_filled && run.min.y <= p.y && p.y < run.max.y {
                for Edge { from, to, gauge } in &run.edges {
                    is_inside ^= (from.y > p.y) != (to.y > p.y) && (gauge.perp_dot(p - from) > 0.0) == (gauge.y > 0.0);
                }
            }
        }
        (if is_inside { -least.sqrt() } else { least.sqrt() }) - self.radius
    }

    /// The edge, counterclockwise.
    pub fn outline(&self) -> Vec<DVec2> {
        self.outline_by(0.1)
    }

    /// As `outline`, with arcs that are true to about 5 mm.
    pub fn fine_outline(&self) -> Vec<DVec2> {
        self.outline_by((0.04 / self.radius).sqrt().clamp(0.005, 0.3))
    }

    fn outline_by(&self, arc_step: f64) -> Vec<DVec2> {
        let mut ring = self.points.clone();
        if !self.is_filled {
            ring.extend(self.points.iter().rev());
        } else if signed_area(&self.points) < 0.0 {
            ring.reverse();
        }
        ring.dedup();
        if ring.len() > 1 && ring.first() == ring.last() {
            ring.pop();
        }
        if self.radius == 0.0 {
            return ring;
        }
        let mut outline = Vec::new();
        for (i, &corner) in ring.iter().enumerate() {
            let before = (corner - ring[(i + ring.len() - 1) % ring.len()]).normalize_or(DVec2::X);
            let after = (ring[(i + 1) % ring.len()] - corner).normalize_or(DVec2::X);
            let turn = match ring.len() {
                1 => std::f64::consts::TAU - arc_step,
                _ if before == -after => std::f64::consts::PI,
                _ => angle_between(before, after),
            };
            let outward = |angle: f64| toward(angle).rotate(-before.perp()) * self.radius;
            if turn < arc_step {
                outline.push(corner + outward(0.5 * turn) / libm::cos(0.5 * turn).max(0.3));
            } else {
                let steps = (turn / arc_step).ceil();
                outline.extend((0..=steps as u32).map(|step| corner + outward(turn * f64::from(step) / steps)));
            }
        }
        outline
    }
}

/// The point `share` of the way from point `index` to the next, on a smooth curve through all of them.
pub(crate) fn spline(points: &[DVec2], closed: bool, index: usize, share: f64) -> DVec2 {
    let count = points.len();
    let point = |i: usize| if closed { points[(i + count - 1) % count] } else { points[i.clamp(1, count) - 1] };
    let [before, from, to, after] = [0, 1, 2, 3].map(|offset| point(index + offset));
    // Tangents bisect the corners and are as long as this span, so that uneven spacing makes no loops.
    let (chord, length) = ((to - from).normalize_or_zero(), from.distance(to));
    let tangent = |other: DVec2| (chord + other.normalize_or_zero()).normalize_or_zero() * length;
    let (t, s) = (share, 1.0 - share);
    (from * (1.0 + 2.0 * t) + tangent(from - before) * t) * s * s
        + (to * (1.0 + 2.0 * s) - tangent(after - to) * s) * t * t
}
