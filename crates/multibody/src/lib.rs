//! Forward dynamics of a free-floating tree of rigid bodies, in reduced coordinates.
//! Invariant: it knows nothing of vehicles, and allocates nothing while stepping.
//!
//! The integrator is the leapfrog. Positions and forces belong to whole steps and velocities to the half steps
//! between them, which makes it second order with no numerical damping. One step is
//! [`State::drift`], [`Solver::begin`], the forces, [`Solver::factor`], the rows, and [`Solver::finish`].

mod angle;
mod curve;
mod factor;
mod kinematics;
mod rows;
mod solver;
mod spatial;
mod state;
mod tree;

pub use angle::{sin_cos, turn_by};
pub use curve::Curve;
pub use kinematics::{Kinematics, Pose};
pub use rows::Row;
pub use solver::Solver;
pub use state::State;
pub use tree::{Body, Joint, JointKind, MOST_COORDINATES, Role, Term, Tree};
