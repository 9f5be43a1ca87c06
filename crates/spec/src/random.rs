//! Seeded chance, the same on every machine.

/// Steele, Lea and Flood's SplitMix64. Each purpose has its own stream, so changing one leaves the others as they were.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Random(pub u64);

impl Random {
    /// The stream of a seed for one purpose, such as `["sedan", "imu"]`.
    pub fn of(seed: u64, purpose: &[&str]) -> Self {
        purpose.iter().fold(Self::numbered(seed, 0), |stream, word| Self::numbered(stream.named(word).0, 1))
    }

    /// One of many streams of a seed, with no name to hash.
    pub fn numbered(seed: u64, number: u64) -> Self {
        Self(Self(Self(seed).next_u64() ^ number).next_u64())
    }

    /// Another stream, which depends on this one's state and on `name`.
    pub fn named(self, name: &str) -> Self {
        Self(name.bytes().fold(self.0, |state, byte| Self::mix(state ^ u64::from(byte))))
    }

    /// Spreads each bit of a number over all bits.
    #[inline]
    pub fn mix(mut bits: u64) -> u64 {
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        Self::mix(self.0)
    }

    /// Evenly from 0 up to 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    #[inline]
    pub fn between(&mut self, least: f64, most: f64) -> f64 {
        least + (most - least) * self.unit()
    }

    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        (self.unit() * count as f64) as usize
    }

    /// Gaussian, with a mean of 0 and a standard deviation of 1, by Marsaglia's polar method.
    #[inline]
    pub fn normal(&mut self) -> f64 {
        loop {
            let (x, y) = (self.between(-1.0, 1.0), self.between(-1.0, 1.0));
            let square = x * x + y * y;
            if square < 1.0 && square > 0.0 {
                return x * (-2.0 * libm::log(square) / square).sqrt();
            }
        }
    }

    /// Its state, for a digest.
    pub fn number(self) -> f64 {
        (self.0 >> 11) as f64
    }
}
