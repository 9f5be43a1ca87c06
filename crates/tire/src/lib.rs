//! Force laws for tires: a steady-state law of slip, behind a carcass that deflects.
//! Invariant: it knows nothing of bodies or terrain; the caller says how the patch moves.
//!
//! Axes are ISO: x along the wheel's heading, y to its left, z along the ground's normal. Forces act on the wheel.

mod carcass;
mod tire;
mod tmeasy;

pub use carcass::{Carcass, Grip, Patch};
pub use tire::{Side, Tire, find, load, open};
pub use tmeasy::{Curve, TmEasy};

use glam::DVec2;

/// What a law gives for slip that is held constant.
#[derive(Clone, Copy, Debug)]
pub struct Steady {
    /// N.
    pub force: DVec2,
    /// Slip velocity for each newton of that force, m/s/N. Unlike slip, it is finite at standstill.
    pub mobility: DVec2,
    /// The part of the mobility that rolling alone gives.
    pub rolling_mobility: DVec2,
    /// The greatest force along each axis, N.
    pub peak: DVec2,
    /// Pneumatic trail as a share of the patch's length.
    pub trail: f64,
    /// Whether slip is past the force's peak.
    pub is_past_peak: bool,
}
