//! Heights at the vertices of a graph that follows all the roads.

use std::ops::Range;

struct Edge {
    ends: [usize; 2],
    length: f64,
    /// The most that its ends may differ, m.
    rise: f64,
}

#[derive(Default)]
pub struct Net {
    pub heights: Vec<f64>,
    edges: Vec<Edge>,
    /// The heights that the sketch gives.
    given: Vec<Option<f64>>,
    /// On a bridge or in a tunnel, where the land has no say.
    is_aloof: Vec<bool>,
    /// A dead end, which smoothing would only pull level.
    is_end: Vec<bool>,
    /// Vertices of tunnels, each with the height that it had best stay under.
    buried: Vec<(usize, f64)>,
}

impl Net {
    pub fn add(&mut self, land: f64, given: Option<f64>, is_aloof: bool) -> usize {
        self.heights.push(given.unwrap_or(land));
        self.given.push(given);
        self.is_aloof.push(is_aloof && given.is_none());
        self.is_end.push(false);
        self.heights.len() - 1
    }

    pub fn join(&mut self, from: usize, to: usize, length: f64, grade: f64) {
        self.edges.push(Edge { ends: [from, to], length, rise: length * grade });
    }

    pub fn end_at(&mut self, vertex: usize, height: Option<f64>) {
        self.is_end[vertex] = true;
        self.given[vertex] = self.given[vertex].or(height);
        self.heights[vertex] = self.given[vertex].unwrap_or(self.heights[vertex]);
    }

    /// To be called while the vertex still has the land's height.
    pub fn bury(&mut self, vertex: usize, depth: f64) {
        if self.given[vertex].is_none() {
            self.buried.push((vertex, self.heights[vertex] - depth));
        }
    }

    /// Runs the bridges and tunnels of a row of vertices straight between their ends.
    pub fn straighten(&mut self, row: Range<usize>) {
        let mut from = row.start;
        for to in (row.start + 1..row.end).filter(|&it| !self.is_aloof[it] || it + 1 == row.end) {
            let slope = (self.heights[to] - self.heights[from]) / (to - from) as f64;
            (from + 1..to).for_each(|it| self.heights[it] = self.heights[from] + slope * (it - from) as f64);
            from = to;
        }
    }

    /// From the land's own heights to ones that can be driven.
    pub fn follow_land(&mut self) {
        // Bridges and tunnels with junctions on them are not straight yet.
        self.heights = self.relax(400, &|vertex| self.is_aloof[vertex] && !self.is_end[vertex]);
        // Halfway between the highest profile that only cuts and the lowest that only fills.
        let [cut, filled] = [-1.0, 1.0].map(|sign| self.cones(self.heights.clone(), sign));
        self.heights = cut.iter().zip(filled).map(|(cut, filled)| cut.midpoint(filled)).collect();
        self.smooth(20);

        // From its portals a tunnel goes down as steeply as it may, until it is covered.
        let portals = self
            .heights
            .iter()
            .zip(&self.is_aloof)
            .map(|(&height, &is_aloof)| if is_aloof { f64::MIN } else { height });
        let deepest = self.cones(portals.collect(), 1.0);
        let buried = Vec::from_iter(self.buried.iter().map(|&(vertex, height)| (vertex, height.max(deepest[vertex]))));
        self.push(&buried, -1.0);

        let given = Vec::from_iter(self.given.iter().enumerate().filter_map(|(vertex, it)| Some((vertex, (*it)?))));
        [1.0, -1.0].into_iter().for_each(|sign| self.push(&given, sign));
    }

    /// Moves vertices up to at least their heights, or with a `sign` of -1 down, and as little else as grades allow.
    pub fn push(&mut self, bounds: &[(usize, f64)], sign: f64) {
        let mut seeds = self.heights.clone();
        for &(vertex, height) in bounds {
            seeds[vertex] = sign * (sign * height).max(sign * seeds[vertex]);
        }
        for (vertex, bound) in self.cones(seeds, sign).into_iter().enumerate() {
            self.heights[vertex] = self.given[vertex].unwrap_or(bound);
        }
    }

    pub fn smooth(&mut self, rounds: usize) {
        self.heights = self.relax(rounds, &|vertex| !self.is_end[vertex]);
    }

    /// Each round takes a vertex halfway to the line between its neighbors.
    fn relax(&self, rounds: usize, moves: &dyn Fn(usize) -> bool) -> Vec<f64> {
        let edges = Vec::from_iter(self.edges.iter().filter(|edge| edge.ends.into_iter().any(moves)));
        let moving = Vec::from_iter((0..self.heights.len()).filter(|&vertex| moves(vertex)));
        let (mut heights, mut pulls) = (self.heights.clone(), vec![[0.0; 2]; self.heights.len()]);
        for _ in 0..rounds {
            for &&Edge { ends: [from, to], length, .. } in &edges {
                let slope = (heights[to] - heights[from]) / length;
                for (vertex, pull) in [(from, slope), (to, -slope)] {
                    pulls[vertex] = [pulls[vertex][0] + pull, pulls[vertex][1] + 1.0 / length];
                }
            }
            for &vertex in &moving {
                let [pull, stiffness] = std::mem::take(&mut pulls[vertex]);
                heights[vertex] += 0.5 * pull / stiffness.max(1e-12);
            }
        }
        heights
    }

    /// Raises heights, or with a `sign` of -1 lowers them, until no edge is too steep.
    fn cones(&self, mut heights: Vec<f64>, sign: f64) -> Vec<f64> {
        // A sweep there and back carries a change along a whole chain.
        for _ in 0..100 {
            let mut is_settled = true;
            for edge in self.edges.iter().chain(self.edges.iter().rev()) {
                for [from, to] in [edge.ends, [edge.ends[1], edge.ends[0]]] {
                    if sign * heights[from] - edge.rise > sign * heights[to] + 1e-9 {
                        (heights[to], is_settled) = (heights[from] - sign * edge.rise, false);
                    }
                }
            }
            if is_settled {
                break;
            }
        }
        heights
    }
}
