//! Force laws for tires: a steady-state law of slip, behind a carcass that deflects; and the `.tir` reader.
//! Invariant: it knows nothing of bodies or terrain; the caller says how the patch moves.
//!
//! Axes are ISO: x along the wheel's heading, y to its left, z along the ground's normal. Forces act on the wheel.

mod brush;
mod carcass;
mod law;
mod linear;
mod magic;
mod math;
mod measure;
mod motorcycle;
mod slip;
mod soil;
mod spec;
mod tir;
mod tire;
mod tmeasy;

#[cfg(feature = "schema")]
pub use spec::schema;

pub use carcass::{Carcass, Grip, Patch};
pub use measure::{Forces, Operating};
pub use soil::{Bearing, Bed, Burden, Earth, SoilFigures};
pub use spec::{find, load, open};
pub use tir::is_tir;
pub use tire::{Grousers, Side, Tire};
