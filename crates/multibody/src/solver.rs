//! One step's workspace: gathers forces, builds and factors the mass matrix, and finds the new velocities.

use crate::factor::{MassMatrix, dot};
use crate::rows::Rows;
use crate::spatial::{Inertia, Spatial};
use crate::state::ROOT;
use crate::{Kinematics, Row, State, Term, Tree};
use glam::DVec3;

#[derive(Clone, Copy, Debug)]
struct Link {
    /// Motion at the whole step, seen from a frame that travels with the root's center of mass.
    motion: Spatial,
    /// Acceleration if no coordinate accelerated.
    bias: Spatial,
    inertia: Inertia,
    /// Applied force, less what the bias needs.
    force: Spatial,
}

/// Holds nothing that outlives a step.
#[derive(Clone, Debug)]
pub struct Solver {
    pub kinematics: Kinematics,
    dt: f64,
    links: Vec<Link>,
    mass: MassMatrix,
    /// Generalized force; after factoring, Lᵀ·Δv.
    change: Vec<f64>,
    rows: Rows,
}

impl Solver {
    /// Room is made for `rows` rows.
    pub fn new(tree: &Tree, rows: usize) -> Self {
        let (zero, width) = (Spatial::default(), ROOT + tree.coordinates());
        Self {
            kinematics: Kinematics::new(tree, &State::new(tree)),
            dt: 0.0,
            links: vec![Link { motion: zero, bias: zero, inertia: Inertia::ZERO, force: zero }; tree.bodies.len()],
            mass: MassMatrix::new(tree.coordinates()),
            change: vec![0.0; width],
            rows: Rows::new(width, rows),
        }
    }

    /// Places the bodies, and starts their forces with gravity (m/s², world axes) and the gyroscopic terms.
    pub fn begin(&mut self, tree: &Tree, state: &State, gravity: DVec3, dt: f64) {
        self.dt = dt;
        self.change.fill(0.0);
        self.rows.clear();
        if tree.is_shafts {
            return self.mass.diagonal().zip(&tree.rotors).for_each(|(entry, &rotor)| *entry = rotor);
        }
        self.kinematics.update(tree, state);
        self.mass.clear();
        // Gyroscopic terms taken at the old velocity would feed a tumbling body energy, so look half a step on.
        let ahead = |index: usize| state.velocity[index] + 0.5 * dt * state.acceleration[index];
        for &index in [0].iter().chain(&tree.stepped) {
            let body = &tree.bodies[index];
            let (mut motion, mut bias) = match index {
                0 => (
                    Spatial { angular: DVec3::new(ahead(0), ahead(1), ahead(2)), linear: DVec3::ZERO },
                    Spatial::default(),
                ),
                _ => (self.links[body.parent].motion, self.links[body.parent].bias),
            };
            for (joint, axis) in body.joints.iter().zip(&self.kinematics.axes[tree.joints[index].clone()]) {
                let rate = ahead(ROOT + joint.coordinate);
                let relative = axis.screw * (axis.slope * rate);
                bias += motion.cross(&relative) + axis.screw * (axis.curvature * rate * rate);
                motion += relative;
            }
            let placed = &self.kinematics.bodies[index];
            let center = placed.rotation * body.center + placed.shift;
            let inertia = placed.rotation * body.inertia * placed.rotation.transpose();
            let acceleration = bias.at(center) + motion.angular.cross(motion.at(center));
            let mut force = Spatial::force_at(center, (gravity - acceleration) * body.mass);
            force.angular -= inertia * bias.angular + motion.angular.cross(inertia * motion.angular);
            self.links[index] = Link { motion, bias, inertia: Inertia::new(body.mass, center, inertia), force };
        }
    }

    /// Applies a force (N) at a world point, and a torque (N·m), both in world axes.
    #[inline]
    pub fn push(&mut self, body: usize, point: DVec3, force: DVec3, torque: DVec3) {
        let total = &mut self.links[body].force;
        *total += Spatial::force_at(point - self.kinematics.origin, force);
        total.angular += torque;
    }

    /// Applies a force or torque along one coordinate.
    #[inline]
    pub fn drive(&mut self, coordinate: usize, effort: f64) {
        self.change[ROOT + coordinate] += effort;
    }

    /// Applies `effort` along a sum of coordinates. It falls by `stiffness` with that sum and by `damping` with its rate.
    ///
    /// Both are taken by the trapezoidal rule, which is stable at any size and adds no damping of its own.
    #[inline]
    pub fn drive_stiffly(&mut self, terms: &[Term], effort: f64, stiffness: f64, damping: f64) {
        let span: f64 = terms.iter().map(|term| term.ratio.abs()).sum();
        let inertia = (0.5 * damping + 0.25 * self.dt * stiffness) * self.dt * span;
        for &Term { coordinate, ratio } in terms {
            self.drive(coordinate, effort * ratio);
            self.mass.add(coordinate, coordinate, inertia * ratio.abs());
        }
    }

    /// Ends the forces, and factors the mass matrix.
    pub fn factor(&mut self, tree: &Tree) {
        if tree.is_shafts {
            self.mass.invert_diagonal();
        } else {
            self.assemble(tree);
            self.mass.factor(tree);
            self.mass.reduce(tree, &mut self.change);
        }
        for (change, inverse) in self.change.iter_mut().zip(&self.mass.inverse_pivots) {
            *change *= inverse * self.dt;
        }
    }

    pub(crate) fn diagonal(&mut self) -> Vec<f64> {
        self.mass.diagonal().map(|entry| *entry).collect()
    }

    /// Builds the mass matrix and the generalized forces from composite bodies.
    pub(crate) fn assemble(&mut self, tree: &Tree) {
        let axes = &self.kinematics.axes;
        for &index in tree.stepped.iter().rev() {
            let body = &tree.bodies[index];
            let Link { inertia, force, .. } = self.links[index];
            for joint in tree.joints[index].clone() {
                let (coordinate, motion) = (tree.driven_by[joint], axes[joint].screw * axes[joint].slope);
                let momentum = inertia.momentum(&motion);
                self.change[ROOT + coordinate] += motion.dot(&force);
                for (entry, part) in self.mass.border[coordinate].iter_mut().zip(momentum.to_array()) {
                    *entry += part;
                }
                for &inner in tree.chains[index].iter().take_while(|&&inner| inner <= joint) {
                    let other = tree.driven_by[inner];
                    // Two joints of one coordinate meet on the diagonal, from both sides.
                    let count = if other == coordinate && inner != joint { 2.0 } else { 1.0 };
                    self.mass.add(coordinate, other, count * axes[inner].slope * axes[inner].screw.dot(&momentum));
                }
            }
            self.links[body.parent].inertia += inertia;
            self.links[body.parent].force += force;
        }
        for (coordinate, &rotor) in tree.rotors.iter().enumerate() {
            self.mass.add(coordinate, coordinate, rotor);
        }
        self.mass.root = self.links[0].inertia.to_matrix();
        self.change[..ROOT].copy_from_slice(&self.links[0].force.to_array());
    }

    /// After factoring: the inertia that a coordinate has when those after it are free and the root is held.
    pub fn inertia_of(&self, coordinate: usize) -> f64 {
        1.0 / self.mass.inverse_pivots[ROOT + coordinate]
    }

    /// Adds a row on the rate of a sum of coordinates, and returns its index.
    pub fn add_row(
        &mut self,
        tree: &Tree,
        state: &State,
        terms: impl IntoIterator<Item = Term>,
        mut row: Row,
    ) -> usize {
        let jacobian = self.rows.next_jacobian();
        for term in terms {
            jacobian[ROOT + term.coordinate] += term.ratio;
            row.target -= term.ratio * state.rate(term.coordinate);
        }
        self.mass.reduce(tree, jacobian);
        self.rows.push(row, &self.mass)
    }

    /// Adds a row on the velocity of a body's material at a world point along `direction`, and returns its index.
    pub fn add_point_row(
        &mut self,
        tree: &Tree,
        state: &State,
        at: (usize, DVec3),
        direction: DVec3,
        mut row: Row,
    ) -> usize {
        let (body, point) = at;
        let unit_force = Spatial::force_at(point - self.kinematics.origin, direction);
        let jacobian = self.rows.next_jacobian();
        jacobian[..ROOT].copy_from_slice(&unit_force.to_array());
        for &joint in &tree.chains[body] {
            let axis = &self.kinematics.axes[joint];
            jacobian[ROOT + tree.driven_by[joint]] += axis.slope * axis.screw.dot(&unit_force);
        }
        row.target -= dot(jacobian, &state.velocity);
        self.mass.reduce(tree, jacobian);
        self.rows.push(row, &self.mass)
    }

    /// Makes the two rows after `normal` its Coulomb friction; their own bounds are not read.
    pub fn bind_friction(&mut self, normal: usize, coefficient: f64) {
        self.rows.bind_friction(normal, coefficient);
    }

    /// Solves the rows and moves the velocities on by one step.
    pub fn finish(&mut self, tree: &Tree, state: &mut State) {
        self.rows.solve(&mut self.change);
        self.mass.expand(tree, &mut self.change);
        let per_second = 1.0 / self.dt;
        for ((velocity, acceleration), change) in
            state.velocity.iter_mut().zip(&mut state.acceleration).zip(&self.change)
        {
            *velocity += change;
            *acceleration = change * per_second;
        }
    }

    /// After finishing: what a row applied, N·s or N·m·s.
    pub fn impulse(&self, row: usize) -> f64 {
        self.rows.impulse(row)
    }
}
