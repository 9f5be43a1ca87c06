//! How a tire's patch moves over the ground, and what its forces do to the wheel.

use super::{Approach, Contact};
use crate::model::Wheel;
use crate::state::Footprint;
use crate::step::Step;
use glam::{DVec3, dvec2};
use skidpad_tire::{Carcass, Grip, Patch};
use skidpad_world::{Surface, SurfaceId};

/// Within this sine of lying flat, a tire rests on its sidewall.
const ON_ITS_SIDE: f64 = 0.2;
/// By this sine of its lean, a flat tread touches as a round one does.
const ON_ITS_SHOULDER: f64 = 0.45;

/// In the world. The wheel turns about `axis` and its body about `axle`; bushings let the two differ.
pub struct Hub {
    pub center: DVec3,
    pub axis: DVec3,
    pub axle: DVec3,
    /// m/s.
    pub velocity: DVec3,
}

/// A patch in the world.
pub struct Tread {
    pub patch: Patch,
    pub forward: DVec3,
    pub left: DVec3,
    normal: DVec3,
    point: DVec3,
    /// The sine of the angle between the axis and the normal.
    upright: f64,
    /// The rolling radius, and by how much that is more than the hub's height, m.
    arm: f64,
    extra_radius: f64,
    /// rad/s.
    spin: f64,
    rotation: DVec3,
    /// The patch's velocity for each rad/s of spin, because the axis is not the axle, m.
    skew: DVec3,
}

impl Step<'_> {
    /// `approach` is the contact's, on the ground as far as that has given. The tire's damper has `damping` of its effect.
    #[inline(always)]
    pub(super) fn tread(
        &self,
        wheel: &Wheel,
        &Hub { center, axis, axle, .. }: &Hub,
        (contact, approach): (&Contact, &Approach),
        deflection: f64,
        (friction, damping): (f64, f64),
    ) -> Tread {
        let (tire, point, normal) = (&wheel.tire, approach.point, approach.normal);
        let kinematics = &self.solver.kinematics;
        // A wheel on its side has no heading, and does not roll.
        let upright = axis.cross(normal).length();
        let forward =
            if upright > 1e-6 { axis.cross(normal) * upright.recip() } else { normal.any_orthonormal_vector() };
        let left = normal.cross(forward);
        let camber = axis.dot(normal);
        // A flat tread's forces act in the wheel's center plane, until it leans so far that it rides on its shoulder.
        let flatness = if tire.is_flat { ((ON_ITS_SHOULDER - camber.abs()) * 5.0).clamp(0.0, 1.0) } else { 0.0 };
        let point = point + left * (flatness * camber * approach.distance);

        // The tread rolls at a radius greater than the hub's height, since the belt does not shorten with it.
        let extra_radius = (tire.rolling_radius(deflection) - (tire.radius - deflection)) * upright;
        let spin = self.new.bodies.rate(wheel.spin);
        let skew = (axis - axle).cross(point - center);
        let velocity = kinematics.velocity(wheel.body, point) + skew * spin - contact.velocity_among(self.nearby);
        let rotation = kinematics.angular_velocity(wheel.body) + (axis - axle) * spin;
        let arm = axis.cross(center - point).dot(forward) + extra_radius;
        // The velocities are half a step older than the heading, which has turned meanwhile.
        let turned = 0.5 * self.dt * (rotation.dot(normal) - spin * camber) * spin * arm;
        let slip_velocity = dvec2(velocity.dot(forward) - spin * extra_radius, velocity.dot(left) + turned);
        let patch = Patch {
            load: tire.load(deflection, -velocity.dot(normal) * damping) * tire.firmness(camber),
            deflection,
            slip_velocity,
            rolling_speed: spin * arm,
            camber,
            bore_rate: rotation.dot(normal),
            friction,
            mass: wheel.resisting_mass,
        };
        Tread { patch, forward, left, normal, point, upright, arm, extra_radius, spin, rotation, skew }
    }

    #[inline(always)]
    pub(super) fn carcass_before(&self, contact: &Contact) -> Carcass {
        let likeness = |old: &&Contact| old.approach.normal.dot(contact.approach.normal);
        let before = self.old.contacts_of(contact.owner).max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        before.filter(|old| likeness(old) > 0.9).map(|old| old.carcass).unwrap_or_default()
    }

    #[inline(always)]
    pub(super) fn apply_tread(
        &mut self,
        index: usize,
        wheel: &Wheel,
        &Hub { axis, .. }: &Hub,
        tread: &Tread,
        grip: &Grip,
        (surface_id, surface): (SurfaceId, &Surface),
    ) {
        let &Tread { ref patch, forward, left, normal, point, upright, arm, extra_radius, spin, rotation, skew } =
            tread;
        let (tire, &Patch { camber, slip_velocity, .. }) = (&wheel.tire, patch);
        let force = forward * grip.force.x + left * grip.force.y + normal * patch.load;
        // Rolling resistance is dry friction on the axle. That reacts on the carrier, so the ground takes it back here.
        let resistance = surface.rolling_resistance * grip.resistance * patch.load * arm.abs();
        self.rolling_resistance[wheel.brake] += resistance;
        let reaction = resistance * spin.clamp(-1.0, 1.0);
        let mut torque = normal * grip.moment + forward * grip.overturning - axis * reaction;
        if upright < ON_ITS_SIDE {
            // A sidewall presses with a whole ring, which damps rocking as one point cannot.
            let damping = tire.vertical_damping * tire.radius * tire.radius * (1.0 - upright / ON_ITS_SIDE);
            torque -= rotation.reject_from_normalized(normal) * damping.min(0.25 * wheel.inertia / self.dt);
        }
        self.solver.push(wheel.body, point, force, torque);
        self.solver.drive(wheel.spin, reaction - grip.force.x * extra_radius + skew.dot(force));

        let footprint = &mut self.new.wheels[index];
        *footprint = Footprint {
            point,
            normal,
            forward,
            force: footprint.force + force,
            moment: footprint.moment + grip.moment,
            camber,
            give: footprint.give,
            slip_velocity,
            rolling_speed: patch.rolling_speed,
            grip_used: grip.used,
            sinkage: 0.0,
            surface: Some(surface_id),
        };
    }
}
