//! The vehicles that are not ridden just now. Each has a pilot of its own, and no referee minds it.

use super::{LOOK, Run, TICK};
use crate::pilot::{Autopilot, Pilot, Source, Wishes};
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
    pub(super) fn cast(&mut self) -> Result<()> {
        let course = self.state.referee.course().clone();
        let is_autonomous = matches!(self.state.pilot.source, Source::Autonomous(_));
        let first = Part { driver: is_autonomous.then_some(DriverName::Autonomous), has_radio: true };
        let parts = Vec::from_iter([first].into_iter().chain(course.parts.iter().copied()));
        let talks = parts.iter().any(|part| part.driver == Some(DriverName::Autonomous));
        if let Some(spec) = course.v2v.clone().or_else(|| talks.then(Arc::default)) {
            self.sim.set_v2v(spec);
        }
        self.sim.list_collisions();
        for (index, part) in parts.into_iter().enumerate().take(self.stage.fleet.len()) {
            self.check_part(&self.stage.fleet[index], part)?;
            self.cast_as(AgentId(index), part);
        }
        Ok(())
    }

    pub fn check_part(&self, member: &Member, part: Part) -> Result<()> {
        match part.driver {
            Some(DriverName::Autonomous) => Autopilot::check(&member.model, &self.stage.world),
            _ => Ok(()),
        }
    }

    /// Without a driver or an inputs file it is left as a person leaves it: it rolls out, and is then held.
    pub fn cast_as(&mut self, id: AgentId, part: Part) {
        if part.has_radio {
            self.sim.fit_radio(id);
        }
        if id == self.stage.ridden {
            return self.state.pilot.perceive(&mut self.sim, id);
        }
        let (member, course) = (&self.stage.fleet[id.0], self.state.referee.course());
        let seed = Random::of(self.stage.venue.setup.seed.into(), &[&member.name, "driver"]).next_u64() as u32;
        let is_for_roads = |it: &Member| it.model.has_cabin || it.model.is_single_track();
        let has_roads = !self.stage.world.roads().is_empty();
        let source = match part.driver {
            // The course's plans are made for the first vehicle, which may have no place in a lane.
            Some(name @ (DriverName::Careful | DriverName::Reckless))
                if !is_for_roads(&self.stage.fleet[0]) && is_for_roads(member) && has_roads =>
            {
                let manners = if name == DriverName::Reckless { Manners::RECKLESS } else { Manners::CAREFUL };
                Source::Motorist(Box::new(Motorist::new(manners, seed)))
            }
            Some(name) => Source::driver(name, course, seed),
            None => member.inputs.clone().map_or(Source::Person, Source::Inputs),
        };
        let (mut pilot, referee) = (Pilot::starting(source, member.start), Referee::new(course.clone(), Arc::new([])));
        pilot.perceive(&mut self.sim, id);
        self.state.others.push(Other { id, pilot, referee });
    }

    pub fn work_the_others(&mut self, is_look: bool) {
        let time = self.time();
        for Other { id, pilot, referee } in &mut self.state.others {
            if is_look {
                pilot.perceive(&mut self.sim, *id);
            }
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
