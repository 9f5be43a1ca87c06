//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::{Error, Result};

/// A file being written under another name. Unless it is committed, it vanishes and what was at its path stays.
pub(crate) struct Output {
    pub path: PathBuf,
    partial: PathBuf,
}

impl Output {
    pub fn create(path: &Path) -> Result<(Self, File)> {
        let refuse = |message: &str| Error::in_file(path.display(), message);
        match fs::metadata(path) {
            Ok(found) if !found.is_file() => return Err(refuse("this is not a plain file; choose another name")),
            Ok(found) if found.permissions().readonly() => {
                return Err(refuse("this is read-only; choose another name"));
            }
            _ => {}
        }
        // Through a link, it is the link's target that gets replaced.
        let path = if path.is_symlink() { path.canonicalize().unwrap_or(path.into()) } else { path.into() };
        let mut partial = path.clone();
        partial.as_mut_os_string().push(format!(".{}.partial", std::process::id()));
        let file = File::create(&partial).map_err(|error| match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => refuse("its folder does not exist; create that first"),
            ErrorKind::PermissionDenied => refuse("you may not write in its folder; choose another"),
            _ => cannot_write(&path, error),
        })?;
        Ok((Self { path, partial }, file))
    }

    /// Call once the file is closed.
    pub fn commit(self) -> Result<()> {
        fs::rename(&self.partial, &self.path).map_err(|error| cannot_write(&self.path, error))
    }
}

/// Puts `bytes` at `path`, on the disk, or leaves what was there.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let (output, mut file) = Output::create(path)?;
    io::Write::write_all(&mut file, bytes).and_then(|()| file.sync_all()).map_err(|error| cannot_write(path, error))?;
    drop(file);
    output.commit()
}

impl Drop for Output {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.partial);
    }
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
