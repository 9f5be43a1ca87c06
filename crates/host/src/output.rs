//! Writing a file without harm to the one that is there.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::{Error, Result};

/// Of the files that earlier runs left beside one path.
const MOST_DRAFTS: u32 = 10_000;

/// Where a file is while it is being written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Manner {
    /// In `run.csv.partial`, for one that is of use only when whole.
    Whole,
    /// In `run.csv` if that is free, and else in `run.partial.csv`: where it is found and opens if the run is killed.
    Growing,
}

/// A file being written. What is at its path stays until it is committed. Unless it is committed or kept, it vanishes.
pub(crate) struct Output {
    pub path: PathBuf,
    draft: PathBuf,
    manner: Manner,
    is_kept: bool,
}

impl Manner {
    /// The name to try after so many `taken` ones.
    fn draft(self, path: &Path, taken: u32) -> PathBuf {
        let mark = |number: u32| if number == 1 { ".partial".to_owned() } else { format!(".partial-{number}") };
        let [name, stem, ending] =
            [path.file_name(), path.file_stem(), path.extension()].map(Option::unwrap_or_default);
        match self {
            Self::Whole => path.with_file_name(OsString::from_iter([name, mark(taken + 1).as_ref()])),
            Self::Growing if taken == 0 => path.to_owned(),
            Self::Growing => {
                path.with_file_name(OsString::from_iter([stem, mark(taken).as_ref(), ".".as_ref(), ending]))
            }
        }
    }
}

impl Output {
    pub fn create(path: &Path, manner: Manner) -> Result<(Self, File)> {
        let refuse = |message: &str| Error::in_file(path.display(), message);
        let earlier = fs::metadata(path).ok();
        if earlier.as_ref().is_some_and(|it| !it.is_file()) {
            return Err(refuse("this is not a plain file; choose another name"));
        }
        if earlier.as_ref().is_some_and(|it| it.permissions().readonly()) {
            return Err(refuse("this is read-only; choose another name"));
        }
        // Through a link, it is the link's target that gets replaced.
        let path = if path.is_symlink() { path.canonicalize().unwrap_or(path.into()) } else { path.into() };
        for draft in (0..MOST_DRAFTS).map(|taken| manner.draft(&path, taken)) {
            match File::create_new(&draft).map_err(|error| (error.kind(), error)) {
                Ok(file) => {
                    // Some disks have no permissions.
                    _ = earlier.map(|earlier| file.set_permissions(earlier.permissions()));
                    return Ok((Self { path, draft, manner, is_kept: false }, file));
                }
                Err((ErrorKind::AlreadyExists, _)) => {}
                Err((ErrorKind::NotFound | ErrorKind::NotADirectory, _)) => {
                    return Err(refuse("its folder does not exist; create that first"));
                }
                Err((ErrorKind::PermissionDenied, _)) => {
                    return Err(refuse("you may not write in its folder; choose another"));
                }
                Err((_, error)) => return Err(cannot_write(&path, error)),
            }
        }
        Err(refuse("too many partial files lie beside it; remove them"))
    }

    /// With all that it is to hold.
    pub fn holding(path: &Path, manner: Manner, bytes: &[u8]) -> Result<Self> {
        let (mut output, mut file) = Self::create(path, manner)?;
        file.write_all(bytes).map_err(|error| cannot_write(path, error))?;
        output.keep();
        Ok(output)
    }

    /// It now holds something, so a growing one stays whatever happens.
    pub fn keep(&mut self) {
        self.is_kept = self.manner == Manner::Growing;
    }

    /// It vanishes, even if it was kept.
    pub fn discard(mut self) {
        self.is_kept = false;
    }

    /// Call once the file is closed.
    pub fn commit(&mut self) -> Result<()> {
        if self.draft != self.path {
            // It goes to the disk first, or a power cut could leave neither file.
            let stored = File::options().write(true).open(&self.draft).and_then(|file| file.sync_all());
            stored
                .and_then(|()| fs::rename(&self.draft, &self.path))
                .map_err(|error| cannot_write(&self.path, error))?;
            self.draft.clone_from(&self.path);
        }
        self.is_kept = true;
        Ok(())
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        if !self.is_kept {
            _ = fs::remove_file(&self.draft);
        }
    }
}

/// Commits closed `outputs` if the work is `done`. Otherwise none replaces a file, and the error says where they are.
pub(crate) fn settle(mut outputs: Vec<Output>, done: Result<()>) -> Result<()> {
    let Err(error) = done.and_then(|()| outputs.iter_mut().try_for_each(Output::commit)) else { return Ok(()) };
    let place = |Output { path, draft, .. }: &Output| match draft == path {
        true => format!("\nWhat there is so far is in {}.", path.display()),
        false => format!("\nWhat there is so far is in {}; {} is as it was.", draft.display(), path.display()),
    };
    let places = String::from_iter(outputs.iter().filter(|output| output.is_kept).map(place));
    Err(if places.is_empty() { error } else { Error::Failure(format!("{error}{places}")) })
}

/// Finds out whether `path` can be written, and leaves nothing behind.
pub(crate) fn try_out(path: &Path) -> Result<()> {
    Output::create(path, Manner::Whole).map(drop)
}

/// Puts `bytes` at `path`, on the disk, or leaves what was there.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    Output::holding(path, Manner::Whole, bytes)?.commit()
}

/// The same, in a folder that is made if need be.
pub(crate) fn replace_in_folder(path: &Path, bytes: &[u8]) -> Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| cannot_write(path, error))?;
    replace(path, bytes)
}

pub(crate) fn cannot_write(path: &Path, error: io::Error) -> Error {
    Error::Failure(format!("cannot write {}: {error}", path.display()))
}

/// Whether two paths lead to one file, which need not exist yet.
pub(crate) fn same_file(a: &Path, b: &Path) -> bool {
    let resolve = |path: &Path| {
        let folder = || Path::new(".").join(path.parent()?).canonicalize().ok();
        path.canonicalize().ok().or_else(|| Some(folder()?.join(path.file_name()?)))
    };
    resolve(a).is_some_and(|a| Some(a) == resolve(b))
}
