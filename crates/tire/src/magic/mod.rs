//! The Magic Formula, versions 5.2 (and PAC2002), 6.1 and 6.2, without turn slip.
//!
//! Where the published equations differ, these are MFeval's, against whose results they are tested.

mod build;
mod fold;
mod forces;
pub mod keys;
mod moments;
pub mod simple;
mod structure;

pub use build::{Fault, Given};
pub use simple::SimpleFormula;

use crate::law::{Law, Steady};
use crate::math::{Pair, atan, both, vector};
use crate::measure::RIG_ROLLING_RESISTANCE;
use crate::slip::{Response, Slip};
use crate::{Forces, Operating, Patch, Side, Tire};
use glam::DVec2;
use keys::Key::*;
use keys::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    V52,
    Pac2002,
    V61,
    V62,
}

impl Version {
    pub const ALL: [(&str, Self); 4] =
        [("5.2", Self::V52), ("pac2002", Self::Pac2002), ("6.1", Self::V61), ("6.2", Self::V62)];

    #[inline(always)]
    fn is_6(self) -> bool {
        matches!(self, Self::V61 | Self::V62)
    }
}

/// How each slip weakens the other's force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combination {
    /// By the formula's own weighting functions.
    Weighted,
    Ellipse,
    /// It does not: the formula for pure slip.
    None,
}

impl Combination {
    pub const ALL: [(&str, Self); 3] = [("weighted", Self::Weighted), ("ellipse", Self::Ellipse), ("none", Self::None)];
}

#[derive(Clone, Debug)]
pub struct MagicFormula {
    version: Version,
    combination: Combination,
    /// On which it was measured; the center for a tire that is to be made symmetric.
    side: Side,
    /// As given, in SI.
    given: Table,
    /// With the scaling factors, the radius and the pressure multiplied in.
    c: Table,
    /// N.
    nominal_load: f64,
    /// Between these the coefficients make sense, N. Beyond them, forces are in proportion to load.
    loads: [f64; 2],
    /// rad.
    cambers: [f64; 2],
    /// −1 on the other side of the vehicle than the measured one.
    mirror: f64,
    /// Multiplies slip angle and camber: the mirror, and −1 again for a file that counts them the other way.
    handing: f64,
    has: Terms,
}

/// Which groups of terms are not zero, and so are worth their time.
#[derive(Clone, Copy, Debug, Default)]
struct Terms {
    weight_shifts: bool,
    induced_side_force: bool,
    aligning: bool,
    curved_overturning: bool,
    resistance: bool,
}

/// The heart of the formula: force goes with sin(C·bend(B·slip, E)).
#[inline(always)]
fn bend(x: Pair, e: Pair) -> Pair {
    atan(x * (both(1.0) - e) + e * atan(x))
}

impl MagicFormula {
    pub fn mount(&mut self, side: Side) {
        if side == Side::Center || self.side == Side::Center {
            self.make_symmetric();
        }
        self.mirror = if side == self.side { 1.0 } else { -1.0 };
        self.handing = self.mirror * -self.c[PKY1].signum();
    }

    #[inline(always)]
    fn within_loads(&self, load: f64) -> f64 {
        load.max(self.loads[0]).min(self.loads[1])
    }

    #[inline(always)]
    fn within_cambers(&self, camber: f64) -> f64 {
        camber.max(self.cambers[0]).min(self.cambers[1])
    }
}

impl Law for MagicFormula {
    fn name(&self) -> &'static str {
        match (self.combination, self.version) {
            (Combination::None, _) => "Magic Formula, pure slip",
            (_, Version::V52) => "Magic Formula 5.2",
            (_, Version::Pac2002) => "Magic Formula PAC2002",
            (_, Version::V61) => "Magic Formula 6.1",
            (_, Version::V62) => "Magic Formula 6.2",
        }
    }

    fn nominal_load(&self) -> f64 {
        self.nominal_load
    }

    fn slopes(&self, load: f64) -> DVec2 {
        let fz = self.within_loads(load);
        DVec2::new(self.slip_stiffness(fz), vector(self.cornering_stiffnesses(fz, 0.0)).x.abs()) * (load / fz)
    }

    fn highest_friction(&self) -> f64 {
        let c = &self.c;
        let at = |load: f64| {
            let dfz = load / self.nominal_load - 1.0;
            let along = |d1, d2, v1, v2| c[d1] + c[d2] * dfz + f64::abs(c[v1] + c[v2] * dfz);
            along(PDX1, PDX2, PVX1, PVX2).max(along(PDY1, PDY2, PVY1, PVY2))
        };
        at(self.loads[0]).max(at(self.loads[1]))
    }

    #[inline(always)]
    fn steady(&self, _: &Tire, patch: &Patch) -> Steady {
        let slip = Slip::of(patch, true);
        let (alpha, tan_alpha) = (slip.alpha * self.handing, slip.tan_alpha * self.handing);
        let own = Slip { alpha, tan_alpha, camber: slip.camber * self.handing, ..slip };
        let mut response = self.respond(&own, patch.load, patch.friction);
        response.force.y *= self.mirror;
        response.arm.x *= self.mirror;
        response.residual *= self.mirror;
        slip.steady(patch, &response, true)
    }

    #[inline(always)]
    fn moments(&self, tire: &Tire, patch: &Patch, steady: &Steady, force: DVec2) -> (f64, f64) {
        let camber = steady.camber * self.handing;
        let overturning = self.overturning(patch.load, camber, force.y * self.mirror) * self.mirror;
        if !self.has.resistance {
            return (overturning, 1.0);
        }
        let speed = patch.rolling_speed + patch.slip_velocity.x;
        let moment = self.resistance(patch.load, camber, force.x * 1.0_f64.copysign(speed), speed.abs());
        let usual = RIG_ROLLING_RESISTANCE * patch.load * tire.rolling_radius(patch.deflection);
        (overturning, moment.max(0.0) / usual)
    }

    fn measure(&self, tire: &Tire, at: &Operating) -> Forces {
        if let Some(pressure) = at.pressure {
            let mut inflated = self.clone();
            inflated.given[INFLPRES] = pressure;
            inflated.fold();
            return inflated.measure(tire, &Operating { pressure: None, ..*at });
        }
        let slip = Slip::on_rig(at, at.speed.unwrap_or(self.c[LONGVL]));
        let forces = Response::forces(&self.respond(&slip, at.fz, 1.0));
        let my = -self.resistance(at.fz, at.camber, forces.fx, slip.speed) * tire.rolling_resistance;
        Forces { mx: self.overturning(at.fz, at.camber, forces.fy), my, ..forces }
    }
}
