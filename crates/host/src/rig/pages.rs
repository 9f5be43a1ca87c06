//! The pages that are attached to a rig, and what a new one must be told.

use std::collections::BTreeMap;

use axum::extract::ws::Message;
use serde_json::{Value, json};
use skidpad_drive::{Catalog, Command, Drive, Frame, Scene, Setup};
use skidpad_spec::Files;

use crate::link::socket::Outbox;

pub struct Page {
    pub outbox: Outbox,
    /// Its `?screen=`; none until it has said hello.
    pub screen: Option<String>,
    /// Frames sent but not yet received.
    pub unreceived: u32,
    /// Reports sent since it fell behind.
    pub unheeded: u32,
    /// What it has asked for. That counts for as long as it leads.
    pub is_running: bool,
    pub is_sampling: bool,
    pub standing: Vec<Command>,
    /// For the ride that it is about to ask for.
    pub uploads: BTreeMap<String, Vec<u8>>,
}

impl Page {
    pub fn new(outbox: Outbox) -> Self {
        let (screen, unreceived, unheeded, is_running, is_sampling, standing, uploads) = Default::default();
        Self { outbox, screen, unreceived, unheeded, is_running, is_sampling, standing, uploads }
    }

    pub fn send(&self, message: &Value) {
        self.outbox.send(Message::text(message.to_string()));
    }
}

/// A run, as of its last frame.
pub struct Opening {
    setup: Setup,
    catalog: Catalog,
    pub scene: Scene,
    pub frame: Frame,
}

impl Opening {
    pub fn of(drive: &Drive) -> Self {
        Self { setup: drive.setup().clone(), catalog: drive.catalog(), scene: drive.scene(), frame: drive.frame() }
    }
}

pub struct Pages {
    pub all: BTreeMap<u64, Page>,
    pub lead: Option<u64>,
    pub opening: Opening,
    /// The rig's name, screens and file.
    pub about: Value,
    /// What the leading page has for the others.
    pub shared: Value,
    /// Those that the rig was started with, and those that a page has added for the present ride and for the next.
    pub launched: Files,
    pub added: BTreeMap<String, Vec<u8>>,
    pub coming: Option<BTreeMap<String, Vec<u8>>>,
}

impl Pages {
    pub fn greet(&self, id: u64) {
        let Some(page) = self.all.get(&id) else { return };
        let Opening { setup, catalog, scene, frame } = &self.opening;
        let mut rig = self.about.clone();
        (rig["added"], rig["shared"]) = (json!(Vec::from_iter(self.added.keys())), self.shared.clone());
        let frame = serde_json::to_string(frame).unwrap_or_default();
        page.send(&json!({ "type": "opened", "setup": setup, "scene": scene, "catalog": catalog, "frame": frame, "rig": rig }));
    }

    /// Those that have said hello.
    pub fn showing(&mut self) -> impl Iterator<Item = (u64, &mut Page)> {
        self.all.iter_mut().filter(|(_, page)| page.screen.is_some()).map(|(&id, page)| (id, page))
    }

    pub fn tell(&self, id: Option<u64>, message: &Value) {
        id.and_then(|id| self.all.get(&id)).into_iter().for_each(|page| page.send(message));
    }
}
