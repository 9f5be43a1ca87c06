//! One run, from its setup to its report.

use crate::load::Resolved;
use crate::pilot::{Source, Wishes};
use crate::ride::Ride;
use crate::run::{Run, Stage, TICK_RATE, seconds_in, ticks_in};
use crate::{Command, Entry, Frame, Scene, SceneVehicle, Setup, Stamped};
use serde::Serialize;
use skidpad_control::{Column, Driver, Inputs};
use skidpad_course::{Course, Crash, LONGEST, Outcome, Referee, Scenario, Verdict};
use skidpad_sim::{Channel, Fault, Sim};
use skidpad_spec::{Error, Files, Result, suggest};
use std::collections::BTreeMap;
use std::sync::Arc;

/// How long a headless run lasts if nothing says, s: without an end to reach, and with one.
const FREE_DURATION: f64 = 10.0;
const TIME_LIMIT: f64 = 300.0;

pub struct Drive {
    run: Run,
    /// None in a headless run.
    ride: Option<Ride>,
    tick: u64,
    /// The step at which a headless run ends at the latest.
    last_step: u64,
    first_crash: Option<Crash>,
    /// What stopped a headless run.
    fault: Option<Fault>,
    log: Vec<Stamped>,
    channels: Vec<Channel>,
    world_name: String,
    warnings: Vec<String>,
}

/// What `skidpad run --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    pub outcome: Outcome,
    /// Why it failed. A run that goes on through crashes gives its first one.
    pub cause: Option<String>,
    /// s.
    pub time: f64,
    /// Of the whole physical state, in hexadecimal.
    pub digest: String,
    pub metrics: BTreeMap<String, f64>,
}

impl Drive {
    pub fn new(setup: &Setup, files: &Files) -> Result<Self> {
        let resolved = Resolved::new(setup, files)?;
        let scenario = Scenario::read(&resolved.name, resolved.document.clone())?;
        let model = Arc::new(skidpad_vehicle::load(&resolved.section("vehicle")?, files)?);
        let inputs = setup.inputs.as_deref().map(|name| Inputs::open(files, name)).transpose()?;
        let stage = Stage { world: Arc::new(resolved.world(files)?), model };
        let placed = stage
            .place(scenario.start(&stage.world)?)
            .map_err(|error| resolved.document.error("vehicle", &error.message))?;
        let channels = skidpad_sim::channels(&placed.0);

        let mut courses = vec![scenario.course(&stage.world, &channels)?];
        let lessons = resolved.lessons(&scenario, &stage.world, &channels, files)?;
        courses.extend(lessons.into_iter().filter(|_| setup.person));
        let last_step = ticks_in(duration(setup, &courses[0], inputs.as_ref())?).max(1);
        let warnings = warnings(setup, &stage, &courses[0], inputs.as_ref());
        let source = source(setup, &courses[0], inputs)?;

        let mut run = Run::new(stage, placed, source, |motion, notes| Referee::new(courses.into(), 0, motion, notes));
        let mut ride = setup.person.then(|| Ride::new(&run));
        ride.iter_mut().for_each(|ride| ride.collect_notes(&mut run, 0));
        let (world_name, log) = (resolved.world_name, Vec::new());
        Ok(Self { run, ride, tick: 0, last_step, first_crash: None, fault: None, log, channels, world_name, warnings })
    }

    /// Logs `command` with the present tick and obeys it. A headless run has nobody to obey.
    pub fn send(&mut self, command: Command) {
        if let Some(ride) = &mut self.ride {
            ride.obey(&command, &mut self.run);
            self.log.push(Stamped { tick: self.tick, command });
        }
    }

    /// Every command so far. Sent at the same ticks to a drive with the same setup, they give the same run.
    pub fn log(&self) -> &[Stamped] {
        &self.log
    }

    /// Lets `ticks` pass, or fewer if the run ends. A fault ends a headless run; a ride goes on after a reset.
    pub fn advance(&mut self, ticks: u32) -> std::result::Result<(), Fault> {
        let mut result = Ok(());
        for _ in 0..ticks {
            if let Some(ride) = &mut self.ride {
                result = result.and(ride.tick(&mut self.run, self.tick + 1));
            } else if self.ended() {
                break;
            } else {
                self.fault = self.run.step(&Wishes::default()).err();
                self.first_crash = self.first_crash.or(self.run.state.crash);
            }
            self.tick += 1;
        }
        self.fault.clone().map_or(result, Err)
    }

    /// A ride with a person never ends.
    pub fn ended(&self) -> bool {
        let referee = &self.run.state.referee;
        self.ride.is_none()
            && (self.run.state.steps >= self.last_step
                || self.fault.is_some()
                || self.first_crash.is_some() && referee.course().ends_on_crash
                || referee.attempt().is_some_and(|attempt| attempt.verdict.is_some()))
    }

    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// s.
    pub fn time(&self) -> f64 {
        self.run.time()
    }

    /// The longest that a headless run lasts, s.
    pub fn duration(&self) -> Option<f64> {
        self.ride.is_none().then(|| seconds_in(self.last_step))
    }

    pub fn sim(&self) -> &Sim {
        &self.run.sim
    }

    /// The scenario, then the lessons that it offers.
    pub(crate) fn courses(&self) -> &[Course] {
        self.run.state.referee.courses()
    }

    pub fn channels(&self) -> &[Channel] {
        &self.channels
    }

    /// Replaces the contents of `values` with each channel's present value.
    pub fn sample(&self, values: &mut Vec<f64>) {
        values.clear();
        values.extend(self.channels.iter().map(|channel| channel.read(&self.run.sim)));
    }

    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// How the run went, were it to end now.
    pub fn report(&self) -> Report {
        let referee = &self.run.state.referee;
        let failed = |cause: &str| Verdict { outcome: Outcome::Failed, cause: Some(cause.to_owned()) };
        let Verdict { outcome, cause } = match (referee.attempt().and_then(|it| it.verdict.clone()), self.first_crash) {
            (Some(verdict), _) => verdict,
            _ if self.fault.is_some() => failed("diverged"),
            (_, Some(crash)) if referee.course().ends_on_crash => failed(crash.cause()),
            _ if referee.course().has_end() => failed("timeout"),
            (_, crash) => Verdict { outcome: Outcome::Finished, cause: crash.map(|crash| crash.cause().to_owned()) },
        };
        let metrics = referee.attempt().map(|attempt| attempt.metrics()).unwrap_or_default();
        Report { outcome, cause, time: self.time(), digest: format!("{:016x}", self.run.sim.digest()), metrics }
    }

    pub fn frame(&self) -> Frame {
        match &self.ride {
            Some(ride) => ride.frame(&self.run, self.tick),
            None => {
                let fault = self.fault.as_ref().map(Fault::to_string);
                Frame { fault, ..Ride::new(&self.run).frame(&self.run, self.tick) }
            }
        }
    }

    pub fn scene(&self) -> Scene {
        let (Stage { world, model }, courses) = (&self.run.stage, self.courses());
        let entry =
            |it: &Course| Entry { name: it.name.clone(), title: it.title.clone(), description: it.description.clone() };
        Scene {
            title: courses[0].title.clone(),
            world: self.world_name.clone(),
            surfaces: world.surfaces().iter().map(|surface| surface.name.clone()).collect(),
            vehicles: vec![SceneVehicle {
                outline: model.outline(),
                weight: model.mass * world.gravity(),
                has_four_wheel_drive: model.has_four_wheel_drive,
            }],
            lessons: courses.iter().filter(|course| course.has_end()).map(entry).collect(),
            start: courses[0].start.position.to_array(),
            tick_rate: TICK_RATE,
            warnings: self.warnings.clone(),
        }
    }
}

fn source(setup: &Setup, course: &Course, inputs: Option<Inputs>) -> Result<Source> {
    let driver = |style| Ok(Source::Driver(Driver::new(course.route.clone(), style, setup.seed)));
    match (setup.driver.as_deref(), inputs) {
        (Some(_), Some(_)) => Err(Error::new("a driver and an inputs file cannot both drive; leave one out")),
        (None, Some(inputs)) => Ok(Source::Inputs(Arc::new(inputs))),
        (None, None) => Ok(if setup.person { Source::Person } else { Source::None }),
        (Some("careful"), None) => driver(course.careful),
        (Some("reckless"), None) => driver(course.reckless),
        (Some(name), None) => {
            Err(Error::new(format!("there is no driver `{name}`; {}", suggest(name, ["careful", "reckless"]))))
        }
    }
}

/// s.
fn duration(setup: &Setup, course: &Course, inputs: Option<&Inputs>) -> Result<f64> {
    if let Some(asked) = setup.duration.filter(|&asked| !(asked > 0.0 && asked <= LONGEST)) {
        return Err(Error::new(format!("the duration is {asked} s; it must be above 0 and at most {LONGEST} s")));
    }
    let inputs_end = inputs.map(Inputs::end).filter(|&end| end > 0.0);
    let usual = if course.has_end() { TIME_LIMIT } else { inputs_end.unwrap_or(FREE_DURATION) };
    Ok(setup.duration.or(course.duration).unwrap_or(usual))
}

fn warnings(setup: &Setup, stage: &Stage, course: &Course, inputs: Option<&Inputs>) -> Vec<String> {
    let mut warnings = stage.world.warnings().to_vec();
    if !setup.person && setup.driver.is_none() && inputs.is_none() && course.goals.iter().any(|it| it.zone.is_some()) {
        warnings.push("nobody is driving; add `--driver careful` or `--inputs FILE.csv`".to_owned());
    }
    if !stage.model.has_four_wheel_drive && inputs.is_some_and(|it| it.columns().any(|it| it == Column::FourWheelDrive))
    {
        warnings.push(format!("`{}` has no four-wheel drive, so that column does nothing", stage.model.name));
    }
    warnings
}
