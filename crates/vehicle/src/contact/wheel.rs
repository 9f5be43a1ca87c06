//! A crowned wheel on the ground and on obstacles, with a tire patch wherever it touches.

use super::search::Search;
use super::sharp::is_sharp;
use super::{Approach, Contact, Core, Owner};
use crate::compliance::aligned;
use crate::model::Wheel;
use crate::state::Footprint;
use crate::step::Step;
use glam::{DVec2, DVec3, dvec2};
use skidpad_tire::Patch;

const MOST_PATCHES: usize = 3;
/// Within this sine of lying flat, a tire rests on its sidewall.
const ON_ITS_SIDE: f64 = 0.2;
/// By this sine of its lean, a flat tread touches as a round one does.
const ON_ITS_SHOULDER: f64 = 0.45;
/// One minus the cosine of the angle at which two patches on a tire no longer overlap.
const PATCH_SPREAD: f64 = 0.3;
/// Of a rim through its flattened tire, on dry asphalt.
const RIM_FRICTION: f64 = 0.5;

/// In the world. The wheel turns about `axis` and its body about `axle`; bushings let the two differ.
struct Hub {
    center: DVec3,
    axis: DVec3,
    axle: DVec3,
    /// m/s.
    velocity: DVec3,
}

impl Step<'_> {
    pub(crate) fn touch_wheels(&mut self) {
        for (index, wheel) in self.model.wheels.iter().enumerate() {
            let kinematics = &self.solver.kinematics;
            let (center, axle) =
                (kinematics.point(wheel.body, wheel.center), kinematics.direction(wheel.body, wheel.axis));
            let (give, axis) = wheel.compliance.as_ref().map_or((DVec2::ZERO, axle), |compliance| {
                let side = wheel.center.y.signum();
                let give = compliance.give(&self.old.wheels[index], side, self.dt);
                (give, aligned(axle, kinematics.direction(0, DVec3::Z), side, give))
            });
            let (crown, most) = (wheel.tire.crown_radius(), wheel.tire.most_deflection());
            let core = Core::Disc { center, axis, radius: wheel.tire.radius - crown };
            let velocity = kinematics.velocity(wheel.body, center);
            let range = crown + (1.5 * velocity.length() * self.dt - most).max(0.0);

            let (owner, hub) = (Owner::Wheel(index as u8), Hub { center, axis, axle, velocity });
            self.new.wheels[index] = Footprint { point: center, give, ..Footprint::default() };
            if is_sharp(self.nearby) || !self.nearby.obstacles.is_empty() {
                self.touch_in_several_places(index, wheel, &hub, &core, range);
            } else if let Some(approach) = self.approach_field(owner, &core).filter(|it| it.distance < range) {
                let contact = Contact::new(owner, None, None, approach);
                self.press_wheel(index, wheel, &hub, contact, (crown - approach.distance).clamp(0.0, most));
            }
        }
    }

    #[inline(never)]
    fn touch_in_several_places(&mut self, index: usize, wheel: &Wheel, hub: &Hub, core: &Core, range: f64) {
        let (crown, most) = (wheel.tire.crown_radius(), wheel.tire.most_deflection());
        let (owner, mut search) = (Owner::Wheel(index as u8), Search::new(range));
        if is_sharp(self.nearby) {
            search.on_sharp_field(owner, core, crown, hub.axis, self.world);
        } else if let Some(approach) = self.approach_field(owner, core) {
            search.offer(owner, None, None, approach);
        }
        search.among_obstacles(owner, core, (hub.center, wheel.tire.radius - crown), range, self.nearby, self.old);
        search.drop_hidden(|_, _| true);
        let found = &search.found[..search.found.len().min(MOST_PATCHES)];

        let depth_of = |contact: &Contact| (crown - contact.approach.distance).clamp(0.0, most);
        // Deepest last, so that the wheel's readings are that patch's.
        for (number, contact) in found.iter().enumerate().rev() {
            // Patches that overlap press on the same rubber, which must count once.
            let shared = found.iter().enumerate().filter(|&(other, _)| other != number).map(|(_, other)| {
                let overlap =
                    (1.0 - (1.0 - other.approach.normal.dot(contact.approach.normal)) / PATCH_SPREAD).max(0.0);
                overlap * depth_of(other).min(depth_of(contact)) / found.len() as f64
            });
            self.press_wheel(index, wheel, hub, *contact, depth_of(contact) - shared.sum::<f64>());
        }
    }

    #[inline(always)]
    fn approach_field(&self, owner: Owner, core: &Core) -> Option<Approach> {
        let last = self.old.contacts_of(owner).find(|contact| contact.obstacle.is_none());
        let mut normal = last.map_or(DVec3::Z, |contact| contact.approach.normal);
        // On gentle ground the last step's normal is almost right, and one look is enough.
        for tries_left in (0..4).rev() {
            let lowest = core.lowest(normal);
            let touch = self.world.field(lowest)?;
            if touch.normal.dot(normal) > 0.9999 || tries_left == 0 {
                return Some(core.approach_plane(lowest, touch));
            }
            normal = touch.normal;
        }
        None
    }

    /// Presses the tire there, and the rim too if it may come through within this step.
    #[inline(always)]
    fn press_wheel(&mut self, index: usize, wheel: &Wheel, hub: &Hub, mut contact: Contact, deflection: f64) {
        let friction = self.press_patch(index, wheel, hub, &mut contact, deflection);
        let rim_depth = wheel.tire.crown_radius() - wheel.tire.most_deflection() - contact.approach.distance;
        let closing = (-hub.velocity.dot(contact.approach.normal)).max(0.0);
        if self.new.contacts.try_push(contact).is_ok() && rim_depth + 1.5 * closing * self.dt > -0.005 {
            self.press(wheel.body, rim_depth, RIM_FRICTION * friction);
        }
    }

    /// Applies one patch's forces, and returns the ground's friction there.
    #[inline(always)]
    fn press_patch(
        &mut self,
        index: usize,
        wheel: &Wheel,
        &Hub { center, axis, axle, .. }: &Hub,
        contact: &mut Contact,
        deflection: f64,
    ) -> f64 {
        let (surface_id, surface) = self.ground_of(contact);
        let (tire, point, normal) = (&wheel.tire, contact.approach.point, contact.approach.normal);
        let kinematics = &self.solver.kinematics;
        // A wheel on its side has no heading, and does not roll.
        let upright = axis.cross(normal).length();
        let forward =
            if upright > 1e-6 { axis.cross(normal) * upright.recip() } else { normal.any_orthonormal_vector() };
        let left = normal.cross(forward);
        let camber = axis.dot(normal);
        // A flat tread's forces act in the wheel's center plane, until it leans so far that it rides on its shoulder.
        let flatness = if tire.is_flat { ((ON_ITS_SHOULDER - camber.abs()) * 5.0).clamp(0.0, 1.0) } else { 0.0 };
        let point = point + left * (flatness * camber * contact.approach.distance);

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
            load: tire.load(deflection, -velocity.dot(normal)),
            deflection,
            slip_velocity,
            rolling_speed: spin * arm,
            camber,
            bore_rate: rotation.dot(normal),
            friction: surface.friction,
            mass: wheel.resisting_mass,
        };
        let likeness = |old: &&Contact| old.approach.normal.dot(normal);
        let before = self.old.contacts_of(contact.owner).max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        contact.carcass = before.filter(|old| likeness(old) > 0.9).map(|old| old.carcass).unwrap_or_default();
        let grip = contact.carcass.advance(tire, &patch, self.dt);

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
        surface.friction
    }
}
