//! What a ride shows a person: the view, the phone, and the debrief's replay. None of it affects the ride.

mod monitor;
mod scanner;

pub use scanner::{LidarSlice, LidarView};

use crate::debrief::{Debrief, Reel};
use crate::hints::{Hints, Topic};
use crate::inbox::Inbox;
use crate::pilot::Source;
use crate::ride::Ride;
use crate::run::seconds_in;
use crate::view::{self, Mounts, TICKS_PER_SAMPLE, View};
use crate::{
    AfterDebrief, CameraMode, ChoiceFrame, ChoiceOption, Command, DebriefFrame, Frame, GearFrame, Playback, Still,
};

/// Of the debrief's replay, as a multiple of real time.
const SLOW_MOTION: f64 = 0.35;

#[derive(Clone)]
pub struct Screen {
    view: View,
    inbox: Inbox,
    hints: Hints,
    scanner: Option<Box<scanner::Scanner>>,
    /// As of the last sample.
    monitor: Option<crate::MonitorFrame>,
    /// As the ride's were when the view last looked.
    jumps: u32,
    revision: u32,
    lesson: usize,
    /// During a debrief; with the camera to go back to.
    replay: Option<(Playback, CameraMode)>,
}

impl Screen {
    pub fn new(ride: &Ride) -> Self {
        let view = View::new(Mounts::of(&ride.run.stage.model), ride.run.stage.world.clone(), Still::of(&ride.run));
        Self {
            view,
            inbox: Inbox::default(),
            hints: Hints::default(),
            scanner: None,
            monitor: None,
            jumps: ride.jumps,
            revision: ride.revision,
            lesson: ride.lesson,
            replay: None,
        }
    }

    /// After the ride has obeyed it.
    pub fn obey(&mut self, command: &Command, ride: &mut Ride, tick: u64) {
        self.catch_up(ride, tick);
        self.view.obey(command);
        self.replay.iter_mut().for_each(|(playback, _)| playback.obey(command));
        match command {
            Command::Lidar { view } => self.scanner = scanner::Scanner::new(*view),
            Command::Rewind { .. } => self.hints.learned(Topic::Rewind),
            Command::Camera { .. } | Command::NextCamera => self.hints.learned(Topic::Camera),
            Command::Fit { .. } | Command::GoTo { .. } => self.hints.learned(Topic::Panel),
            Command::Seek { .. } if self.replay.is_some() => self.view.cut(self.still(ride)),
            _ => {}
        }
    }

    fn debrief(ride: &Ride) -> Option<&Debrief> {
        ride.debrief.as_ref().filter(|_| ride.rewinder.is_debriefing())
    }

    /// What is to be seen now.
    pub fn still(&self, ride: &Ride) -> Still {
        match self.replay.zip(Self::debrief(ride)) {
            Some(((playback, _), debrief)) => playback.still(|index| &debrief.reel.stills[index]),
            None => {
                let name = self.view.watched.as_ref().map(|(name, _)| name.as_str());
                let watched = ride.run.sim.peers().iter().find(|peer| Some(peer.name()) == name);
                watched.map_or_else(|| Still::of(&ride.run), |peer| Still::seen_from(&ride.run, peer.position()))
            }
        }
    }

    /// Collects messages, and follows the ride through jumps and into and out of debriefs.
    pub fn catch_up(&mut self, ride: &mut Ride, tick: u64) {
        if std::mem::replace(&mut self.lesson, ride.lesson) != ride.lesson {
            self.inbox.clear();
        }
        ride.run.outbox.notes.drain(..).for_each(|note| self.inbox.deliver(note, tick));
        let debrief = Self::debrief(ride);
        let is_refitted = std::mem::replace(&mut self.revision, ride.revision) != ride.revision;
        if debrief.is_some() == self.replay.is_some() && self.jumps == ride.jumps {
            if is_refitted {
                self.view.refit(Mounts::of(&ride.run.stage.model), self.still(ride));
            }
            return;
        }
        if let Some((_, mode)) = self.replay.take() {
            self.view.camera.set_mode(mode);
        }
        if let Some(debrief) = debrief {
            let playback = Playback::new(debrief.reel.stills.len(), Reel::SPACING, SLOW_MOTION);
            self.replay = Some((playback, self.view.camera.mode()));
            self.view.camera.set_mode(CameraMode::Orbit);
        }
        self.jumps = ride.jumps;
        self.view.restage(Mounts::of(&ride.run.stage.model), ride.run.stage.world.clone());
        self.view.cut(self.still(ride));
    }

    /// After the ride has spent the tick numbered `tick`.
    pub fn tick(&mut self, ride: &mut Ride, tick: u64) {
        self.catch_up(ride, tick);
        self.scanner.iter_mut().for_each(|scanner| scanner.tick(ride, tick));
        if !ride.is_paused && self.replay.as_mut().is_some_and(|(playback, _)| playback.tick()) {
            self.view.cut(self.still(ride));
        }
        if !self.view.tick() {
            return;
        }
        self.view.sample(self.still(ride));
        self.monitor = monitor::read(&ride.run, self.monitor.as_ref(), seconds_in(TICKS_PER_SAMPLE));
        if ride.rewinder.is_active() || ride.is_asking || !matches!(ride.run.state.pilot.source, Source::Person) {
            self.hints.hush(&ride.run);
        } else if !ride.is_paused {
            self.hints.update(&ride.run, &ride.wishes, &self.view.gauges, seconds_in(TICKS_PER_SAMPLE));
        }
    }

    pub fn frame(&self, ride: &Ride, tick: u64) -> Frame {
        let (run, words) = (&ride.run, &ride.words);
        let mut frame = self.view.frame(tick);
        if self.replay.is_none() {
            (frame.time, frame.markers) = (run.time(), view::markers(&run.state.referee, words));
            frame.markers.extend(monitor::marker(ride));
            frame.lidar = self.scanner.as_ref().map(|scanner| scanner.slices.clone());
        }
        if self.replay.is_none() && matches!(run.state.pilot.source, Source::Person) {
            frame.vehicles[0].four_wheel_drive = ride.wishes.four_wheel_drive && run.stage.model.has_four_wheel_drive;
        }
        if self.replay.is_none() {
            frame.vehicles[0].dash.manual = ride.shifts_by_hand();
        }
        if frame.watched.is_some() {
            // A watcher's own time stands still, which would stop the dust and the rain.
            frame.time = run.sim.road_time();
        }
        frame.phone.target = view::target(&frame.markers, &run.state.motion, &ride.journal.passed);
        frame.phone.messages = self.inbox.messages(tick, words);
        frame.phone.hint = self.hints.key().map(|key| words.say(key));
        self.show_monitor(&mut frame, ride);
        if let Some(switch) = ride.wishes.lights.filter(|_| ride.is_paused && self.replay.is_none()) {
            frame.vehicles[0].dash.lights = crate::LightsFrame::of(&run.sim, run.stage.ridden, switch);
        }
        let weather = run.stage.world.weather_at(frame.camera.focus.into());
        let model = &run.stage.model;
        Frame {
            outdoors: crate::OutdoorsFrame::of(&run.stage.world, frame.time, weather),
            lesson: view::lesson(&run.state.referee, &ride.journal.score, words),
            navigation: crate::NavigationFrame::of(run),
            dialog: crate::DialogFrame::of(run, words),
            stimulus: run.state.referee.attempt().and_then(|attempt| attempt.stimulus()),
            gear: GearFrame { helmet: ride.gear.helmet, belt: model.belt, passenger: model.pillion },
            choice: choice(ride),
            rewind: ride.rewinder.frame(run, words),
            debrief: self.replay.zip(Self::debrief(ride)).map(|((playback, _), debrief)| DebriefFrame {
                findings: debrief.findings(words),
                playback: playback.frame(),
                crash_at: debrief.reel.crash_at,
                trace: debrief.trace.iter().step_by(3).copied().collect(),
                next: if ride.rewinder.is_final() { AfterDebrief::Restart } else { AfterDebrief::RideOn },
            }),
            journal: ride.journal.entries.clone(),
            paused: ride.is_paused,
            fault: ride.fault.as_ref().map(ToString::to_string),
            misfit: ride.misfit.clone(),
            changes: ride.library.workshop().changes().collect(),
            ..frame
        }
    }
}

fn choice(ride: &Ride) -> Option<ChoiceFrame> {
    let choice = ride.library.scenario(ride.lesson).choice().filter(|_| ride.is_asking)?;
    let options =
        choice.option.iter().map(|it| ChoiceOption { name: it.name.clone(), text: ride.words.in_units(&it.text) });
    let from = ride.run.state.referee.course().sender.clone();
    Some(ChoiceFrame { from, question: ride.words.in_units(&choice.question), options: options.collect() })
}
