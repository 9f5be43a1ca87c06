//! A line of straights, arcs and spirals, seen from above, that can be cut anywhere.

use glam::DVec2;
use skidpad_road::{Curve, Geometry, Plan, angle_between, toward};

#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub position: DVec2,
    /// Unit.
    pub direction: DVec2,
}

#[derive(Clone, Copy, Debug)]
struct Piece {
    s: f64,
    start: Pose,
    length: f64,
    /// At its two ends, 1/m, positive to the left.
    curvatures: [f64; 2],
}

#[derive(Clone, Debug)]
pub struct Course {
    pieces: Vec<Piece>,
    pub end: Pose,
    pub length: f64,
}

/// Evenly spaced numbers from one to the other, both included, at most `step` apart.
pub fn steps(from: f64, to: f64, step: f64) -> impl DoubleEndedIterator<Item = f64> + Clone {
    let count = ((to - from).abs() / step).ceil().max(1.0) as u32;
    (0..=count).map(move |index| from + (to - from) * f64::from(index) / f64::from(count))
}

impl Pose {
    pub fn beside(self, left: f64) -> Self {
        Self { position: self.position + self.direction.perp() * left, ..self }
    }

    pub fn reversed(self) -> Self {
        Self { direction: -self.direction, ..self }
    }

    /// How far `p` lies ahead of it, and to its left.
    pub fn local(self, p: DVec2) -> DVec2 {
        DVec2::new(self.direction.dot(p - self.position), self.direction.perp_dot(p - self.position))
    }

    pub fn heading(self) -> f64 {
        angle_between(DVec2::X, self.direction)
    }
}

impl Piece {
    fn curvature(&self, into: f64) -> f64 {
        self.curvatures[0] + (self.curvatures[1] - self.curvatures[0]) * into / self.length
    }

    fn at(&self, into: f64) -> Pose {
        let ([first, last], Pose { position, direction }) = (self.curvatures, self.start);
        let turned = |into: f64| toward(into * first.midpoint(self.curvature(into)));
        if [first, last] == [0.0; 2] {
            return Pose { position: position + direction * into, direction };
        }
        let chord = if first == last {
            let half = toward(0.5 * first * into);
            half * (2.0 * half.y / first)
        } else {
            // Gauss-Legendre with five points, which is exact enough since no spiral turns by a radian.
            let pair = |node: f64| turned(0.5 * into * (1.0 - node)) + turned(0.5 * into * (1.0 + node));
            let inner = pair(0.538_469_310_105_683_1) * 0.478_628_670_499_366_5;
            let outer = pair(0.906_179_845_938_664) * 0.236_926_885_056_189_1;
            (pair(0.0) * (64.0 / 225.0) + inner + outer) * (0.5 * into)
        };
        Pose { position: position + direction.rotate(chord), direction: direction.rotate(turned(into)) }
    }
}

impl Course {
    pub fn new(start: Pose) -> Self {
        Self { pieces: Vec::new(), end: start, length: 0.0 }
    }

    pub fn push(&mut self, length: f64, curvatures: [f64; 2]) {
        if length > 1e-5 {
            let piece = Piece { s: self.length, start: self.end, length, curvatures };
            (self.end, self.length) = (piece.at(length), self.length + length);
            self.pieces.push(piece);
        }
    }

    fn arc_to(&mut self, p: DVec2) {
        let chord = self.end.local(p);
        if chord.y.abs() < 1e-6 {
            return self.push(chord.x, [0.0; 2]);
        }
        let curvature = 2.0 * chord.y / chord.length_squared();
        self.push(2.0 * angle_between(DVec2::X, chord) / curvature, [curvature; 2]);
    }

    /// A short way from one pose to another, if there is one with no loop in it.
    pub fn link(from: Pose, to: Pose) -> Option<Self> {
        let chord = from.position.distance(to.position);
        let arrives = |it: &Self| {
            let is_there = it.end.position.distance(to.position) < 1e-3 && it.end.direction.dot(to.direction) > 0.9999;
            is_there && (0.05..1.8 * chord).contains(&it.length)
        };
        match [Self::fillet(from, to), Self::biarc(from, to)].map(|it| it.filter(arrives)) {
            [Some(fillet), Some(biarc)] => {
                // Around a corner, fillets keep their distance from each other, and so a lane from its curb.
                let is_corner = from.direction.dot(to.direction) < 0.85 && fillet.sharpest() < 0.25;
                // And two arcs may overshoot into the next lane, which a gentle fillet is not worth.
                let is_gentle = fillet.sharpest() < 0.01;
                Some(if is_corner || is_gentle || fillet.sharpest() <= biarc.sharpest() { fillet } else { biarc })
            }
            [fillet, biarc] => fillet.or(biarc),
        }
    }

    /// The widest arc between the two poses' lines.
    fn fillet(from: Pose, to: Pose) -> Option<Self> {
        let (apart, sin) = (to.position - from.position, from.direction.perp_dot(to.direction));
        let [before, after] = [apart.perp_dot(to.direction) / sin, from.direction.perp_dot(apart) / sin];
        if sin.abs() < 1e-4 || before.min(after) < 0.02 {
            return None;
        }
        let (tangent, mut course) = (before.min(after), Self::new(from));
        course.push(before - tangent, [0.0; 2]);
        course.arc_to(to.position - to.direction * (after - tangent));
        course.push(after - tangent, [0.0; 2]);
        Some(course)
    }

    /// Two arcs with tangents of one length.
    fn biarc(from: Pose, to: Pose) -> Option<Self> {
        let apart = to.position - from.position;
        let (along, square) = (apart.dot(from.direction + to.direction), apart.length_squared());
        let divisor = along + (along * along + 2.0 * (1.0 - from.direction.dot(to.direction)).max(0.0) * square).sqrt();
        (divisor > 1e-3).then(|| {
            let mut course = Self::new(from);
            course.arc_to(
                from.position.midpoint(to.position) + (from.direction - to.direction) * (0.5 * square / divisor),
            );
            course.arc_to(to.position);
            course
        })
    }

    /// From `2·half` to the right of `from`, or to the left if that is negative, it comes back: it swings out by `swing`,
    /// and goes round a center that lies `depth` ahead.
    pub fn teardrop(from: Pose, half: f64, swing: f64, depth: f64) -> Self {
        let (sign, half) = (half.signum(), half.abs());
        let (round, mut course) = (half + swing, Self::new(from));
        let reverse = (depth * depth + half * half - round * round) / (2.0 * swing);
        let out = libm::atan2(depth, reverse + half);
        course.push(out * reverse, [sign / reverse; 2]);
        course.push((std::f64::consts::PI + 2.0 * out) * round, [-sign / round; 2]);
        course.push(out * reverse, [sign / reverse; 2]);
        course
    }

    fn index(&self, s: f64) -> usize {
        self.pieces.partition_point(|piece| piece.s <= s).saturating_sub(1)
    }

    /// Beyond its ends it gives the ends.
    pub fn at(&self, s: f64) -> Pose {
        self.pieces.get(self.index(s)).map_or(self.end, |piece| piece.at((s - piece.s).clamp(0.0, piece.length)))
    }

    pub fn curvature(&self, s: f64) -> f64 {
        self.pieces.get(self.index(s)).map_or(0.0, |piece| piece.curvature((s - piece.s).clamp(0.0, piece.length)))
    }

    /// The greatest curvature to either side, as `[left, right]`; neither is negative.
    pub fn bends(&self) -> [f64; 2] {
        [1.0, -1.0]
            .map(|sign| self.pieces.iter().flat_map(|it| it.curvatures).fold(0.0, |most, it| f64::max(most, sign * it)))
    }

    pub fn sharpest(&self) -> f64 {
        let [left, right] = self.bends();
        left.max(right)
    }

    /// Where `p` lies beside it, sought from `guess`, and `p` as seen from there.
    pub fn locate(&self, p: DVec2, guess: f64) -> (f64, DVec2) {
        let mut s = guess.clamp(0.0, self.length);
        let mut local = self.at(s).local(p);
        for _ in 0..8 {
            let next = (s + local.x / (1.0 - self.curvature(s) * local.y).max(1.0)).clamp(0.0, self.length);
            if (next - s).abs() < 1e-3 {
                break;
            }
            (s, local) = (next, self.at(next).local(p));
        }
        (s, local)
    }

    pub fn plan(&self, from: f64, to: f64) -> Result<Plan, String> {
        let geometry = |piece: &Piece| {
            let [first, last] = [from, to].map(|s| (s - piece.s).clamp(0.0, piece.length));
            let (start, curve) = (piece.at(first), Curve::Spiral([first, last].map(|into| piece.curvature(into))));
            // A sliver's quintic would be all rounding error.
            (last - first > 1e-3).then(|| Geometry {
                start: start.position,
                heading: start.heading(),
                length: last - first,
                curve,
            })
        };
        let pieces = self.pieces.iter().take(self.index(to) + 1).skip(self.index(from));
        Plan::new(&Vec::from_iter(pieces.filter_map(geometry)))
    }
}
