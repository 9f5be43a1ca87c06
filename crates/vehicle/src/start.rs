//! Sets a vehicle down on the ground, settled on its springs.

use crate::contact::Core;
use crate::{Controls, Model, Outside, Vehicle};
use glam::{DMat3, DQuat, DVec3, Vec3Swizzles};
use skidpad_multibody::Kinematics;
use skidpad_world::{Nearby, World};
use std::f64::consts::TAU;
use std::sync::Arc;

/// s.
const SETTLING_TIME: f64 = 2.5;
const TURN_IN_TIME: f64 = 1.5;
/// 1/s. While it settles, and only then, the vehicle moves as if through honey.
const SETTLING_DAMPING: f64 = 8.0;
/// m/s². Under less than this it sinks so slowly that it is given longer.
const WEAK_GRAVITY: f64 = 1.5;
/// m/s². A tire that started out pushing the vehicle harder would throw it over.
const HARDEST_START: f64 = 30.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    /// A point on the ground; the chassis' center of mass starts above it.
    pub position: DVec3,
    /// rad, counterclockwise from +x.
    pub heading: f64,
    /// Forward, m/s.
    pub speed: f64,
    pub turn: Turn,
}

/// A turn that is already under way at the start. All are positive to the left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Turn {
    /// rad/s.
    pub yaw_rate: f64,
    /// rad.
    pub side_slip: f64,
    /// At the road wheels, rad.
    pub steer_angle: f64,
    /// A two-wheeler's roll, rad. Like that, it is positive to the right.
    pub lean: f64,
}

impl Vehicle {
    /// A vehicle that is stepped by `dt` seconds. The error names a part that diverged while it settled.
    pub fn new(
        model: Arc<Model>,
        world: &World,
        gravity: DVec3,
        placement: Placement,
        dt: f64,
    ) -> Result<Self, String> {
        let mut vehicle = Self::unplaced(model, dt);
        vehicle.stand(world, placement);
        vehicle.settle(world, gravity, placement)?;
        vehicle.set_controls(Controls::default());
        let forward = vehicle.state().bodies.rotation * DVec3::X;
        vehicle.state_mut().turns = ((placement.heading - libm::atan2(forward.y, forward.x)) / TAU).round() as i32;
        if placement.speed != 0.0 {
            vehicle.roll_at(placement.speed);
        }
        vehicle.state_mut().start_actuators(placement.speed);
        // It takes a rider to bring a two-wheeler into its turn.
        if placement.turn != Turn::default() && !vehicle.model.is_single_track() {
            vehicle.turn_in(world, gravity, placement)?;
        }
        let model = Arc::clone(&vehicle.model);
        vehicle.state_mut().engage_driveline(&model);
        Ok(vehicle)
    }

    /// Tilts it to the ground under its four sides, and lifts it clear of whatever is there.
    fn stand(&mut self, world: &World, placement: Placement) {
        let model = Arc::clone(&self.model);
        let level = DQuat::from_rotation_z(placement.heading);
        let slope_along = |axis: DVec3| {
            let half = level * axis * 0.35 * model.size.dot(axis).max(0.5);
            let ground =
                |at: DVec3| world.ground_below(at + DVec3::Z * half.length() * 2.0).filter(|hit| hit.z > at.z - 3.0);
            let [ahead, behind] =
                [half, -half].map(|offset| ground(placement.position + offset).unwrap_or(placement.position + offset));
            (ahead - behind).normalize()
        };
        let forward = slope_along(DVec3::X);
        let up = forward.cross(slope_along(DVec3::Y)).normalize();
        let bodies = &mut self.state_mut().bodies;
        bodies.rotation = DQuat::from_mat3(&DMat3::from_cols(forward, up.cross(forward), up)).normalize();
        bodies.position = placement.position + DVec3::Z * (model.tree.bodies()[0].center.z / up.z);

        let mut nearby = Nearby::default();
        for _ in 0..1000 {
            world.gather(bodies.position, model.reach, &mut nearby);
            let kinematics = Kinematics::new(&model.tree, bodies);
            let wheels = model.wheels.iter().map(|wheel| {
                let (center, axis) =
                    (kinematics.point(wheel.body, wheel.center), kinematics.direction(wheel.body, wheel.axis));
                let crown = wheel.tire.crown_radius();
                let squash =
                    wheel.tire.most_deflection().min(HARDEST_START * model.mass / wheel.tire.vertical_stiffness);
                (Core::Disc { center, axis, radius: wheel.tire.radius - crown }, center, crown - squash)
            });
            let shapes = model.shapes.iter().map(|shape| {
                let [from, to] = [shape.from, shape.to].map(|end| kinematics.point(shape.body, end));
                (if from == to { Core::Point(from) } else { Core::Segment(from, to) }, from, shape.radius)
            });
            let is_buried = wheels.chain(shapes).any(|(core, start, radius)| {
                let in_field =
                    world.field(start).is_some_and(|touch| core.approach_plane(start, touch).distance < radius);
                in_field
                    || nearby
                        .obstacles
                        .iter()
                        .any(|it| core.approach(start, radius, |at| it.shape.touch(at)).distance < radius)
            });
            if !is_buried {
                break;
            }
            bodies.position.z += 0.02;
        }
    }

    fn settle(&mut self, world: &World, gravity: DVec3, placement: Placement) -> Result<(), String> {
        let (model, dt) = (Arc::clone(&self.model), self.dt);
        let is_parked = f64::from(placement.speed == 0.0);
        self.set_controls(Controls { brake_front: is_parked, brake_rear: is_parked, gear: 0, ..Controls::default() });
        let slowness = (WEAK_GRAVITY / gravity.length()).sqrt().clamp(1.0, 6.0);
        let steps = (slowness * SETTLING_TIME / dt) as usize;
        for step in 0..=steps {
            if model.is_single_track() {
                self.hold_upright(placement.speed == 0.0);
            }
            let state = self.state_mut();
            state.slips.fill(Default::default());
            // It is held over its place and on its heading.
            let forward = state.bodies.rotation * DVec3::X;
            state.bodies.rotation =
                DQuat::from_rotation_z(placement.heading - libm::atan2(forward.y, forward.x)) * state.bodies.rotation;
            state.bodies.position = placement.position.xy().extend(state.bodies.position.z);
            state.bodies.scale_velocities(if step == steps { 0.0 } else { 1.0 - SETTLING_DAMPING / slowness * dt });
            // Rolling would relax the tires' scrub, so they start without it.
            if step < steps / 2 && step % 50 == 0 || placement.speed != 0.0 {
                state.contacts.iter_mut().for_each(|contact| contact.carcass = Default::default());
            }
            if step < steps * 2 / 5 {
                state.loosen_soil(dt);
            }
            state.idle_driveline(&model);
            if step < steps {
                self.prepare_step(Outside::bare(world, gravity))?;
                self.commit_step();
            }
        }
        Ok(())
    }

    /// Sets it rolling along the ground with no slip.
    pub fn roll_at(&mut self, speed: f64) {
        let model = Arc::clone(&self.model);
        let state = self.state_mut();
        let ground: DVec3 = state.wheels.iter().map(|footprint| footprint.normal).sum();
        let forward = state.bodies.rotation * DVec3::X;
        let along = forward.reject_from_normalized(ground.normalize_or_zero()).normalize_or(forward);
        // One that has settled on its tail would be flung.
        state.bodies.set_root_velocity(along * speed / along.dot(forward).max(0.5), DVec3::ZERO);
        for (wheel, footprint) in model.wheels.iter().zip(&mut state.wheels) {
            let deflection = footprint.force.dot(footprint.normal) / wheel.tire.vertical_stiffness;
            state.bodies.set_rate(wheel.spin, speed / wheel.tire.rolling_radius(deflection));
            (footprint.rolling_speed, footprint.slip_velocity) = (speed, glam::DVec2::ZERO);
        }
    }

    /// Holds it in its turn, on the spot as on a rolling road, until its body has leaned and its tires have their load.
    fn turn_in(
        &mut self,
        world: &World,
        gravity: DVec3,
        Placement { heading, speed, turn, .. }: Placement,
    ) -> Result<(), String> {
        let (model, dt) = (Arc::clone(&self.model), self.dt);
        let normal = self.state().wheels.iter().map(|it| it.normal).sum::<DVec3>().normalize_or(DVec3::Z);
        let level = DQuat::from_rotation_z(heading) * DVec3::X;
        let forward = (level - DVec3::Z * (level.dot(normal) / normal.z)).normalize();
        let velocity =
            forward * speed + normal.cross(forward) * (speed.abs() * libm::tan(turn.side_slip.clamp(-1.2, 1.2)));
        let is_parked = f64::from(speed == 0.0);
        let (place, turns) = (self.position(), self.state().turns);
        for step in 0..=(TURN_IN_TIME / dt) as usize {
            // It eases in, or a tall vehicle would be thrown over.
            let share = (3.0 * step as f64 * dt / TURN_IN_TIME).min(1.0);
            let steer_angle = Some(turn.steer_angle * share);
            self.set_controls(Controls { steer_angle, brake_rear: is_parked, gear: 0, ..Controls::default() });
            if step > 0 {
                self.state_mut().idle_driveline(&model);
                self.prepare_step(Outside::bare(world, gravity))?;
                self.commit_step();
            }
            let bodies = &mut self.state_mut().bodies;
            let (moving, spin) = bodies.root_velocity(0.0);
            let (linear, angular) = ((forward * speed).lerp(velocity, share), normal * (turn.yaw_rate * share));
            bodies
                .set_root_velocity(linear + normal * moving.dot(normal), angular + spin.reject_from_normalized(normal));
            bodies.position = place + normal * (bodies.position - place).dot(normal);
            let astray = (bodies.rotation * DVec3::X).cross(forward).dot(normal);
            bodies.rotation = DQuat::from_axis_angle(normal, astray) * bodies.rotation;
        }
        self.state_mut().turns = turns;
        self.set_controls(Controls::default());
        Ok(())
    }

    /// Moves the whole vehicle by `offset` (m) and gives its chassis a velocity (m/s) and spin (rad/s), in world axes.
    pub fn launch(&mut self, offset: DVec3, velocity: DVec3, spin: DVec3) {
        let state = self.state_mut();
        state.bodies.position += offset;
        state.bodies.set_root_velocity(velocity, spin);
        state.clearances.fill(0.0);
        if offset != DVec3::ZERO {
            state.contacts.clear();
            state.sunk.clear();
        }
    }
}
