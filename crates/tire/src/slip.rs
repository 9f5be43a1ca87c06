//! Slip ratio and slip angle, for the laws that are written in them, in a form that survives standstill.

use crate::law::{Steady, trailing};
use crate::math::{Inlined, atan, pair};
use crate::{Forces, Operating, Patch};
use glam::{DVec2, DVec3, dvec2};
use std::f64::consts::FRAC_PI_2;

/// Slip is cut to this, keeping its direction. No fit reaches further, and at standstill it would be infinite.
const MOST_SLIP: f64 = 2.0;
/// m/s. Forces that come from rolling without slip are whole from this speed.
const OFFSET_SPEED: f64 = 1.0;
/// A weight for combined slip stays above this times its own slip's share. Fits turn negative far from their data.
const LEAST_WEIGHT: f64 = 0.3;
/// rad. The Magic Formula's sine stops here, before its force would reverse.
const MOST_PHASE: f64 = 2.8;
/// A slip that makes no difference, and keeps a ratio of two zeros defined.
const TRACE: f64 = 1e-12;

/// As seen by a tire that rolls forward: one that backs is its mirror image, front to rear.
#[derive(Clone, Copy, Debug)]
pub struct Slip {
    /// Positive when driving.
    pub kappa: f64,
    /// rad, positive when the wheel moves to the left of its heading.
    pub alpha: f64,
    pub tan_alpha: f64,
    /// rad, positive with the top to the right.
    pub camber: f64,
    /// What slip velocity is divided by, m/s, positive.
    pub speed: f64,
    /// The share of the offsets that act.
    pub offsets: f64,
    pub least_weight: DVec2,
    pub most_phase: f64,
}

/// A law's answer to a [`Slip`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Response {
    /// N.
    pub force: DVec2,
    /// Slip over the force that it causes, 1/N, positive.
    pub compliance: DVec2,
    /// At no slip, N, positive.
    pub slopes: DVec2,
    /// These four are as in [`Steady`].
    pub peak: DVec3,
    pub arm: DVec2,
    pub residual: f64,
    pub is_past_peak: bool,
}

/// Of a curve through zero with this initial `slope`, at a point.
#[inline(always)]
pub fn compliance(slip: DVec2, force: DVec2, slope: DVec2) -> DVec2 {
    (slip.sizes() + TRACE) / (force.sizes() + slope * TRACE)
}

impl Slip {
    /// The camber is found only if it is `wanted`.
    #[inline(always)]
    pub fn of(patch: &Patch, is_camber_wanted: bool) -> Self {
        let sliding = patch.slip_velocity;
        let forward = sliding.x + patch.rolling_speed;
        let fastest = sliding.sizes().max_element() + 1e-20;
        let speed = dvec2(forward.abs(), fastest * (1.0 / MOST_SLIP)).max_element();
        let slip = sliding / speed;
        let sine = patch.camber.clamp(-0.999, 0.999);
        let tan_camber = if is_camber_wanted { sine / (1.0 - sine * sine).sqrt() } else { 0.0 };
        let [alpha, camber] = atan(pair(slip.y, tan_camber)).to_array();
        Self {
            kappa: -slip.x * Self::sense(patch),
            alpha,
            tan_alpha: slip.y,
            camber,
            speed,
            offsets: (forward.abs() * (1.0 / OFFSET_SPEED)).min(1.0),
            least_weight: sliding.sizes() * (LEAST_WEIGHT / fastest) + 0.002,
            most_phase: MOST_PHASE,
        }
    }

    /// On a test rig, where a formula is taken as it is written.
    pub fn on_rig(at: &Operating, speed: f64) -> Self {
        let alpha = at.alpha.clamp(-FRAC_PI_2, FRAC_PI_2);
        Self {
            kappa: at.kappa,
            alpha,
            tan_alpha: libm::tan(alpha),
            camber: at.camber,
            speed: speed.abs(),
            offsets: 1.0,
            least_weight: DVec2::NEG_INFINITY,
            most_phase: f64::INFINITY,
        }
    }

    /// The mean of the hub's speed and the tread's, m/s, which has a clear sign when either is near zero.
    #[inline(always)]
    fn progress(patch: &Patch) -> f64 {
        patch.rolling_speed + 0.5 * patch.slip_velocity.x
    }

    #[inline(always)]
    fn sense(patch: &Patch) -> f64 {
        1.0_f64.copysign(Self::progress(patch))
    }

    /// Turns a response back into the patch's terms.
    #[inline(always)]
    pub fn steady(&self, patch: &Patch, response: &Response, has_offsets: bool) -> Steady {
        let stretch = (self.tan_alpha.abs() + TRACE) / (self.alpha.abs() + TRACE);
        let mobility = response.compliance * dvec2(self.speed, self.speed * stretch);
        let force = dvec2(response.force.x * Self::sense(patch), response.force.y);
        let trailing = trailing(Self::progress(patch));
        Steady {
            force,
            mobility,
            rolling_mobility: patch.rolling_speed.abs() / response.slopes,
            bias: if has_offsets { mobility * force + patch.slip_velocity } else { DVec2::ZERO },
            peak: response.peak,
            arm: response.arm * dvec2(trailing.abs(), trailing),
            residual: response.residual * trailing,
            camber: self.camber,
            is_past_peak: response.is_past_peak,
        }
    }
}

impl Response {
    pub fn forces(&self) -> Forces {
        Forces { fx: self.force.x, fy: self.force.y, mz: self.residual + self.arm.dot(self.force), ..Forces::default() }
    }
}
