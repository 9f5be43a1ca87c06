//! What a test driver asks for: other parts on the move, a lift to a place, and the cones stood up.

use super::Ride;
use crate::library::HUB;
use crate::stage::{RIDDEN, Stage};
use crate::{GivenFile, Part};
use glam::DVec3;
use skidpad_sim::{Placement, Turn};
use skidpad_spec::{Error, Result};

/// A vehicle that is tilted beyond this, rad, or slides at a wider angle, is in no state to carry on from.
const MOST_TILT: f64 = 0.7;
const MOST_SIDE_SLIP: f64 = 1.0;
/// Slower than this, m/s, it stands.
const STANDING: f64 = 0.1;

impl Ride {
    /// Whether the vehicle is the rider's own, and not one that a lesson or its question has set.
    pub fn can_refit(&self) -> bool {
        self.has_person() && self.staged == HUB && self.library.scenario(HUB).choice().is_none()
    }

    /// What does not load or stand leaves everything as it was, and says why in `misfit`.
    pub(super) fn fit(&mut self, part: Part, option: &str, files: &[GivenFile]) {
        let (before, gear) = (self.library.workshop().clone(), self.run.vehicle().gear());
        let result = before.with(part, option, files).and_then(|workshop| {
            if !self.can_refit() {
                return Err(Error::new(self.words.say("panel.in_lesson")));
            }
            self.library.refit(workshop);
            let (stage, _) = self.library.stage(HUB, self.gear, None)?;
            self.carry_on_with(stage)
        });
        match &result {
            Ok(()) if part == Part::Gearbox => {
                // Whoever asks for a manual gearbox wants to shift, from the gear that the old one was in.
                self.is_manual = self.run.stage.model.has_clutch_pedal();
                let controls = &mut self.run.state.pilot.hands.controls;
                if self.is_manual && gear > 0 {
                    (controls.manual, controls.gear) = (true, gear);
                }
            }
            Ok(()) => {}
            Err(_) => self.library.refit(before),
        }
        self.misfit = result.err().map(|error| error.to_string());
    }

    /// Puts the stage's vehicle in place of the present one. Time, the props, the course and the driver's hands go on.
    fn carry_on_with(&mut self, stage: Stage) -> Result<()> {
        let moving = self.under_way();
        let spot = moving.or_else(|| self.refuges().next()).unwrap_or_default();
        let mut sim = stage.place(spot, self.run.state.steps)?;
        if moving.is_some() {
            *sim.props_mut() = self.run.sim.props().rough_copy();
            sim.props_mut().survey_soon();
        }
        sim.set_gravity(self.run.sim.gravity());
        sim.set_controls(RIDDEN, self.run.state.controls);

        let state = &mut self.run.state;
        (state.motion, state.mishap) = (sim.vehicle(RIDDEN).motion(), None);
        state.referee.notice_jump();
        (self.run.sim, self.run.stage, self.fault) = (sim, stage, None);
        (self.revision, self.jumps) = (self.revision + 1, self.jumps + u32::from(moving.is_none()));
        // One model's snapshots mean nothing to another.
        self.start_afresh();
        Ok(())
    }

    /// Where the vehicle is and how it moves, unless it is crashing.
    fn under_way(&self) -> Option<Placement> {
        let (vehicle, motion) = (self.run.vehicle(), self.run.vehicle().motion());
        let is_moving = motion.velocity.length() > STANDING;
        let is_sound = self.run.state.mishap.is_none()
            && vehicle.thrown() == 0
            && motion.tilt < MOST_TILT
            && !(is_moving && motion.side_slip.abs() > MOST_SIDE_SLIP);
        let position = self.run.stage.world.ground_below(motion.position + 0.1 * DVec3::Z).filter(|_| is_sound)?;
        let turn = Turn { yaw_rate: motion.yaw_rate, side_slip: motion.side_slip, steer_angle: vehicle.steer_angle() };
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
        if self
            .run
            .move_to(Placement { position: place.position, heading: place.heading, ..Placement::default() })
            .is_ok()
        {
            (self.fault, self.jumps) = (None, self.jumps + 1);
            self.rewinder.history.forget_spots();
            self.start_afresh();
        }
    }

    /// A lesson minds its own props.
    pub(super) fn tidy(&mut self) {
        let cast = self.run.stage.venue.props.cast();
        for id in (0..cast.len()).filter(|&id| self.staged == HUB && cast[id].mover.is_none()) {
            self.run.sim.props_mut().reset(id..id + 1);
        }
    }
}
