//! Elementary functions for the step, good to about 1e-9, two at a time.
//!
//! They use only the four operations, so that they give the same bits everywhere. `wide`'s own use fused
//! multiplication where a machine has it, and `libm`'s take several times as long.

use glam::DVec2;
use std::f64::consts::{FRAC_PI_2, LN_2, PI, SQRT_2, TAU};
pub use wide::f64x2 as Pair;

#[inline(always)]
pub fn pair(first: f64, second: f64) -> Pair {
    Pair::new([first, second])
}

#[inline(always)]
pub fn both(value: f64) -> Pair {
    pair(value, value)
}

#[inline(always)]
pub fn lanes(vector: DVec2) -> Pair {
    pair(vector.x, vector.y)
}

#[inline(always)]
pub fn vector(lanes: Pair) -> DVec2 {
    DVec2::from_array(lanes.to_array())
}

#[inline(always)]
pub fn sqrt(x: Pair) -> Pair {
    let [first, second] = x.to_array();
    pair(first.sqrt(), second.sqrt())
}

/// These give the same bits as `glam`'s methods, which call out to `libm`.
pub trait Inlined {
    fn sizes(self) -> DVec2;
    fn norm(self) -> f64;
}

impl Inlined for DVec2 {
    #[inline(always)]
    fn sizes(self) -> DVec2 {
        DVec2::new(self.x.abs(), self.y.abs())
    }

    #[inline(always)]
    fn norm(self) -> f64 {
        self.length_squared().sqrt()
    }
}

/// cos(atan x).
#[inline(always)]
pub fn cos_atan(x: Pair) -> Pair {
    both(1.0) / sqrt(x * x + 1.0)
}

#[inline(always)]
fn sign_bit(x: Pair) -> Pair {
    x & both(-0.0)
}

/// For |t| ≤ 1. The polynomials interpolate at Chebyshev's nodes, and are summed as trees so that their terms overlap.
#[inline(always)]
fn atan_of_gentle(t: Pair) -> Pair {
    let s = t * t;
    let (s2, cube) = (s * s, s * t);
    let s4 = s2 * s2;
    let low = (s * 0.19999949321050578 - 0.33333333081070904) + s2 * (s * 0.11088261620165858 - 0.14284003793474004);
    let middle = (s * 0.07031914173187016 - 0.08931826744359474) + s2 * (s * 0.02630500016054817 - 0.04896051292621611);
    let high = s * 0.0014886918479948253 - 0.009144629308444537;
    (t + cube * low) + (cube * s4) * (middle + s4 * high)
}

#[inline(always)]
pub fn atan(x: Pair) -> Pair {
    let (size, one) = (x.abs(), both(1.0));
    let is_steep = size.simd_gt(one);
    // Slip changes slowly, so this branch is foreseen, and it spares a division.
    if !is_steep.any() {
        return atan_of_gentle(x);
    }
    // Past 1, atan x = π/2 − atan(1/x).
    let angle = atan_of_gentle(size.fast_min(one) / size.fast_max(one));
    ((angle ^ sign_bit(is_steep)) + (is_steep & both(FRAC_PI_2))) ^ sign_bit(x)
}

/// For |x| ≤ π/2.
#[inline(always)]
fn sin_of_acute(x: Pair) -> Pair {
    let s = x * x;
    let (s2, cube) = (s * s, s * x);
    let high = (s * 2.7536463555510075e-6 - 1.984108656133722e-4) + s2 * -2.4080190312104383e-8;
    (x + cube * (s * 0.008333332768752397 - 0.16666666663881197)) + (cube * s2) * high
}

/// For |x| ≤ 3π/2.
#[inline(always)]
pub fn sin_near(x: Pair) -> Pair {
    let size = x.abs();
    sin_of_acute(size.fast_min(both(PI) - size)) ^ sign_bit(x)
}

/// For |x| ≤ π.
#[inline(always)]
pub fn cos_near(x: Pair) -> Pair {
    sin_of_acute(both(FRAC_PI_2) - x.abs())
}

/// The same angle, between −π and π.
#[inline(always)]
fn wrapped(x: Pair) -> Pair {
    // Adding this leaves no bits for a fraction.
    const ROUNDER: f64 = 1.5 * (1_u64 << 52) as f64;
    x - ((x * (1.0 / TAU) + ROUNDER) - ROUNDER) * TAU
}

#[inline(always)]
pub fn sin(x: Pair) -> Pair {
    sin_near(wrapped(x))
}

#[inline(always)]
pub fn cos(x: Pair) -> Pair {
    cos_near(wrapped(x))
}

/// For the small |x| of load sensitivities: its error is 1e-9 at 2, and it stays positive up to 20.
#[inline(always)]
pub fn exp(x: f64) -> f64 {
    let y = x.clamp(-20.0, 20.0) * (1.0 / 32.0);
    let s = y * y;
    let root = (1.0 + y) + s * (0.5 + y * (1.0 / 6.0)) + s * s * (1.0 / 24.0 + y * (1.0 / 120.0) + s * (1.0 / 720.0));
    (0..5).fold(root, |power, _| power * power)
}

/// For a positive, normal x.
#[inline(always)]
pub fn ln(x: f64) -> f64 {
    let exponent = ((x * SQRT_2).to_bits() >> 52) as i64 - 1023;
    let mantissa = f64::from_bits(x.to_bits().wrapping_sub((exponent << 52) as u64));
    let z = (mantissa - 1.0) / (mantissa + 1.0);
    let s = z * z;
    exponent as f64 * LN_2 + z * ((2.0 + s * (2.0 / 3.0)) + s * s * (0.4 + s * (2.0 / 7.0) + s * s * (2.0 / 9.0)))
}

#[inline]
pub fn smooth_step(x: f64) -> f64 {
    let x = x.clamp(0.0, 1.0);
    x * x * (3.0 - 2.0 * x)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_agree_with_libm() {
        for x in (-4000..=4000).map(|step| f64::from(step) * 0.005) {
            let [near, far] = atan(pair(x, x * x * x)).to_array();
            assert!((near - libm::atan(x)).abs() < 2e-9 && (far - libm::atan(x * x * x)).abs() < 2e-9, "atan {x}");
            assert!((vector(sin(both(x))).x - libm::sin(x)).abs() < 2e-10, "sin {x}");
            assert!((vector(cos(both(x))).y - libm::cos(x)).abs() < 2e-10, "cos {x}");
            assert!((exp(0.1 * x) / libm::exp(0.1 * x) - 1.0).abs() < 1e-9, "exp {x}");
            assert!((ln(libm::exp(x)) - x).abs() < 1e-9, "ln {x}");
        }
    }
}
