//! One run, from its setup to its report.

use crate::library::HUB;
use crate::listen::{Soundscape, listen};
use crate::ride::Ride;
use crate::run::{TICK_RATE, seconds_in, ticks_in};
use crate::scope::Scope;
use crate::screen::Screen;
use crate::stage::Member;
use crate::start::{Start, start};
use crate::{Abilities, Catalog, Command, Findings, Frame, Reel, Report, Setup, Stage, Stamped, Still};
use crate::{Scene, SceneChannel, SceneProp, SceneVehicle, ScriptChannel};
use skidpad_course::Course;
use skidpad_sim::{Channel, Fault, Sim};
use skidpad_spec::{Files, Result};
use skidpad_world::World;
use std::sync::Arc;

#[derive(Clone)]
pub struct Drive {
    pub(crate) ride: Ride,
    /// None in a headless run.
    screen: Option<Screen>,
    tick: u64,
    /// The tick at which a headless run ends at the latest.
    pub(crate) last_tick: u64,
    pub(crate) log: Vec<Stamped>,
    /// With the revision that they belong to.
    pub(crate) channels: (u32, Vec<Channel>),
    /// The present vehicle's own come last, from the index `warnings.0` on.
    warnings: (usize, Vec<String>),
    scope: Option<Scope>,
    /// While a host listens: those that it has not taken yet, each with its tick.
    pub(crate) readings: Option<Vec<(u64, std::sync::Arc<skidpad_sensor::Reading>)>>,
    /// Only in a shared world.
    pub(crate) sharing: Option<Box<crate::share::Sharing>>,
    pub(crate) kits: crate::peers::Kits,
}

impl Drive {
    pub fn new(setup: &Setup, files: &Files) -> Result<Self> {
        Self::within(None, setup, files)
    }

    /// With the `world` that `setup` names, if that has been built already.
    pub fn within(world: Option<Arc<World>>, setup: &Setup, files: &Files) -> Result<Self> {
        let Start { mut ride, duration, warnings } = start(world, setup, files)?;
        let mut screen = setup.person.then(|| Screen::new(&ride));
        screen.iter_mut().for_each(|screen| screen.catch_up(&mut ride, 0));
        let mut channels = (ride.revision, skidpad_sim::channels(&ride.run.sim));
        channels.1.extend(setup.script_channels.iter().map(ScriptChannel::channel));
        let warnings = (warnings.len(), [warnings, ride.run.stage.model.warnings.clone()].concat());
        let last_tick = ticks_in(duration).max(1);
        Ok(Self {
            ride,
            screen,
            tick: 0,
            last_tick,
            log: Vec::new(),
            channels,
            warnings,
            scope: None,
            readings: None,
            sharing: None,
            kits: Default::default(),
        })
    }

    /// Logs `command` with the present tick and obeys it.
    pub fn send(&mut self, command: Command) {
        let command = match &self.screen {
            Some(screen) => screen.interpret(command, &self.ride),
            None => command,
        };
        self.ride.obey(&command);
        self.obey_hub(&command);
        self.kits.notice(self.ride.run.sim.peers());
        if let Command::Publish { channel, value } = &command {
            self.publish(channel, *value);
        }
        self.screen.iter_mut().for_each(|screen| screen.obey(&command, &mut self.ride, self.tick));
        self.log.push(Stamped { tick: self.tick, command });
        self.follow_the_stage();
    }

    /// Why the last `Fit`, `Tune` or `Switch` changed nothing.
    pub fn misfit(&self) -> Option<&str> {
        self.ride.misfit.as_deref()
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
        let (mut result, end) = (Ok(()), self.tick + u64::from(ticks));
        while self.tick < end && !self.ended() {
            if self.screen.is_none() && self.scope.is_none() && !self.is_listening() {
                // The last tick is left for the full round below.
                self.tick += self.ride.glide(end.min(self.last_tick) - self.tick - 1);
                if self.ride.fault.is_some() {
                    break;
                }
            }
            let before = self.ride.run.state.steps;
            result = result.and(self.ride.tick());
            self.follow_the_stage();
            if let Some(scope) = self.scope.as_mut().filter(|_| self.ride.run.state.steps > before) {
                scope.look(&self.channels.1, &self.ride.run.sim);
            }
            self.tick += 1;
            if self.is_listening() && self.ride.run.state.steps > before {
                self.keep_readings();
            }
            self.follow_the_hub(before);
            self.screen.iter_mut().for_each(|screen| screen.tick(&mut self.ride, self.tick));
        }
        self.ride.fault.clone().filter(|_| self.screen.is_none()).map_or(result, Err)
    }

    fn follow_the_stage(&mut self) {
        if self.channels.0 == self.ride.revision {
            return;
        }
        let mut channels = skidpad_sim::channels(self.sim());
        channels.extend_from_slice(&self.channels()[self.channels().len() - self.setup().script_channels.len()..]);
        if !channels.iter().map(|it| &it.name).eq(self.channels().iter().map(|it| &it.name)) {
            self.take_samples();
        }
        self.channels = (self.ride.revision, channels);
        self.warnings.1.splice(self.warnings.0.., self.ride.run.stage.model.warnings.iter().cloned());
    }

    /// Starts or stops sampling every channel for [`Self::take_samples`]. It has no effect on the run.
    pub fn set_sampling(&mut self, is_on: bool) {
        self.scope = is_on.then(|| self.scope.take().unwrap_or_default());
    }

    /// The rows of the present channels since the last call, 100 to a simulated second. After a rewind, their times
    /// begin again from where the ride went on.
    pub fn take_samples(&mut self) -> Vec<f64> {
        self.scope.as_mut().map(|scope| std::mem::take(&mut scope.values)).unwrap_or_default()
    }

    /// The built-in content, in the rider's language.
    pub fn catalog(&self) -> Catalog {
        self.ride.library.catalog()
    }

    /// A ride with a person never ends.
    pub fn ended(&self) -> bool {
        let ride = &self.ride;
        self.screen.is_none()
            && (self.tick >= self.last_tick
                || ride.fault.is_some()
                || ride.is_stranded() && ride.run.state.referee.course().has_end()
                // In a shared world, a crash plays out for the others' sake.
                || ride.fatal_crash().is_some() && !ride.rewinds() && self.sharing.is_none()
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
        self.ride.revision + self.kits.revision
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
        &self.warnings.1
    }

    /// How the run went, were it to end now.
    pub fn report(&self) -> Report {
        self.ride.with_v2v(self.ride.with_assists(self.ride.with_goals(self.ride.report())))
    }

    /// The ridden vehicle's goal, and how it is going.
    pub fn goal(&self) -> Option<(crate::Goal, crate::GoalState)> {
        let navigator = &self.ride.run.state.pilot.guidance.navigator;
        navigator.goal().map(|goal| (goal, navigator.state()))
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
        Frame { scene: self.revision(), sound: listen(&frame, &Soundscape::of(self.stage()), 1.0), ..frame }
    }

    pub fn scene(&self) -> Scene {
        let (library, stage @ Stage { world, venue, .. }) = (&self.ride.library, self.stage());
        let start = self.ride.run.state.motion.position;
        let prop = |actor: &skidpad_props::Actor| SceneProp {
            outline: actor.prop.outline.clone(),
            has_engine: actor.prop.has_engine,
        };
        let mut lessons = library.entries(self.course().start.position.truncate().into());
        lessons.retain(|lesson| !(self.course().is_maneuver() && lesson.name == self.course().name));
        let channel = |it: &Channel| SceneChannel {
            name: it.name.clone(),
            unit: self.unit_of(it).to_owned(),
            meaning: library.text.translate(it.meaning),
        };
        let vehicle = |Member { name, model, .. }: &Member| SceneVehicle {
            name: name.clone(),
            outline: model.outline(),
            weight: model.mass * world.gravity(),
            has_four_wheel_drive: model.has_four_wheel_drive,
            title: library.text.translate(&model.name),
            abilities: Abilities::of(model),
            warnings: model.warnings.clone(),
        };
        Scene {
            revision: self.revision(),
            title: library.scenario(HUB).title().to_owned(),
            world: venue.name.clone(),
            landscape: venue.setup.clone(),
            surfaces: world.surfaces().iter().map(|surface| surface.name.clone()).collect(),
            vehicles: stage.shown().map(vehicle).collect(),
            peers: self.kits.scene(),
            props: self.sim().props().cast().iter().map(prop).collect(),
            fittings: if self.ride.can_refit() { library.workshop().fittings(stage) } else { Vec::new() },
            places: crate::scene::places(world, &library.text),
            destinations: crate::scene::destinations(world, &library.text),
            can_tidy: venue.props.cast().iter().any(|actor| actor.mover.is_none() && actor.prop.can_come_loose()),
            tuning: if self.ride.can_refit() { library.tuning_targets(stage) } else { Vec::new() },
            channels: self.channels().iter().map(channel).collect(),
            lessons,
            rewards: library.rewards(),
            translation: library.text.translation().clone(),
            start: start.to_array(),
            tick_rate: TICK_RATE,
            warnings: self.warnings().to_vec(),
        }
    }
}
