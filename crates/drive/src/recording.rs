//! Recordings: making them, verifying them and playing them.

mod check;
mod convert;
mod study;
pub(crate) mod survey;
mod take;
mod verify;

pub use crate::replay::{Replay, ReplayCrash, ReplayFrame, ShownFrame};
pub(crate) use check::facts;
pub use study::{analysis, channels, glossary, study};
pub(crate) use take::STILLS_PER_FAR_MOVE;
pub use take::{RELEASE, Take};
pub use verify::{Difference, verify};

use crate::load::Resolved;
use crate::run::TICK_RATE;
use crate::{Drive, Setup, Stamped};
use skidpad_record::{Header, McapLog, Recording};
use skidpad_spec::{Error, Files, Kind, Result};
use std::collections::BTreeMap;
use std::io::{self, Cursor, Seek, Write};

/// Samples of the channels in a second of a person's ride: for a short one, and for one longer than `LONG_RIDE` seconds.
const RIDE_RATES: [f64; 2] = [25.0, 5.0];
const LONG_RIDE: u64 = 600;

/// Begins an MCAP file with all that the run reads. Built-in files go in too, since a later release may change them.
pub fn begin_mcap<W: Write + Seek>(sink: W, header: &Header, files: &Files) -> io::Result<McapLog<W>> {
    let setup = serde_json::from_value(header.setup.clone())?;
    let resolved = resolved_toml(&setup, files).map_err(io::Error::other)?;
    let builtins = Kind::ALL.into_iter().flat_map(|kind| {
        files.builtin_names(kind).into_iter().filter_map(move |name| files.locate(kind, &name, None).ok())
    });
    let builtins = Vec::from_iter(builtins);
    let builtins = builtins.iter().filter_map(|name| Some((name.as_str(), files.get(name).ok()?)));
    McapLog::new(sink, header, &resolved, BTreeMap::from_iter(builtins.chain(files.user_files())))
}

/// The scenario, with its vehicle and world inlined and every `--set` applied.
pub fn resolved_toml(setup: &Setup, files: &Files) -> Result<String> {
    toml::to_string(Resolved::new(setup, files)?.document.value()).map_err(|error| Error::new(error.to_string()))
}

/// `builtins`, with a recording's own files laid over them.
pub fn recorded_files(recording: &Recording, builtins: &Files) -> Files {
    let mut files = builtins.clone();
    recording.files.iter().for_each(|(name, bytes)| files.insert(name, bytes.as_slice()));
    files
}

/// Makes the recording of a person's ride by riding it again from its log, up to the tick `end`, so that the ride
/// itself pays nothing for it. `progress` gets the share that is done.
pub fn record_ride(
    setup: &Setup,
    files: &Files,
    log: &[Stamped],
    end: u64,
    mut progress: impl FnMut(f64),
) -> Result<Vec<u8>> {
    let mut drive = Drive::new(setup, files)?;
    let second = u64::from(TICK_RATE);
    let mut take = Take::new(&drive, RIDE_RATES[usize::from(end > LONG_RIDE * second)])?;
    let mut record = || {
        let mut mcap = begin_mcap(Cursor::new(Vec::new()), take.header(), files)?;
        let mut commands = log.iter().peekable();
        loop {
            let next = commands.peek().map_or(end, |next| next.tick.min(end)).min(drive.tick() + second);
            take.advance(&mut drive, next);
            while let Some(next) = commands.next_if(|next| next.tick <= drive.tick()) {
                take.send(&mut drive, next.command.clone());
            }
            let is_done = drive.tick() >= end || drive.ended();
            if is_done {
                take.finish(&drive);
            }
            take.drain().try_for_each(|(tick, entry)| mcap.write(tick, &entry))?;
            if is_done {
                return mcap.finish();
            }
            progress(drive.tick() as f64 / end as f64);
        }
    };
    record().map(Cursor::into_inner).map_err(|error| Error::new(format!("the recording cannot be made: {error}")))
}
