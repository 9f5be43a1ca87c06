//! Mz, Mx and My, in the file's own signs.

use super::keys::Key::*;
use super::{Combination, MagicFormula, bend};
use crate::math::{atan, both, cos, cos_atan, exp, ln, pair, sin, sqrt, vector};
use crate::slip::Slip;
use glam::{DVec2, dvec2};
use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};

/// What the aligning moment takes from the forces. Forces are in N.
pub struct Rolling {
    pub fz: f64,
    pub dfz: f64,
    pub gamma: f64,
    /// The share of the file's friction that there is.
    pub grip: f64,
    pub kx: f64,
    pub ky: f64,
    /// Dy.
    pub peak: f64,
    /// SHf: the slip angle that the side force's offsets amount to, rad.
    pub shift: f64,
    pub fy: f64,
    /// The part of it that acts at the trail.
    pub trailed: f64,
}

impl MagicFormula {
    /// Mz = s·Fx − t·Fy + residual, as the arms (s, −t) in m and the residual in N·m.
    #[inline(always)]
    pub(super) fn aligning(&self, slip: &Slip, at: &Rolling) -> (DVec2, f64) {
        let (c, &Rolling { fz, dfz, grip, .. }) = (&self.c, at);
        let line = |constant, slope| c[constant] + c[slope] * dfz;
        let (gamma, is_combined) = (at.gamma * c[LGAZ], self.combination != Combination::None);

        // The first lane is for the trail, and the second for the residual moment.
        let shifts = pair((line(QHZ1, QHZ2) + line(QHZ3, QHZ4) * gamma) * slip.offsets, at.shift);
        let angles = shifts + slip.alpha;
        // Slip ratio counts as more slip angle: tan²α_eq = tan²(α + shift) + (κ·Kx/Ky)². Its sign does not matter.
        let tan_shifts = shifts * (shifts * shifts * (1.0 / 3.0) + 1.0);
        let tangents = (tan_shifts + slip.tan_alpha) / ((both(1.0) - tan_shifts * slip.tan_alpha).abs() + 1e-12);
        let more = if is_combined { slip.kappa * at.kx / at.ky } else { 0.0 };
        let equivalent = vector(atan(sqrt(tangents * tangents + more * more)));

        let b = (line(QBZ1, QBZ2) + c[QBZ3] * dfz * dfz) * (1.0 + c[QBZ4] * gamma + c[QBZ5] * gamma.abs()) / grip;
        let skew = (c[QEZ4] + c[QEZ5] * gamma) * FRAC_2_PI * vector(atan(angles * (b * c[QCZ1]))).x;
        let e = ((line(QEZ1, QEZ2) + c[QEZ3] * dfz * dfz) * (1.0 + skew)).min(1.0);
        let residual_b = c[QBZ9] / grip + c[QBZ10] * at.ky / at.peak;
        let [cos_alpha, residual_shape] = cos_atan(pair(slip.tan_alpha, residual_b * equivalent.y)).to_array();

        let longest = line(QDZ1, QDZ2) * (1.0 + dfz) * (1.0 + (c[QDZ3] + c[QDZ4] * gamma) * gamma);
        let trail = longest * cos_alpha * vector(cos(bend(both(b * equivalent.x), both(e)) * c[QCZ1])).x;
        let twisting = line(QDZ6, QDZ7) + (line(QDZ8, QDZ9) + line(QDZ10, QDZ11) * gamma.abs()) * gamma;
        let residual = twisting * fz * grip * slip.offsets * cos_alpha * residual_shape;
        let offset = if is_combined { c[SSZ1] + c[SSZ2] * at.fy + line(SSZ3, SSZ4) * at.gamma } else { 0.0 };
        (dvec2(offset, -trail), residual + trail * (at.fy - at.trailed))
    }

    /// Mx, N·m.
    #[inline(always)]
    pub(super) fn overturning(&self, load: f64, camber: f64, fy: f64) -> f64 {
        let (c, fz, gamma) = (&self.c, self.within_loads(load), self.within_cambers(camber));
        // Both are over FNOMIN, and within the file's range of loads.
        let ratio = fz / c[FNOMIN];
        let side = fy / load * ratio;
        let mut arm = c[QSX1] - (c[QSX2] + c[QSX12] * gamma.abs()) * gamma + c[QSX3] * side;
        if self.has.curved_overturning {
            let [by_load, with_camber] = atan(pair(c[QSX6] * ratio * c[QSX6] * ratio, c[QSX11] * ratio)).to_array();
            let by_side = vector(atan(both(c[QSX9] * side))).x;
            let waves = vector(sin(pair(c[QSX5] * by_load + FRAC_PI_2, c[QSX7] * gamma + c[QSX8] * by_side)));
            arm += c[QSX4] * waves.x * waves.y + c[QSX10] * with_camber * gamma;
        }
        load * arm + fy * (c[QSX13] + c[QSX14] * gamma.abs())
    }

    /// −My, N·m, rolling forward at `speed` (m/s).
    #[inline(always)]
    pub(super) fn resistance(&self, load: f64, camber: f64, fx: f64, speed: f64) -> f64 {
        let (c, gamma) = (&self.c, self.within_cambers(camber));
        let (pace, ratio) = (speed / c[LONGVL], self.within_loads(load) / c[FNOMIN]);
        let by_speed = (c[QSY3] + c[QSY4] * pace * pace * pace) * pace;
        let arm = c[QSY1] + c[QSY2] * fx + by_speed + (c[QSY5] + c[QSY6] * ratio) * gamma * gamma;
        load * arm * if c[QSY7] == 1.0 { 1.0 } else { exp((c[QSY7] - 1.0) * ln(ratio)) }
    }
}
