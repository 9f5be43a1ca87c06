//! The way into a running hub, for any thread and any transport.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};

use skidpad_heartbeat::{LineId, Listing};

pub(super) type Outlet = Box<dyn FnMut(Vec<u8>) -> bool + Send>;

pub(super) enum Knock {
    Open(LineId, Outlet),
    Message(LineId, Vec<u8>),
    Gone(LineId),
    #[cfg(feature = "network")]
    Order(String, skidpad_heartbeat::Inputs),
    Stop,
}

/// Whoever attaches a client has checked its token.
#[derive(Clone)]
pub struct Door(Arc<Shared>);

struct Shared {
    knocks: Sender<Knock>,
    lines: AtomicU64,
    roster: Mutex<Vec<Listing>>,
}

/// One client's connection. Dropping it tells the hub that this is gone.
pub struct Line {
    id: LineId,
    door: Door,
}

impl Door {
    pub(super) fn new() -> (Self, Receiver<Knock>) {
        let (knocks, receiver) = mpsc::channel();
        (Self(Arc::new(Shared { knocks, lines: AtomicU64::new(0), roster: Mutex::default() })), receiver)
    }

    /// `send` must not block, and gives false to cut the client off. It is dropped once the hub is done with the line.
    pub fn attach(&self, send: impl FnMut(Vec<u8>) -> bool + Send + 'static) -> Line {
        let id = self.0.lines.fetch_add(1, Ordering::Relaxed);
        self.knock(Knock::Open(id, Box::new(send)));
        Line { id, door: self.clone() }
    }

    /// As of a twentieth of a second ago at the most.
    pub fn roster(&self) -> Vec<Listing> {
        self.0.roster.lock().map(|roster| roster.clone()).unwrap_or_default()
    }

    /// Ends the run for everyone.
    pub fn stop(&self) {
        self.knock(Knock::Stop);
    }

    pub(super) fn post(&self, roster: Vec<Listing>) {
        _ = self.0.roster.lock().map(|mut old| *old = roster);
    }

    pub(super) fn knock(&self, knock: Knock) {
        _ = self.0.knocks.send(knock);
    }
}

impl Line {
    /// A message from the client.
    pub fn receive(&self, bytes: Vec<u8>) {
        self.door.knock(Knock::Message(self.id, bytes));
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        self.door.knock(Knock::Gone(self.id));
    }
}
