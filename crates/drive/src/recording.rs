//! Recordings: making them, verifying them and playing them.

mod check;
mod columns;
mod convert;
mod map;
mod retake;
mod study;
pub(crate) mod survey;
mod take;
mod verify;

pub use crate::replay::{Replay, ReplayCrash, ReplayFrame, ShownFrame};
pub(crate) use check::facts;
pub use columns::LogChoice;
pub(crate) use convert::{poses as pack_poses, vehicle as pack_vehicle};
pub use retake::Retake;
pub use study::{analysis, channels, glossary, study};
pub(crate) use take::STILLS_PER_FAR_MOVE;
pub use take::{RELEASE, Take};
pub use verify::{Difference, verify};

use crate::Setup;
use crate::load::Resolved;
use skidpad_record::{Header, McapLog, Recording};
use skidpad_spec::{Error, Files, Kind, Result};
use std::collections::BTreeMap;
use std::io::{self, Seek, Write};

/// Begins an MCAP file with all that the run reads. Built-in files go in too, since a later release may change them.
pub fn begin_mcap<W: Write + Seek>(sink: W, header: &Header, files: &Files) -> io::Result<McapLog<W>> {
    let setup = serde_json::from_value(header.setup.clone())?;
    let resolved = resolved_toml(&setup, files).map_err(io::Error::other)?;
    let builtins = Kind::OF_A_RUN.into_iter().flat_map(|kind| {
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

/// A scenario file that holds everything, to run what `setup` chose with `changes` made, each as `--set` takes it.
pub fn tuned_toml(setup: &Setup, files: &Files, changes: &[String]) -> Result<String> {
    let setup = Setup { set: [&setup.set, changes].concat(), ..setup.clone() };
    let listed: String =
        changes.iter().map(|change| format!("#   {}\n", change.replace(char::is_control, " "))).collect();
    let (heading, whole) = (if changes.is_empty() { "" } else { "# Tuned:\n" }, resolved_toml(&setup, files)?);
    Ok(format!("{heading}{listed}kind = \"scenario\"\nversion = {}\n{whole}", skidpad_spec::FORMAT_VERSION))
}
