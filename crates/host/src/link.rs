//! The second host: a run on a native thread, with the page attached by WebSocket.
//!
//! The messages are those between the page and its worker (`web/src/host/protocol.ts`). The run stays with its own
//! thread, which serves the page from within [`Link::advance`]; only the sockets have another.

pub(crate) mod page;
pub(crate) mod socket;

use std::sync::mpsc::{Receiver, sync_channel};
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};
use skidpad_drive::{Command, Input, TICK_RATE};

use crate::{Listen, Result, Session};
use page::Page;
use socket::{Event, Sockets};

/// [`Link::advance`] returns within about this long, so that its caller can heed a signal.
const PATIENCE: Duration = Duration::from_millis(50);
/// It sleeps until this many ticks are due, and runs at most twice as many before it turns to the page again.
const BATCH: u32 = 4;
/// How long a page has to take its last messages.
const FAREWELL: Duration = Duration::from_secs(1);
/// Messages that wait for the run. Beyond them, sockets are not read.
const MOST_WAITING: usize = 256;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Request {
    Command { command: Command },
    Run { running: bool },
    Step { ticks: u32 },
    Log,
    Sample { on: bool },
    Received,
    Adjust { index: usize, value: Value },
}

pub struct Link {
    /// Time stands still without one. A new one takes the place of the last.
    page: Option<Page>,
    events: Receiver<Event>,
    sockets: Sockets,
    /// The page's last command of each kind that holds until the next.
    standing: Vec<Command>,
    /// The JSON of the script's controls.
    panel: String,
    adjustments: Vec<(usize, Value)>,
}

impl Link {
    /// For a session that has a person.
    pub fn open(listen: &Listen, session: &Session) -> Result<Self> {
        let (sender, events) = sync_channel(MOST_WAITING);
        let sockets = Sockets::serve(listen, session.drive().setup(), session.files(), sender)?;
        Ok(Self { page: None, events, sockets, standing: Vec::new(), panel: String::new(), adjustments: Vec::new() })
    }

    pub fn url(&self) -> &str {
        &self.sockets.url
    }

    /// Keeps to the clock until `steps` have been simulated, or for a moment, and gives how many were. Ticks that pass
    /// in a pause or a rewind do not count.
    pub fn advance(&mut self, session: &mut Session, steps: u64) -> u64 {
        let (deadline, mut done) = (Instant::now() + PATIENCE, 0);
        while done < steps && Instant::now() < deadline {
            self.serve(session, (steps - done).min(BATCH.into()) as u32);
            for _ in 0..2 * BATCH {
                if done == steps || !self.page.as_mut().is_some_and(Page::take_tick) {
                    break;
                }
                let before = session.drive().sim().steps();
                // The next frame names a fault.
                _ = session.drive_mut().advance(1);
                done += u64::from(session.drive().sim().steps() > before);
            }
        }
        done
    }

    /// Sends what is due and heeds what has come. It waits for as long as nothing comes and `ticks` are not due.
    fn serve(&mut self, session: &mut Session, ticks: u32) {
        if let Some(page) = &mut self.page {
            page.update(session.drive_mut(), &self.panel);
        }
        let mut wait = self.page.as_ref().and_then(|page| page.until_due(ticks)).unwrap_or(PATIENCE);
        for _ in 0..MOST_WAITING {
            // What follows a step by hand must come after its ticks.
            if self.page.as_ref().is_some_and(Page::is_stepping) {
                return;
            }
            let Ok(event) = self.events.recv_timeout(std::mem::take(&mut wait)) else { return };
            self.heed(event, session);
        }
    }

    fn heed(&mut self, event: Event, session: &mut Session) {
        let is_present = |id| self.page.as_ref().is_some_and(|page| page.id == id);
        match event {
            Event::Came(id, outbox) => {
                self.part(session, "replaced", None);
                self.page = Some(Page::greet(id, outbox, session.drive()));
            }
            Event::Said(id, text) if is_present(id) => match serde_json::from_str(&text) {
                Ok(request) => self.answer(request, session),
                Err(error) => self.part(session, "refused", Some(&error.to_string())),
            },
            Event::Left(id) if is_present(id) => self.part(session, "lost", None),
            Event::Said(..) | Event::Left(_) => {}
        }
    }

    fn answer(&mut self, request: Request, session: &mut Session) {
        let Some(page) = &mut self.page else { return };
        match request {
            Request::Command { command } => {
                if let_go(&command).is_some() {
                    self.standing.retain(|old| std::mem::discriminant(old) != std::mem::discriminant(&command));
                    self.standing.push(command.clone());
                }
                session.drive_mut().send(command);
            }
            Request::Run { running } => page.set_running(running),
            Request::Step { ticks } => page.step_by_hand(ticks),
            Request::Log => {
                let log = json!({ "tick": session.drive().tick(), "commands": json!(session.commands()).to_string() });
                page.send(json!({ "type": "log", "log": log }));
            }
            Request::Sample { on } => page.is_sampling = on,
            Request::Received => page.note_receipt(),
            Request::Adjust { index, value } if self.adjustments.len() < MOST_WAITING => {
                self.adjustments.retain(|(old, _)| *old != index);
                self.adjustments.push((index, value));
            }
            Request::Adjust { .. } => {}
        }
    }

    /// Sends the page away, and lets go of whatever it held down.
    fn part(&mut self, session: &mut Session, reason: &str, detail: Option<&str>) {
        if let Some(page) = self.page.take() {
            page.send(json!({ "type": "ended", "reason": reason, "detail": detail }));
        }
        for command in self.standing.drain(..).filter_map(|held| let_go(&held).filter(|idle| *idle != held)) {
            session.drive_mut().send(command);
        }
    }

    /// After the session has been put in another's place, which may know of other keys and another scene.
    pub fn resume(&mut self, session: &mut Session) {
        let idle = [Command::Input { input: Input::default() }, Command::Rewind { held: false }];
        for command in idle.into_iter().chain([Command::Pause { paused: false }]).chain(self.standing.clone()) {
            session.drive_mut().send(command);
        }
        self.page.iter_mut().for_each(Page::forget_scene);
    }

    /// `panel` is the JSON of the page's `ScriptPanel`.
    pub fn show(&mut self, panel: String) {
        self.panel = panel;
    }

    /// What the person has done to the script's controls since the last call: each one's index and its new value.
    pub fn take_adjustments(&mut self) -> Vec<(usize, Value)> {
        std::mem::take(&mut self.adjustments)
    }

    /// Leaves the page with the last frame and `error`, if there was one, and stops serving.
    pub fn close(mut self, session: &mut Session, error: Option<&str>) {
        let Some(mut page) = self.page.take() else { return };
        page.show(session.drive_mut(), &self.panel);
        let reason = if error.is_some() { "failed" } else { "finished" };
        page.send(json!({ "type": "ended", "reason": reason, "detail": error }));
        let (id, deadline) = (page.id, Instant::now() + FAREWELL);
        drop(page);
        while let Some(wait) = deadline.checked_duration_since(Instant::now())
            && self.events.recv_timeout(wait).is_ok_and(|event| !matches!(event, Event::Left(left) if left == id))
        {
        }
    }
}

/// What ends a command that holds until the next of its kind.
pub(crate) fn let_go(command: &Command) -> Option<Command> {
    match command {
        Command::Input { .. } => Some(Command::Input { input: Input::default() }),
        Command::Rewind { .. } => Some(Command::Rewind { held: false }),
        Command::Pause { .. } => Some(Command::Pause { paused: false }),
        _ => None,
    }
}

pub(crate) const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICK_RATE as u64);
