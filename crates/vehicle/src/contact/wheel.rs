//! A crowned wheel on the ground and on obstacles, with a tire patch wherever it touches.

use super::search::Search;
use super::sharp::is_sharp;
use super::tread::Hub;
use super::yielding::Touching;
use super::{Approach, Contact, Core, Owner};
use crate::compliance::aligned;
use crate::model::Wheel;
use crate::state::Footprint;
use crate::step::Step;
use glam::{DVec2, DVec3};

const MOST_PATCHES: usize = 3;
/// One minus the cosine of the angle at which two patches on a tire no longer overlap.
const PATCH_SPREAD: f64 = 0.3;
/// Of a rim through its flattened tire, on dry asphalt.
pub const RIM_FRICTION: f64 = 0.5;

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
                let floor = self.old.sunk_of(index).map_or(0.0, |sunk| sunk.bed.depth);
                let deflection = (crown - approach.distance - floor).clamp(0.0, most);
                self.press_wheel(index, wheel, &hub, Touching { contact, deflection, takes_bed: true });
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
        let sunk = self.old.sunk_of(index).map(|sunk| sunk.bed.depth);
        let floor_of = |contact: &Contact| sunk.filter(|_| self.has_floor(contact)).unwrap_or(0.0);
        // Soil hides a rock only as deep as the wheel has not sunk.
        search.drop_buried(|deeper, other| (floor_of(deeper) - floor_of(other)).max(0.0));
        let found = &search.found[..search.found.len().min(MOST_PATCHES)];

        let mut depths = [0.0; MOST_PATCHES];
        for (depth, contact) in depths.iter_mut().zip(found) {
            *depth = (crown - contact.approach.distance - floor_of(contact)).clamp(0.0, most);
        }
        let bed = if found.len() > 1 { found.iter().position(|contact| self.has_floor(contact)) } else { Some(0) };
        // Deepest last, so that the wheel's readings are that patch's.
        for (number, contact) in found.iter().enumerate().rev() {
            // Patches that overlap press on the same rubber, which must count once.
            let shared = found.iter().enumerate().filter(|&(other, _)| other != number).map(|(place, other)| {
                let overlap =
                    (1.0 - (1.0 - other.approach.normal.dot(contact.approach.normal)) / PATCH_SPREAD).max(0.0);
                overlap * depths[place].min(depths[number]) / found.len() as f64
            });
            let (deflection, takes_bed) = (depths[number] - shared.sum::<f64>(), bed == Some(number));
            self.press_wheel(index, wheel, hub, Touching { contact: *contact, deflection, takes_bed });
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
    fn press_wheel(&mut self, index: usize, wheel: &Wheel, hub: &Hub, touching: Touching) {
        let Touching { mut contact, deflection, .. } = touching;
        let ground @ (_, surface) = self.ground_of(&contact);
        if !surface.is_plain() || self.old.wheels[index].sinkage > 0.0 {
            return self.press_yielding(index, hub, touching, ground);
        }
        let tread = self.tread(wheel, hub, (&contact, &contact.approach), deflection, (surface.friction, 1.0));
        contact.carcass = self.carcass_before(&contact);
        let grip = contact.carcass.advance(&wheel.tire, &tread.patch, self.dt);
        self.apply_tread(index, wheel, hub, &tread, &grip, ground);

        let rim_depth = wheel.tire.crown_radius() - wheel.tire.most_deflection() - contact.approach.distance;
        let closing = (-hub.velocity.dot(contact.approach.normal)).max(0.0);
        if self.new.contacts.try_push(contact).is_ok() && rim_depth + 1.5 * closing * self.dt > -0.005 {
            self.press(wheel.body, rim_depth, RIM_FRICTION * surface.friction);
        }
    }
}
