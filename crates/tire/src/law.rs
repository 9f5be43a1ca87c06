//! What the carcass asks of a law of slip.

use crate::brush::Brush;
use crate::linear::Linear;
use crate::magic::{MagicFormula, SimpleFormula};
use crate::motorcycle::MotorcycleFormula;
use crate::tmeasy::TmEasy;
use crate::{Forces, Operating, Patch, Tire};
use glam::{DVec2, DVec3};

/// Past this multiple of the nominal load, coefficients stop changing, or they would reach zero.
pub const MOST_LOAD_RATIO: f64 = 3.0;
/// m/s. Below this the trail shrinks, as a patch that does not roll has no rear.
const TRAIL_SPEED: f64 = 0.2;

/// What a law gives for slip that is held constant.
#[derive(Clone, Copy, Debug, Default)]
pub struct Steady {
    /// N.
    pub force: DVec2,
    /// Slip velocity for each newton that it causes, m/s/N. Unlike slip, it is finite at standstill.
    pub mobility: DVec2,
    /// The part of the mobility that rolling alone gives.
    pub rolling_mobility: DVec2,
    /// The mobility times the force that no slip causes, such as camber thrust, m/s.
    pub bias: DVec2,
    /// The greatest force along x, along y, and by twist at the bore radius, N.
    pub peak: DVec3,
    /// The moment about the normal for each newton along x and y, m. The second is minus the pneumatic trail.
    pub arm: DVec2,
    /// The rest of that moment, N·m.
    pub residual: f64,
    /// As an angle, rad, if the law takes it.
    pub camber: f64,
    /// Whether slip is past the force's peak.
    pub is_past_peak: bool,
}

impl Steady {
    /// The mobility of twist, at a sliding `velocity` (m/s) at the bore radius.
    #[inline(always)]
    pub fn bore_mobility(&self, velocity: f64) -> f64 {
        self.mobility.y + velocity.abs() / self.peak.z
    }
}

pub trait Law {
    /// Whether the patch resists twisting at any speed. Other laws say all about the moment once they roll.
    const BORES_AT_SPEED: bool = false;

    fn name(&self) -> &'static str;

    /// N.
    fn nominal_load(&self) -> f64;

    /// The slopes of force against slip ratio and slip angle at no slip, N, positive.
    fn slopes(&self, load: f64) -> DVec2;

    /// At any load and in any direction, on dry asphalt.
    fn highest_friction(&self) -> f64;

    /// The patch's load and friction are positive.
    fn steady(&self, tire: &Tire, patch: &Patch) -> Steady;

    /// Of the carcass along x and y, N/m.
    #[inline(always)]
    fn stiffness(&self, tire: &Tire, patch: &Patch) -> DVec2 {
        tire.carcass_stiffness(patch.load)
    }

    /// A force along y that does not wait for the carcass, and is no part of [`Self::steady`], N.
    #[inline(always)]
    fn thrust(&self, _patch: &Patch) -> f64 {
        0.0
    }

    /// The overturning moment (N·m) under the force in the carcass's spring, and the multiple of the ground's rolling resistance.
    #[inline(always)]
    fn moments(&self, _tire: &Tire, _patch: &Patch, _steady: &Steady, _force: DVec2) -> (f64, f64) {
        (0.0, 1.0)
    }

    /// The load is positive.
    fn measure(&self, tire: &Tire, at: &Operating) -> Forces;
}

#[derive(Clone, Debug)]
pub enum AnyLaw {
    Linear(Linear),
    Simple(SimpleFormula),
    Magic(Box<MagicFormula>),
    Motorcycle(Box<MotorcycleFormula>),
    Brush(Brush),
    TmEasy(Box<TmEasy>),
}

/// Evaluates `$body` with `$law` as whichever law it is.
macro_rules! with_law {
    ($any:expr, $law:ident => $body:expr) => {
        match $any {
            $crate::law::AnyLaw::Linear($law) => $body,
            $crate::law::AnyLaw::Simple($law) => $body,
            $crate::law::AnyLaw::Brush($law) => $body,
            $crate::law::AnyLaw::Magic(boxed) => {
                let $law = &**boxed;
                $body
            }
            $crate::law::AnyLaw::Motorcycle(boxed) => {
                let $law = &**boxed;
                $body
            }
            $crate::law::AnyLaw::TmEasy(boxed) => {
                let $law = &**boxed;
                $body
            }
        }
    };
}
pub(crate) use with_law;

/// From a value at the nominal load and at twice that, the one at `ratio` times it, kept above a quarter of the first.
#[inline(always)]
pub fn at_load([once, twice]: [f64; 2], ratio: f64) -> f64 {
    (once + (twice - once) * (ratio - 1.0)).max(0.25 * once)
}

/// The same for a slope, which follows a parabola through zero.
#[inline(always)]
pub fn slope_at_load([once, twice]: [f64; 2], ratio: f64) -> f64 {
    at_load([once, 0.5 * twice], ratio.min(MOST_LOAD_RATIO)) * ratio
}

pub fn highest_at_any_load(pair: [f64; 2]) -> f64 {
    at_load(pair, 0.0).max(at_load(pair, MOST_LOAD_RATIO))
}

/// 1 forward and −1 backward, through 0 at rest, for a speed in m/s.
#[inline(always)]
pub fn trailing(speed: f64) -> f64 {
    (speed * (1.0 / TRAIL_SPEED)).clamp(-1.0, 1.0)
}
