//! Seeded chance.

/// Steele, Lea and Flood's SplitMix64.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Dice(pub u64);

impl Dice {
    /// One of many streams of a seed.
    pub fn of(seed: u64, stream: u64) -> Self {
        Self(Self(Self(seed).roll() ^ stream).roll())
    }

    pub fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    /// From 0 up to 1.
    pub fn share(&mut self) -> f64 {
        (self.roll() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// For a digest.
    pub fn number(self) -> f64 {
        (self.0 >> 11) as f64
    }

    pub fn between(&mut self, least: f64, most: f64) -> f64 {
        least + (most - least) * self.share()
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.share() * count as f64) as usize
    }
}
