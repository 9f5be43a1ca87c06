//! Loose pieces in Rapier.
//!
//! Each vehicle has a stand-in there: one rigid body with its mass and hull, put where the vehicle is before every
//! step. What the pieces do to the stand-in's momentum is then done to the vehicle, so the two are equal and opposite.

use crate::ground::{Ground, collider};
use crate::props::{Part, Phase};
use crate::{Prop, PropId, Props};
use glam::{DQuat, DVec3};
use rapier3d_f64::math::Pose as Isometry;
use rapier3d_f64::prelude::*;
use skidpad_vehicle::{Pose, Vehicle};
use skidpad_world::{Shape, World};
use std::sync::Arc;

/// s.
const STEP: f64 = 0.005;
/// Ground is laid this far around a moving piece, beyond its own size, m, once in this many steps.
const AHEAD: f64 = 3.0;
const COVER_PERIOD: u32 = 8;
/// Once all has been slower than these, m/s and rad/s, for this long, s, nothing is stepped until a vehicle moves.
const CALM_SPEED: f64 = 0.03;
const CALM_SPIN: f64 = 0.15;
const CALM_TIME: f64 = 0.4;
const FRICTION: f64 = 0.6;
/// The stand-in's wheels do not turn, so they must not drag.
const WHEEL_FRICTION: f64 = 0.05;
/// A limb swings this far about each axis, rad, against this damping, 1/s.
const LIMB_SWING: f64 = 1.1;
const LIMB_DAMPING: f64 = 3.0;
/// Under water, 1/s. Wood and people both float, just.
const WATER_DAMPING: f64 = 4.0;

const FIXED: Group = Group::GROUP_1;
const PIECE: Group = Group::GROUP_2;
/// Limbs begin inside the vehicle's hull, so they pass through it.
const LIMB: Group = Group::GROUP_3;
const VEHICLE: Group = Group::GROUP_4;

pub struct Scene<'a> {
    pub props: &'a mut Props,
    pub world: &'a World,
    pub gravity: DVec3,
}

pub struct Engine {
    rapier: PhysicsWorld,
    ground: Ground,
    /// For each loose prop, its id and its pieces.
    loose: Vec<(usize, Vec<RigidBodyHandle>)>,
    stand_ins: Vec<RigidBodyHandle>,
    steps: u32,
    /// Until the next step, s.
    wait: f64,
    /// s.
    calm_for: f64,
}

impl Clone for Engine {
    fn clone(&self) -> Self {
        let from = &self.rapier;
        let rapier = PhysicsWorld {
            integration_parameters: from.integration_parameters,
            islands: from.islands.clone(),
            broad_phase: from.broad_phase.clone(),
            narrow_phase: from.narrow_phase.clone(),
            bodies: from.bodies.clone(),
            colliders: from.colliders.clone(),
            impulse_joints: from.impulse_joints.clone(),
            ccd_solver: from.ccd_solver.clone(),
            ..PhysicsWorld::default()
        };
        Self {
            rapier,
            ground: self.ground.clone(),
            loose: self.loose.clone(),
            stand_ins: self.stand_ins.clone(),
            ..*self
        }
    }
}

fn groups(member: Group, meets: Group) -> InteractionGroups {
    InteractionGroups::new(member, meets, InteractionTestMode::And)
}

fn isometry(pose: Pose) -> Isometry {
    Isometry::from_parts(pose.position, pose.rotation)
}

fn add_fixed(rapier: &mut PhysicsWorld, collider: ColliderBuilder) {
    rapier.insert_collider(collider.friction(FRICTION).collision_groups(groups(FIXED, PIECE | LIMB)), None);
}

impl Engine {
    pub fn new(props: &Props, vehicles: &[Vehicle]) -> Self {
        let (mut rapier, mut loose) = (PhysicsWorld::default(), Vec::new());
        rapier.integration_parameters.dt = STEP;
        for (id, phase) in props.phases.iter().enumerate() {
            if let Phase::Loose(parts) = phase {
                loose.push((id, add_pieces(&mut rapier, id, &props.cast[id].prop, parts)));
            }
            let still = props.obstacles_of(id).filter(|obstacle| obstacle.velocity == DVec3::ZERO);
            still.filter_map(|obstacle| collider(&obstacle.shape)).for_each(|it| add_fixed(&mut rapier, it));
        }
        let stand_ins = vehicles.iter().map(|vehicle| add_stand_in(&mut rapier, vehicle)).collect();
        Self { rapier, ground: Ground::default(), loose, stand_ins, steps: 0, wait: 0.0, calm_for: 0.0 }
    }

    /// Lets `dt` seconds pass, and steps if that is due.
    pub fn advance(&mut self, scene: Scene, vehicles: &mut [Vehicle], dt: f64) {
        self.wait -= dt;
        if self.wait > 0.5 * dt {
            return;
        }
        self.wait = STEP;
        // The stand-ins keep whatever touches them awake, so Rapier's own sleep is not enough. The last shove holds.
        self.calm_for = if self.is_calm(vehicles) { self.calm_for + STEP } else { 0.0 };
        if self.calm_for > CALM_TIME {
            return;
        }
        self.rapier.gravity = scene.gravity;
        if self.steps.is_multiple_of(COVER_PERIOD) {
            self.meet_the_world(&scene);
        }
        self.steps = self.steps.wrapping_add(1);
        for (vehicle, &handle) in vehicles.iter().zip(&self.stand_ins) {
            let (body, flight) = (&mut self.rapier.bodies[handle], vehicle.flight());
            body.set_position(isometry(flight.pose), true);
            body.set_linvel(flight.velocity, true);
            body.set_angvel(flight.spin, true);
        }
        self.rapier.step();
        for (vehicle, &handle) in vehicles.iter_mut().zip(&self.stand_ins) {
            let (body, flight) = (&self.rapier.bodies[handle], vehicle.flight());
            let (rotation, (_, inertia)) = (flight.pose.rotation, vehicle.model().as_one_body());
            let torque = rotation * (inertia * (rotation.conjugate() * (body.angvel() - flight.spin))) / STEP;
            vehicle.shove((body.linvel() - flight.velocity) * (vehicle.model().mass / STEP), torque);
            self.note_touches(body, scene.props);
        }
        self.read_pieces(scene.props);
    }

    fn is_calm(&self, vehicles: &[Vehicle]) -> bool {
        let is_still = |velocity: DVec3, spin: DVec3| velocity.length() < CALM_SPEED && spin.length() < CALM_SPIN;
        let mut pieces = self.loose.iter().flat_map(|(_, pieces)| pieces).map(|&piece| &self.rapier.bodies[piece]);
        vehicles.iter().map(Vehicle::flight).all(|flight| is_still(flight.velocity, flight.spin))
            && pieces.all(|body| is_still(body.linvel(), body.angvel()))
    }

    /// Lays ground around each piece that moves, floats it in water, and lifts it out if it has got under the ground.
    fn meet_the_world(&mut self, scene: &Scene) {
        for (id, handle) in self.loose.iter().flat_map(|(id, pieces)| pieces.iter().map(move |&piece| (*id, piece))) {
            let body = &mut self.rapier.bodies[handle];
            if body.is_sleeping() {
                continue;
            }
            let center = body.center_of_mass();
            let is_wet = scene.world.water_depth(center) > 0.0;
            body.set_gravity_scale(if is_wet { -0.1 } else { 1.0 }, false);
            body.set_linear_damping(if is_wet { WATER_DAMPING } else { 0.0 });
            if let Some(under) = scene.world.field(center).filter(|touch| touch.distance < -0.1) {
                body.set_translation(body.translation() + under.normal * (0.1 - under.distance), true);
                body.set_linvel(body.linvel().reject_from_normalized(under.normal), true);
            }
            let reach = scene.props.cast[id].prop.reach + AHEAD;
            self.ground.cover(scene.world, center, reach, |collider| add_fixed(&mut self.rapier, collider));
        }
    }

    fn note_touches(&self, stand_in: &RigidBody, props: &mut Props) {
        for &own in stand_in.colliders() {
            for pair in self.rapier.contact_pairs_with(own).filter(|pair| pair.total_impulse_magnitude() > 0.0) {
                let other = if pair.collider1 == own { pair.collider2 } else { pair.collider1 };
                let tag = self.rapier.colliders[other].user_data;
                props.note_touch(PropId((tag >> 32) as usize), tag as u32 as usize);
            }
        }
    }

    fn read_pieces(&self, props: &mut Props) {
        for (id, pieces) in &self.loose {
            let Phase::Loose(old) = &props.phases[*id] else { continue };
            let read = |(&handle, old): (&RigidBodyHandle, &Part)| {
                let body = &self.rapier.bodies[handle];
                let pose = Pose { position: body.translation(), rotation: *body.rotation() };
                let awake = f64::from(!body.is_sleeping());
                let part = Part { pose, velocity: body.linvel() * awake, spin: body.angvel() * awake };
                let is_finite = (pose.position + part.velocity + part.spin).is_finite() && pose.rotation.is_finite();
                if is_finite { part } else { Part { velocity: DVec3::ZERO, spin: DVec3::ZERO, ..*old } }
            };
            let parts: Vec<Part> = pieces.iter().zip(old.iter()).map(read).collect();
            if parts != **old {
                Arc::make_mut(&mut props.phases)[*id] = Phase::Loose(Arc::new(parts));
            }
        }
    }
}

fn add_pieces(rapier: &mut PhysicsWorld, id: usize, prop: &Prop, parts: &[Part]) -> Vec<RigidBodyHandle> {
    let is_person = !prop.joints.is_empty();
    let mut handles = Vec::new();
    for (index, (piece, part)) in prop.pieces.iter().zip(parts).enumerate() {
        let body = RigidBodyBuilder::dynamic().pose(isometry(part.pose)).linvel(part.velocity).angvel(part.spin);
        // Without some damping a round piece would roll forever.
        let handle = rapier.insert_body(body.angular_damping(if is_person { LIMB_DAMPING } else { 0.3 }));
        let meets = match (is_person, index) {
            (true, 1..) => groups(LIMB, FIXED),
            _ => groups(PIECE, FIXED | PIECE | VEHICLE),
        };
        if let Some(collider) = collider(&piece.shape) {
            let collider = collider.mass(piece.mass).friction(FRICTION).collision_groups(meets);
            rapier.insert_collider(collider.user_data((id as u128) << 32 | index as u128), Some(handle));
        }
        handles.push(handle);
    }
    for &(piece, at) in &prop.joints {
        let joint = SphericalJointBuilder::new().local_anchor1(at).local_anchor2(at);
        let axes = [JointAxis::AngX, JointAxis::AngY, JointAxis::AngZ];
        let joint = axes.into_iter().fold(joint, |joint, axis| joint.limits(axis, [-LIMB_SWING, LIMB_SWING]));
        rapier.insert_impulse_joint(handles[0], handles[piece], joint);
    }
    handles
}

fn add_stand_in(rapier: &mut PhysicsWorld, vehicle: &Vehicle) -> RigidBodyHandle {
    let (model, (center, inertia)) = (vehicle.model(), vehicle.model().as_one_body());
    let body = RigidBodyBuilder::dynamic().gravity_scale(0.0).can_sleep(false).gyroscopic_forces_enabled(false);
    let body = body.additional_mass_properties(MassProperties::new(center, model.mass, inertia));
    let handle = rapier.insert_body(body.pose(isometry(vehicle.flight().pose)));
    let hull = model.hull().filter_map(|(from, to, radius)| collider(&Shape::Capsule { from, to, radius }));
    let wheels = model.wheel_drums().map(|(center, axis, radius, width)| {
        let pose = Isometry::from_parts(center, DQuat::from_rotation_arc(DVec3::Y, axis));
        let drum = ColliderBuilder::cylinder(0.5 * width, radius).position(pose);
        drum.friction(WHEEL_FRICTION).friction_combine_rule(CoefficientCombineRule::Min)
    });
    for part in hull.chain(wheels) {
        rapier.insert_collider(part.density(0.0).collision_groups(groups(VEHICLE, PIECE)), Some(handle));
    }
    handle
}
