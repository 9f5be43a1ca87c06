//! The parts of a vehicle that can be switched during a drive. Each switch is one `--set` key.

use crate::{Abilities, Stage};
use serde::{Deserialize, Serialize};
use skidpad_spec::{Document, Error, Files, Kind, Result, suggest};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use ts_rs::TS;

/// Of all the files in one command, which a recording holds as text. The longest tire files have a tenth of this.
const MOST_BYTES: usize = 1 << 20;
/// A built-in tire is offered if a wheel's share of the weight lies within these multiples of its nominal load.
const LOADS: Range<f64> = 0.55..1.45;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Model,
    Tire,
    Steering,
    Gearbox,
    Abs,
    Traction,
    Stability,
}

/// One part of the vehicle, and what `Command::Fit` can put there.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Fitting {
    pub part: Part,
    /// As `--set` takes them. An empty one stands for what the vehicle came with.
    pub options: Vec<String>,
    pub chosen: String,
}

/// A user's file that comes with a command, so that the log of commands stays the whole ride.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct GivenFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Part {
    fn key(self) -> &'static str {
        match self {
            Self::Model => "vehicle.model",
            Self::Tire => "vehicle.tire",
            Self::Steering => "vehicle.car.steering.model",
            Self::Gearbox => "vehicle.gearbox.kind",
            Self::Abs => "vehicle.assist.abs",
            Self::Traction => "vehicle.assist.traction",
            Self::Stability => "vehicle.assist.stability",
        }
    }

    /// None for a tire, which may be any name or file.
    fn words(self) -> &'static [&'static str] {
        match self {
            Self::Model => &["7dof", "8dof", "9dof", "14dof"],
            Self::Tire => &[],
            Self::Steering => &["simple", "advanced"],
            Self::Gearbox => &["automatic", "manual"],
            Self::Abs | Self::Traction | Self::Stability => &["false", "true"],
        }
    }
}

/// What has been fitted so far.
#[derive(Clone)]
pub struct Workshop {
    /// The run's own, and those that have been given since.
    pub files: Files,
    given: BTreeSet<String>,
    fitted: BTreeMap<Part, String>,
}

impl Workshop {
    pub fn new(files: Files) -> Self {
        Self { files, given: BTreeSet::new(), fitted: BTreeMap::new() }
    }

    /// This workshop after one more switch. Whether the vehicle takes it shows only when it is loaded.
    pub fn with(&self, part: Part, option: &str, files: &[GivenFile]) -> Result<Self> {
        if !(option.is_empty() || part == Part::Tire || part.words().contains(&option)) {
            return Err(Error::new(format!("`{option}` is no choice here; {}", suggest(option, part.words()))));
        }
        let size: usize = files.iter().map(|file| file.bytes.len()).sum();
        if size > MOST_BYTES {
            let message = format!("{} kB is too much for a tire; check that this is the right file", size >> 10);
            return Err(Error::in_file(option, message));
        }
        let mut next = self.clone();
        for GivenFile { name, bytes } in files {
            next.files.insert(name, bytes.as_slice());
            next.given.insert(name.clone());
        }
        match option {
            "" => next.fitted.remove(&part),
            _ => next.fitted.insert(part, option.to_owned()),
        };
        Ok(next)
    }

    pub fn is_untouched(&self) -> bool {
        self.fitted.is_empty()
    }

    /// Makes the switches in a scenario that has its vehicle inlined.
    pub fn apply(&self, scenario: &mut Document) -> Result<()> {
        self.fitted.iter().try_for_each(|(&part, option)| match part {
            // A file's name must stay text, whatever it looks like.
            Part::Tire => scenario.set(&format!("{}={}", part.key(), toml::Value::from(option.as_str()))),
            _ => scenario.set(&format!("{}={option}", part.key())),
        })
    }

    /// What can be switched on the vehicle of `stage`.
    pub fn fittings(&self, stage: &Stage) -> Vec<Fitting> {
        let load = stage.weight() / stage.model.wheel_names().count().max(1) as f64;
        let (car, abilities) = (stage.model.car(), Abilities::of(&stage.model));
        let gearbox = if abilities.has_clutch_pedal { "manual" } else { "automatic" };
        let switch = |is_on: bool| car.map(|_| if is_on { "true" } else { "false" });
        let chosen = [
            (Part::Model, car.map(|car| car.model)),
            (Part::Tire, Some(self.fitted.get(&Part::Tire).map_or("", String::as_str))),
            (Part::Steering, car.map(|car| car.steering)),
            (Part::Gearbox, (abilities.has_cabin && abilities.gear_count > 1).then_some(gearbox)),
            (Part::Abs, switch(abilities.fitted.abs)),
            (Part::Traction, switch(abilities.fitted.traction)),
            (Part::Stability, switch(abilities.fitted.stability)),
        ];
        let fitting = |(part, chosen): (Part, Option<&str>)| {
            let chosen = chosen?.to_owned();
            let options = match part {
                Part::Tire => self.tires(load),
                _ => part.words().iter().map(|&word| word.to_owned()).collect(),
            };
            Some(Fitting { part, options, chosen })
        };
        chosen.into_iter().filter_map(fitting).collect()
    }

    /// For a wheel that carries `load`, N.
    fn tires(&self, load: f64) -> Vec<String> {
        let fits = |name: &String| {
            skidpad_tire::find(&self.files, name).is_ok_and(|tire| LOADS.contains(&(load / tire.nominal_load())))
        };
        let builtins = self.files.builtin_names(Kind::Tire).into_iter().filter(fits);
        std::iter::once(String::new()).chain(builtins).chain(self.given.iter().cloned()).collect()
    }
}
