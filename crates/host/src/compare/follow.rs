//! Runs a vehicle along a log, through an inputs file as any user would.

use skidpad_analysis::inputs::{self, STEERING};
use skidpad_analysis::{Errors, Log, Trace};
use skidpad_drive::{Drive, Setup, TICK_RATE};
use skidpad_spec::Files;

use crate::{Error, Result};

const INPUTS: &str = "the log's inputs";
/// A turn that is held for this long is steady, s.
const SETTLING: f64 = 3.0;
/// Below this, m/s, a vehicle's direction of travel means little.
const CRAWL: f64 = 1.0;
/// The speed is followed closely enough at this RMS error, m/s; or else there are up to so many more passes.
const CLOSE: f64 = 0.015;
const CORRECTIONS: usize = 3;
/// With a mean RMS error below this, in percent of the peaks, a Skidpad log's own inputs have been found.
const FOUND: f64 = 0.1;
/// With more than this in the speed, its pedals were another vehicle's.
const OTHER_PACE: f64 = 1.0;

pub struct Follower<'a> {
    log: &'a Log,
    setup: &'a Setup,
    files: Files,
    channels: &'a [String],
    progress: &'a mut dyn FnMut(f64, f64),
}

/// One run.
pub struct Pass {
    /// Of the follower's channels, on the log's time.
    pub traces: Vec<Trace>,
    pub setup: Setup,
    pub digest: String,
    pub mishap: Option<String>,
    pub fault: Option<String>,
}

type Start = Vec<(&'static str, f64)>;

impl<'a> Follower<'a> {
    pub fn new(
        log: &'a Log,
        setup: &'a Setup,
        files: &Files,
        channels: &'a [String],
        progress: &'a mut dyn FnMut(f64, f64),
    ) -> Self {
        Self { log, setup, files: files.clone(), channels, progress }
    }

    fn first(&self, channel: &str) -> Option<f64> {
        self.log.trace(channel).map(|trace| trace.at(self.log.time[0]))
    }

    /// The keys under `start`, and those of them that the log lacks and that come from the model's own steady turn.
    pub fn first_state(&mut self, inputs: &[String]) -> Result<(Start, Vec<&'static str>)> {
        let speed = self.first("speed").unwrap_or(0.0);
        let mut start = vec![("speed", speed)];
        // Only Skidpad's own positions mean anything in one of its worlds.
        let place = [("x", "x"), ("y", "y"), ("heading", "yaw")].into_iter().filter(|_| self.log.is_own);
        let wrapped = |key: &str, value: f64| if key == "heading" { value % std::f64::consts::TAU } else { value };
        start.extend(place.filter_map(|(key, channel)| Some((key, wrapped(key, self.first(channel)?)))));
        let turn = ["steer_angle", "yaw_rate", "side_slip"];
        let turn = &turn[..if speed.abs() > CRAWL { 3 } else { 1 }];

        let held = Vec::from_iter(inputs.iter().filter_map(|name| Some((name.as_str(), self.first(name)?))));
        let is_steered = held.iter().any(|(name, value)| STEERING.contains(name) && value.abs() > 1e-4);
        let lacking = Vec::from_iter(turn.iter().copied().filter(|key| is_steered && self.first(key).is_none()));
        let mut steady = Vec::new();
        if !lacking.is_empty() {
            let held = held.into_iter().filter(|(name, _)| STEERING.contains(name)).chain([("speed", speed)]);
            let held = Vec::from_iter(held.map(|(name, value)| (name, Trace(vec![[0.0, value]]))));
            let channels = Vec::from_iter(lacking.iter().map(|&name| name.to_owned()));
            steady = self.pass(&held, &start, &[0.0, SETTLING], &channels)?.traces;
        }
        let value = |key: &str| {
            self.first(key).or_else(|| Some(steady[lacking.iter().position(|it| *it == key)?].at(SETTLING)))
        };
        start.extend(turn.iter().filter_map(|&key| Some((key, value(key).filter(|value| value.is_finite())?))));
        // The road wheels' angle follows from the steering, and is no guess.
        Ok((start, lacking.into_iter().filter(|key| *key != "steer_angle").collect()))
    }

    /// For a Skidpad log: tries each way to set the pace, then each way to steer, and keeps those that follow it best.
    pub fn search(&mut self, usual: &[String], start: &Start) -> Result<(Vec<String>, Pass)> {
        let log = self.log;
        let is_used = |channel: &&str| log.trace(channel).is_some_and(|trace| trace.peak() > 0.0);
        // The control `steer` is at rest unless it was what steered.
        let ways = Vec::from_iter(["steer", STEERING[0], STEERING[1]].into_iter().filter(is_used));
        let (mut steering, mut pace) = (ways.first().copied(), Vec::new());
        let mut best: Option<(f64, Vec<String>, Pass)> = None;
        let paces = inputs::paces(log).into_iter().map(|pace| (None, Some(pace)));
        for (way, other_pace) in paces.chain(ways.iter().skip(1).map(|&way| (Some(way), None))) {
            let tried = (way.or(steering), other_pace.unwrap_or_else(|| pace.clone()));
            let is_held = |pace: &[&str]| pace.contains(&"speed");
            if is_held(&tried.1) && !is_held(&pace) && best.as_ref().is_some_and(|it| self.speed_error(&it.2) < FOUND) {
                continue;
            }
            let channels = Vec::from_iter(tried.0.iter().chain(&tried.1).map(|&name| name.to_owned()));
            // Another vehicle may not take all of this one's controls.
            let Ok(pass) = self.follow(&channels, start) else { continue };
            let miss = self.miss(&pass);
            if best.as_ref().is_none_or(|(least, ..)| miss < *least) {
                ((steering, pace), best) = (tried, Some((miss, channels, pass)));
            }
            if miss < FOUND {
                break;
            }
        }
        // On another vehicle the same pedals give another speed, and it is the handling that is being compared.
        match best.filter(|(_, channels, pass)| {
            channels.iter().any(|it| it == "speed") || self.speed_error(pass) < OTHER_PACE
        }) {
            Some((_, channels, pass)) => Ok((channels, pass)),
            None => Ok((usual.to_vec(), self.follow(usual, start)?)),
        }
    }

    /// The mean RMS error, in percent of the peaks.
    fn miss(&self, pass: &Pass) -> f64 {
        let percents = self.channels.iter().zip(&pass.traces).filter_map(|(channel, model)| {
            Errors::without_lag(&self.log.trace(channel)?, model, &self.log.signal(channel)?.unit)?.rms_percent
        });
        if pass.fault.is_some() { f64::MAX } else { percents.sum::<f64>() / self.channels.len() as f64 }
    }

    /// RMS, in percent of the top speed.
    fn speed_error(&self, pass: &Pass) -> f64 {
        let model = self.channels.iter().position(|name| name == "speed").map(|at| &pass.traces[at]);
        let errors = model.and_then(|model| Errors::without_lag(&self.log.trace("speed")?, model, "m/s"));
        errors.and_then(|errors| errors.rms_percent).unwrap_or(0.0)
    }

    pub fn follow(&mut self, inputs: &[String], start: &Start) -> Result<Pass> {
        let (log, channels) = (self.log, self.channels);
        let mut inputs = inputs::demands(log, inputs);
        let mut best = self.pass(&inputs, start, &log.time, channels)?;
        let held = inputs.iter().position(|(name, _)| *name == "speed");
        let Some((held, got)) = held.zip(channels.iter().position(|name| name == "speed")) else { return Ok(best) };
        let wanted = inputs[held].1.clone();
        let miss = |pass: &Pass| {
            let errors = wanted.0.iter().map(|&[time, speed]| pass.traces[got].at(time) - speed);
            (errors.map(|error| error * error).sum::<f64>() / wanted.0.len() as f64).sqrt()
        };
        for _ in 0..CORRECTIONS {
            if miss(&best) < CLOSE {
                break;
            }
            inputs[held].1 = inputs::corrected(&inputs[held].1, &wanted, &best.traces[got]);
            let next = self.pass(&inputs, start, &log.time, channels)?;
            if miss(&next) > 0.9 * miss(&best) || next.fault.is_some() {
                break;
            }
            best = next;
        }
        Ok(best)
    }

    /// Samples `channels` at the step nearest each of `times`. The run begins at the first of those.
    fn pass(&mut self, inputs: &[(&str, Trace)], start: &Start, times: &[f64], channels: &[String]) -> Result<Pass> {
        let (origin, length) = (times[0], times[times.len() - 1] - times[0]);
        self.files.insert(INPUTS, inputs::file(inputs, origin, length).into_bytes());
        let set =
            start.iter().map(|(key, value)| format!("start.{key}={value:?}")).chain(self.setup.set.iter().cloned());
        let setup =
            Setup { inputs: Some(INPUTS.into()), duration: Some(length), set: set.collect(), ..self.setup.clone() };
        let mut drive = Drive::new(&setup, &self.files).map_err(|error| self.blame(&error))?;
        let read =
            Vec::from_iter(channels.iter().map(|name| drive.channels().iter().find(|it| it.name == *name).cloned()));
        let (mut traces, mut fault) = (vec![Trace::default(); channels.len()], None);
        for &time in times {
            let tick = ((time - origin) * f64::from(TICK_RATE)).round() as u64;
            fault = drive.advance(tick.saturating_sub(drive.tick()) as u32).err().map(|fault| fault.to_string());
            if fault.is_some() {
                break;
            }
            for (trace, channel) in traces.iter_mut().zip(&read) {
                trace.0.extend(channel.as_ref().map(|channel| [time, channel.read(drive.sim())]));
            }
            (self.progress)(time - origin, length);
        }
        let report = drive.report();
        Ok(Pass { traces, setup, digest: report.digest, mishap: report.cause.filter(|_| fault.is_none()), fault })
    }

    /// A value that no vehicle can take is the log's, and is most likely in another unit.
    fn blame(&self, error: &skidpad_spec::Error) -> Error {
        let channel = error.key.as_deref().map(|key| key.trim_start_matches("start."));
        let Some(signal) = channel.and_then(|channel| self.log.signal(channel)) else { return error.clone().into() };
        let (channel, column, why) =
            (&signal.channel, &signal.source.column, error.message.split(';').next().unwrap_or(""));
        let remedy = format!("check its column and its unit, as in `--map \"{channel}={column} [UNIT]\"`");
        Error::in_file(&self.log.name, format!("`{column}` cannot be the `{channel}`: {why}; {remedy}"))
    }
}
