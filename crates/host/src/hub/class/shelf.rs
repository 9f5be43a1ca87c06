//! The class's progress, in a folder with a progress file for each rider.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use skidpad_progress::{MOST_BYTES, Merged, RiderRow, Roster, TableOptions};
use skidpad_spec::Files;

use crate::output::replace_in_folder;
use crate::{Error, Result, files};

const MOST_RIDERS: usize = 2000;

pub struct Shelf {
    /// None where there is no progress to keep.
    folder: Option<PathBuf>,
    roster: Roster,
    ids: BTreeSet<String>,
    /// It grows with each change.
    pub revision: u64,
    /// Why the last file could not be written. Its rider is still known here, and their page tries again.
    pub trouble: Option<String>,
}

impl Shelf {
    /// Reads every progress file in `folder`, which is made when the first is written. One that cannot be read is
    /// named in `warnings`, and is never written to.
    pub fn open(folder: Option<&Path>, warnings: &mut Vec<String>) -> Result<Self> {
        let (roster, ids) = Default::default();
        let mut shelf = Self { folder: folder.map(PathBuf::from), roster, ids, revision: 1, trouble: None };
        let Some(folder) = folder else { return Ok(shelf) };
        let paths: BTreeSet<_> = match fs::read_dir(folder) {
            Ok(entries) => entries.flatten().map(|entry| entry.path()).collect(),
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(shelf),
            Err(error) => {
                return Err(Error::in_file(
                    folder.display(),
                    format!("progress needs a folder to be kept in: {error}"),
                ));
            }
        };
        for path in paths.iter().filter(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"))) {
            match merge_stored(&mut shelf.roster, path) {
                Ok(merged) => shelf.ids.extend(merged.riders),
                Err(error) => warnings.push(format!("{error}; it is left as it is")),
            }
        }
        Ok(shelf)
    }

    /// By name.
    pub fn riders(&self) -> Vec<RiderRow> {
        self.roster.table(&TableOptions::default()).riders
    }

    /// A progress file of one rider.
    pub fn file(&self, id: &str) -> Option<String> {
        self.roster.write(&[id.to_owned()], false).ok()
    }

    pub fn files(&self) -> Vec<String> {
        self.ids.iter().filter_map(|id| self.file(id)).collect()
    }

    /// Takes in a progress file of one rider, and gives all that is known of them once that is on the disk.
    pub fn collect(&mut self, file: &[u8]) -> Result<String> {
        let folder =
            self.folder.clone().ok_or_else(|| Error::input("this hub has no lessons, and keeps no progress"))?;
        let mut rider = Roster::default();
        let [id] = &merge(&mut rider, "progress", file)?.riders[..] else {
            return Err(Error::input("progress is handed in for one rider at a time"));
        };
        if !self.ids.contains(id) && self.ids.len() >= MOST_RIDERS {
            return Err(Error::input(format!("this hub keeps the progress of {MOST_RIDERS} riders at most")));
        }
        if let Some(known) = self.file(id) {
            merge(&mut rider, "progress", known.as_bytes())?;
        }
        let whole = rider.write(std::slice::from_ref(id), false)?;
        self.revision += u64::from(merge(&mut self.roster, "progress", whole.as_bytes())?.is_new);
        self.ids.insert(id.clone());
        let stored = store(&folder, id, &whole);
        self.trouble = stored.as_ref().err().map(Error::to_string);
        stored.map(|()| whole).map_err(|error| Error::Failure(error.to_string()))
    }
}

/// What is in the rider's file stays in it, whoever put it there.
fn store(folder: &Path, id: &str, whole: &str) -> Result<()> {
    let (path, mut roster, mut ids) = place_of(folder, id);
    if !merge(&mut roster, "progress", whole.as_bytes())?.is_new {
        return Ok(());
    }
    ids.insert(id.to_owned());
    let text = roster.write(&Vec::from_iter(ids), false)?;
    if text.len() > MOST_BYTES {
        return Err(Error::in_file(path.display(), "this would grow too large to be read again"));
    }
    replace_in_folder(&path, text.as_bytes())
}

/// The first of the rider's file names that is free or can be read, with what it holds.
fn place_of(folder: &Path, id: &str) -> (PathBuf, Roster, BTreeSet<String>) {
    // Some disks do not tell upper case from lower.
    let stem = format!("rider-{}", id.to_ascii_lowercase());
    let mut path = folder.join(format!("{stem}.json"));
    for number in 2_u64.. {
        let mut roster = Roster::default();
        match merge_stored(&mut roster, &path) {
            Ok(merged) => return (path, roster, merged.riders.into_iter().collect()),
            Err(_) if !path.exists() => break,
            Err(_) => path.set_file_name(format!("{stem}.{number}.json")),
        }
    }
    (path, Roster::default(), BTreeSet::new())
}

fn merge_stored(roster: &mut Roster, path: &Path) -> Result<Merged> {
    let name = path.to_string_lossy();
    merge(roster, &name, &files::read_within(&name, skidpad_spec::Limit::PROGRESS)?)
}

fn merge(roster: &mut Roster, name: &str, bytes: &[u8]) -> Result<Merged> {
    let mut files = Files::default();
    files.insert(name, bytes);
    Ok(roster.merge_file(name, &files)?)
}
