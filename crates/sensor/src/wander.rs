//! Errors that change slowly.

use glam::DVec3;
use skidpad_spec::Random;

/// Three independent Gaussian numbers, each with a standard deviation of 1.
pub fn normals(random: &mut Random) -> DVec3 {
    DVec3::new(random.normal(), random.normal(), random.normal())
}

/// A first-order Gauss-Markov process, db = −b/τ·dt + walk·dW. Without τ it is a random walk.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wander {
    /// Of the error, per √s.
    pub walk: f64,
    /// τ, s.
    pub memory: Option<f64>,
}

impl Wander {
    /// With this standard deviation in the long run.
    pub fn steady(deviation: f64, memory: f64) -> Self {
        Self { walk: deviation * (2.0 / memory).sqrt(), memory: Some(memory) }
    }

    /// As it is when switched on: anywhere in its usual range, or else at zero.
    pub fn first(&self, random: &mut Random) -> DVec3 {
        normals(random) * self.memory.map_or(0.0, |memory| self.walk * (0.5 * memory).sqrt())
    }

    /// The exact step, so that the statistics do not depend on the rate.
    pub fn next(&self, error: DVec3, seconds: f64, random: &mut Random) -> DVec3 {
        let (kept, variance) = match self.memory {
            Some(memory) => (libm::exp(-seconds / memory), -0.5 * memory * libm::expm1(-2.0 * seconds / memory)),
            None => (1.0, seconds),
        };
        error * kept + normals(random) * (self.walk * variance.sqrt())
    }
}
