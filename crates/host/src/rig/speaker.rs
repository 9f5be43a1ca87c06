//! The thread that turns what the physics posts into messages. Every page gets the very same frames.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::extract::ws::Message;
use serde_json::json;
use skidpad_devices::{Direction, RigStatus};
use skidpad_drive::{Drive, Frame, Scene, Stamped};
use skidpad_rig::Switchboard;

use super::keeper::Keeper;
use super::lock;
use super::logbook::Logbook;
use super::pages::{Opening, Pages};
use crate::link::page::WINDOW;

/// With no word from the physics for this long, the pages still hear how the outputs stand.
const PATIENCE: Duration = Duration::from_millis(200);
/// A page that is behind gets only so many more reports, so that no backlog builds.
const MOST_UNHEEDED: u32 = 10;

pub enum Post {
    Shot(Box<Shot>),
    /// As far as the physics knows it.
    Status(Box<RigStatus>),
    Pressed(&'static str),
    Commands(Vec<Stamped>),
    Log {
        page: u64,
        tick: u64,
    },
    /// The `old` run comes along, since dropping it takes time.
    Opened {
        page: u64,
        opening: Box<Opening>,
        old: Box<Drive>,
    },
}

pub struct Shot {
    pub scene: Option<Scene>,
    pub frame: Frame,
    /// ms; none after a step by hand.
    pub made: Option<f64>,
    pub samples: Vec<f64>,
    /// Until this is dropped, the physics makes no other.
    pub _ticket: Arc<()>,
}

pub struct Speaker {
    pub pages: Arc<Mutex<Pages>>,
    pub keeper: Arc<Mutex<Keeper>>,
    pub board: Switchboard,
}

impl Speaker {
    pub fn speak(self, posts: &Receiver<Post>) {
        let (mut logbook, mut status) = (Logbook::default(), RigStatus::default());
        loop {
            match posts.recv_timeout(PATIENCE) {
                Ok(Post::Shot(shot)) => self.show(*shot),
                Ok(Post::Status(new)) => status = self.report(*new, &status),
                Err(RecvTimeoutError::Timeout) => status = self.report(status.clone(), &status),
                Ok(Post::Pressed(action)) => {
                    let pages = lock(&self.pages);
                    pages.tell(pages.lead, &json!({ "type": "pressed", "action": action }));
                }
                Ok(Post::Commands(commands)) => logbook.write(&commands),
                Ok(Post::Log { page, tick }) => {
                    let (logbook, pages) = (logbook.clone(), Arc::clone(&self.pages));
                    std::thread::spawn(move || {
                        let text =
                            json!({ "type": "log", "log": { "tick": tick, "commands": logbook.read() } }).to_string();
                        lock(&pages).all.get(&page).into_iter().for_each(|page| page.outbox.send(Message::text(&text)));
                    });
                }
                Ok(Post::Opened { page, opening, old }) => {
                    logbook = Logbook::default();
                    self.reopen(page, *opening);
                    drop(old);
                }
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    fn show(&self, Shot { scene, frame, made, samples, _ticket }: Shot) {
        // A page that is behind is spared the frames that it would not draw.
        let is_forced = scene.is_some() || made.is_none();
        let is_wanted = is_forced || lock(&self.pages).showing().any(|(_, page)| page.unreceived < WINDOW);
        let kind = if made.is_some() { "frame" } else { "stepped" };
        let text = || serde_json::to_string(&frame).unwrap_or_default();
        let message =
            is_wanted.then(|| Message::text(json!({ "type": kind, "made": made, "frame": text() }).to_string()));
        let preface = scene.as_ref().map(|scene| Message::text(json!({ "type": "scene", "scene": scene }).to_string()));

        let mut pages = lock(&self.pages);
        let lead = pages.lead;
        // One that has not said hello yet needs the scene too, since it has been greeted with the last.
        for (&id, page) in &mut pages.all {
            preface.iter().for_each(|preface| page.outbox.send(preface.clone()));
            if let Some(message) =
                message.as_ref().filter(|_| page.screen.is_some() && (is_forced || page.unreceived < WINDOW))
            {
                page.outbox.send(message.clone());
                page.unreceived += u32::from(made.is_some());
            }
            if Some(id) == lead && !samples.is_empty() {
                page.outbox.send(Message::binary(Vec::from_iter(samples.iter().flat_map(|value| value.to_le_bytes()))));
            }
        }
        pages.opening.frame = frame;
        if let Some(scene) = scene {
            pages.opening.scene = scene;
        }
    }

    /// Gives `own` with the outputs' part filled in.
    fn report(&self, own: RigStatus, before: &RigStatus) -> RigStatus {
        let report = self.board.report();
        let own = RigStatus { rest: report.rest, level: report.level, force: report.force, ..own };
        let [now, before] = [&own, before].map(|status| status.force.as_ref().map(|force| force.direction));
        let mut keeper = lock(&self.keeper);
        if before.is_some() && now != before && now != Some(Direction::Checking) {
            let is_known = matches!(now, Some(Direction::Normal | Direction::Inverted));
            keeper.keep_direction(is_known.then_some(now == Some(Direction::Inverted)), &own.mapping);
        }
        let mut whole = own.clone();
        whole.problems.extend(report.problem.into_iter().chain(keeper.problem.clone()));
        drop(keeper);

        let mut pages = lock(&self.pages);
        whole.screens =
            pages.showing().filter_map(|(_, page)| page.screen.clone().filter(|it| !it.is_empty())).collect();
        let message = Message::text(json!({ "type": "status", "status": whole }).to_string());
        for (_, page) in pages.showing().filter(|(_, page)| page.unheeded < MOST_UNHEEDED) {
            // Without frames a page has nothing to answer, so only one that leaves frames unanswered is behind.
            page.unheeded += u32::from(page.unreceived >= WINDOW);
            page.outbox.send(message.clone());
        }
        own
    }

    /// The other pages are sent away, and come again for the new ride.
    fn reopen(&self, asker: u64, opening: Opening) {
        let mut pages = lock(&self.pages);
        (pages.opening, pages.lead) = (opening, None);
        pages.added = pages.coming.take().unwrap_or_default();
        self.board.lose_page();
        pages
            .all
            .iter()
            .filter(|&(&id, _)| id != asker)
            .for_each(|(_, page)| page.send(&json!({ "type": "reopened" })));
        pages.all.retain(|&id, _| id == asker);
        pages.greet(asker);
    }
}
