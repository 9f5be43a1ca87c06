//! A rig with a person in it.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::sync_channel;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use serde_json::{Value, json};
use skidpad_drive::Drive;
use skidpad_rig::{Outputs, Rig};
use skidpad_spec::Files;

use super::keeper::Keeper;
use super::listener::Listener;
use super::pages::{Opening, Pages};
use super::physics::Physics;
use super::speaker::Speaker;
use crate::link::socket::Sockets;
use crate::{Error, Listen, Result, Server};

/// Of the messages between two threads. Frames beyond them are skipped.
const MOST_WAITING: usize = 256;
const MOST_POSTS: usize = 32;

pub struct Station {
    physics: Physics,
    outputs: Outputs,
    sockets: Sockets,
    /// The file that a calibration was read from.
    pub calibration: Option<String>,
}

impl Station {
    /// Serves from now on. `server` is bound to `listen`, with the setup and the `files` of `drive`.
    pub fn open(rig: Rig, run: (Drive, Files), server: Server, listen: &Listen) -> Result<Self> {
        Self::with_routes(rig, run, server, listen, Router::new())
    }

    /// Those must check access themselves.
    pub(crate) fn with_routes(
        mut rig: Rig,
        (drive, files): (Drive, Files),
        server: Server,
        listen: &Listen,
        routes: Router,
    ) -> Result<Self> {
        let keeper = Keeper::open(&mut rig)?;
        let calibration =
            keeper.path.as_deref().filter(|path| Path::exists(path)).map(|path| path.display().to_string());
        let about = json!({ "name": rig.name, "display": rig.display, "toml": rig.to_toml() });
        let pages = Pages {
            all: Default::default(),
            lead: None,
            opening: Opening::of(&drive),
            about: about.clone(),
            shared: Value::Null,
            launched: files,
            added: Default::default(),
            coming: None,
        };
        let (pages, keeper, outputs) =
            (Arc::new(Mutex::new(pages)), Arc::new(Mutex::new(keeper)), Outputs::start(&rig, true)?);
        let ((events, heard), (orders, ordered)) = (sync_channel(MOST_WAITING), sync_channel(MOST_WAITING));
        let ((posts, posted), board) = (sync_channel(MOST_POSTS), outputs.board().clone());
        let physics = Physics::new(&rig, drive, board.clone(), (ordered, posts))?;
        let sockets = Sockets::attach(server.launching("rig", about), listen, routes, events)?;

        let speaker = Speaker { pages: Arc::clone(&pages), keeper: Arc::clone(&keeper), board: board.clone() };
        let listener = Listener { pages, keeper, board, orders };
        let named = |name: &str| std::thread::Builder::new().name(name.to_owned());
        named("rig speaker")
            .spawn(move || speaker.speak(&posted))
            .and_then(|_| named("rig listener").spawn(move || listener.listen(&heard)))
            .map_err(|error| Error::Failure(format!("the rig cannot start: {error}")))?;
        Ok(Self { physics, outputs, sockets, calibration })
    }

    /// What does not work, and what to do about it.
    pub fn problems(&self) -> Vec<String> {
        self.physics.problems()
    }

    /// Until Ctrl+C. Call it on the main thread, where macOS delivers the joysticks' reports.
    pub fn run(self) -> Result<()> {
        self.run_until(crate::interrupt::watch()?, |_| {});
        Ok(())
    }

    /// `watch` hears how late each tick was. It returns once the outputs are at rest and the platform is home.
    pub fn run_until(self, interruption: &AtomicBool, watch: impl FnMut(Duration)) {
        let Self { physics, outputs, sockets, .. } = self;
        physics.run(interruption, watch);
        drop(outputs);
        drop(sockets);
    }
}
