//! A wheel in soft soil, after Bekker, Janosi and Hanamoto, and Wong and Reece. `docs/soil.md` has the equations.
//!
//! `stress` sums the stresses on the arc of contact, `bed` moves a wheel's state on by a step, and `steady` finds
//! where that state settles.

mod bed;
mod steady;
mod stress;

pub use bed::{Bearing, Bed, Burden};
pub use steady::SoilFigures;

use crate::math::{exp, ln};
use glam::DVec2;

/// A soil, as something of one width meets it.
#[derive(Clone, Copy, Debug)]
pub struct Earth {
    /// kc/b + kφ, N/m^(n+2).
    pub modulus: f64,
    pub n: f64,
    /// Pa.
    pub cohesion: f64,
    /// tan φ.
    pub friction: f64,
    /// K, m.
    pub shear_deformation: f64,
    /// Density times gravity, N/m³.
    pub weight: f64,
    pub digging: f64,
    /// The friction of a tread's skin on it, along and across.
    pub skin: DVec2,
}

impl Earth {
    /// Bekker's, under a `sinkage` (m), Pa.
    #[inline(always)]
    pub fn pressure(&self, sinkage: f64) -> f64 {
        if self.n == 1.0 {
            return self.modulus * sinkage.max(0.0);
        }
        if sinkage > 1e-30 { self.modulus * exp(self.n * ln(sinkage)) } else { 0.0 }
    }

    /// tan(45° + φ/2): how far ahead of a blade the soil breaks, over the blade's depth.
    #[inline(always)]
    fn rupture(&self) -> f64 {
        self.friction + (1.0 + self.friction * self.friction).sqrt()
    }
}
