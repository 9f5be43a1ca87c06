//! The parts that can be switched and the figures that can be tuned during a drive. Each change is one `--set` key.

use crate::{Abilities, Stage};
use serde::{Deserialize, Serialize};
use skidpad_control::Ahead;
use skidpad_spec::{Document, Error, Files, Kind, Result, suggest};
use skidpad_vehicle::TractionLogic;
use skidpad_world::World;
use std::collections::BTreeSet;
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
    Airbag,
    TractionLogic,
    Skill,
    Cruise,
    LookAhead,
    SpeedAlert,
    CurveWarning,
    CollisionWarning,
    WarnSight,
    WarnSound,
    WarnThrottle,
    WarnHandle,
    WarnGlove,
    AdaptiveLights,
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
    /// Of the ridden vehicle's.
    fn key(self, stage: &Stage) -> String {
        format!("{}.{}", stage.fleet[stage.ridden.0].key, self.own_key().trim_start_matches("vehicle."))
    }

    fn own_key(self) -> &'static str {
        match self {
            Self::Model => "vehicle.model",
            Self::Tire => "vehicle.tire",
            Self::Steering => "vehicle.car.steering.model",
            Self::Gearbox => "vehicle.gearbox.kind",
            Self::Abs => "vehicle.assist.abs",
            Self::Traction => "vehicle.assist.traction",
            Self::Stability => "vehicle.assist.stability",
            Self::Airbag => "vehicle.assist.airbag",
            Self::TractionLogic => "vehicle.assist.traction_logic",
            Self::AdaptiveLights => "vehicle.assist.adaptive_lights",
            Self::Skill => "vehicle.rider.skill",
            Self::Cruise => "vehicle.assist.cruise",
            Self::LookAhead => "vehicle.assist.look_ahead",
            Self::SpeedAlert => "vehicle.assist.speed_alert",
            Self::CurveWarning => "vehicle.assist.curve_warning",
            Self::CollisionWarning => "vehicle.assist.collision_warning",
            Self::WarnSight => "vehicle.assist.warn.sight",
            Self::WarnSound => "vehicle.assist.warn.sound",
            Self::WarnThrottle => "vehicle.assist.warn.throttle",
            Self::WarnHandle => "vehicle.assist.warn.handle",
            Self::WarnGlove => "vehicle.assist.warn.glove",
        }
    }

    /// None for a tire, which may be any name or file.
    fn words(self) -> &'static [&'static str] {
        match self {
            Self::Model => &["7dof", "8dof", "9dof", "14dof"],
            Self::Tire => &[],
            Self::Steering => &["simple", "advanced"],
            Self::Gearbox => &["automatic", "manual"],
            Self::TractionLogic => &["fixed-slip", "lean-aware"],
            Self::Skill => &["novice", "expert", "very-expert"],
            _ => &["false", "true"],
        }
    }
}

/// What has been fitted so far.
#[derive(Clone)]
pub struct Workshop {
    /// The run's own, and those that have been given since.
    pub files: Files,
    given: BTreeSet<String>,
    /// Keys and values, in the order in which they were last set.
    changes: Vec<(String, String)>,
    /// What the scenario's events have set, each `KEY=VALUE`. Those above count over these.
    of_events: Vec<String>,
}

impl Workshop {
    pub fn new(files: Files) -> Self {
        Self { files, given: BTreeSet::new(), changes: Vec::new(), of_events: Vec::new() }
    }

    /// This workshop after one more switch on the ridden vehicle. Whether that takes it shows only when it is loaded.
    pub fn with(&self, stage: &Stage, part: Part, option: &str, files: &[GivenFile]) -> Result<Self> {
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
        // A file's name must stay text, whatever it looks like.
        let quoted = (part == Part::Tire && !option.is_empty()).then(|| toml::Value::from(option).to_string());
        Ok(next.changed(&part.key(stage), quoted.as_deref().unwrap_or(option)))
    }

    /// This workshop with one more figure tuned; an empty `value` takes that back.
    pub fn tuned(&self, stage: &Stage, key: &str, value: &str) -> Result<Self> {
        let (key, value) = (key.trim(), value.trim());
        check_tunable(stage, key)?;
        Ok(self.clone().changed(key, value))
    }

    /// This workshop, with these as all that events have set.
    pub fn after_events(&self, stage: &Stage, changes: &[String]) -> Result<Self> {
        for change in changes {
            check_tunable(stage, change.split_once('=').map_or(change.as_str(), |(key, _)| key).trim())?;
        }
        Ok(Self { of_events: changes.to_vec(), ..self.clone() })
    }

    /// Makes all its changes in the run's own scenario.
    pub fn apply(&self, document: &mut Document) -> Result<()> {
        self.of_events.iter().cloned().chain(self.changes()).try_for_each(|change| document.set(&change))
    }

    fn changed(mut self, key: &str, value: &str) -> Self {
        self.changes.retain(|(other, _)| other != key);
        self.changes.extend((!value.is_empty()).then(|| (key.to_owned(), value.to_owned())));
        self
    }

    /// Each as `--set` takes it.
    pub fn changes(&self) -> impl Iterator<Item = String> {
        self.changes.iter().map(|(key, value)| format!("{key}={value}"))
    }

    /// What can be switched on the vehicle of `stage`.
    pub fn fittings(&self, stage: &Stage) -> Vec<Fitting> {
        let load = stage.weight() / stage.model.wheel_names().count().max(1) as f64;
        let (car, abilities) = (stage.model.car(), Abilities::of(&stage.model));
        let gearbox = if abilities.has_clutch_pedal { "manual" } else { "automatic" };
        let is_bike = stage.model.two_wheeler().is_some() && stage.model.has_engine() && !abilities.is_pedaled;
        let switch = |is_offered: bool, is_on: bool| is_offered.then_some(if is_on { "true" } else { "false" });
        let skill = stage.model.single_track().and_then(|track| track.skill);
        let is_lean_aware = stage.model.assists().traction_logic == TractionLogic::LeanAware;
        let tire = self.changes.iter().find(|(key, _)| *key == Part::Tire.key(stage));
        let tire = tire.map(|(_, value)| value.parse().unwrap_or_else(|_| toml::Value::from(value.as_str())));
        let chosen = [
            (Part::Model, car.map(|car| car.model)),
            (
                Part::Tire,
                Some(tire.as_ref().and_then(toml::Value::as_str).unwrap_or_default()).filter(|_| !abilities.is_on_foot),
            ),
            (Part::Steering, car.map(|car| car.steering)),
            (Part::Gearbox, (abilities.has_cabin && abilities.gear_count > 1).then_some(gearbox)),
            (Part::Abs, switch(car.is_some() || is_bike, abilities.fitted.abs)),
            (Part::Traction, switch(car.is_some() || is_bike, abilities.fitted.traction)),
            (Part::Stability, switch(car.is_some(), abilities.fitted.stability)),
            (Part::Airbag, switch(is_bike, abilities.fitted.airbag)),
            (Part::TractionLogic, is_bike.then_some(if is_lean_aware { "lean-aware" } else { "fixed-slip" })),
            (Part::AdaptiveLights, switch(car.is_some() || is_bike, stage.model.assists().adaptive_lights)),
            (Part::Skill, skill.map(|skill| Part::Skill.words()[skill as usize])),
        ];
        let assists = stage.model.assists();
        let of_roads = [
            (Part::Cruise, assists.cruise),
            (Part::LookAhead, assists.look_ahead),
            (Part::SpeedAlert, assists.speed_alert),
            (Part::CurveWarning, assists.curve_warning),
            (Part::CollisionWarning, assists.collision_warning),
            (Part::WarnSight, assists.warn.sight),
            (Part::WarnSound, assists.warn.sound),
            (Part::WarnThrottle, assists.warn.throttle),
            (Part::WarnHandle, assists.warn.handle),
            (Part::WarnGlove, assists.warn.glove),
        ];
        let has_work = !stage.world.roads().is_empty() || stage.fleet.len() > 1;
        let of_roads = of_roads.map(|(part, is_on)| (part, switch(has_work && Ahead::is_fitted(&stage.model), is_on)));
        let fitting = |(part, chosen): (Part, Option<&str>)| {
            let chosen = chosen?.to_owned();
            let options = match part {
                Part::Tire => self.tires(load),
                _ => part.words().iter().map(|&word| word.to_owned()).collect(),
            };
            Some(Fitting { part, options, chosen })
        };
        chosen.into_iter().chain(of_roads).filter_map(fitting).collect()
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

fn check_tunable(stage: &Stage, key: &str) -> Result<()> {
    let is_within = |table: &str| key.strip_prefix(table).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    let of_world = World::TUNABLE.map(|name| format!("world.{name}"));
    // A vehicle that a script has added is not in the scenario.
    let vehicles = || stage.fleet.iter().map(|member| member.key.as_str()).filter(|it| !it.starts_with("spawned."));
    let of_vehicle = vehicles().any(|vehicle| is_within(vehicle) && key != vehicle);
    if key.contains('=') || !(of_vehicle || of_world.iter().any(|table| is_within(table))) {
        let tables = Vec::from_iter(vehicles().map(|vehicle| format!("{vehicle}.KEY")).chain(of_world)).join(", ");
        return Err(Error::new(format!("`{key}` cannot be changed during a run; these can: {tables}")));
    }
    Ok(())
}
