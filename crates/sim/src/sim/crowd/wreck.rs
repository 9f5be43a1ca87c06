//! A road user who has been hit: a vehicle that skids to a stop on its wheels, or someone who falls.

use super::Passerby;
use super::body::{Body, Capsule, Overlap};
use arrayvec::ArrayVec;
use glam::{DVec3, Vec3Swizzles, dvec3};
use skidpad_road::UserKind;
use skidpad_spec::unit::GRAVITY;
use skidpad_traffic::Member;
use skidpad_vehicle::Pose;
use skidpad_world::{Nearby, Shape, Touch, World};

/// Of a wheel, m, and of its spring, rad/s. It is on its stop after this much travel, m.
const WHEEL: f64 = 0.33;
const RIDE: f64 = 10.0;
const TRAVEL: f64 = 0.15;
/// A tire's force for each m/s of slip and each kg that it carries, 1/s.
const SLIP_STIFFNESS: f64 = 60.0;
/// On dry asphalt: of locked tires, and of clothes and bodywork.
const TIRE_FRICTION: f64 = 0.8;
const FRICTION: f64 = 0.6;
/// A driver who has been hit locks the brakes after this long, s.
const REACTION: f64 = 0.8;
/// Limbs take the spin out of someone who tumbles, 1/s.
const LIMP: f64 = 1.5;
/// Nobody stays on two wheels that have been hit, rad/s.
const WOBBLE: f64 = 1.0;
/// Slower than this, m/s and rad/s, for this long, s, it lies still until it is touched again.
const CALM: (f64, f64) = (0.08, 1.5);

#[derive(Clone, Debug)]
pub struct Wreck {
    /// Its user is as of the last road step.
    pub member: Member,
    pub body: Body,
    /// Of its center of mass in the design frame, m.
    height: f64,
    /// s.
    pub age: f64,
    calm_for: f64,
}

/// Estimates for each kind: the mass for each cubic meter of the box around it, and the height of its center, as a share.
fn build(kind: UserKind, size: DVec3) -> (f64, f64) {
    match kind {
        UserKind::Car => (120.0 * size.element_product(), 0.38),
        UserKind::Van => (100.0 * size.element_product(), 0.36),
        UserKind::Truck | UserKind::Bus => (135.0 * size.element_product(), 0.35),
        UserKind::Motorcycle => (280.0, 0.42),
        UserKind::Bicyclist => (88.0, 0.55),
        UserKind::Pedestrian => (24.0 * size.z * size.z, 0.56),
    }
}

impl Wreck {
    /// As it is in the instant before the blow.
    pub fn of(member: Member) -> Self {
        let Passerby { kind, size, pose, velocity, .. } = Passerby::from(&member);
        let (mass, share) = build(kind, size);
        let (squares, height) = (size * size, share * size.z);
        let body = Body {
            mass,
            inertia: (squares.yzx() + squares.zxy()) * (mass / 14.0),
            center: pose.position + pose.rotation * DVec3::Z * height,
            rotation: pose.rotation,
            velocity,
            spin: DVec3::Z * (member.user.speed * member.curvature),
        };
        Self { member, body, height, age: 0.0, calm_for: 0.0 }
    }

    /// When it comes loose.
    pub fn upset(&mut self) {
        if matches!(self.member.user.kind, UserKind::Bicyclist | UserKind::Motorcycle) {
            self.body.spin += self.body.rotation * DVec3::X * if self.member.look & 1 == 0 { WOBBLE } else { -WOBBLE };
        }
    }

    pub fn has_four_wheels(&self) -> bool {
        !matches!(self.member.user.kind, UserKind::Pedestrian | UserKind::Bicyclist | UserKind::Motorcycle)
    }

    /// World from design.
    fn place(&self, point: DVec3) -> DVec3 {
        self.body.center + self.body.rotation * (point - DVec3::Z * self.height)
    }

    /// No part is farther from its center, m.
    pub fn reach(&self) -> f64 {
        0.65 * self.member.user.size.length()
    }

    /// What others press on.
    pub fn solid(&self) -> Shape {
        let (size, rotation) = (self.member.user.size, self.body.rotation);
        if self.member.user.kind == UserKind::Pedestrian {
            let radius = 0.45 * size.y;
            let [from, to] = [radius, size.z - radius].map(|z| self.place(DVec3::Z * z));
            return Shape::Capsule { from, to, radius };
        }
        // Upright, it goes on under the ground, or a bumper that is deep in it would find its way out downward.
        let below = if (rotation * DVec3::Z).z > 0.9 { 1.0 } else { 0.0 };
        let (center, half) = (self.place(DVec3::Z * 0.5 * (size.z - below)), 0.5 * (size + DVec3::Z * below));
        Shape::Box { center, rotation, half }
    }

    /// What it presses on others with.
    pub fn capsules(&self) -> impl Iterator<Item = Capsule> {
        let size = self.member.user.size;
        let radius = (0.45 * size.x.min(size.y)).min(0.3);
        let [x, y] = [size.x, size.y].map(|length| 0.5 * length - radius);
        let corners = [dvec3(x, y, 0.6), dvec3(-x, y, 0.6), dvec3(-x, -y, 0.6), dvec3(x, -y, 0.6)];
        let outline = (0..4).map(move |index| [corners[index], corners[(index + 1) % 4]]);
        let spine = [DVec3::Z * 0.6, DVec3::Z * (size.z - radius)];
        outline.chain([spine]).map(move |[from, to]| (self.place(from), self.place(to), radius))
    }

    /// The balls that it may lie on, besides four wheels: their centers in the design frame, and their radii.
    fn corners(&self) -> ArrayVec<(DVec3, f64), 8> {
        let (DVec3 { x, y, z }, mut corners) = (self.member.user.size, ArrayVec::new());
        for side in [1.0, -1.0] {
            if self.has_four_wheels() {
                let (x, y) = (0.4 * x, side * (0.5 * y - 0.2));
                corners.extend(
                    [(x, 0.45), (-x, 0.45), (0.5 * x, z - 0.2), (-x, z - 0.2)].map(|(x, z)| (dvec3(x, y, z), 0.2)),
                );
            } else if self.member.user.kind == UserKind::Pedestrian {
                corners.push((dvec3(0.0, side * 0.14, 0.82 * z), 0.13));
            } else {
                corners
                    .extend([(dvec3(side * 0.3 * x, 0.0, 0.06), 0.06), (dvec3(side * 0.12 * x, 0.0, 0.75 * z), 0.22)]);
            }
        }
        corners.extend((self.member.user.kind == UserKind::Pedestrian).then_some((DVec3::Z * 0.12, 0.12)));
        corners
    }

    pub fn is_awake(&self) -> bool {
        self.calm_for < CALM.1
    }

    /// A force for `dt` seconds.
    pub fn push(&mut self, point: DVec3, force: DVec3, dt: f64) {
        self.body.strike(point, force * dt);
        self.calm_for = 0.0;
    }

    /// `nearby` is scratch.
    pub fn step(&mut self, world: &World, gravity: DVec3, nearby: &mut Nearby, dt: f64) {
        self.age += dt;
        if !self.is_awake() {
            return;
        }
        world.gather(self.body.center, self.reach(), nearby);
        let (before, mut after) = (self.body, self.body);
        let touches = |point: DVec3| {
            let obstacles = nearby.obstacles.iter().map(|obstacle| obstacle.shape.touch(point));
            obstacles.chain(world.field(point)).min_by(|a, b| a.distance.total_cmp(&b.distance))
        };
        let grip = world.surface(world.surface_at(self.place(DVec3::ZERO))).friction;
        for (center, radius) in self.corners().into_iter().map(|(center, radius)| (self.place(center), radius)) {
            if let Some(Touch { distance, normal }) = touches(center).filter(|touch| touch.distance < radius) {
                let overlap = Overlap { depth: radius - distance, point: center - normal * distance, normal };
                after.strike(overlap.point, before.force_from(None, overlap, FRICTION * grip) * dt);
            }
        }
        for obstacle in nearby.obstacles.iter().filter(|it| it.shape.touch(before.center).distance < self.reach()) {
            if let Some(overlap) = Overlap::of(self.capsules(), &obstacle.shape) {
                after.strike(overlap.point, before.force_from(None, overlap, FRICTION) * dt);
            }
        }
        if self.has_four_wheels() {
            let size = self.member.user.size;
            for [x, y] in [[0.3, 0.42], [0.3, -0.42], [-0.3, 0.42], [-0.3, -0.42]] {
                let hub = self.place(dvec3(x * size.x, y * size.y, WHEEL));
                if let Some(touch) = touches(hub) {
                    let point = hub - touch.normal * touch.distance;
                    after.strike(point, self.tire_force(point, touch, grip) * dt);
                }
            }
        } else {
            after.spin *= 1.0 - LIMP * dt;
        }
        after.velocity += gravity * dt;
        after.drift(dt);
        let is_calm = after.velocity.length().max(after.spin.length()) < CALM.0;
        self.calm_for = if is_calm { self.calm_for + dt } else { 0.0 };
        if !self.is_awake() {
            (after.velocity, after.spin) = (DVec3::ZERO, DVec3::ZERO);
        }
        if self.age < REACTION {
            self.member.travel += after.velocity.dot(after.rotation * DVec3::X) * dt;
        }
        if (after.center + after.spin).is_finite() {
            self.body = after;
        }
    }

    /// m/s².
    fn braking(&self) -> f64 {
        if self.age < REACTION { self.member.braking } else { TIRE_FRICTION * GRAVITY }
    }

    /// Of the wheel whose hub has this `touch`, N.
    fn tire_force(&self, point: DVec3, Touch { distance, normal }: Touch, grip: f64) -> DVec3 {
        let (mass, velocity) = (0.25 * self.body.mass, self.body.velocity_at(point));
        let (bump, rising) = (WHEEL - distance, velocity.dot(normal));
        let spring = GRAVITY + RIDE * RIDE * (bump + 20.0 * (bump - TRAVEL).max(0.0));
        if spring <= 0.0 {
            return DVec3::ZERO;
        }
        let load = mass * (spring - RIDE * rising).max(0.0);
        let forward = (self.body.rotation * DVec3::X).reject_from_normalized(normal).normalize_or_zero();
        let wanted = (velocity - normal * rising) * (-mass * SLIP_STIFFNESS);
        // A wheel that still turns resists along its way with no more than its brake.
        let brake = if self.age < REACTION { mass * self.braking() } else { f64::INFINITY };
        let along = wanted.dot(forward);
        normal * load
            + (wanted + forward * (along.clamp(-brake, brake) - along)).clamp_length_max(TIRE_FRICTION * grip * load)
    }

    pub fn update_user(&mut self) {
        let (position, Body { center, rotation, velocity, .. }) = (self.place(DVec3::ZERO), self.body);
        let user = &mut self.member.user;
        user.direction = (rotation * DVec3::X).xy().normalize_or(user.direction);
        user.position = center.with_z(position.z.min(center.z));
        (user.speed, user.acceleration, user.signal) = (velocity.xy().dot(user.direction), 0.0, None);
    }

    pub fn passerby(&self) -> Passerby {
        let pose = Pose { position: self.place(DVec3::ZERO), rotation: self.body.rotation };
        let braking = if self.body.velocity.length() > CALM.0 { self.braking() } else { 0.0 };
        Passerby { pose, velocity: self.body.velocity, braking, is_hit: true, ..Passerby::from(&self.member) }
    }

    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        let Body { center, rotation, velocity, spin, .. } = self.body;
        [center, velocity, spin]
            .into_iter()
            .flat_map(|it| it.to_array())
            .chain(rotation.to_array())
            .chain([self.calm_for])
    }
}
