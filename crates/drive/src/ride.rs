//! What a run has only with a person on it: their commands, the view, the phone and rewind.

use crate::hints::{Hints, Topic};
use crate::inbox::Inbox;
use crate::pilot::{Source, Wishes};
use crate::rewind::{Next, Rewinder};
use crate::run::{Run, seconds_in};
use crate::view::{self, TICKS_PER_SAMPLE, View};
use crate::{Command, Frame, Phone};
use skidpad_course::{Note, Tone};
use skidpad_sim::{Fault, Placement};

pub struct Ride {
    wishes: Wishes,
    is_paused: bool,
    fault: Option<String>,
    /// In the present lesson.
    crashes: u32,
    rewinder: Rewinder,
    view: View,
    inbox: Inbox,
    hints: Hints,
}

impl Ride {
    pub fn new(run: &Run) -> Self {
        let mut rewinder = Rewinder::default();
        rewinder.start_afresh(run);
        let (wishes, inbox, hints) = Default::default();
        Self { wishes, is_paused: false, fault: None, crashes: 0, rewinder, view: View::new(run), inbox, hints }
    }

    pub fn obey(&mut self, command: &Command, run: &mut Run) {
        match *command {
            Command::Input { input } => self.wishes.input = input.cleaned(),
            Command::Rewind { held } => {
                self.rewinder.is_held = held;
                self.fault.take_if(|_| held);
                self.hints.learned(Topic::Rewind);
            }
            Command::Pause { paused } => self.is_paused = paused,
            Command::Reset => {
                self.rescue(run);
                self.rewinder.start_afresh(run);
            }
            Command::Retry => self.restart(run.state.referee.current(), run),
            Command::Leave => run.state.referee.leave(),
            Command::StartLesson { ref name } => {
                if let Some(index) = run.state.referee.courses().iter().position(|course| course.name == *name) {
                    self.restart(index, run);
                }
            }
            Command::ToggleFourWheelDrive => self.wishes.four_wheel_drive ^= run.stage.model.has_four_wheel_drive,
            Command::Camera { mode } => self.choose_camera(mode, run),
            Command::NextCamera => self.choose_camera(self.view.camera.mode().next(), run),
            Command::Orbit { yaw, pitch } => self.view.camera.orbit(yaw, pitch),
            Command::Zoom { factor } => self.view.camera.zoom(factor),
        }
    }

    fn choose_camera(&mut self, mode: crate::CameraMode, run: &Run) {
        self.hints.learned(Topic::Camera);
        self.view.camera.set_mode(mode);
        self.view.cut(run);
    }

    fn restart(&mut self, index: usize, run: &mut Run) {
        match run.restart(index) {
            Ok(()) => {
                (self.fault, self.crashes) = (None, 0);
                self.rewinder.history.forget_spots();
                self.rewinder.start_afresh(run);
                self.view.cut(run);
            }
            Err(error) => {
                run.notes.push(Note { from: "Skidpad".to_owned(), text: error.to_string(), tone: Tone::Warning })
            }
        }
    }

    /// Puts the vehicle down at rest: on the last safe spot, or else at the course's start, or else at the world's.
    fn rescue(&mut self, run: &mut Run) {
        let (position, home) = (run.state.motion.position, run.stage.world.start());
        let start = Placement { speed: 0.0, ..run.state.referee.course().start };
        let is_dry = |spot: &Placement| run.stage.world.water_depth(spot.position) <= 0.0;
        let start = Some(start).filter(is_dry);
        let passed = self.rewinder.history.take_spot(position);
        let home = Placement { position: home.position, heading: home.heading, speed: 0.0 };
        if [passed, start, Some(home)].into_iter().flatten().any(|spot| run.move_to(spot).is_ok()) {
            self.fault = None;
            self.rewinder.history.cut(run);
            self.view.cut(run);
        }
    }

    /// Spends the tick numbered `tick`. After a fault, time stands still until the rider resets or rewinds.
    pub fn tick(&mut self, run: &mut Run, tick: u64) -> Result<(), Fault> {
        let result = if self.is_paused || self.fault.is_some() { Ok(()) } else { self.pass_time(run) };
        if let Err(fault) = &result {
            self.fault = Some(fault.to_string());
        }
        self.collect_notes(run, tick);
        if self.view.tick(run) && !self.is_paused {
            if self.rewinder.is_active() || !matches!(run.state.pilot.source, Source::Person) {
                self.hints.hush(run);
            } else {
                self.hints.update(run, &self.wishes, &self.view.gauges, seconds_in(TICKS_PER_SAMPLE));
            }
        }
        result
    }

    pub fn collect_notes(&mut self, run: &mut Run, tick: u64) {
        run.notes.drain(..).for_each(|note| self.inbox.deliver(note, tick));
    }

    fn pass_time(&mut self, run: &mut Run) -> Result<(), Fault> {
        match self.rewinder.tick(run) {
            Next::Wait => return Ok(()),
            Next::Rescue => self.rescue(run),
            Next::Tumble => run.step(&Wishes { input: Default::default(), ..self.wishes })?,
            Next::Ride => self.ride(run)?,
        }
        self.rewinder.history.record(run);
        Ok(())
    }

    fn ride(&mut self, run: &mut Run) -> Result<(), Fault> {
        let is_touched = !self.wishes.input.is_idle();
        if is_touched {
            self.rewinder.notice_input();
        }
        if is_touched || run.state.referee.attempt().is_some_and(|attempt| attempt.verdict.is_some()) {
            run.hand_over();
        }
        let was_busy = run.state.referee.is_busy();
        run.step(&self.wishes)?;
        if !was_busy && run.state.referee.is_busy() {
            self.crashes = 0;
        }
        if let Some(crash) = run.state.crash.filter(|_| !self.rewinder.has_given_up()) {
            self.crashes += u32::from(was_busy);
            run.notes.push(run.state.referee.explain(crash));
            self.rewinder.crashed(crash, run);
        }
        Ok(())
    }

    pub fn frame(&self, run: &Run, tick: u64) -> Frame {
        let (motion, gauges) = (&run.state.motion, &self.view.gauges);
        let (markers, (margin, limit)) = (view::markers(&run.state.referee), gauges.margin());
        let is_riding = matches!(run.state.pilot.source, Source::Person);
        let four_wheel_drive =
            if is_riding { self.wishes.four_wheel_drive } else { run.state.controls.four_wheel_drive };
        Frame {
            tick: tick as f64,
            time: run.time(),
            blend: self.view.blend(),
            camera: self.view.camera_frame(run),
            vehicles: vec![self.view.vehicle_frame(run, four_wheel_drive)],
            phone: Phone {
                speed: motion.velocity.length(),
                level: gauges.level(),
                margin,
                limit,
                heading: skidpad_cue::wrap_angle(motion.yaw),
                target: view::target(&markers, motion),
                messages: self.inbox.messages(tick),
                hint: self.hints.text(),
            },
            markers,
            lesson: view::lesson(&run.state.referee, self.crashes),
            rewind: self.rewinder.frame(run),
            paused: self.is_paused,
            fault: self.fault.clone(),
        }
    }
}
