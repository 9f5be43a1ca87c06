//! What glass and steel leave of the sounds outside: the low ones, and a little of the rest.

use crate::dsp::{Filter, Glide, Stereo, unit};

/// Hz.
const CUTOFF: f32 = 520.0;
/// The gain below that, and the share of every sound that leaks in, by which a squeal still warns.
const BOOM: f32 = 0.55;
const LEAK: f32 = 0.3;

pub struct Cabin {
    closed: Glide,
    walls: [Filter; 2],
}

impl Cabin {
    pub fn new(rate: f32) -> Self {
        Self { closed: Glide::new(0.05, rate), walls: [Filter::new(CUTOFF, 0.4, rate); 2] }
    }

    pub fn steer(&mut self, closed: f32) {
        self.closed.target = unit(closed);
    }

    pub fn next(&mut self, outside: Stereo) -> Stereo {
        let low = Stereo(self.walls[0].low(outside.0), self.walls[1].low(outside.1));
        let closed = self.closed.next();
        outside * (1.0 - closed * (1.0 - LEAK)) + low * (closed * BOOM)
    }
}
