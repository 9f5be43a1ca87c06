//! What a test driver asks for: other parts and figures on the move, another vehicle, a lift to a place, and the cones stood up.

use super::Ride;
use crate::library::HUB;
use crate::stage::{Member, Stage};
use crate::workshop::Workshop;
use crate::{Abilities, GivenFile, Part};
use glam::DVec3;
use skidpad_sim::{AgentId, Placement, Turn};
use skidpad_spec::{Error, Result};
use std::sync::Arc;

/// A vehicle that is tilted beyond this, rad, or slides at a wider angle, is in no state to carry on from.
const MOST_TILT: f64 = 0.7;
const MOST_SIDE_SLIP: f64 = 1.0;
/// Slower than this, m/s, it stands.
const STANDING: f64 = 0.1;

impl Ride {
    /// Whether the vehicle is the rider's own, and not one that a lesson or its question has set.
    pub fn can_refit(&self) -> bool {
        self.staged == HUB && self.library.scenario(HUB).choice().is_none()
    }

    pub(super) fn fit(&mut self, part: Part, option: &str, files: &[GivenFile]) {
        let gear = self.run.vehicle().gear();
        self.change(self.library.workshop().with(&self.run.stage, part, option, files));
        if part == Part::Gearbox && self.misfit.is_none() {
            // Whoever asks for a manual gearbox wants to shift, from the gear that the old one was in.
            self.is_manual = self.run.stage.model.has_clutch_pedal();
            let controls = &mut self.run.state.pilot.hands.controls;
            if self.is_manual && gear > 0 {
                (controls.manual, controls.gear) = (true, gear);
            }
        }
        self.revision += u32::from(self.misfit.is_none());
    }

    pub(super) fn tune(&mut self, key: &str, value: &str) {
        self.retune(self.library.workshop().tuned(&self.run.stage, key, value));
    }

    pub(super) fn retune(&mut self, workshop: Result<Workshop>) {
        let before = self.run.stage.clone();
        self.change(workshop);
        // A slider sends many changes, and few of them change what is drawn or offered.
        let shown = |member: &Member| (serde_json::json!(member.model.outline()), Abilities::of(&member.model));
        let mut pairs = before.fleet.iter().zip(self.run.stage.fleet.iter());
        let is_new = pairs.any(|(old, new)| {
            !(Arc::ptr_eq(&old.model, &new.model) || old.model.is_laid_out_like(&new.model) && shown(old) == shown(new))
        });
        self.revision += u32::from(is_new);
    }

    /// What does not load or stand leaves everything as it was, and says why in `misfit`.
    fn change(&mut self, workshop: Result<Workshop>) {
        let result = workshop.and_then(|workshop| {
            if !self.can_refit() {
                return Err(Error::new(self.words.say("panel.in_lesson")));
            }
            let order = (HUB, self.gear, None);
            let stage = self.library.refitted(&self.run.stage, order, &workshop)?;
            self.carry_on_with(stage)?;
            self.library.refit(workshop, order, &self.run.stage);
            Ok(())
        });
        self.misfit = result.err().map(|error| error.to_string());
    }

    /// Puts the stage's vehicles and world in place of the present ones. Time, the props, the course and the driver's
    /// hands go on. One change concerns one vehicle at most.
    fn carry_on_with(&mut self, stage: Stage) -> Result<()> {
        for (id, member) in (0..).map(AgentId).zip(stage.fleet.iter()) {
            let (old, model) = (self.run.sim.vehicle(id).model(), member.model.clone());
            if Arc::ptr_eq(old, &model) {
                continue;
            } else if old.is_laid_out_like(&model) {
                self.run.sim.refit(id, model);
                continue;
            }
            let (is_ridden, moving) = (id == stage.ridden, self.under_way(id));
            let spot = moving.or_else(|| if is_ridden { self.refuges().next() } else { None });
            let controls = *self.run.sim.vehicle(id).controls();
            self.run.sim.replace(id, model, spot.unwrap_or(member.start))?;
            self.run.sim.set_controls(id, controls);
            if is_ridden {
                let state = &mut self.run.state;
                (state.motion, state.mishap) = (self.run.sim.vehicle(id).motion(), None);
                state.referee.notice_jump();
                (self.fault, self.jumps) = (None, self.jumps + u32::from(moving.is_none()));
            }
            // One model's snapshots mean nothing to another.
            self.start_afresh();
        }
        self.run.sim.set_world(stage.world.clone());
        self.run.stage = stage;
        self.remount_sensors();
        if !self.rewinds() {
            // A headless debrief simulates the past again, which only works with the figures that it had.
            self.rewinder.history.cut(&self.run);
        }
        Ok(())
    }

    /// To the vehicle with this name, or else to the next.
    pub(super) fn switch(&mut self, name: Option<&str>) {
        let stage = &self.run.stage;
        let next = AgentId((stage.ridden.0 + 1) % stage.fleet.len());
        let id = match name.map_or(Ok(next), |name| stage.find(name)) {
            Ok(id) if id != stage.ridden && (self.run.state.referee.is_busy() || self.is_asking) => {
                Err(self.words.say("panel.in_lesson"))
            }
            found => found.map_err(|error| error.to_string()),
        };
        if let Some(&id) = id.as_ref().ok().filter(|&&id| id != stage.ridden) {
            self.run.switch(id);
            (self.revision, self.jumps) = (self.revision + 1, self.jumps + 1);
            self.rewinder.history.forget_spots();
            self.start_afresh();
        }
        self.misfit = id.err();
    }

    /// Where the vehicle is and how it moves, unless it is crashing.
    fn under_way(&self, id: AgentId) -> Option<Placement> {
        let vehicle = self.run.sim.vehicle(id);
        let motion = vehicle.motion();
        let is_moving = motion.velocity.length() > STANDING;
        let is_sound = (self.run.state.mishap.is_none() || id != self.run.stage.ridden)
            && vehicle.thrown() == 0
            && motion.tilt < MOST_TILT
            && !(is_moving && motion.side_slip.abs() > MOST_SIDE_SLIP);
        let position = self.run.stage.world.ground_below(motion.position + 0.1 * DVec3::Z).filter(|_| is_sound)?;
        let turn = Turn {
            yaw_rate: motion.yaw_rate,
            side_slip: motion.side_slip,
            steer_angle: vehicle.steer_angle(),
            lean: 0.0,
        };
        let (speed, turn) = match is_moving {
            true => (motion.speed, turn),
            false => (0.0, Turn { steer_angle: turn.steer_angle, ..Turn::default() }),
        };
        Some(Placement { position, heading: motion.yaw, speed, turn })
    }

    pub(super) fn go_to(&mut self, name: &str) {
        if self.run.stage.world.place(name).is_some() && (self.journal.is_under_way() || self.is_asking) {
            self.leave();
        }
        let Some(place) = self.run.stage.world.place(name) else { return };
        self.run.hand_over();
        _ = self.put(Placement { position: place.position, heading: place.heading, ..Placement::default() });
    }

    /// A lesson minds its own props.
    pub(super) fn tidy(&mut self) {
        let cast = self.run.stage.venue.props.cast();
        for id in (0..cast.len()).filter(|&id| self.staged == HUB && cast[id].mover.is_none()) {
            self.run.sim.props_mut().reset(id..id + 1);
        }
    }
}
