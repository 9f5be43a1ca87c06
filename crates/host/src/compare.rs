//! Drives a vehicle by a measured log's inputs, and compares the two.

mod follow;
mod report;

use serde_json::{Value, json};
use skidpad_analysis::inputs::{self, PEDALS, STEERING};
use skidpad_analysis::{Errors, Log, Mapping, Table, Trace, mismatches};
use skidpad_drive::recording::resolved_toml;
use skidpad_drive::{Drive, Setup};
use skidpad_record::page::Provenance;
use skidpad_spec::Files;

use crate::{Error, Result, files};
use follow::Follower;

/// Of a Skidpad log's many channels, these are compared; and in any log they come first.
const MAIN: [&str; 11] = [
    "yaw_rate",
    "lat_acc",
    "side_slip",
    "roll",
    "speed",
    "long_acc",
    "pitch",
    "steer_torque",
    "steering_wheel_angle",
    "steer_angle",
    "engine_speed",
];

/// What a log is compared with, unless the user says.
pub const USUAL_VEHICLE: &str = "sedan";

/// What to compare, besides the log.
#[derive(Clone, Debug, Default)]
pub struct Terms {
    /// The vehicle, the world and the overrides.
    pub setup: Setup,
    /// A mapping file, and `CHANNEL=COLUMN`s that go over it.
    pub mapping: Option<String>,
    pub map: Vec<String>,
    /// The channels that drive the vehicle; without any, they are chosen.
    pub by: Vec<String>,
    /// Since the log's first row, s.
    pub from: Option<f64>,
    pub to: Option<f64>,
}

pub struct Comparison {
    pub log: Log,
    /// The channels that drive the vehicle.
    pub inputs: Vec<String>,
    /// They are not settled before the run.
    searches: bool,
    setup: Setup,
    files: Files,
    vehicle: String,
    /// The vehicle's channels that are compared, on the log's time.
    model: Vec<(String, Trace)>,
    /// Keys under `start`, with their values.
    start: Vec<(&'static str, f64)>,
    digest: String,
    fault: Option<String>,
}

impl Comparison {
    /// Reads the files, and finds any mistake in them.
    pub fn open(log: &str, terms: &Terms) -> Result<Self> {
        let mut files = skidpad_content::files();
        files.insert(log, files::read(log)?);
        Self::new(log, terms, files)
    }

    pub(crate) fn new(name: &str, terms: &Terms, mut files: Files) -> Result<Self> {
        let mapping = terms.mapping.as_deref().map(|name| files::load(&mut files, |files| Mapping::open(files, name)));
        let mut mapping = mapping.transpose()?.unwrap_or_default();
        terms.map.iter().try_for_each(|argument| mapping.set(argument))?;
        let table = Table::parse(name, &files.text(name)?)?;
        let setup = Setup { scenario: Some("free".to_owned()), ..terms.setup.clone() };
        let drive = files::load(&mut files, |files| Drive::new(&setup, files))?;
        let channels = Vec::from_iter(drive.channels().iter().map(|channel| (channel.name.as_str(), channel.unit)));
        let mut log = Log::read(&table, &mapping, &channels)?;
        log.warnings.extend_from_slice(drive.warnings());

        let (length, to) = (log.time[log.time.len() - 1], terms.to.unwrap_or(f64::MAX));
        log.crop(terms.from.unwrap_or(0.0), to);
        let inputs = if log.time.is_empty() { Vec::new() } else { inputs::choose(&log, &terms.by)? };
        // A logger's channels need not all begin together.
        let begins = inputs.iter().filter_map(|channel| Some(log.trace(channel)?.span()[0]));
        log.crop(begins.fold(0.0, f64::max), to);
        if log.time.first() == log.time.last() {
            let message = format!(
                "no time is left to compare; `--from` and `--to` count from the first row, and the last is {length} s later"
            );
            return Err(Error::in_file(name, message));
        }

        let is_compared = |channel: &&str| {
            let is_wanted =
                |signal: &skidpad_analysis::Signal| signal.is_mapped || !log.is_own || MAIN.contains(channel);
            log.signal(channel).is_some_and(is_wanted) && !PEDALS.contains(channel) && *channel != "steer"
        };
        let others = channels.iter().map(|(name, _)| *name).filter(|name| !MAIN.contains(name));
        let model = MAIN.into_iter().chain(others).filter(is_compared).map(|name| (name.to_owned(), Trace::default()));
        let model = Vec::from_iter(model);
        if model.iter().all(|(channel, _)| inputs.contains(channel)) {
            let remedy = "name its columns, as in `--map \"yaw_rate=COLUMN [deg/s]\"`";
            log.warnings.push(format!("{name}: no response of the vehicle was found in it; {remedy}"));
        }
        let vehicle = drive.stage().model.name.clone();
        let searches = log.is_own && terms.by.is_empty() && log.signals.iter().all(|signal| !signal.is_mapped);
        Ok(Self {
            log,
            inputs,
            searches,
            setup,
            files,
            vehicle,
            model,
            start: Vec::new(),
            digest: String::new(),
            fault: None,
        })
    }

    /// The names of the files that it reads.
    pub fn reads(&self) -> Vec<String> {
        self.files.user_files().map(|(name, _)| name.to_owned()).collect()
    }

    /// Simulates. `progress` gets the seconds that are done and those that there are, in each of a few passes.
    pub fn run(&mut self, mut progress: impl FnMut(f64, f64)) -> Result<()> {
        let channels = Vec::from_iter(self.model.iter().map(|(name, _)| name.clone()));
        let mut follower = Follower::new(&self.log, &self.setup, &self.files, &channels, &mut progress);
        let (start, estimated) = follower.first_state(&self.inputs)?;
        let (inputs, pass) = match self.searches {
            true => follower.search(&self.inputs, &start)?,
            false => (self.inputs.clone(), follower.follow(&self.inputs, &start)?),
        };
        self.inputs = inputs;
        if !estimated.is_empty() {
            let names = estimated.join("`, `");
            self.log
                .guesses
                .push(format!("the log begins in a turn and lacks `{names}`, so the start takes the model's own"));
        }
        let steering = self.inputs.iter().map(String::as_str).find(|input| STEERING.contains(input));
        self.model = channels.into_iter().zip(pass.traces).filter(|(name, _)| Some(&**name) != steering).collect();
        if !self.log.is_own {
            let warnings = mismatches(&self.log, &self.model, steering);
            self.log.warnings.extend(warnings);
        }
        self.log.warnings.extend(pass.mishap.map(|cause| format!("the simulated run ended in a {cause}")));
        (self.start, self.setup, self.digest, self.fault) = (start, pass.setup, pass.digest, pass.fault);
        Ok(())
    }

    /// Also records this channel of the model, whether the log has it or not.
    pub(crate) fn watch(&mut self, channel: &str) {
        self.model.push((channel.to_owned(), Trace::default()));
    }

    pub(crate) fn model(&self, channel: &str) -> Option<&Trace> {
        self.model.iter().find(|(name, _)| name == channel).map(|(_, trace)| trace)
    }

    /// For each channel that is compared, with its SI unit.
    pub(crate) fn errors(&self) -> impl Iterator<Item = (&str, &str, Errors)> {
        self.model.iter().filter_map(|(channel, model)| {
            let unit = self.log.signal(channel)?.unit.as_str();
            Some((channel.as_str(), unit, Errors::between(&self.log.trace(channel)?, model, unit)?))
        })
    }

    fn span(&self) -> [f64; 2] {
        [self.log.time[0], self.log.time[self.log.time.len() - 1]]
    }

    pub fn json(&self) -> Value {
        let errors = self.errors().map(|(channel, unit, errors)| {
            let mut errors = json!(errors);
            errors["unit"] = unit.into();
            (channel, errors)
        });
        let [from, to] = self.span();
        json!({
            "log": self.log.name, "vehicle": self.vehicle, "from": from, "to": to, "inputs": self.inputs,
            "start": Value::from_iter(self.start.iter().copied()), "errors": Value::from_iter(errors),
            "digest": self.digest, "guesses": self.log.guesses, "warnings": self.log.warnings,
        })
    }

    /// Fails if the run diverged. What came before that has been compared.
    pub fn verdict(&self) -> Result<()> {
        self.fault.clone().map_or(Ok(()), |fault| Err(Error::Failure(fault)))
    }

    fn provenance(&self) -> Result<Provenance> {
        let (digest, resolved) = (Some(self.digest.clone()), resolved_toml(&self.setup, &self.files)?);
        let mut provenance = Provenance { digest, resolved, ..Provenance::default() };
        provenance.add_files(self.files.user_files());
        Ok(provenance)
    }
}

/// What `skidpad check` says of a mapping or of a measured log; none for any other file.
pub fn check_log(name: &str) -> Result<Option<Value>> {
    let mut files = skidpad_content::files();
    let Ok(bytes) = files::read(name) else { return Ok(None) };
    files.insert(name, bytes);
    if Mapping::is_mapping(&files, name).unwrap_or(false) {
        let mapping = Mapping::open(&files, name)?;
        return Ok(Some(json!({ "kind": "mapping", "channels": Vec::from_iter(mapping.channels()), "warnings": [] })));
    }
    let setup = Setup { vehicle: Some(USUAL_VEHICLE.to_owned()), ..Setup::default() };
    let Ok(found) = Comparison::new(name, &Terms { setup, ..Terms::default() }, files) else { return Ok(None) };
    let (log, responses) =
        (&found.log, Vec::from_iter(found.model.iter().map(|(it, _)| it).filter(|it| !found.inputs.contains(it))));
    Ok(responses.iter().any(|channel| MAIN[..4].contains(&channel.as_str())).then(|| {
        json!({
            "kind": "log", "rows": log.time.len(), "duration": found.span()[1], "inputs": found.inputs,
            "responses": responses, "warnings": ([&log.guesses[..], &log.warnings].concat()),
        })
    }))
}
