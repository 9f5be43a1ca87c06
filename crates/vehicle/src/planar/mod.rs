//! The 7-, 8- and 9-DOF cars: a frame that follows the road in 2½ D, with a body that may roll and pitch on it.
//!
//! The frame's origin is on the road under the whole car's center of mass. Tires, driveline and steering are those of
//! every other vehicle, and the state is too: the chassis is its root, and the frame is what is left without its lean.

mod road;
mod sway;
mod walls;
mod wheels;

pub use sway::{AxleRoll, Pitch, Roll, Sway};
pub use wheels::{Corner, Kingpin};

use crate::Part;
use crate::step::Step;
use glam::{DMat3, DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};
use skidpad_multibody::{Tree, turn_by};

/// s. Load transfer follows the tires' forces with this lag, since those depend on it in turn.
const TRANSFER_LAG: f64 = 0.01;
/// rad. The equations are those of small angles.
const MOST_LEAN: f64 = 0.5;

#[derive(Debug)]
pub struct Planar {
    /// Of the whole car, kg and kg·m².
    pub mass: f64,
    pub yaw_inertia: f64,
    /// In roll and in pitch, over the mass, m².
    pub tilt_inertia: DVec2,
    /// The chassis' center of mass in the frame while it does not lean, m.
    pub center: DVec3,
    pub roll: Roll,
    pub pitch: Pitch,
    /// Front left, front right, rear left and rear right, which are the model's first wheels.
    pub corners: [Corner; 4],
    pub kingpin: Kingpin,
}

/// A [`Planar`] with the tree that the solver steps for it.
#[derive(Debug)]
pub struct PlanarModel {
    pub car: Planar,
    pub shafts: Tree,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlanarState {
    /// Roll and pitch on the frame, rad, and their rates half a step on, rad/s.
    lean: DVec2,
    lean_rate: DVec2,
    /// The tires' forward and leftward force over the car's mass, m/s².
    felt: DVec2,
    /// The load that the suspension's links move to the front axle, N.
    through_links: f64,
    /// How far the frame must roll, pitch (rad) and rise (m) to lie on the road.
    misfit: DVec3,
    /// The steady acceleration along the frame's normal that the road's curves take, m/s².
    rise: f64,
}

impl PlanarState {
    pub fn numbers_mut(&mut self) -> impl Iterator<Item = (Part, &mut f64)> {
        let Self { lean, lean_rate, felt, through_links, misfit, rise } = self;
        let leaning =
            [Part::Roll, Part::Pitch].into_iter().cycle().zip(lean.as_mut().iter_mut().chain(lean_rate.as_mut()));
        let others = felt.as_mut().iter_mut().chain(misfit.as_mut()).chain([through_links, rise]);
        leaning.chain(others.map(|value| (Part::Other, value)))
    }

    pub fn numbers(&self) -> impl Iterator<Item = f64> + use<> {
        let pairs = [self.lean, self.lean_rate, self.felt, dvec2(self.through_links, self.rise)];
        pairs.into_iter().flat_map(|pair| pair.to_array()).chain(self.misfit.to_array())
    }
}

/// The frame at one instant.
struct Frame {
    origin: DVec3,
    /// World from frame.
    axes: DMat3,
    /// Of the origin, in the frame's axes, m/s.
    velocity: DVec2,
    /// rad/s.
    yaw_rate: f64,
}

impl Step<'_> {
    pub(crate) fn step_planar(&mut self, car: &Planar, gravity: DVec3) {
        let (dt, state) = (self.dt, &mut self.new.planar);
        state.lean += state.lean_rate * dt;
        let (lean, bodies) = (state.lean, &self.new.bodies);
        let axes = DMat3::from_quat(bodies.rotation * turn_by(-lean.extend(0.0)));
        let swing = |lean: DVec2| dvec2(car.pitch.arm * lean.y, -car.roll.arm * lean.x);
        let arm = car.center + swing(lean).extend(0.0);
        let (velocity, spin) = bodies.root_velocity(0.0);
        let yaw_rate = spin.dot(axes.z_axis);
        let over_ground = (axes.transpose() * velocity).xy() - arm.xy().perp() * yaw_rate - swing(state.lean_rate);
        // The velocity is half a step older than the axes.
        let over_ground = over_ground + over_ground.perp() * (0.5 * dt * yaw_rate);
        let frame = Frame { origin: bodies.position - axes * arm, axes, velocity: over_ground, yaw_rate };

        let road = self.probe_road(car, &frame);
        let mut following = self.new.planar.follow_road(car, &road, frame.velocity, dt);
        let down = axes.transpose() * gravity;
        let pressing = (self.new.planar.rise - down.z).max(0.0);
        let (loads, to_front) = self.new.planar.loads(car, pressing);
        let grip = self.roll_wheels(car, &frame, &road, loads);
        self.apply_springs();
        self.apply_servos();
        self.apply_steering();
        self.drive_shafts();
        self.solver.factor(self.tree);
        self.add_driveline_rows();
        let steering_row = self.add_steering_row();
        self.add_limit_rows();
        self.solver.finish(self.tree, &mut self.new.bodies);
        self.read_driveline_rows();
        self.read_steering(steering_row);

        let drag = velocity * (-0.5 * self.world.air_density() * self.model.drag_area * velocity.length());
        let outer = (axes.transpose() * (drag + self.new.shove[0])).xy() - DVec2::X * self.new.controls.drawbar;
        let state = &mut self.new.planar;
        let (forward, pitching) = car.pitch.accelerations(state, (grip.force.x, outer.x), car.mass, pressing, to_front);
        let (leftward, rolling) = car.roll.accelerations(state, (grip.force.y, outer.y), car.mass, pressing);
        let yawing = (grip.yaw_moment + self.new.shove[1].dot(axes.z_axis)) / car.yaw_inertia;
        let at_stop = |lean: f64, rate: f64, wanted: f64| match (lean + (rate + wanted * dt) * dt).abs() > MOST_LEAN {
            true => -rate / dt,
            false => wanted,
        };
        let leaning = dvec2(at_stop(lean.x, state.lean_rate.x, rolling), at_stop(lean.y, state.lean_rate.y, pitching));
        let blend = dt / (TRANSFER_LAG + dt);
        state.lean_rate += leaning * dt;
        state.felt = state.felt.lerp(grip.force / car.mass, blend);
        state.through_links += (grip.through_links - state.through_links) * blend;

        let mut sliding = dvec3(forward + down.x, leftward + down.y, yawing);
        sliding += self.pay_for_following(car, &frame, &mut following, (leaning, down.z)).extend(0.0);
        self.meet_walls(car, &frame, &mut sliding);
        let linear = sliding.xy() + arm.xy().perp() * sliding.z - arm.xy() * (yaw_rate * yaw_rate) + swing(leaning);
        let angular = (following.xy() + leaning).extend(sliding.z);
        let linear = self.bottom_out(car, &road, axes * linear.extend(following.z));
        self.new.bodies.accelerate_root(linear, axes * angular, dt);
    }
}
