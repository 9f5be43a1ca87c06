//! The solver against conservation laws and closed forms.

use glam::{DMat3, DQuat, DVec3, dvec3};
use skidpad_multibody::{Body, Curve, Joint, JointKind, Kinematics, Role, Row, Solver, State, Term, Tree};

const DT: f64 = 1e-3;
const RIGID: Row = Row { target: 0.0, softness: 0.0, bounds: (f64::NEG_INFINITY, f64::INFINITY), impulse: 0.0 };

fn body(parent: usize, joints: &[Joint], mass: f64, center: DVec3, inertia: DVec3) -> Body {
    Body { parent, joints: joints.to_vec(), mass, center, inertia: DMat3::from_diagonal(inertia), role: Role::Whole }
}

fn joint(kind: JointKind, axis: DVec3, at: DVec3, coordinate: usize, curve: [f64; 3]) -> Joint {
    Joint { kind, axis: axis.normalize(), at, coordinate, curve: Curve::Cubic(curve) }
}

/// The largest relative changes of energy, momentum and angular momentum in 10 s of free flight.
fn drift_in_flight(tree: &Tree, mut state: State, spring: f64) -> [f64; 3] {
    let mut solver = Solver::new(tree, 0);
    let (mut first, mut worst) = (None, [0.0_f64; 3]);
    for _ in 0..=10_000 {
        state.drift(DT);
        solver.begin(tree, &state, DVec3::ZERO, DT);
        for (coordinate, q) in state.coordinates.iter().enumerate() {
            solver.drive(coordinate, -spring * q);
        }
        solver.factor(tree);
        solver.finish(tree, &mut state);

        let now = state.synchronized(DT);
        let kinematics = Kinematics::new(tree, &now);
        let stored: f64 = now.coordinates.iter().map(|q| 0.5 * spring * q * q).sum();
        let energy = kinematics.kinetic_energy(tree, &now) + stored;
        let (linear, angular) = kinematics.momentum(tree, kinematics.center_of_mass(tree));
        let (energy_0, linear_0, angular_0) = *first.get_or_insert((energy, linear, angular));
        // Only the energy of tumbling counts, so that the energy of travel cannot hide its drift.
        let tumbling = energy_0 - 0.5 * linear_0.length_squared() / tree.mass();
        let changes = [
            (energy - energy_0).abs() / tumbling,
            linear.distance(linear_0) / linear_0.length(),
            angular.distance(angular_0) / angular_0.length(),
        ];
        worst = std::array::from_fn(|index| worst[index].max(changes[index]));
    }
    println!("drift of energy, momentum and angular momentum: {worst:?}");
    worst
}

#[test]
fn a_tumbling_body_keeps_its_energy_and_momenta() {
    let tree = Tree::new(vec![body(0, &[], 30.0, dvec3(0.3, -0.2, 0.5), dvec3(1.0, 2.0, 2.8))], vec![]);
    for axis in [dvec3(1.0, 1.0, 1.0), dvec3(0.01, 1.0, 0.0), dvec3(1.0, -0.2, 0.6)] {
        let mut state = State::new(&tree);
        state.set_root_velocity(dvec3(6.0, 0.0, 8.0), axis.normalize() * 10.0);
        assert!(drift_in_flight(&tree, state, 0.0).iter().all(|&drift| drift < 1e-3));
    }
}

#[test]
fn a_tumbling_tree_with_shared_and_curved_joints_keeps_them_too() {
    use JointKind::{Hinge, Slide};
    let linkage = [
        joint(Slide, dvec3(0.0, 0.2, 1.0), DVec3::ZERO, 0, [0.3, 0.05, 0.0]),
        joint(Hinge, DVec3::X, dvec3(0.5, 0.4, 0.0), 0, [0.6, -0.2, 0.1]),
        joint(Hinge, DVec3::Z, dvec3(0.5, 0.4, 0.0), 2, [1.0, 0.1, 0.0]),
    ];
    let bodies = vec![
        body(0, &[], 30.0, dvec3(0.1, 0.0, 0.2), dvec3(2.0, 4.0, 5.0)),
        body(0, &linkage, 3.0, dvec3(0.5, 0.5, 0.0), dvec3(0.1, 0.2, 0.15)),
        body(
            1,
            &[joint(Hinge, DVec3::Y, dvec3(0.6, 0.6, 0.0), 1, [1.0, 0.0, 0.0])],
            2.0,
            dvec3(0.7, 0.6, 0.1),
            DVec3::splat(0.1),
        ),
        body(
            0,
            &[joint(Hinge, DVec3::Z, dvec3(0.5, -0.4, 0.0), 2, [-1.0, 0.0, 0.0])],
            3.0,
            dvec3(0.4, -0.5, 0.0),
            DVec3::splat(0.1),
        ),
    ];
    let tree = Tree::new(bodies, vec![0.0, 0.01, 0.0]);
    let mut state = State::new(&tree);
    state.set_root_velocity(dvec3(6.0, 0.0, 8.0), dvec3(3.0, 2.0, -3.0));
    (0..3).for_each(|coordinate| state.set_rate(coordinate, 4.0));
    assert!(drift_in_flight(&tree, state, 60.0).iter().all(|&drift| drift < 1e-3));
}

#[test]
fn a_top_precesses_at_the_closed_form_rate() {
    let (mass, height, across, along, spin, tilt, gravity) = (2.0, 0.1, 0.012, 0.02, 150.0, 0.5, 9.81);
    let bodies = vec![
        body(0, &[], mass, dvec3(0.0, 0.0, height), dvec3(across, across, 0.0)),
        body(
            0,
            &[joint(JointKind::Hinge, DVec3::Z, DVec3::ZERO, 0, [1.0, 0.0, 0.0])],
            0.0,
            DVec3::ZERO,
            dvec3(0.0, 0.0, along),
        ),
    ];
    // The frame gets a trace of axial inertia, since a root cannot do without.
    let mut bodies = bodies;
    bodies[0].inertia.z_axis.z = 1e-4;
    let tree = Tree::new(bodies, vec![0.0]);
    // Steady precession: (I₁ − I₃')·cos θ·Ω² − I₃·ω₃·Ω + m·g·l = 0, with I₁ about the tip. Take the slow root.
    let (a, b) = ((across + mass * height * height - 1e-4) * libm::cos(tilt), along * spin);
    let expected = (b - (b * b - 4.0 * a * mass * gravity * height).sqrt()) / (2.0 * a);

    let mut state = State::new(&tree);
    state.rotation = DQuat::from_rotation_y(tilt);
    state.position = state.rotation * dvec3(0.0, 0.0, height);
    state.set_root_velocity((DVec3::Z * expected).cross(state.position), DVec3::Z * expected);
    state.set_rate(0, spin - expected * libm::cos(tilt));
    let mut solver = Solver::new(&tree, 3);
    for _ in 0..4000 {
        state.drift(DT);
        solver.begin(&tree, &state, DVec3::NEG_Z * gravity, DT);
        solver.factor(&tree);
        let tip = solver.kinematics.point(0, DVec3::ZERO);
        for axis in DVec3::AXES {
            solver.add_point_row(&tree, &state, (0, tip), axis, RIGID);
        }
        solver.finish(&tree, &mut state);
    }
    let axis = state.rotation * DVec3::Z;
    let measured = libm::atan2(axis.y, axis.x) / 4.0;
    println!("precession {measured} against {expected} rad/s");
    assert!((measured / expected - 1.0).abs() < 2e-3);
    assert!((libm::acos(axis.z) - tilt).abs() < 2e-3);
}

#[test]
fn a_slipping_clutch_passes_its_torque_and_then_locks_with_momentum_kept() {
    let tree = Tree::new(vec![body(0, &[], 1.0, DVec3::ZERO, DVec3::ONE)], vec![0.5, 2.0]);
    let (mut state, mut solver) = (State::new(&tree), Solver::new(&tree, 1));
    state.set_rate(0, 100.0);
    let slip = [Term { coordinate: 0, ratio: 1.0 }, Term { coordinate: 1, ratio: -1.0 }];
    for step in 1..=3000 {
        solver.begin(&tree, &state, DVec3::ZERO, DT);
        solver.factor(&tree);
        solver.add_row(&tree, &state, slip, Row { bounds: (-20.0 * DT, 20.0 * DT), ..RIGID });
        solver.finish(&tree, &mut state);
        if step == 1000 {
            assert!((state.rate(0) - 60.0).abs() < 1e-9 && (state.rate(1) - 10.0).abs() < 1e-9);
        }
    }
    assert!((state.rate(0) - 20.0).abs() < 1e-9 && (state.rate(1) - 20.0).abs() < 1e-9);
}
