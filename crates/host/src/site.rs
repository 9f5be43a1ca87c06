//! The page, as `build.rs` embedded it.

mod single;

pub use single::write_single;

use std::io::{self, Read};
use std::path::Path;

use flate2::read::GzDecoder;
use serde_json::json;
use skidpad_drive::Setup;
use skidpad_spec::Files;

use crate::output::{cannot_write, replace_in_folder};
use crate::{Error, Result};

/// Each file's path and its gzipped bytes.
static SITE: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/site.rs"));

pub(crate) const INDEX: &str = "index.html";
/// Tells the page what to run, and where the files for it are.
pub(crate) const LAUNCH: &str = "launch.json";
/// Keeps the other files for use offline.
const SERVICE_WORKER: &str = "service-worker.js";

pub(crate) fn gzipped(path: &str) -> Option<&'static [u8]> {
    SITE.iter().find(|(name, _)| *name == path).map(|&(_, bytes)| bytes)
}

pub(crate) fn unzip(gzipped: &[u8]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    GzDecoder::new(gzipped).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn require() -> Result<()> {
    const PROBLEM: &str = "this skidpad was built without its page; build it again without SKIDPAD_SITE set";
    gzipped(INDEX).map(drop).ok_or_else(|| Error::Failure(PROBLEM.into()))
}

/// Files have numbers for addresses, so that no request can name a path.
pub(crate) fn launch(setup: &Setup, files: &Files) -> String {
    let files = files
        .user_files()
        .enumerate()
        .map(|(index, (name, _))| json!({ "name": name, "url": format!("files/{index}") }));
    json!({ "setup": setup, "files": files.collect::<Vec<_>>() }).to_string()
}

fn plain_launch() -> String {
    launch(&Setup::default(), &skidpad_content::files())
}

/// Writes the static site into a folder, which may hold an earlier one but no other page.
pub fn write(folder: &Path) -> Result<()> {
    require()?;
    if folder.is_file() {
        return Err(Error::in_file(folder.display(), "this is a file; name a folder for the site"));
    }
    if folder.join(INDEX).exists() && !folder.join(LAUNCH).exists() {
        return Err(Error::in_file(folder.display(), "this folder holds another web page; name an empty or a new one"));
    }
    write_file(&folder.join(LAUNCH), Ok(plain_launch().into()))?;
    // These two go last, so that a live site never refers to files that are not there yet.
    let (last, rest): (Vec<_>, Vec<_>) = SITE.iter().partition(|(name, _)| [INDEX, SERVICE_WORKER].contains(name));
    rest.into_iter().chain(last).try_for_each(|&(name, gzipped)| write_file(&folder.join(name), unzip(gzipped)))
}

fn write_file(path: &Path, bytes: io::Result<Vec<u8>>) -> Result<()> {
    replace_in_folder(path, &bytes.map_err(|error| cannot_write(path, error))?)
}
