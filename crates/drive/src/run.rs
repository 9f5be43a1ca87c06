//! The part of a drive that time governs, and that a rewind takes back: physics, pilot and referee.

mod others;
mod roads;

use crate::pilot::{Pilot, Source, Wishes};
use crate::stage::Stage;
use glam::DVec3;
use others::Other;
pub use roads::Destination;
use skidpad_control::Held;
use skidpad_course::{Course, Cue, Mishap, Outbox, Referee, Sight};
use skidpad_sim::{AgentId, Fault, Placement, Sim, Snapshot};
use skidpad_spec::Result;
use skidpad_vehicle::{Controls, Motion, Vehicle};
use std::sync::Arc;

/// Ticks in a second; one tick is one step of the physics.
pub const TICK_RATE: u32 = (1.0 / TICK) as u32;
/// s.
pub const TICK: f64 = skidpad_sim::STEP;
/// The referee judges and the pilot decides once in this many steps. It is well within a person's reaction time.
pub const STEPS_PER_LOOK: u64 = 4;
/// s.
pub const LOOK: f64 = STEPS_PER_LOOK as f64 * TICK;

pub fn ticks_in(seconds: f64) -> u64 {
    (seconds * f64::from(TICK_RATE)).round() as u64
}

pub fn seconds_in(ticks: u64) -> f64 {
    ticks as f64 / f64::from(TICK_RATE)
}

#[derive(Clone)]
pub struct Run {
    pub stage: Stage,
    pub sim: Sim,
    pub state: State,
    /// Its notes are texts for the rider that have not been collected yet.
    pub outbox: Outbox,
}

/// All that affects the next step, besides the simulation.
#[derive(Clone)]
pub struct State {
    pub steps: u64,
    /// Of the ridden vehicle.
    pub pilot: Pilot,
    pub others: Vec<Other>,
    pub referee: Referee,
    /// As of the last look.
    pub motion: Motion,
    pub mishap: Option<Mishap>,
    /// For the next step.
    pub controls: Controls,
    /// The direction of the simulation's gravity.
    pub down: DVec3,
    /// What the navigation system leads to.
    pub destination: Option<Arc<Destination>>,
}

/// A run at one instant.
#[derive(Clone)]
pub struct Moment {
    pub snapshot: Snapshot,
    pub state: State,
}

impl Run {
    /// With `steps` behind it, and `course` not yet begun.
    pub fn new(stage: Stage, course: Arc<Course>, placement: Placement, source: Source, steps: u64) -> Result<Self> {
        let mut sim = stage.place(placement, steps)?;
        sim.set_traffic(&course.traffic);
        let state = State {
            steps,
            pilot: Pilot::starting(source, placement),
            others: Vec::new(),
            referee: Referee::new(course, stage.venue.entrances.clone()),
            motion: sim.vehicle(stage.ridden).motion(),
            mishap: None,
            controls: Controls::default(),
            down: DVec3::NEG_Z,
            destination: None,
        };
        let mut run = Self { stage, sim, state, outbox: Outbox::default() };
        run.cast()?;
        run.work_controls();
        run.work_the_others(false);
        Ok(run)
    }

    /// s.
    pub fn time(&self) -> f64 {
        seconds_in(self.state.steps)
    }

    pub fn vehicle(&self) -> &Vehicle {
        self.sim.vehicle(self.stage.ridden)
    }

    pub fn sight(&self) -> Sight<'_> {
        let (sim, motion) = (&self.sim, &self.state.motion);
        Sight {
            sim,
            agent: self.stage.ridden,
            world: &self.stage.world,
            vehicle: self.vehicle(),
            motion,
            seconds: LOOK,
        }
    }

    pub fn step(&mut self, wishes: &Wishes) -> Result<(), Fault> {
        self.sim.step()?;
        self.state.steps += 1;
        let is_look = self.state.steps.is_multiple_of(STEPS_PER_LOOK);
        if is_look {
            self.look(wishes);
        }
        if is_look || !self.state.pilot.is_steady || self.vehicle().thrown() != 0 {
            self.work_controls();
        }
        if !self.state.others.is_empty() {
            self.work_the_others(is_look);
        }
        Ok(())
    }

    /// How many steps come before the one that ends in a look.
    pub fn steps_before_look(&self) -> u64 {
        STEPS_PER_LOOK - 1 - self.state.steps % STEPS_PER_LOOK
    }

    fn look(&mut self, wishes: &Wishes) {
        self.state.pilot.perceive(&mut self.sim, self.stage.ridden);
        let (state, world, vehicle) = (&mut self.state, &*self.stage.world, self.sim.vehicle(self.stage.ridden));
        state.motion = vehicle.motion();
        let sight =
            Sight { sim: &self.sim, agent: self.stage.ridden, world, vehicle, motion: &state.motion, seconds: LOOK };
        state.mishap = state.referee.judge(&sight, &mut self.outbox);
        if matches!(state.pilot.source, Source::Person) && !wishes.input.is_idle() && state.referee.give_way() {
            let steer = vehicle.steer_angle() / self.stage.model.max_steer_angle.max(0.01);
            state.pilot.hands.controls = Controls { throttle: state.controls.throttle, steer, ..Controls::default() };
        }
        state.pilot.decide(wishes, &sight, &self.stage.handling(), &state.referee);
        if state.down != state.referee.down() {
            state.down = state.referee.down();
            self.sim.set_gravity(state.down * world.gravity());
        }
        self.cue_props();
        if !self.stage.world.roads().is_empty() {
            self.mind_the_road();
        }
    }

    fn cue_props(&mut self) {
        for cue in self.outbox.cues.drain(..) {
            match cue {
                Cue::Reset(ids) => self.sim.props_mut().reset(ids),
                Cue::Go(ids) => self.sim.props_mut().go(ids),
            }
        }
    }

    pub fn work_controls(&mut self) {
        let (time, state) = (self.time(), &mut self.state);
        state.controls = state.pilot.controls(time, self.sim.vehicle(self.stage.ridden), &state.referee, TICK);
        self.sim.set_controls(self.stage.ridden, state.controls);
        if let Some(held) = &state.pilot.held {
            self.sim.vehicle_mut(self.stage.ridden).work_wheels(&held.wheels);
        }
    }

    /// Gives a vehicle's pilot what a script holds, from the coming step on.
    pub fn hold(&mut self, id: AgentId, held: Arc<Held>) {
        self.pilot_mut(id).held = Some(held);
        if id == self.stage.ridden { self.work_controls() } else { self.work_the_others(false) }
    }

    /// Begins an attempt at `course`, from where the vehicle is.
    pub fn begin(&mut self, course: Arc<Course>) {
        self.sim.set_traffic(&course.traffic);
        self.state.referee.begin(course, &self.state.motion, &mut self.outbox);
        self.cue_props();
        self.work_controls();
    }

    pub fn moment(&self) -> Moment {
        Moment { snapshot: self.sim.rough_snapshot(), state: self.state.clone() }
    }

    pub fn restore(&mut self, moment: &Moment) {
        self.sim.restore(&moment.snapshot);
        self.state.clone_from(&moment.state);
        // It may have been tuned since.
        self.sim.set_gravity(self.state.down * self.stage.world.gravity());
    }

    /// Gives the controls to the person, as they stand.
    pub fn hand_over(&mut self) {
        let pilot = &mut self.state.pilot;
        if !matches!(pilot.source, Source::Person) {
            let Controls { throttle, brake_front, brake_rear, steer, lean, lean_forward, .. } = self.state.controls;
            let held = Controls { throttle, brake_front, brake_rear, steer, lean, lean_forward, ..Controls::default() };
            (pilot.source, pilot.hands.controls) = (Source::Person, held);
            pilot.is_steady = false;
        }
    }

    /// Puts the vehicle somewhere else, with everyone back aboard. Time and the lesson go on.
    pub fn move_to(&mut self, placement: Placement) -> Result<()> {
        self.state.down = DVec3::NEG_Z;
        self.sim.set_gravity(self.state.down * self.stage.world.gravity());
        self.sim.place(self.stage.ridden, placement)?;
        self.state.motion = self.vehicle().motion();
        self.state.referee.notice_jump();
        let remote = self.state.pilot.guidance.remote;
        (self.state.pilot, self.state.mishap) = (self.state.pilot.moved(), None);
        self.state.pilot.guidance.remote = remote;
        self.work_controls();
        Ok(())
    }
}
