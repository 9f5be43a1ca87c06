//! Fx and Fy. The first lane of a pair is for x and the second for y, and all signs are the file's own.

use super::keys::Key::*;
use super::moments::Rolling;
use super::{Combination, MagicFormula, bend};
use crate::math::{Inlined, Pair, atan, both, cos, cos_atan, exp, lanes, pair, sin, sqrt, vector};
use crate::slip::{Response, Slip, compliance};
use std::f64::consts::FRAC_PI_2;

/// No factor for camber falls below this, however a file's range is stated.
const LEAST_FACTOR: f64 = 0.1;

/// Force = D·sin(C·bend(K/(C·D)·slip, E)) + lift.
#[derive(Clone, Copy)]
struct Curves {
    /// With the horizontal shift.
    slip: Pair,
    k: Pair,
    c: Pair,
    d: Pair,
    e: Pair,
    /// The vertical shift, N.
    lift: Pair,
}

impl Curves {
    /// The force without the lift, and the sine's argument.
    #[inline(always)]
    fn pure(&self, most_phase: f64) -> (Pair, Pair) {
        let phase = self.c * bend(self.slip * (self.k / (self.c * self.d)), self.e.fast_min(both(1.0)));
        (self.d * sin(phase.fast_min(both(most_phase)).fast_max(both(-most_phase))), phase)
    }

    /// As `pure`, with the grip shared with another slip, which is given as its slope times itself over its peak.
    /// Each curve is read at the length of the two slips, and takes its own slip's share of the result.
    #[inline(always)]
    fn shared(&mut self, other: Pair, most_phase: f64) -> (Pair, Pair) {
        let other_slip = other * self.d / self.k;
        let length = sqrt(self.slip * self.slip + other_slip * other_slip + 1e-60);
        let (force, phase) = Self { slip: length, ..*self }.pure(most_phase);
        self.lift *= cos_atan(other);
        (force * self.slip / length, phase)
    }
}

impl MagicFormula {
    /// Kxκ under a load within the file's range, N.
    #[inline(always)]
    pub(super) fn slip_stiffness(&self, fz: f64) -> f64 {
        let (c, dfz) = (&self.c, fz / self.nominal_load - 1.0);
        fz * (c[PKX1] + c[PKX2] * dfz) * exp(c[PKX3] * dfz)
    }

    /// Kyα at this camber and at none, N/rad.
    #[inline(always)]
    pub(super) fn cornering_stiffnesses(&self, fz: f64, camber: f64) -> Pair {
        let c = &self.c;
        let x = both(fz) / pair((c[PKY2] + c[PKY5] * camber * camber).max(LEAST_FACTOR * c[PKY2]), c[PKY2]);
        let shape = if c[PKY4] == 2.0 { (x + x) / (x * x + 1.0) } else { sin(atan(x) * c[PKY4]) };
        shape.fast_max(both(1e-6)) * pair(c[PKY1] * (1.0 - c[PKY3] * camber.abs()).max(LEAST_FACTOR), c[PKY1])
    }

    /// `friction` shrinks every curve toward its origin, which leaves the initial slopes.
    #[inline(never)]
    pub(super) fn respond(&self, slip: &Slip, load: f64, friction: f64) -> Response {
        let (c, &Slip { kappa, alpha, offsets, most_phase, .. }) = (&self.c, slip);
        let (fz, gamma) = (self.within_loads(load), self.within_cambers(slip.camber));
        let (dfz, gamma_y) = (fz / self.nominal_load - 1.0, gamma * c[LGAY]);
        let line = |constant, slope| c[constant] + c[slope] * dfz;
        let grip = match c[LMUV] == 0.0 {
            true => friction,
            false => friction / (1.0 + c[LMUV] * slip.speed * (kappa * kappa + slip.tan_alpha * slip.tan_alpha).sqrt()),
        };

        let kx = self.slip_stiffness(fz);
        let [ky, upright_ky] = self.cornering_stiffnesses(fz, gamma_y).to_array();
        let upright_peak = pair(line(PDX1, PDX2), line(PDY1, PDY2)) * (fz * grip);
        let leaning = both(1.0) - pair(c[PDX3] * gamma * gamma, c[PDY3] * gamma_y * gamma_y);
        let (upright_shift, upright_lift) = (line(PHY1, PHY2) * offsets, line(PVY1, PVY2) * fz * grip * offsets);
        let camber_lift = line(PVY3, PVY4) * gamma_y * fz * grip * offsets;
        let camber_shift = match self.version.is_6() {
            true => (line(PKY6, PKY7) * gamma * fz * offsets - camber_lift) / ky,
            false => c[PHY3] * gamma_y * offsets,
        };
        let (slip_x, slip_y) = (kappa + line(PHX1, PHX2) * offsets, alpha + upright_shift + camber_shift);
        let lateral_e = |slip: f64, gamma: f64| {
            line(PEY1, PEY2) * (1.0 + c[PEY5] * gamma * gamma - (c[PEY3] + c[PEY4] * gamma) * 1.0_f64.copysign(slip))
        };
        let longitudinal_e = (line(PEX1, PEX2) + c[PEX3] * dfz * dfz) * (1.0 - c[PEX4] * 1.0_f64.copysign(slip_x));
        let mut curves = Curves {
            slip: pair(slip_x, slip_y),
            k: pair(kx, ky),
            c: pair(c[PCX1], c[PCY1]),
            d: upright_peak * leaning.fast_max(both(LEAST_FACTOR)),
            e: pair(longitudinal_e, lateral_e(slip_y, gamma_y)),
            lift: pair(line(PVX1, PVX2) * fz * grip * offsets, upright_lift + camber_lift),
        };
        let (peak, lift) = (vector(curves.d), vector(curves.lift));

        let others = pair(alpha * ky, kappa * kx) / pair(peak.y, peak.x);
        let combine = |curves: &mut Curves, others: Pair| match self.combination {
            Combination::Ellipse => curves.shared(others, most_phase),
            _ => curves.pure(most_phase),
        };
        let (swing, phase) = combine(&mut curves, others);
        let (weight, induced) = match self.combination {
            Combination::Weighted => self.weights(slip, gamma, dfz, friction),
            _ => (both(1.0), 0.0),
        };
        let weighted = vector((swing + curves.lift) * weight);
        let force = weighted.with_y(weighted.y + induced * peak.y);

        let mut response = Response {
            force,
            compliance: compliance(vector(curves.slip), vector(swing * weight), vector(curves.k.abs())),
            slopes: vector(curves.k.abs()),
            peak: (peak + lift.sizes()).extend(peak.y),
            is_past_peak: vector(phase.abs()).max_element() > FRAC_PI_2,
            ..Response::default()
        };
        if self.has.aligning {
            // From version 6, the trail is the arm of the side force that the wheel would have upright.
            let trailed = if self.version.is_6() && gamma != 0.0 {
                let mut upright = Curves {
                    slip: both(alpha + upright_shift),
                    k: both(upright_ky),
                    c: both(c[PCY1]),
                    d: both(vector(upright_peak).y),
                    e: both(lateral_e(alpha + upright_shift, 0.0)),
                    lift: both(upright_lift),
                };
                let swing = combine(&mut upright, others).0;
                vector((swing + upright.lift) * weight).y
            } else {
                weighted.y
            };
            let shift = upright_shift + camber_shift + lift.y / ky;
            let rolling = Rolling { fz, dfz, gamma, grip, kx, ky, peak: peak.y, shift, fy: force.y, trailed };
            (response.arm, response.residual) = self.aligning(slip, &rolling);
        }
        if load != fz {
            let more = load / fz;
            response.force *= more;
            response.compliance /= more;
            response.slopes *= more;
            response.peak *= more;
            response.residual *= more;
        }
        response
    }

    /// Gxα and Gyκ, and the side force that slip ratio induces, over the lateral peak.
    #[inline(always)]
    fn weights(&self, slip: &Slip, gamma: f64, dfz: f64, friction: f64) -> (Pair, f64) {
        let (c, shrink) = (&self.c, 1.0 / friction);
        let (kappa, alpha) = (slip.kappa * shrink, slip.alpha * shrink);
        let b = (pair(c[RBX1], c[RBY1]) + pair(c[RBX3], c[RBY4]) * (gamma * gamma))
            * cos_atan(pair(c[RBX2] * kappa, c[RBY2] * (alpha - c[RBY3])));
        let e = (pair(c[REX1], c[REY1]) + pair(c[REX2], c[REY2]) * dfz).fast_min(both(1.0));
        let hill = |slip: Pair| cos(pair(c[RCX1], c[RCY1]) * bend(b * slip, e));
        let shift = pair(c[RHX1], c[RHY1] + c[RHY2] * dfz);
        let mut weight = hill(pair(alpha, kappa) + shift);
        if self.has.weight_shifts {
            weight /= hill(shift).fast_max(both(LEAST_FACTOR));
        }
        let mut induced = 0.0;
        if self.has.induced_side_force {
            let shape = sin(atan(both(c[RVY6] * kappa)) * c[RVY5]) * cos_atan(both(c[RVY4] * alpha));
            induced = (c[RVY1] + c[RVY2] * dfz + c[RVY3] * gamma) * slip.offsets * vector(shape).x;
        }
        (weight.fast_max(lanes(slip.least_weight)), induced)
    }
}
