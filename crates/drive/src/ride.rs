//! A run and all that happens to it from outside its own time: commands, crashes, rewinds and the score.

mod cast;
mod cockpit;
mod cruising;
mod events;
mod lessons;
mod levers;
mod roving;
mod script;
mod sensors;
mod testing;

pub use cast::Newcomer;
pub use lessons::RESULT_TIME;

use crate::debrief::{Debrief, Incident};
use crate::journal::Journal;
use crate::library::Library;
use crate::pilot::{Source, Wishes};
use crate::rewind::{Next, Rewinder};
use crate::run::{Run, ticks_in};
use crate::words::Words;
use crate::{Command, Outcome};
use glam::DVec2;
use skidpad_control::Held;
use skidpad_course::{Mishap, Note, Tone};
use skidpad_sim::{Fault, Placement};
use skidpad_vehicle::Gear;
use std::sync::Arc;

/// A virtual driver who has crashed takes that spot at this share of the speed the next time.
const SOBERED: f64 = 0.7;
/// s.
const PATIENCE: f64 = 2.0;

#[derive(Clone)]
pub struct Ride {
    pub library: Library,
    pub run: Run,
    pub words: Words,
    pub wishes: Wishes,
    pub gear: Gear,
    pub journal: Journal,
    pub rewinder: Rewinder,
    pub is_paused: bool,
    pub fault: Option<Fault>,
    /// Why the last switch or tuning was not made.
    pub misfit: Option<String>,
    /// The person wants to choose the gears. Like their other wishes, a rewind does not take it back.
    is_manual: bool,
    /// The index of the present or the last lesson, and of the one whose vehicle and world are in use.
    pub lesson: usize,
    staged: usize,
    /// The lesson's question waits for an answer.
    pub is_asking: bool,
    /// Each grows by one when the stage changes, and when the vehicle jumps.
    pub revision: u32,
    pub jumps: u32,
    /// How many things have gone wrong, and the first and last of them.
    pub crashes: u32,
    pub first_crash: Option<(Mishap, String)>,
    pub last_cause: Option<String>,
    /// The last one, until it has played out; then its debrief.
    incident: Option<Incident>,
    pub debrief: Option<Debrief>,
    wants_debriefs: bool,
    /// Where a virtual driver has crashed, and how fast it will pass there, m/s.
    scars: Vec<(DVec2, f64)>,
    /// Ticks.
    stuck_for: u64,
    /// What a script holds on each vehicle, by its name.
    holds: Vec<(String, Arc<Held>)>,
    /// The keys of each sensor that a command has added, with its vehicle's name.
    added_sensors: Vec<(String, String)>,
    pub event_changes: events::EventChanges,
}

impl Ride {
    /// At the run's own scenario, which has not been begun.
    pub fn new(library: Library, run: Run) -> Self {
        let mut rewinder = Rewinder::default();
        rewinder.start_afresh(&run);
        Self {
            words: Words { text: library.text.clone(), is_metric: false },
            wishes: Wishes::default(),
            gear: library.scenario(crate::library::HUB).gear(),
            journal: Journal::default(),
            is_paused: false,
            fault: None,
            misfit: None,
            is_manual: false,
            lesson: 0,
            staged: 0,
            is_asking: false,
            revision: 0,
            jumps: 0,
            crashes: 0,
            first_crash: None,
            last_cause: None,
            incident: None,
            debrief: None,
            wants_debriefs: library.setup.person,
            scars: Vec::new(),
            stuck_for: 0,
            holds: Vec::new(),
            added_sensors: Vec::new(),
            event_changes: Default::default(),
            library,
            run,
            rewinder,
        }
    }

    pub fn has_person(&self) -> bool {
        self.library.setup.person
    }

    /// Whether a crash is taken back.
    pub fn rewinds(&self) -> bool {
        self.has_person()
            || self.run.state.referee.course().is_timed && matches!(self.run.state.pilot.source, Source::Driver(..))
    }

    pub fn obey(&mut self, command: &Command) {
        match *command {
            Command::Input { input } => self.take_controls(input.cleaned(), self.wishes.levers),
            Command::Levers { levers } => self.take_controls(self.wishes.keys, levers.map(crate::Levers::cleaned)),
            Command::Shift { up } if self.shifts_direction(up) => self.wishes.is_reversing = !up,
            Command::Rewind { held } => {
                self.rewinder.is_held = held && !self.is_asking;
                self.fault.take_if(|_| held);
            }
            Command::Pause { paused } => self.is_paused = paused,
            Command::Reset if self.rewinder.is_final() => self.restart(self.lesson),
            Command::Reset => {
                self.run.hand_over();
                self.rescue();
                self.start_afresh();
            }
            Command::Retry => self.restart(self.lesson),
            Command::Leave => self.leave(),
            Command::StartLesson { ref name } => self.library.find(name).into_iter().for_each(|it| self.restart(it)),
            Command::Choose { ref option } => self.choose(option),
            Command::Wear { gear } => self.wear(gear),
            Command::Continue if self.rewinder.is_debriefing() => self.rewinder.waits = false,
            Command::Prefer { metric, debriefs } => (self.words.is_metric, self.wants_debriefs) = (metric, debriefs),
            Command::ToggleFourWheelDrive => self.wishes.four_wheel_drive ^= self.run.stage.model.has_four_wheel_drive,
            Command::Lights { to } => {
                let now = self.wishes.lights.unwrap_or(self.run.state.controls.lights);
                self.wishes.lights = Some(to.unwrap_or(crate::frame::next_position(now)));
            }
            Command::Shift { up } if self.can_shift() => {
                self.run.hand_over();
                self.is_manual = true;
                self.run.state.pilot.hands.shift(up, self.run.sim.vehicle(self.run.stage.ridden));
            }
            Command::ToggleManual => self.is_manual ^= self.can_shift(),
            Command::Cruise { button } => self.press_cruise(button),
            Command::Fit { part, ref option, ref files } => self.fit(part, option, files),
            Command::Tune { ref key, ref value } => self.tune(key, value),
            Command::Switch { ref to } => self.switch(to.as_deref()),
            Command::Hold { ref vehicle, ref inputs } => self.for_script(|ride| ride.hold(vehicle, inputs)),
            Command::Place { ref vehicle, at } => self.for_script(|ride| ride.place(vehicle, at)),
            Command::Sensor { ref vehicle, ref toml } => self.for_script(|ride| ride.add_sensor(vehicle, toml)),
            Command::Spawn { .. } | Command::Remove { .. } | Command::DriveTo { .. } | Command::Send { .. } => {
                self.for_script(|ride| ride.direct(command));
            }
            Command::GoTo { ref place } => self.go_to(place),
            Command::Signal { .. } | Command::Navigate { .. } | Command::Dialog { .. } | Command::Detect => {
                self.work_cockpit(command);
            }
            Command::Tidy => self.tidy(),
            Command::Goal { .. } | Command::Mast { .. } | Command::Remote { .. } | Command::Shift { .. } => {
                self.rove(command);
            }
            _ => {}
        }
    }

    fn can_shift(&self) -> bool {
        let model = &self.run.stage.model;
        (model.has_cabin || model.is_single_track()) && model.gear_count() > 1
    }

    pub fn shifts_by_hand(&self) -> bool {
        self.is_manual && self.can_shift()
    }

    /// Time will not run back beyond now.
    fn start_afresh(&mut self) {
        self.rewinder.start_afresh(&self.run);
        self.incident = None;
    }

    /// Where the vehicle can be put at rest, best first: the last safe spot, the course's start, the world's.
    fn refuges(&mut self) -> impl Iterator<Item = Placement> + use<> {
        let (position, world) = (self.run.state.motion.position, &self.run.stage.world);
        let start = Placement { speed: 0.0, turn: Default::default(), ..self.run.state.referee.course().start };
        let start = Some(start).filter(|spot| world.water_depth(spot.position) <= 0.0);
        let home =
            Placement { position: world.start().position, heading: world.start().heading, ..Placement::default() };
        [self.rewinder.history.take_spot(position), start, Some(home)].into_iter().flatten()
    }

    fn rescue(&mut self) {
        if self.refuges().any(|spot| self.run.move_to(spot).is_ok()) {
            (self.fault, self.jumps) = (None, self.jumps + 1);
            self.rewinder.history.cut(&self.run);
        }
    }

    /// Spends one tick. After a fault, time stands still until the rider resets or rewinds.
    pub fn tick(&mut self) -> Result<(), Fault> {
        if self.is_paused || self.is_asking || self.fault.is_some() {
            return Ok(());
        }
        if let Some(debrief) = self.debrief.as_mut().filter(|_| self.rewinder.waits) {
            debrief.work();
        }
        if !self.rewinder.is_debriefing() {
            self.journal.tick(self.gear, &self.run.stage.model, self.run.state.motion.speed.abs() > 1.0);
        }
        self.pass_time().inspect_err(|fault| self.fault = Some(fault.clone()))?;
        self.follow_the_events();
        Ok(())
    }

    /// Spends up to `most` of the ticks before the next look, if nothing but physics can happen in them.
    pub fn glide(&mut self, most: u64) -> u64 {
        let ticks = if self.rewinds() || self.incident.is_some() { 0 } else { most.min(self.run.steps_before_look()) };
        for spent in 1..=ticks {
            self.journal.tick(self.gear, &self.run.stage.model, self.run.state.motion.speed.abs() > 1.0);
            if let Err(fault) = self.run.step(&self.wishes) {
                self.fault = Some(fault);
                return spent;
            }
        }
        ticks
    }

    fn pass_time(&mut self) -> Result<(), Fault> {
        match self.rewinder.tick(&mut self.run) {
            Next::Wait => return Ok(()),
            Next::Resume => self.resume(),
            Next::Rescue => self.rescue(),
            Next::Restart => self.restart(self.lesson),
            Next::Tumble => self.run.step(&Wishes { input: Default::default(), levers: None, ..self.wishes })?,
            Next::Ride => self.ride()?,
        }
        match self.rewinds() || self.incident.is_some() {
            true => self.rewinder.history.record(&self.run),
            false => self.rewinder.history.record_sparsely(&self.run),
        }
        if let Some(incident) = self.incident.take_if(|incident| incident.has_played_out(&self.run)) {
            self.debrief = Some(Debrief::new(&incident, &self.run, self.rewinder.history.moments(), &self.words));
        }
        Ok(())
    }

    /// After a rewind.
    fn resume(&mut self) {
        self.incident = None;
        // It would lead into the same crash again.
        self.run.state.pilot.guidance.order = None;
        match &mut self.run.state.pilot.source {
            _ if self.library.setup.person => self.run.hand_over(),
            Source::Driver(driver, _) => self.scars.iter().for_each(|&(point, speed)| driver.beware(point, speed)),
            _ => {}
        }
    }

    fn ride(&mut self) -> Result<(), Fault> {
        let has_ended = self.run.state.referee.attempt().is_some_and(|attempt| attempt.verdict.is_some());
        let is_touched = !self.wishes.input.is_idle();
        if is_touched || !self.has_person() {
            self.rewinder.notice_input();
        }
        if self.has_person() && (is_touched || has_ended) {
            self.run.hand_over();
        }
        if !self.holds.is_empty() {
            self.keep_holds();
        }
        let is_manual = self.shifts_by_hand();
        self.run.state.pilot.hands.take_gears(is_manual, self.run.sim.vehicle(self.run.stage.ridden));
        self.run.step(&self.wishes)?;
        let counts = if self.rewinds() { !self.rewinder.has_given_up() } else { self.crashes == 0 };
        if let Some(mishap) = self.run.state.mishap.filter(|_| counts) {
            self.crashed(mishap);
        }
        self.follow_the_lessons();
        if !self.has_person() && self.rewinds() {
            self.unstick();
        }
        Ok(())
    }

    /// A virtual driver who races into a rock asks for a reset, as a person would.
    fn unstick(&mut self) {
        let is_stuck = self.run.state.controls.throttle > 0.5 && self.run.state.motion.velocity.length() < 0.5;
        self.stuck_for = if is_stuck { self.stuck_for + 1 } else { 0 };
        if self.stuck_for > ticks_in(PATIENCE) {
            self.stuck_for = 0;
            self.rescue();
        }
    }

    fn crashed(&mut self, mishap: Mishap) {
        match (self.rewinds(), self.run.sim.company()) {
            (false, None) => self.rewinder.history.fill_in(&self.run),
            // The others cannot be run again.
            (false, Some(_)) => self.rewinder.history.cut(&self.run),
            (true, _) => {}
        }
        let referee = &self.run.state.referee;
        let cause = referee.cause(mishap).to_owned();
        self.journal.crashed(&cause);
        if referee.is_final(mishap) {
            self.journal.end(Outcome::Failed);
        }
        if let Some(text) = referee.comment(mishap) {
            let note = Note { from: referee.course().sender.clone(), text: text.to_owned(), tone: Tone::Warning };
            self.run.outbox.notes.push(note);
        }
        (self.crashes, self.debrief) = (self.crashes + 1, None);
        self.first_crash.get_or_insert_with(|| (mishap, cause.clone()));
        self.incident = Some(Incident::new(mishap, &self.run, self.gear));
        if self.rewinds() {
            self.rewinder.crashed(mishap, &self.run, self.wants_debriefs);
        }
        if !self.has_person() {
            let before = self.rewinder.history.at(self.run.state.steps.saturating_sub(ticks_in(1.0)));
            let speed = before.map_or(0.0, |moment| moment.state.motion.speed).max(2.0);
            self.scars.push((self.run.state.motion.position.truncate(), SOBERED * speed));
        }
        self.last_cause = Some(cause);
    }

    /// The last crash's, worked out in full.
    pub fn finished_debrief(&self) -> Option<Debrief> {
        let early = |incident: &Incident| incident.debrief_now(&self.run, &self.rewinder.history, &self.words);
        let mut debrief = self.incident.as_ref().map(early).or_else(|| self.debrief.clone())?;
        while debrief.work() {}
        Some(debrief)
    }
}
