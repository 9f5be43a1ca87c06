//! One run, with or without a person: [`Command`]s in, [`Frame`]s out, with pause and rewind.
//!
//! Invariant: a run is a function of its [`Setup`], its files and its log of commands. There is no clock here: the host
//! says how many ticks have passed. The tick never goes back; time may.

mod abilities;
mod blend;
mod check;
mod command;
mod debrief;
mod drive;
mod feel;
mod frame;
mod hints;
mod inbox;
mod journal;
mod library;
mod listen;
mod load;
mod passersby;
mod peers;
mod pilot;
mod playback;
pub mod recording;
mod replay;
mod report;
mod rewind;
mod ride;
mod run;
mod scene;
mod scope;
mod screen;
mod script;
mod sensing;
mod setup;
pub mod share;
mod stage;
mod start;
mod still;
mod view;
mod visit;
mod words;
mod workshop;

pub use abilities::{Abilities, Assists};
pub use check::check;
pub use command::{Command, DialogPress, Stamped};
pub use debrief::Reel;
pub use drive::Drive;
pub use frame::*;
pub use library::{Tunable, TunableKind, TuningTarget, translation_template};
pub use load::{OPEN_WORLD, load_outline, load_world};
pub use passersby::TrafficStill;
pub use peers::{PeerStill, ScenePeer};
pub use playback::Playback;
pub use report::Report;
pub use ride::Newcomer;
pub use run::TICK_RATE;
pub use scene::*;
pub use screen::{LidarSlice, LidarView};
pub use script::ScriptChannel;
pub use sensing::{Carriage, Sensed, TICKS_PER_POSE};
pub use setup::Setup;
pub use skidpad_control::{AheadFrame, CruiseButton, CruiseState, Danger, Urgency};
pub use skidpad_control::{Beam, Goal, GoalState, Input, input_value};
pub use skidpad_course::{Axis, Curve, METRICS, Metric, Outcome, Plot, Series, Tone, metric};
pub use skidpad_cue::CameraMode;
pub use skidpad_cue::comfort::{Comfort, SeatFrame, Turning};
pub use skidpad_cue::handlebar;
pub use skidpad_devices::Levers;
pub use skidpad_import::{Step, is_map, watch_loading};
pub use skidpad_sim::{Channel, Fault};
pub use skidpad_vehicle::{Gear, LightSwitch};
pub use stage::{Member, Stage};
pub use start::NO_DRIVER;
pub use still::{PropStill, Still};
pub use view::{Mounts, View};
pub use visit::{Attendee, LineState, Standing, Visit};
pub use workshop::{Fitting, GivenFile, Part};

use ts_rs::TS;

/// Writes the TypeScript form of every type that reaches the page, one file each, into `directory`.
pub fn export_types(directory: impl AsRef<std::path::Path>) -> Result<(), ts_rs::ExportError> {
    let config = ts_rs::Config::new().with_out_dir(directory.as_ref());
    Setup::export_all(&config)?;
    Command::export_all(&config)?;
    Scene::export_all(&config)?;
    Catalog::export_all(&config)?;
    Frame::export_all(&config)?;
    handlebar::Calibrator::export_all(&config)?;
    handlebar::Controller::export_all(&config)?;
    handlebar::Grips::export_all(&config)?;
    handlebar::Mounting::export_all(&config)?;
    Standing::export_all(&config)?;
    recording::LogChoice::export_all(&config)?;
    recording::ReplayFrame::export_all(&config)?;
    skidpad_world::Scenery::export_all(&config)?;
    skidpad_world::Streets::export_all(&config)?;
    skidpad_world::Blocks::export_all(&config)?;
    skidpad_control::BeamTable::export_all(&config)?;
    skidpad_world::TileId::export_all(&config)?;
    skidpad_world::TileDetail::export_all(&config)
}
