//! A wheel on ground that is not plain: on soil, or on what is springy, lively, or grips unevenly.

use super::soil::{Footing, Sunk, earth};
use super::tread::Hub;
use super::wheel::RIM_FRICTION;
use super::{Contact, Owner};
use crate::model::Wheel;
use crate::step::Step;
use glam::DVec2;
use skidpad_tire::{Bearing, Patch};
use skidpad_world::{Surface, SurfaceId};

/// One of a wheel's contacts, before it is pressed.
#[derive(Clone, Copy)]
pub struct Touching {
    pub contact: Contact,
    /// Of the tire on rigid ground, or on its bed's floor, m.
    pub deflection: f64,
    /// A wheel has one bed. Where it touches soil elsewhere, that holds at the same depth.
    pub takes_bed: bool,
}

impl Step<'_> {
    /// Whether a wheel's bed would lower this contact. On the field it does until the wheel has climbed out.
    pub(super) fn has_floor(&self, contact: &Contact) -> bool {
        contact.obstacle.is_none() || self.ground_of(contact).1.soil.is_some()
    }

    /// The bed that a wheel is in, or begins.
    fn bed_for(&self, index: usize, wheel: &Wheel, hub: &Hub, contact: &Contact, id: SurfaceId) -> Option<Sunk> {
        let (before, point) = (&self.old.wheels[index], contact.approach.point);
        // What a springy surface gave, the next one must give too, or the wheel would be thrown up.
        let left_over = if before.surface == Some(id) || contact.obstacle.is_some() { 0.0 } else { before.sinkage };
        if let Some(mut sunk) = self.old.sunk_of(index).copied().filter(|_| self.has_floor(contact)) {
            sunk.bed.depth = sunk.bed.depth.max(left_over);
            return Some(sunk);
        }
        if self.world.surface(id).soil.is_none() {
            return (left_over > 0.0).then(|| Sunk::new(index, point, skidpad_world::Ruts::none(), left_over));
        }
        // One that was put here has sunk that far already.
        let (crown, old) = (wheel.tire.crown_radius(), self.old.contacts_of(Owner::Wheel(index as u8)));
        let was_from = old.map(|it| it.approach.distance).fold(crown, f64::min);
        let jump = was_from - contact.approach.distance - 1.5 * hub.velocity.length() * self.dt;
        Some(Sunk::new(index, point, self.ruts, jump.max(left_over)))
    }

    #[inline(never)]
    pub(super) fn press_yielding(
        &mut self,
        index: usize,
        hub: &Hub,
        touching: Touching,
        ground: (SurfaceId, &Surface),
    ) {
        let (Touching { mut contact, takes_bed, .. }, (id, surface)) = (touching, ground);
        let (wheel, normal, dt) = (&self.model.wheels[index], contact.approach.normal, self.dt);
        let (tire, crown, most) = (&wheel.tire, wheel.tire.crown_radius(), wheel.tire.most_deflection());
        let old_floor = self.old.sunk_of(index).filter(|_| self.has_floor(&contact)).map_or(0.0, |it| it.bed.depth);
        let bed = takes_bed.then(|| self.bed_for(index, wheel, hub, &contact, id)).flatten();
        let (reach, floor) = (crown - contact.approach.distance, bed.map_or(old_floor, |it| it.bed.depth));
        // Springy ground is in series with the tire, and keeps its damping ratio.
        let share = 1.0 / (1.0 + tire.vertical_stiffness * surface.softness);
        let shared_with_others = (reach - old_floor).clamp(0.0, most) - touching.deflection;
        let squeeze = (reach - floor - shared_with_others) * share;
        let deflection = squeeze.clamp(0.0, most);
        let give = deflection * tire.vertical_stiffness * surface.softness;

        let mut lowered = contact.approach;
        (lowered.point, lowered.distance) = (lowered.point - normal * (floor + give), lowered.distance + floor + give);
        let mut tread = self.tread(wheel, hub, (&contact, &lowered), deflection, (surface.friction, share.sqrt()));
        let mut sunk = floor;
        let Bearing { load, grip, drag } = match (bed, earth(surface, tire.width, self.gravity.length())) {
            (Some(bed), Some(earth)) => {
                let footing = Footing {
                    point: contact.approach.point,
                    left: tread.left,
                    stiffness: tire.vertical_stiffness * share + tire.vertical_damping * share.sqrt() / dt,
                    rim_load: self.old.force_before(&contact).dot(normal).max(0.0),
                    // A mesh or a box is found from outside, so the wheel's core must stay out of it.
                    room: if contact.obstacle.is_some() { 0.5 * crown } else { f64::INFINITY },
                };
                let bearing = self.bear(bed, &earth, &Patch { deflection: squeeze.min(most), ..tread.patch }, &footing);
                sunk = self.new.sunk.last().map_or(floor, |it| it.bed.depth);
                bearing
            }
            (bed, _) => {
                let mut drag = DVec2::ZERO;
                if let Some(mut bed) = bed {
                    drag = bed.climb_out(wheel, &tread.patch, dt);
                    self.new.sunk.extend((bed.bed.depth > 0.0).then_some(bed));
                }
                let across = surface.friction_across / surface.friction;
                contact.carcass = self.carcass_before(&contact);
                let grip = contact.carcass.advance_unevenly(tire, &tread.patch, across, dt);
                Bearing { load: tread.patch.load, grip, drag }
            }
        };
        tread.patch.load = load;
        self.apply_tread(index, wheel, hub, &tread, &grip, ground);
        let drag = tread.forward * drag.x + tread.left * drag.y;
        // It is pressure on a round rim, so it has no moment about the axle.
        let about_axle = (lowered.point - hub.center).cross(drag).dot(hub.axis);
        self.solver.push(wheel.body, lowered.point, drag, hub.axis * -about_axle);
        let footprint = &mut self.new.wheels[index];
        (footprint.force, footprint.sinkage) = (footprint.force + drag, (sunk + give).min(reach).max(0.0));

        if self.new.contacts.try_push(contact).is_err() {
            return;
        }
        let closing = (contact.velocity_among(self.nearby) - hub.velocity).dot(normal);
        let rim_depth = reach - sunk - give - most;
        let was_down = |old: &Contact| old.approach.normal.dot(normal) > 0.9 && crown - old.approach.distance > floor;
        if surface.bounces(closing) && reach > floor && !self.old.contacts_of(contact.owner).any(was_down) {
            // The tread's own friction goes on acting.
            self.press(wheel.body, 0.0, 0.0);
            self.rebound(surface.restitution * closing);
        } else if rim_depth + 1.5 * closing.max(0.0) * dt > -0.005 {
            self.press(wheel.body, rim_depth, RIM_FRICTION * surface.friction);
            self.adapt(surface, tread.forward);
        }
    }
}
