//! The part of a drive that time governs, and that a rewind takes back: physics, pilot and referee.

use crate::pilot::{Pilot, Source, Wishes};
use glam::DVec3;
use skidpad_control::Handling;
use skidpad_course::{Crash, Note, Referee, Sight};
use skidpad_sim::{AgentId, Fault, Placement, Sim, Snapshot};
use skidpad_spec::Result;
use skidpad_vehicle::{Controls, Model, Motion, Vehicle};
use skidpad_world::World;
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

/// A vehicle in a world.
#[derive(Clone)]
pub struct Stage {
    pub world: Arc<World>,
    pub model: Arc<Model>,
}

impl Stage {
    /// A simulation of the vehicle, settled at `placement`.
    pub fn place(&self, placement: Placement) -> Result<(Sim, AgentId)> {
        let mut sim = Sim::new(self.world.clone());
        let id = sim.add_vehicle(&self.model.name, self.model.clone(), placement)?;
        Ok((sim, id))
    }

    pub fn handling(&self) -> Handling {
        Handling { wheelbase: self.model.wheelbase, max_steer_angle: self.model.max_steer_angle }
    }
}

pub struct Run {
    pub stage: Stage,
    pub sim: Sim,
    pub id: AgentId,
    pub state: State,
    /// Texts for the rider that have not been collected yet.
    pub notes: Vec<Note>,
}

/// All that affects the next step, besides the simulation.
#[derive(Clone)]
pub struct State {
    pub steps: u64,
    pub pilot: Pilot,
    pub referee: Referee,
    /// As of the last look.
    pub motion: Motion,
    pub crash: Option<Crash>,
    /// For the next step.
    pub controls: Controls,
    /// The direction of the simulation's gravity.
    pub down: DVec3,
}

/// A run at one instant.
#[derive(Clone)]
pub struct Moment {
    pub snapshot: Snapshot,
    pub state: State,
}

impl Run {
    /// A run at its first instant. `referee` makes the referee from the vehicle's first motion.
    pub fn new(
        stage: Stage,
        (sim, id): (Sim, AgentId),
        source: Source,
        referee: impl FnOnce(&Motion, &mut Vec<Note>) -> Referee,
    ) -> Self {
        let (motion, mut notes) = (sim.vehicle(id).motion(), Vec::new());
        let (pilot, referee) = (Pilot::new(source), referee(&motion, &mut notes));
        let state =
            State { steps: 0, pilot, referee, motion, crash: None, controls: Controls::default(), down: DVec3::NEG_Z };
        let mut run = Self { stage, sim, id, state, notes };
        run.work_controls();
        run
    }

    /// s.
    pub fn time(&self) -> f64 {
        seconds_in(self.state.steps)
    }

    pub fn vehicle(&self) -> &Vehicle {
        self.sim.vehicle(self.id)
    }

    pub fn step(&mut self, wishes: &Wishes) -> std::result::Result<(), Fault> {
        self.sim.step()?;
        self.state.steps += 1;
        if self.state.steps.is_multiple_of(STEPS_PER_LOOK) {
            self.look(wishes);
        }
        self.work_controls();
        Ok(())
    }

    fn look(&mut self, wishes: &Wishes) {
        let (state, world, vehicle) = (&mut self.state, &*self.stage.world, self.sim.vehicle(self.id));
        state.motion = vehicle.motion();
        let sight = Sight { sim: &self.sim, world, vehicle, motion: &state.motion, seconds: LOOK };
        state.crash = state.referee.judge(&sight, &mut self.notes);
        state.pilot.decide(wishes, &state.motion, &self.stage.handling(), &state.referee, LOOK);
        if state.down != state.referee.down() {
            state.down = state.referee.down();
            self.sim.set_gravity(state.down * world.gravity());
        }
    }

    fn work_controls(&mut self) {
        let (time, state) = (self.time(), &mut self.state);
        state.controls = state.pilot.controls(time, &state.motion, &state.referee, TICK);
        self.sim.set_controls(self.id, state.controls);
    }

    pub fn moment(&self) -> Moment {
        Moment { snapshot: self.sim.snapshot(), state: self.state.clone() }
    }

    pub fn restore(&mut self, moment: &Moment) {
        self.sim.restore(&moment.snapshot);
        self.state.clone_from(&moment.state);
    }

    /// Gives the controls to the person, as they stand.
    pub fn hand_over(&mut self) {
        let pilot = &mut self.state.pilot;
        if !matches!(pilot.source, Source::Person) {
            let Controls { throttle, brake_front, brake_rear, steer, lean, lean_forward, .. } = self.state.controls;
            let held = Controls { throttle, brake_front, brake_rear, steer, lean, lean_forward, ..Controls::default() };
            (pilot.source, pilot.hands.controls) = (Source::Person, held);
        }
    }

    /// Puts the vehicle somewhere else, with a person on it. Time and the lesson go on.
    pub fn move_to(&mut self, placement: Placement) -> Result<()> {
        self.state.down = DVec3::NEG_Z;
        self.sim.set_gravity(self.state.down * self.stage.world.gravity());
        self.sim.place(self.id, placement)?;
        self.state.motion = self.vehicle().motion();
        self.state.referee.forget_crash();
        (self.state.pilot, self.state.crash) = (Pilot::new(Source::Person), None);
        self.work_controls();
        Ok(())
    }

    /// Goes to the start of the course at `index`, ready for a new attempt.
    pub fn restart(&mut self, index: usize) -> Result<()> {
        let courses = self.state.referee.courses().clone();
        self.move_to(courses[index].start)?;
        self.state.referee = Referee::new(courses, index, &self.state.motion, &mut self.notes);
        self.work_controls();
        Ok(())
    }
}
