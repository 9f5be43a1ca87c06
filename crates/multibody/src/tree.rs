//! The constant part: bodies, joints and coordinates.
//!
//! All geometry is given in one design frame, in which every coordinate is zero.

use crate::{Curve, Kinematics, Solver, State};
use glam::{DMat3, DVec3};
use std::collections::BTreeSet;
use std::ops::Range;

/// The most joint coordinates, beside the root's six. States hold them inline, so that a copy allocates nothing.
pub const MOST_COORDINATES: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JointKind {
    Hinge,
    Slide,
}

/// A rotation or translation that follows one coordinate. One coordinate may drive several joints.
#[derive(Clone, Debug)]
pub struct Joint {
    pub kind: JointKind,
    /// A unit vector. A hinge turns right-handed about it.
    pub axis: DVec3,
    /// A point on a hinge's axis, m.
    pub at: DVec3,
    pub coordinate: usize,
    /// In rad or m.
    pub curve: Curve,
}

/// What a step may leave out for a body that has no children.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Whole,
    /// It is round about its last hinge and only its center is asked for, so that hinge's angle does not matter.
    Spinner,
    /// It has no mass and no force acts on it.
    Drawn,
}

#[derive(Clone, Debug)]
pub struct Body {
    /// An earlier body. The first body is the free root, and its parent is not read.
    pub parent: usize,
    /// From the parent outward. With none, the body is welded to it.
    pub joints: Vec<Joint>,
    /// kg.
    pub mass: f64,
    /// Center of mass, m.
    pub center: DVec3,
    /// About the center of mass, kg·m².
    pub inertia: DMat3,
    pub role: Role,
}

impl Body {
    /// Whether turning its last joint leaves its center and its inertia as they are.
    pub fn is_round(&self) -> bool {
        self.joints.last().filter(|joint| joint.kind == JointKind::Hinge).is_some_and(|joint| {
            let turn = DMat3::from_axis_angle(joint.axis, 1.0);
            (turn * self.inertia * turn.transpose()).abs_diff_eq(self.inertia, 1e-9)
                && (self.center - joint.at).cross(joint.axis).length() < 1e-9
        })
    }
}

/// One coordinate's share in a weighted sum of coordinates, such as a spring's length or a gear's slip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Term {
    pub coordinate: usize,
    pub ratio: f64,
}

#[derive(Clone, Debug)]
pub struct Tree {
    pub(crate) bodies: Vec<Body>,
    /// Each coordinate's own inertia, as of an engine's crank: kg·m² or kg.
    pub(crate) rotors: Vec<f64>,
    /// For each joint, numbered through all bodies, its coordinate.
    pub(crate) driven_by: Vec<usize>,
    /// For each body, its own joints.
    pub(crate) joints: Vec<Range<usize>>,
    /// For each body, every joint between the root and itself, in order.
    pub(crate) chains: Vec<Vec<usize>>,
    /// For each coordinate, the earlier ones that share an entry with it in the factored mass matrix.
    pub(crate) coupled: Vec<Vec<usize>>,
    /// The bodies, after the root, that a step looks at.
    pub(crate) stepped: Vec<usize>,
    /// Whether a step moves the coordinates alone, each by its own inertia.
    pub(crate) is_shafts: bool,
}

impl Tree {
    /// `rotors` has one entry for each coordinate.
    ///
    /// # Panics
    /// If a parent or coordinate is out of range; users' files are checked before they come here.
    pub fn new(bodies: Vec<Body>, rotors: Vec<f64>) -> Self {
        assert!(rotors.len() <= MOST_COORDINATES && bodies[0].joints.is_empty());
        let (mut driven_by, mut joints, mut chains) = (Vec::new(), Vec::new(), Vec::<Vec<usize>>::new());
        let mut coupled = vec![BTreeSet::new(); rotors.len()];
        for (index, body) in bodies.iter().enumerate() {
            let own = driven_by.len()..driven_by.len() + body.joints.len();
            driven_by.extend(body.joints.iter().map(|joint| joint.coordinate));
            let mut chain = if index == 0 { Vec::new() } else { chains[body.parent].clone() };
            chain.extend(own.clone());
            for &joint in chain.iter().filter(|_| body.role != Role::Drawn) {
                let coordinate = driven_by[joint];
                coupled[coordinate]
                    .extend(chain.iter().map(|&other| driven_by[other]).filter(|&other| other < coordinate));
            }
            joints.push(own);
            chains.push(chain);
        }
        // Eliminating a coordinate couples all those that it was coupled to.
        for coordinate in (0..rotors.len()).rev() {
            let others = coupled[coordinate].clone();
            for &other in &others {
                coupled[other].extend(others.range(..other));
            }
        }
        let coupled = coupled.into_iter().map(Vec::from_iter).collect();
        let stepped = (1..bodies.len()).filter(|&index| bodies[index].role != Role::Drawn).collect();
        Self { bodies, rotors, driven_by, joints, chains, coupled, stepped, is_shafts: false }
    }

    /// The same coordinates as shafts on a bench, each with the inertia that it has here in the design pose. A solver
    /// then ignores the bodies, and leaves the root's acceleration to its caller.
    pub fn as_shafts(&self) -> Self {
        let mut solver = Solver::new(self, 0);
        solver.begin(self, &State::new(self), DVec3::ZERO, 1.0);
        solver.assemble(self);
        Self { rotors: solver.diagonal(), is_shafts: true, ..self.clone() }
    }

    /// The same tree with no mass in these bodies. Their joints keep some inertia of their own, which moves nothing else.
    pub fn without(&self, bodies: impl IntoIterator<Item = usize>) -> Self {
        let mut tree = self.clone();
        for index in bodies {
            let body = &mut tree.bodies[index];
            body.joints.iter().for_each(|joint| tree.rotors[joint.coordinate] += body.mass);
            (body.mass, body.inertia) = (0.0, DMat3::ZERO);
        }
        tree
    }

    /// The mass that a blow along a unit `direction` meets at a body's point, in the design pose, kg.
    pub fn mass_at(&self, body: usize, point: DVec3, direction: DVec3) -> f64 {
        let (mut solver, mut state) = (Solver::new(self, 0), State::new(self));
        solver.begin(self, &state, DVec3::ZERO, 1.0);
        solver.push(body, point, direction, DVec3::ZERO);
        solver.factor(self);
        solver.finish(self, &mut state);
        Kinematics::new(self, &state).velocity(body, point).dot(direction).recip()
    }

    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    /// The number of joint coordinates.
    pub fn coordinates(&self) -> usize {
        self.rotors.len()
    }

    /// kg.
    pub fn mass(&self) -> f64 {
        self.bodies.iter().map(|body| body.mass).sum()
    }
}
