//! Seeded randomness and smooth noise, from integer arithmetic alone, so that they are the same everywhere.

use glam::{DVec2, FloatExt};
use skidpad_spec::Random;

/// Each named part of a world has its own stream, so editing one leaves the others as they were.
pub(crate) fn named(seed: u32, purpose: &str) -> Random {
    Random(seed.into()).named(purpose)
}

/// One of many streams, with no name to hash.
pub(crate) fn numbered(seed: u32, number: u32) -> Random {
    Random(Random::mix(u64::from(seed) << 32 | u64::from(number)))
}

/// Gradient noise with features about 1 apart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Noise(u32);

/// Sixteen directions, none of them along the lattice.
const GRADIENTS: [[f64; 2]; 16] = {
    let (mut table, mut i) = ([[1.42, 0.28]; 16], 1);
    while i < 16 {
        let [x, y] = table[i - 1];
        table[i] = [0.92388 * x - 0.38268 * y, 0.38268 * x + 0.92388 * y];
        i += 1;
    }
    table
};

impl Noise {
    pub fn new(random: &mut Random) -> Self {
        Self(random.next_u64() as u32)
    }

    /// Within about -1..1.
    #[inline]
    pub fn at(self, p: DVec2) -> f64 {
        self.wrapped(p, -1)
    }

    /// Repeats every `mask + 1`, a power of two.
    #[inline(always)]
    pub fn wrapped(self, p: DVec2, mask: i32) -> f64 {
        let ((i, x), (j, y)) = (split(p.x), split(p.y));
        let hash = |index: i32, factor: u32| ((index & mask) as u32).wrapping_mul(factor);
        let columns = [hash(i, 0x85eb_ca6b), hash(i.wrapping_add(1), 0x85eb_ca6b)];
        let rows = [hash(j, 0xc2b2_ae35) ^ self.0, hash(j.wrapping_add(1), 0xc2b2_ae35) ^ self.0];
        let corner = |di: usize, dj: usize| {
            let bits = columns[di] ^ rows[dj];
            let [east, north] = GRADIENTS[((bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d) >> 28) as usize];
            east * (x - di as f64) + north * (y - dj as f64)
        };
        let (u, v) = (smoother(x), smoother(y));
        f64::lerp(f64::lerp(corner(0, 0), corner(1, 0), u), f64::lerp(corner(0, 1), corner(1, 1), u), v)
    }

    /// Rolling ground: each octave is twice as fine and less than half as high.
    pub fn rolling(self, p: DVec2, octaves: u32) -> f64 {
        let (mut p, mut height, mut sum) = (p, 1.0, 0.0);
        for _ in 0..octaves {
            sum += height * self.at(p);
            (p, height) = (next_octave(p), 0.42 * height);
        }
        sum
    }

    /// Crests and gullies, within about 0..1. Fine octaves gather on the crests, as erosion leaves them.
    pub fn craggy(self, p: DVec2, octaves: u32) -> f64 {
        let (mut p, mut height, mut sum, mut weight) = (p, 0.55, 0.0, 1.0);
        for _ in 0..octaves {
            let value = self.at(p);
            let crest = 1.05 - (value * value + 0.0025).sqrt();
            sum += height * weight * crest * crest;
            weight = (1.6 * weight * crest * crest).min(1.0);
            (p, height) = (next_octave(p), 0.46 * height);
        }
        sum
    }
}

/// Turned as well as doubled, so that the lattices of the octaves do not line up.
fn next_octave(p: DVec2) -> DVec2 {
    DVec2::new(1.6, 1.2).rotate(p) + 17.3
}

/// The floor and what is left over. `f64::floor` is a library call on plain x86-64.
#[inline]
pub(crate) fn split(value: f64) -> (i32, f64) {
    let toward_zero = value as i32;
    let floor = toward_zero.saturating_sub(i32::from(value < f64::from(toward_zero)));
    (floor, value - f64::from(floor))
}

/// From 0 at 0 to 1 at 1, level at both ends and beyond.
#[inline]
pub(crate) fn smooth(t: f64) -> f64 {
    t.smoothstep(0.0, 1.0)
}

fn smoother(t: f64) -> f64 {
    t * t * t * (t * (6.0 * t - 15.0) + 10.0)
}
