//! The vehicles that are not ridden just now. Each has a pilot of its own, and no referee minds it.

use super::{LOOK, Run, TICK};
use crate::pilot::{Pilot, Source, Wishes};
use crate::stage::{Member, handling};
use skidpad_course::{Course, Referee, Sight};
use skidpad_sim::{AgentId, Placement};
use skidpad_spec::Result;
use std::sync::Arc;

#[derive(Clone)]
pub struct Other {
    pub id: AgentId,
    pub pilot: Pilot,
    /// It never begins an attempt, so the course asks nothing of this pilot.
    referee: Referee,
}

impl Other {
    /// Without an inputs file it is left as a person leaves it: it rolls out, and is then held.
    pub fn new(id: AgentId, member: &Member, course: &Arc<Course>) -> Self {
        let pilot = Pilot::starting(member.inputs.clone().map_or(Source::Person, Source::Inputs), member.start);
        Self { id, pilot, referee: Referee::new(course.clone(), Arc::new([])) }
    }
}

impl Run {
    pub(super) fn work_the_others(&mut self, is_look: bool) {
        let time = self.time();
        for Other { id, pilot, referee } in &mut self.state.others {
            let (sim, vehicle) = (&self.sim, self.sim.vehicle(*id));
            if is_look {
                let (world, motion) = (&*self.stage.world, &vehicle.motion());
                let sight = Sight { sim, agent: *id, world, vehicle, motion, seconds: LOOK };
                pilot.decide(&Wishes::default(), &sight, &handling(vehicle.model()), referee);
            }
            let controls = pilot.controls(time, vehicle, referee, TICK);
            self.sim.set_controls(*id, controls);
            if let Some(held) = &pilot.held {
                self.sim.vehicle_mut(*id).work_wheels(&held.wheels);
            }
        }
    }

    /// As [`Self::move_to`].
    pub fn move_other_to(&mut self, id: AgentId, placement: Placement) -> Result<()> {
        self.sim.place(id, placement)?;
        let pilot = self.pilot_mut(id);
        *pilot = Pilot::new(pilot.source.clone());
        self.work_the_others(false);
        Ok(())
    }

    /// Of any of the stage's vehicles.
    pub fn pilot_mut(&mut self, id: AgentId) -> &mut Pilot {
        self.state.others.iter_mut().find(|other| other.id == id).map_or(&mut self.state.pilot, |it| &mut it.pilot)
    }

    /// Makes `id` the ridden vehicle. Each keeps its pilot.
    pub fn switch(&mut self, id: AgentId) {
        let state = &mut self.state;
        let Some(other) = state.others.iter_mut().find(|other| other.id == id) else { return };
        std::mem::swap(&mut other.pilot, &mut state.pilot);
        other.id = self.stage.ridden;
        self.stage = self.stage.clone().riding(id);
        let vehicle = self.sim.vehicle(id);
        (state.motion, state.mishap, state.controls) = (vehicle.motion(), None, *vehicle.controls());
        state.referee.notice_jump();
    }
}
