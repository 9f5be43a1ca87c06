//! Sharing a channel of 10 MHz at 6 Mbit/s: the wait for it, and frames that collide. This is a model of averages,
//! which needs no station to know another's timing.

use skidpad_spec::Random;

/// s: the preamble and header, a symbol, a slot, and the short interframe space.
const PREAMBLE: f64 = 40e-6;
const SYMBOL: f64 = 8e-6;
const SLOT: f64 = 13e-6;
const SIFS: f64 = 32e-6;
const BITS_PER_SYMBOL: usize = 48;
/// Of service and tail.
const FRAMING_BITS: usize = 22;
/// A station backs off by one of this many slots.
const WINDOW: f64 = 16.0;
/// A frame that has waited this long is thrown away, s.
const LIFETIME: f64 = 0.1;
/// The others' frames are taken to be this long, in bytes.
const USUAL_SIZE: usize = 200;

/// Of a frame of so many bytes, s.
pub fn airtime(bytes: usize) -> f64 {
    PREAMBLE + SYMBOL * (FRAMING_BITS + 8 * bytes).div_ceil(BITS_PER_SYMBOL) as f64
}

/// One frame's bid for the channel.
#[derive(Clone, Copy, Debug)]
pub struct Access {
    pub bytes: usize,
    /// The share of the time that the stations around the receiver ask for. It may exceed 1.
    pub load: f64,
    /// The distance over the range, from 0 to 1.
    pub reach: f64,
}

impl Access {
    /// From wanting to send to having sent, s. None if the frame is lost.
    pub fn delay(self, chance: &mut Random) -> Option<f64> {
        let (own, usual, load) = (airtime(self.bytes), airtime(USUAL_SIZE), self.load);
        let busy = load.min(0.98);
        // Whoever comes while the channel is busy waits, on average, as in an M/D/1 queue.
        let is_deferred = chance.unit() < busy;
        let queue = -libm::log(1.0 - chance.unit()) * usual / (2.0 * (1.0 - busy));
        let wait = if is_deferred { queue + SLOT * (WINDOW * chance.unit()).floor() } else { 0.0 };
        // Those that defer for the same frame collide if they draw the same slot.
        let slot = if is_deferred { libm::exp(-load / WINDOW) } else { 1.0 };
        // Along a road, a share d/2r of the receiver's neighbors cannot hear the sender, and send over it (as in ALOHA).
        let hidden = libm::exp(-load * 0.5 * self.reach * (own + usual) / usual);
        let survives = chance.unit() < slot * hidden / load.max(1.0);
        (survives && wait < LIFETIME).then_some(SIFS + 2.0 * SLOT + wait + own)
    }
}
