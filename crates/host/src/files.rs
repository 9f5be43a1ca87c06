//! Reads from disk the files that a loader asks for.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use skidpad_drive::{Drive, Setup};
use skidpad_spec::{Error, Files, Limit, Result, suggest};

const MOST_FILES: usize = 256;

/// Runs `loader`, adding each file that it turns out to need to `files`, until it needs no more.
pub fn load<T>(files: &mut Files, loader: impl Fn(&Files) -> Result<T>) -> Result<T> {
    for _ in 0..MOST_FILES {
        let error = match loader(files) {
            Ok(loaded) => return Ok(loaded),
            Err(error) => error,
        };
        match error.needs() {
            Some(name) if files.get(name).is_err() => add(files, name)?,
            _ => return Err(error),
        }
    }
    Err(Error::new(format!("this needs more than {MOST_FILES} files; merge some, as by exporting one .glb file")))
}

/// Starts a run, and returns it with the files that it read.
pub fn start(setup: &Setup) -> Result<(Drive, Files)> {
    let mut files = skidpad_content::files();
    // Known to be needed, so read before any time goes into building a world.
    if let Some(inputs) = &setup.inputs {
        add(&mut files, inputs)?;
    }
    let drive = load(&mut files, |files| Drive::new(setup, files))?;
    Ok((drive, files))
}

/// The vehicle's TOML that a URDF file stands for.
pub fn urdf_as_toml(name: &str) -> Result<String> {
    load(&mut skidpad_content::files(), |files| skidpad_rigging::urdf::to_toml(files, name))
}

/// A file's text, in whichever encoding it was saved.
pub(crate) fn read_text(name: &str, limit: Limit) -> Result<String> {
    Ok(skidpad_spec::text_of(&read_within(name, limit)?).into_owned())
}

/// The folder in which Skidpad keeps what belongs to this user.
pub(crate) fn home() -> Option<std::path::PathBuf> {
    let named = std::env::var_os("SKIDPAD_HOME").filter(|it| !it.is_empty());
    named.map(Into::into).or_else(|| Some(dirs::data_local_dir()?.join("skidpad")))
}

fn add(files: &mut Files, name: &str) -> Result<()> {
    let bytes = read(name)?;
    for companion in skidpad_import::companions(name, &bytes) {
        if Path::new(&companion).is_file() {
            let bytes = read(&companion)?;
            files.insert(companion, bytes);
        }
    }
    let is_urdf = skidpad_rigging::urdf::is_urdf(name, &bytes) && !skidpad_import::is_mesh(name);
    files.insert(name, bytes);
    // A URDF file does without the meshes that are not there.
    for places in if is_urdf { skidpad_rigging::urdf::wanted(files, name) } else { Vec::new() } {
        if let Some(mesh) = places.iter().find(|it| Path::new(it).is_file()).filter(|it| files.get(it).is_err()) {
            add(files, mesh)?;
        }
    }
    Ok(())
}

/// Refuses a file that is over the limit for its ending by its length, before it reads a byte.
pub fn read(name: &str) -> Result<Vec<u8>> {
    read_within(name, Limit::of(name))
}

/// For a reader that takes a file under any name.
pub fn read_within(name: &str, limit: Limit) -> Result<Vec<u8>> {
    let unreadable = |error| Error::in_file(name, explain(Path::new(name), &error));

    let file = File::open(name).map_err(unreadable)?;
    let size = file.metadata().map_err(unreadable)?.len();
    limit.check(name, size)?;
    // A pipe tells no size in advance.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(limit.bytes() + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    limit.check(name, bytes.len() as u64).map(|()| bytes)
}

fn explain(path: &Path, error: &io::Error) -> String {
    match error.kind() {
        _ if path.is_dir() => "this is a folder; name a file in it".into(),
        ErrorKind::NotFound => {
            let remedy = near_name(path).unwrap_or_else(|| "check its name and folder".into());
            format!("there is no such file; {remedy}")
        }
        ErrorKind::PermissionDenied => "you may not read this file; check its permissions".into(),
        _ => format!("cannot read this file: {error}"),
    }
}

fn near_name(path: &Path) -> Option<String> {
    let folder = fs::read_dir(Path::new(".").join(path.parent()?)).ok()?;
    let names = folder.flatten().take(10_000).map(|entry| entry.file_name().to_string_lossy().into_owned());
    Some(suggest(path.file_name()?.to_str()?, names)).filter(|remedy| remedy.starts_with("did you mean"))
}
