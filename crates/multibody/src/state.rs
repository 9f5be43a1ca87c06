//! All that the next step depends on.

use crate::spatial::Spatial;
use crate::{MOST_COORDINATES, Term, Tree, turn_by};
use arrayvec::ArrayVec;
use glam::{DQuat, DVec3};

/// The root's angular and linear parts come before the coordinates' in every velocity and force vector.
pub(crate) const ROOT: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    /// The root's center of mass in the world, m.
    pub position: DVec3,
    /// Turns the root's design frame into the world's.
    pub rotation: DQuat,
    /// rad or m.
    pub coordinates: ArrayVec<f64, MOST_COORDINATES>,
    /// Half a step ahead of the positions. The root's parts are in world axes.
    pub(crate) velocity: ArrayVec<f64, { ROOT + MOST_COORDINATES }>,
    /// At the positions' instant.
    pub(crate) acceleration: ArrayVec<f64, { ROOT + MOST_COORDINATES }>,
}

impl State {
    /// At rest, with the design frame on the world's.
    pub fn new(tree: &Tree) -> Self {
        let zeros = |count: usize| std::iter::repeat_n(0.0, count);
        Self {
            position: tree.bodies[0].center,
            rotation: DQuat::IDENTITY,
            coordinates: zeros(tree.coordinates()).collect(),
            velocity: zeros(ROOT + tree.coordinates()).collect(),
            acceleration: zeros(ROOT + tree.coordinates()).collect(),
        }
    }

    /// Becomes a copy of another state of the same tree, more quickly than by `clone_from`.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        (self.position, self.rotation) = (other.position, other.rotation);
        self.coordinates.copy_from_slice(&other.coordinates);
        self.velocity.copy_from_slice(&other.velocity);
        self.acceleration.copy_from_slice(&other.acceleration);
    }

    /// Whether every velocity is a number smaller than `limit`.
    #[inline]
    pub fn is_slower_than(&self, limit: f64) -> bool {
        // With no early exit, the comparisons go several at a time.
        self.velocity.iter().fold(true, |all, velocity| all & (velocity.abs() < limit))
    }

    /// Moves the positions on by one step.
    #[inline]
    pub fn drift(&mut self, dt: f64) {
        let root = Spatial::from_slice(&self.velocity);
        self.position += root.linear * dt;
        self.rotation = (turn_by(root.angular * dt) * self.rotation).normalize();
        for (coordinate, rate) in self.coordinates.iter_mut().zip(&self.velocity[ROOT..]) {
            *coordinate += rate * dt;
        }
    }

    /// Sets the root's velocity (m/s) and angular velocity (rad/s), in world axes.
    pub fn set_root_velocity(&mut self, linear: DVec3, angular: DVec3) {
        self.velocity[..ROOT].copy_from_slice(&Spatial { angular, linear }.to_array());
    }

    /// Moves the root's velocities on by one step, where the solver has left that out: m/s² and rad/s², in world axes.
    #[inline]
    pub fn accelerate_root(&mut self, linear: DVec3, angular: DVec3, dt: f64) {
        let acceleration = Spatial { angular, linear };
        let velocity = Spatial::from_slice(&self.velocity) + acceleration * dt;
        self.velocity[..ROOT].copy_from_slice(&velocity.to_array());
        self.acceleration[..ROOT].copy_from_slice(&acceleration.to_array());
    }

    pub fn set_rate(&mut self, coordinate: usize, rate: f64) {
        self.velocity[ROOT + coordinate] = rate;
    }

    /// Multiplies every velocity by `factor`, and forgets the last acceleration.
    pub fn scale_velocities(&mut self, factor: f64) {
        self.velocity.iter_mut().for_each(|velocity| *velocity *= factor);
        self.acceleration.fill(0.0);
    }

    /// A coordinate's rate at the half step, as forces see it.
    #[inline]
    pub fn rate(&self, coordinate: usize) -> f64 {
        self.velocity[ROOT + coordinate]
    }

    #[inline]
    pub fn sum(&self, terms: &[Term]) -> f64 {
        terms.iter().map(|term| term.ratio * self.coordinates[term.coordinate]).sum()
    }

    #[inline]
    pub fn sum_rate(&self, terms: &[Term]) -> f64 {
        terms.iter().map(|term| term.ratio * self.rate(term.coordinate)).sum()
    }

    /// The root's acceleration (m/s², world axes, without gravity's part) at the positions' instant.
    pub fn root_acceleration(&self) -> DVec3 {
        Spatial::from_slice(&self.acceleration).linear
    }

    /// The same for the point of the root that lies at `arm` (m, world axes) from its center of mass.
    #[inline]
    pub fn acceleration_at(&self, arm: DVec3) -> DVec3 {
        let spin = Spatial::from_slice(&self.velocity).angular;
        Spatial::from_slice(&self.acceleration).at(arm) + spin.cross(spin.cross(arm))
    }

    /// The root's velocity (m/s) and angular velocity (rad/s) in world axes, at the positions' instant.
    #[inline]
    pub fn root_velocity(&self, dt: f64) -> (DVec3, DVec3) {
        let root = Spatial::from_slice(&self.velocity) + Spatial::from_slice(&self.acceleration) * (-0.5 * dt);
        (root.linear, root.angular)
    }

    /// A coordinate's rate at the positions' instant.
    pub fn present_rate(&self, coordinate: usize, dt: f64) -> f64 {
        self.rate(coordinate) - 0.5 * dt * self.acceleration[ROOT + coordinate]
    }

    /// A copy whose velocities belong to the positions' instant: for measuring, not for stepping.
    pub fn synchronized(&self, dt: f64) -> Self {
        let mut state = self.clone();
        for (velocity, acceleration) in state.velocity.iter_mut().zip(&self.acceleration) {
            *velocity -= 0.5 * dt * acceleration;
        }
        state
    }

    /// The velocities and the accelerations: the root's angular and linear parts, and then each coordinate's.
    pub fn rates_mut(&mut self) -> [&mut [f64]; 2] {
        [&mut self.velocity, &mut self.acceleration]
    }

    /// Every number, in a fixed order.
    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        let lists = self.coordinates.iter().chain(&self.velocity).chain(&self.acceleration);
        self.position.to_array().into_iter().chain(self.rotation.to_array()).chain(lists.copied())
    }
}
