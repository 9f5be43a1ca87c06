//! Simulates a recording again, and compares all that it holds.

use super::{Take, recorded_files};
use crate::Drive;
use serde::Serialize;
use skidpad_record::{Entry, Header, Recording};
use skidpad_spec::{Error, Files, Result};
use std::collections::VecDeque;

/// The first place at which a recording and its new simulation differ.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Difference {
    /// Since the recording began, s.
    pub at: f64,
    pub what: String,
}

/// Gives the new simulation as far as it went. It reads no files but the recording's own and `builtins`.
pub fn verify(
    recording: &Recording,
    builtins: &Files,
    mut progress: impl FnMut(&Drive),
) -> Result<(Drive, Option<Difference>)> {
    let header = &recording.header;
    let refuse = |why: String| Error::in_file(recording.name, format!("it cannot be simulated again: {why}"));
    if let Some(damage) = &recording.damage {
        return Err(refuse(damage.clone()));
    }
    let unknown =
        |what: &str, error| refuse(format!("{what} from Skidpad {} is not known here ({error})", header.release));
    let setup = serde_json::from_value(header.setup.clone()).map_err(|error| unknown("its setup", error))?;
    let mut drive =
        Drive::new(&setup, &recorded_files(recording, builtins)).map_err(|error| refuse(error.to_string()))?;
    let mut take = Take::new(&drive, header.sample_rate).map_err(|error| refuse(error.to_string()))?;

    let mut made = VecDeque::new();
    for (tick, recorded) in recording.entries() {
        take.advance(&mut drive, tick);
        made.extend(take.drain());
        match &recorded {
            Entry::Command(command) => {
                take.send(
                    &mut drive,
                    serde_json::from_value(command.clone()).map_err(|error| unknown("a command", error))?,
                );
            }
            // Only the end of the run can account for more than the ticks have brought.
            _ if made.is_empty() => take.finish(&drive),
            _ => {}
        }
        made.extend(take.drain());
        let (at, what) = match made.pop_front() {
            Some((own_tick, own)) if own_tick == tick => (tick, difference(header, &recorded, &own)),
            Some((own_tick, own)) => (own_tick, Some(format!("the recording lacks {}", name(&own)))),
            None => (tick, Some("the recording goes on after the run has ended".to_owned())),
        };
        if let Some(what) = what {
            return Ok((drive, Some(Difference { at: header.seconds(at), what })));
        }
        progress(&drive);
    }
    Ok((drive, None))
}

fn difference(header: &Header, recorded: &Entry, own: &Entry) -> Option<String> {
    match (recorded, own) {
        (Entry::Channels(recorded), Entry::Channels(own)) => {
            let differs = |a: f64, b: f64| a != b && !(a.is_nan() && b.is_nan());
            let (channel, (recorded, own)) =
                header.channels.iter().zip(recorded.iter().zip(own)).find(|(_, (a, b))| differs(**a, **b))?;
            Some(format!("`{}` was {recorded} and is now {own}", channel.name))
        }
        _ if recorded == own => None,
        (Entry::Report(recorded), Entry::Report(own)) if recorded.digest != own.digest => {
            Some(format!("the digest was {} and is now {}", recorded.digest, own.digest))
        }
        _ if name(recorded) == name(own) => Some(format!("{} is not the same", name(own))),
        _ => Some(format!("the recording has {} where the run gives {}", name(recorded), name(own))),
    }
}

fn name(entry: &Entry) -> &'static str {
    match entry {
        Entry::Scene(_) => "the scene",
        Entry::Command(_) => "a command",
        Entry::Channels(_) => "a sample of the channels",
        Entry::Prop(_) => "a prop's motion",
        Entry::Traffic(_) => "the traffic",
        Entry::Other(_) => "another vehicle's motion",
        Entry::Still(_) => "the vehicle's motion",
        Entry::Ground(_) => "the ground",
        Entry::Checkpoint(_) => "the state's digest",
        Entry::Crash(_) => "a crash",
        Entry::Findings(_) => "a debrief",
        Entry::Analysis(_) => "the analysis",
        Entry::Peers(_) => "where the other agents are",
        Entry::Report(_) => "the report",
    }
}
