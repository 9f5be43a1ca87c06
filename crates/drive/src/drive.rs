//! One run, from its setup to its report.

use crate::library::HUB;
use crate::listen::{Soundscape, listen};
use crate::ride::Ride;
use crate::run::{TICK_RATE, seconds_in, ticks_in};
use crate::screen::Screen;
use crate::start::{Start, start};
use crate::{Command, Findings, Frame, Reel, Report, Scene, SceneProp, SceneVehicle, Setup, Stage, Stamped, Still};
use skidpad_course::Course;
use skidpad_sim::{Channel, Fault, Sim};
use skidpad_spec::{Files, Result};

pub struct Drive {
    ride: Ride,
    /// None in a headless run.
    screen: Option<Screen>,
    tick: u64,
    /// The tick at which a headless run ends at the latest.
    last_tick: u64,
    log: Vec<Stamped>,
    /// With the revision that they belong to.
    channels: (u32, Vec<Channel>),
    warnings: Vec<String>,
}

impl Drive {
    pub fn new(setup: &Setup, files: &Files) -> Result<Self> {
        let Start { mut ride, duration, warnings } = start(setup, files)?;
        let mut screen = setup.person.then(|| Screen::new(&ride));
        screen.iter_mut().for_each(|screen| screen.catch_up(&mut ride, 0));
        let channels = (ride.revision, skidpad_sim::channels(&ride.run.sim));
        Ok(Self { ride, screen, tick: 0, last_tick: ticks_in(duration).max(1), log: Vec::new(), channels, warnings })
    }

    /// Logs `command` with the present tick and obeys it. A headless run has nobody to obey.
    pub fn send(&mut self, command: Command) {
        if let Some(screen) = &mut self.screen {
            self.ride.obey(&command);
            screen.obey(&command, &mut self.ride, self.tick);
            self.log.push(Stamped { tick: self.tick, command });
        }
        self.follow_the_stage();
    }

    /// Every command so far. Sent at the same ticks to a drive with the same setup, they give the same run.
    pub fn log(&self) -> &[Stamped] {
        &self.log
    }

    pub fn setup(&self) -> &Setup {
        &self.ride.library.setup
    }

    /// Lets `ticks` pass, or fewer if the run ends. A fault ends a headless run; a ride goes on after a reset.
    pub fn advance(&mut self, ticks: u32) -> Result<(), Fault> {
        let mut result = Ok(());
        for _ in 0..ticks {
            if self.ended() {
                break;
            }
            result = result.and(self.ride.tick());
            self.tick += 1;
            self.screen.iter_mut().for_each(|screen| screen.tick(&mut self.ride, self.tick));
        }
        self.follow_the_stage();
        self.ride.fault.clone().filter(|_| self.screen.is_none()).map_or(result, Err)
    }

    fn follow_the_stage(&mut self) {
        if self.channels.0 != self.ride.revision {
            self.channels = (self.ride.revision, skidpad_sim::channels(self.sim()));
        }
    }

    /// A ride with a person never ends.
    pub fn ended(&self) -> bool {
        let ride = &self.ride;
        self.screen.is_none()
            && (self.tick >= self.last_tick
                || ride.fault.is_some()
                || ride.fatal_crash().is_some() && !ride.rewinds()
                || ride.run.state.referee.attempt().is_some_and(|attempt| attempt.verdict.is_some()))
    }

    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// s.
    pub fn time(&self) -> f64 {
        self.ride.run.time()
    }

    /// The longest that a headless run lasts, s.
    pub fn duration(&self) -> Option<f64> {
        self.screen.is_none().then(|| seconds_in(self.last_tick))
    }

    pub fn sim(&self) -> &Sim {
        &self.ride.run.sim
    }

    /// The present world and vehicle.
    pub fn stage(&self) -> &Stage {
        &self.ride.run.stage
    }

    /// As [`Scene::revision`].
    pub fn revision(&self) -> u32 {
        self.ride.revision
    }

    /// The one that is or was last ridden.
    pub(crate) fn course(&self) -> &Course {
        self.ride.run.state.referee.course()
    }

    /// Of the present vehicle.
    pub fn channels(&self) -> &[Channel] {
        &self.channels.1
    }

    /// Replaces the contents of `values` with each channel's present value.
    pub fn sample(&self, values: &mut Vec<f64>) {
        values.clear();
        values.extend(self.channels().iter().map(|channel| channel.read(self.sim())));
    }

    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// How the run went, were it to end now.
    pub fn report(&self) -> Report {
        self.ride.report()
    }

    /// How many crashes and broken limits there have been. A run that goes on through them counts only its first.
    pub fn crashes(&self) -> u32 {
        self.ride.crashes
    }

    /// Of the last of those.
    pub fn cause(&self) -> Option<&str> {
        self.ride.last_cause.as_deref()
    }

    /// The last crash's debrief. This simulates whatever it still needs, on copies, which can take a second.
    pub fn debrief(&self) -> Option<(Findings, Reel)> {
        self.ride.finished_debrief().map(|debrief| (debrief.findings(&self.ride.words), debrief.reel))
    }

    /// The simulation's present instant, even during a debrief.
    pub fn still(&self) -> Still {
        Still::of(&self.ride.run)
    }

    pub fn frame(&self) -> Frame {
        let frame = match &self.screen {
            Some(screen) => screen.frame(&self.ride, self.tick),
            None => Screen::new(&self.ride).frame(&self.ride, self.tick),
        };
        Frame { sound: listen(&frame, &Soundscape::of(self.stage()), 1.0), ..frame }
    }

    pub fn scene(&self) -> Scene {
        let (library, stage @ Stage { world, venue, model, .. }) = (&self.ride.library, self.stage());
        let start = self.ride.run.state.motion.position;
        let prop = |actor: &skidpad_props::Actor| SceneProp {
            outline: actor.prop.outline.clone(),
            has_engine: actor.prop.has_engine,
        };
        Scene {
            revision: self.revision(),
            title: library.scenario(HUB).title().to_owned(),
            world: venue.name.clone(),
            landscape: venue.setup.clone(),
            surfaces: world.surfaces().iter().map(|surface| surface.name.clone()).collect(),
            vehicles: vec![SceneVehicle {
                outline: model.outline(),
                weight: stage.weight(),
                has_four_wheel_drive: model.has_four_wheel_drive,
            }],
            props: self.sim().props().cast().iter().map(prop).collect(),
            lessons: library.entries(self.course().start.position.truncate().into()),
            rewards: library.rewards(),
            translation: library.text.translation().clone(),
            start: start.to_array(),
            tick_rate: TICK_RATE,
            warnings: self.warnings.clone(),
        }
    }
}
