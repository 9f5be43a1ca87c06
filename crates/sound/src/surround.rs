//! What 5.1 adds to the front pair: the center, the subwoofer and the surround pair.

use crate::Params;
use crate::cabin::Cabin;
use crate::dsp::{Around, Delay, Filter, Stereo};
use crate::time::Warp;

/// The share of the power of tires, wind and rain that comes from behind.
const AMBIENCE_BEHIND: f32 = 0.4;
/// It comes this much later there, s, and not alike on both sides, so that it surrounds and has no direction.
const AMBIENCE_DELAYS: [f32; 2] = [0.013, 0.019];
/// Hz. The format's limit for the subwoofer's channel is 120.
const CROSSOVER: f32 = 90.0;
/// A receiver plays the subwoofer's channel 10 dB louder than the others.
const RUMBLE_LEVEL: f32 = 0.316;

pub struct Surround {
    delays: [Delay; 2],
    crossover: [Filter; 2],
    /// The center and the subwoofer as one pair, and the surround pair. They recede as the front pair does.
    pairs: [(Cabin, Warp); 2],
}

impl Surround {
    pub fn new(rate: f32) -> Self {
        Self {
            delays: AMBIENCE_DELAYS.map(|seconds| Delay::new(seconds, rate)),
            crossover: [Filter::new(CROSSOVER, 0.707, rate); 2],
            pairs: [(); 2].map(|()| (Cabin::new(rate), Warp::new(rate))),
        }
    }

    pub fn steer(&mut self, params: &Params) {
        for (cabin, warp) in &mut self.pairs {
            cabin.steer(params.cabin);
            warp.steer(&params.time);
        }
    }

    /// Gives what is left for the front pair; then the center with the subwoofer, and the surround pair, as heard.
    pub fn next(&mut self, engine: Stereo, ambience: Stereo, placed: Around) -> [Stereo; 3] {
        let (middle, side) = (engine.0.midpoint(engine.1), 0.5 * (engine.0 - engine.1));
        let Around { front, back } = ambience.around(AMBIENCE_BEHIND);
        let back = Stereo(self.delays[0].push(back.0), self.delays[1].push(back.1));
        let near = ambience + placed.front;
        let rumble = self.crossover.iter_mut().fold(middle + near.0.midpoint(near.1), |sum, filter| filter.low(sum));
        // One speaker takes the power of two.
        let center = Stereo(std::f32::consts::SQRT_2 * middle, RUMBLE_LEVEL * rumble);
        let heard = |(cabin, warp): &mut (Cabin, Warp), pair| warp.recede(cabin.next(pair));
        let [ahead, behind] = &mut self.pairs;
        [Stereo(side, -side) + front + placed.front, heard(ahead, center), heard(behind, back + placed.back)]
    }
}
