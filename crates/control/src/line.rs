//! The smoothest line between cones, as a test driver finds it with practice.
//!
//! It is an offset `y(x)` from a straight axis. Slopes are taken as small.

/// Between its points, m.
const SPACING: f64 = 0.5;
/// Changes of curvature count against a line as if they were curvature over this length, m.
const EASING: f64 = 2.0;

/// A stretch in which all of the vehicle must be between two offsets. All are in m.
#[derive(Clone, Copy, Debug)]
pub struct Lane {
    pub from: f64,
    pub to: f64,
    /// Either may be infinite.
    pub right: f64,
    pub left: f64,
}

/// A vehicle from above, about the point that follows the line, m.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    pub nose: f64,
    /// Negative.
    pub tail: f64,
    pub half_width: f64,
}

#[derive(Clone, Debug)]
pub struct Line(Vec<f64>);

/// A weighted sum of neighboring offsets, from the one at `first` on, that is to be at least `least`.
struct Bound {
    first: usize,
    weights: [f64; 3],
    least: f64,
}

impl Line {
    /// From x = 0, where it is on the axis, to `length`. `slip` is the side slip for each 1/m of curvature, m.
    pub fn through(lanes: &[Lane], length: f64, body: Footprint, slip: f64) -> Self {
        let count = (length / SPACING) as usize + 4;
        let bounds = Vec::from_iter(lanes.iter().flat_map(|lane| bounds(lane, count, body, slip)));
        let mut offsets = vec![0.0; count];
        // Each bound that is broken pulls on the line like a spring, and the springs get stiffer round by round.
        let mut stiffness = 1e-7;
        for _ in 0..120 {
            let mut system = Bands::new(count);
            for first in 0..count - 3 {
                system.add(first, &[1.0, -2.0, 1.0], 0.0, 1.0);
                system.add(first, &[-1.0, 3.0, -3.0, 1.0], 0.0, (EASING / SPACING) * (EASING / SPACING));
            }
            // It comes in along the axis and leaves parallel to it.
            (0..3).for_each(|index| system.add(index, &[1.0], 0.0, 1.0));
            (count - 3..count - 1).for_each(|index| system.add(index, &[-1.0, 1.0], 0.0, 1.0));
            for Bound { first, weights, least } in &bounds {
                if weights.iter().zip(&offsets[*first..]).map(|(weight, y)| weight * y).sum::<f64>() < *least {
                    system.add(*first, weights, *least, stiffness);
                }
            }
            offsets.iter_mut().zip(system.solve()).for_each(|(old, new)| *old += 0.3 * (new - *old));
            stiffness = (stiffness * 1.15).min(1e-2);
        }
        Self(offsets)
    }

    /// Moved to the left by `shift(x)`, m.
    pub fn shifted(&self, shift: impl Fn(f64) -> f64) -> Self {
        Self(self.0.iter().enumerate().map(|(index, offset)| offset + shift(index as f64 * SPACING)).collect())
    }

    /// m. Beyond its ends it runs along the axis.
    pub fn offset(&self, x: f64) -> f64 {
        let place = (x / SPACING).clamp(0.0, (self.0.len() - 1) as f64);
        let index = (place as usize).min(self.0.len() - 2);
        self.0[index] + (self.0[index + 1] - self.0[index]) * (place - index as f64)
    }

    /// The size of its greatest curvature, 1/m.
    pub fn tightest(&self) -> f64 {
        (0..self.0.len()).map(|index| self.curvature(index as f64 * SPACING).abs()).fold(0.0, f64::max)
    }

    pub fn slope(&self, x: f64) -> f64 {
        (self.offset(x + SPACING) - self.offset(x - SPACING)) / (2.0 * SPACING)
    }

    /// 1/m, left positive.
    pub fn curvature(&self, x: f64) -> f64 {
        let stretch = 1.0 + self.slope(x) * self.slope(x);
        let bend = self.offset(x + SPACING) - 2.0 * self.offset(x) + self.offset(x - SPACING);
        bend / (SPACING * SPACING * stretch * stretch.sqrt())
    }
}

/// Wherever the vehicle is beside `lane`, both ends of the part that is must keep within it.
fn bounds(lane: &Lane, count: usize, body: Footprint, slip: f64) -> Vec<Bound> {
    let mut bounds = Vec::new();
    for index in 1..count - 1 {
        let x = index as f64 * SPACING;
        let (rear, front) = (body.tail.max(lane.from - x), body.nose.min(lane.to - x));
        for ahead in [rear, front].into_iter().filter(|_| rear <= front) {
            // A point `ahead` on the body is at y + ahead·(y′ − slip·y″).
            let (turn, bend) = (ahead / (2.0 * SPACING), ahead * slip / (SPACING * SPACING));
            let weights = [-turn - bend, 1.0 + 2.0 * bend, turn - bend];
            let sides = [(1.0, lane.right), (-1.0, lane.left)].into_iter().filter(|(_, edge)| edge.is_finite());
            bounds.extend(sides.map(|(sign, edge)| Bound {
                first: index - 1,
                weights: weights.map(|weight| sign * weight),
                least: sign * edge + body.half_width,
            }));
        }
    }
    bounds
}

/// The normal equations of a least-squares problem whose terms each touch at most four neighboring unknowns.
struct Bands {
    /// Each row from its diagonal on.
    rows: Vec<[f64; 4]>,
    right: Vec<f64>,
}

impl Bands {
    fn new(count: usize) -> Self {
        Self { rows: vec![[0.0; 4]; count], right: vec![0.0; count] }
    }

    /// Adds `cost` times the square of the amount by which the weighted sum misses `aim`.
    fn add(&mut self, first: usize, weights: &[f64], aim: f64, cost: f64) {
        for (row, weight) in weights.iter().enumerate() {
            self.right[first + row] += cost * weight * aim;
            for (band, other) in weights[row..].iter().enumerate() {
                self.rows[first + row][band] += cost * weight * other;
            }
        }
    }

    fn solve(self) -> Vec<f64> {
        let Self { mut rows, mut right } = self;
        let count = rows.len();
        for index in 0..count {
            let pivot = rows[index];
            for below in 1..4.min(count - index) {
                let factor = pivot[below] / pivot[0];
                (below..4).for_each(|band| rows[index + below][band - below] -= factor * pivot[band]);
                right[index + below] -= factor * right[index];
            }
        }
        for index in (0..count).rev() {
            let known: f64 = (1..4.min(count - index)).map(|band| rows[index][band] * right[index + band]).sum();
            right[index] = (right[index] - known) / rows[index][0];
        }
        right
    }
}
