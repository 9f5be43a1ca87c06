//! The vehicles that are not ridden just now. Each has a pilot of its own, and no referee minds it.

use super::{LOOK, Run, TICK};
use crate::pilot::{Pilot, Source, Wishes};
use crate::stage::{Member, handling};
use skidpad_control::{Manners, Motorist};
use skidpad_course::{DriverName, Part, Referee, Sight};
use skidpad_sim::{AgentId, Placement};
use skidpad_spec::{Random, Result};
use std::sync::Arc;

#[derive(Clone)]
pub struct Other {
    pub id: AgentId,
    pub pilot: Pilot,
    /// It never begins an attempt, so the course asks nothing of this pilot.
    referee: Referee,
}

impl Run {
    /// At the start, gives each vehicle its radio, and each of the others its pilot.
    pub(super) fn cast(&mut self) {
        let course = self.state.referee.course().clone();
        if let Some(spec) = &course.v2v {
            self.sim.set_v2v(spec.clone(), self.stage.venue.setup.seed.into());
        }
        self.sim.list_collisions();
        let first = Part { driver: None, has_radio: true };
        for (index, &part) in [first].iter().chain(&course.parts).enumerate().take(self.stage.fleet.len()) {
            self.cast_as(AgentId(index), part);
        }
    }

    /// Without a driver or an inputs file it is left as a person leaves it: it rolls out, and is then held.
    pub fn cast_as(&mut self, id: AgentId, part: Part) {
        if part.has_radio {
            self.sim.fit_radio(id);
        }
        if id == self.stage.ridden {
            return;
        }
        let (member, course) = (&self.stage.fleet[id.0], self.state.referee.course());
        let seed = Random::of(self.stage.venue.setup.seed.into(), &[&member.name, "driver"]).next_u64() as u32;
        let is_for_roads = |it: &Member| it.model.has_cabin || it.model.is_single_track();
        let has_roads = !self.stage.world.roads().is_empty();
        let source = match part.driver {
            // The course's plans are made for the first vehicle, which may have no place in a lane.
            Some(name) if !is_for_roads(&self.stage.fleet[0]) && is_for_roads(member) && has_roads => {
                let manners = if name == DriverName::Reckless { Manners::RECKLESS } else { Manners::CAREFUL };
                Source::Motorist(Box::new(Motorist::new(manners, seed)))
            }
            Some(name) => Source::driver(name, course, seed),
            None => member.inputs.clone().map_or(Source::Person, Source::Inputs),
        };
        let (pilot, referee) = (Pilot::starting(source, member.start), Referee::new(course.clone(), Arc::new([])));
        self.state.others.push(Other { id, pilot, referee });
    }

    pub fn work_the_others(&mut self, is_look: bool) {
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
            if is_look {
                pilot.announce(self.sim.roadway_mut(*id));
            }
            if let Some(held) = &pilot.held {
                self.sim.vehicle_mut(*id).work_wheels(&held.wheels);
            }
        }
    }

    /// As [`Self::move_to`].
    pub fn move_other_to(&mut self, id: AgentId, placement: Placement) -> Result<()> {
        self.sim.place(id, placement)?;
        let pilot = self.pilot_mut(id);
        *pilot = pilot.moved();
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
