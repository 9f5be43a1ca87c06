//! Gives a run what the core leaves out: files, sockets, and the page that is embedded in the program.
//! Invariant: it knows nothing of command lines and prints nothing. It serves only files that the run itself read.

mod access;
mod error;
pub mod files;
mod logs;
mod output;
mod recorder;
mod server;
pub mod site;

pub use error::{Error, Result};
pub use recorder::{Recorder, convert};
pub use server::{DEFAULT_PORT, Listen, Server, open_browser};
