//! One run, with or without a person: [`Command`]s in, [`Frame`]s out, with pause and rewind.
//!
//! Invariant: a run is a function of its [`Setup`], its files and its log of commands. There is no clock here: the host
//! says how many ticks have passed. The tick never goes back; time may.

mod command;
mod frame;
mod scene;
mod setup;

pub use command::*;
pub use frame::*;
pub use scene::*;
pub use setup::Setup;

use ts_rs::TS;

/// Writes the TypeScript form of every type that reaches the page, one file each, into `directory`.
pub fn export_types(directory: impl AsRef<std::path::Path>) -> Result<(), ts_rs::ExportError> {
    let config = ts_rs::Config::new().with_out_dir(directory.as_ref());
    Setup::export_all(&config)?;
    Command::export_all(&config)?;
    Scene::export_all(&config)?;
    Catalog::export_all(&config)?;
    Frame::export_all(&config)
}
