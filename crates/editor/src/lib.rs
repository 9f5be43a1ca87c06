//! A lesson that was clicked into place, as a scenario file and as a link.
//!
//! Invariant: it writes ordinary scenarios and leaves judging them to the simulator. It opens only a file that it could
//! write again with the same meaning.

mod draft;
pub mod link;
mod read;
mod world;
mod write;

pub use draft::*;
pub use world::World;

/// Writes the page's TypeScript types.
pub fn export_types(directory: impl AsRef<std::path::Path>) -> Result<(), ts_rs::ExportError> {
    <Draft as ts_rs::TS>::export_all(&ts_rs::Config::new().with_out_dir(directory.as_ref()))
}
