//! Where every body is and how it moves, for one state.

use crate::angle::rotation_about;
use crate::spatial::Spatial;
use crate::state::ROOT;
use crate::{JointKind, Role, State, Tree};
use glam::{DMat3, DQuat, DVec3};

/// A body's place: a point `p` of the design frame lies in the world at `position + rotation * p`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: DVec3,
    pub rotation: DQuat,
}

impl Pose {
    pub fn point(&self, in_design: DVec3) -> DVec3 {
        self.position + self.rotation * in_design
    }
}

/// A body's transform and motion about the origin, which is the root's center of mass.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Placed {
    pub rotation: DMat3,
    pub shift: DVec3,
    pub motion: Spatial,
}

/// A joint's motion for a unit rate of its coordinate is `screw * slope`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Axis {
    pub screw: Spatial,
    pub slope: f64,
    pub curvature: f64,
}

#[derive(Clone, Debug)]
pub struct Kinematics {
    pub(crate) origin: DVec3,
    pub(crate) bodies: Vec<Placed>,
    pub(crate) axes: Vec<Axis>,
}

impl Kinematics {
    /// Of every body.
    pub fn new(tree: &Tree, state: &State) -> Self {
        let bodies = vec![Placed::default(); tree.bodies.len()];
        let mut kinematics = Self { origin: DVec3::ZERO, bodies, axes: vec![Axis::default(); tree.driven_by.len()] };
        kinematics.place(tree, state, 1..tree.bodies.len(), false);
        kinematics
    }

    /// Of as much as a step needs, by each body's [`Role`].
    pub fn update(&mut self, tree: &Tree, state: &State) {
        self.place(tree, state, tree.stepped.iter().copied(), true);
    }

    #[inline(always)]
    fn place(&mut self, tree: &Tree, state: &State, bodies: impl Iterator<Item = usize>, is_for_step: bool) {
        let rotation = DMat3::from_quat(state.rotation);
        let shift = -(rotation * tree.bodies[0].center);
        self.origin = state.position;
        self.bodies[0] = Placed { rotation, shift, motion: Spatial::from_slice(&state.velocity) };
        for index in bodies {
            let body = &tree.bodies[index];
            let mut placed = self.bodies[body.parent];
            let turning = body.joints.len() - usize::from(is_for_step && body.role == Role::Spinner);
            for (number, (joint, axis)) in
                body.joints.iter().zip(&mut self.axes[tree.joints[index].clone()]).enumerate()
            {
                let [travel, slope, curvature] = joint.curve.at(state.coordinates[joint.coordinate]);
                let direction = placed.rotation * joint.axis;
                let screw = match joint.kind {
                    JointKind::Hinge => {
                        let pivot = placed.rotation * joint.at + placed.shift;
                        if number < turning {
                            placed.rotation *= rotation_about(joint.axis, travel);
                            placed.shift = pivot - placed.rotation * joint.at;
                        }
                        Spatial { angular: direction, linear: pivot.cross(direction) }
                    }
                    JointKind::Slide => {
                        placed.shift += direction * travel;
                        Spatial { angular: DVec3::ZERO, linear: direction }
                    }
                };
                *axis = Axis { screw, slope, curvature };
                placed.motion += screw * (axis.slope * state.velocity[ROOT + joint.coordinate]);
            }
            self.bodies[index] = placed;
        }
    }

    /// Where a body's design-frame point is in the world.
    #[inline]
    pub fn point(&self, body: usize, in_design: DVec3) -> DVec3 {
        let placed = &self.bodies[body];
        self.origin + (placed.rotation * in_design + placed.shift)
    }

    #[inline]
    pub fn direction(&self, body: usize, in_design: DVec3) -> DVec3 {
        self.bodies[body].rotation * in_design
    }

    /// The velocity of the body's material at a world point, m/s.
    #[inline]
    pub fn velocity(&self, body: usize, point: DVec3) -> DVec3 {
        self.bodies[body].motion.at(point - self.origin)
    }

    /// rad/s, in world axes.
    #[inline]
    pub fn angular_velocity(&self, body: usize) -> DVec3 {
        self.bodies[body].motion.angular
    }

    pub fn pose(&self, body: usize) -> Pose {
        Pose {
            position: self.point(body, DVec3::ZERO),
            rotation: DQuat::from_mat3(&self.bodies[body].rotation).normalize(),
        }
    }

    /// Of all bodies together, in the world.
    pub fn center_of_mass(&self, tree: &Tree) -> DVec3 {
        let moments =
            tree.bodies.iter().zip(&self.bodies).map(|(body, at)| (at.rotation * body.center + at.shift) * body.mass);
        self.origin + moments.sum::<DVec3>() / tree.mass()
    }

    /// Linear momentum (kg·m/s) and angular momentum about `pivot` (kg·m²/s) of the bodies, in world axes.
    pub fn momentum(&self, tree: &Tree, pivot: DVec3) -> (DVec3, DVec3) {
        let mut total = Spatial::default();
        for (index, body) in tree.bodies.iter().enumerate() {
            let center = self.point(index, body.center);
            total += Spatial::force_at(center - pivot, self.velocity(index, center) * body.mass);
            total.angular += self.spin_momentum(tree, index);
        }
        (total.linear, total.angular)
    }

    /// Of the bodies and rotors, J.
    pub fn kinetic_energy(&self, tree: &Tree, state: &State) -> f64 {
        let of_bodies = tree.bodies.iter().enumerate().map(|(index, body)| {
            let velocity = self.velocity(index, self.point(index, body.center));
            body.mass * velocity.length_squared() + self.spin_momentum(tree, index).dot(self.angular_velocity(index))
        });
        let of_rotors = tree.rotors.iter().zip(&state.velocity[ROOT..]).map(|(inertia, rate)| inertia * rate * rate);
        0.5 * of_bodies.chain(of_rotors).sum::<f64>()
    }

    fn spin_momentum(&self, tree: &Tree, body: usize) -> DVec3 {
        let Placed { rotation, motion, .. } = self.bodies[body];
        rotation * (tree.bodies[body].inertia * (rotation.transpose() * motion.angular))
    }
}
