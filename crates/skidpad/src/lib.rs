//! Skidpad's Rust interface: run a scenario headless and read its channels.
//! Invariant: every type here is this crate's own, so that the crates beneath it are free to change.
//!
//! ```
//! let mut run = skidpad::Setup::new("free").vehicle("quad").set("start.speed=36 km/h").start()?;
//! run.advance(1.0)?;
//! assert!(run.channel("x").is_some_and(|x| x > 5.0));
//! assert_eq!(run.finish()?.outcome, skidpad::Outcome::Finished);
//! # Ok::<(), skidpad::Error>(())
//! ```

#![warn(missing_docs)]

use std::collections::BTreeMap;
use std::fmt;

use skidpad_drive::{Drive, TICK_RATE};

/// What to run. Each method does what the flag of its name does for `skidpad run`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Setup(skidpad_drive::Setup);

impl Setup {
    /// A scenario, by built-in name or file.
    pub fn new(scenario: impl Into<String>) -> Self {
        Self(skidpad_drive::Setup { scenario: Some(scenario.into()), ..Default::default() })
    }

    /// Replaces the scenario's vehicle, by built-in name or file.
    pub fn vehicle(mut self, vehicle: impl Into<String>) -> Self {
        self.0.vehicle = Some(vehicle.into());
        self
    }

    /// Replaces the scenario's world, by built-in name, world file, terrain file or map.
    pub fn world(mut self, world: impl Into<String>) -> Self {
        self.0.world = Some(world.into());
        self
    }

    /// Drives by a CSV file of controls over time.
    pub fn inputs(mut self, file: impl Into<String>) -> Self {
        self.0.inputs = Some(file.into());
        self
    }

    /// Drives by a virtual driver: `careful`, `reckless` or `autonomous`.
    pub fn driver(mut self, driver: impl Into<String>) -> Self {
        self.0.driver = Some(driver.into());
        self
    }

    /// Adds an override, `KEY=VALUE`.
    pub fn set(mut self, assignment: impl Into<String>) -> Self {
        self.0.set.push(assignment.into());
        self
    }

    /// The longest that the run lasts, s.
    pub fn duration(mut self, seconds: f64) -> Self {
        self.0.duration = Some(seconds);
        self
    }

    /// Varies a virtual driver's timing, the traffic and the sensors' noise.
    pub fn seed(mut self, seed: u32) -> Self {
        self.0.seed = seed;
        self
    }

    /// Reads the files and puts the vehicle at its start.
    pub fn start(&self) -> Result<Run, Error> {
        let (drive, _) = skidpad_host::files::start(&self.0).map_err(|error| Error::BadInput(error.to_string()))?;
        Ok(Run(drive))
    }
}

/// A simulation under way. A clone goes on from the same instant, on its own.
#[derive(Clone)]
pub struct Run(Drive);

impl fmt::Debug for Run {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Run").field("time", &self.0.time()).finish_non_exhaustive()
    }
}

impl Run {
    /// Simulates this many more seconds, to the nearest step, or until the run ends.
    pub fn advance(&mut self, seconds: f64) -> Result<(), Error> {
        if seconds.is_nan() || seconds < 0.0 {
            return Err(Error::BadInput(format!("the time to advance by is {seconds} s; it must be 0 or more")));
        }
        let ticks = (seconds * f64::from(TICK_RATE)).round() as u32;
        self.0.advance(ticks).map_err(|fault| Error::Diverged(fault.to_string()))
    }

    /// Simulates to the end.
    pub fn finish(&mut self) -> Result<Report, Error> {
        while !self.has_ended() {
            self.advance(1.0)?;
        }
        let report = self.0.report();
        let outcome = match report.outcome {
            skidpad_drive::Outcome::Passed => Outcome::Passed,
            skidpad_drive::Outcome::Failed => Outcome::Failed,
            skidpad_drive::Outcome::Finished => Outcome::Finished,
        };
        let skidpad_drive::Report { cause, time, digest, metrics, warnings, .. } = report;
        Ok(Report { outcome, cause, time, digest, metrics, warnings })
    }

    /// Whether the scenario has been decided or its time is up.
    pub fn has_ended(&self) -> bool {
        self.0.ended()
    }

    /// The names of the channels, as in a CSV log's header.
    pub fn channel_names(&self) -> impl Iterator<Item = &str> {
        self.0.channels().iter().map(|channel| &*channel.name)
    }

    /// Every channel's present value in SI units, in the order of [`Self::channel_names`].
    pub fn sample(&self) -> Vec<f64> {
        let mut values = Vec::new();
        self.0.sample(&mut values);
        values
    }

    /// One channel's present value in SI units.
    pub fn channel(&self, name: &str) -> Option<f64> {
        self.0.channels().iter().find(|channel| channel.name == name).map(|channel| channel.read(self.0.sim()))
    }

    /// What was assumed while the files were read.
    pub fn warnings(&self) -> &[String] {
        self.0.warnings()
    }
}

/// How a run ended, as `skidpad run --json` gives it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// Whether the scenario's goals were met.
    pub outcome: Outcome,
    /// Why it failed, in a word such as `rollover`.
    pub cause: Option<String>,
    /// Simulated time, s.
    pub time: f64,
    /// A hash of the last state. Within one release, the same setup gives the same digest on every machine.
    pub digest: String,
    /// The scenario's measurements, in SI units.
    pub metrics: BTreeMap<String, f64>,
    /// Why a metric is left out, and whatever else bears on how to read them.
    pub warnings: Vec<String>,
}

/// A scenario's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Its goals were met.
    Passed,
    /// See [`Report::cause`].
    Failed,
    /// It ran to its end, and had nothing to pass or fail.
    Finished,
}

/// Why there is no result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A name, file or value is wrong. The text gives the place and the remedy.
    BadInput(String),
    /// A number stopped being finite. The run stays at its last good state.
    Diverged(String),
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (Self::BadInput(message) | Self::Diverged(message)) = self;
        message.fmt(out)
    }
}

impl std::error::Error for Error {}
