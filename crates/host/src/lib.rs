//! Gives a run what the core leaves out: files, threads, sockets, and the page that is embedded in the program.
//! Invariant: it knows nothing of command lines and prints nothing. It serves only files that the run itself read.

mod access;
mod compare;
mod documents;
mod error;
mod falls;
pub mod files;
pub mod hub;
pub mod interrupt;
mod link;
mod logs;
mod modes;
mod motion;
mod output;
mod party;
mod pool;
mod recorder;
pub mod rig;
mod ros;
mod server;
mod session;
pub mod site;
mod soil;
mod study;
mod sweep;
mod tire;
mod tls;
mod validate;

pub use compare::{Comparison, Terms, USUAL_VEHICLE, check_log};
pub use documents::{Documents, Findings};
pub use error::{Error, Result};
pub use falls::FallStudy;
pub use link::Link;
pub use modes::ModeStudy;
pub use motion::MotionPreview;
pub use party::{Agent, AgentOptions, Client, Party, Waited};
pub use recorder::{Recorder, convert};
pub use ros::{ROS_PORT, Ros, RosOptions};
pub use server::{DEFAULT_PORT, Listen, Server, open_browser};
pub use session::{Interrupt, LogRequest, Scribe, Session};
pub use soil::{SoilBin, Trial};
pub use study::Lab;
pub use sweep::{Batch, Given, Row, Sweep};
pub use tire::{TirePoint, TireTest};
pub use tls::Tls;
pub use validate::Validation;
